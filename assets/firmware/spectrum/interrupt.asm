; The frame interrupt. It keeps every register, and does not rely on IY. Games leave it little stack,
; and their own interrupt routines join it part of the way through, with some registers saved.

interrupt: section $0038
        push af
        push hl
count_frame: section $003A
        ld hl,FRAMES
        inc (hl)
        jr nz,interrupt_keys
        inc hl
        inc (hl)
        jr nz,interrupt_keys
        inc hl
        inc (hl)
        jr interrupt_keys
interrupt_keys: section $0048
        push bc
        push de
interrupt_saved: section $004A
        call update_keys
interrupt_done: section $004D
        pop de
        pop bc
        pop hl
        pop af
interrupts_on: section $0051
        ei
