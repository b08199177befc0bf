; The TS 2040 printer. With none attached, everything sent to it is dropped.

PAPER_ABSENT    equ 6           ; bits read from the port
PAPER_ROW_START equ 7
MOTOR_ON        equ %000        ; values written to the port
MOTOR_SLOW      equ %010
MOTOR_OFF       equ %100

do_copy: section
        di
        ld b,PLOT_HEIGHT
; Prints the top B lines of the screen.
copy_lines:
        ld hl,DISPLAY
; Prints B lines of the screen, from the line at HL.
copy_lines_from:
        push bc
        push hl
        call print_dot_row
        pop hl
        pop bc
        inc h
        ld a,h
        and 7
        jr nz,_next
        ld a,l                  ; on to the next row, which is in the next third if L runs over
        add a,COLUMNS
        ld l,a
        jr c,_next
        ld a,h
        sub 8
        ld h,a
_next:  djnz copy_lines_from
        call stop_printer
        jp set_position         ; with B = 0: on the original too, PRINT now needs an AT

; Prints the buffer's row of text and starts another. Out: C and HL, the position.
flush_printer:
        di
        ld hl,PRINTER_BUFFER
        ld b,8
_row:   push bc
        call print_dot_row
        pop bc
        djnz _row
stop_printer:
        ld a,MOTOR_OFF
        out (PORT_PRINTER),a
        ei
clear_printer_buffer:
        ld hl,PRINTER_BUFFER
        ld (PR_CC),hl
        xor a
        ld b,a
        call fill
        resf PRINTER_USED
        ld c,ROW_START
        ld (iy + P_POSN - SYS),c
        ld hl,PRINTER_BUFFER
        ret

; Prints 256 dots. In: HL their bytes, B the rows left, this one included. Out: HL after them.
print_dot_row: section
        ld d,MOTOR_ON
        ld a,b
        cp 3
        jr nc,_start
        ld d,MOTOR_SLOW         ; so that the paper stops in the right place
_start: ld a,d
        out (PORT_PRINTER),a
_wait_for_row:
        call test_break
        jr nc,_break
        in a,(PORT_PRINTER)
        bit PAPER_ABSENT,a
        ret nz
        bit PAPER_ROW_START,a
        jr z,_wait_for_row
        ld c,COLUMNS
_byte:  ld e,(hl)
        inc hl
        ld b,8
_dot:   in a,(PORT_PRINTER)
        rrca
        jr nc,_dot
        ld a,e
        and $80
        or d
        out (PORT_PRINTER),a
        sla e
        djnz _dot
        dec c
        jr nz,_byte
        ret
_break: call stop_printer
        jp break_repeats
