; What a 2068's HOME ROM and a Spectrum's ROM have in common. TIMEX tells them apart.

        include "macros.inc"
        include "system.inc"
        include "tokens.inc"
        include "operations.inc"

; The machine
        include "common/restarts.asm"
        include "common/errors.asm"
        include "common/pace.asm"
        include "common/memory.asm"
        include "common/keyboard.asm"
        include "common/sound.asm"

; Input and output
        include "common/channels.asm"
        include "common/position.asm"
        include "common/output.asm"
        include "common/screen.asm"
        include "common/colours.asm"
        include "common/printer.asm"
        include "common/texts.asm"
        include "common/font.asm"

; The calculator
        include "common/stack.asm"
        include "common/calculator.asm"
        include "common/integers.asm"
        include "common/arithmetic.asm"
        include "common/logic.asm"
        include "common/maths.asm"
        include "common/coefficients.asm"
        include "common/strings.asm"
        include "common/functions.asm"
        include "common/read_number.asm"
        include "common/format_number.asm"

; The language
        include "common/scanner.asm"
        include "common/interpreter.asm"
        include "common/expression.asm"
        include "common/variables.asm"
        include "common/arrays.asm"
        include "common/user_functions.asm"
        include "common/flow.asm"
        include "common/statements.asm"
        include "common/data.asm"
        include "common/print.asm"
        include "common/input.asm"
        include "common/graphics.asm"
        include "common/curves.asm"
        include "common/tape.asm"

; The top level
        include "common/listing.asm"
        include "common/editor.asm"
        include "common/command_loop.asm"
        include "common/start.asm"

        include "common/adapters.asm"
        include "common/snapshots.asm"

check_common MACRO
        assert reset = $0000 && restart_fail = $0008 && restart_print = $0010
        assert version = $0013 && restart_this_char = $0018 && restart_next_char = $0020
        assert restart_calc = $0028 && restart_reserve = $0030 && interrupt = $0038
        assert just_return = $0052
        assert font = $3D00 && font_end = $4000
        ENDM
