; SOUND and STICK, which use the AY chip.

        in_first_chunk

LAST_AY_REGISTER equ 16

; SOUND register,value;register,value...
do_sound: section
        call two_numbers
        testf RUNNING
        call nz,_write
        this_char
        cp ';'
        ret nz
        next_char
        jr do_sound
_write: call pop_rounded
        push af
        call pop_rounded
        cp LAST_AY_REGISTER + 1
        jp nc,nonsense
        out (PORT_AY_SELECT),a
        pop af
        out (PORT_AY_DATA),a
        ret

; Sets AY register A to all ones. Keeps BC, DE, HL.
fill_ay_register: section
        out (PORT_AY_SELECT),a
        ld a,$FF
        out (PORT_AY_DATA),a
        ret

STICK_DIRECTIONS equ %1111

; Replaces k and p with the directions (k = 1) or the button (k = 2) of player p.
push_stick: section
        call _one_or_two
        push af
        call _one_or_two
        ld a,AY_STICKS
        out (PORT_AY_SELECT),a
        pop af
        in a,(PORT_AY_DATA)     ; address line 8 or 9 chooses the player
        cpl
        dec c
        jr nz,_button
        and STICK_DIRECTIONS
        cp STICK_DIRECTIONS
        jp nz,push_a
        xor a                   ; no stick can point every way
_button:
        rlca
        and 1
        jp push_a
_one_or_two:
        call pop_rounded
        dec a
        cp 2
        jp nc,bad_argument
        ld a,c
        ret
