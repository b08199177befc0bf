; INPUT. The answer is edited in the workspace.

do_input: section
        testf RUNNING
        jr z,input_items
        call clear_lower
        ld a,STREAM_INPUT
        call select_stream
        ld (iy + TV_FLAG - SYS),1 << (LOWER_SCREEN & 7)
input_items:
        call print_separator
        jr z,_separated
        call input_item
        call print_separator
        jr nz,_done
_separated:
        call at_statement_end
        jr nz,input_items
_done:  call running_only
; Clears the lower screen, and goes back to the upper.
end_input:

        ld bc,(S_POSN)          ; the lower screen may have grown over the print position
        ld a,(DF_SZ)
        cp b
        jr c,_in_view
        ld b,a
        ld c,ROW_START
_in_view:
        call restart_scroll_count
        resf LOWER_SCREEN
        resf TO_PRINTER
        call set_position
        jp clear_lower

; No `scroll?` is due until what is printed from row B on would leave the screen. Keeps BC.
restart_scroll_count: section
        ld a,ROWS + 1
        sub b
        ld (SCR_CT),a
        ret

; In: A the character at CH_ADD.
input_item: section
        cp '('
        jr z,_bracketed
        cp T_LINE
        jr z,_line
        call is_letter
        jp nc,print_item
        call read_target
        call running_only
        jp input_value
_bracketed:
        next_char
        call print_items
        jp expect_close
_line:  next_char
        call read_target
        call need_string
        call running_only

        setf INPUT_LINE
        call start_answer
        call editor
        call finish_answer
        ld hl,(WORKSP)
        ld de,(STKBOT)
        dec de
        call distance
        ex de,hl
        call push_string
        jp assign_string

; Asks until the answer is an expression of the target's type, and assigns it.
input_value: section
        resf INPUT_LINE
        ld hl,(CH_ADD)
        push hl
        call start_answer
        setf INPUT_NUMERIC
        testf NUMERIC
        jr nz,_edit
        resf INPUT_NUMERIC
        call _type_quote
        call _type_quote
        dec de
        ld (K_CUR),de
_edit:  call editor
        resf RUNNING
        ld hl,_read
        call try
        setf RUNNING
        push af
        ld hl,(WORKSP)
        call strip_hidden_numbers
        pop af
        jr z,_valid
        call channel_letter
        jr z,_edit
        ld a,(ERR_NR)           ; only the keyboard can be asked again
        jp raise

_valid: call finish_answer
        call _start
        jr z,_stop
        call evaluate_text
        pop hl
        ld (CH_ADD),hl
        jp assign
_stop:  fail R_STOP_IN_INPUT

_read:  call _start
        jp nz,whole_text
        ret
; Out: HL the answer, Z if it is STOP; NUMERIC its type.
_start: resf NUMERIC
        testf INPUT_NUMERIC
        call nz,is_number
        ld hl,(WORKSP)
        call char_at
        cp T_STOP
        ret
_type_quote:
        ld a,QUOTE
        jp insert_char

start_answer: section
        call clear_workspace
        ld bc,1
        call reserve
        ld (hl),CR
        ld (K_CUR),hl
        setf IN_INPUT
        ret

; Leaves the answer on the screen without its cursor, and the print position after it.
finish_answer: section
        ld (iy + K_CUR + 1 - SYS),0
        call channel_letter
        jr nz,_done
        call show_edit_line
        ld bc,(ECHO_E)
        call set_position
_done:  resf IN_INPUT
        resf INPUT_LINE
        ret
