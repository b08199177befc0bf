; The 8 KB EXROM. It runs in chunk 0, and is assembled with the HOME ROM's symbols.

        include "macros.inc"
        include "home.sym"

        include "exrom/restarts.asm"
        include "common/pulses.asm"
        include "exrom/tape.asm"
        include "exrom/video_mode.asm"
        include "common/set_up.asm"
        include "exrom/cartridges.asm"
        include "common/merge.asm"
        include "common/load_array.asm"
        include "exrom/delete.asm"
        include "common/lines.asm"
        include "exrom/services.asm"

end_of_sections:
        entry X_SAVE, save_bytes
        entry X_TAPE_EXIT, leave_tape
        entry X_LOAD, load_block
        entry $0189, time_two_edges
        entry $018D, time_edge
        entry X_VIDEO_MODE, set_video_mode
        entry X_SET_UP, set_up_variables
        entry X_CARTRIDGE, start_cartridge
        entry X_MERGE, merge_program
        entry X_LOAD_ARRAY, load_array_file
        entry X_DELETE, delete_lines
        entry X_RECALL, recall_line
        entry X_STORE_LINE, store_edit_line
