; The frame interrupt.

        in_first_chunk

interrupt: section $0038
        call tick
        ei
        ret

; Keeps every register, and does not rely on IY.
tick:   section
        push af
        push bc
        push de
        push hl
        count_frame
        call update_keys
        pop hl
        pop de
        pop bc
        pop af
        ret
