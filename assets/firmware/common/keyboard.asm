; Reading the keyboard. A key's number is 39 - row - 8 * bit.

        in_first_chunk

NO_KEY          equ $FF
KEY_CAPS        equ 39
KEY_SYMBOL      equ 24
KEY_LINGERS     equ 5           ; frames for which a key that has come up is still the same press
SLOT_SIZE       equ 4
MODE_E          equ 1
MODE_G          equ 2

; Out: E a key and D a shift, each NO_KEY if none; NZ if the keys are an invalid combination.
scan_keyboard: section
        ld bc,$FE00 + PORT_IO
        ld de,NO_KEY * $101
        ld h,KEY_CAPS
_row:   in a,(c)
        or %11100000
        ld l,a
        ld a,h
_key:   inc l
        jr z,_next_row          ; no more of this row is down
        dec l
        sra l
        jr c,_up
        inc d
        ret nz                  ; a third key
        ld d,e
        ld e,a
_up:    sub 8
        jr _key
_next_row:
        dec h
        rlc b
        jr c,_row

        ld a,d
        cp NO_KEY
        ret z
        cp KEY_CAPS
        ret z
        cp KEY_SYMBOL
        ret z
        ld d,e                  ; SYMBOL SHIFT may have been found second
        ld e,a
        ld a,d
        cp KEY_SYMBOL
        ret

; In: DE from scan_keyboard.
; Out: no carry if only a shift is down, or nothing; else A the key's plain code, B the shift.
key_base_code: section
        ld b,d
        ld d,0
        ld a,e
        cp KEY_CAPS
        ret nc
        ld hl,base_codes
        add hl,de
        cp KEY_SYMBOL
        jr nz,_found
        ld a,b
        cp KEY_CAPS + 1         ; both shifts together are a key
        ld a,e
        ret nc
_found: ld a,(hl)
        scf
        ret

; In: E a plain code, B the shift, C as MODE, D as FLAGS. Out: A the character or keyword.
key_final_code: section
        ld a,e
        cp '0'
        ret c
        cp 'A'
        jr c,_digit
        dec c
        jr z,_extended_letter
        inc c
        jr z,_letter
        add a,FIRST_UDG - 'A'
        ret
_extended_letter:
        ld hl,extended_letters - 'A'
        inc b
        jr z,_from_table
        ld hl,extended_shifted_letters - 'A'
_from_table:
        ld d,0
        add hl,de
        ld a,(hl)
        ret
_letter:
        ld hl,symbol_letters - 'A'
        ld a,b
        cp KEY_SYMBOL
        jr z,_from_table
        ld a,e
        add a,T_NEW - 'A'
        bit L_CURSOR & 7,d
        ret z
        ld a,(FLAGS2)
        bit CAPS_LOCK & 7,a
        ld a,e
        ret nz
        inc b
        ret nz
        add a,'a' - 'A'
        ret

_digit: ld a,c
        cp MODE_E
        ld a,b
        jr z,_extended_digit
        jr nc,_graphic_digit
        ld hl,symbol_digits - '0'
        cp KEY_SYMBOL
        jr z,_from_table
        ld hl,caps_digits - '0'
        inc a
        jr nz,_from_table
        ld a,e
        ret
_extended_digit:
        ld hl,extended_symbol_digits - '0'
        cp KEY_SYMBOL
        jr z,_from_table
        ld hl,extended_digits - '0'
        inc a
        jr z,_from_table
        ld hl,extended_caps_digits - '0'
        jr _from_table
_graphic_digit:
        ld hl,graphic_digits - '0'
        call _from_table
        inc b
        ret z
        cp FIRST_BLOCK
        ret c
        xor %1111               ; a shift inverts the block
        ret

; Turns the keys now down into presses and repeats, in LAST_K. Does not rely on IY.
update_keys: section
        call scan_keyboard
        ret nz
        ld hl,KSTATE
        call _age
        ld hl,KSTATE + SLOT_SIZE
        call _age
        IF !TIMEX
        ld a,e                  ; so that an idle interrupt is as short as Sinclair's
        cp NO_KEY
        jp z,just_return
        ENDIF
        call key_base_code
        ret nc
        ld e,a
        call _find_slot
        jr z,_held
        ld a,NO_KEY
        call _find_slot
        ret nz

        ld (hl),e
        inc hl
        ld (hl),KEY_LINGERS
        inc hl
        ld a,(REPDEL)
        ld (hl),a
        inc hl
        push hl
        IF TIMEX
        ld hl,FLAGS2
        res DELETE_HELD & 7,(hl)
        ENDIF
        ld a,(MODE)
        ld c,a
        ld a,(FLAGS)
        ld d,a
        call key_final_code
        pop hl
        ld (hl),a
_press: ld (LAST_K),a
        ld hl,FLAGS
        set NEW_KEY & 7,(hl)
        ret

