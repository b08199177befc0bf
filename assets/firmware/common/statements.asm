; Small statements that belong to no larger topic.

do_let: section
        call read_target
        call expect_equals
        call matching_expression
        call running_only
        jp assign

do_out: section
        call pop_address_and_byte
        out (c),a
; OUT 244 may switch another ROM in, which runs on from here. Cartridges rely on the address.
after_out: section
        ret

do_poke: section
        call pop_address_and_byte
        ld (bc),a
        ret

; Out: BC the first of two numbers, A the second, which may be from -255 to 255.
pop_address_and_byte: section
        call pop_rounded_byte
        jp c,out_of_range
        jr z,_positive
        neg
_positive:
        push af
        call pop_word
        pop af
        ret

do_randomize: section
        call pop_word
; In: BC the seed, or 0 to take it from the clock.
randomize: section
        ld a,b
        or c
        jr nz,_seed
        ld bc,(FRAMES)
_seed:  ld (SEED),bc
        ret

; PAUSE n: waits for n frames, or for ever if n is 0, unless a key comes first.
do_pause: section
        call pop_word
        IF TIMEX
        resf NEW_KEY
        ENDIF
; In: BC the frames.
pause:  section $1FF2
        halt
; Most snapshots of BASIC on the original were taken in a PAUSE, and resume here.
pause_woken: section
        testf NEW_KEY
        jr nz,_done
        ld a,b
        or c
        jr z,pause
        dec bc
        ld a,b
        or c
        jr nz,pause
_done:  resf NEW_KEY
        ret
