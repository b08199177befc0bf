; The frame interrupt. Games leave it little stack and count on its time, so it needs no more of
; either than the original's. It keeps every register, and does not rely on IY.

interrupt: section $0038
        push af
        push hl
; Programs that have saved those two registers themselves enter here.
interrupt_body: section $003A
        push de
        push bc
        count_frame
        call update_keys
        pop bc
        pop de
        pop hl
        pop af
        ei
        ret
