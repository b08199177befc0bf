; Expressions, by precedence climbing. While running, the value goes on the calculator
; stack; either way NUMERIC tells its type.

; Precedence, from the loosest
P_NONE          equ 0
P_OR            equ 1
P_AND           equ 2
P_NOT           equ 3
P_COMPARE       equ 4
P_SUM           equ 5
P_PRODUCT       equ 6
P_NEGATE        equ 7
P_POWER         equ 8
P_FUNCTION      equ 9

; The machine stack may run this many pages below its base, into unused memory.
STACK_PAGES     equ 4

; Reads an expression. Out: A the character after it.
expression: section
        pace 8
        ld b,P_NONE
; As expression, stopping at an operator of precedence B or less.
expression_above:
        push bc
        call operand
_operator:
        pop bc
        this_char
        ld hl,operators
        call look_up
        ret nc
        ld c,a
        ld a,b
        cp h
        ld a,c
        ret nc
        push bc
        ld b,h
        ld c,l
        testf NUMERIC
        jr nz,_right
        ld a,c
        cp OP_AND
        jp c,nonsense
        add a,FOR_STRINGS
        ld c,a
_right: push bc
        next_char
        call expression_above
        pop bc
        call apply_operator
        jr _operator

; Each word is a precedence and an operation.
operators: section
        case '+', P_SUM * 256 + OP_ADD
        case '-', P_SUM * 256 + OP_SUBTRACT
        case '*', P_PRODUCT * 256 + OP_MULTIPLY
        case '/', P_PRODUCT * 256 + OP_DIVIDE
        case '^', P_POWER * 256 + OP_POWER
        case '=', P_COMPARE * 256 + OP_EQUAL
        case '<', P_COMPARE * 256 + OP_LESS
        case '>', P_COMPARE * 256 + OP_GREATER
        case T_AT_MOST, P_COMPARE * 256 + OP_AT_MOST
        case T_AT_LEAST, P_COMPARE * 256 + OP_AT_LEAST
        case T_UNEQUAL, P_COMPARE * 256 + OP_UNEQUAL
        case T_AND, P_AND * 256 + OP_AND
        case T_OR, P_OR * 256 + OP_OR
        db 0

; In: C a binary operation, whose right operand has just been read.
apply_operator: section
        ld a,c
        cp OP_AND + FOR_STRINGS
        jr c,_numbers
        jr z,_string_and
        call need_string
        ld a,c
        cp OP_JOIN
        jr z,string_result
        jr numeric_result
_string_and:
        call need_number
        jr string_result
_numbers:
        call need_number
; numeric_result and string_result do operation C, if running, and note the result's type.
numeric_result:
        call operate_if_running
is_number:
        setf NUMERIC
        ret
string_result:
        call operate_if_running
is_string:
        resf NUMERIC
        ret

operate_if_running: section
        call running_only
        ld a,c
        jp operate

operand: section
        IF TIMEX
        ld hl,0
        add hl,sp
        ld a,(MSTBOT + 1)
        sub h
        cp STACK_PAGES + 1
        jp z,no_memory
        ENDIF
        this_char
        call is_letter
        jp c,variable_operand
        call is_digit
        jp c,literal_operand
        ld hl,special_operands
        call look_up
        jp c,call_hl
        cp T_CODE
        jp c,nonsense
        cp T_NOT
        jp nc,nonsense

        sub T_CODE - OP_CODE
        ld c,a
        ld b,P_FUNCTION
        call prefix_argument
        ld a,c
        cp OP_USR
        jr z,_usr
        cp OP_LEN + 1
        jr nc,_of_number
_of_string:
        call need_string
        jp numeric_result
_usr:   testf NUMERIC
        jr nz,_of_number
        ld c,OP_USR_STRING
        jr _of_string
_of_number:
        call need_number
        ld a,c
        cp OP_STR
        jp c,numeric_result
        jp string_result

special_operands: section
        case QUOTE, string_operand
        case '(', bracket_operand
        case '-', negated_operand
        case '+', plus_operand
        case '.', literal_operand
        case T_BIN, literal_operand
        case T_NOT, not_operand
        case T_RND, rnd_operand
        case T_INKEY, inkey_operand
        case T_FN, fn_operand
        case T_PI, pi_operand
        case T_ATTR, attr_operand
        case T_POINT, point_operand
        case T_SCREEN, screen_operand
        case T_VAL_STRING, val_string_operand
        IF TIMEX
        case T_STICK, stick_operand
        case T_FREE, free_operand
        ENDIF
        db 0

; Steps over a prefix and reads what it applies to. In: B its precedence. Keeps BC.
prefix_argument: section
        push bc
        next_char
        call expression_above
        pop bc
        ret

negated_operand: section
        ld bc,P_NEGATE * 256 + OP_NEGATE
        jr numeric_prefix
not_operand:
        ld bc,P_NOT * 256 + OP_NOT
