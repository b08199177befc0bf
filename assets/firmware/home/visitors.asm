; Addresses at which the CPU arrives from code that was made for another ROM.

; Converted Spectrum games may still call that machine's key scan, beeper or SAVE. At these
; addresses the original returns at once, so the games carry on.
spectrum_keyboard: section $02BF
        ret

spectrum_beeper: section $03B5
        inc b
        ret

spectrum_save: section $04C2
        ret

; A Spectrum's ROM that is switched in over chunk 0 alone comes here to set the ink or the paper.
spectrum_colour: section $2211
        ret

; After OUT 244,0 in a Spectrum emulator cartridge, the CPU runs on from the first address, and
; returns to the second. So the next statement, which is NEW, runs here.
spectrum_after_out: section $1E7F
        ret

spectrum_statement_done: section $1B76
        jp statement_done
