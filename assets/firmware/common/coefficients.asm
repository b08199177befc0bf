; Polynomials for the functions in maths.asm: a count, then the terms from the highest power down.
; Each interpolates its function at the Chebyshev nodes of its range.

; SIN (w * PI / 2) / w, in w squared up to 1.
sine_terms: section
        db 6
        db $6E, $E6, $4D, $AF, $A6      ; -3.431789003e-06
        db $74, $28, $0A, $03, $96      ; 0.0001602545903
        db $79, $99, $68, $97, $5F      ; -0.004681657707
        db $7D, $23, $35, $E0, $35      ; 0.07969260369
        db $80, $A5, $5D, $E7, $29      ; -0.6459640956
        db $81, $49, $0F, $DA, $A2      ; 1.570796327

; ATN x / x, in x squared up to 1.
arctangent_terms: section
        db 13
        db $75, $5B, $CB, $CC, $E2      ; 0.0004192277814
        db $78, $D1, $6A, $54, $BD      ; -0.003195424736
        db $7A, $3B, $3A, $F6, $4A      ; 0.01142763187
        db $7B, $D5, $0A, $85, $93      ; -0.02600599374
        db $7C, $32, $C6, $C3, $88      ; 0.04364658718
        db $7C, $F6, $AB, $4D, $ED      ; -0.06022196236
        db $7D, $19, $80, $C2, $C7      ; 0.07495262309
        db $7D, $B9, $53, $C2, $8E      ; -0.09049179072
        db $7D, $63, $6F, $CA, $61      ; 0.1110530673
        db $7E, $92, $47, $DC, $A0      ; -0.1428522561
        db $7E, $4C, $CC, $BE, $43      ; 0.1999997834
        db $7F, $AA, $AA, $AA, $8A      ; -0.3333333295
        db $81, $00, $00, $00, $00      ; 1

; LN ((1 + s) / (1 - s)) / s, in s squared up to 0.03.
logarithm_terms: section
        db 5
        db $7E, $72, $1D, $B2, $F2      ; 0.2364414177
        db $7F, $12, $17, $91, $E9      ; 0.2853360745
        db $7F, $4C, $CD, $55, $94      ; 0.4000040763
        db $80, $2A, $AA, $AA, $69      ; 0.6666666513
        db $82, $00, $00, $00, $00      ; 2

; 2 to the power f, for f from 0 to 1.
power_of_two_terms: section
        db 8
        db $71, $2D, $E9, $57, $1B      ; 2.073186461e-05
        db $74, $19, $31, $6E, $C8      ; 0.0001460963217
        db $77, $2F, $7E, $34, $CC      ; 0.001338905282
        db $7A, $1D, $8D, $19, $0D      ; 0.00961615988
        db $7C, $63, $58, $9F, $83      ; 0.05550443945
        db $7E, $75, $FD, $EE, $98      ; 0.2402264862
        db $80, $31, $72, $17, $F9      ; 0.6931471808
        db $81, $00, $00, $00, $00      ; 1
