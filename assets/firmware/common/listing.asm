; LIST, LLIST and the editor's automatic listing.

SCREENFUL       equ 22 * COLUMNS        ; about as many bytes of program as can be in view

do_llist: section
        ld a,STREAM_LPRINT
        jr list_to
do_list:
        ld a,STREAM_PRINT
list_to:
        testf RUNNING
        call nz,select_stream
        this_char
        cp '#'
        jr nz,_line
        call stream_item
        call at_statement_end
        jr z,_line
        cp ';'
        jr z,_separator
        cp ','
        jp nz,nonsense
_separator:
        next_char
_line:  call optional_number
        call running_only
        call pop_word
        ld a,b
        and NOT_A_LINE - 1
        ld h,a
        ld l,c
        ld (E_PPC),hl
        call find_line
; In: HL the first line.
list_lines:
        ld a,(hl)
        cp NOT_A_LINE
        ret nc
        push hl
        call list_line
        call print_newline
        testf AUTO_LISTING
        jr z,_next
        ld a,(S_POSN + 1)
        cp (iy + DF_SZ - SYS)
        jr nz,_next
        call end_listing_if_shown
        ld hl,(S_TOP)
        call following_line_number
        ld (S_TOP),de
_next:  pop hl
        call compare_with_current
        call z,current_line_shown
        call measure_record
        ex de,hl
        jr list_lines

; Lists a screenful that includes the current line. BREG is 0 once that line has been listed.
auto_list: section
        call clear_screen
        setf LOWER_SCREEN
        ld b,(iy + DF_SZ - SYS)
        call clear_rows
        resf LOWER_SCREEN
        setf LISTING_SHOWN
        ld hl,(E_PPC)
        ld de,(S_TOP)
        call compare_hl_de
        jr nc,_below
        ld (S_TOP),hl
_below: call find_line
        ld de,-SCREENFUL
        add hl,de
        push hl
        ld hl,(S_TOP)
        call find_line
        pop de
_top:   call compare_hl_de
        jr nc,_list
        push de
        call measure_record
        ex de,hl
        call line_number_at
        ld (S_TOP),de
        pop de
        jr _top
_list:  ld (iy + BREG - SYS),1
        setf AUTO_LISTING
        ld (LIST_SP),sp
        call list_lines
        jr end_listing

; Leaves the automatic listing, which has filled the screen, if the current line is in it.
end_listing_if_shown:
        ld a,(BREG)
        and a
        ret nz
        ld sp,(LIST_SP)
end_listing:
        resf AUTO_LISTING
        ret

; In: HL a line number. Out: DE the number of the next line, or of the last.
following_line_number: section
        inc hl
; In: HL a line number. Out: HL that line, or the next, or the last; and as line_number_at.
nearest_line:
        call find_line
        ld a,(hl)
        cp NOT_A_LINE
        jr c,line_number_at
        ex de,hl
; In: HL a line. Out: DE its number; or 0 and no carry at the program's end. Keeps BC, HL.
line_number_at:
        ld d,(hl)
        inc hl
        ld e,(hl)
        dec hl
        ld a,d
        cp NOT_A_LINE
        ret c
        ld de,0
        ret

; In: HL a line.
list_line: section
        call compare_with_current
        push af
        call c,current_line_shown
        call print_line_number
        inc hl
        inc hl
        resf AFTER_SPACE
        pop af
        jr nz,list_text
        ld a,'>'
        print_a
        setf AFTER_SPACE
; Lists a line's text, with the cursor and the error mark if they are in it. In: HL.
list_text:
        resf IN_QUOTES
        resf PAST_KEYWORD
        testf IN_INPUT
        jr z,_character
        setf PAST_KEYWORD
_character:
        ld de,(X_PTR)
        call compare_hl_de
        ld a,'?'
        call z,print_flashing
        ld de,(K_CUR)
        call compare_hl_de
        call z,show_cursor
        ld a,(hl)
        inc hl
        cp CR
        ret z
        cp NUMBER_MARK
        jr z,_hidden
        call list_character
        jr _character
_hidden:
        ld de,NUMBER_SIZE
        add hl,de
        jr _character

; Prints A, and notes whether a keyword is due after it. Keeps HL.
list_character: section
        ld c,a
        ld a,(TVDATA)
        bit AWAITS_OPERAND,a
        ld a,c
        jp nz,print_char
        IF TIMEX
        testf PAST_KEYWORD
        jr nz,_plain
        cp T_DELETE
        jr z,_timex
        cp T_ON_ERR
        jr c,_plain
        cp T_RESET + 1
        jr nc,_plain
_timex: call print_keyword
        ld a,c
        cp T_ON_ERR
        ret z
        jr _past
        ENDIF

_plain: print_a
        ld a,c
        cp ' ' + 1
        ret c
        call is_digit
        ret c
        cp T_THEN
        jr z,_keyword_due
        cp QUOTE
        jr z,_quote
        cp ':'
        jr nz,_past
        testf IN_QUOTES
        jr nz,_past
        testf IN_INPUT
        jr nz,_past
_keyword_due:
        resf PAST_KEYWORD
        ret
_quote: ld a,(FLAGS2)
        xor 1 << (IN_QUOTES & 7)
        ld (FLAGS2),a
_past:  setf PAST_KEYWORD
        ret

; Shows the cursor, and sets the keyboard's mode to match. Keeps HL.
show_cursor: section
        ld a,(MODE)
        cp MODE_E
        ld a,'E'
        jr z,_show
        ld a,'G'
        jr nc,_show
        ld a,'K'
        resf L_CURSOR
        testf PAST_KEYWORD
        jr z,_show
        setf L_CURSOR
        ld a,'L'
        testf CAPS_LOCK
        jr z,_show
        ld a,'C'
_show:  jp print_flashing

; In: HL a line. Out: the flags of E_PPC minus the line's number. Keeps BC, HL.
compare_with_current: section
        call line_number_at
        push hl
        ld hl,(E_PPC)
        and a
        sbc hl,de
        pop hl
        ret

current_line_shown: section
        ld (iy + BREG - SYS),0
        ret
