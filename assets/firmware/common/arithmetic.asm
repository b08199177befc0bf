; Add, subtract, multiply and divide the numbers at HL and DE. The result replaces the one at HL.
; The routines keep DE and HL, and round exactly as the original is seen to.
;
; A floating number is an exponent plus 128, and a 32-bit mantissa from 1/2 up to 1 whose
; top bit is replaced by the sign. Here a mantissa's high word is in a main register pair
; and its low word in the alternate one.

EXPONENT_BIAS   equ 128
MANTISSA_BITS   equ 32

; Changes the sign of the number at HL. Keeps DE, HL.
negate: section
        ld a,(hl)
        and a
        jr z,_integer
        inc hl
        ld a,$80
        xor (hl)
        ld (hl),a
        dec hl
        ret
_integer:
        push de
        call get_integer
        ld a,c
        cpl
        ld c,a
        call set_integer
        pop de
        ret

subtract: section
        ex de,hl
        call negate
        ex de,hl
add_numbers:
        push de
        push hl
        ld a,(de)
        or (hl)
        jr nz,_floating
        call _signed_word
        ld c,a
        ex de,hl
        call _signed_word
        add hl,de
        adc a,c
        ld c,a
        ex de,hl
        jr z,_integer
        inc a
        jr nz,_too_wide
        or d
        or e
        jr z,_too_wide          ; -65536
_integer:
        pop hl
        call store_integer
        pop de
        ret
_signed_word:
        inc hl
        ld a,(hl)
        inc hl
        ld b,(hl)
        inc hl
        ld h,(hl)
        ld l,b
        ret

_too_wide:
        pop hl
        pop de
        push de
        push hl
_floating:
        call unpack_pair
        ld a,b
        cp c
        call c,_exchange
        ld a,b
        sub c
        call nz,align_mantissa
        exx
        ld a,b
        xor c
        ld c,b
        exx
        jp m,_difference

        call add_mantissas
        ld e,b
        ld d,0
        ld a,d
        jp nc,pack
        inc de
        rr h
        rr l
        exx
        rr h
        rr l
        sbc a,a                 ; a lost half rounds towards plus infinity
        bit 7,c
        exx
        jp z,pack
        xor a
        jp pack

_difference:
        call subtract_mantissas
        jr nc,_subtracted
        ex de,hl                ; the second was the larger: negate, and take its sign
        ld hl,0
        exx
        ex de,hl
        ld hl,0
        ld a,c
        cpl
        ld c,a
        exx
        call subtract_mantissas
_subtracted:
        ld e,b
        xor a
        ld d,a
        jp pack

_exchange:
        call _exchange_half
_exchange_half:
        ex de,hl
        ld a,b
        ld b,c
        ld c,a
        exx
        ret

; Shifts the mantissa in DE right by A places, at least one. A half rounds towards plus
; infinity, for the sign in the alternate C. Keeps B, HL and the alternate BC and HL.
align_mantissa: section
        cp MANTISSA_BITS + 1
        jr c,_places
        ld a,MANTISSA_BITS + 1
_places:
        ld c,a
        exx
        bit 7,c
        jr z,_from_low
        ld a,d                  ; one less makes an exact half round towards zero
        or e
        dec de
        jr nz,_from_low
        exx
        dec de
        exx
_from_low:
        exx
_shift: srl d
        rr e
        exx
        rr d
        rr e
        exx
        dec c
        jr nz,_shift
        ret nc
        exx
        inc de
        ld a,d
        or e
        exx
        ret nz
        inc de
        ret

multiply: section
        push de
        push hl
        ld a,(de)
        or (hl)
        jr nz,_floating
        push de
        call get_integer
        ld b,c
        ex de,hl
        ex (sp),hl
        call get_integer
        pop hl
        call multiply_words
        ex de,hl
        pop hl
        jr c,_too_wide
        ld a,b
        xor c
        ld c,a
        call set_integer
        pop de
        ret

_too_wide:
        pop de
        push de
        push hl
_floating:
        call unpack_pair
        ld a,b
        add a,c
        ld c,a
        ld b,0
        rl b
        push bc                 ; the sum of the exponents
        exx
        ld a,b
        xor c
        push af                 ; the sign
        push hl                 ; the multiplier's low word
        ld hl,0
        exx
        ex (sp),hl
        ld b,h
        ld c,l
        ld hl,0
        call _by_word
        pop bc
        call _by_word
        ld bc,-EXPONENT_BIAS
        jp pack_product

