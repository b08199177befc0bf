// Presses Ctrl+C in the console of the process with the given id. Safe Rust has no way to do that.

#include <stdlib.h>
#include <windows.h>

int main(int count, char *arguments[]) {
    FreeConsole();
    BOOL is_pressed = AttachConsole(atoi(arguments[1])) && SetConsoleCtrlHandler(NULL, TRUE) &&
                      GenerateConsoleCtrlEvent(CTRL_C_EVENT, 0);
    return !is_pressed;
}
