; Calculator operations that take or give strings.

; For a binary operation. In: DE the second operand.
; Out: DE and BC the first string, and the alternate DE and BC the second.
pop_both_strings: section
        ld hl,NUMBER_SIZE
        add hl,de
        ld (STKEND),hl
        call pop_string
        exx
        jp pop_string

op_join: section
        call pop_both_strings
        exx
        push de
        push bc
        push bc
        exx
        pop hl
        push de
        push bc
        add hl,bc
        jp c,no_memory
        ld b,h
        ld c,l
        call reserve
        call push_string
        pop bc
        pop hl
        call append_bytes
        pop bc
        pop hl
; Copies BC bytes, which may be none, from HL to DE. Out: DE after them.
append_bytes:
        ld a,b
        or c
        ret z
        ldir
        ret

op_len: section
        call pop_string
        jp push_bc

op_code: section
        call pop_string
        ld a,b
        or c
        jp z,push_a
        ld a,(de)
        jp push_a

op_chr: section
        call pop_byte
        jp push_character

; As on the original, a spare byte follows the text, with K_CUR at it. Omnicalc2 marks the text's
; end there, and inserts more digits before it.
op_str: section
        IF !TIMEX
        ld a,(hl)               ; as on Sinclair's ROM, a fraction leaves a 0 beneath its text
        dec a
        cp EXPONENT_OF_ONE - 1
        jr nc,_format
        calc
        db OP_ZERO, OP_SWAP, OP_END
_format:
        ENDIF
        call format_number
        push de
        inc bc
        call reserve
        dec bc
        ld (K_CUR),hl
        call push_string
        pop hl
        ldir
        ld hl,(CURCHL)
        jp select_channel       ; as on the original, this ends any temporary colours

op_val: section
        setf NUMERIC
        jr evaluate_string
op_val_string:
        resf NUMERIC
evaluate_string:
        pace 90
        call pop_string
        push de
        inc bc
        call reserve
        ld (hl),CR
        dec bc
        pop hl
        push de
        call append_bytes
        pop hl
        jp evaluate_text

; USR of a string: the address of a user-defined graphic, given its letter or the graphic itself.
op_usr_string: section
        call pop_string
        dec bc
        ld a,b
        or c
        jp nz,bad_argument
        ld a,(de)
        call upper_case
        call is_letter
        jr c,_letter
        sub FIRST_UDG - 'A'
_letter:
        sub 'A'
        cp UDG_SIZE / 8
        jp nc,bad_argument
        add a,a
        add a,a
        add a,a
        ld c,a
        ld hl,(UDG)
        add hl,bc
        ld b,h
        ld c,l
        jp push_bc
