; SAVE, LOAD, VERIFY and MERGE. pulses.asm deals with the pulses.
;
; T_ADDR holds the statement, and the byte after it the type of file. Two headers are kept in
; the workspace at IX: the one that the statement describes, then the one found on the tape.

FILE_PROGRAM    equ 0
FILE_NUMBERS    equ 1
FILE_STRINGS    equ 2
FILE_CODE       equ 3
FILE_TYPE       equ T_ADDR + 1

; The statements, as T_ADDR holds them. Programs set it, and then enter the routines halfway.
SAVING          equ 0
LOADING         equ 1
VERIFYING       equ 2
MERGING         equ 3
        assert (-T_LOAD & 3) = LOADING && (-T_VERIFY & 3) = VERIFYING && (-T_MERGE & 3) = MERGING


H_NAME          equ 1
H_LENGTH        equ 11
H_START         equ 13          ; a start line, an address, or an array's name in the high byte
H_PROGRAM_LENGTH equ 15
HEADER_SIZE     equ 17
FOUND           equ HEADER_SIZE
NAME_SIZE       equ H_LENGTH - H_NAME
ANY_NAME        equ $FF
NO_START_LINE   equ $8000
HEADER_FLAG     equ $00
DATA_FLAG       equ $FF
SCREEN_SIZE     equ PRINTER_BUFFER - DISPLAY
GAP_FRAMES      equ 50          ; between a header and its data

; In: C the keyword.
do_tape_statement: section
        xor a
        sub c
        and 3
        ld (T_ADDR),a
        call string_expression
        call read_file_type
        call at_statement_end
        jp nz,nonsense
        call running_only
        call make_header
; In: IX, DEST and T_ADDR.
transfer_file:
        call is_saving
        jp z,save_file
        call find_header
        ld a,(T_ADDR)
        cp MERGING
        jp z,merge_file
        cp VERIFYING
        jp z,load_in_place
        ld a,(FILE_TYPE)
        cp FILE_CODE
        jp z,load_in_place
        and a
        jp z,load_program
        jp load_array

; Out: Z for SAVE. Keeps BC, DE, HL.
is_saving: section
        ld a,(T_ADDR)
        cp SAVING
        ret

; Reads what follows the name, sets FILE_TYPE, and pushes the header's start and length.
; In: A the character at CH_ADD. Out: DEST the data's address, or 0 if that is not known.
read_file_type: section
        ld c,a
        ld (iy + FILE_TYPE - SYS),FILE_PROGRAM
        ld a,(T_ADDR)
        cp MERGING
        jr z,_program
        ld a,c
        cp T_DATA
        jp z,read_array_name
        cp T_SCREEN
        jr z,_screen
        cp T_CODE
        jr z,_code
        cp T_LINE
        jr nz,_program
        call is_saving
        jp nz,nonsense
        call next_number
        jr _program_length
_program:
        ld bc,NO_START_LINE
        call _push
_program_length:
        ld hl,(PROG)
        ld (DEST),hl
        ld de,(E_LINE)
        dec de
        call distance
_push:  call running_only
        jp push_bc

_screen:
        ld (iy + FILE_TYPE - SYS),FILE_CODE
        next_char
        ld bc,DISPLAY
        call _push
        ld bc,SCREEN_SIZE
        jr _push

_code:  ld (iy + FILE_TYPE - SYS),FILE_CODE
        next_char
        call optional_number
        this_char
        cp ','
        jp z,next_number
        call is_saving
        jp z,nonsense
        ld bc,0
        jr _push

; As read_file_type, for DATA a() or DATA a$().
read_array_name: section
        next_char
        call find_variable
        push af
        push hl
        bit 5,c
        jp nz,nonsense
        set 7,c
        ld a,FILE_NUMBERS
        bit 6,c
        jr z,_type
        ld a,FILE_STRINGS
_type:  ld (FILE_TYPE),a
        ld b,c
        call expect_open
        call expect_close
        pop hl
        pop af
        call running_only
        ld de,0
        jr c,_missing
        bit 7,(hl)
        call z,_only_for_load   ; a plain string
        inc hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        jr _push
_missing:
        call _only_for_load
        ld h,d
        ld l,e
_push:  ld (DEST),hl
        push de
        ld c,0
        call push_bc
        pop bc
        jp push_bc
_only_for_load:
        ld a,(T_ADDR)
        cp LOADING
        ret z
        jp no_variable

; Pops a name, a start and a length into a new header. Out: IX.
make_header: section
        ld bc,2 * HEADER_SIZE
        call reserve
        push de
        pop ix
        ex de,hl
        ld b,c
        ld a,' '
        call fill
        ld a,(FILE_TYPE)
        ld (ix + 0),a
        call pop_word
        ld (ix + H_LENGTH),c
        ld (ix + H_LENGTH + 1),b
        call pop_word
        ld (ix + H_START),c
        ld (ix + H_START + 1),b
        ld a,(FILE_TYPE)
        cp FILE_CODE
        jr nz,_program_length
        ld (DEST),bc
