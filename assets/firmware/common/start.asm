; Power-on and NEW.

DEFAULT_RASP    equ 64
WHITE           equ 7
FIRST_PROGRAM   equ FIRST_CHANNEL + CHANNELS_SIZE + TIMEX ; a 2068 leaves a spare byte

power_on: section
        IF TIMEX
        xor a
        out (PORT_CHUNKS),a
        ENDIF
        ld de,$FFFF
; In: DE the last byte of RAM.
restart:
        di
        ld (P_RAMT),de
        ld hl,font + ('U' + 1 - ' ') * 8 - 1
        ld bc,UDG_SIZE
        lddr
        ld (RAMTOP),de
        inc de
        ld (UDG),de
        ld hl,DEFAULT_RASP
        ld (RASP),hl

; Clears memory up to RAMTOP, keeping only P_RAMT, RAMTOP, UDG and RASP with PIP.
do_new: di
        IF TIMEX
        xor a
        out (PORT_CONTROL),a
        ENDIF
        ld a,WHITE
        out (PORT_IO),a
        ld bc,(P_RAMT)
        ld de,(RASP)
        ld hl,(UDG)
        exx
        ld hl,(RAMTOP)
        ld sp,hl
        ld de,-DISPLAY
        add hl,de
        ld b,h
        ld c,l
        ld hl,DISPLAY
        ld de,DISPLAY + 1
        ld (hl),0
        ldir
        ld (RAMTOP),sp
        exx
        ld (P_RAMT),bc
        ld (RASP),de
        ld (UDG),hl

        IF TIMEX
        ld sp,STACK_BASE
        ld (MSTBOT),sp
        ld hl,GO_SUB_END
        push hl
        ld hl,STACK_BASE - 4
        ELSE
; As do_new, without clearing memory. In: SP at RAMTOP.
start_afresh:
        inc sp
        ld hl,GO_SUB_END
        push hl
        ld hl,-2
        add hl,sp
        ENDIF
        ld (ERR_SP),hl
        ld iy,SYS
        ld a,$3F                ; outside the video RAM, where it would cause snow
        ld i,a
        im 1
        in_exrom X_SET_UP, set_up_variables
        call clear_edit_line
        IF TIMEX
        ld a,AY_STICKS
        call fill_ay_register   ; or the sticks would read as pressed once a report has been given
        ENDIF
        call clear_printer_buffer
show_banner:
        call do_cls
        call start_lower_message
        ei
        ld a,M_BANNER
        call print_own_message
        IF TIMEX
        call _cartridge
        jp report

; An error here is reported like a program's.
_cartridge:
        ld hl,X_CARTRIDGE
        call call_exrom
        pop hl
        jp nc,new_command
        call do_cls
        ld hl,0
        xor a
        call jump_to
        ld (iy + ERR_NR - SYS),R_OK - 1
        jp run_program
        ELSE
        jp new_command
        ENDIF
