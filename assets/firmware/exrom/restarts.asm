; The restarts that code may meet while the EXROM is in chunk 0.

exrom_reset: section $0000
        di
        jp reset_in_home

reset_in_home: section
        ld sp,STACK_BASE
        ld hl,reset
        push hl
        jp leave_exrom

exrom_fail: section $0008
        jp fail_from_exrom

; Programs take over the interrupt by putting a jump in the resident routine's place.
exrom_interrupt: section $0038
        push af
        ld a,(VIDMOD)
        and a
        jr nz,_high
        pop af
        jp STACK_BASE + RESIDENT_INTERRUPT
_high:  pop af
        jp HIGH_STACK_BASE + RESIDENT_INTERRUPT

; The original reads and runs LOAD, SAVE, VERIFY and MERGE here, and OS-64's BASIC calls it for them.
; Returning at once makes that BASIC refuse the statement, and the emulator says why.
foreign_tape_statement: section $01AB
        ret
