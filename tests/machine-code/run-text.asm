; The entry at 1B27 runs a line's text from a given statement, and then the lines after it.

        include "support.inc"

T_PRINT equ 245

main:   ld a,1
        call run_from
        ld a,2
        call run_from
        say "line"
        ld hl,(23621)
        jp show_hl

run_from:
        ld de,text - 1
        ld hl,next_line
        jp $1B27

text:   db T_PRINT, '"a";:', T_PRINT, '"b";', 13
next_line:
        db 0, 20, 6, 0, T_PRINT, '"c";', 13, $80
