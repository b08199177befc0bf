; A game's drawing, with no wait for the frame: a scrolling band, and sprites that bounce.
; Its code, its tables and its stack are in contended memory too.

TURNS           equ 4000
SPRITES         equ 8
SPRITE_LINES    equ 16
BAND            equ $5000               ; the top line of the bottom third
BAND_LINES      equ 8
BAND_COLOURS    equ $5A00

        org $7000
        ld bc,TURNS
turn:   push bc
        call scroll_band
        call move_sprites
        ld a,$7F
        in a,($FE)
        pop bc
        dec bc
        ld a,b
        or c
        jr nz,turn
        ret

scroll_band:
        ld de,BAND
        ld a,BAND_LINES
scroll_line:
        ld h,d
        ld l,1
        ld e,0
        ld bc,63
        ldir
        ex af,af'
        ld a,r
        ld (de),a
        ex af,af'
        inc d
        dec a
        jr nz,scroll_line
        ld hl,BAND_COLOURS
        ld b,64
recolour:
        ld a,(hl)
        inc a
        and $3F
        ld (hl),a
        inc l
        djnz recolour
        ret

move_sprites:
        ld ix,sprites
        ld b,SPRITES
move_sprite:
        push bc
        inc (ix+0)
        ld a,(ix+1)
        add a,(ix+2)
        and $7F
        ld (ix+1),a
        call draw_sprite
        ld bc,3
        add ix,bc
        pop bc
        djnz move_sprite
        ret

; In: IX, a sprite's x and y.
draw_sprite:
        ld c,(ix+1)
        ld de,shape
        ld b,SPRITE_LINES
draw_line:
        call find_line
        ld a,(de)
        xor (hl)
        ld (hl),a
        inc l
        inc de
        ld a,(de)
        xor (hl)
        ld (hl),a
        inc de
        inc c
        djnz draw_line
        ret

; In: C, a line. Out: HL, the sprite's place in it.
find_line:
        ld a,c
        and 7
        ld h,a
        ld a,c
        rrca
        rrca
        rrca
        and $18
        or h
        or $40
        ld h,a
        ld a,c
        rlca
        rlca
        and $E0
        ld l,a
        ld a,(ix+0)
        and $1E
        or l
        ld l,a
        ret

sprites:
        db 0,0,1, 5,20,2, 9,40,3, 14,60,-1, 18,80,-2, 22,100,-3, 26,10,5, 30,50,-5
shape:  rept SPRITE_LINES / 2
        db $3C,$3C,$7E,$7E
        endm
