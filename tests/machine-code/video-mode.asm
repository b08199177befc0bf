; Opening and closing the second display file moves the stack, the program and the UDGs.

        include "support.inc"


main:   ld a,6
        call _switch
        say "open"
        call _show
        xor a
        call _switch
        say "closed"
_show:  in a,($FF)
        call show_a
        ld a,(23746)
        call show_a
        ld hl,(23635)
        call show_hl
        ld hl,(23675)
        call show_hl
        ld hl,(23744)
        jp show_hl

_switch:
        ld b,a
        di
        in a,($FF)
        set 7,a
        out ($FF),a
        ld a,1
        out ($F4),a
        ld a,b
        call $0E8E
        in a,($FF)
        res 7,a
        out ($FF),a
        xor a
        out ($F4),a
        ei
        ret
