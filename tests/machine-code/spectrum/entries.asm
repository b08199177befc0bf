; Entries that games and compilers use, and the registers that they rely on afterwards.

SPECTRUM equ 1
        include "support.inc"

main:
        say "text "
        ld de,letters
        ld bc,3
        call $203C
        call show_bc

        say "number "
        ld de,$1234
        ld bc,507
        call $1A1B
        call show_de

        say "SCREEN$"
        ld bc,$0101
        call $2538
        call $2BF1
        ld a,(de)
        call show_a

        say "pixel"
        ld bc,$3456
        call $22AA
        call show_a
        call show_hl

        say "key"
        call $028E
        call show_de
        ld de,$1822
        call $031E
        ld e,a
        ld c,0
        ld d,8
        call $0333
        call show_a

        say "tone"
        ld de,10
        ld hl,500
        call $03B5
        call show_de
        call show_hl

        say "line"
        ld bc,$1020
        call $22E5
        ld bc,$0530
        ld de,$0101
        call $24BA
        ld hl,(23677)
        call show_hl
        ld bc,$1550
        call $22CE
        call $2DD5
        call show_a

        say "quotient "
        number 1
        number 3
        rst $28
        db $05, $38
        call $2DE3

        say "stack"
        ld hl,0
        add hl,sp
        call show_hl

        say "vectors"
        ld hl,($09FF)
        call show_hl
        ld hl,($28FF)
        call show_hl
        ld hl,($39FF)
        call show_hl
        ld hl,($3BFF)
        call show_hl

        say "first byte"
        ld a,(0)
        call show_a

        say "interrupt"
        halt
        di
        ld a,(23672)
        ld e,a
        call joins
        ld a,(23672)
        sub e
        jp show_a

joins:
        push af
        push hl
        jp $003A

letters:
        db "abc"
