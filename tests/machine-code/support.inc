; Each program here starts at 49152, calls the ROM as real ones do, and prints what it saw.

        IF DEFINED SPECTRUM
SELECT  equ $1601
PUSH_BC equ $2D2B
        ELSE
SELECT  equ $1230
PUSH_BC equ $30E9
        ENDIF

        org 49152
        ld a,2
        call SELECT
        exx
        push hl
        exx
        call main
        exx
        pop hl
        exx
        ret

; Starts a row with a text.
say MACRO text
        call say_text
        db text, 0
        ENDM

; Pushes a whole number on the calculator stack.
number MACRO value
        ld bc,value
        call PUSH_BC
        ENDM

; Calls a service of the dispatcher.
service MACRO code
        ld ix,0
        push ix
        push ix
        ld ix,code
        push ix
        call $6200
        ENDM

say_text:
        ld a,13
_letter:
        rst $10
        ex (sp),hl
        ld a,(hl)
        inc hl
        ex (sp),hl
        and a
        jr nz,_letter
        ret

; Each prints a space and what it names, in hexadecimal. They keep BC, DE, HL.
show_a: push af
        ld a,' '
        rst $10
        pop af
hex_byte:
        push af
        rra
        rra
        rra
        rra
        call _digit
        pop af
_digit: and 15
        add a,'0'
        cp '9' + 1
        jr c,_print
        add a,'A' - '9' - 1
_print: rst $10
        ret
show_hl:
        ld a,h
        call show_a
        ld a,l
        jr hex_byte
show_de:
        ld a,d
        call show_a
        ld a,e
        jr hex_byte
show_bc:
        ld a,b
        call show_a
        ld a,c
        jr hex_byte
show_carry:
        sbc a,a
        jr show_a

; Pops a number and prints it after a space.
show_number:
        ld a,' '
        rst $10
        jp $31A1
