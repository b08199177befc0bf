; The dispatcher and the bank routines. They run from RAM, since another bank may be switched in
; over the ROM. They are assembled once for each ORIGIN that they can have.
;
; Programs POKE fixes for the original's faults into this area, so the bytes marked `spare`
; must stay unused. A bank is named by number, and a mask has a 0 for each chunk that it selects.

        include "macros.inc"
        include "home.sym"

FILLING         equ $76         ; HALT
; A Z80 snapshot has no ROM, and this byte tells which image it needs. Each released image has its own.
RELEASE         equ 3

at MACRO offset
        assert $ <= ORIGIN + offset
        ds ORIGIN + offset - $,FILLING
        ENDM

spare MACRO first, last
        at first
        ds last + 1 - first,FILLING
        ENDM

S_BANK_MASK     equ 14
S_BANK_OF       equ 15
JUMPS           equ 7           ; this bit of a service's high byte asks for a jump, not a call

; The arguments of a copy between banks, as offsets on the stack.
DIRECTION       equ 0           ; negative to copy downwards from SOURCE and TARGET
LENGTH          equ 2
TARGET          equ 4
SOURCE          equ 6
TARGET_BANK     equ 8
SOURCE_BANK     equ 9
COPY_ARGUMENTS  equ 10

; These variables follow the code, and move with it when the video mode changes.
DEPTH           equ ORIGIN + RESIDENT_CODE_SIZE
CALLER_SIZE     equ 4           ; a return address and the two ports
CALLERS_SIZE    equ 32 * CALLER_SIZE
CALLERS         equ DEPTH + 1
PIECE_SIZE      equ 64
PIECE           equ CALLERS + CALLERS_SIZE
        assert PIECE + PIECE_SIZE - ORIGIN <= RESIDENT_SIZE

; Calls a service of the HOME ROM. The stack has the service's number and then, unless its JUMPS
; bit is set, two counts that are discarded. Passes every register but IX both ways.
        org ORIGIN
dispatch:
        pop ix
        ex (sp),hl
        bit JUMPS,h
        jr nz,_jump
        call remember_caller
        call find_service
        ex (sp),hl
        pop ix
        REPT 4
        inc sp
        ENDM
        jp call_and_return
_jump:  call find_service
        ex (sp),hl
        ex (sp),ix
jump_ix:
        jp (ix)
        db RELEASE
        assert $ <= ORIGIN + 64

; In: HL a service. Out: HL its routine, whose bank is switched in. Keeps A, BC, DE.
find_service:
        push af
        push bc
        ld bc,HOME_BANK * 256
        ld a,h
        add a,a
        ld a,l
        ld hl,bad_device
        jr nz,_enable
        cp FIRST_SERVICE
        jr c,_low
        cp LAST_SERVICE + 1
        jr nc,_enable
        ld l,a
        ld h,0
        add hl,hl
        push bc
        ld bc,services - 2 * FIRST_SERVICE
        add hl,bc
        pop bc
        ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
_enable:
        call enable_bank
_found: pop bc
        pop af
        ret
_low:   ld hl,bank_mask
        cp S_BANK_MASK
        jr z,_found
        ld hl,bank_of
        cp S_BANK_OF
        jr z,_found
        ld hl,bad_device
        cp S_VIDEO_MODE
        jr nz,_enable
        ld hl,X_VIDEO_MODE
        ld bc,EXROM_BANK * 256 + %11111110
        jr _enable

; Handles the frame interrupt, whichever bank is switched in over the ROM.
        at RESIDENT_INTERRUPT
        push af
        in a,(PORT_CHUNKS)
        push af
        and %11111000           ; HOME's chunks 0 to 2 hold the ROM and the system variables
        out (PORT_CHUNKS),a
        call interrupt
        pop af
        out (PORT_CHUNKS),a
        pop af
        ret

; Switches in chunks of bank B. In: A has a 1 for each chunk. Keeps BC, DE, HL.
show_chunks:
        push bc
        ld c,a
        in a,(PORT_CHUNKS)
        or c
        inc b
        jr nz,_other
        xor c
