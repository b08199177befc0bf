; 30 KB to load, in which every byte value is as common as any other.

        org $8000
        rept 120
value   defl 0
        rept 256
        db value
value   defl value + 1
        endm
        endm
