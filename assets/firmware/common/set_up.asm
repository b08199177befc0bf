; The first values of the system variables, streams and channels, after power-on or NEW.

REPEAT_DELAY    equ 35          ; frames
REPEAT_PERIOD   equ 5
END_OF_TABLE    equ $FF

; Also installs a 2068's resident routines.
set_up_variables: section
        ld hl,_words
_word:  ld e,(hl)
        inc hl
        ld d,SYS >> 8
        ldi
        ldi
        ld a,(hl)
        cp END_OF_TABLE
        jr nz,_word
        ld hl,standard_streams
        ld de,STRMS
        ld bc,STREAMS_SIZE
        ldir
        ld hl,standard_channels
        ld de,FIRST_CHANNEL
        ld bc,CHANNELS_SIZE
        ldir
        ld a,END_MARK
        ld (FIRST_PROGRAM),a
        IF TIMEX
        jp install_resident
        ELSE
        ret
        ENDIF

; Each row is a system variable and the two bytes that start there.
_words: case KSTATE & $FF, NO_KEY
        case KSTATE + SLOT_SIZE - KSTATE, NO_KEY
        case REPDEL - KSTATE, REPEAT_PERIOD * 256 + REPEAT_DELAY
        case CHARS - KSTATE, font - ' ' * 8
        IF TIMEX
        case FLAGS - KSTATE, 1 << (TIMEX_KEYWORDS & 7)
        ENDIF
        case BORDCR - KSTATE, WHITE * 8
        case VARS - KSTATE, FIRST_PROGRAM
        case CHANS - KSTATE, FIRST_CHANNEL
        case PROG - KSTATE, FIRST_PROGRAM
        case DATADD - KSTATE, FIRST_PROGRAM - 1
        case E_LINE - KSTATE, FIRST_PROGRAM + 1
        case DF_SZ - KSTATE, LOWER_ROWS
        case ATTR_P - KSTATE, WHITE * 8
        IF TIMEX
        case SYSCON - KSTATE, SYSCON_TABLE
        ENDIF
        db END_OF_TABLE

; Programs compare and restore these addresses, so they are the documented ones.
standard_channels: section
        dw E_SCREEN_OUTPUT, E_KEYBOARD_INPUT
        db 'K'
        dw E_SCREEN_OUTPUT, E_NO_INPUT
        db 'S'
        dw E_EDIT_OUTPUT, E_NO_INPUT
        db 'R'
        dw E_SCREEN_OUTPUT, E_NO_INPUT
        db 'P'
        db END_MARK
        assert $ - standard_channels = CHANNELS_SIZE
