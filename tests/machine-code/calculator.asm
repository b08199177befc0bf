; RST 28, and the arithmetic that compiled programs call directly.

        include "support.inc"


main:   say "divide"
        number 7
        number 2
        rst $28
        db $05, $38
        call show_number

        say "modulo"
        number 17
        number 5
        rst $28
        db $32, $38
        call show_number
        call show_number

        say "count"
        number 1
        ld b,5
        rst $28
        db $31, $0F, $35, -3, $38
        call show_number

        say "literal"
        rst $28
        db $34, $F1, $49, $0F, $DA, $A2, $38
        call show_number

        say "series"
        rst $28
        db $A2, $83, $30, $00, $31, $40, $72, $20, $11, $38
        call show_number

        say "by BREG"
        number 6
        number 7
        ld b,$04
        rst $28
        db $3B, $38
        call show_number

        say "push leaves"
        number 9
        ex de,hl
        and a
        sbc hl,de
        call show_hl
        call show_number

        say "negate, abs"
        number 9
        call $382D
        call $3829
        call show_number

        say "sgn"
        number 9
        call $39DA
        call $3851
        call show_number

        say "LN"
        number 10
        ld hl,0
        call $3B2E
        call show_number

        say "power"
        number 3
        number 4
        call $3C6C
        call show_number

        say "join"
        call _text
        call _text
        call $39B7
        call $2FAF
        call $21DB

        say "VAL"
        call _text
        ld b,$1D
        call $39F9
        call show_number

        say "size"
        ld hl,300
        ld de,7
        call $2EB6
        jp show_hl

_text:  ld de,_sum
        ld bc,3
        jp $2E70
_sum:   db "1+2"
