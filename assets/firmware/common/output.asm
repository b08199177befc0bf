; The output routine of channels K, S and P: characters, keywords and control codes.

        in_first_chunk

; While a control code waits for operands, TVDATA holds it with these bits added.
AWAITS_OPERAND  equ 7
AWAITS_TWO      equ 6

; In: A the character.
screen_output: section
        ld hl,TVDATA
        bit AWAITS_OPERAND,(hl)
        jr nz,_operand
        cp ' '
        jr c,_control
        cp T_RND
        jp nc,print_keyword
        IF TIMEX
        cp T_STICK
        jp z,print_keyword
        cp T_FREE
        jp z,print_keyword
        ENDIF
        jp print_glyph

_control:
        cp C_INK
        jr c,_movement
        cp C_TAB + 1
        jr nc,_unprintable
        ld (hl),a
        set AWAITS_OPERAND,(hl)
        cp C_AT
        ret c
        set AWAITS_TWO,(hl)
        ret
_movement:
        ld hl,_movements
        call look_up
        jp c,call_hl
_unprintable:
        ld a,'?'
        jp print_glyph
_movements:
        case CR, new_line
        case C_COMMA, tab_to_half
        case C_LEFT, move_left
        case C_RIGHT, move_right
        db 0

_operand:
        bit AWAITS_TWO,(hl)
        jr z,_last_operand
        res AWAITS_TWO,(hl)
        inc hl
        ld (hl),a
        ret
_last_operand:
        res AWAITS_OPERAND,(hl)
        ld c,a
        ld d,a
        ld a,(hl)
        inc hl
        ld b,(hl)
; In: A a control code, B its first operand of two, C and D its last.
obey_control:
        cp C_AT
        jp c,set_colour
        jp z,print_at
        call get_column
        neg
        add a,b
        and COLUMNS - 1
        ret z
        jr print_spaces

; Moves on to the next half of a row.
tab_to_half:
        call get_column
        cpl
        and COLUMNS / 2 - 1
        inc a
; In: A the number of spaces, at least one.
print_spaces:
        ld b,a
_space: call print_space
        djnz _space
        ret

; Spells out keyword A, with the spaces that it needs. Keeps BC, DE, HL.
print_keyword: section
        push hl
        push de
        push bc
        ld c,a
        sub T_RND
        IF TIMEX
        jr nc,_numbered
        ld a,c
        ld c,T_COPY             ; Timex's added keywords are spaced like statements
        sub T_ON_ERR - 1
        jr nc,_timex
        xor a
_timex: add a,T_COPY + 1 - T_RND
_numbered:
        ENDIF
        ld de,keywords
        call find_message
        ld a,c
        cp T_OR
        jr c,_word
        ld a,(de)
        cp 'A'
        jr c,_word
        testf AFTER_SPACE
        call z,print_space
_word:  call print_marked_text
        ld a,c
        cp T_FN
        jr c,_done
        dec de
        ld a,(de)
        cp '$' + $80
        jr z,_space
        cp 'A' + $80
        jr c,_done
_space: call print_space
_done:  pop bc
        pop de
        pop hl
        ret

; In: A a message's number, DE its table. Out: DE the message. Keeps BC, HL.
find_message: section
        inc a
_skip:  ex de,hl
_character:
        bit 7,(hl)
        inc hl
        jr z,_character
        ex de,hl
        dec a
        jr nz,_skip
        ret

; In: A one of the M_ messages. Keeps BC, HL.
print_own_message: section
        ld de,messages
; In: A a message's number, DE its table. Keeps BC, HL.
print_message:
        call find_message
; In: DE a text whose last character has bit 7 set. Out: DE after it. Keeps BC, HL.
print_marked_text:
        ld a,(de)
        and $7F
        print_a
        ld a,(de)
        inc de
        rlca
        jr nc,print_marked_text
        ret

; In: DE a text, BC its length. Keeps HL.
print_text: section
        ld a,b
        or c
        ret z
        ld a,(de)
        print_a
        inc de
        dec bc
        jr print_text

