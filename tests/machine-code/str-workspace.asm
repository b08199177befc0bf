; STR$ leaves a spare byte after its text, and the entry at 0AEE inserts a character at HL.

        include "support.inc"

K_CUR   equ 23643
WORKSP  equ 23649
STKBOT  equ 23651

main:   call $134E
        number 42
        rst $28
        db $2E, $38             ; STR$, end
        call show_workspace
        ld hl,(WORKSP)
        inc hl
        ld a,'.'
        call $0AEE
        call show_workspace
        jp $1354

show_workspace:
        say "cursor, end, text"
        ld hl,(K_CUR)
        call show_offset
        ld hl,(STKBOT)
        call show_offset
        ld hl,(WORKSP)
        ld a,(hl)
        call show_a
        inc hl
        ld a,(hl)
        jp show_a

show_offset:
        ld de,(WORKSP)
        and a
        sbc hl,de
        ld a,l
        jp show_a
