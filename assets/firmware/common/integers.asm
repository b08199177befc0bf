; Whole numbers within 65535 of zero, which are stored as 0, a sign byte, a two's complement
; word and 0; and moving between that form and the floating one.

EXPONENT_OF_ONE equ $81
EXPONENT_OF_WORD equ $90        ; the highest exponent whose whole part fits in 16 bits
EXPONENT_OF_LONG equ $A0        ; from here up there is no fraction

; In: HL an integer. Out: DE its size, C its sign byte. Keeps B, HL.
get_integer: section
        push hl
        inc hl
        ld c,(hl)
        inc hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        pop hl
; Negates DE if C is $FF. Keeps BC, HL.
apply_sign:
        bit 7,c
        ret z
        xor a
        sub e
        ld e,a
        sbc a,a
        sub d
        ld d,a
        ret

; The next routines each store a number at HL. They keep HL.
set_zero: section
        and a
; Stores 1 if carry is set, else 0. Keeps DE too.
set_truth:
        push de
        ld de,0
        ld c,e
        rl e
        call store_integer
        pop de
        ret
; In: DE the size, C the sign byte.
set_integer:
        ld a,d
        or e
        jr nz,_signed
        ld c,a
_signed:
        call apply_sign
; In: DE in two's complement, C the sign byte.
store_integer:
        push hl
        ld (hl),0
        inc hl
        ld (hl),c
        inc hl
        ld (hl),e
        inc hl
        ld (hl),d
        inc hl
        ld (hl),0
        pop hl
        ret

; In: HL a number. Out: Z and A = 0 if it is 0. Keeps BC, DE, HL.
is_zero: section
        push hl
        ld a,(hl)
        inc hl
        or (hl)
        inc hl
        or (hl)
        inc hl
        or (hl)
        pop hl
        ret

; In: HL a number. Out: carry if it is negative. Keeps BC, DE, HL.
is_negative: section
        inc hl
        ld a,(hl)
        dec hl
        rla
        ret

; Out: HL = HL * DE; carry if that overflows. Keeps BC, DE.
multiply_words: section
        push bc
        ld a,h
        ld c,l
        ld hl,0
        ld b,16
        and a
        jr nz,_bit
        ld a,c                  ; a multiplier of one byte takes half the time
        ld b,8
_bit:   add hl,hl
        jr c,_done
        sla c
        rla
        jr nc,_next
        add hl,de
        jr c,_done
_next:  djnz _bit
_done:  pop bc
        ret

; Puts the number at HL in floating form. Keeps BC, DE, HL.
to_float: section
        ld a,(hl)
        and a
        ret nz
        call is_zero
        ret z
        push bc
        push de
        call get_integer
        ex de,hl
        ld a,EXPONENT_OF_WORD + 1
_shift: dec a
        add hl,hl
        jr nc,_shift
        rl c                    ; the sign takes the place of the top bit
        rr h
        rr l
        ex de,hl
        ld c,d
        ld d,0
        call store_integer
        ld (hl),a
        pop de
        pop bc
        ret

; Drops the fraction of the number at HL. Keeps DE, HL.
truncate: section
        ld a,(hl)
        and a
        ret z
        cp EXPONENT_OF_ONE
        jp c,set_zero
        cp EXPONENT_OF_LONG
        ret nc
        push de
        cp EXPONENT_OF_WORD + 1
        jr nc,_long

        cpl
        add a,EXPONENT_OF_WORD + 2
        ld b,a
        inc hl
        ld d,(hl)
        inc hl
        ld e,(hl)
        dec hl
        dec hl
        ld a,d
        rla
        sbc a,a
        ld c,a
        set 7,d
        jr _count
_shift: srl d
        rr e
_count: djnz _shift
        call set_integer
        pop de
        ret

_long:  cpl
        add a,EXPONENT_OF_LONG + 1
        ld b,a
        push hl
        ld hl,$FFFF
_mask:  add hl,hl
        djnz _mask
        ex de,hl
        pop hl
        push hl
        inc hl
        inc hl
        inc hl
        ld a,(hl)
        and d
        ld (hl),a
        inc hl
        ld a,(hl)
        and e
        ld (hl),a
        pop hl
        pop de
        ret

; Rounds the top value down.
op_int: section
        call top_value
        call is_negative
        jp nc,truncate
        calc
        db OP_DUP, OP_TRUNCATE, OP_STORE + 0, OP_UNEQUAL
        db OP_RECALL + 0, OP_SWAP, OP_SUBTRACT, OP_END
        ret

; Replaces x and y with the remainder and the quotient of x / y.
op_modulo: section
        calc
        db OP_STORE + 1, OP_SWAP, OP_STORE + 2, OP_SWAP, OP_DIVIDE, OP_INT, OP_STORE + 0
        db OP_RECALL + 1, OP_MULTIPLY, OP_RECALL + 2, OP_SWAP, OP_SUBTRACT, OP_RECALL + 0, OP_END
        ret