_held:  inc hl
        ld (hl),KEY_LINGERS
        inc hl
        dec (hl)
        ret nz
        ld a,(REPPER)
        ld (hl),a
        inc hl
        ld a,(hl)
        IF TIMEX
        cp C_DELETE
        jr nz,_press
        ld hl,FLAGS2
        set DELETE_HELD & 7,(hl)
        ENDIF
        jr _press

_age:   ld a,(hl)
        inc a
        ret z
        inc hl
        dec (hl)
        ret nz
        dec hl
        ld (hl),NO_KEY
        ret

; Programs PEEK KSTATE's second slot for the key that is down, so that slot is tried first.
_find_slot:
        ld hl,KSTATE + SLOT_SIZE
        cp (hl)
        ret z
        ld hl,KSTATE
        cp (hl)
        ret

; Out: no carry if CAPS SHIFT and SPACE are down, and no ON ERR handler is running.
; Keeps BC, DE, HL.
test_break: section
        IF TIMEX
        scf
        testf TRAP_HANDLING
        ret nz
        ENDIF
        push bc
        ld bc,$FE00 + PORT_IO
        in a,(c)
        ld b,$7F
        in b,(c)
        or b
        pop bc
        rrca
        ret

; Pushes the key that is down now as a string, which is empty if there is none.
push_inkey: section
        call scan_keyboard
        jp nz,push_empty_string
        call key_base_code
        jp nc,push_empty_string
        ld e,a
        ld c,0
        ld d,1 << (L_CURSOR & 7)
        call key_final_code
        jp push_character

; Programs read this fixed address, to name the key that scan_keyboard found.
base_codes: section
        db "BHY65TGV", "NJU74RFC", "MKI83EDX", C_EXTEND, "LO92WSZ", " ", CR, "P01QA"

; What the letter keys give in each mode, from A to Z.
symbol_letters: section
        db T_STOP, "*?", T_STEP, T_AT_LEAST, T_TO, T_THEN, "^", T_AT, "-+=.,;", QUOTE
        db T_AT_MOST, "<", T_NOT, ">", T_OR, "/", T_UNEQUAL, "`", T_AND, ":"

extended_letters: section
        db T_READ, T_BIN, T_LPRINT, T_DATA, T_TAN, T_SGN, T_ABS, T_SQR, T_CODE
        db T_VAL, T_LEN, T_USR, T_PI, T_INKEY, T_PEEK, T_TAB, T_SIN, T_INT
        db T_RESTORE, T_RND, T_CHR, T_LLIST, T_COS, T_EXP, T_STR, T_LN

extended_shifted_letters: section
        db T_FREE, T_BRIGHT, T_PAPER, '\', T_ATN, T_ON_ERR, T_SOUND, T_CIRCLE, T_IN
        db T_VAL_STRING, T_SCREEN, T_ATTR, T_INVERSE, T_OVER, T_OUT, T_RESET, T_ASN
        db T_VERIFY, T_STICK, T_MERGE, "]", T_FLASH, T_ACS, T_INK, "[", T_BEEP

; What the digit keys give in each mode, from 0 to 9.
; keyboard_input interprets the codes below C_EDIT and from 16 to 31.
K_FLASH_OFF     equ 0
K_BRIGHT_OFF    equ 2
K_TRUE_VIDEO    equ 4
K_CAPS_LOCK     equ 6
K_PAPER         equ 16
K_INK           equ 24

symbol_digits: section
        db "_!@#$%&'()"

caps_digits: section
        db C_DELETE, C_EDIT, K_CAPS_LOCK, K_TRUE_VIDEO, K_TRUE_VIDEO + 1
        db C_LEFT, C_DOWN, C_UP, C_RIGHT, C_GRAPHICS

extended_digits: section
        REPT 8, colour
        db K_PAPER + colour
        ENDM
        db K_BRIGHT_OFF, K_BRIGHT_OFF + 1

extended_caps_digits: section
        REPT 8, colour
        db K_INK + colour
        ENDM
        db K_FLASH_OFF, K_FLASH_OFF + 1

extended_symbol_digits: section
        db T_FORMAT, T_DEF_FN, T_FN, T_LINE, T_OPEN, T_CLOSE, T_MOVE, T_ERASE, T_POINT, T_CAT

graphic_digits: section
        db C_DELETE
        REPT 7, block, 1
        db FIRST_BLOCK + block
        ENDM
        db FIRST_BLOCK, C_GRAPHICS

; Out: carry and A the latest key, if it has not been taken yet; else Z. Keeps BC, DE.
take_key: section
        ld hl,FLAGS
        ld a,(hl)
        and 1 << (NEW_KEY & 7)
        ret z
        ld a,(LAST_K)
        res NEW_KEY & 7,(hl)
        scf
        ret
