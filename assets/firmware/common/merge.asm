; MERGE: adds a file's lines and variables to memory, replacing any of the same number or name.

; The file is loaded into the workspace, and X_PTR follows it as its records move out.
; In: DE the length on the tape.
merge_program: section
        ld b,d
        ld c,e
        inc bc
        in_home reserve
        ld (hl),END_MARK
        dec bc
        ex de,hl
        push hl
        in_home load_data
        pop hl
_record:
        ld (X_PTR),hl
        ld a,(hl)
        cp END_MARK
        jp z,_done
        in_home line_number_at
        jr nc,_variable
        ex de,hl
        in_home find_line
        jr nz,_new_line
        call resize_line
        jr _move
_new_line:
        push hl
        call _measure
        pop hl
        push bc
        in_home make_program_room
        pop bc
        jr _move
_variable:
        call remove_namesake
        call _measure
        in_home make_variable_room
_move:  ex de,hl
        ld hl,(X_PTR)
        push hl
        ldir
        ex de,hl
        pop hl
        in_home remove_between
        jp _record
_done:  ld (iy + X_PTR + 1 - SYS),0
        ret
_measure:
        ld hl,(X_PTR)
        in_home measure_record
        ret

; Gives the line at HL the length of the one at X_PTR. Bytes come or go at its end, so that a
; running line may be replaced by itself. Out: BC the length. Keeps HL.
resize_line: section
        push hl
        in_home measure_record
        ld hl,(X_PTR)
        push de
        in_home measure_record
        pop de
        pop hl
        push hl
        push bc
        add hl,bc
        in_home compare_hl_de
        jr z,_resized
        jr c,_shorter
        ex de,hl
        in_home distance
        in_home make_program_room
        jr _resized
_shorter:
        dec hl
        dec de
        in_home remove_between
_resized:
        pop bc
        pop hl
        ret

; Removes the variable, if any, that has the same name as the one at X_PTR.
remove_namesake: section
        ld hl,(VARS)
_variable:
        ld a,(hl)
        cp END_MARK
        ret z
        push hl
        ld de,(X_PTR)
        ld a,(de)
        xor (hl)
        add a,a
        jr nz,_compared
        ld a,(hl)
        and KIND_BITS
        cp V_LONG_NAME
        jr nz,_same
_letter:
        inc de
        inc hl
        ld a,(de)
        cp (hl)
        jr nz,_compared
        rla
        jr nc,_letter
_same:  xor a
_compared:
        pop hl
        jr z,_remove
        in_home measure_record
        ex de,hl
        jr _variable
_remove:
        in_home remove_record
        ret
