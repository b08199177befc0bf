; The calculator stack. A value is five bytes: a number, or a string's flag, address and length.

; push_a and push_bc push a whole number. Out: as top_value. Programs rely on them to restore IY.
push_a: section
        ld c,a
        ld b,0
push_bc:
        ld d,c
        ld c,b
        xor a
        ld e,a
        ld b,a
        ld iy,SYS
        call push_registers
        jp top_value

push_empty_string:
        ld bc,0
; In: DE the text, BC its length. Keeps BC, DE.
push_string:
        xor a
; Pushes A, E, D, C and B. Out: HL the new STKEND. Keeps BC, DE.
push_registers:
        push af
        call grow_stack
        pop af
; Stores A, E, D, C and B at HL. Out: HL after them.
store_registers:
        ld (hl),a
        inc hl
        ld (hl),e
        inc hl
        ld (hl),d
        inc hl
        ld (hl),c
        inc hl
        ld (hl),b
        inc hl
        ret

; Pushes a string of the one character in A.
push_character: section
        call make_character
        jp push_string

; Makes a string of the one character in A. Out: DE its text, BC its length. Keeps A.
make_character: section
        push af
        ld bc,1
        call reserve
        pop af
        ld (de),a
        ret

; Pushes the five bytes at HL. Out: HL after them, DE the new STKEND. Keeps BC.
push_number: section
        push bc
        ex de,hl
        call grow_stack
        ex de,hl
        ld bc,NUMBER_SIZE
        ldir
        pop bc
        ret

; Out: HL a new value's place. Keeps BC, DE.
grow_stack: section
        push bc
        ld bc,NUMBER_SIZE
        call check_room
        ld hl,(STKEND)
        push hl
        add hl,bc
        ld (STKEND),hl
        pop hl
        pop bc
        ret

; Out: HL the top value, DE the end of the stack. Keeps AF, BC.
top_value: section
        ld de,(STKEND)
        ld hl,(STKEND)
        REPT NUMBER_SIZE
        dec hl
        ENDM
        ret

; Out: HL the value, which stays there until the next push. Keeps AF, BC.
pop_number: section
        call top_value
        ld (STKEND),hl
        ret

; Out: A, E, D, C and B; for a string, DE the text and BC its length.
pop_string: section
        call pop_number
        push hl
        ld a,(hl)
        inc hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        ld c,(hl)
        inc hl
        ld b,(hl)
        pop hl
        ret

; Pops a number and rounds it. Out: BC its size, A = C; carry if that is over 65535;
; Z unless it is negative.
pop_rounded: section
        call top_value
        ld a,(hl)
        and a
        jr z,_whole
        calc
        db OP_HALF, OP_ADD, OP_INT, OP_END
_whole: call pop_number
        call get_integer
        ld a,(hl)
        add a,$FF
        inc hl
        bit 7,(hl)
        ld b,d
        ld c,e
        ld a,c
        jp top_value

; As pop_rounded, with carry if the size is over 255.
pop_rounded_byte: section
        call pop_rounded
        ret c
        push af
        inc b
        djnz _over
        pop af
        ret
_over:  pop af
        scf
        ret

; pop_byte and pop_word give report B unless the number is in range. Out: BC, and A = C.
pop_byte: section
        call pop_rounded_byte
        jr check_range
pop_word:
        call pop_rounded
check_range:
        jp c,out_of_range
        ret z
        jp out_of_range

; Pops two numbers from -255 to 255. Out: C the size of the first and B of the second;
; E and D their signs, as 1 or -1.
pop_pair: section
        call pop_signed_byte
        ld b,a
        push bc
        call pop_signed_byte
        ld e,c
        pop bc
        ld d,c
        ld c,a
        ret
; Out: A the size, C the sign as 1 or -1.
pop_signed_byte:
        call pop_rounded_byte
        jp c,out_of_range
        ld c,1
        ret z
        ld c,-1
        ret

; Pops a number. Out: Z and A = 0 if it is 0, which is false. Keeps BC.
pop_truth: section
        call pop_number
        jp is_zero
