; Finding variables and assigning to them.

; Reads a name at CH_ADD, notes its type in NUMERIC and, if running, looks for it.
; Out: C the first byte that it would have (V_STRING for a character array too);
; carry and HL the name in the line if it does not exist, else HL its name's last byte.
find_variable: section
        call read_name
        call running_only
; In: C and HL as read_name gives them. Out: as find_variable.
search_variables:
        push hl
        ld hl,(VARS)
_variable:
        ld a,(hl)
        and END_MARK - 1        ; a program saved as CODE may stop short, and leave 0 for the mark
        jr z,_missing
        xor c
        add a,a                 ; bit 7 only tells a FOR loop, or an array of strings
        jr nz,_next
        ld a,c
        and KIND_BITS
        cp V_LONG_NAME
        jr nz,_found
        pop de
        push de
        push hl
        call rest_of_name_matches
        pop de
        jr z,_found
        ex de,hl
_next:  push bc
        call measure_record
        pop bc
        ex de,hl
        jr _variable
_found: pop de
        and a
        ret
_missing:
        pop hl
        scf
        ret

; Out: C as for find_variable; HL the name; NUMERIC; CH_ADD after the name; no carry.
read_name: section
        this_char
        call is_letter
        jp nc,nonsense
        push hl
        and LETTER_BITS
        ld c,a
        next_char
        setf NUMERIC
        ld b,V_NUMBER_ARRAY
        cp '('
        jr z,_kind
        cp '$'
        jr z,_string
        ld b,V_NUMBER
_letters:
        call is_alphanumeric
        jr nc,_kind
        ld b,V_LONG_NAME
        next_char
        jr _letters
_string:
        next_char
        resf NUMERIC
        ld b,V_STRING
_kind:  ld a,b
        or c
        ld c,a
        pop hl
        ret

; In: DE in a name in a line. Out: DE at its next character; A that, in lower case;
; no carry if the name has ended. Keeps BC, HL.
next_in_name: section
        ex de,hl
        inc hl
_skip:  ld a,(hl)
        cp C_INK
        jr c,_character
        cp ' ' + 1
        jr nc,_character
        call skip_character
        jr _skip
_character:
        ex de,hl
        call is_alphanumeric
        set 5,a                 ; digits have that bit already
        ret

; In: HL a variable with a long name, DE a name in a line with the same first letter.
; Out: Z if they are the same, and then HL at the variable's last letter. Keeps BC.
rest_of_name_matches: section
        call next_in_name
        jr nc,_differs
        inc hl
        xor (hl)
        jr z,rest_of_name_matches
        cp $80
        ret nz
        call next_in_name
        sbc a,a
        ret
_differs:
        or 1
        ret

variable_operand: section
        call read_name
        testf RUNNING
        jr z,_found
        call push_argument
        jp c,slices_if_string
        call search_variables
        jp c,no_variable
_found: call follow_subscripts
        testf NUMERIC
        ret z
        call running_only
        jp push_number

; Reads what LET, READ or INPUT will assign to, into DEST, STRLEN and FLAGX.
; Out: NUMERIC its type.
read_target: section
        call find_variable
; As read_target, starting from the results of find_variable.
aim_at_variable:
        resf NEW_VARIABLE
        jr nc,_exists
        setf NEW_VARIABLE
        ld (DEST),hl
        ld (iy + STRLEN - SYS),c
        this_char
        cp '('
        ret nz
        jp no_variable
_exists:
        call follow_subscripts
        call running_only
        testf NUMERIC
        jr nz,_place
        call pop_string
        ex de,hl
        ld (STRLEN),bc
        resf WHOLE_STRING
        and a
        jr z,_place
        setf WHOLE_STRING
_place: ld (DEST),hl
        ret

; Pops a value into the variable that read_target found. Out: for a number, HL its bytes.
assign: section
        testf NUMERIC
        jp z,assign_string
        ld hl,(DEST)
        testf NEW_VARIABLE
        call nz,create_number
        push hl
        call pop_number
        pop de
        push de
        ld bc,NUMBER_SIZE
        ldir
        pop hl
        ret

; Makes a number with the name at DEST and the first byte in STRLEN. Out: HL its value's place.
create_number: section
        ld de,(DEST)
        ld bc,NUMBER_SIZE
_count: inc bc
        call next_in_name
        jr c,_count
        call make_variable_room
        ld a,(STRLEN)
        ld (hl),a
        ld de,(DEST)
        call next_in_name
        jr nc,_named
_letter:
        inc hl
        ld (hl),a
        call next_in_name
        jr c,_letter
        set 7,(hl)
_named: inc hl
        ret

STRING_HEADER   equ 3           ; a letter and a length

assign_string: section
        pace 25
        ld a,(STRLEN)
        testf NEW_VARIABLE
        jr nz,_create
        testf WHOLE_STRING
        jr z,overwrite_string
        ld hl,(DEST)
        ld de,-STRING_HEADER
        add hl,de
        push hl
        ld a,(hl)
        call _create            ; first, since the value may be part of the old string
        pop hl
        jp remove_record

_create:
        push af
        call pop_string
        ld (DEST),de            ; this moves with the value, and machine code finds the value by it
        pop af
        call create_counted
        ex de,hl
        ld hl,(DEST)
        jp copy_bytes

; A slice or an array's element keeps its length: the value is cut, or padded with spaces.
overwrite_string:
        call pop_string
        ld hl,(STRLEN)
        and a
        sbc hl,bc
        jr nc,_fits
        ld bc,(STRLEN)
        ld hl,0
_fits:  push hl
        ld hl,(DEST)
        push hl
        add hl,bc
        ex (sp),hl
        ex de,hl
        call copy_bytes
        pop hl
        pop bc
        ld a,' '
        jp fill_bytes

; Makes a string or an array. In: A its first byte, BC the length of its contents.
; Out: HL their place. Keeps BC.
create_counted: section
        push bc
        push af
        ld hl,STRING_HEADER
        add hl,bc
        jp c,no_memory
        ld b,h
        ld c,l
        call make_variable_room
        pop af
        pop bc
        ld (hl),a
        inc hl
        ld (hl),c
        inc hl
        ld (hl),b
        inc hl
        ret

; Copies BC bytes, which may be none, from HL to DE. The two may overlap.
copy_bytes: section
        ld a,b
        or c
        ret z
        call compare_hl_de
        jr c,_downwards
        ldir
        ret
_downwards:
        add hl,bc
        dec hl
        ex de,hl
        add hl,bc
        dec hl
        ex de,hl
        lddr
        ret

; Stores A in BC bytes, which may be none, from HL.
fill_bytes: section
        ld e,a
_byte:  ld a,b
        or c
        ret z
        ld (hl),e
        inc hl
        dec bc
        jr _byte
