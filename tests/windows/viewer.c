// Holds a file open until it is stopped, as a PDF viewer does. Usage: viewer FILE read|none
#include <stdio.h>
#include <string.h>
#include <windows.h>

int main(int count, char **words) {
    if (count != 3) return 2;
    DWORD sharing = strcmp(words[2], "read") == 0 ? FILE_SHARE_READ : 0;
    HANDLE file = CreateFileA(words[1], GENERIC_READ, sharing, NULL, OPEN_EXISTING, 0, NULL);
    if (file == INVALID_HANDLE_VALUE) return 1;
    puts("open");
    fflush(stdout);
    Sleep(INFINITE);
}
