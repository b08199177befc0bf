; Functions that access memory, ports and machine code, and RND.

op_peek: section
        call pop_word
        ld a,(bc)
        jp push_a

op_in:  section
        call pop_word
        in a,(c)
        jp push_a

USR_PADDING     equ 2 + 2 * TIMEX ; words, so that the stack is as deep as on the original

; USR: calls machine code, which gets its own address in BC and returns its result in BC.
; The emulator watches low addresses most cheaply, so this and error_jump are at the ROM's start.
op_usr: section
        call pop_word
        IF TIMEX
        call show_for_usr
        ENDIF
        REPT USR_PADDING
        push hl
        ENDM
        IF TIMEX
        ld hl,usr_return
        push hl
        ELSE
        ld hl,usr_return
        ex (sp),hl
        ld hl,E_PUSH_BC             ; programs return to this address by themselves
        push hl
        ENDIF
        push bc
; This RET jumps to USR's address. The emulator watches it, to detect calls into the ROM.
usr_jump:
        ret

usr_return: section
        IF TIMEX
        REPT USR_PADDING
        pop hl
        ENDM
        call hide_cartridge
        jp push_bc
        ELSE
        REPT USR_PADDING - 1
        pop hl
        ENDM
        ret
        ENDIF

push_pi: section
        calc
        db OP_HALF_PI, OP_END
        inc (hl)
        ret

RND_MULTIPLIER  equ 75

; SEED + 1 is multiplied by 75 modulo 65537, and the result is the new SEED / 65536.
push_rnd: section
        pace 440
        ld de,(SEED)
        ld hl,RND_MULTIPLIER - 1
        xor a
        ld b,RND_MULTIPLIER
_add:   add hl,de               ; AHL becomes 75 * (SEED + 1) - 1
        adc a,0
        djnz _add
        ld c,a                  ; 65536 counts as -1
        sbc hl,bc
        jr nc,_reduced
        inc hl
_reduced:
        ld (SEED),hl
        ld b,h
        ld c,l
        call push_bc
        call to_float
        ld a,(hl)
        sub 16
        ret c
        ld (hl),a
        ret
