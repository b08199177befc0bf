; An output routine of the program's own, which leaves control codes to the ROM, as adventures do.

SPECTRUM equ 1
        include "support.inc"

main:
        ld de,output
        call $0A80
        ld de,message
        ld bc,message_end - message
        call $203C
        ld de,$09F4
        jp $0A80

output:
        cp 22
        ld de,first_operand
        jp z,$0A7D
        inc a
        jp $09F4

first_operand:
        ld (23567),a
        ld de,last_operand
        jp $0A80

last_operand:
        ld de,output
        call $0A80
        ld hl,(23566)
        jp $0A90

message:
        db "HAL", 22, 5, 7, "VMS"
message_end:
