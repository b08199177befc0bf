; With the EXROM in, the interrupt goes through RAM, where a program may take it over.

        include "support.inc"


main:   ld hl,_hook
        ld de,$FA6E
        ld bc,3
        ldir
        say "FRAMES"
        ld a,(23672)
        ld e,a
        call _three_frames
        ld a,(23672)
        sub e
        cp 3
        call show_carry

        say "hooked"
        ld hl,23746
        inc (hl)
        ld c,0
        call _three_frames
        ld a,c
        jp show_a

_three_frames:
        halt
        ld a,$80
        out ($FF),a
        ld a,1
        out ($F4),a
        halt
        halt
        halt
        xor a
        out ($F4),a
        out ($FF),a
        ld (23746),a
        ret

_hook:  jp _count
_count: inc c
        ei
        ret
