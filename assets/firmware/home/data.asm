; READ, DATA and RESTORE. DATADD is at the end of the last item read.

do_data: section
        testf RUNNING
        jp nz,pass_statement
_item:  call expression
        cp ','
        ret nz
        next_char
        jr _item

do_read: section
        call read_target
        testf RUNNING
        call nz,read_item
        this_char
        cp ','
        ret nz
        next_char
        jr do_read

; Assigns the next item to the target.
read_item: section
        ld hl,(CH_ADD)
        push hl
        ld hl,(DATADD)
        ld a,(hl)
        cp ','
        jr z,_same_statement
        ld e,T_DATA
        call seek_statement
        jr nc,_item
        fail R_NO_DATA
_same_statement:
        inc hl
        call char_at
_item:  call matching_expression
        this_char
        ld (DATADD),hl
        pop hl
        ld (CH_ADD),hl
        jp assign

do_restore: section
        call pop_word
; In: BC a line number.
restore_to:
        ld h,b
        ld l,c
        call find_line
        dec hl
        ld (DATADD),hl
        ret
