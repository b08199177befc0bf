; The machine and its memory, as programs expect to find them.

; Ports
PORT_CHUNKS     equ $F4         ; setting bit n switches chunk n away from HOME
PORT_AY_SELECT  equ $F5
PORT_AY_DATA    equ $F6
PORT_PRINTER    equ $FB
PORT_IO         equ $FE         ; keys and EAR in; border, MIC and speaker out
PORT_CONTROL    equ $FF         ; video mode; bit 7 chooses EXROM over DOCK
MIC             equ $08
SPEAKER         equ $10
EXROM_BIT       equ $80
AY_MIXER        equ 7
AY_STICKS       equ 14

; RAM
DISPLAY         equ $4000
ATTRIBUTES      equ $5800
PRINTER_BUFFER  equ $5B00
SYSCON_TABLE    equ $5EEA
STACK_BASE      equ $6200
STACK_SIZE      equ $200
        IF TIMEX
FIRST_CHANNEL   equ $6840
        ELSE
FIRST_CHANNEL   equ $5CB6
        ENDIF
UDG_SIZE        equ 21 * 8

; The routines that are kept in RAM start at MSTBOT. These are sizes and offsets.
RESIDENT_SIZE   equ FIRST_CHANNEL - STACK_BASE
RESIDENT_CODE_SIZE equ $56B
RESIDENT_INTERRUPT equ $0AE
RESIDENT_JUMP   equ $372
RESIDENT_COPY   equ $522

; The numbers of the dispatcher's services
S_VIDEO_MODE    equ 8
FIRST_SERVICE   equ 25          ; of those in the HOME ROM
LAST_SERVICE    equ 145

; While the second display file is open, the stack and the resident routines are at the top of RAM.
SECOND_DISPLAY  equ $6000
SECOND_DISPLAY_END equ $7B00
HIGH_STACK_BASE equ $F9C0

HOME_BANK       equ $FF
EXROM_BANK      equ $FE
DOCK_BANK       equ $00

; The headers of cartridges, as copied to the SYSCON table
LROS            equ 1           ; the second byte of each header
AROS            equ 2
AROS_HEADER     equ SYSCON_TABLE
AROS_TYPE       equ AROS_HEADER + 1
AROS_START      equ AROS_HEADER + 2
AROS_MASK       equ AROS_HEADER + 4
AROS_AUTOSTART  equ AROS_HEADER + 5
AROS_RESERVE    equ AROS_HEADER + 6
LROS_HEADER     equ AROS_HEADER + 8 ; without its first byte
LROS_START      equ LROS_HEADER + 1
LROS_MASK       equ LROS_HEADER + 3
ROWS            equ 24
COLUMNS         equ 32
PLOT_HEIGHT     equ 176

