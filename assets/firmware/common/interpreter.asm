; The statement loop, and the table of statements.

; Checks the edit line's syntax, giving its literals their hidden numbers.
check_edit_line: section
        resf RUNNING
        call read_line_number
        IF TIMEX
        ld a,b
        or c
        call nz,is_cartridge
        jp nz,nonsense          ; with BASIC in a cartridge, a numbered line would never run
        ENDIF
        ld (iy + ERR_NR - SYS),R_OK - 1
        ld (iy + SUBPPC - SYS),0
        jp begin_statement

; Reads the number that the edit line starts with. Out: BC, 0 if none; CH_ADD after it.
read_line_number: section
        ld hl,(E_LINE)
        call char_at
        call read_integer
        call pop_rounded
        jp c,nonsense
        ld hl,LAST_LINE
        sbc hl,bc
        jp c,nonsense
        ret

; Runs until the end of the program. Starts at statement NSPPC of the edit line.
run_edit_line: section JOINED
        ld hl,DIRECT_LINE
        ld (NEWPPC),hl
; Runs the program from line NEWPPC. If NSPPC is 0, a later line will do.
take_jump:
        ld hl,(NEWPPC)
        bit 7,h
        jr nz,_direct
        call find_running_line
        ld a,(NSPPC)
        jr z,enter_line
        and a
        jr z,enter_line
        fail R_LOST
_direct:
        ld hl,DIRECT_LINE
        ld (PPC),hl
        ld hl,(WORKSP)
        dec hl
        ld de,(E_LINE)
        ld a,(NSPPC)
        and a
        jr nz,enter_text
        ld (iy + SUBPPC - SYS),$FF      ; GO TO a line number of 32768 or more
        fail R_LOST

        IF TIMEX
; This entry lies amid the statement loop, whose two halves are within a JR of each other.
check_entry: section
        jp check_edit_line
        ENDIF

break_in_program: section JOINED
        fail R_BREAK

end_line:
        call running_only
        bit 7,(iy + PPC + 1 - SYS)
        ret nz                  ; a typed line has none after it
        IF TIMEX
        ld hl,(DTLNLN)
        call is_cartridge
        jr nz,_next
        ENDIF
        ld hl,(NXTLIN)
_next:  xor a
; In: HL a line, or the end of the program; A the statement to start at.
enter_line:
        IF TIMEX
        call is_cartridge
        call nz,fetch_line
        ENDIF
        ld d,(hl)
        ld e,a
        ld a,d
        cp NOT_A_LINE
        ret nc
        ld a,e
        inc hl
        ld e,(hl)
        ld (PPC),de
        inc hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        ex de,hl
        add hl,de
; In: DE a line's text, HL the line after it, A the statement to start at.
enter_text:
        ld (NXTLIN),hl
        ex de,hl
        ld (CH_ADD),hl
        ld (iy + NSPPC - SYS),$FF
        sub 1
        adc a,0
        ld (SUBPPC),a
        jr z,begin_statement
        ld b,a
_skip:  call skip_statement
        ld (CH_ADD),hl
        inc hl
        dec b
        jr z,_skipped
        cp CR
        jr nz,_skip
        fail R_LOST
_skipped:
        cp CR
        jr z,end_line

next_statement:
        next_char
begin_statement:
        call clear_workspace
        inc (iy + SUBPPC - SYS)
        jp m,nonsense
        call at_statement_end
        jr z,after_separator
        pace 7
        call do_statement
; Snapshots of the original have this address on their stack, and other ROMs are entered with it.
statement_done: section
        testf RUNNING
        jr z,_finished
        call test_break
        jr nc,break_in_program
        testf NO_JUMP
        jp z,take_jump
_finished:
        call at_statement_end
        jp nz,nonsense
after_separator:
        cp CR
        jr nz,next_statement
        jp end_line

; How a statement's arguments are read before its routine is called.
OWN_SYNTAX      equ 0           ; the routine reads them, and is called when checking too
NO_ARGUMENT     equ 1
OPTIONAL_NUMBER equ 2           ; 0 if it is left out
ONE_NUMBER      equ 3
TWO_NUMBERS     equ 4

