; The entries at 2E7C and 2E79 push a number with no check for room, so it may go above RAMTOP.

        include "support.inc"

main:   ld hl,place
        xor a
        ld de,$0500
        ld bc,0
        call $2E7C
        ld d,7
        call $2E79
        call $1354
        ld hl,place
        say "stored"
        ld b,10
_byte:  ld a,(hl)
        call show_a
        inc hl
        djnz _byte
        ret

place:  db 9, 9, 9, 9, 9, 9, 9, 9, 9, 9