numeric_prefix:
        call prefix_argument
        call need_number
        jp numeric_result

plus_operand: section
        next_char
        jp operand

val_string_operand: section
        ld bc,P_FUNCTION * 256 + OP_VAL_STRING
        call prefix_argument
        call need_string
        jp string_result

bracket_operand: section
        next_char
        call expression
        call expect_close
        jp slices_if_string

; Reads a number. The syntax check stores its value, hidden, after its digits; running uses that.
literal_operand: section
        testf RUNNING
        jr z,_check
        ld hl,(CH_ADD)
        ld a,NUMBER_MARK
        ld bc,0
        cpir
        call push_number
        ld (CH_ADD),hl
        jp is_number
_check: call read_number
        call open_hidden_number
        push de
        call pop_number
        pop de
        ld bc,NUMBER_SIZE
        ldir
        jp is_number

string_operand: section
        ld hl,(CH_ADD)
        inc hl
        push hl
        ld bc,0                 ; the length, counting a doubled quote once
        ld e,c                  ; not 0 once there has been one
_character:
        ld a,(hl)
        inc hl
        cp CR
        jr z,_unclosed
        cp QUOTE
        jr nz,_count
        cp (hl)
        jr nz,_closed
        inc hl
        ld e,a
_count: inc bc
        jr _character
_unclosed:
        dec hl
        ld (CH_ADD),hl
        jp nonsense
_closed:
        ld (CH_ADD),hl
        ld a,e
        pop de
        call _push
        jp slices

_push:  call running_only
        and a
        jp z,push_string
        push de
        call reserve
        call push_string
        pop hl
_copy:  ld a,(hl)
        cp QUOTE
        jr nz,_plain
        inc hl
_plain: ldi
        jp pe,_copy
        ret

rnd_operand: section
        ld hl,push_rnd
        jr bare_function
pi_operand:
        ld hl,push_pi
        IF TIMEX
        jr bare_function
free_operand:
        ld hl,push_free
        ENDIF
; Steps over a keyword. In: HL the routine that pushes its number.
bare_function:
        push hl
        next_char
        jr numeric_function

attr_operand:
        ld hl,push_attr
        jr pair_function
point_operand:
        ld hl,push_point
        IF TIMEX
        jr pair_function
stick_operand:
        ld hl,push_stick
        ENDIF
; As bare_function, for a keyword with two numbers in brackets.
pair_function:
        push hl
        call bracketed_pair
numeric_function:
        pop hl
        testf RUNNING
        call nz,call_hl
        jp is_number

screen_operand: section
        call bracketed_pair
        testf RUNNING
        jp z,slices
        call screen_character
        call push_string
        IF !TIMEX
        call push_string        ; as on Sinclair's ROM, where this spoils any operand before it
        ENDIF
        jp slices

bracketed_pair: section
        next_char
        call expect_open
        call two_numbers
        jp expect_close

inkey_operand: section
        next_char
        cp '#'
        jr z,_from_stream
        testf RUNNING
        call nz,push_inkey
        jp slices
_from_stream:
        ld bc,P_FUNCTION * 256 + OP_READ_STREAM
        call prefix_argument
        call need_number
        jp string_result

; The next routines read the arguments that they are named for, or give report C.
; Out: A the character after the arguments.
next_two_numbers: section
        next_char
two_numbers:
        call number_expression
        cp ','
        jp nz,nonsense
; Steps over one character, then reads a numeric expression.
next_number:
        next_char
number_expression:
        call expression
; Keeps A, BC, DE, HL.
need_number:
        testf NUMERIC
        ret nz
        jp nonsense

string_expression: section
        call expression
; Keeps A, BC, DE, HL.
need_string:
        testf NUMERIC
        ret z
        jp nonsense

; Reads a numeric expression, or pushes 0 if the statement ends here.
optional_number: section
        call at_statement_end
        jp nz,number_expression
        xor a
; In: A a number to push.
push_if_running:
        call running_only
        jp push_a

; Reads a whole expression that must be of the type that NUMERIC now gives.
; Out: A the character after.
matching_expression: section
        ld a,(FLAGS)
        push af
        call expression
        pop bc
        ld c,a
        ld a,(FLAGS)
        xor b
        and NUMERIC_BIT
        ld a,c
        ret z
        jp nonsense

; Checks and evaluates a text. In: HL the text, which is in the workspace and ends in CR;
; NUMERIC the type that it must have. Keeps CH_ADD.
evaluate_text: section
        ld de,(CH_ADD)
        push de
        push hl
        resf RUNNING
        call whole_text
        setf RUNNING
        pop hl
        call whole_text
        pop hl
        ld (CH_ADD),hl
        ret

; One pass of evaluate_text, over the text at HL.
whole_text: section
        ld (CH_ADD),hl
        call matching_expression
        cp CR
        ret z
        jp nonsense
