; Opening and closing the second display file, which takes the place of the machine stack and
; the resident routines.

MOVED_SIZE      equ STACK_SIZE + RESIDENT_SIZE
GROWTH          equ SECOND_DISPLAY_END - FIRST_CHANNEL
MODE_BITS       equ %00111111
HIGH_UDG        equ 0 - UDG_SIZE - MOVED_SIZE

low_resident: section
        incbin "resident-low.bin"
high_resident:
        incbin "resident-high.bin"

; Puts the resident routines at MSTBOT.
install_resident: section
        ld de,(MSTBOT)
        ld hl,low_resident
        bit 7,d
        jr z,_copy
        ld hl,high_resident
_copy:  ld bc,RESIDENT_CODE_SIZE
        ldir
        ret

; In: A the mode for port FF, or $80 for the standard mode with the second display file open.
; Gives report 4 if there is no room for the second display file. Keeps every register.
set_video_mode: section
        di
        push hl
        push de
        push bc
        push af
        ld b,a
        ld a,(VIDMOD)
        and a
        ld a,b
        jr nz,_is_open
        and a
        call nz,open_second_display
        jr _switch
_is_open:
        and a
        call z,close_second_display
_switch:
        pop af
        push af
        ld (VIDMOD),a
        and MODE_BITS
        ld b,a
        in a,(PORT_CONTROL)
        and ~MODE_BITS & $FF
        or b
        out (PORT_CONTROL),a
        pop af
        pop bc
        pop de
        pop hl
        ei
        ret

open_second_display: section
        ld hl,FIRST_CHANNEL - 1
        ld bc,GROWTH
        in_home make_room
        ld hl,(UDG)
        ld de,HIGH_UDG + 1
        and a
        sbc hl,de
        ld de,-MOVED_SIZE
        call nc,move_udg
        ld de,HIGH_STACK_BASE
        call move_stack
        ld hl,SECOND_DISPLAY
        ld de,SECOND_DISPLAY + 1
        ld bc,SECOND_DISPLAY_END - SECOND_DISPLAY - 1
        ld (hl),0
        ldir
        ret

close_second_display: section
        ld de,STACK_BASE
        call move_stack
        ld hl,(UDG)
        ld de,HIGH_UDG
        and a
        sbc hl,de
        ld de,MOVED_SIZE
        call z,move_udg
        ld hl,FIRST_CHANNEL
        ld bc,GROWTH
        in_home remove_bytes
        ret

; Moves the user-defined graphics by DE bytes.
move_udg: section
        ld hl,(UDG)
        ex de,hl
        add hl,de
        ld (UDG),hl
        ex de,hl
        ld bc,UDG_SIZE
        ldir
        ret

; The bytes on the stack from move_stack's own return address to that of set_video_mode
TO_CALLER       equ 6 * 2

; Moves the machine stack and the resident routines. In: DE the new MSTBOT.
move_stack: section
        ld hl,(MSTBOT)
        ld (MSTBOT),de
        push hl
        ld bc,-STACK_SIZE
        add hl,bc
        ex de,hl
        add hl,bc
        ex de,hl
        ld bc,MOVED_SIZE
        ldir
        pop de
        ld hl,(MSTBOT)
        and a
        sbc hl,de
        ld b,h                  ; BC is how far the stack and the routines have moved
        ld c,l
        add hl,sp
        ld sp,hl
        ld hl,ERR_SP
        call _adjust
        ld hl,LIST_SP
        call _adjust
        ld hl,TO_CALLER
        add hl,sp
        push hl
        ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
        and a
        sbc hl,de
        ld de,-RESIDENT_SIZE
        add hl,de
        pop hl
        call nc,_adjust         ; the caller is one of the routines that have moved
        jp install_resident
_adjust:
        ld a,(hl)
        add a,c
        ld (hl),a
        inc hl
        ld a,(hl)
        adc a,b
        ld (hl),a
        ret
