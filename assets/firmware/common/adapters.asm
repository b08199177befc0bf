; Adapters for entry points whose inputs or outputs differ from those of our own routines.

; Programs silence a channel by pointing its output here.
no_output: section
        ret

; Out: HL the top left byte of the row that is B from the bottom.
address_of_row: section
        ld a,ROWS
        sub b
        jp row_address

home_position: section
        ld bc,ROWS * 256 + ROW_START
        jp set_position

; As find_message. Out: carry unless a space would go before it as a keyword. Keeps A.
find_keyword: section
        push af
        call find_message
        pop af
        cp T_OR - T_RND
        ret c
        push bc
        ld b,a
        ld a,(de)
        cp 'A'
        ld a,b
        pop bc
        ret

; In: C a key, HL a table of keys and values that ends in 0. Out: carry and HL at its value.
look_up_byte: section
        ld a,(hl)
        and a
        ret z
        inc hl
        cp c
        scf
        ret z
        inc hl
        jr look_up_byte

; Out: BC = HL - DE; HL and DE exchanged.
distance_from_de: section
        ex de,hl
        jp distance

; Removes the bytes from DE up to HL.
remove_from_de: section
        ex de,hl
        jp remove_between

; Out: HL = HL * DE, or report 4.
multiply_size: section
        call multiply_words
        ret nc
        jp no_memory

; Out: carry unless A is a digit.
is_not_digit: section
        call is_digit
        ccf
        ret

; Out: carry if the number at HL is 0. Keeps A, BC, DE, HL.
carry_if_zero: section
        push bc
        ld b,a
        call is_zero
        sub 1
        ld a,b
        pop bc
        ret

push_zero: section
        xor a
        jp push_a

; As push_registers, for a string.
push_string_value: section
        resf NUMERIC
        jp push_string

join_strings: section
        ld a,OP_JOIN
        jp operate

; In: B is OP_VAL or OP_VAL_STRING.
evaluate_popped: section
        ld a,b
        jp operate

; Pops a string into the BC bytes at HL.
overwrite_at: section
        ld (DEST),hl
        ld (STRLEN),bc
        jp overwrite_string

power_of_top: section
        ld a,OP_POWER
        call operate
        jp top_value

swap_numbers: section
        ld b,NUMBER_SIZE
        jp exchange_bytes

; As print_line_number. Out: HL at the number's second byte.
print_number_at: section
        call print_line_number
        dec hl
        ret

; As find_variable. Out: A the character after the name; Z for a string or an array.
find_variable_and_kind: section
        call find_variable
        push hl
        push af
        this_char
        ld b,a
        pop af
        pop hl
        ld a,b
        res 7,c
        bit 5,c
        ret

; Stops with a report. In: L its number less one.
raise_l: section
        ld a,l
        jp raise

; These three step CH_ADD without skipping spaces. Out: HL = CH_ADD, A the character there.
step_char: section
        ld hl,(CH_ADD)
step_from_hl: section
        inc hl
char_from_hl: section
        ld (CH_ADD),hl
        ld a,(hl)
char_returned: section
        ret

; The next two draw at the position in BC and HL. In: A a character, or DE its eight bytes.
glyph_at: section
        push af
        call store_position
        pop af
        jp print_glyph

bitmap_at: section
        call store_position
        jp print_bitmap

; As push_registers, with no check for room. Omnicalc2 stores numbers above RAMTOP in this way.
push_registers_unchecked: section
        ld hl,(STKEND)
; As push_registers_unchecked, at HL.
push_registers_at:
        call store_registers
        ld (STKEND),hl
        ret

; As pop_string, for the value whose last byte is at HL.
pop_string_at: section
        inc hl
        ld (STKEND),hl
        jp pop_string

; As push_literal. In: the alternate HL at the packed number, DE its place. Out: both moved on.
unpack_literal: section
        ld (STKEND),de
        exx
        push hl
        exx
        pop hl
        call push_literal
        push hl
        exx
        pop hl
        exx
        ld de,(STKEND)
        ret

; In: A a keyword, counted from T_RND.
print_numbered_keyword: section
        add a,T_RND
        jp print_keyword

; In: HL a line number, D a statement.
jump_to_statement: section
        ld a,d
        jp jump_to

; As enter_text, with DE just before the text.
enter_text_after: section
        inc de
        jp enter_text

; Each of the following sections falls into the entry at the next address. Their addresses are
; the same distance apart on both machines.
scroll_whole_screen: section
        ld b,ROWS - 1

skip_then_two_numbers: section
        next_char

; Prints the digit in A.
print_digit_a: section
        add a,'0'
        nop

make_room_for_one: section
        ld bc,1

push_string_with_flag_0: section
        xor a

pop_string_before: section
        dec hl

; In: HL a number's place, DE its value.
set_natural: section
        ld c,0

; As pixel_address. Games enter later, with a height of their own in A or with the line from the top.
pixel_of_plot: section
        ld a,PLOT_HEIGHT - 1
pixel_below_height: section
        sub b
        jp c,out_of_range
pixel_of_line: section
        ld b,a
pixel_of_line_b: section
        nop
