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

exrom_interrupt: section $0038
        jp interrupt_from_exrom
