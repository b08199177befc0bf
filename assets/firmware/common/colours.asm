; Colours: the permanent ones, and the temporary ones that override them for one statement.

        in_first_chunk

TRANSPARENT     equ 8
CONTRAST        equ 9
BRIGHT_COLOURS  equ %00100100   ; set, in an attribute, for ink or paper of 4 and over

; Resets the temporary colours to the permanent ones, or to the lower screen's. Keeps BC, DE.
reset_colours: section
        ld a,(P_FLAG)
        and ~TEMPORARY_BITS & $FF
        testf LOWER_SCREEN
        jr nz,_lower
        ld h,a
        rrca
        or h
        ld hl,(ATTR_P)
        jr _store
_lower: ld hl,(BORDCR)
        ld h,0
_store: ld (P_FLAG),a
        ld (ATTR_T),hl
        IF !TIMEX
        ld hl,P_FLAG            ; programs go on to change it
        ENDIF
        ret

; Gives the temporary colours to a cell. In: HL in the display file. Keeps BC.
colour_cell: section
        call attribute_address
        ld de,(ATTR_T)
        ld a,d
        cpl
        and e
        ld e,a
        ld a,(hl)
        and d
        or e
        testf PAPER_9
        jr z,_ink
        or PAPER_BITS
        bit 2,a
        jr z,_ink
        and ~PAPER_BITS & $FF
_ink:   testf INK_9
        jr z,_store
        or INK_BITS
        bit 5,a
        jr z,_store
        and ~INK_BITS & $FF
_store: ld (hl),a
        ret

; Applies a colour control. In: A from C_INK to C_OVER, D its operand.
set_colour: section
        cp C_INVERSE
        jr nc,_style
        srl a
        ccf                     ; carry for INK and FLASH
        bit 0,a
        jr z,set_ink_or_paper
        jr set_flash_or_bright
_style: ld b,1 << (INVERSE_ON & 7)
        jr z,_on_or_off
        ld b,1 << (OVER_ON & 7)
_on_or_off:
        ld a,d
        cp 2
        jp nc,bad_colour
        neg
        ld hl,P_FLAG
        jr replace_bits

; In: D from 0 to 9; carry for the ink, else the paper.
set_ink_or_paper:
        ld bc,INK_BITS * 256 + (1 << (INK_9 & 7))
        ld a,d
        jr c,_placed
        ld bc,PAPER_BITS * 256 + (1 << (PAPER_9 & 7))
        add a,a
        add a,a
        add a,a
_placed:
        ld e,a
        ld a,d
        cp CONTRAST + 1
        jp nc,bad_colour
        ld hl,ATTR_T
        cp TRANSPARENT
        jr c,_colour
        ld e,(hl)
        jr z,_colour
        ld a,b                  ; black against a light colour, else white
        cpl
        and e
        and BRIGHT_COLOURS
        sub 1
        sbc a,a
        ld e,a
_colour:
        ld a,e
        call set_colour_and_mask
        ld a,CONTRAST - 1
        cp d
        sbc a,a
        ld b,c
        inc hl
        jr replace_bits

; In: D 0, 1 or 8; carry for FLASH, else BRIGHT.
set_flash_or_bright:
        ld b,FLASH_BIT
        jr c,_check
        ld b,BRIGHT_BIT
_check: ld a,d
        cp TRANSPARENT
        jr z,_valid
        cp 2
        jp nc,bad_colour
_valid: rrca
        sbc a,a
; In: A the bits for ATTR_T, B their mask, D the operand. Out: HL = MASK_T. Keeps BC, DE.
set_colour_and_mask:
        ld hl,ATTR_T
        call replace_bits
        inc hl
        ld a,TRANSPARENT - 1
        cp d
        sbc a,a
; Copies the bits of A that B selects to (HL). Keeps BC, DE, HL.
replace_bits:
        xor (hl)
        and b
        xor (hl)
        ld (hl),a
        ret

; Applies a colour item, if there is one. In: A the character at CH_ADD.
; Out: carry if there was none, and then A is kept.
colour_item: section
        cp T_INK
        ret c
        cp T_OVER + 1
        ccf
        ret c
        ld c,a
        next_char
; In: C the keyword, CH_ADD after it. Out: no carry.
colour_argument:
        push bc
        call number_expression
        pop bc
        and a
        call running_only
        push bc
        call pop_byte
        pop bc
        ld b,a
        ld a,c
        sub T_INK - C_INK
        print_a
        ld a,b
        print_a
        and a
        ret

; INK, PAPER, FLASH, BRIGHT, INVERSE and OVER as statements. In: C the keyword.
do_colour: section
        testf RUNNING
        call nz,select_screen
        call colour_argument
        call running_only
; Makes the temporary colours permanent.
keep_colours:
        ld hl,(ATTR_T)
        ld (ATTR_P),hl
        ld a,(P_FLAG)
        and TEMPORARY_BITS
        ld h,a
        add a,a
        or h
        ld (P_FLAG),a
        ret

; In: the colour on the calculator stack.
do_border: section
        call pop_byte
; In: A the colour.
set_border:
        cp 8
        jp nc,bad_colour
set_valid_border:
        out (PORT_IO),a
        add a,a
        add a,a
        add a,a
        cp 4 * 8
        jr nc,_light
        or INK_BITS
_light: ld (BORDCR),a
        ret

; Out: A the border's colour. Keeps BC, DE, HL.
border_colour: section
        ld a,(BORDCR)
        rra
        rra
        rra
        and INK_BITS
        ret
