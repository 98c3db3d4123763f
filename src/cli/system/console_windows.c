// start_windows.c has already asked the console for UTF-8 and escape sequences.
#include "cli/system/console.h"

#include <io.h>
#include <windows.h>

#include "base/compiler.h"
#include "cli/system/files.h"

static DWORD found;
static bool is_taken;

static HANDLE handle_of(int descriptor)
{
    return (HANDLE)_get_osfhandle(descriptor); // NOLINT(performance-no-int-to-ptr)
}

// isatty is also true of NUL.
bool wick_is_terminal(int descriptor)
{
    DWORD mode;
    return GetConsoleMode(handle_of(descriptor), &mode);
}

const char *wick_console_obstacle(int descriptor)
{
    DWORD mode;
    return GetConsoleMode(handle_of(descriptor), &mode) && (mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING)
               ? NULL
               : "it is a legacy console; use Windows Terminal, or the console of Windows 10 or later";
}

bool wick_console_has_true_color(void)
{
    return true;
}

bool wick_console_size(int descriptor, int *columns, int *rows)
{
    CONSOLE_SCREEN_BUFFER_INFO screen;
    if (!GetConsoleScreenBufferInfo(handle_of(descriptor), &screen)) {
        return false;
    }
    *columns = screen.srWindow.Right - screen.srWindow.Left + 1;
    *rows = screen.srWindow.Bottom - screen.srWindow.Top + 1;
    return true;
}

bool wick_console_is_file(void)
{
    return GetFileType(handle_of(STDOUT_FILENO)) == FILE_TYPE_DISK;
}

bool wick_console_has_keyboard(void)
{
    return wick_is_terminal(STDOUT_FILENO) && wick_is_terminal(STDIN_FILENO);
}

void wick_console_await_foreground(void)
{
}

void wick_console_take(void)
{
    is_taken = wick_console_has_keyboard() && GetConsoleMode(handle_of(STDIN_FILENO), &found);
    if (is_taken) {
        DWORD kept = found & ~(DWORD)(ENABLE_LINE_INPUT | ENABLE_ECHO_INPUT);
        SetConsoleMode(handle_of(STDIN_FILENO), kept | ENABLE_PROCESSED_INPUT | ENABLE_VIRTUAL_TERMINAL_INPUT);
    }
}

void wick_console_give_back(void)
{
    if (is_taken) {
        SetConsoleMode(handle_of(STDIN_FILENO), found);
    }
}

// There is no asking whether a write would wait.
bool wick_console_wait(bool to_write, bool to_read, int milliseconds, wick_console_events *events)
{
    DWORD patience = to_write ? 0 : (DWORD)milliseconds, outcome = WAIT_TIMEOUT;
    if (to_read) {
        outcome = WaitForSingleObject(handle_of(STDIN_FILENO), patience);
    } else {
        Sleep(patience);
    }
    *events = (wick_console_events){to_write, outcome == WAIT_OBJECT_0, outcome == WAIT_FAILED};
    return true;
}

ptrdiff_t wick_console_write(const char *text, size_t size)
{
    return wick_system_write(STDOUT_FILENO, text, size);
}

// Reading bytes would wait if the events are only of the mouse or the focus.
size_t wick_console_read(char *bytes, size_t size)
{
    INPUT_RECORD events[64];
    DWORD count = 0;
    ReadConsoleInputW(handle_of(STDIN_FILENO), events, (DWORD)WICK_MIN(size, WICK_COUNT_OF(events)), &count);
    size_t length = 0;
    for (DWORD i = 0; i < count; i++) {
        const KEY_EVENT_RECORD *key = &events[i].Event.KeyEvent;
        if (events[i].EventType == KEY_EVENT && key->bKeyDown && key->uChar.UnicodeChar > 0 &&
            key->uChar.UnicodeChar < 0x80) {
            bytes[length++] = (char)key->uChar.UnicodeChar;
        }
    }
    return length;
}
