; Numbers from text.

; Pushes the decimal or BIN literal at CH_ADD, and steps over it.
read_number: section
        this_char
        cp T_BIN
        jr z,_binary
        cp '.'
        jr nz,_whole_part
        next_char
        call is_digit
        jp nc,nonsense
        xor a
        call push_a
        jr _fraction
_whole_part:
        call read_integer
        cp '.'
        jr nz,_exponent
        next_char
_fraction:
        calc                    ; memory 0 is what the next digit's place is worth
        db OP_ONE, OP_STORE + 0, OP_DROP, OP_END
_place: this_char
        call is_digit
        jr nc,_exponent
        sub '0'
        call push_a
        calc
        db OP_TEN, OP_RECALL + 0, OP_SWAP, OP_DIVIDE, OP_STORE + 0, OP_MULTIPLY, OP_ADD, OP_END
        next_char
        jr _place

_exponent:
        call upper_case
        cp 'E'
        ret nz
        next_char
        push af
        cp '+'
        jr z,_signed
        cp '-'
        jr nz,_digits
_signed:
        next_char
_digits:
        call is_digit
        jp nc,nonsense
        call read_integer
        call pop_rounded_byte
        jp c,too_big
        and a
        jp m,too_big
        pop af
        cp '-'
        ld a,c
        jp nz,scale_by_ten
        neg
        jp scale_by_ten

_binary:
        ld de,0
_bit:   next_char
        sub '0'
        cp 2
        jr nc,_bits_read
        rra
        rl e
        rl d
        jr nc,_bit
        jp too_big
_bits_read:
        ld b,d
        ld c,e
        jp push_bc

; Pushes the run of digits at CH_ADD, or 0 if there is none. Out: A the byte after it.
read_integer: section
        xor a
        call push_a
_digit: ld hl,(CH_ADD)
        ld a,(hl)
        call is_digit
        ret nc
        inc hl
        ld (CH_ADD),hl
        push af
        calc
        db OP_TEN, OP_MULTIPLY, OP_END
        pop af
        sub '0'
        call push_a
        ld a,OP_ADD
        call operate
        jr _digit

op_scale: section
        ld a,(BREG)
; Multiplies the top value by ten to the power of A, which is signed.
scale_by_ten:
        ld c,OP_MULTIPLY
        and a
        ret z
        jp p,_start
        ld c,OP_DIVIDE
        neg
_start: ld b,a
        push bc
        calc                    ; memory 1 is ten, then its square, and so on
        db OP_TEN, OP_STORE + 1, OP_DROP, OP_END
        pop bc
_bit:   srl b
        push bc
        jr nc,_square
        ld b,c
        calc
        db OP_RECALL + 1, OP_FROM_BREG, OP_END
_square:
        pop bc
        ld a,b
        and a
        ret z
        push bc
        calc
        db OP_RECALL + 1, OP_DUP, OP_MULTIPLY, OP_STORE + 1, OP_DROP, OP_END
        pop bc
        jr _bit