_show:  out (PORT_CHUNKS),a
        pop bc
        ret
_other: ld c,a
        ld a,b
        call choose_bank
        ld a,c
        jr _show

; Selects the EXROM for non-HOME chunks if bit 7 of A is set, else the DOCK. Keeps BC, DE, HL.
choose_bank:
        rla
        in a,(PORT_CONTROL)
        res 7,a
        jr nc,_choose
        set 7,a
_choose:
        out (PORT_CONTROL),a
        ret

; Out: HL the word at HL in bank B. Keeps the rest.
        at $116
        push af
        push bc
        ld c,2
        call read_piece
        ld hl,(PIECE)
        pop bc
        pop af
        ret

; Stores DE at HL in bank B. Keeps every register.
write_word:
        push af
        push bc
        ld (PIECE),de
        ld c,2
        call write_piece
        pop bc
        pop af
        ret

        at $13B
        jp write_word
        spare $140, $155

; write_piece and read_piece copy C bytes between PIECE and HL in bank B. They keep BC, DE, HL.
write_piece:
        scf
        jr move_piece
read_piece:
        and a
move_piece:
        push hl
        push de
        push bc
        sbc a,a
        ld e,a
        ld a,i                  ; whether interrupts are on
        di
        push af
        in a,(PORT_CHUNKS)
        push af
        in a,(PORT_CONTROL)
        push af
        call chunk_bit
        ld d,a
        push hl
        push bc
        ld b,0
        add hl,bc
        dec hl
        call chunk_bit
        pop bc
        pop hl
        or d
        call show_chunks
        ld b,0
        inc e
        ld de,PIECE
        jr nz,_move
        ex de,hl
_move:  ldir
        pop af
        out (PORT_CONTROL),a
        pop af
        out (PORT_CHUNKS),a
        pop af
        pop bc
        pop de
        pop hl
        ret po
        ei
        ret

; Records the return address in IX and the current banks, for call_and_return. A call that fails
; never returns, so the records are in a ring buffer. Keeps every register.
remember_caller:
        push af
        push de
        push hl
        ld hl,DEPTH
        inc (hl)
        call latest_caller
        push ix
        pop de
        ld (hl),e
        inc hl
        ld (hl),d
        inc hl
        in a,(PORT_CHUNKS)
        ld (hl),a
        inc hl
        in a,(PORT_CONTROL)
        ld (hl),a
        pop hl
        pop de
        pop af
        ret

; In: HL = DEPTH. Out: HL the latest record that remember_caller made.
latest_caller:
        ld a,(hl)
        add a,a
        add a,a
        and CALLERS_SIZE - 1
        ld e,a
        ld d,0
        ld hl,CALLERS
        add hl,de
        ret

; Out: bank B's mask, in C and also in B, where the original puts it. Keeps A, DE, HL.
find_bank_mask:
        push af
        in a,(PORT_CHUNKS)
        inc b
        jr z,_mask
        cpl
        ld c,a
        in a,(PORT_CONTROL)
        xor b
        ld a,c
        jp p,_mask
        ld a,$FF                ; the switched chunks show the other bank
_mask:  ld b,a
        ld c,a
        pop af
        ret

        at $205
bank_mask:
        jp find_bank_mask
        spare $20A, $249

; Out: A the bit of the chunk that HL is in. Keeps BC, DE, HL.
        at $24D
chunk_bit:
        push hl
        ld l,$80
        ld a,h
_chunk: rlc l
        sub $20
        jr nc,_chunk
        ld a,l
        pop hl
        ret

; Out: A the bank that is switched in at address HL. Keeps BC, DE, HL.
        at $25E
bank_of:
        push bc
        call chunk_bit
        ld c,PORT_CHUNKS
        in b,(c)
        and b
        pop bc
        ld a,HOME_BANK
        ret z
        in a,(PORT_CONTROL)
        rla
        sbc a,a
        and EXROM_BANK
        ret

        at $299
        nop                     ; both an entry and a spare byte: programs' fixes POKE a NOP here
        jp enable_bank
        spare $29D, $2A9        ; OS-64 puts a patch of its own here

