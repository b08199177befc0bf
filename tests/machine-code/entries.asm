; Entries that real tapes use, and the registers that they rely on afterwards.

        include "support.inc"


main:   say "Q SCREEN$"
        ld bc,1
        call $2891
        call show_a
        call show_bc

        say "print leaves"
        ld a,' '
        scf
        rst $10
        call show_carry

        say "tone leaves"
        ld de,10
        ld hl,500
        call $03F3
        call show_de
        call show_hl

        say "keyword"
        ld de,$0098
        ld a,3
        call $077C
        call show_de
        ld a,(de)
        call show_a

        say "line number "
        ld bc,$FFFE
        call $1788

        say "RANDOMIZE"
        ld bc,$1234
        call $1ED7
        ld hl,(23670)
        call show_hl

        say "BORDER"
        ld a,3
        call $2441
        ld a,(23624)
        call show_a

        say "INK"
        ld a,16
        ld d,2
        call $23BB
        call $1C18
        ld a,(23693)
        call show_a

        say "PLOT, arc"
        ld bc,$1020
        call $2638
        number 30
        number 5
        number 1
        call $26ED
        ld hl,(23677)
        call show_hl
        ld a,2
        call $1230

        say "key"
        ld de,$1822
        call $035C
        ld e,a
        ld c,0
        ld d,8
        call $0371
        call show_a

        say "distance"
        ld hl,22
        ld de,5
        call $1745
        call show_bc

        say "stack"
        ld hl,0
        add hl,sp
        jp show_hl
