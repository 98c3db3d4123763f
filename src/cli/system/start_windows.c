#include "cli/system/start.h"

#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>

#include "io/disk_windows.h"

// Has the C library expand *.json, as Windows's shells do not.
int _dowildcard = -1;

// The console as it was found. The shell shares it.
static struct {
    UINT code_page; // 0 if it is unchanged.
    HANDLE screen;
    DWORD mode;
} found;

static BOOL WINAPI restore_console(DWORD event)
{
    (void)event;
    if (found.code_page) {
        SetConsoleMode(found.screen, found.mode);
        SetConsoleOutputCP(found.code_page);
    }
    return FALSE;
}

static bool prepare_console(DWORD stream)
{
    found.screen = GetStdHandle(stream);
    if (!GetConsoleMode(found.screen, &found.mode)) {
        return false;
    }
    found.code_page = GetConsoleOutputCP();
    SetConsoleCtrlHandler(restore_console, TRUE);
    SetConsoleOutputCP(CP_UTF8);
    SetConsoleMode(found.screen, found.mode | ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    return true;
}

static bool narrow_arguments(int count, wchar_t **wide, char **arguments)
{
    for (int i = 0; i < count; i++) {
        size_t size = 3 * wcslen(wide[i]) + 1;
        arguments[i] = malloc(size);
        if (!arguments[i] || !wick_disk_narrow(wide[i], arguments[i], size)) {
            return false;
        }
    }
    return true;
}

int wmain(int count, wchar_t **wide)
{
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    // MinGW's printf would hand a console one byte at a time.
    (void)setvbuf(stdout, NULL, _IOFBF, 1 << 16);
    (void)(prepare_console(STD_OUTPUT_HANDLE) || prepare_console(STD_ERROR_HANDLE));

    int status = EXIT_FAILURE;
    char **arguments = calloc((size_t)count + 1, sizeof *arguments);
    if (arguments && narrow_arguments(count, wide, arguments)) {
        status = wick_run(count, arguments);
    } else {
        perror("wick: cannot read the command line");
    }
    for (int i = 0; arguments && i < count; i++) {
        free(arguments[i]);
    }
    free(arguments);
    (void)fflush(stdout);
    restore_console(0);
    return status;
}