; Switches in the chunks of bank B that mask C selects. For the DOCK, other chunks go to HOME.
; The EXROM has only chunk 0. Keeps every register.
enable_bank:
        push af
        push bc
        ld a,b
        cp EXROM_BANK
        jr z,_exrom
        jr nc,_home
        and a
        jr nz,_done
        out (PORT_CHUNKS),a
        jr _show
_exrom: ld a,c
        or %11111110
        ld c,a
        rrca
        jr nc,_show
        ld bc,HOME_BANK * 256 + %11111110
_home:  xor a
        bit 0,c
        call z,choose_bank
_show:  ld a,c
        cpl
        call show_chunks
_done:  pop bc
        pop af
        ret

; As enable_bank, with the bank and the mask in IX.
enable_ix:
        push bc
        push ix
        pop bc
        call enable_bank
        pop bc
        ret

; Calls IX, then returns to the banks and the caller last recorded. Passes the other registers.
call_and_return:
        call jump_ix
        push hl
        push af
        push de
        ld hl,DEPTH
        push hl
        call latest_caller
        ex (sp),hl
        dec (hl)
        pop hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        ld a,(hl)
        out (PORT_CHUNKS),a
        inc hl
        ld a,(hl)
        call choose_bank
        ex de,hl
        pop de
        pop af
        ex (sp),hl
        ret

        spare $31C, $31C

; Steps the address in HL over C bytes, in the copy's direction.
; Out: HL the lowest of those bytes, DE the next address.
advance:
        ld b,0
        bit 7,(ix + DIRECTION)
        jr nz,_down
        ld d,h
        ld e,l
        add hl,bc
        ex de,hl
        ret
_down:  and a
        sbc hl,bc
        ld d,h
        ld e,l
        inc hl
        ret

        spare $34A, $34A
        spare $370, $370

; Jumps to another bank. The stack has the bank and mask, then the address.
        at RESIDENT_JUMP
        pop ix
        pop ix
        call enable_ix
        ret

; Copies between banks, through the buffer PIECE. In: IX the copy's arguments.
copy_pieces:
        ld l,(ix + LENGTH)
        ld h,(ix + LENGTH + 1)
        ld a,h
        or l
        ret z
        ld bc,PIECE_SIZE
        sbc hl,bc
        jr nc,_sized
        add hl,bc
        ld c,l
        ld l,h
_sized: ld (ix + LENGTH),l
        ld (ix + LENGTH + 1),h
        ld l,(ix + SOURCE)
        ld h,(ix + SOURCE + 1)
        call advance
        ld (ix + SOURCE),e
        ld (ix + SOURCE + 1),d
        ld b,(ix + SOURCE_BANK)
        call read_piece
        ld l,(ix + TARGET)
        ld h,(ix + TARGET + 1)
        call advance
        ld (ix + TARGET),e
        ld (ix + TARGET + 1),d
        ld b,(ix + TARGET_BANK)
        call write_piece
        jr copy_pieces

; Calls another bank. The stack has two byte counts, the bank and mask, then the address.
; The counts are not needed, since remember_caller records the caller.
        at $3D0
        pop ix
        call remember_caller
        pop ix
        pop ix
        pop ix
        call enable_ix
        pop ix
        jp call_and_return
        spare $410, $410

five_services MACRO number, first, second, third, fourth, fifth
        assert $ - services = 2 * (number - FIRST_SERVICE)
        dw first, second, third, fourth, fifth
        ENDM

services:
        include "services.inc"
        dw print_number_at
        assert $ - services = 2 * (LAST_SERVICE + 1 - FIRST_SERVICE)

; Copies from one bank to another. Keeps A, BC, DE, HL.
        at RESIDENT_COPY
        push af
        push bc
        push de
        push hl
        ld ix,5 * 2
        add ix,sp
        call copy_pieces
        pop hl
        pop de
        pop bc
        pop af
        pop ix
        REPT COPY_ARGUMENTS
        inc sp
        ENDM
        jp (ix)
        spare $56A, $56A
        assert $ = ORIGIN + RESIDENT_CODE_SIZE
