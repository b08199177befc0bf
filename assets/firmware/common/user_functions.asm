; DEF FN and FN. Each parameter in a definition is followed by a hidden slot for its value,
; and DEFADD points at the parameters of the function being evaluated.

do_def_fn: section
        testf RUNNING
        jp nz,pass_statement
        call read_short_name
        push bc
        call expect_open
        cp ')'
        jr z,_body
_parameter:
        call read_short_name
        call open_hidden_number
        this_char
        cp ','
        jr nz,_body
        next_char
        jr _parameter
_body:  call expect_close
        call expect_equals
        pop bc
        call note_type
        jp matching_expression

; Reads a letter and any $. Out: C the letter's number plus V_NUMBER or V_STRING;
; A and HL as this_char gives them after the name. Keeps B, DE.
read_short_name: section
        this_char
        call is_letter
        jp nc,nonsense
        and LETTER_BITS
        or V_NUMBER
        ld c,a
        next_char
        cp '$'
        ret nz
        res 5,c
        jp restart_next_char

; Sets NUMERIC from the first byte in C. Keeps A, BC, DE, HL.
note_type: section
        bit 5,c
        jp z,is_string
        jp is_number

fn_operand: section
        next_char
        call read_short_name
        push bc
        call expect_open
        testf RUNNING
        jr nz,_call
        cp ')'
        jr z,_checked
_argument:
        call expression
        cp ','
        jr nz,_checked
        next_char
        jr _argument
_checked:
        call expect_close
        jr _result

_call:
        IF !TIMEX
        ld bc,0                 ; a function that calls itself fills the machine stack
        call check_room
        ENDIF
        pop bc
        push bc
        push hl
        call find_definition
        pop de
        push hl                 ; the parameters
        call pass_arguments
        pop hl
        push de                 ; the rest of the caller's line
        ld de,(DEFADD)
        push de
        ld (DEFADD),hl
        call expect_close
        call expect_equals
        call expression
        pop hl
        ld (DEFADD),hl
        pop hl
        ld (CH_ADD),hl
_result:
        pop bc
        call note_type
        jp slices_if_string

; In: C the function's name. Out: HL and CH_ADD at its first parameter.
find_definition: section
        ld b,c
        ld hl,(PROG)
        dec hl
_seek:  ld e,T_DEF_FN
        push bc
        call seek_statement
        pop bc
        jr c,_missing
        call read_short_name
        ld a,c
        cp b
        jp z,expect_open
        call skip_statement
        jr _seek
_missing:
        fail R_NO_DEF_FN

; Evaluates each argument into its parameter's slot.
; In: HL and CH_ADD at the parameters, DE the arguments.
; Out: CH_ADD at the definition's closing bracket, DE after the caller's.
pass_arguments: section
        ld a,(hl)
        cp ')'
        jr z,_end
_parameter:
        call read_short_name
        cp NUMBER_MARK
        jp nz,bad_parameter
        inc hl
        push hl
        push bc
        ex de,hl
        call char_at
        cp ')'
        jp z,bad_parameter
        call expression
        pop bc
        ld a,(FLAGS)
        rrca
        xor c
        and NUMERIC_BIT >> 1
        jp nz,bad_parameter
        call pop_number
        pop de
        ld bc,NUMBER_SIZE
        ldir
        this_char
        ex de,hl
        call char_at
        cp ','
        jr nz,_end
        ld a,(de)
        cp ','
        jp nz,bad_parameter
        inc de
        next_char
        jr _parameter
_end:   ld a,(de)
        cp ')'
        jp nz,bad_parameter
        inc de
        ret

; Pushes the value of the parameter with this name, if the FN being evaluated has one.
; In: C from read_name. Out: carry if it was pushed; otherwise C and HL are kept.
push_argument: section
        ld a,(DEFADD + 1)
        and a
        ret z
        push hl
        ld hl,(CH_ADD)
        push hl
        ld b,c
        ld hl,(DEFADD)
_parameter:
        call char_at
        call is_letter
        jr nc,_done
        call read_short_name
        inc hl
        ld a,c
        cp b
        jr z,_found
        ld de,NUMBER_SIZE
        add hl,de
        call char_at
        inc hl
        xor ','
        jr z,_parameter
        jr _done
_found: call push_number
        scf
_done:  ld c,b
        pop hl
        ld (CH_ADD),hl
        pop hl
        ret
