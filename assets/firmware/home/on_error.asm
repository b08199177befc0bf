; ON ERR, which traps errors.

; ON ERR GO TO n, ON ERR CONTINUE and ON ERR RESET.
do_on_err: section
        this_char
        ld c,a
        cp T_GO_TO
        jr z,_arm
        cp T_CONTINUE
        jr z,_word
        cp T_RESET
        jp nz,nonsense
_word:  next_char
        call running_only
        resf TRAP_HANDLING
        ld a,c
        cp T_RESET
        jr z,_disarm
        testf TRAP_ARMED
        ret z
        ld a,(ERRT)
        and a
        ret z                   ; nothing has failed yet
        ld hl,(ERRC)
        ld a,(ERRS)
        jp jump_to
_disarm:
        resf TRAP_ARMED
        ret
_arm:   call next_number
        call running_only
        call pop_line_number
        ld (ERRLN),hl
        resf TRAP_HANDLING
        setf TRAP_ARMED
        ret

; If ON ERR is armed, notes the report in ERR_NR and asks for the jump to the handler.
; Out: NZ if the error was trapped.
spring_trap: section
        ld a,(ERR_NR)
        inc a
        ret z
        testf TRAP_ARMED
        ret z
        ld (ERRT),a
        ld hl,PPC
        ld de,ERRC
        ld bc,3
        ldir
        setf TRAP_HANDLING
        ld hl,(ERRLN)
        ld a,h
        and NOT_A_LINE - 1
        ld h,a
        xor a
        call jump_to
        dec a
        ld (ERR_NR),a
        ret
