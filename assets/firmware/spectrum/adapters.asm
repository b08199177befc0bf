; Adapters for the entry points that only Spectrum programs use.

; Out: BC = 65536 less the free bytes. Programs PRINT 65536-USR 7962.
used_memory: section
        ld hl,(STKEND)
        ld bc,SPARE_ROOM + 4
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
