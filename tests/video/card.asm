; A ROM that gives each of the four areas of video memory a pattern of its own.
; A test's program follows it.

        org 0
        di
        ld sp,0
        im 1
        jr draw

        org $38
        ei
        ret

; The first bitmap has upright bars, wider in each third.
draw:   ld hl,$4000
first:  ld a,h
        and $18
        or $07
        ld (hl),a
        inc hl
        ld a,h
        cp $58
        jr nz,first

; Its attributes are black on a paper for each column.
first_attributes:
        ld a,l
        and 7
        add a,a
        add a,a
        add a,a
        ld (hl),a
        inc hl
        ld a,h
        cp $5B
        jr nz,first_attributes

; The second bitmap counts the lines of a cell. As attributes, that is each paper in turn.
        ld hl,$6000
second: ld a,h
        and 7
        add a,a
        add a,a
        add a,a
        inc a
        ld (hl),a
        inc hl
        ld a,h
        cp $78
        jr nz,second

; Its own attributes are bright white on a paper for each row.
second_attributes:
        ld a,l
        rra
        rra
        and $38
        or $47
        ld (hl),a
        inc hl
        ld a,h
        cp $7B
        jr nz,second_attributes

        ld a,4
        out ($FE),a
        ei