; System variables
KSTATE          equ $5C00       ; two slots: key, frames left, frames to repeat, code
LAST_K          equ $5C08
REPDEL          equ $5C09
REPPER          equ $5C0A
DEFADD          equ $5C0B       ; the arguments of the FN being evaluated, or 0
K_DATA          equ $5C0D       ; the operand of a colour key
TVDATA          equ $5C0E       ; a control code being printed, and its first operand
STRMS           equ $5C10
CHARS           equ $5C36
RASP            equ $5C38
PIP             equ $5C39
ERR_NR          equ $5C3A
FLAGS           equ $5C3B
TV_FLAG         equ $5C3C
ERR_SP          equ $5C3D
LIST_SP         equ $5C3F
MODE            equ $5C41
NEWPPC          equ $5C42
NSPPC           equ $5C44
PPC             equ $5C45
SUBPPC          equ $5C47
BORDCR          equ $5C48
E_PPC           equ $5C49
VARS            equ $5C4B       ; from here to STKEND, pointers that move with memory
DEST            equ $5C4D
CHANS           equ $5C4F
CURCHL          equ $5C51
PROG            equ $5C53
NXTLIN          equ $5C55
DATADD          equ $5C57
E_LINE          equ $5C59
K_CUR           equ $5C5B
CH_ADD          equ $5C5D
X_PTR           equ $5C5F
WORKSP          equ $5C61
STKBOT          equ $5C63
STKEND          equ $5C65
BREG            equ $5C67
MEM             equ $5C68
FLAGS2          equ $5C6A
DF_SZ           equ $5C6B
S_TOP           equ $5C6C
OLDPPC          equ $5C6E
OSPPC           equ $5C70
FLAGX           equ $5C71
STRLEN          equ $5C72
T_ADDR          equ $5C74
SEED            equ $5C76
FRAMES          equ $5C78
UDG             equ $5C7B
COORDS          equ $5C7D
P_POSN          equ $5C7F
PR_CC           equ $5C80
ECHO_E          equ $5C82
DF_CC           equ $5C84
DFCCL           equ $5C86
S_POSN          equ $5C88       ; 33 - column, then 24 - row
SPOSNL          equ $5C8A       ; as S_POSN, counted from the top of the lower screen
SCR_CT          equ $5C8C
ATTR_P          equ $5C8D
MASK_P          equ $5C8E
ATTR_T          equ $5C8F
MASK_T          equ $5C90
P_FLAG          equ $5C91
MEMBOT          equ $5C92
NMIADD          equ $5CB0
RAMTOP          equ $5CB2
P_RAMT          equ $5CB4
ERRLN           equ $5CB6       ; from here on, only on a 2068
ERRC            equ $5CB8
ERRS            equ $5CBA
ERRT            equ $5CBB
SYSCON          equ $5CBC
MAXBNK          equ $5CBE
CURCBN          equ $5CBF
MSTBOT          equ $5CC0
VIDMOD          equ $5CC2
ARSBUF          equ $5CC4
ARSFLG          equ $5CC6
ADATLN          equ $5CC7       ; for BASIC in a cartridge, in place of DATADD
DTLNLN          equ $5CC9       ; for BASIC in a cartridge, in place of NXTLIN
STRMNM          equ $5CCB

SYS             equ ERR_NR

; Flags, for testf, setf and resf
AFTER_SPACE     equ (FLAGS - SYS) * 8 + 0       ; a keyword needs no space before it
TO_PRINTER      equ (FLAGS - SYS) * 8 + 1
PAST_KEYWORD    equ (FLAGS - SYS) * 8 + 2       ; L mode, at the character being listed
L_CURSOR        equ (FLAGS - SYS) * 8 + 3
TIMEX_KEYWORDS  equ (FLAGS - SYS) * 8 + 4
NEW_KEY         equ (FLAGS - SYS) * 8 + 5
NUMERIC         equ (FLAGS - SYS) * 8 + 6
RUNNING         equ (FLAGS - SYS) * 8 + 7       ; clear while syntax is being checked
LOWER_SCREEN    equ (TV_FLAG - SYS) * 8 + 0
REDRAW_LINE     equ (TV_FLAG - SYS) * 8 + 3
AUTO_LISTING    equ (TV_FLAG - SYS) * 8 + 4
CLEAR_AT_KEY    equ (TV_FLAG - SYS) * 8 + 5
NO_JUMP         equ (NSPPC - SYS) * 8 + 7
LISTING_SHOWN   equ (FLAGS2 - SYS) * 8 + 0
PRINTER_USED    equ (FLAGS2 - SYS) * 8 + 1
IN_QUOTES       equ (FLAGS2 - SYS) * 8 + 2
CAPS_LOCK       equ (FLAGS2 - SYS) * 8 + 3
CHANNEL_K       equ (FLAGS2 - SYS) * 8 + 4
DELETE_HELD     equ (FLAGS2 - SYS) * 8 + 5
WHOLE_STRING    equ (FLAGX - SYS) * 8 + 0
NEW_VARIABLE    equ (FLAGX - SYS) * 8 + 1
IN_INPUT        equ (FLAGX - SYS) * 8 + 5
INPUT_NUMERIC   equ (FLAGX - SYS) * 8 + 6
INPUT_LINE      equ (FLAGX - SYS) * 8 + 7
OVER_ON         equ (P_FLAG - SYS) * 8 + 0
INVERSE_ON      equ (P_FLAG - SYS) * 8 + 2
INK_9           equ (P_FLAG - SYS) * 8 + 4
PAPER_9         equ (P_FLAG - SYS) * 8 + 6
TRAP_HANDLING   equ (ERRLN + 1 - SYS) * 8 + 6
TRAP_ARMED      equ (ERRLN + 1 - SYS) * 8 + 7

