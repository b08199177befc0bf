; Raising and catching errors.

; Abandons the current operation, and returns to the address at ERR_SP.
; In: A the report's number less one.
raise:  section
        ld (ERR_NR),a
        cp R_NO_MEMORY - 1
        jr z,_unwind            ; running out of memory marks no place in the line
        ld hl,(CH_ADD)
        ld (X_PTR),hl
_unwind:
        ld sp,(ERR_SP)
        call clear_stack
        jp error_jump

; The emulator watches this return, to detect an ERR_SP that leads into the ROM.
error_jump: section
        ret

; Calls the routine at HL and catches its errors. Passes on A and BC.
; Out: Z if there was no error; ERR_NR the report.
try:    section
        ld de,(ERR_SP)
        push de
        ld (iy + ERR_NR - SYS),R_OK - 1
        call _guarded
        pop hl
        ld (ERR_SP),hl
        ld a,(ERR_NR)
        inc a
        ret
_guarded:
        ld (ERR_SP),sp
        jp (hl)

; Reports that several routines jump to.
no_variable: section
        fail R_NO_VARIABLE
bad_subscript: section
        fail R_SUBSCRIPT
no_memory: section
        fail R_NO_MEMORY
off_screen: section
        fail R_OFF_SCREEN
too_big: section
        fail R_TOO_BIG
bad_argument: section
        fail R_ARGUMENT
out_of_range: section
        fail R_RANGE
nonsense: section
        fail R_NONSENSE
break_repeats: section
        fail R_BREAK_REPEATS
bad_device: section
        fail R_DEVICE
bad_colour: section
        fail R_COLOUR
bad_stream: section
        fail R_STREAM
bad_parameter: section
        fail R_PARAMETER
tape_error: section
        fail R_TAPE
