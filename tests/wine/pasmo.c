// Runs Linux's assembler for the tests. Wine's CreateProcess can start a Linux program, but not wait for it.

#include <windows.h>

typedef LONG(WINAPI *Spawn)(char *const arguments[], int waits);

int main(int count, char *arguments[]) {
    Spawn spawn = (Spawn)GetProcAddress(GetModuleHandleA("ntdll"), "__wine_unix_spawnvp");
    arguments[0] = "pasmo";
    return spawn(arguments, TRUE);
}
