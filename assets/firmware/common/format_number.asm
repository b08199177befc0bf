; Numbers to text.

; A number is converted in a decimal register: 0.DIGITS times a power of ten.
NUMBER_TEXT     equ MEMBOT
DIGITS          equ MEMBOT + 14
DIGIT_COUNT     equ 14
MANTISSA_DIGITS equ 10
SHOWN_DIGITS    equ 8
POWER           equ DIGITS + DIGIT_COUNT + 1    ; after one spare digit, which stays 0
MOST_ZEROS      equ 4                           ; after the point, before E is used

print_number: section
        call format_number
        jp print_text

; Pops a number. Out: DE its text, BC the length.
format_number: section
        call pop_number
        ld de,NUMBER_TEXT
        ld a,'0'
        push af
        call is_zero
        jr z,_last
        pop af
        call is_negative
        ld a,'-'
        call c,_put
        push de
        call scale_towards_digits
        push af
        call to_decimal
        pop af
        ld hl,POWER
        add a,(hl)
        ld (hl),a
        call round_digits
        pop de

        ld hl,DIGITS
        ld a,(POWER)
        add a,MOST_ZEROS
        cp MOST_ZEROS + SHOWN_DIGITS + 1
        jr nc,_scientific
        sub MOST_ZEROS
        ld b,a
        jr c,_small
        jr nz,_whole
        ld a,'0'
        call _put
        jr _point
_small: ld a,'.'
_zero:  call _put
        ld a,'0'
        inc b
        jr nz,_zero
        call _put
        call _rest
        jr _done
_whole: call _digit
        djnz _whole
_point: call _fraction
        jr _done

_scientific:
        call _digit
        call _fraction
        ld a,'E'
        call _put
        ld a,(POWER)
        dec a
        ld b,'+'
        jp p,_sign
        ld b,'-'
        neg
_sign:  ld c,a
        ld a,b
        call _put
        ld a,c
        ld b,'0' - 1
_tens:  inc b
        sub 10
        jr nc,_tens
        add a,'0' + 10
        push af
        ld a,b
        cp '0'
        call nz,_put
_last:  pop af
        call _put
_done:  ld hl,NUMBER_TEXT
        call distance
        ex de,hl
        ret

; C counts the significant digits that are left.
_fraction:
        dec c
        ret m
        inc c
        ld a,'.'
        call _put
_rest:  call _digit
        inc c
        dec c
        jr nz,_rest
        ret
_digit: dec c
        ld a,(hl)
        inc hl
        add a,'0'
_put:   ld (de),a
        inc de
        ret

DIGITS_PER_BIT  equ 77          ; in 256ths
LEAST_BITS_SCALED equ 28

; Brings a very large number, or a small one, closer to 1 by a power of ten. The scaling
; rounds, and the last digit shown matches the original's only with exactly this rounding.
; In: HL the number just popped. Out: HL; A the power of ten that it was divided by.
scale_towards_digits: section
        ld a,(hl)
        and a
        ret z
        call push_number
        calc
        db OP_ABS, OP_END
        ld a,(hl)
        sub EXPONENT_OF_ONE
        jr c,_small
        inc a
        cp LEAST_BITS_SCALED
        jr c,_unscaled
        call _digits_in
        sub SHOWN_DIGITS - 1
        jr _scale
_unscaled:
        xor a
        jr _scale
_small: neg
        call _digits_in
        neg
_scale: push af
        neg
        call scale_by_ten
        call top_value
        bit 7,(hl)
        jr nz,_done
        calc                    ; keeps 32 bits after the point
        db OP_HALF, OP_ADD, OP_HALF, OP_SUBTRACT, OP_END
_done:  pop af
        jp pop_number
_digits_in:
        ld l,a
        ld h,0
        ld de,DIGITS_PER_BIT
        call multiply_words
        ld a,h
        ret

; Fills DIGITS and POWER. In: HL a number that is not 0.
to_decimal: section
        push hl
        ld hl,DIGITS
        ld b,DIGIT_COUNT + 1
        xor a
        call fill
        ld (hl),MANTISSA_DIGITS
        pop hl
        ld a,(hl)
        and a
        jr nz,_floating
        pace 230
_floating:
        call to_float
        ld c,(hl)
        inc hl
        push hl
        exx
        pop hl
        ld d,(hl)
        set 7,d
        inc hl
        ld e,(hl)
        inc hl
        ld a,(hl)
        inc hl
        ld l,(hl)
        ld h,a
        exx

        ld b,0                  ; BC is the exponent, less the bits that are in the register
_load:  exx
        add hl,hl
        rl e
        rl d
        exx
        ld e,MANTISSA_DIGITS
        call double_digits
        dec bc
        exx
        ld a,d
        or e
        or h
        or l
        exx
        jr nz,_load

_scale: call drop_leading_zeros
        ld hl,-EXPONENT_BIAS
        and a
        adc hl,bc
        ret z
        jp m,_divide
        dec bc
        ld e,DIGIT_COUNT
        and a
        call double_digits
        call c,put_one_in_front
        jr _scale
_divide:
        REPT 4                  ; by 16 at a time, and doubling mends any excess
        inc bc
        ENDM
        ld hl,DIGITS
        ld e,DIGIT_COUNT
        xor a
_digit: add a,a
        ld d,a
        add a,a
        add a,a
        add a,d
        add a,(hl)
        ld (hl),a
        xor a
        rrd
        inc hl
        dec e
        jr nz,_digit
        jr _scale

; Doubles the first E digits and adds the carry. Out: the carry from the top. Keeps BC.
double_digits: section
        push af
        ld d,0
        ld hl,DIGITS
        add hl,de
        pop af
_digit: dec hl
        ld a,(hl)
        adc a,a
        cp 10
        jr c,_store
        sub 10
_store: ld (hl),a
        ccf
        dec e
        jr nz,_digit
        ret

; Keeps BC.
drop_leading_zeros: section
        ld a,(DIGITS)
        and a
        ret nz
        push bc
        ld hl,DIGITS + 1
        ld de,DIGITS
        ld bc,DIGIT_COUNT
        ldir
        dec (hl)
        pop bc
        jr drop_leading_zeros

; Takes up a carry from the top digit. Keeps BC.
put_one_in_front: section
        push bc
        ld hl,DIGITS + DIGIT_COUNT - 2
        ld de,DIGITS + DIGIT_COUNT - 1
        ld bc,DIGIT_COUNT - 1
        lddr
        ld a,1
        ld (de),a
        inc (iy + POWER - SYS)
        pop bc
        ret

; Rounds DIGITS to those that are shown. Out: C how many, without the zeros at the end.
round_digits: section
        ld hl,DIGITS + SHOWN_DIGITS
        ld a,4
        cp (hl)
        ld c,SHOWN_DIGITS
_digit: dec hl
        ld a,(hl)
        adc a,0
        ld (hl),a
        jr z,_drop
        sub 10
        ret nz
        ld (hl),a
        scf
_drop:  dec c
        jr nz,_digit
        inc c
        jp put_one_in_front