; In: A the keyword at CH_ADD. The routine gets it in C, with CH_ADD after it.
do_statement: section
        ld c,a
        sub T_DEF_FN
        IF TIMEX
        jr c,_timex
        ELSE
        jr c,_not_a_statement
        ENDIF
        ld e,a
        ld d,0
        ld hl,statements
        add hl,de
        add hl,de
        add hl,de
        ld b,(hl)
        inc hl
        ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
        IF TIMEX
        jr _arguments
_timex: ld a,c
        ld hl,timex_statements
        call look_up
        ld b,OWN_SYNTAX
        jr c,_arguments
        next_char
        jp nonsense
        ENDIF
_arguments:
        push hl
        next_char
        ld a,b
        and a
        ret z
        call _read
        call at_statement_end
        jp nz,nonsense
        pop hl
        call running_only
        jp (hl)
_read:  cp OPTIONAL_NUMBER
        ret c
        jp z,optional_number
        cp TWO_NUMBERS
        jp z,two_numbers
        jp number_expression
        IF !TIMEX
_not_a_statement:
        next_char
        jp nonsense
        ENDIF

; Each statement's syntax and routine, in keyword order from T_DEF_FN.
statements: section
        case OWN_SYNTAX, do_def_fn
        case OWN_SYNTAX, do_device_statement    ; CAT
        case OWN_SYNTAX, do_device_statement    ; FORMAT
        case OWN_SYNTAX, do_device_statement    ; MOVE
        case OWN_SYNTAX, do_device_statement    ; ERASE
        case OWN_SYNTAX, do_open
        case ONE_NUMBER, close_stream
        case OWN_SYNTAX, do_tape_statement      ; MERGE
        case OWN_SYNTAX, do_tape_statement      ; VERIFY
        case TWO_NUMBERS, do_beep
        case OWN_SYNTAX, do_circle
        case OWN_SYNTAX, do_colour              ; INK
        case OWN_SYNTAX, do_colour              ; PAPER
        case OWN_SYNTAX, do_colour              ; FLASH
        case OWN_SYNTAX, do_colour              ; BRIGHT
        case OWN_SYNTAX, do_colour              ; INVERSE
        case OWN_SYNTAX, do_colour              ; OVER
        case TWO_NUMBERS, do_out
        case OWN_SYNTAX, do_lprint
        case OWN_SYNTAX, do_llist
        case NO_ARGUMENT, do_stop
        case OWN_SYNTAX, do_read
        case OWN_SYNTAX, do_data
        case OPTIONAL_NUMBER, do_restore
        case NO_ARGUMENT, do_new
        case ONE_NUMBER, do_border
        case NO_ARGUMENT, do_continue
        case OWN_SYNTAX, do_dim
        case OWN_SYNTAX, do_rem
        case OWN_SYNTAX, do_for
        case ONE_NUMBER, do_go_to
        case ONE_NUMBER, do_go_sub
        case OWN_SYNTAX, do_input
        case OWN_SYNTAX, do_tape_statement      ; LOAD
        case OWN_SYNTAX, do_list
        case OWN_SYNTAX, do_let
        case ONE_NUMBER, do_pause
        case OWN_SYNTAX, do_next
        case TWO_NUMBERS, do_poke
        case OWN_SYNTAX, do_print
        case OWN_SYNTAX, do_plot
        case OPTIONAL_NUMBER, do_run
        case OWN_SYNTAX, do_tape_statement      ; SAVE
        case OPTIONAL_NUMBER, do_randomize
        case OWN_SYNTAX, do_if
        case NO_ARGUMENT, do_cls
        case OWN_SYNTAX, do_draw
        case OPTIONAL_NUMBER, do_clear
        case NO_ARGUMENT, do_return
        case NO_ARGUMENT, do_copy
        assert $ - statements = 3 * (T_COPY + 1 - T_DEF_FN)
