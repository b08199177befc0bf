; Circles and arcs, drawn as equal chords, each turned from the last by the same angle.

; The calculator memories that a curve uses. Functions such as SIN overwrite memories 0 to 2.
CHORD_X         equ 1
CHORD_Y         equ 2
TURN_COS        equ 3
TURN_SIN        equ 4
TURN            equ 5
MOST_CHORDS     equ 252

do_circle: section
        call graphics_colours
        call two_numbers
        cp ','
        jp nz,nonsense
        call next_number
        call running_only
; In: x, y and the radius on the calculator stack.
draw_circle:
        calc
        db OP_ABS, OP_DUP, OP_ONE, OP_LESS, OP_JUMP_IF
        db _dot - $
        db OP_DUP, OP_HALF_PI, OP_DUP, OP_ADD, OP_DUP, OP_ADD, OP_END
        call count_chords
        push af
        calc                    ; the first chord is upright, and centred on the right of the circle
        db OP_DUP, OP_RECALL + TURN, OP_HALF, OP_MULTIPLY, OP_SIN, OP_MULTIPLY
        db OP_STORE + CHORD_Y, OP_DROP, OP_STORE + CHORD_X, OP_DROP
        db OP_RECALL + CHORD_Y, OP_SUBTRACT, OP_SWAP, OP_RECALL + CHORD_X, OP_ADD, OP_SWAP
        db OP_RECALL + CHORD_Y, OP_DUP, OP_ADD, OP_STORE + CHORD_Y, OP_DROP, OP_END
        call duplicate_point
        call duplicate_point
        call pop_pair
        ld (COORDS),bc
        calc
        db OP_ZERO, OP_STORE + CHORD_X, OP_DROP, OP_END
        pop bc
        call draw_chords
        jp reset_colours
_dot:   db OP_DROP, OP_END
        jp plot_popped

; Draws from the last point. In: x, y and the angle to turn through, on the calculator stack.
draw_arc: section
        calc
        db OP_STORE + TURN, OP_HALF, OP_MULTIPLY, OP_SIN, OP_DUP, OP_NOT, OP_JUMP_IF
        db _straight - $
        db OP_STORE + TURN_SIN, OP_DROP, OP_END
        call duplicate_point
        calc                    ; roughly the diameter
        db OP_ABS, OP_SWAP, OP_ABS, OP_ADD, OP_RECALL + TURN_SIN, OP_DIVIDE, OP_ABS
        db OP_DUP, OP_ONE, OP_LESS, OP_JUMP_IF
        db _straight - $
        db OP_RECALL + TURN_SIN, OP_SWAP, OP_RECALL + TURN, OP_END
        call count_chords
        push af
        push af
        calc                    ; x, y, and the first chord's length as a part of the whole
        db OP_RECALL + TURN, OP_HALF, OP_MULTIPLY, OP_SIN, OP_SWAP, OP_DIVIDE, OP_END
        pop af
        dec a
        call push_a
        calc                    ; and the angle from the whole to the first chord
        db OP_RECALL + TURN, OP_MULTIPLY, OP_HALF, OP_MULTIPLY, OP_NEGATE
        db OP_DUP, OP_COS, OP_SWAP, OP_SIN, OP_STORE + CHORD_Y, OP_DROP, OP_STORE + CHORD_X, OP_DROP
        db OP_STORE + 0, OP_DROP, OP_END
        call duplicate_point
        calc
        db OP_RECALL + 0, OP_MULTIPLY, OP_SWAP, OP_RECALL + 0, OP_MULTIPLY, OP_SWAP, OP_END
        call multiply_chord
        call push_last_point
        calc                    ; the end, then the start
        db OP_STORE + 0, OP_DROP, OP_STORE + TURN, OP_DROP
        db OP_RECALL + 0, OP_ADD, OP_SWAP, OP_RECALL + TURN, OP_ADD, OP_SWAP
        db OP_RECALL + TURN, OP_RECALL + 0, OP_END
        pop bc
        jp draw_chords
_straight:
        db OP_DROP, OP_END
        jp draw_popped

; Pops a size and an angle. Out: A how many chords to use; TURN, TURN_COS and TURN_SIN for each.
count_chords: section
        calc
        db OP_STORE + TURN, OP_SWAP, OP_SQR, OP_MULTIPLY, OP_HALF, OP_MULTIPLY, OP_ABS, OP_END
        call pop_rounded_byte
        jr c,_most
        or 3
        inc a
        jr nz,_counted
_most:  ld a,MOST_CHORDS
_counted:
        push af
        call push_a
        calc
        db OP_RECALL + TURN, OP_SWAP, OP_DIVIDE, OP_STORE + TURN
        db OP_SIN, OP_STORE + TURN_SIN, OP_DROP
        db OP_RECALL + TURN, OP_COS, OP_STORE + TURN_COS, OP_DROP, OP_END
        pop af
        ret

; In: B chords; the first in CHORD_X and CHORD_Y; the end and the start on the calculator stack.
draw_chords: section
        push bc
        calc
        db OP_RECALL + CHORD_Y, OP_ADD, OP_SWAP, OP_RECALL + CHORD_X, OP_ADD, OP_SWAP, OP_END
        call duplicate_point
        call draw_to
        calc
        db OP_RECALL + TURN_COS, OP_RECALL + TURN_SIN, OP_END
        call multiply_chord
        pop bc
        dec b
        ld a,b
        dec a
        jr nz,draw_chords
        calc                    ; the last chord goes to the exact end, whatever errors have built up
        db OP_DROP, OP_DROP, OP_END
; Draws to the point on the calculator stack.
draw_to:
        call push_last_point
        calc
        db OP_STORE + 0, OP_DROP, OP_SWAP, OP_RECALL + 0, OP_SUBTRACT, OP_STORE + 0, OP_DROP
        db OP_SUBTRACT, OP_RECALL + 0, OP_END
        jp draw_popped

; Pops a and b, and multiplies the chord by a + ib as a complex number.
multiply_chord: section
        calc
        db OP_STORE + 0, OP_DROP, OP_DUP, OP_RECALL + CHORD_X, OP_MULTIPLY
        db OP_RECALL + 0, OP_RECALL + CHORD_Y, OP_MULTIPLY, OP_SUBTRACT, OP_SWAP
        db OP_RECALL + CHORD_Y, OP_MULTIPLY, OP_RECALL + 0, OP_RECALL + CHORD_X, OP_MULTIPLY, OP_ADD
        db OP_STORE + CHORD_Y, OP_DROP, OP_STORE + CHORD_X, OP_DROP, OP_END
        ret

; Pushes the top two values again.
duplicate_point: section
        ld hl,(STKEND)
        ld de,-2 * NUMBER_SIZE
        add hl,de
        call push_number
        jp push_number

push_last_point: section
        ld a,(COORDS)
        call push_a
        ld a,(COORDS + 1)
        jp push_a
