; Reading a line's text. One parser both checks syntax and runs: RUNNING tells which.

; Moves CH_ADD to the first character from HL that is not a space or a control code. ENTER, DELETE
; and the mark of a hidden number have a meaning in a line, so they are not skipped.
; Out: A that character, HL its address. Keeps BC, DE.
char_at: section
        ld a,(hl)
        cp ' ' + 1
        jr c,_maybe_skip
_found: ld (CH_ADD),hl
        ret
_maybe_skip:
        cp C_INK
        jr c,_control
_skip:  call skip_character
        jr char_at
_control:
        cp CR
        jr z,_found
        cp NUMBER_MARK
        jr z,_found
        IF TIMEX
        cp T_DELETE
        jr nz,_skip
        jr _found
        ELSE
        jr _skip
        ENDIF

; Steps HL over one character and its operands. In: A that character. Keeps A, BC, DE.
skip_character: section
        inc hl
        cp C_INK
        ret c
        cp C_TAB + 1
        ret nc
        inc hl
        cp C_AT
        ret c
        inc hl
        ret

; Returns from its caller if syntax is being checked. Keeps every register, and the carry.
running_only: section
        testf RUNNING
        ret nz
        inc sp
        inc sp
        ret

; The expect routines step over one required character, or give report C. Out: as next_char.
expect_open: section
        ld c,'('
        jr expect
expect_close:
        ld c,')'
        jr expect
expect_equals:
        ld c,'='
        jr expect
expect_comma:
        ld c,','
; In: C the character.
expect: this_char
        cp c
        jp nz,nonsense
        jp restart_next_char

; Out: A the character at CH_ADD; Z if it ends a statement. Keeps BC, DE.
at_statement_end: section
        this_char
; As at_statement_end, for the character in A.
ends_statement:
        cp CR
        ret z
        cp ':'
        ret

; The next routines give carry if character A is of the class named. They keep every register.
is_alphanumeric: section
        call is_digit
        ret c
is_letter:
        cp 'z' + 1
        ret nc
        cp 'a'
        ccf
        ret c
        cp 'Z' + 1
        ret nc
        cp 'A'
        ccf
        ret

is_digit: section
        cp '9' + 1
        ret nc
        cp '0'
        ccf
        ret

; Keeps BC, DE, HL.
upper_case: section
        call is_letter
        ret nc
        and ~('a' - 'A') & $FF
        ret

; In: A a key, HL a table of `case` rows that ends in 0.
; Out: carry and HL the row's word, if there is such a row. Keeps A, BC, DE.
look_up: section
        push bc
        ld b,a
_row:   ld a,(hl)
        and a
        jr z,_done
        inc hl
        cp b
        ld a,(hl)
        inc hl
        jr z,_found
        inc hl
        jr _row
_found: ld h,(hl)
        ld l,a
        scf
_done:  ld a,b
        pop bc
        ret

; In: HL within a statement. Out: HL at the colon, THEN or CR that ends it; A that byte.
; Keeps BC, DE.
skip_statement: section
        dec hl
_character:
        inc hl
        ld a,(hl)
        cp ':'
        ret z
        cp T_THEN
        ret z
        cp QUOTE + 1
        jr nc,_character
        cp CR
        ret z
        cp QUOTE
        jr z,_string
        cp NUMBER_MARK
        jr nz,_character
        REPT NUMBER_SIZE
        inc hl
        ENDM
        jr _character
_string:
        inc hl
        ld a,(hl)
        cp CR
        ret z
        cp QUOTE
        jr nz,_string
        jr _character

; Moves CH_ADD to the end of the statement.
pass_statement: section
        ld hl,(CH_ADD)
        call skip_statement
        ld (CH_ADD),hl
        ret

; Finds the next statement that starts with keyword E.
; In: HL at the end of a statement, or just before a line; D and NEWPPC, its number and line.
; Out: carry if there is none; else D and NEWPPC for it, and as next_char after the keyword.
seek_statement: section
        ld b,0                  ; BC is the next line, once one has been entered from its start
_separator:
        ld a,(hl)
        inc hl
        cp ':'
        jr z,_statement
        cp T_THEN
        jr z,_statement
        inc b
        dec b
        jr z,_line
        ld h,b
        ld l,c
_line:  ld a,NOT_A_LINE - 1
        cp (hl)
        ret c
        ld b,(hl)
        inc hl
        ld c,(hl)
        inc hl
        ld (NEWPPC),bc
        ld c,(hl)
        inc hl
        ld b,(hl)
        inc hl
        push hl
        add hl,bc
        ld b,h
        ld c,l
        pop hl
        ld d,0
_statement:
        inc d
        call char_at
        cp e
        jr z,_found
        call skip_statement
        jr _separator
_found: next_char
        and a
        ret

; Takes the hidden numbers out of a line. In: HL its text.
strip_hidden_numbers: section
        ld a,(hl)
        cp CR
        ret z
        cp NUMBER_MARK
        jr z,_hidden
        call skip_character
        jr strip_hidden_numbers
_hidden:
        ld bc,NUMBER_SIZE + 1
        call remove_bytes
        jr strip_hidden_numbers

; Opens a hidden number's place at CH_ADD, and moves CH_ADD past it. Out: DE its five bytes.
open_hidden_number: section
        this_char
        ld bc,NUMBER_SIZE + 1
        call make_room
        inc de
        ld (CH_ADD),de
        inc hl
        ld (hl),NUMBER_MARK
        inc hl
        ex de,hl
        ret
