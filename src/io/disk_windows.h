// Between Wick's UTF-8 and the wide strings of Windows. These functions leave the cause of a failure in errno.
#ifndef WICK_IO_DISK_WINDOWS_H
#define WICK_IO_DISK_WINDOWS_H

#include <windows.h>

#include <wick/base.h>

#define WICK_WIDE_PATH_SIZE 4096

// Gives an absolute path, in a form that is free of the limit of 260 characters.
WICK_API bool wick_disk_widen(const char *path, wchar_t wide[WICK_WIDE_PATH_SIZE]);

WICK_API bool wick_disk_narrow(const wchar_t *wide, char *text, size_t size);

// Puts the nearest value to GetLastError() in errno, and returns false.
WICK_API bool wick_disk_fail(void);

#endif
