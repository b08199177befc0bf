; Running BASIC that lies in a cartridge. It runs with HOME in every chunk, so each line is
; copied to a buffer between ARSBUF and CHANS, and each DATA item to the workspace.

UPPER_CHUNKS    equ %11110000

; Out: NZ if the program is a cartridge's. Keeps A, BC, DE, HL.
is_cartridge: section
        push hl
        ld hl,ARSFLG
        bit 7,(hl)
        pop hl
        ret

; The next two routines switch the cartridge in and out, if the program is in one.
; They keep every register.
show_cartridge: section
        push af
        ld a,(AROS_MASK)
        cpl
        and UPPER_CHUNKS
        jr switch_cartridge
; As show_cartridge, for USR. With an AROS present it does not return, but makes the call itself.
show_for_usr:
        push af
        ld a,(AROS_MASK)
        cpl
        and UPPER_CHUNKS
        jr z,switch_cartridge
        jr usr_beside_aros
hide_cartridge:
        push af
        xor a
switch_cartridge:
        call is_cartridge
        jr z,_done
        out (PORT_CHUNKS),a
        in a,(PORT_CONTROL)     ; machine code may have left the EXROM chosen
        and ~EXROM_BIT & $FF
        out (PORT_CONTROL),a
_done:  pop af
        ret

; The AROS is switched in only for an address in the upper half of memory, and only while its
; header in the SYSCON table is whole. Programs POKE that header, to call the RAM beneath.
; The original also tests one bit of the mask. It chooses the bit by bits 9 and 10 of the address,
; and not by the address's chunk. Cartridges were made to work with that.
usr_beside_aros:
        pop hl
        pop hl
        ld a,(AROS_TYPE)
        xor AROS
        jr nz,_call
        ld a,b
        cpl
        and $80
        jr nz,_call
        ld a,b
        rrca
        and %11
        ld e,a
        ld d,0
        ld hl,_tested_bits
        add hl,de
        ld a,(AROS_MASK)
        and (hl)
        jr nz,_call
        ld a,(AROS_MASK)
        cpl
        out (PORT_CHUNKS),a
        xor a
_call:  REPT USR_PADDING
        push af
        ENDM
        call _enter
        REPT USR_PADDING
        pop af
        ENDM
        jp nz,push_bc
        out (PORT_CHUNKS),a
        jp push_bc
_enter: push bc
        jp usr_jump
_tested_bits:
        db 1 << 4, 1 << 5, 1 << 6, 0

; As find_line, in whichever program runs.
find_running_line: section
        call is_cartridge
        jp z,find_line
        ld b,h
        ld c,l
        ld hl,(AROS_START)
        call show_cartridge
        call find_line_from
        jp hide_cartridge

; Copies BC bytes from HL in the cartridge to DE. Out: HL after them.
copy_from_cartridge: section
        call show_cartridge
        ld a,(hl)
        call hide_cartridge
        ld (de),a
        inc de
        cpi
        jp pe,copy_from_cartridge
        ret

; In: HL a line of the cartridge, or its end. Out: HL its copy in RAM. Keeps A.
fetch_line: section
        push af
        call show_cartridge
        ld bc,1
        ld a,(hl)
        cp NOT_A_LINE
        call c,measure_record
        call hide_cartridge
        push hl
        push bc
        ld hl,(ARSBUF)
        add hl,bc
        ex de,hl
        ld hl,(CHANS)
        dec hl
        call distance
        call nc,make_room
        pop bc
        pop hl
        ld de,(ARSBUF)
        push de
        call copy_from_cartridge
        ld (DTLNLN),hl
        pop hl
        pop af
        ret

; In: HL in the running line. Out: HL the same place in the cartridge, now switched in, if the
; line came from there. Keeps BC, DE.
place_in_program: section
        bit 7,(iy + PPC + 1 - SYS)
        ret nz
        call is_cartridge
        ret z
        push de
        ld de,(NXTLIN)
        and a
        sbc hl,de
        ld de,(DTLNLN)
        add hl,de
        pop de
        jp show_cartridge

; As read_item, from the cartridge.
read_cartridge_item: section
        ld hl,(ADATLN)
        call show_cartridge
        call seek_item
        push hl
        call skip_statement
        call hide_cartridge
        ex de,hl
        pop hl
        push hl
        inc de
        call distance
        call reserve
        pop hl
        push hl
        push de
        call copy_from_cartridge
        pop hl
        push hl
        ld (CH_ADD),hl
        call matching_expression
        this_char
        pop de
        and a
        sbc hl,de
        pop de
        add hl,de
        ld (ADATLN),hl
        ret
