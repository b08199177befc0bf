; The statements that a Spectrum reads in its own way.

; CAT, FORMAT, MOVE and ERASE are for expansion devices, of which there are none. In: C the keyword.
do_device_statement: section
        ld a,c
        cp T_CAT
        jr z,_read
        cp T_MOVE
        jr nz,_last
        call string_expression
        call expect_comma
_last:  call string_expression
_read:  call running_only
        jp bad_stream

; OPEN # with a letter that is no channel.
bad_channel: section
        fail R_FILE_NAME
