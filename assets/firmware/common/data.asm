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

; Assigns the next DATA item to the variable that read_target found.
read_item: section
        ld hl,(CH_ADD)
        push hl
        IF TIMEX
        call is_cartridge
        jr nz,_cartridge
        ENDIF
        ld hl,(DATADD)
        call seek_item
        call matching_expression
        this_char
        ld (DATADD),hl
_assign:
        pop hl
        ld (CH_ADD),hl
        jp assign
        IF TIMEX
_cartridge:
        call read_cartridge_item
        jr _assign
        ENDIF

; In: HL at the end of an item. Out: HL and CH_ADD at the next.
seek_item: section
        ld a,(hl)
        cp ','
        jr z,_same_statement
        ld e,T_DATA
        call seek_statement
        ret nc
        IF TIMEX
        call hide_cartridge
        ENDIF
        fail R_NO_DATA
_same_statement:
        inc hl
        jp char_at

do_restore: section
        call pop_word
; In: BC a line number.
restore_to:
        ld h,b
        ld l,c
        call find_running_line
        dec hl
        IF TIMEX
        call is_cartridge
        jr nz,_cartridge
        ENDIF
        ld (DATADD),hl
        ret
        IF TIMEX
_cartridge:
        ld (ADATLN),hl
        ret
        ENDIF
