; Blocks as pulses on tape: a pilot tone, two sync pulses, then two pulses for each bit.
; The lengths are the standard ones, in T-states.

PILOT_PULSE     equ 2168
SYNC_PULSE_1    equ 667
SYNC_PULSE_2    equ 735
ZERO_PULSE      equ 855
ONE_PULSE       equ 1710
HEADER_PILOTS   equ 8063
DATA_PILOTS     equ 3223

RED             equ 2
BLUE            equ 1
OTHER_STRIPE    equ %111        ; red and cyan for a pilot, blue and yellow for data
EAR_IN_C        equ $20         ; where time_edge keeps the last level

; Loads B with send_edge's delay for a pulse of `length` T-states, of which the caller uses `work`.
turns   MACRO length, work
        ld b,0 + (length - PULSE_OVERHEAD - work + DJNZ_TURN / 2) / DJNZ_TURN
        ENDM
DJNZ_TURN       equ 13
PULSE_OVERHEAD  equ 55          ; T-states to load B, and to run send_edge apart from its loop

; Saves a block, and goes to tape_done. In: A the flag, IX the address, DE the length. Out: carry.
save_bytes: section
        di
        push af
        ld hl,HEADER_PILOTS
        rla
        jr nc,_start
        ld hl,DATA_PILOTS
_start: ld c,RED + MIC
        ld b,1
        call send_edge
_pilot: turns PILOT_PULSE, 26
        call send_edge
        dec hl
        ld a,h
        or l
        jr nz,_pilot
        turns SYNC_PULSE_1, 21
        call send_edge
        ld a,c
        xor RED + BLUE
        ld c,a
        turns SYNC_PULSE_2, 15
        call send_edge

        pop hl                  ; H is the checksum so far, and starts as the flag
        ld l,h
        inc de
_byte:  call send_byte
        dec de
        ld a,d
        or e
        jr z,_checksum
        ld l,(ix + 0)
        inc ix
        ld a,l
        xor h
        ld h,a
        jr _byte
_checksum:
        ld l,h
        call send_byte
        turns ZERO_PULSE, 0
        call send_edge
        scf
        jp tape_done

BYTE_WORK       equ 130         ; T-states from one byte's last edge to the next byte's first delay
BIT_WORK        equ 40

; In: L the byte, C the port's value. Keeps DE, H.
send_byte: section
        scf                     ; a marker bit follows the byte out of L
        rl l
        turns ZERO_PULSE, BYTE_WORK
_bit:   push af
        jr nc,_first
        ld a,b
        add a,(ONE_PULSE - ZERO_PULSE) / DJNZ_TURN
        ld b,a
_first: call send_edge
        pop af
        turns ZERO_PULSE, 22
        jr nc,_second
        turns ONE_PULSE, 24
_second:
        call send_edge
        turns ZERO_PULSE, BIT_WORK
        sla l
        jr nz,_bit
        ld a,$7F
        in a,(PORT_IO)
        rrca
        ret c
        pop af                  ; SPACE aborts the save
        and a
        jp tape_done

; Waits B DJNZ loops, then flips MIC and the border. In: C the port's value. Keeps DE, HL.
send_edge: section
        djnz send_edge
        ld a,c
        xor MIC + OTHER_STRIPE
        out (PORT_IO),a
        ld c,a
        ret

; Restores the border and the interrupts, and gives report D if SPACE is down. Keeps AF.
leave_tape: section
        push af
        ld a,(BORDCR)
        and PAPER_BITS
        rrca
        rrca
        rrca
        out (PORT_IO),a
        ei
        ld a,$7F
        in a,(PORT_IO)
        rrca
        jr c,_done
        fail R_BREAK_REPEATS
_done:  pop af
tape_left:
        ret

; A pulse is timed by counting B up once every 59 T-states, after a short delay. Each _START is
; B's first value, which sets the timeout. Each _LEAST or _MOST bounds B for that kind of pulse.
PILOT_START     equ 256 - 100
PILOT_LEAST     equ PILOT_START + 45    ; two pulses
SYNC_START      equ 256 - 55
SYNC_MOST       equ SYNC_START + 14     ; one pulse
BIT_START       equ 256 - 80
ONE_LEAST       equ BIT_START + 28      ; two pulses
PILOTS_NEEDED   equ 256                 ; pairs

; Out: C as load_bytes wants it.
first_level MACRO
        in a,(PORT_IO)
        rrca
        and EAR_IN_C
        or RED
        ld c,a
        ENDM

; Loads a block, and goes to tape_done. In: IX the address, DE the length, C as for time_edge;
; in the alternate AF, the flag, carry to load or none to verify, and Z to take any flag as data.
; Out: carry if it succeeded; IX and DE moved on by the bytes that it took.
load_bytes: section
_listen:
        ld h,PILOTS_NEEDED & $FF
_pilot: ld b,PILOT_START
        call time_two_edges
        jr nc,_silence
        ld a,b
        cp PILOT_LEAST
        jr c,_listen
        dec h
        jr nz,_pilot
_sync:  ld b,SYNC_START
        call time_edge
        jr nc,_silence
        ld a,b
        cp SYNC_MOST
        jr nc,_sync
        call time_edge
        jr nc,_failed
        ld a,c
        xor RED + BLUE
        ld c,a

        ex af,af'
        jr z,_flag_taken
        ex af,af'
        call _read_byte
        ex af,af'
        push af
        cp l
        jr nz,_drop_and_fail
        pop af
_flag_taken:
        ex af,af'
_byte:  call _read_byte
        ld a,d
        or e
        jr z,_checksum
        ex af,af'
        jr nc,_verify
        ex af,af'
        ld (ix + 0),l
_taken: inc ix
        dec de
        jr _byte
_verify:
        ex af,af'
        ld a,(ix + 0)
        cp l
        jr z,_taken
        jr _failed
_checksum:
        ld a,h
        cp 1
        jp tape_done

_silence:
        jr z,_listen
        jr _failed
_drop_and_fail:
        pop af
_failed:
        and a
        jp tape_done

; Out: L the byte, which also goes into the checksum in H. A fault abandons the block.
_read_byte:
        ld l,1                  ; a marker bit leads the byte through L
        ld b,BIT_START + 2      ; the work between bytes takes as long as two counts
_bit:   call time_two_edges
        jr nc,_drop_and_fail
        ld a,ONE_LEAST - 1
        cp b
        ld b,BIT_START
        rl l
        jr nc,_bit
        ld a,h
        xor l
        ld h,a
        ret

BLIND_TURNS     equ 22          ; EAR is ignored for this many loops, since it rings after an edge

; In: B a count; C the border's colour and the last level.
; Out: carry, and B counted up, if the edges came; else Z if B ran out, NZ if SPACE is down.
time_two_edges: section
        call time_edge
        ret nc
time_edge:
        ld a,BLIND_TURNS
_blind: dec a
        jr nz,_blind
        inc a                   ; NZ, for SPACE
_sample:
        ld a,$7F
        in a,(PORT_IO)
        rrca
        ret nc
        xor c
        and EAR_IN_C
        jr nz,_edge
        inc b
        jp nz,_sample
        ret
_edge:  inc b
        ret z
        ld a,c
        xor EAR_IN_C + OTHER_STRIPE
        ld c,a
        and OTHER_STRIPE
        or MIC
        out (PORT_IO),a
        scf
        ret
