; Arrays and slices.

; Reads whatever subscripts and slices follow a variable's name.
; In: C and HL from find_variable. Out: NUMERIC; if running, HL at a number, or a string
; on the calculator stack.
follow_subscripts: section
        bit 5,c
        inc hl
        ret nz                  ; a plain number
        testf RUNNING
        jp z,check_subscripts
        dec hl
        ld a,(hl)
        inc hl
        ld c,(hl)
        inc hl
        ld b,(hl)
        inc hl
        and KIND_BITS
        cp V_STRING
        jr z,_string
        ld b,(hl)
        inc hl
        cp V_STRING_ARRAY
        jr z,_string_array

        call element_index
        cp ')'
        jp nz,bad_subscript
        push hl
        next_char
        pop hl
        REPT NUMBER_SIZE
        add hl,de
        ENDM
        jp is_number

_string:
        ex de,hl
        ld a,1                  ; a whole string, whose length an assignment may change
        call push_registers
        jp slices

_string_array:
        ld de,0
        dec b                   ; the last dimension is each string's length
        jr z,_element
        call element_index
        inc b
_element:
        push bc
        ld c,(hl)
        inc hl
        ld b,(hl)
        inc hl
        push hl
        ld h,b
        ld l,c
        call multiply_words
        pop de
        add hl,de
        ex de,hl
        call push_string
        pop af
        and a
        jp z,slices
        this_char
        cp ','
        jp z,slice_and_more
        cp ')'
        jp nz,bad_subscript
        next_char
        jp slices

; Reads B subscripts. In: HL the array's sizes. Out: DE the index that they make, from 0;
; HL after those sizes; A the character after them; B = 0.
element_index: section
        ld de,0
        ld c,'('
_subscript:
        push hl
        this_char
        cp c
        jp nz,bad_subscript
        push bc
        push de
        call next_number
        call pop_word
        pace 22
        dec bc
        pop de
        pop af
        pop hl
        push af
        ld a,(hl)
        inc hl
        push hl
        ld h,(hl)
        ld l,a
        ld a,c
        sub l
        ld a,b
        sbc a,h
        jp nc,bad_subscript
        call multiply_words
        add hl,bc
        ex de,hl
        this_char
        pop hl
        inc hl
        pop bc
        ld c,','
        djnz _subscript
        ret

; In: NUMERIC the variable's type.
check_subscripts: section
        testf NUMERIC
        jr z,_string
_number:
        call next_number
        cp ','
        jr z,_number
        jp expect_close
_string:
        this_char
        cp '('
        ret nz
_subscript:
        next_char
        cp ')'
        jr z,_close
        cp T_TO
        jr z,_range
        call number_expression
        cp ','
        jr z,_subscript
        cp T_TO
        jr nz,_close
_range: next_char
        cp ')'
        call nz,number_expression
_close: call expect_close
        jp slices

slices_if_string: section
        testf NUMERIC
        ret nz
; Applies each slice that follows to the string on the calculator stack.
slices: resf NUMERIC
        this_char
        cp '('
        ret nz
; In: CH_ADD just before a slice's bounds.
slice_and_more:
        next_char
        ld bc,1
        cp ')'
        push bc
        jr z,_to_the_end
        pop bc
        cp T_TO
        call nz,_bound
        push bc
        this_char
        cp T_TO
        jr nz,_both
        next_char
        cp ')'
        jr z,_to_the_end
        call _bound
        jr _both
_to_the_end:
        ld hl,(STKEND)
        dec hl
        ld b,(hl)
        dec hl
        ld c,(hl)
_both:  pop hl
        testf RUNNING
        call nz,cut_string
        call expect_close
        jr slices

_bound: call number_expression
        call running_only
        jp pop_word

; Cuts the string on the calculator stack to its characters from HL to BC.
cut_string: section
        push hl
        push bc
        call pop_string
        pop hl                  ; the last
        ld a,c
        sub l
        ld a,b
        sbc a,h
        sbc a,a                 ; not 0 if it is past the end
        pop bc                  ; the first
        and a
        sbc hl,bc
        jp c,push_empty_string
        and a
        jp nz,bad_subscript
        or b
        or c
        jp z,bad_subscript
        inc hl
        ex de,hl
        add hl,bc
        dec hl
        ld b,d
        ld c,e
        ex de,hl
        jp push_string

do_dim: section
        call find_variable
        push af
        push hl
        this_char
        cp '('
        jp nz,nonsense
        bit 5,c
        jp nz,nonsense
        pop hl
        pop af
        testf RUNNING
        jr nz,_replace
        setf NUMERIC
        jp check_subscripts
_replace:
        push bc
        call nc,remove_record
        pop bc
        set 7,c
        ld b,0                  ; the dimensions so far, whose sizes go on the machine stack
        ld hl,NUMBER_SIZE
        bit 6,c
        jr z,_dimension
        ld l,1
_dimension:
        push bc
        push hl
        call next_number
        call pop_word
        or b
        jp z,bad_subscript
        pop hl
        ld d,b
        ld e,c
        call multiply_words
        jp c,no_memory
        pop bc
        push de
        inc b
        push hl
        this_char
        pop hl
        cp ','
        jr z,_dimension

        push hl                 ; the elements' bytes
        push bc
        ld e,b
        ld d,0
        ex de,hl
        add hl,hl
        inc hl
        add hl,de
        jp c,no_memory
        ld b,h
        ld c,l
        pop de                  ; D the dimensions, E the first byte
        push de
        ld a,e
        call create_counted
        pop de
        ld (hl),d
        inc hl
        ld c,d
        ld b,0
        add hl,bc
        add hl,bc
        pop bc
        push hl
        push de
        xor a
        bit 6,e
        jr z,_blank
        ld a,' '
_blank: call fill_bytes
        pop bc
        pop hl
_size:  pop de
        dec hl
        ld (hl),d
        dec hl
        ld (hl),e
        djnz _size
        jp expect_close
