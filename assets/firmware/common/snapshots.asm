; Going on from a snapshot that was taken with the original ROM, as many cartridges were.

; Machine code that USR had called returns here, with its result pushed. The expression around USR
; is lost, so the result is taken as the value of the whole statement.
snapshot_usr_return: section
        IF TIMEX
        ld sp,(ERR_SP)
        ELSE
        ld de,E_STATEMENT_DONE  ; a program that guards against BREAK has spoilt ERR_SP
_frame: pop hl
        call compare_hl_de
        jr nz,_frame
        ENDIF
        ld hl,(PPC)
        call find_line
        jr nz,_done
        ld de,LINE_HEADER
        add hl,de
        ld b,(iy + SUBPPC - SYS)
        jr _count
_skip:  call skip_statement
        inc hl
_count: djnz _skip
        call char_at
        ld hl,_statements
        call look_up
        call c,call_hl
_done:  call pass_statement
        jp statement_done
_statements:
        case T_GO_TO, do_go_to
        case T_GO_SUB, do_go_sub
        case T_RANDOMIZE, do_randomize
        case T_LET, assign_as_original
        db 0

; The original has DEST just before the number of a variable that exists.
assign_as_original: section
        testf NEW_VARIABLE
        jp nz,assign
        ld hl,(DEST)
        inc hl
        ld (DEST),hl
        jp assign

; The emulator sends the CPU to the next routines if a snapshot was stopped at an address that we lack.
        IF TIMEX
abandon_tone: section
        ei
        ret
        ENDIF

retry_statement: section
        ld sp,(ERR_SP)
        ld hl,0
        ld (DEFADD),hl
        ld hl,(PPC)
        ld a,(SUBPPC)
        call jump_to
        setf RUNNING
        jp take_jump