BASIC_AROS      equ $80         ; in ARSFLG
NUMERIC_BIT     equ 1 << (NUMERIC & 7)
TEMPORARY_BITS  equ %01010101   ; of P_FLAG; the permanent bit is above each
INK_BITS        equ %00000111
PAPER_BITS      equ %00111000
BRIGHT_BIT      equ %01000000
FLASH_BIT       equ %10000000

; Streams that the system keeps for itself, and those that statements use
STREAM_KEYBOARD equ -3
STREAM_SCREEN   equ -2
STREAM_EDIT     equ -1
STREAM_INPUT    equ 1
STREAM_PRINT    equ 2
STREAM_LPRINT   equ 3

; Programs and variables
NUMBER_SIZE     equ 5
NUMBER_MARK     equ $0E         ; before the hidden value of a literal
END_MARK        equ $80         ; after the variables, and after the edit line
LINE_HEADER     equ 4           ; a number and a length
NOT_A_LINE      equ $40         ; a line number's high byte is below this
DIRECT_LINE     equ $FFFE       ; PPC while a typed command runs
LAST_LINE       equ 9999

; A variable's first byte is its kind plus its letter, 1 to 26.
LETTER_BITS     equ $1F
KIND_BITS       equ $E0
V_STRING        equ $40
V_NUMBER        equ $60
V_NUMBER_ARRAY  equ $80
V_LONG_NAME     equ $A0
V_STRING_ARRAY  equ $C0
V_FOR           equ $E0
LOOP_SIZE       equ 13          ; what FOR adds to a number: limit, step, line, statement

; Control codes
C_COMMA         equ 6
C_EDIT          equ 7
C_LEFT          equ 8
C_RIGHT         equ 9
C_DOWN          equ 10
C_UP            equ 11
C_DELETE        equ 12
CR              equ 13
C_EXTEND        equ 14
C_GRAPHICS      equ 15
C_INK           equ 16
C_PAPER         equ 17
C_FLASH         equ 18
C_BRIGHT        equ 19
C_INVERSE       equ 20
C_OVER          equ 21
C_AT            equ 22
C_TAB           equ 23
QUOTE           equ '"'
APOSTROPHE      equ 39
FIRST_BLOCK     equ 128
FIRST_UDG       equ 144

; Reports
R_OK            equ 0
R_NEXT_WITHOUT_FOR equ 1
R_NO_VARIABLE   equ 2
R_SUBSCRIPT     equ 3
R_NO_MEMORY     equ 4
R_OFF_SCREEN    equ 5
R_TOO_BIG       equ 6
R_NO_GO_SUB     equ 7
R_END_OF_FILE   equ 8
R_STOP          equ 9
R_ARGUMENT      equ 10
R_RANGE         equ 11
R_NONSENSE      equ 12
R_BREAK_REPEATS equ 13
R_NO_DATA       equ 14
R_FILE_NAME     equ 15
R_NO_ROOM       equ 16
R_STOP_IN_INPUT equ 17
R_FOR_WITHOUT_NEXT equ 18
R_DEVICE        equ 19
R_COLOUR        equ 20
R_BREAK         equ 21
R_RAMTOP        equ 22
R_LOST          equ 23
R_STREAM        equ 24
R_NO_DEF_FN     equ 25
R_PARAMETER     equ 26
R_TAPE          equ 27
R_NO_LROS       equ 28

; The EXROM's documented addresses
X_SAVE          equ $0068
X_TAPE_EXIT     equ $00E5
X_LOAD          equ $00FC
X_VIDEO_MODE    equ $0E8E

; The addresses at which the HOME ROM calls the EXROM
X_SET_UP        equ $1E00
X_CARTRIDGE     equ $1E03
X_MERGE         equ $1E06
X_LOAD_ARRAY    equ $1E09
X_DELETE        equ $1E0C
X_RECALL        equ $1E0F
X_STORE_LINE    equ $1E12
