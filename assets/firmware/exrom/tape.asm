; The way into and out of the tape routines of common/pulses.asm.

tape_done equ leave_tape

; Loads a block if carry is set, else verifies it. In: A the flag, IX the address, DE the length.
load_block: section
        di
        ld h,0                  ; NZ, with the carry kept
        inc h
        ex af,af'
        ld a,WHITE + MIC
        out (PORT_IO),a
        first_level
        jp load_bytes
