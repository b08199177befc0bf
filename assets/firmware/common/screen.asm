; Clearing and scrolling the screen.

        in_first_chunk

LOWER_ROWS      equ 2           ; when nothing has made the lower screen grow

do_cls: section
        call clear_screen
; Empties the lower screen, shrinks it, and selects it.
clear_lower:
        resf CLEAR_AT_KEY
        ld b,(iy + DF_SZ - SYS)
        ld a,(ATTR_P)           ; for the rows that go back to the upper screen
        call fill_rows
        ld (iy + DF_SZ - SYS),LOWER_ROWS
        call select_keyboard
        call restore_output
        ld hl,ATTRIBUTES + (ROWS - LOWER_ROWS) * COLUMNS
        ld b,LOWER_ROWS * COLUMNS
        ld a,(BORDCR)
        call fill
        ld bc,256 * (ROWS + 1 - LOWER_ROWS) + ROW_START
        jp set_position

; Empties the whole screen, and selects the upper part.
clear_screen: section
        ld hl,0
        ld (COORDS),hl
        resf LISTING_SHOWN
        call select_screen
        call restore_output
        ld b,ROWS
        call clear_rows
        ld (iy + SCR_CT - SYS),1
        ld bc,ROWS * 256 + ROW_START
        jp set_position

; Drops any control code that awaits its operand, and resets the channel's output routine.
restore_output: section
        ld hl,TVDATA
        res AWAITS_OPERAND,(hl)
        ld hl,(CURCHL)
        ld (hl),low E_SCREEN_OUTPUT
        inc hl
        ld (hl),high E_SCREEN_OUTPUT
        ret

; Empties the bottom B rows, in the colours of the part of the screen that is selected.
; Out: C = ROW_START. Keeps B.
clear_rows: section
        ld a,(ATTR_P)
        testf LOWER_SCREEN
        jr z,fill_rows
        ld a,(BORDCR)
; As clear_rows, with attribute A.
fill_rows:
        push bc
        ld d,a
        ld a,ROWS
        sub b
        jr nc,_row
        xor a
_row:   cp ROWS
        jr nc,_done
        ld e,a
        call row_address
        ld c,8
_line:  push hl
        ld b,COLUMNS
        xor a
        call fill
        pop hl
        inc h
        dec c
        jr nz,_line
        dec h
        call attribute_address
        ld b,COLUMNS
        ld a,d
        call fill
        ld a,e
        inc a
        jr _row
_done:  pop bc
        ld c,ROW_START
        ret

; Stores A in B bytes from HL. Out: HL after them. Keeps A, C, DE.
fill:   section
        ld (hl),a
        inc hl
        djnz fill
        ret

scroll_screen: section
        ld b,ROWS - 1
; Moves the bottom B rows up by one, and empties the last.
scroll_rows:
        ld a,ROWS
        sub b
_row:   push af
        call row_address
        ex de,hl
        pop af
        push af
        dec a
        call row_address
        ex de,hl
        ld a,8
_line:  call _copy
        inc h
        inc d
        dec a
        jr nz,_line
        dec h
        dec d
        call attribute_address
        ex de,hl
        call attribute_address
        ex de,hl
        call _copy
        pop af
        inc a
        cp ROWS
        jr c,_row
        ld b,1
        jp clear_rows
_copy:  push hl
        push de
        ld bc,COLUMNS
        ldir
        pop de
        pop hl
        ret

; Scrolls, or makes the lower screen grow, until the print position's row is in view.
; In: BC the position. Out: B, changed by the scrolling. Keeps C.
reveal_row: section
        testf TO_PRINTER
        ret nz
        testf LOWER_SCREEN
        jp nz,grow_lower
        ld a,b
        cp (iy + DF_SZ - SYS)
        jp c,off_screen
        ret nz

        push bc
        testf AUTO_LISTING
        jr z,_count
        call end_listing_if_shown
        jr _scroll
_count: dec (iy + SCR_CT - SYS)
        call z,ask_to_scroll
_scroll:
        call scroll_screen
        pop bc
; Out: B the row that scrolling has freed. Keeps C.
after_scroll:
        ld b,(iy + DF_SZ - SYS) ; the answer to `scroll?` may have changed DF_SZ
        inc b
        push bc

        ld a,ROWS               ; the new row came up from the lower screen: trade colours
        sub b
        call row_address
        call attribute_address
        ld de,ATTRIBUTES + (ROWS - 1) * COLUMNS
        ld b,COLUMNS
        call exchange_bytes
        pop bc
        ret

; In: B the row that has gone off the screen.
ask_to_scroll: section
        ld a,ROWS
        sub b
        ld (SCR_CT),a
        ld hl,(ATTR_T)
        ld a,(P_FLAG)
        push hl
        push af
        ld a,M_SCROLL
        call prompt_for_key
        cp T_STOP
        jp z,break_repeats
        cp ' '
        jp z,break_repeats
        call upper_case
        cp 'N'
        jp z,break_repeats
        call select_screen
        pop af
        pop hl
        ld (P_FLAG),a
        ld (ATTR_T),hl
        ret

; Shows message A in the lower screen until a key is pressed. Out: A the key.
prompt_for_key: section
        push af
        setf L_CURSOR
        call select_keyboard
        pop af
        call print_own_message
        setf CLEAR_AT_KEY
        jp wait_for_char

; In: BC a position in the lower screen. Keeps BC.
grow_lower: section
        ld a,b
        cp LOWER_ROWS
        jp c,off_screen
        add a,(iy + DF_SZ - SYS)
        cp ROWS + 1
        ret nc
        push bc
        ld hl,DF_SZ
        ld b,(hl)
        inc (hl)
        ld a,(hl)
        ld hl,S_POSN + 1
        cp (hl)
        jr c,_scroll
        inc (hl)                ; the lower screen has met the upper text, which must move too
        ld b,ROWS - 1
_scroll:
        ld a,b
        and a
        call nz,scroll_rows
        resf LOWER_SCREEN
        ld bc,(S_POSN)
        ld a,b
        cp ROWS + 1
        jr c,_upper
        ld b,ROWS
_upper: call set_position
        setf LOWER_SCREEN
        pop bc
        jr grow_lower
