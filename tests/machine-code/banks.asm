; The dispatcher and the bank routines in RAM.

        include "support.inc"


main:   say "service"
        ld bc,77
        service 108
        call show_number

        say "jump"
        ld bc,78
        ld hl,$8000 + 108
        push hl
        call $6200
        call show_number

        say "chunk, bank"
        ld hl,$E000
        call $644D
        call show_a
        call $645E
        call show_a

        say "empty DOCK"
        ld hl,$E000
        ld b,0
        call $6316
        call show_hl

        say "enable"
        ld bc,$00DF
        call $6499
        in a,($F4)
        ld bc,$FF00
        call $6499
        call show_a

        say "call"
        ld hl,_read_chunks
        push hl
        ld hl,$00DF
        push hl
        ld hl,0
        push hl
        push hl
        call $65D0
        call show_a
        in a,($F4)
        call show_a

        say "copy up"
        ld hl,_bytes
        ld de,_bytes + 4
        ld a,0
        call _copy

        say "copy down"
        ld hl,_bytes + 2
        ld de,_bytes + 5
        ld a,$FF
        call _copy
        ret

_read_chunks:
        in a,($F4)
        ret

; Copies two bytes within HOME. In: HL from, DE to, A the direction.
_copy:  ld bc,$FFFF
        push bc
        push hl
        push de
        ld bc,2
        push bc
        ld c,a
        push bc
        call $6722
        ld hl,(_bytes + 4)
        jp show_hl

_bytes: db 1, 2, 3, 4, 0, 0
