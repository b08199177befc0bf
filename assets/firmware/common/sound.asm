; BEEP, and the editor's sounds.

        in_first_chunk

LOWEST_PITCH    equ 60          ; semitones below middle C
HIGHEST_PITCH   equ 69
LONGEST_BEEP    equ 10          ; seconds

; In: the duration and the pitch on the calculator stack.
do_beep: section
        calc
        db OP_DUP, OP_INT, OP_STORE + 1, OP_SUBTRACT, OP_RECALL + 1, OP_END
        call pop_rounded_byte
        jp c,out_of_range
        ld a,LOWEST_PITCH
        jr z,_above
        sub c
        jr _from_lowest
_above: add a,c
_from_lowest:
        jp c,out_of_range
        cp LOWEST_PITCH + HIGHEST_PITCH + 1
        jp nc,out_of_range
        ld c,-1
_octave:
        inc c
        sub 12
        jr nc,_octave
        add a,12
        ld b,a
        ld hl,lowest_octave
        call number_b
        call push_number
        call top_value
        ld a,(hl)
        add a,c
        ld (hl),a
        calc                    ; within a semitone, a straight line is near enough
        db OP_SWAP, OP_LITERAL, $6C, $6C, $98           ; LN 2 / 12
        db OP_MULTIPLY, OP_ONE, OP_ADD, OP_MULTIPLY, OP_SWAP, OP_DUP, OP_END
        call pop_byte
        cp LONGEST_BEEP + 1
        jp nc,out_of_range
        calc
        db OP_SWAP, OP_STORE + 1, OP_MULTIPLY
        db OP_LITERAL, $40, $43, $57, $55               ; the clock's Hz / 8
        db OP_RECALL + 1, OP_DIVIDE
        db OP_LITERAL, $35, $6C                         ; 236 / 8
        db OP_SUBTRACT, OP_END
        call pop_word
        push bc
        call pop_word
        pop hl
        or b
        ret z
        ld d,b
        ld e,c
        dec de
        jp tone

; The notes' frequencies in Hz, five octaves below middle C, with A at 440.
lowest_octave: section
        db $84, $02, $D0, $12, $86      ; C
        db $84, $0A, $97, $60, $74      ; C#
        db $84, $12, $D5, $17, $1D      ; D
        db $84, $1B, $90, $41, $01      ; D#
        db $84, $24, $D0, $53, $C9      ; E
        db $84, $2E, $9D, $36, $B0      ; F
        db $84, $38, $FF, $49, $3E      ; F#
        db $84, $43, $FF, $6A, $72      ; G
        db $84, $4F, $A7, $00, $55      ; G#
        db $84, $5C, $00, $00, $00      ; A
        db $84, $69, $14, $F6, $23      ; A#
        db $84, $76, $F1, $10, $04      ; B

TONE_STEP       equ 7           ; a turn of the delay loop is as long as this many NOPs

; Sounds DE + 1 cycles of 8 * HL + 236 T-states, with interrupts off.
; A half cycle is 118 T-states besides its delay. Keeps the alternate registers.
; Out: DE = 0, H kept, L divided by 4, no carry. Programs go on with these values.
tone: section
        di
        push hl
        exx
        push hl
        push de
        exx
        push de
        ex de,hl
        ld hl,TONE_STEP - 1     ; the NOPs below add this much to any count
        and a
        sbc hl,de
        jr c,_countable
        ld hl,-1                ; too high to make, or to hear
_countable:
        ld b,h
        ld c,l
        call border_colour
        or MIC
        exx
        pop hl                  ; the alternate HL counts cycles and E holds the port's value
        ld e,a

_half:  ld a,e
        xor SPEAKER
        out (PORT_IO),a
        ld e,a
        exx
        ld h,b
        ld l,c
        ld de,TONE_STEP
_delay: add hl,de
        ld d,0
        jp nc,_delay
        ld de,_remainder        ; skip as many NOPs as the last turn went over by
        add hl,de
        jp (hl)
_remainder:
        REPT TONE_STEP - 1
        nop
        ENDM
        exx
        bit 4,e                 ; SPEAKER
        jr nz,_high
        ld a,h
        or l
        dec hl
        jr nz,_half
        pop de
        pop hl
        exx
        pop hl
        srl l
        srl l
        xor a
        ld de,0
        ei
        ret
_high:  ld a,r                  ; padding, so that both half cycles take the same time
        jr _half

CLICK_TONE      equ 200
BUZZ_TONE       equ 6800

; The sound of a key. Keeps A.
click:  section
        push af
        ld a,(PIP)
        ld hl,CLICK_TONE
        call short_tone
        pop af
        ret

; The editor's error sound.
buzz:   section
        ld a,(RASP)
        ld hl,BUZZ_TONE
; As tone, for A + 1 cycles.
short_tone:
        ld e,a
        ld d,0
        jp tone
