; The 16 KB HOME ROM. scripts/build-firmware assembles it, and docs/firmware.md describes it.

TIMEX   equ 1

        include "common.asm"

        include "home/interrupt.asm"
        include "home/banks.asm"
        include "home/ay.asm"
        include "home/on_error.asm"
        include "home/statements.asm"
        include "home/cartridge_basic.asm"
        include "home/visitors.asm"

end_of_sections:
        include "home/entries.asm"

        IF !MEASURING
        check_common
        assert call_exrom >= $2000
        assert FIRST_PROGRAM = $6856
        ENDIF
