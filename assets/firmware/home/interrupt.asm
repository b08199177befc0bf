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
        ld hl,FRAMES
        ld b,3
_carry: inc (hl)
        jr nz,_counted
        inc hl
        djnz _carry
_counted:
        call update_keys
        pop hl
        pop de
        pop bc
        pop af
        ret
