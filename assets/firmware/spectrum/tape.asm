; The ways into and out of the tape routines of common/pulses.asm. A game's own loader often does
; the first steps itself and enters late, so each step is a section with an address.

; Saves a block. In: A the flag, IX the address, DE the length.
save_block: section
        ld hl,leave_tape
; As save_block, leaving by the address in HL.
save_with_exit: section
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
load_flag_kept:
        di
load_uninterrupted:
        ld a,WHITE + MIC
        out (PORT_IO),a
load_border_kept:
        ld hl,leave_tape
load_with_exit:
        push hl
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

; As transfer_at, for code. In: BC its address, or 0 for the one on the tape.
transfer_code: section
        ld (ix + 0),FILE_CODE
        ld (ix + H_START),c
        ld (ix + H_START + 1),b
        ld h,b
        ld l,c
; Runs a tape statement. In: IX the two headers, HL the data's address, T_ADDR the statement.
transfer_at:
        ld (DEST),hl
        ld a,(ix + 0)
        ld (FILE_TYPE),a
        jp transfer_file
