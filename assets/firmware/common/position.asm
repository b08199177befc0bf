; The print position, on either part of the screen or on the printer.
; It is held as B = 24 - row and C = 33 - column, with HL its address.

        in_first_chunk

ROW_START       equ COLUMNS + 1
LAST_AT_ROW     equ 22

; Out: HL and DE, the variables for the position and for its address. Keeps A, BC.
; The printer has no row: the byte where its row would be is the low byte of PR_CC.
position_variables: section
        ld hl,P_POSN
        ld de,PR_CC
        testf TO_PRINTER
        ret nz
        ld l,low S_POSN
        ld e,low DF_CC
        testf LOWER_SCREEN
        ret z
        ld l,low SPOSNL
        ld e,low DFCCL
        ret

; Out: BC the print position, HL its address. Keeps A, DE.
get_position: section
        push de
        call position_variables
        ld c,(hl)
        inc hl
        ld b,(hl)
        ex de,hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        ex de,hl
        pop de
        ret

; Out: A the column, from 0 to 32. Keeps BC, DE.
get_column: section
        push bc
        call get_position
        ld a,ROW_START
        sub c
        pop bc
        ret

; Moves to row B and column C, both counted from 0.
print_at: section
        ld a,COLUMNS - 1
        sub c
        jp c,out_of_range
        add a,ROW_START - (COLUMNS - 1)
        ld c,a
        testf TO_PRINTER
        jr nz,set_position
        ld a,LAST_AT_ROW
        sub b
        jp c,out_of_range
        add a,ROWS - LAST_AT_ROW
        ld b,a
        testf LOWER_SCREEN
        jr nz,start_row
        ld a,(DF_SZ)
        cp b
        jp nc,off_screen
        jr set_position

new_line:
        call get_position
        testf TO_PRINTER
        jp nz,flush_printer
        call reveal_row
        dec b
        ld c,ROW_START
        jr set_position

; Brings row B onto the screen, scrolling if need be, and moves to BC there.
start_row:
        call reveal_row
; In: BC the print position. Out: HL its address. Keeps BC, DE.
set_position:
        ld hl,PRINTER_BUFFER
        testf TO_PRINTER
        jr nz,_column
        ld a,ROWS
        testf LOWER_SCREEN
        jr z,_row
        add a,a
        sub (iy + DF_SZ - SYS)
_row:   sub b
        call row_address
_column:
        ld a,ROW_START
        sub c
        add a,l
        ld l,a
; In: BC the print position, HL its address. Keeps BC, DE, HL.
; Out, as programs expect after printing: no carry; NZ for the lower screen.
store_position:
        push de
        push hl
        call position_variables
        ld (hl),c
        inc hl
        ld (hl),b
        ld a,e
        ex de,hl
        pop de
        ld (hl),e
        inc hl
        ld (hl),d
        ex de,hl
        pop de
        sub low DFCCL
        jr z,_lower
        xor a
        ret
_lower: ld (ECHO_E),bc
        inc a
        ret

move_left:
        call get_position
        inc c
        ld a,ROW_START
        cp c
        jr nc,set_position
        testf TO_PRINTER
        ret nz
        ld a,b
        cp ROWS
        ret nc
        inc b
        ld c,ROW_START - (COLUMNS - 1)
        jr set_position

; Moves right by printing a space over what is there.
move_right: section
        ld a,(P_FLAG)
        push af
        ld (iy + P_FLAG - SYS),1 << (OVER_ON & 7)
        ld a,' '
        IF TIMEX
        call print_glyph
        ELSE
        call get_position       ; Sinclair's ROM colours the cell, and stays where it was
        push bc
        push hl
        call print_glyph
        pop hl
        pop bc
        call store_position
        ENDIF
        pop af
        ld (P_FLAG),a
        ret

; Moves on from a full row. In: B that row. Out: BC at the start of the next.
wrap_row: section
        testf TO_PRINTER
        jp nz,flush_printer
        dec b
        ld c,ROW_START
        ret

; In: A a row. Out: HL the address of its top left byte. Keeps BC, DE.
row_address: section
        ld l,a
        and %00011000
        or DISPLAY >> 8
        ld h,a
        ld a,l
        and %00000111
        rrca
        rrca
        rrca
        ld l,a
        ret

; In: HL in the display file. Out: HL the attribute of that cell. Keeps BC, DE.
attribute_address: section
        ld a,h
        and %00011000
        rra
        rra
        rra
        add a,ATTRIBUTES >> 8
        ld h,a
        ret
