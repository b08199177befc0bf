; Powers, logarithms and trigonometry, on the top of the calculator stack.
; They use memories 0 to 2.

; Replaces x with x * P(x squared). In: HL the terms of P.
odd_polynomial: section
        push hl
        calc
        db OP_DUP, OP_DUP, OP_MULTIPLY, OP_END
        pop hl
        call polynomial
        ld a,OP_MULTIPLY
        jp operate

; Replaces x with P(x), by Horner's rule. In: HL the terms of P.
polynomial: section
        push hl
        calc
        db OP_STORE + 2, OP_DROP, OP_END
        pop hl
        ld b,(hl)
        inc hl
        call push_number
        dec b
_term:  push bc
        push hl
        calc
        db OP_RECALL + 2, OP_MULTIPLY, OP_END
        pop hl
        call push_number
        push hl
        ld a,OP_ADD
        call operate
        pop hl
        pop bc
        djnz _term
        ret

; Replaces an angle with w from -1 to 1, such that its sine is that of w * PI / 2.
; Memory 0 becomes true if its cosine is negative.
op_reduce: section
        pace 440
        calc
        db OP_LITERAL, $EE, $22, $F9, $83, $6E          ; 1 / (2 * PI)
        db OP_MULTIPLY, OP_HALF, OP_SWAP, OP_STORE + 1, OP_ADD, OP_INT
        db OP_RECALL + 1, OP_SWAP, OP_SUBTRACT
        db OP_LITERAL, $33, $00                         ; 4
        db OP_MULTIPLY, OP_DUP, OP_ABS, OP_ONE, OP_GREATER, OP_STORE + 0, OP_NOT, OP_JUMP_IF
        db _done - $
        db OP_DUP, OP_SGN, OP_DUP, OP_ADD, OP_SWAP, OP_SUBTRACT
_done:  db OP_END
        ret

op_cos: section
        calc
        db OP_REDUCE, OP_ABS, OP_ONE, OP_SUBTRACT, OP_RECALL + 0, OP_JUMP_IF
        db _signed - $
        db OP_NEGATE
_signed:
        db OP_END
        jr sine_of_quarter_turns
op_sin: call op_reduce
sine_of_quarter_turns:
        calc
        db OP_DUP, OP_ABS, OP_ONE, OP_EQUAL, OP_END
        call pop_truth
        ret nz                  ; exactly 1 at the peaks
        ld hl,sine_terms
        jp odd_polynomial

op_tan: section
        calc
        db OP_DUP, OP_COS, OP_SWAP, OP_SIN, OP_SWAP, OP_DIVIDE, OP_END
        ret

op_atn: section
        pace 750
        call top_value
        call to_float
        ld a,(hl)
        cp EXPONENT_OF_ONE
        ld hl,arctangent_terms
        jp c,odd_polynomial
        push hl
        calc                    ; ATN x = SGN x * PI / 2 - ATN (1 / x)
        db OP_DUP, OP_SGN, OP_HALF_PI, OP_MULTIPLY, OP_SWAP, OP_ONE, OP_SWAP, OP_DIVIDE, OP_END
        pop hl
        call odd_polynomial
        ld a,OP_SUBTRACT
        jp operate

; ASN x = 2 * ATN (x / (1 + SQR (1 - x * x)))
op_asn: section
        calc
        db OP_DUP, OP_DUP, OP_MULTIPLY, OP_NEGATE, OP_ONE, OP_ADD, OP_SQR
        db OP_ONE, OP_SWAP, OP_ADD, OP_DIVIDE, OP_ATN, OP_DUP, OP_ADD, OP_END
        ret

op_acs: section
        calc
        db OP_ASN, OP_HALF_PI, OP_SUBTRACT, OP_NEGATE, OP_END
        ret

op_exp: section
        pace 620
        calc
        db OP_LITERAL, $F1, $38, $AA, $3B, $29          ; 1 / LN 2
        db OP_MULTIPLY, OP_STORE + 1, OP_INT, OP_RECALL + 1, OP_SWAP, OP_STORE + 1, OP_SUBTRACT
        db OP_END
        ld hl,power_of_two_terms
        call polynomial
        calc
        db OP_TO_FLOAT, OP_RECALL + 1, OP_END
        call pop_rounded_byte
        jr nz,_negative
        jp c,too_big
        add a,(hl)
        jp c,too_big
        ld (hl),a
        ret
_negative:
        jp c,set_zero
        ld a,(hl)
        sub c
        ld (hl),a
        jp c,set_zero
        jp z,set_zero
        ret

ROOT_HALF_BYTE  equ $35         ; the first byte of the mantissa of SQR .5

op_ln:  section
        pace 1450
        call top_value
        call to_float
        call is_negative
        jp c,bad_argument
        ld a,(hl)
        and a
        jp z,bad_argument
        ld c,a                  ; split it into m * 2 to the power n, with m close to 1
        inc hl
        ld a,(hl)
        dec hl
        cp ROOT_HALF_BYTE
        ld a,EXPONENT_BIAS
        adc a,0
        ld (hl),a
        push af
        ld a,c
        call push_a
        pop af
        call push_a
        calc
        db OP_SUBTRACT, OP_LITERAL, $F0, $31, $72, $17, $F8     ; LN 2
        db OP_MULTIPLY, OP_SWAP
        db OP_HALF, OP_SUBTRACT, OP_HALF, OP_SUBTRACT           ; by halves, which loses no bit
        db OP_DUP, OP_ONE, OP_DUP, OP_ADD, OP_ADD, OP_DIVIDE, OP_END
        ld hl,logarithm_terms
        call odd_polynomial
        ld a,OP_ADD
        jp operate

; The root of a whole number's square is exact.
op_sqr: section
        calc
        db OP_DUP, OP_HALF, OP_POWER, OP_STORE + 2, OP_HALF, OP_ADD, OP_INT, OP_STORE + 1
        db OP_DUP, OP_MULTIPLY, OP_EQUAL, OP_JUMP_IF
        db _whole - $
        db OP_RECALL + 2, OP_END
        ret
_whole: db OP_RECALL + 1, OP_TO_FLOAT, OP_END
        ret

; A whole number to a whole power gives a whole number.
op_power: section
        call is_zero
        jr z,_of_zero
        push de
        call is_natural
        ex de,hl
        call z,is_natural
        pop hl
        push af
        call push_number
        calc
        db OP_SWAP, OP_LN, OP_MULTIPLY, OP_EXP, OP_END
        pop af
        ret nz
        ld a,(hl)
        cp EXPONENT_OF_LONG
        ret nc
        calc
        db OP_HALF, OP_ADD, OP_INT, OP_TO_FLOAT, OP_END
        ret
_of_zero:
        ex de,hl
        call is_negative
        jp c,too_big
        call is_zero
        ex de,hl
        sub 1
        jp set_truth

; In: HL a number. Out: Z if it is in the integer form and not negative. Keeps BC, DE, HL.
is_natural: section
        ld a,(hl)
        inc hl
        or (hl)
        dec hl
        ret
