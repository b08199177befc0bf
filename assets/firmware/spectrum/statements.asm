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
_read:  call at_statement_end
        jp nz,nonsense
        call running_only
        jp bad_stream