; Prints a line number in four columns. In: HL at it, high byte first. Out: HL after it.
; Keeps BC, DE.
print_line_number: section
        push de
        push bc
        ld b,(hl)
        inc hl
        ld c,(hl)
        inc hl
        ld e,' '
        call print_padded
        pop bc
        pop de
        ret

NO_PADDING      equ $FF

; Prints BC, up to 9999, or 0 for DIRECT_LINE. Keeps HL.
print_small_number: section
        ld e,NO_PADDING
        bit 7,b
        jr z,print_padded
        ld bc,0
; As print_small_number. Each leading zero is printed as the character in E, or not at all.
print_padded:
        push hl
        ld h,b
        ld l,c
        ld bc,-1000
        call print_digit
        ld bc,-100
        call print_digit
        ld c,-10 & $FF
        call print_digit
        ld a,l
        pop hl
        add a,'0'
        jp print_char
; Prints how often BC can be added to HL, and leaves the remainder there. E is as for print_padded,
; and becomes '0' after a digit other than 0.
print_digit:
        ld a,'0' - 1
_count: inc a
        add hl,bc
        jr c,_count
        sbc hl,bc
        cp '0'
        jr nz,_significant
        ld a,e
        and a
        ret m
        jp print_char
_significant:
        ld e,'0'
        jp print_char

; Shows A flashing, as the cursors are. Keeps BC, DE, HL.
print_flashing: section
        push hl
        push de
        push bc
        ld hl,(ATTR_T)
        push hl
        set 7,l
        res 7,h
        ld (ATTR_T),hl
        ld hl,P_FLAG
        ld d,(hl)
        ld (hl),0
        push de
        call print_glyph
        pop af
        ld (P_FLAG),a
        pop hl
        ld (ATTR_T),hl
        pop bc
        pop de
        pop hl
        ret

; Draws the glyph's line at HL over the byte at DE, and steps HL. A call for each line would make
; PRINT slower than the original's, and loops that wait for a key would then miss more of them.
merge_line MACRO
        ld a,(de)
        and b
        xor c
        xor (hl)
        inc hl
        ld (de),a
        ENDM

; Draws character A, from 32 to 164, at the print position and moves on.
print_glyph: section
        call find_glyph
; As print_glyph, for the eight bytes at DE.
print_bitmap:
        push de
        call get_position
        dec c
        jr nz,_in_row
        call wrap_row
        dec c
_in_row:
        inc c
        ld a,c
        cp ROW_START
        call z,start_row
        pop de
        push bc
        push hl

        ld a,(P_FLAG)           ; B masks what is there and C inverts the glyph
        rrca
        ld c,a
        sbc a,a
        ld b,a
        ld a,c
        rrca
        rrca
        sbc a,a
        ld c,a
        ex de,hl
        testf TO_PRINTER
        jr nz,_on_paper
_line:  merge_line
        inc d
        ld a,d
        and 7
        jr nz,_line
        ex de,hl
        dec h
        call colour_cell
        jr _drawn
_on_paper:
        setf PRINTER_USED
_paper_line:
        merge_line
        ld a,e
        add a,COLUMNS
        ld e,a
        jr nc,_paper_line
_drawn: pop hl
        pop bc
        inc hl
        dec c
        jp store_position

; In: A a character. Out: DE its eight bytes.
find_glyph: section
        cp FIRST_BLOCK
        jr c,_in_font
        sub FIRST_UDG
        jr c,find_block
        resf AFTER_SPACE
        ld de,(UDG)
        jr _index
_in_font:
        resf AFTER_SPACE
        ld de,(CHARS)
        cp ' '
        jr nz,_index
        setf AFTER_SPACE
_index: ld l,a
        ld h,0
        add hl,hl
        add hl,hl
        add hl,hl
        add hl,de
        ex de,hl
        ret

find_block:
        ld c,a
        ld de,MEMBOT
        ld h,d
        ld l,e
        call _half
_half:  xor a
        rr c
        jr nc,_left
        or $0F
_left:  rr c
        jr nc,_fill
        or $F0
_fill:  ld b,4
_byte:  ld (hl),a
        inc hl
        djnz _byte
        ret
