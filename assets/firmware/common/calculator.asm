; RST 28: runs the operations that follow the call, on the calculator stack.
;
; An operation is a routine that gets its code in C, HL at the top value and DE at the end
; of the stack. For a binary one, DE is the second operand, which has already been popped.
; Under its return address lies the address of the next byte to run.

ARGUMENT_BITS   equ $1F         ; of the codes from OP_SERIES up

calculate: section
        ld (iy + BREG - SYS),b
_next:  pop hl
        ld a,(hl)
        inc hl
        push hl
        call operate
        jr _next

op_from_breg: section
        ld a,(BREG)
; In: A an operation.
operate:
        ld c,a
        cp OP_FIRST_UNARY
        call c,pop_number
        cp OP_SERIES
        jr c,_look_up
        and ARGUMENT_BITS
        ld b,a
        ld a,c
        rlca
        rlca
        rlca
        and 3
        add a,OP_TO_FLOAT + 1
_look_up:
        ld l,a
        ld h,0
        add hl,hl
        ld de,operations
        add hl,de
        ld e,(hl)
        inc hl
        ld d,(hl)
        push de
        jp top_value

operations: section
        dw op_jump_if, op_swap, just_return, subtract
        dw multiply, divide, op_power, op_or
        dw op_and
        REPT 6
        dw op_compare_numbers
        ENDM
        dw add_numbers, op_string_and
        REPT 6
        dw op_compare_strings
        ENDM
        dw op_join
        assert $ - operations = 2 * OP_FIRST_UNARY
        dw op_val_string, op_usr_string, op_read_stream, negate
        dw op_code, op_val, op_len, op_sin
        dw op_cos, op_tan, op_asn, op_acs
        dw op_atn, op_ln, op_exp, op_int
        dw op_sqr, op_sgn, op_abs, op_peek
        dw op_in, op_usr, op_str, op_chr
        dw op_not, push_number, op_modulo, op_jump
        dw op_literal, op_count_down, op_is_negative, op_is_positive
        dw op_end, op_reduce, truncate, op_from_breg
        dw op_scale, to_float
        assert $ - operations = 2 * (OP_TO_FLOAT + 1)
        dw op_series, op_constant, op_store, op_recall  ; with their argument in B

; Out: HL the top value, DE the end of the stack.
op_end: section
        pop bc
        ret

op_count_down: section
        dec (iy + BREG - SYS)
        jr jump_unless_zero
op_jump_if:
        ex de,hl
        call is_zero
jump_unless_zero:
        jr nz,op_jump
        pop de
        pop hl
        inc hl
        jr resume_at
op_jump:
        pop de
        pop hl
        ld c,(hl)
        ld a,c
        rla
        sbc a,a
        ld b,a
        add hl,bc
; In: HL the next byte to run, DE the return address.
resume_at:
        push hl
        ex de,hl
        jp (hl)

op_literal:
        pop de
        pop hl
        push de
        call push_literal
        pop de
        jr resume_at

LITERAL_BIAS    equ $50

; Pushes a packed number. Its first byte's top two bits are the mantissa's bytes less one, and
; the rest is the exponent less LITERAL_BIAS, or 0 if that is in a byte of its own.
; In: HL at the packed number. Out: HL after it.
push_literal: section
        ex de,hl
        call grow_stack
        call set_zero
        ex de,hl
        ld a,(hl)
        rlca
        rlca
        and 3
        ld c,a
        ld b,0
        inc bc
        ld a,(hl)
        and $3F
        jr nz,_exponent
        inc hl
        ld a,(hl)
_exponent:
        add a,LITERAL_BIAS
        ld (de),a
        inc de
        inc hl
        ldir
        ret

; Sums a Chebyshev series of B literals at the value on the stack, by Clenshaw's recurrence.
; The literals come highest first, and all but the last count double.
; Memory 0 is twice the value, 1 the latest sum and 2 the one before; the stack has the third.
op_series: section
        push bc
        calc
        db OP_DUP, OP_ADD, OP_STORE + 0, OP_DROP, OP_ZERO, OP_STORE + 1, OP_STORE + 2, OP_END
        pop bc
        pop hl
        ex (sp),hl
_term:  push bc
        push hl
        calc
        db OP_DROP, OP_RECALL + 2, OP_RECALL + 1, OP_RECALL + 0, OP_MULTIPLY
        db OP_RECALL + 2, OP_SUBTRACT, OP_RECALL + 1, OP_STORE + 2, OP_DROP, OP_END
        pop hl
        call push_literal
        push hl
        calc
        db OP_ADD, OP_STORE + 1, OP_DROP, OP_END
        pop hl
        pop bc
        djnz _term
        ex (sp),hl
        push hl
        calc
        db OP_RECALL + 1, OP_SWAP, OP_SUBTRACT, OP_END
        ret

op_swap: section
        ld b,NUMBER_SIZE
        call exchange_bytes
        ld (STKEND),de
        ret

op_constant: section
        ld hl,constants
        call number_b
        jp push_number

op_recall: section
        ld hl,(MEM)
        call number_b
        jp push_number

op_store: section
        push hl
        ld hl,(MEM)
        call number_b
        ex de,hl
        pop hl
        ld bc,NUMBER_SIZE
        ldir
        ret

; In: HL an array of numbers. Out: HL the number at index B.
number_b: section
        ld a,b
        add a,a
        add a,a
        add a,b
        ld e,a
        ld d,0
        add hl,de
        ret

constants: section
        db $00, $00, $00, $00, $00      ; 0
        db $00, $00, $01, $00, $00      ; 1
        db $80, $00, $00, $00, $00      ; 1/2
        db $81, $49, $0F, $DA, $A2      ; pi/2
        db $00, $00, $0A, $00, $00      ; 10
