; Statements that choose what runs next. A jump is asked for in NEWPPC and NSPPC.
;
; The GO SUB stack lies just above the error return at ERR_SP. An entry is a line and a
; statement. The line number GO_SUB_END marks the bottom of that stack.

GO_SUB_END      equ $3E00
        IF TIMEX
GO_SUB_ROOM     equ 4 + 77 * 3      ; below MSTBOT
        ELSE
GO_SUB_ROOM     equ 20              ; to spare
        ENDIF
FIRST_BAD_LINE  equ $F000
LEAST_ROOM      equ 50          ; the fewest free bytes that CLEAR may leave

do_stop: section
        fail R_STOP

do_rem: section
        pop hl
        jp end_line

do_if:  section
        call number_expression
        this_char
        cp T_THEN
        jp nz,nonsense
        pop hl
        testf RUNNING
        jp z,next_statement
        call pop_truth
        jp nz,next_statement
        jp end_line

do_continue: section
        ld hl,(OLDPPC)
        ld a,(OSPPC)
        bit 7,h
        jr z,jump_to
        fail R_LOST             ; the typed line that stopped has gone
do_go_to:
        call pop_line_number
        xor a
; In: HL a line number, A a statement.
jump_to:
        ld (NEWPPC),hl
        ld (NSPPC),a
        ret

; Out: HL the number taken from the calculator stack.
pop_line_number: section
        call pop_word
        ld h,b
        ld l,c
        ld a,h
        cp FIRST_BAD_LINE >> 8
        ret c
        jp out_of_range

do_go_sub: section
        IF TIMEX
        ld hl,(MSTBOT)
        ld de,(ERR_SP)
        and a
        sbc hl,de
        ld de,GO_SUB_ROOM
        call compare_hl_de
        jp z,no_memory
        ELSE
        ld bc,GO_SUB_ROOM
        call check_room
        ENDIF
        pop de                  ; the return to the statement loop
        pop bc                  ; the error return
        ld a,(SUBPPC)
        inc a
        push af
        inc sp
        ld hl,(PPC)
        push hl
        push bc
        ld (ERR_SP),sp
        push de
        jp do_go_to

; Programs POKE ERR_SP so that BREAK resets the machine, so this finds the entry by SP.
do_return: section
        pop de
        pop bc
        pop hl
        ld a,h
        cp GO_SUB_END >> 8
        jr z,_empty
        dec sp
        pop af
        push bc
        ld (ERR_SP),sp
        push de
        jp jump_to
_empty: push hl
        push bc
        fail R_NO_GO_SUB

do_run: section
        call do_go_to
        ld bc,0
        jr clear_to
do_clear:
        call pop_word
; Drops the variables and the GO SUB stack. In: BC the new RAMTOP, or 0 to keep it.
clear_to:
        push bc
        ld hl,(VARS)
        ld de,(E_LINE)
        dec de
        call remove_between
        call do_cls
        ld bc,0
        call restore_to
        pop de
        ld a,d
        or e
        jr z,_stack
        ld hl,(STKEND)
        ld bc,LEAST_ROOM
        add hl,bc
        sbc hl,de
        jr nc,_no_good
        ld hl,(P_RAMT)
        and a
        sbc hl,de
        jr c,_no_good
        ld (RAMTOP),de
_stack: pop de                  ; the return to the statement loop
        pop bc                  ; the error return
        IF TIMEX
        ld sp,(MSTBOT)
        ELSE
        ld sp,(RAMTOP)
        inc sp
        ENDIF
        ld hl,GO_SUB_END
        push hl
        push bc
        ld (ERR_SP),sp
        ex de,hl
        jp (hl)
_no_good:
        fail R_RAMTOP

do_for: section
        call loop_variable
        call aim_at_variable
        call expect_equals
        call number_expression
        ld c,T_TO
        call expect
        call number_expression
        this_char
        cp T_STEP
        jr z,_step
        ld a,1
        call push_if_running
        jr _start
_step:  call next_number
_start: call running_only
        calc
        db OP_STORE + 1, OP_DROP, OP_STORE + 0, OP_DROP, OP_END
        call assign
        dec hl
        ld a,(hl)
        or V_FOR
        cp (hl)
        ld (hl),a
        push hl
        ld bc,NUMBER_SIZE
        add hl,bc
        jr z,_has_room
        push hl                 ; the room opens before the value's last byte, which stays too
        ld c,LOOP_SIZE
        call make_room
        pop hl
_has_room:
        inc hl
        ex de,hl
        ld hl,MEMBOT
        ld bc,2 * NUMBER_SIZE
        ldir
        ld hl,PPC
        ldi
        ldi
        ld a,(hl)
        inc a
        ld (de),a
        pop hl
        push hl
        call loop_is_over
        pop hl
        ret nc

        ld c,(hl)               ; the loop runs zero times: continue after its NEXT
        ld hl,(PPC)
        ld (NEWPPC),hl
        ld d,(iy + SUBPPC - SYS)
        ld e,T_NEXT
        this_char
        IF TIMEX
        call place_in_program
        ENDIF
_seek:  push bc
        call seek_statement
        pop bc
        jr c,_no_next
        xor c
        and LETTER_BITS
        push af
        call skip_statement
        pop af
        jr nz,_seek
        inc d
        ld (iy + NSPPC - SYS),d
        IF TIMEX
        jp hide_cartridge
_no_next:
        call hide_cartridge
        ELSE
        ret
_no_next:
        ENDIF
        fail R_FOR_WITHOUT_NEXT

do_next: section
        call loop_variable
        call running_only
        jp c,no_variable
        bit 7,(hl)
        jr z,_no_for
        push hl
        call use_loop_as_memory
        calc
        db OP_RECALL + 0, OP_RECALL + 2, OP_ADD, OP_STORE + 0, OP_DROP, OP_END
        pop hl
        push hl
        call loop_is_over
        pop hl
        ret c
        ld de,3 * NUMBER_SIZE + 1
        add hl,de
        ld de,NEWPPC
        ld bc,3
        ldir
        ret
_no_for:
        fail R_NEXT_WITHOUT_FOR

; As find_variable, for a number with a one-letter name.
loop_variable: section
        call find_variable
        push af
        ld a,c
        and KIND_BITS
        cp V_NUMBER
        jp nz,nonsense
        pop af
        ret

; Points calculator memories 0 to 2 at a loop's value, limit and step. In: HL its variable.
use_loop_as_memory: section
        inc hl
        ld (MEM),hl
        ret

; In: HL a loop's variable. Out: carry if its value has passed its limit.
loop_is_over: section
        call use_loop_as_memory
        calc
        db OP_RECALL + 0, OP_RECALL + 1
        db OP_RECALL + 2, OP_IS_NEGATIVE, OP_NOT, OP_JUMP_IF
        db _upwards - $
        db OP_SWAP
_upwards:
        db OP_GREATER, OP_END
        ld hl,MEMBOT
        ld (MEM),hl
        call pop_truth
        add a,$FF
        ret
