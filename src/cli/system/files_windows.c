#include "cli/system/files.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <string.h>
#include <wchar.h>

#include "base/error.h"
#include "io/disk.h"
#include "io/disk_windows.h"

enum {
    RENAME_TRIES = 20,
    RENAME_PAUSE_MILLISECONDS = 25,
};

static HANDLE handle_of(int descriptor)
{
    return (HANDLE)_get_osfhandle(descriptor); // NOLINT(performance-no-int-to-ptr)
}

// NULL on failure.
static HANDLE open_handle(const char *path, DWORD access, DWORD creation, DWORD flags)
{
    wchar_t wide[WICK_WIDE_PATH_SIZE];
    if (!wick_disk_widen(path, wide)) {
        return NULL;
    }
    HANDLE file =
        CreateFileW(wide, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL, creation, flags, NULL);
    return file != INVALID_HANDLE_VALUE || wick_disk_fail() ? file : NULL;
}

// Only to ask about it. It may be a folder.
static HANDLE look_at(const char *path, DWORD flags)
{
    return open_handle(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS | flags);
}

static void close_handle(HANDLE file)
{
    if (file) {
        CloseHandle(file);
    }
}

int wick_system_open(const char *path, wick_opening opening)
{
    HANDLE file = opening == WICK_OPEN_STREAM ? open_handle(path, GENERIC_WRITE, OPEN_EXISTING, 0)
                                              : open_handle(path, GENERIC_READ | GENERIC_WRITE,
                                                            opening == WICK_OPEN_NEW ? CREATE_NEW : OPEN_EXISTING,
                                                            FILE_FLAG_OPEN_REPARSE_POINT);
    int descriptor = file ? _open_osfhandle((intptr_t)file, _O_BINARY | _O_NOINHERIT) : -1;
    if (descriptor < 0) {
        close_handle(file);
    }
    return descriptor;
}

int wick_system_open_nameless(wick_error *error)
{
    wick_fail(error, WICK_ERROR_SYSTEM, "on Windows an animation cannot go to a pipe or a device; write it to a file");
    return -1;
}

ptrdiff_t wick_system_write(int descriptor, const void *bytes, size_t size)
{
    DWORD written = 0, most = 1 << 24; // Network drives refuse much more.
    return WriteFile(handle_of(descriptor), bytes, (DWORD)WICK_MIN(size, most), &written, NULL) || wick_disk_fail()
               ? (ptrdiff_t)written
               : -1;
}

bool wick_system_lock(int descriptor)
{
    // A byte far past the end, since no other program could write a locked one.
    return LockFile(handle_of(descriptor), 0, 0x7fffffff, 1, 0) || GetLastError() != ERROR_LOCK_VIOLATION;
}

void wick_system_copy_permissions(int descriptor, const char *path)
{
    (void)descriptor, (void)path; // A file takes its folder's.
}

static bool is_same(HANDLE file, HANDLE other)
{
    BY_HANDLE_FILE_INFORMATION first, second;
    return file && other && GetFileInformationByHandle(file, &first) && GetFileInformationByHandle(other, &second) &&
           first.dwVolumeSerialNumber == second.dwVolumeSerialNumber && first.nFileIndexHigh == second.nFileIndexHigh &&
           first.nFileIndexLow == second.nFileIndexLow;
}

bool wick_system_is_at(int descriptor, const char *path)
{
    HANDLE named = look_at(path, FILE_FLAG_OPEN_REPARSE_POINT);
    bool same = is_same(handle_of(descriptor), named);
    close_handle(named);
    return same;
}

bool wick_file_is_same(const char *path, const char *other)
{
    if (wick_disk_kind(path) == WICK_DISK_STREAM || wick_disk_kind(other) == WICK_DISK_STREAM) {
        return false;
    }
    HANDLE first = look_at(path, 0), second = look_at(other, 0);
    bool same = is_same(first, second);
    close_handle(first);
    close_handle(second);
    return same;
}

bool wick_system_can_write(const char *path)
{
    wick_disk_entry kind = wick_disk_kind(path);
    if (kind != WICK_DISK_FILE) {
        return kind != WICK_DISK_NOTHING;
    }
    wchar_t wide[WICK_WIDE_PATH_SIZE];
    return wick_disk_widen(path, wide) && _waccess(wide, W_OK) == 0;
}

bool wick_system_remove(const char *path)
{
    wchar_t wide[WICK_WIDE_PATH_SIZE];
    return wick_disk_widen(path, wide) && (DeleteFileW(wide) || wick_disk_fail());
}

// An open file cannot be replaced, and virus scanners and image viewers open each new one for a moment.
bool wick_system_rename(const char *path, const char *replaced)
{
    wchar_t from[WICK_WIDE_PATH_SIZE], to[WICK_WIDE_PATH_SIZE];
    if (!wick_disk_widen(path, from) || !wick_disk_widen(replaced, to)) {
        return false;
    }
    for (int tries = 1; !MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING); tries++) {
        (void)wick_disk_fail();
        if (errno != EACCES || tries == RENAME_TRIES) {
            return false;
        }
        Sleep(RENAME_PAUSE_MILLISECONDS);
    }
    return true;
}

bool wick_system_add_name(const char *path, const char *second_name)
{
    wchar_t first[WICK_WIDE_PATH_SIZE], second[WICK_WIDE_PATH_SIZE];
    return wick_disk_widen(path, first) && wick_disk_widen(second_name, second) &&
           (CreateHardLinkW(second, first, NULL) || CopyFileW(first, second, TRUE) || wick_disk_fail());
}

// With links followed. Some virtual drives cannot tell, and then it is just the absolute path.
static bool find_final_path(const char *path, wchar_t final[WICK_WIDE_PATH_SIZE])
{
    HANDLE file = look_at(path, 0);
    if (!file) {
        return false;
    }
    DWORD length = GetFinalPathNameByHandleW(file, final, WICK_WIDE_PATH_SIZE, 0);
    CloseHandle(file);
    return (length > 0 && length < WICK_WIDE_PATH_SIZE) || wick_disk_widen(path, final);
}

bool wick_system_read_link(const char *path, char link[WICK_PATH_SIZE])
{
    wchar_t wide[WICK_WIDE_PATH_SIZE];
    WIN32_FIND_DATAW entry;
    if (wick_disk_kind(path) == WICK_DISK_NOTHING || !wick_disk_widen(path, wide)) {
        return false;
    }
    HANDLE found = FindFirstFileW(wide, &entry);
    bool is_link = found != INVALID_HANDLE_VALUE && FindClose(found) &&
                   (entry.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) &&
                   entry.dwReserved0 == IO_REPARSE_TAG_SYMLINK;
    errno = EINVAL;
    return is_link && find_final_path(path, wide) && wick_disk_narrow(wide, link, WICK_PATH_SIZE);
}

bool wick_system_real_folder(const char *folder, char real[WICK_PATH_SIZE])
{
    wchar_t final[WICK_WIDE_PATH_SIZE];
    if (!find_final_path(folder, final) || !wick_disk_narrow(final + wcslen(L"\\\\?\\"), real, WICK_PATH_SIZE)) {
        return false;
    }
    int in_root = strncmp(real, "UNC\\", 4) == 0 ? 2 : 0; // As in UNC\server\share.
    for (char *slash = strchr(real, '\\'); slash; slash = strchr(slash + 1, '\\')) {
        if (in_root-- <= 0) {
            *slash = '/';
        }
    }
    size_t length = strlen(real);
    real[length - (real[length - 1] == '/')] = '\0';
    return true;
}
