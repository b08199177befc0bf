; The ways into and out of the tape routines of common/pulses.asm. A game's own loader often does
; the first steps itself and enters late, so each step is a section with an address.

; Saves a block. In: A the flag, IX the address, DE the length.
save_block: section
        ld hl,leave_tape
        push hl
; As save_block, but it returns with interrupts off and takes no notice of BREAK.
save_and_return: section
        jp save_trap

; Emulators take over at this address, and at load_trap.
save_trap: section
        jp save_bytes

; Loads a block if carry is set, else verifies it. In: A the flag, IX the address, DE the length.
; With a length from $FF00 up, the flag is taken as the first byte of data.
load_block: section
        ld h,d
        inc h
        ex af,af'
        ld hl,leave_tape
        push hl
        di
        ld a,WHITE + MIC
        out (PORT_IO),a
; In: the alternate AF as for load_bytes. It returns with interrupts off.
load_and_return: section
        first_level
        nop
load_trap: section
        nop
load_listening: section
        jp load_bytes

; Where emulators go on after they have saved a block, and after they have loaded one.
save_done: section
        ret

tape_done: section
        ret

; Asks for the tape, and saves a file. In: IX its header, HL its data.
save_file_at: section
        ld (DEST),hl
        jp save_file
