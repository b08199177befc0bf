; The 16 KB ROM of a Spectrum. scripts/build-firmware assembles it, and docs/firmware.md describes it.

TIMEX   equ 0

        include "common.asm"

        include "common/pulses.asm"
        include "common/set_up.asm"
        include "common/merge.asm"
        include "common/load_array.asm"
        include "common/lines.asm"

        include "spectrum/interrupt.asm"
        include "spectrum/tape.asm"
        include "spectrum/statements.asm"
        include "spectrum/adapters.asm"

find_running_line equ find_line

end_of_sections:
        include "spectrum/entries.asm"

        IF !MEASURING
        check_common
        assert FIRST_PROGRAM = $5CCB
        ENDIF
