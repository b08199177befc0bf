; LOAD DATA, which is seldom run.

; Replaces the array at DEST, if there is one. In: DE the length on the tape, IX the headers.
load_array_file: section
        ld b,d
        ld c,e
        in_home check_replacement
        ld a,(ix + H_START + 1)
        push af
        push bc
        ld hl,(DEST)
        ld a,h
        or l
        jr z,_create
        ld de,-STRING_HEADER
        add hl,de
        in_home remove_record
_create:
        pop bc
        pop af
        in_home create_counted
        in_home load_data
        ret
