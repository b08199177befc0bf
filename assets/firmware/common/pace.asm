; Old programs rely on the interpreter's speed for timing. Wherever this interpreter would
; outrun the original, `pace` adds a delay to match. docs/firmware.md says how the
; figures were measured.

; In: hundreds of T-states, in the word after the call. Keeps every register.
dawdle: section
        ex (sp),hl
        push af
        push bc
        ld c,(hl)
        inc hl
        ld b,(hl)
        inc hl
        dec bc                  ; the call itself costs a hundred
_step:  ld a,4
_spin:  dec a
        jr nz,_spin
        nop
        nop
        dec bc
        ld a,b
        or c
        jr nz,_step
        pop bc
        pop af
        ex (sp),hl
        ret
