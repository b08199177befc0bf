; Adapters for the entry points that only Spectrum programs use.

; Out: BC = 65536 less the free bytes. Programs PRINT 65536-USR 7962.
used_memory: section
        ld hl,(STKEND)
        ld bc,80                ; so that this PRINT shows what it does on Sinclair's ROM
        add hl,bc
        sbc hl,sp
        ld b,h
        ld c,l
        ret

; Out: Z while syntax is being checked.
test_running: section
        testf RUNNING
        ret

; In: B a block graphic. Out: its eight bytes in MEMBOT.
block_in_b: section
        ld a,b
        jp find_block

; As plot_aside. In: HL and A from pixel_address.
plot_at_address: section
        call place_mask
        jp plot_masked

; As print_padded, for HL. The caller has pushed DE and then HL, which are restored.
print_hl_padded: section
        ld b,h
        ld c,l
        call print_padded
        pop hl
        pop de
        ret

; In: HL a line number.
run_line_hl: section
        xor a
        call jump_to
        jp take_jump

; As print_text. Out: BC = -1.
print_counted: section
        call print_text
        dec bc
        ret

; As print_small_number. Keeps DE too.
print_bc: section
        push de
        call print_small_number
        pop de
        ret

; As push_number. Out: BC = 0.
push_number_at: section
        ld bc,0
        jp push_number

; As screen_character and character_at, but they push the string.
push_screen_character: section
        call pop_pair
push_character_at:
        call character_at
        jp push_string_value

; A program's own output routine uses the next four for control codes. The first two make DE the
; current channel's routine, and the first keeps the code in A.
await_operand: section
        ld (TVDATA),a
set_output: section
        ld hl,(CURCHL)
        ld (hl),e
        inc hl
        ld (hl),d
        ret

; In: A the last operand.
last_operand: section
        call restore_output
        ld hl,(TVDATA)
; In: A the last operand, L the code and H any operand before.
control_in_l:
        ld c,a
        ld d,a
        ld b,h
        ld a,l
        jp obey_control

; Scrolls as PRINT does. Programs enter at each of these three.
scroll_by_usr: section
        jr scroll_upper
scroll_upper: section
        call scroll_screen
upper_scrolled: section
        ld c,ROW_START
        jp after_scroll

; In: HL a pixel's byte, B its place from the left plus one.
plot_at_place: section
        ld a,b
        dec a
        jp plot_at_address

; In: the size of an arc on the calculator stack, where it stays; its angle in memory 5.
; Out: B chords; memory 0 the turn for each, 1 the sine of half that, 3 its cosine and 4 its sine.
plan_arc: section
        calc
        db OP_DUP, OP_RECALL + TURN, OP_SWAP, OP_RECALL + TURN, OP_END
        call count_chords
        push af
        calc
        db OP_RECALL + TURN, OP_HALF, OP_MULTIPLY, OP_SIN, OP_STORE + 1, OP_DROP
        db OP_RECALL + TURN, OP_STORE + 0, OP_DROP, OP_STORE + TURN, OP_DROP, OP_END
        pop bc
        ret

; As do_new, without clearing memory. In: HL the new RAMTOP.
restart_at_hl: section
        ld (RAMTOP),hl
        ld sp,hl
        jp start_afresh

; Looks like a restart, but the program stays.
feign_restart: section
        ld a,WHITE * 8
        ld (ATTR_P),a
        ld (BORDCR),a
        jp show_banner

; Falls into the entry of tone, which follows.
before_tone: section
        di

; Programs borrow these few instructions, to save bytes or to hide their course.
jump_hl: section
        jp (hl)

return_carry: section
        scf
        ret

copy_number: section
        ld bc,NUMBER_SIZE
copy_block: section
        ldir
        ret

end_printed_line: section
        ld a,CR
        print_a
line_ended: section
        ret

syntax_checked: section
        ret

listing_chosen: section
        ret

; Copies calculator memory A to DE. Out: HL the copy, DE after it.
recall_a: section
        push de
        push de
        and ARGUMENT_BITS
        ld b,a
        ld hl,(MEM)
        call number_b
        pop de
        call copy_number
        pop hl
        ret
