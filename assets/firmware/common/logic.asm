; Comparisons, logic and signs, as calculator operations.

op_abs: section
        call is_negative
        jp c,negate
        ret

op_sgn: section
        call is_zero
        ret z
        call is_negative
        sbc a,a
        ld c,a
        ld de,1
        jp set_integer

op_is_positive: section
        call negate
op_is_negative:
        call is_negative
        jp set_truth

op_not: section
        call is_zero
        sub 1
        jp set_truth

; x OR y is x, or 1 if y is true.
op_or:  section
        ex de,hl
        call is_zero
        ex de,hl
        ret z
        scf
        jp set_truth

; x AND y is x, or 0 if y is false. Five zeros are an empty string too.
op_string_and: section
op_and: ex de,hl
        call is_zero
        ex de,hl
        ret nz
        jp set_zero

; Compares two numbers by subtracting. The order of the operands can change the rounding.
op_compare_numbers: section
        push bc
        ld a,c
        cp OP_AT_LEAST
        jr z,_reverse
        cp OP_LESS
        jr nz,_subtract
_reverse:
        push hl
        push de
        ld b,NUMBER_SIZE
        call exchange_bytes
        pop de
        pop hl
_subtract:
        call subtract
        pop bc
        ld a,c
        cp OP_EQUAL
        jp z,op_not
        cp OP_UNEQUAL
        jr z,_unequal
        push af
        call op_is_positive
        pop af
        ret nc
        jp op_not
_unequal:
        call op_not
        jp op_not

; Bits for the outcomes that make each comparison, from OP_AT_MOST up, true.
IS_LESS         equ %001
IS_EQUAL        equ %010
IS_GREATER      equ %100

op_compare_strings: section
        ld hl,_true_when - (OP_AT_MOST + FOR_STRINGS)
        ld b,0
        add hl,bc
        ld a,(hl)
        push af
        call pop_both_strings
_character:
        ld a,b
        or c
        exx
        jr z,_first_ended
        ld a,b
        or c
        ld a,IS_GREATER
        jr z,_decided
        dec bc
        ld a,(de)
        inc de
        exx
        dec bc
        ex de,hl
        cp (hl)
        ex de,hl
        inc de
        jr z,_character
        ld a,IS_GREATER
        jr c,_decided
        jr _less
_first_ended:
        or b
        or c
        ld a,IS_EQUAL
        jr z,_decided
_less:  ld a,IS_LESS
_decided:
        pop bc
        and b
        jp z,push_a
        ld a,1
        jp push_a
_true_when:
        db IS_LESS + IS_EQUAL, IS_GREATER + IS_EQUAL, IS_LESS + IS_GREATER
        db IS_GREATER, IS_LESS, IS_EQUAL
