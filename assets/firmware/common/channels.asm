; Streams and channels. A channel is an output address, an input address and a letter.

        in_first_chunk

CHANNEL_SIZE    equ 5
LAST_STREAM     equ 15
CHANNELS_SIZE   equ 4 * CHANNEL_SIZE + 1

; A stream holds its channel's offset plus one, or 0 if it is closed.
CHANNEL_OF_K    equ 1
CHANNEL_OF_S    equ CHANNEL_OF_K + CHANNEL_SIZE
CHANNEL_OF_R    equ CHANNEL_OF_S + CHANNEL_SIZE
CHANNEL_OF_P    equ CHANNEL_OF_R + CHANNEL_SIZE

; Streams -3 to 3. They lie in chunk 1, where the EXROM can read them too.
standard_streams: section
        dw CHANNEL_OF_K, CHANNEL_OF_S, CHANNEL_OF_R
        dw CHANNEL_OF_K, CHANNEL_OF_K, CHANNEL_OF_S, CHANNEL_OF_P
STREAMS_SIZE    equ $ - standard_streams

; In: A a stream. Out: HL its place in STRMS, DE what that holds, Z if it is closed. Keeps BC.
find_stream: section
        sub STREAM_KEYBOARD
        add a,a
        ld e,a
        ld d,0
        ld hl,STRMS + 1
        add hl,de
        ld d,(hl)
        dec hl
        ld e,(hl)
        ld a,d
        or e
        ret

; Out: A the stream number taken from the calculator stack.
pop_stream: section
        call pop_byte
        cp LAST_STREAM + 1
        jp nc,bad_stream
        IF TIMEX
        ld (STRMNM),a
        ENDIF
        ret

select_screen: section
        ld a,STREAM_SCREEN
        jr select_stream
select_keyboard:
        ld a,STREAM_KEYBOARD
; In: A a stream. Keeps BC.
select_stream:
        call find_stream
        jp z,bad_stream
        ld hl,(CHANS)
        add hl,de
        dec hl
; In: HL a channel. Keeps BC.
select_channel:
        ld (CURCHL),hl
        resf CHANNEL_K
        call channel_letter
        cp 'P'
        jr z,use_printer
        cp 'S'
        jr z,use_upper_screen
        cp 'K'
        ret nz
        setf CHANNEL_K
        resf NEW_KEY
        setf LOWER_SCREEN
        jr use_screen
use_upper_screen:
        resf LOWER_SCREEN
use_screen:
        resf TO_PRINTER
        jp reset_colours
use_printer:
        setf TO_PRINTER
        ret

; Out: A the current channel's letter; Z if it is K. Keeps BC, DE.
channel_letter: section
        ld hl,(CURCHL)
        REPT CHANNEL_SIZE - 1
        inc hl
        ENDM
        ld a,(hl)
        cp 'K'
        ret

print_newline: section
        ld a,CR
        jr print_char
print_space:
        ld a,' '
; Sends A to the current channel. Keeps BC, DE, HL.
print_char:
        push hl
        ld hl,(CURCHL)
        jr call_channel

; Asks the current channel for a character. Keeps BC, DE, HL.
; Out: carry and A if there is one; else Z if one may come, NZ at the end of the input.
poll_channel:
        push hl
        ld hl,(CURCHL)
        inc hl
        inc hl
call_channel:
        push de
        push bc
        ld e,(hl)
        inc hl
        ld d,(hl)
        ex de,hl
        call channel_jump
        pop bc
        pop de
        pop hl
        ret
; The emulator watches this jump, to detect a channel that leads into the ROM.
channel_jump:
        jp (hl)

; Waits for a character from the current channel. Out: A. Keeps BC, DE, HL.
wait_for_char: section
        testf CLEAR_AT_KEY
        jr nz,_poll
        setf REDRAW_LINE
_poll:  call poll_channel
        ret c
        jr z,_poll
        fail R_END_OF_FILE

; Reads an expression after # and selects that stream. In: CH_ADD at the #.
stream_item: section
        call next_number
        call running_only
        call pop_stream
        jp select_stream

; INKEY$ #: replaces a stream number with a character from it, or an empty string.
op_read_stream: section
        call pop_stream
        ld hl,(CURCHL)
        push hl
        call select_stream
        call poll_channel
        jr nc,_nothing
        call push_character
        jr _reselect
_nothing:
        call push_empty_string
_reselect:
        pop hl
        jp select_channel

do_open: section
        call number_expression
        call expect_comma
        call string_expression
        call running_only
; In: a stream and a channel's letter on the calculator stack.
open_stream:
        IF !TIMEX
        calc                    ; the stream is checked first
        db OP_SWAP, OP_DUP, OP_END
        call pop_stream
        calc
        db OP_SWAP, OP_END
        ENDIF
        call pop_string
        dec bc
        ld a,b
        or c
        jp nz,bad_channel
        ld a,(de)
        call upper_case
        ld hl,_channels
        call look_up
        jp nc,bad_channel
        push hl
        call pop_stream
        call find_stream
        pop de
        jr set_stream
_channels:
        case 'K', CHANNEL_OF_K
        case 'S', CHANNEL_OF_S
        case 'P', CHANNEL_OF_P
        db 0

; In: a stream on the calculator stack. Streams 0 to 3 go back to their usual channels.
close_stream:
        call pop_stream
        ld c,a
        call find_stream
        ld de,0
        ld a,c
        cp STREAM_LPRINT + 1
        jr nc,set_stream
        push hl
        ld de,standard_streams - STRMS
        add hl,de
        ld e,(hl)
        ld d,0
        pop hl
set_stream:
        ld (hl),e
        inc hl
        ld (hl),d
        ret