_program_length:
        ld bc,NO_START_LINE
        and a
        ld hl,(PROG)
        ld de,(VARS)
        call z,distance
        ld (ix + H_PROGRAM_LENGTH),c
        ld (ix + H_PROGRAM_LENGTH + 1),b

        call pop_string
        ld (ix + H_NAME),ANY_NAME
        ld a,b
        or c
        jr z,_not_for_save
        ld hl,NAME_SIZE
        sbc hl,bc
        jr nc,_name
        call _not_for_save
        ld bc,NAME_SIZE
_name:  push ix
        pop hl
        inc hl
        ex de,hl
        ldir
        ret
_not_for_save:
        call is_saving
        ret nz
        fail R_FILE_NAME

save_file: section
        ld a,M_START_TAPE
        call prompt_for_key
        ld e,(ix + H_LENGTH)
        ld d,(ix + H_LENGTH + 1)
        push de
        ld de,HEADER_SIZE
        ld a,HEADER_FLAG
        call _block
        ld b,GAP_FRAMES
_gap:   halt
        djnz _gap
        pop de
        ld ix,(DEST)
        ld a,DATA_FLAG
_block: to_exrom X_SAVE, save_block

; Reads headers, and shows each, until one has the type and name wanted.
; Out: BC its length. Keeps IX.
find_header: section
        push ix
        ld de,HEADER_SIZE
        add ix,de
        ld a,HEADER_FLAG
        scf
        in_exrom X_LOAD, load_block
        pop ix
        jr nc,find_header
        ld a,(ix + FOUND)
        cp FILE_CODE + 1
        jr nc,find_header
        call select_screen
        ld (iy + SCR_CT - SYS),3        ; so that no `scroll?` holds the tape up
        call print_newline
        ld a,(ix + FOUND)
        add a,M_FILE_TYPES
        call print_own_message

        ld a,(ix + FOUND)
        sub (ix + 0)
        ld c,a                  ; stays 0 while the headers agree
        ld e,(ix + H_NAME)
        inc e
        push ix
        ld b,NAME_SIZE
_letter:
        inc ix
        ld a,(ix + FOUND)
        print_a
        ld a,e
        and a
        jr z,_next
        ld a,(ix + FOUND)
        xor (ix + 0)
        or c
        ld c,a
_next:  djnz _letter
        pop ix
        ld a,c
        and a
        jr nz,find_header
        pace 58                 ; RANDOMIZE at a program's start must keep its seed from release to release
        call print_newline
        ld c,(ix + FOUND + H_LENGTH)
        ld b,(ix + FOUND + H_LENGTH + 1)
        ret

; LOAD CODE, and every VERIFY. In: BC the length on the tape.
load_in_place: section
        ld l,(ix + H_LENGTH)
        ld h,(ix + H_LENGTH + 1)
        ld a,h
        or l
        jr z,_address           ; any length will do
        sbc hl,bc
        jp c,tape_error
        jr z,_address
        ld a,(FILE_TYPE)
        cp FILE_CODE
        jp nz,tape_error
_address:
        ld hl,(DEST)
        ld a,h
        or l
        jr nz,load_data
        ld l,(ix + FOUND + H_START)
        ld h,(ix + FOUND + H_START + 1)
; Loads, or verifies, BC bytes at HL.
load_data:
        push hl
        pop ix
        ld d,b
        ld e,c
        ld a,(T_ADDR)
        sub VERIFYING
        add a,$FF
        ld a,DATA_FLAG
        IF !TIMEX
        jp load_or_fail

; Tapes that load over the machine stack bring the address after this call with them.
load_or_fail: section
        ENDIF
        in_exrom X_LOAD, load_block
        ret c
        jp tape_error

; Gives report 4 unless BC bytes will fit in place of those that the first header describes.
; Keeps BC.
check_replacement: section
        push bc
        ld e,(ix + H_LENGTH)
        ld d,(ix + H_LENGTH + 1)
        ld h,b
        ld l,c
        ex de,hl
        call distance
        call nc,check_room
        pop bc
        ret

; In: BC the length on the tape.
load_program: section
        call check_replacement
        ld l,(ix + FOUND + H_START)
        ld h,(ix + FOUND + H_START + 1)
        ld a,h
        cp NOT_A_LINE
        jr c,_start
        bit 7,(iy + PPC + 1 - SYS)
        jr nz,_replace
        ld h,NOT_A_LINE - 1     ; the running program is about to go, so end it
_start: xor a
        call jump_to
_replace:
        ld l,(ix + FOUND + H_PROGRAM_LENGTH)
        ld h,(ix + FOUND + H_PROGRAM_LENGTH + 1)
        push hl
        push bc
        ld hl,(PROG)
        ld de,(E_LINE)
        dec de
        call remove_between
        pop bc
        call make_variable_room
        pop de
        push hl
        add hl,de
        ld (VARS),hl
        pop hl
        dec hl
        ld (DATADD),hl
        inc hl
        jp load_data

; In: BC the length on the tape.
merge_file: section
        ld d,b
        ld e,c
        to_exrom X_MERGE, merge_program

; In: BC the length on the tape.
load_array: section
        ld d,b
        ld e,c
        to_exrom X_LOAD_ARRAY, load_array_file
