; The rest of what Timex added to BASIC.

timex_statements: section
        case T_DELETE, do_delete
        case T_ON_ERR, do_on_err
        case T_SOUND, do_sound
        case T_RESET, do_reset
        db 0

; DELETE m,n, where either bound may be left out.
do_delete: section
        this_char
        cp ','
        jr nz,_first
        xor a
        call push_if_running
        jr _comma
_first: call number_expression
_comma: call expect_comma
        call at_statement_end
        jr nz,_last
        call running_only
        ld hl,LAST_LINE
        jr _bounds
_last:  call number_expression
        call running_only
        call pop_line_number
_bounds:
        ex de,hl
        ld hl,X_DELETE
        call call_exrom
        ret nc
        jp do_rem

; RESET, RESET * and RESET #n are for expansion devices, of which there are none.
do_reset: section
        this_char
        cp '*'
        jp z,restart_next_char
        cp '#'
        ret nz
        call next_number
        call running_only
        call pop_stream
        call find_stream
        ret nz
        jp bad_stream

; CAT, FORMAT, MOVE and ERASE are for expansion devices too, which would read any further arguments.
do_device_statement: section
        call string_expression
        call expect_comma
        testf RUNNING
        jp nz,bad_device
        jp pass_statement

; Pushes the number of free bytes.
push_free: section
        ld hl,(STKEND)
        ld de,(RAMTOP)
        call distance
        jp push_bc

; OPEN # with a letter that is no channel.
bad_channel equ bad_device
