; The restarts and the NMI, at the addresses that the Z80 fixes.

        in_first_chunk

reset:  section $0000
        di
        jp power_on

; The byte after the call is the report's number less one.
restart_fail: section $0008
        pop hl
        ld a,(hl)
        jp raise

; Sends A to the current channel. Keeps BC, DE, HL.
restart_print: section $0010
        jp print_char
version:
        db $FF

; Out: A the character at CH_ADD, past any spaces and controls; HL its address. Keeps BC, DE.
restart_this_char: section $0018
        ld hl,(CH_ADD)
        jp char_at

; As restart_this_char, after advancing CH_ADD by one character.
restart_next_char: section $0020
        ld hl,(CH_ADD)
        inc hl
        jp char_at

restart_calc: section $0028
        jp calculate

restart_reserve: section $0030
        jp reserve

; Machine code calls this to find out its own address.
just_return: section $0052
        ret

nmi:    section
        push af
        push hl
        ld hl,(NMIADD)
        ld a,h
        or l
        jp z,reset
        pop hl
        pop af
        retn

call_hl: section
        jp (hl)