; Adds BC times the multiplicand to the product, which moves down 16 places.
; Out: A the last eight bits that fell out.
_by_word:
        ld a,c
        ld c,b
        call _by_byte
        ld a,c
_by_byte:
        ld b,8
        rra
_bit:   call c,add_mantissas
        rr h
        rr l
        exx
        rr h
        rr l
        exx
        rra
        djnz _bit
        ret

divide: section
        push de
        push hl
        call unpack_pair
        inc c
        dec c
        jp z,too_big
        ld a,b
        sub c
        ld c,a
        sbc a,a
        ld b,a
        push bc                 ; the difference of the exponents
        exx
        ld a,b
        xor c
        exx
        push af                 ; the sign

        ld c,5                  ; bytes of quotient, which go on the machine stack
_byte:  ld b,8
_bit:   jr c,_overflowed
        call subtract_mantissas
        jr nc,_record
        call add_mantissas
        jr _record
_overflowed:
        call subtract_mantissas
        and a
_record:
        ccf
        rla
        exx
        add hl,hl
        exx
        adc hl,hl
        djnz _bit
        push af
        dec c
        jr nz,_byte

        pop af
        IF !TIMEX
        and $80                 ; Sinclair's quotient has 33 bits, so a small one is not rounded
        ENDIF
        exx
        pop bc
        pop hl
        ld l,b
        exx
        pop bc
        pop hl
        ld l,b
        ld bc,EXPONENT_BIAS + 1
        jp pack_product

; Adds the mantissa in DE to the one in HL. Out: carry if it overflows. Keeps A, BC, DE.
add_mantissas: section
        exx
        add hl,de
        exx
        adc hl,de
        ret

; Takes the mantissa in DE from the one in HL. Out: carry if it borrows. Keeps A, BC, DE.
subtract_mantissas: section
        and a
        exx
        sbc hl,de
        exx
        sbc hl,de
        ret

; In: HL and DE two numbers. Out: their mantissas in HL and DE, their exponents in B and C,
; and their signs in bit 7 of the alternate B and C.
unpack_pair: section
        push de
        call _unpack
        call _make_first
        call _make_first
        ex (sp),hl
        call _unpack
        pop hl
        ret
_make_first:
        ld b,c
        ex de,hl
        exx
        ret
_unpack:
        call to_float
        ld c,(hl)
        inc hl
        ld d,(hl)
        inc hl
        ld e,(hl)
        inc hl
        ld a,(hl)
        inc hl
        ld l,(hl)
        ld h,a
        push hl
        ld a,d
        exx
        pop de
        ld c,a
        exx
        inc c
        dec c
        ret z
        set 7,d
        ret

; As pack, with the sign and then the exponent on the machine stack. BC is added to the exponent.
pack_product: section
        exx
        pop bc
        ld c,b
        exx
        ex (sp),hl
        add hl,bc
        ex de,hl
        pop hl
; Normalises, rounds and stores a result, and returns from the operation.
; In: HL the mantissa and A its next bits; DE the exponent; the sign in the alternate C;
; the operation's HL and DE on the machine stack.
pack:   ld b,MANTISSA_BITS + 1
_normalise:
        bit 7,h
        jr nz,_round
        add a,a
        exx
        adc hl,hl
        exx
        adc hl,hl
        dec de
        djnz _normalise
_zero:  pop hl
        pop de
        jp set_zero

_round: rla
        ld bc,0
        exx
        ld a,c
        ld bc,0
        adc hl,bc
        exx
        adc hl,bc
        jr nc,_range
        inc de
_range: bit 7,d
        jr nz,_zero
        inc d
        dec d
        jp nz,too_big
        ld d,a
        exx
        push hl
        exx
        inc e
        dec e
        jr nz,_store
        inc e                   ; at least half the smallest number, so round up to that number
        pop hl
        push bc
        ld h,b
        ld l,c
_store: ld a,d
        rl h
        rla
        rr h
        ld a,e
        ex de,hl
        pop bc
        pop hl
        push hl
        ld (hl),a
        inc hl
        ld (hl),d
        inc hl
        ld (hl),e
        inc hl
        ld (hl),b
        inc hl
        ld (hl),c
        pop hl
        pop de
        ret
