#include "io/disk_windows.h"

#include <errno.h>
#include <share.h>
#include <wchar.h>

#include "io/disk.h"

bool wick_disk_fail(void)
{
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_NOT_READY:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
        errno = ENOENT;
        break;
    case ERROR_ACCESS_DENIED:
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
        errno = EACCES;
        break;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        errno = EEXIST;
        break;
    case ERROR_INVALID_NAME:
    case ERROR_BAD_PATHNAME:
        errno = EINVAL;
        break;
    case ERROR_FILENAME_EXCED_RANGE:
    case ERROR_INSUFFICIENT_BUFFER:
        errno = ENAMETOOLONG;
        break;
    case ERROR_NO_UNICODE_TRANSLATION:
        errno = EILSEQ;
        break;
    case ERROR_WRITE_PROTECT:
        errno = EROFS;
        break;
    case ERROR_DISK_FULL:
        errno = ENOSPC;
        break;
    case ERROR_BROKEN_PIPE:
    case ERROR_NO_DATA:
        errno = EPIPE;
        break;
    default:
        errno = EIO;
    }
    return false;
}

static bool starts_with(const wchar_t *text, const wchar_t *start)
{
    return wcsncmp(text, start, wcslen(start)) == 0;
}

bool wick_disk_widen(const char *path, wchar_t wide[WICK_WIDE_PATH_SIZE])
{
    // Room for a prefix in front, and for what wick_disk_list puts behind.
    enum {
        FULL_SIZE = WICK_WIDE_PATH_SIZE - 16
    };
    wchar_t given[WICK_WIDE_PATH_SIZE];
    if (!*path) {
        errno = ENOENT;
        return false;
    }
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, given, WICK_WIDE_PATH_SIZE)) {
        return wick_disk_fail();
    }
    DWORD length = GetFullPathNameW(given, FULL_SIZE, wide, NULL);
    if (length == 0) {
        return wick_disk_fail();
    }
    if (length >= FULL_SIZE) {
        errno = ENAMETOOLONG;
        return false;
    }
    if (starts_with(wide, L"\\\\?\\") || starts_with(wide, L"\\\\.\\")) {
        return true;
    }
    bool is_shared = starts_with(wide, L"\\\\");
    const wchar_t *prefix = is_shared ? L"\\\\?\\UNC" : L"\\\\?\\";
    wmemmove(wide + wcslen(prefix), wide + is_shared, length + 1 - is_shared);
    wmemcpy(wide, prefix, wcslen(prefix));
    return true;
}

bool wick_disk_narrow(const wchar_t *wide, char *text, size_t size)
{
    return WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, wide, -1, text, (int)size, NULL, NULL) ||
           wick_disk_fail();
}

wick_disk_entry wick_disk_kind(const char *path)
{
    wchar_t wide[WICK_WIDE_PATH_SIZE];
    if (!wick_disk_widen(path, wide)) {
        return WICK_DISK_NOTHING;
    }
    // NUL, CON and pipes are told by their names, since asking about a pipe would connect to it.
    if (starts_with(wide, L"\\\\.\\") && !wcsstr(wide, L":\\")) {
        return WICK_DISK_STREAM;
    }
    DWORD attributes = GetFileAttributesW(wide);
    if (attributes == INVALID_FILE_ATTRIBUTES) {
        (void)wick_disk_fail();
        return WICK_DISK_NOTHING;
    }
    return attributes & FILE_ATTRIBUTE_DIRECTORY ? WICK_DISK_FOLDER : WICK_DISK_FILE;
}

FILE *wick_disk_open(const char *path)
{
    // Windows would say that permission is denied.
    if (wick_disk_kind(path) == WICK_DISK_FOLDER) {
        errno = EISDIR;
        return NULL;
    }
    wchar_t wide[WICK_WIDE_PATH_SIZE];
    return wick_disk_widen(path, wide) ? _wfsopen(wide, L"rb", _SH_DENYNO) : NULL;
}

void wick_disk_list(const char *folder, void (*visit)(const char *name, void *user), void *user)
{
    wchar_t pattern[WICK_WIDE_PATH_SIZE];
    if (!wick_disk_widen(folder, pattern)) {
        return;
    }
    size_t length = wcslen(pattern);
    wmemcpy(pattern + length - (pattern[length - 1] == L'\\'), L"\\*", 3);
    WIN32_FIND_DATAW entry;
    HANDLE listing = FindFirstFileW(pattern, &entry);
    if (listing == INVALID_HANDLE_VALUE) {
        return;
    }
    do {
        char name[3 * MAX_PATH];
        if (wick_disk_narrow(entry.cFileName, name, sizeof name)) {
            visit(name, user);
        }
    } while (FindNextFileW(listing, &entry));
    FindClose(listing);
}
