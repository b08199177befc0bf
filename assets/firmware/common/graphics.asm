; PLOT and straight lines, and reading the screen back.

; Reads any colour items before the coordinates of PLOT, DRAW or CIRCLE.
; Without them only the ink changes.
graphics_colours: section
        testf RUNNING
        jr z,_item
        resf LOWER_SCREEN
        call reset_colours
        ld hl,MASK_T
        ld a,(hl)
        or ~INK_BITS & $FF
        ld (hl),a
        resf PAPER_9
_item:  this_char
        call colour_item
        ret c
        this_char
        cp ';'
        jr z,_separator
        cp ','
        jp nz,nonsense
_separator:
        next_char
        jr _item

do_plot: section
        call graphics_colours
        call two_numbers
        call running_only
; In: x and y on the calculator stack.
plot_popped:
        call pop_pair
; In: C = x, B = y.
plot_and_reset:
        call plot
        jp reset_colours

; In: C = x, B = y. Out: HL the pixel's byte, A its place from the left. Keeps BC, DE.
pixel_address: section
        ld a,PLOT_HEIGHT - 1
        sub b
        jp c,out_of_range
; As pixel_address, for line A from the top.
pixel_on_line:
        push af
        rrca
        rrca
        rrca
        call row_address
        pop af
        and 7
        or h
        ld h,a
        ld a,c
        rrca
        rrca
        rrca
        and COLUMNS - 1
        or l
        ld l,a
        ld a,c
        and 7
        ret

; In: C = x, B = y. Out: HL the pixel's byte, A its mask. Keeps DE.
pixel_mask: section
        call pixel_address
; In: A a place in a byte. Out: A its mask. Keeps DE, HL.
place_mask:
        ld b,a
        inc b
        ld a,1
_rotate:
        rrca
        djnz _rotate
        ret

; In: C = x, B = y. Keeps the alternate registers.
plot:   section
        ld (COORDS),bc
; As plot, but DRAW will not start from this point.
plot_aside:
        call pixel_mask
; As plot_aside, for the pixel with mask A in the byte at HL.
plot_masked:
        ld b,a
        ld a,(hl)
        testf OVER_ON
        jr nz,_ink
        or b
        xor b
_ink:   testf INVERSE_ON
        jr nz,_store
        xor b
_store: ld (hl),a
        jp colour_cell

do_draw: section
        call graphics_colours
        call two_numbers
        cp ','
        jr z,_arc
        call running_only
        call draw_popped
        jp reset_colours
_arc:   call next_number
        call running_only
; In: x, y and an angle on the calculator stack.
draw_popped_arc:
        call draw_arc
        jp reset_colours

; Draws from the last point, by the x and y on the calculator stack.
draw_popped: section
        call pop_pair
; Draws from the last point, by C across and B up, with their signs in E and D.
draw_line:
        push de                 ; a diagonal step
        ld a,c
        cp b
        jr c,_steep
        ld d,0
        ld c,b
        ld b,a
        jr _start
_steep: ld e,0
_start: pop hl                  ; DE is a straight step, B the long side and C the short one
        ld a,b
        and a
        ret z
        exx
        ld d,a                  ; the alternate D counts the steps, and E is the error
        rra
        ld e,a
_step:  ld a,e
        exx
        add a,c
        jr c,_diagonal
        cp b
        jr nc,_diagonal
        push de
        jr _move
_diagonal:
        sub b
        push hl
_move:  exx
        ld e,a
        pop hl
        ld bc,(COORDS)
        ld a,b
        add a,h
        ld b,a
        ld a,c
        add a,l
        ld c,a
        sbc a,a                 ; x stays in range if the carry agrees with the step's sign
        xor l
        jp m,out_of_range
        push de
        call plot
        pop de
        dec d
        jr nz,_step
        exx
        ret

; Replaces x and y with 1 if that pixel is ink, else 0.
push_point: section
        call pop_pair
; As push_point, for x in C and y in B.
push_point_at:
        call pixel_mask
        and (hl)
        jp z,push_a
        ld a,1
        jp push_a

; In: C a row, B a column. Out: HL that cell's top byte.
cell_address: section
        ld a,c
        call row_address
        ld a,b
        xor l
        ld l,a
        ret

push_attr: section
        call pop_pair
; As push_attr, for row C and column B.
push_attr_at:
        call cell_address
        call attribute_address
        ld a,(hl)
        jp push_a

; Pops a row and a column. Out: DE and BC a string, not yet pushed, of the character there,
; plain or inverted, or else empty; A that character.
screen_character: section
        call pop_pair
; As screen_character, for row C and column B.
character_at:
        call cell_address
        ld de,(CHARS)
        inc d
        ld c,' '
_glyph: push hl
        push de
        ld a,(de)
        xor (hl)
        ld b,a
        inc a
        cp 2
        jr nc,_next
_line:  ld a,(de)
        xor (hl)
        cp b
        jr nz,_next
        inc de
        inc h
        ld a,h
        and 7
        jr nz,_line
        pop de
        pop hl
        ld a,c
        jp make_character
_next:  pop hl
        ld de,8
        add hl,de
        ex de,hl
        pop hl
        inc c
        jp p,_glyph
        ld bc,0
        ret
