; The line editor, for commands and for the answers to INPUT.

; Edits until ENTER.
editor: section
        call wait_for_char
        call click
        cp CR
        ret z
        cp C_DOWN
        jr nz,_obey
        testf INPUT_LINE
        jr z,_obey
        fail R_STOP_IN_INPUT
_obey:  ld hl,edit_key
        call try_or_buzz
        jr editor

; Calls HL. Buzzes if the call fails for lack of memory or screen space.
try_or_buzz: section
        call try
        ret z
        ld (iy + ERR_NR - SYS),R_OK - 1
        jp buzz

; In: A a key other than ENTER.
edit_key: section
        ld hl,_controls
        call look_up
        jp c,call_hl
        cp C_INK
        jr c,insert_char
        cp C_OVER + 1
        jr nc,insert_char
        ld bc,2                 ; a colour control must not be left without its operand
        call check_room
        call insert_char
        ld a,(K_DATA)
        jr insert_char
_controls:
        case C_DELETE, delete_key
        case C_LEFT, cursor_left
        case C_RIGHT, cursor_right
        case C_UP, cursor_up
        case C_DOWN, cursor_down
        case C_EDIT, edit_current_line
        db 0

; Inserts A at the cursor. This is channel R's output. Out: DE the cursor.
insert_char:
        res 0,(iy + MODE - SYS)         ; E mode lasts for one key
        ld hl,(K_CUR)
; As insert_char, at HL.
insert_char_at:
        push af
        ld bc,1
        call make_room
        pop af
        ld (de),a
        inc de
        ld (K_CUR),de
        ret

; Erases a character. At a 2068's K cursor the key types the keyword DELETE, until it repeats.
delete_key:
        IF TIMEX
        testf L_CURSOR
        jr nz,_erase
        testf DELETE_HELD
        jr z,insert_char
        ENDIF
_erase: ld hl,(K_CUR)
        push hl
        call cursor_left
        pop de
        ld (K_CUR),de
        call compare_hl_de
        ret z
        ld bc,1                 ; so a colour control takes two presses, as on the original
        jp remove_bytes

; Out: HL the text being edited. Keeps BC, DE.
edit_text: section
        ld hl,(E_LINE)
        testf IN_INPUT
        ret z
        ld hl,(WORKSP)
        ret

; Out: HL the cursor.
cursor_left: section
        call edit_text
        ld de,(K_CUR)
_character:
        ld (K_CUR),hl           ; only a walk from the start can tell operands from characters
        ld a,(hl)
        call skip_character
        call compare_hl_de
        jr c,_character
        ld hl,(K_CUR)
        ret

cursor_right: section
        ld hl,(K_CUR)
        ld a,(hl)
        cp CR
        ret z
        call skip_character
        ld (K_CUR),hl
        ret

cursor_up: section
        testf IN_INPUT
        ret nz
        ld hl,(E_PPC)
        call find_line
        ex de,hl
        call line_number_at
        ld (E_PPC),de
        jr relist
cursor_down:
        testf IN_INPUT
        ret nz
        ld hl,(E_PPC)
        call following_line_number
        ld (E_PPC),de
relist: call auto_list
        jp select_keyboard

; EDIT: copies the current line into the editor, or empties the answer to an INPUT.
edit_current_line: section
        testf IN_INPUT
        jr nz,empty_edit_text
        call empty_edit_text
        to_exrom X_RECALL, recall_line

empty_edit_text:
        call edit_text
        ld (K_CUR),hl
        ld de,(STKBOT)
        testf IN_INPUT
        jr nz,_to_end
        ld de,(WORKSP)
        dec de
_to_end:
        dec de
        ld (iy + MODE - SYS),0
        jp remove_between

; Redraws the text being edited at the lower print position, which stays where it is.
; ECHO_E is left at the text's end.
show_edit_line: section
        call reset_colours
        resf REDRAW_LINE
        resf CLEAR_AT_KEY
        ld hl,(SPOSNL)
        push hl
        ld hl,(ECHO_E)
        push hl
        ld hl,_text
        call try_or_buzz
        call reset_colours
        pop de
        ld hl,(SPOSNL)
        push hl
_blank: ld hl,(SPOSNL)          ; over whatever was there before
        ex de,hl
        call compare_hl_de
        ex de,hl
        jr nc,_restore
        call print_space
        jr _blank
_restore:
        pop de
        pop bc
        call set_position
        ld (ECHO_E),de
        ld (iy + X_PTR + 1 - SYS),0
        ret
_text:  call edit_text
        setf AFTER_SPACE
        jp list_text

; The input routine of channel K. It acts on the keys that change the mode.
; Out: carry and A if there is a key, with the operand of a colour control in K_DATA; else Z.
keyboard_input: section
        testf REDRAW_LINE
        call nz,show_edit_line
; As keyboard_input, without redrawing the line.
read_keyboard:
        call take_key
        ret nc
        ld c,a
        testf CLEAR_AT_KEY
        push bc
        call nz,clear_lower
        pop bc
        ld a,c
        cp ' '
        ccf
        ret c
        cp K_PAPER
        jr nc,_colour
        cp K_CAPS_LOCK
        jr c,_style
        jr z,_caps_lock
        cp C_EXTEND
        ret c

        sub C_EXTEND - MODE_E
        ld hl,MODE
        cp (hl)
        ld (hl),a
        jr nz,_mode_changed
        ld (hl),0
        jr _mode_changed
_caps_lock:
        ld a,(FLAGS2)
        xor 1 << (CAPS_LOCK & 7)
        ld (FLAGS2),a
_mode_changed:
        setf REDRAW_LINE
        xor a
        ret

_colour:
        ld l,a
        and INK_BITS
        ld (K_DATA),a
        ld a,l
        cp K_INK
        ld a,C_INK
        adc a,0
        scf
        ret
_style: ld l,a
        and 1
        ld (K_DATA),a
        ld a,l
        rra
        add a,C_FLASH
        scf
        ret
