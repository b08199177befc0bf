; Moving a line between the program and the edit line.

; Puts the edit line into the program, or removes the line if only its number was typed.
; In: E_PPC the number, CH_ADD after it.
store_edit_line: section
        ld hl,(E_PPC)
        in_home find_line
        push hl
        push af
        ld hl,(CH_ADD)
        ld de,(WORKSP)
        dec de
        in_home distance
        ld a,(hl)
        cp CR
        jp z,_only_remove
        pop af
        pop hl
        push bc
        push af
        REPT LINE_HEADER
        inc bc
        ENDM
        in_home check_room         ; before the old line goes
        pop af
        push bc
        call z,_remove
        pop bc
        in_home make_program_room
        ld de,(E_PPC)
        pop bc
        ld (hl),d
        inc hl
        ld (hl),e
        inc hl
        ld (hl),c
        inc hl
        ld (hl),b
        inc hl
        ex de,hl
        ld hl,(CH_ADD)
        ldir
        ret
_only_remove:
        pop af
        pop hl
        ret nz
_remove:
        in_home remove_record
        ret

; EDIT: copies the current line into the edit line, which is empty.
recall_line: section
        ld hl,(E_PPC)
        in_home nearest_line
        ret nc
        in_home measure_record
        push bc
        in_home check_room
        push hl
        ld a,STREAM_EDIT
        in_home select_stream
        pop hl
        in_home print_line_number
        inc hl
        inc hl
        ex (sp),hl
        ld de,-(LINE_HEADER + 1)
        add hl,de
        push hl
        ld b,h
        ld c,l
        ld hl,(K_CUR)
        in_home make_room
        pop bc
        pop hl
        ld de,(K_CUR)
        in_home append_bytes
        ld hl,(K_CUR)
        in_home strip_hidden_numbers
        in_home select_keyboard
        ret
