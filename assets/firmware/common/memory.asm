; The areas above PROG, which grow and shrink: program, variables, edit line, workspace
; and calculator stack.

POINTERS        equ (STKEND - VARS) / 2 + 1
SPARE_ROOM      equ 72 + 8 * TIMEX ; always left below RAMTOP, or a Spectrum's machine stack

; Gives report 4 unless BC more bytes are free. Keeps BC, DE, HL.
check_room: section
        push hl
        push de
        ld hl,(STKEND)
        add hl,bc
        jp c,no_memory
        ld de,SPARE_ROOM
        add hl,de
        jp c,no_memory
        IF TIMEX
        ld de,(RAMTOP)
        sbc hl,de
        ELSE
        sbc hl,sp
        ENDIF
        jp nc,no_memory
        pop de
        pop hl
        ret

; Opens BC bytes at HL. Pointers above HL move up.
; Out: HL just before the new bytes, DE the last of them, BC = 0.
make_room: section
        call check_room
        push hl
        ex de,hl
        ld hl,(STKEND)
        push hl
        call move_pointers
        pop hl
        pop de
        push hl
        and a
        sbc hl,de
        inc hl
        ld b,h
        ld c,l
        pop hl
        ld de,(STKEND)
        lddr
        ret

; Opens BC bytes among the program's lines, before the line at HL. Out: HL the first.
make_program_room: section
        ld de,(PROG)
        push de
        dec hl                  ; so that pointers to the line itself move with it
        call make_room
        pop de
        ld (PROG),de
        inc hl
        inc hl
        ret

; Opens BC bytes after the last variable. Out: HL the first. Keeps BC.
make_variable_room: section
        ld hl,(E_LINE)
        dec hl
        push bc
        call make_room
        pop bc
        inc hl
        ret

; Removes the line or variable at HL. Keeps HL.
remove_record: section
        call measure_record
        jr remove_bytes
; Removes the bytes from HL up to DE. Keeps HL.
remove_between:
        call distance
; Removes BC bytes at HL. Keeps HL.
remove_bytes:
        push hl
        push hl
        add hl,bc
        ex (sp),hl
        ex de,hl
        ld hl,(STKEND)
        push hl
        ld hl,0
        and a
        sbc hl,bc
        ld b,h
        ld c,l
        call move_pointers
        ex de,hl
        pop de
        ex (sp),hl
        call distance
        inc bc
        pop de
        ldir
        pop hl
        ret

; Adds BC to each pointer that is above DE. Keeps BC, DE.
move_pointers: section
        ld hl,VARS
_pointer:
        ld a,e
        sub (hl)
        inc hl
        ld a,d
        sbc a,(hl)
        jr nc,_next
        dec hl
        ld a,(hl)
        add a,c
        ld (hl),a
        inc hl
        ld a,(hl)
        adc a,b
        ld (hl),a
_next:  inc hl
        ld a,l
        cp low (VARS + 2 * POINTERS)
        jr nz,_pointer
        ret

; Out: BC = DE - HL. Keeps DE, HL.
distance: section
        ld a,e
        sub l
        ld c,a
        ld a,d
        sbc a,h
        ld b,a
        ret

; Out: the flags of HL - DE. Keeps every register.
compare_hl_de: section
        push hl
        and a
        sbc hl,de
        pop hl
        ret

; Trades B bytes at HL with those at DE. Out: HL and DE after them.
exchange_bytes: section
        ld c,(hl)
        ld a,(de)
        ld (hl),a
        ld a,c
        ld (de),a
        inc hl
        inc de
        djnz exchange_bytes
        ret

; Adds BC bytes to the workspace. Out: DE the first, HL the last. Keeps BC.
reserve: section
        call check_room
        push bc
        ld hl,(STKBOT)
        push hl
        add hl,bc
        ld (STKBOT),hl
        ld de,(STKEND)
        ld h,d
        ld l,e
        add hl,bc
        ld (STKEND),hl
        ex (sp),hl
        call distance
        inc bc
        pop hl
        ex de,hl
        lddr
        inc hl
        ex de,hl
        pop bc
        ret

clear_edit_line: section
        ld hl,(E_LINE)
; Ends the edit line at HL, with the cursor there.
end_edit_line:
        ld (K_CUR),hl
        ld (hl),CR
        inc hl
        ld (hl),END_MARK
        inc hl
; Starts an empty workspace at HL.
start_workspace:
        ld (WORKSP),hl
; Keeps AF, BC, DE.
clear_workspace:
        ld hl,(WORKSP)
; Starts an empty calculator stack at HL.
start_stack:
        ld (STKBOT),hl
; Keeps AF, BC, DE.
clear_stack:
        ld hl,MEMBOT
        ld (MEM),hl
        ld hl,(STKBOT)
        ld (STKEND),hl
        ret

; In: HL a line or a variable. Out: BC its length, DE the next one. Keeps HL.
measure_record: section
        push hl
        ld a,(hl)
        cp NOT_A_LINE
        jr c,_line
        bit 5,a
        jr z,_counted
        ld de,NUMBER_SIZE + 1
        and KIND_BITS
        cp V_LONG_NAME
        jr c,_add
        jr z,_name
        ld e,NUMBER_SIZE + LOOP_SIZE + 1
        jr _add
_name:  inc hl
        bit 7,(hl)
        jr z,_name
        jr _add
_line:  inc hl
_counted:
        inc hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
_add:   add hl,de
        ex de,hl
        pop hl
        jp distance

; In: HL a line number. Out: HL that line, or the first after it, or the program's end;
; Z if it is that very line; DE the line before.
find_line: section
        ld b,h
        ld c,l
        ld hl,(PROG)
; As find_line, for line BC of the program at HL.
find_line_from:
        ld d,h
        ld e,l
_line:  ld a,(hl)
        cp NOT_A_LINE
        jr nc,_end
        cp b
        jr nz,_compared
        inc hl
        ld a,(hl)
        dec hl
        cp c
_compared:
        ret nc
        push bc
        call measure_record
        pop bc
        ex de,hl
        jr _line
_end:   or a
        ret
