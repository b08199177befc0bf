; The top level: edit a line, check it, store or run it, and report.
;
; The machine stack is empty here, so the return address of each call is the one at ERR_SP.

command_loop: section JOINED
        call clear_lower
        call auto_list
        call select_keyboard
; Starts on an empty line. Channel K is selected, and a key may be waiting already.
new_command:
        call clear_edit_line
edit_command:
        call editor
        call check_edit_line
        ld a,(ERR_NR)
        inc a
        jr z,_checked
        ld hl,(E_LINE)
        call strip_hidden_numbers
        call select_keyboard
        jr edit_command

_checked:
        call read_line_number
        ld a,b
        or c
        jr nz,enter_typed_line
        this_char
        cp CR
        jr z,command_loop
        testf LISTING_SHOWN
        call nz,clear_screen
        call clear_lower
        ld bc,(S_POSN)
        call restart_scroll_count
        setf RUNNING
        ld (iy + NSPPC - SYS),1
        call run_edit_line
; Snapshots of the original have this address at ERR_SP.
program_stopped: section
        ei
        halt                    ; so that BREAK, if it is down, is not taken for typing
        ld hl,0
        ld (DEFADD),hl
        ld (X_PTR),hl
        ld (iy + FLAGX - SYS),l
        IF TIMEX
        call spring_trap
        jr nz,run_program
        ENDIF
report:
        call show_report
        jr new_command

        IF TIMEX
; Runs from NEWPPC and NSPPC, as a typed GO TO does.
run_program:
        setf RUNNING
        ld hl,program_stopped
        push hl
        jp take_jump
        ENDIF

enter_typed_line:
        ld (E_PPC),bc
        ld hl,_store
        call try
        jp z,command_loop
        ld (iy + ERR_NR - SYS),R_NO_ROOM - 1
        jr report
_store: to_exrom X_STORE_LINE, store_edit_line

; Shows the report in ERR_NR, and notes where CONTINUE is to resume.
show_report: section
        ld (iy + MODE - SYS),0
        IF TIMEX
        ld a,AY_MIXER
        call fill_ay_register   ; silence
        ENDIF
        testf PRINTER_USED
        call nz,flush_printer
        ld hl,CHANNEL_OF_K
        ld (STRMS - 2 * STREAM_KEYBOARD),hl
        resf AUTO_LISTING
        call start_lower_message
        ld a,(ERR_NR)
        inc a
        ld c,a
        add a,'0'
        cp '9' + 1
        jr c,_code
        add a,'A' - ('9' + 1)
_code:  print_a
        call print_space
        ld a,c
        push af
        ld de,reports
        call print_message
        ld a,','
        print_a
        call print_space
        ld bc,(PPC)
        call print_small_number
        ld a,':'
        print_a
        ld c,(iy + SUBPPC - SYS)
        ld b,0
        call print_small_number

        pop af
        and a
        jr z,_wait
        ld hl,NEWPPC
        testf NO_JUMP
        jr z,_remember
        ld hl,PPC
        cp R_STOP               ; after STOP or BREAK, CONTINUE goes to the next statement
        jr z,_after
        cp R_BREAK
        jr nz,_remember
_after: inc (iy + SUBPPC - SYS)
_remember:
        ld de,OLDPPC
        ld bc,3
        ldir
_wait:  ld (iy + NSPPC - SYS),$FF
        ret

; Empties the lower screen for a message. The next key removes it, and is read in K mode.
start_lower_message: section
        resf REDRAW_LINE
        resf L_CURSOR
        call clear_lower
        setf CLEAR_AT_KEY
        ret
