; PRINT and LPRINT.

do_lprint: section
        ld a,STREAM_LPRINT
        jr print_to
do_print:
        ld a,STREAM_PRINT
print_to:
        testf RUNNING
        jr z,print_items
        call select_stream
        call reset_colours
; Prints up to the end of the statement, or a closing bracket.
print_items:
        call at_items_end
        jr z,_newline
_item:  call print_separator
        jr z,_separated
        call print_item
        call print_separator
        jr nz,_newline
_separated:
        call at_items_end
        jr nz,_item
        ret
_newline:
        cp ')'
        ret z
        ld a,CR
; Keeps BC, DE, HL.
print_if_running:
        call running_only
        jp print_char

; Out: A the character at CH_ADD; Z if it ends a list of items.
at_items_end: section
        this_char
; As at_items_end, for the character in A. Keeps every register.
ends_items:
        cp ')'
        ret z
        jp ends_statement

; Acts on a semicolon, comma or apostrophe. Out: Z if there was one; else A the character.
print_separator: section
        this_char
        cp ';'
        jr z,_step
        ld c,C_COMMA
        cp ','
        jr z,_control
        ld c,CR
        cp APOSTROPHE
        ret nz
_control:
        ld a,c
        call print_if_running
_step:  next_char
        xor a
        ret

; In: A the character at CH_ADD.
print_item: section
        cp '#'
        jp z,stream_item
        cp T_AT
        jr z,_at
        cp T_TAB
        jr z,_tab
        call colour_item
        ret nc
        call expression
        call running_only
        testf NUMERIC
        jp nz,print_number
        call pop_string
        jp print_text

_at:    call next_two_numbers
        call running_only
        call pop_pair
        ld a,C_AT
        jr _control
_tab:   call next_number
        call running_only
        call pop_word
        ld a,C_TAB
_control:
        print_a
        ld a,c
        print_a
        ld a,b
        jp print_char
