; Macros shared by all the ROMs.
;
; Conventions: IY always holds SYS. A routine may change AF, BC, DE, HL and the
; alternate BC, DE and HL, unless its header says that it keeps them. Labels that
; start with _ are local to the label above them.

; `name: section` starts a run of code or data that scripts/build-firmware puts
; wherever it fits, and `name: section $1234` one that it puts at that address.
; So code must never fall, or jump with JR, from one section into another, unless their addresses
; make them neighbours. `name: section JOINED` ends where the next section in the file starts.
JOINED  equ 0
section MACRO address
        ENDM

; Keeps all of a file's sections below 2000 on a 2068. A cartridge may switch itself in from there
; up, and still use the interrupt, the keyboard, the beeper and the screen, as it can on the original.
in_first_chunk MACRO
        ENDM

assert  MACRO condition
        IF !(condition)
        .ERROR an assertion failed
        ENDIF
        ENDM

; Puts a jump to `routine` at a documented entry address.
entry   MACRO address, routine
        org address
        jp routine
        ENDM

; Puts a section itself at a documented address.
pin     MACRO address, name
        ENDM

; Records that programs may also enter at a label that lies within a pinned section.
inner   MACRO address, name
        IF !MEASURING
        assert name = address
        ENDIF
        ENDM

; Makes interrupt mode 2 go to an address, when the I register holds `page`.
vector  MACRO page, address
        org page * 256 + 255
        dw address
        ENDM

; Stops with one of the R_ reports.
fail    MACRO code
        rst $08
        db code - 1
        ENDM

print_a MACRO
        rst $10
        ENDM

; this_char reads the character at CH_ADD, and next_char the one after it.
; Out: A the character, HL its address. Keeps BC, DE.
this_char MACRO
        rst $18
        ENDM

next_char MACRO
        rst $20
        ENDM

; Runs the OP_ bytes that follow, up to OP_END.
calc    MACRO
        rst $28
        ENDM

; Test, set and reset a flag. Each flag's name in system.inc encodes its variable and its bit.
testf   MACRO flag
        bit flag & 7,(iy + flag / 8)
        ENDM

setf    MACRO flag
        set flag & 7,(iy + flag / 8)
        ENDM

resf    MACRO flag
        res flag & 7,(iy + flag / 8)
        ENDM

; Defines a text whose last character is marked by bit 7.
text    MACRO start, last
        db start, last + $80
        ENDM

; A row of a table for look_up.
case    MACRO key, routine
        db key
        dw routine
        ENDM

; Delays for this many hundreds of T-states (2 or more), keeping every register. See common/pace.asm.
pace    MACRO hundreds
        call dawdle
        dw hundreds
        ENDM

; Pushes a constant. Keeps every register.
push_word MACRO value
        push hl
        ld hl,value
        ex (sp),hl
        ENDM

; Calls a routine of the HOME ROM from code that a 2068 has in its EXROM. Passes every register
; both ways.
in_home MACRO routine
        LOCAL back
        IF TIMEX
        push_word back
        push_word show_exrom
        push_word routine
        jp leave_exrom
        ELSE
        call routine
        ENDIF
back:
        ENDM

; in_exrom calls code that a 2068 has in its EXROM, and to_exrom jumps to it. `address` is its address
; there. They pass AF, DE and IX both ways.
in_exrom MACRO address, routine
        IF TIMEX
        ld hl,address
        call call_exrom
        ELSE
        call routine
        ENDIF
        ENDM

to_exrom MACRO address, routine
        IF TIMEX
        ld hl,address
        jp call_exrom
        ELSE
        jp routine
        ENDIF
        ENDM
