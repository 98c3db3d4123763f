// How this system spells paths. They are UTF-8, and / always separates folders.
#ifndef WICK_IO_PATH_H
#define WICK_IO_PATH_H

#include <stdbool.h>
#include <stddef.h>

#ifdef _WIN32
#define WICK_WINDOWS_PATHS true
#else
#define WICK_WINDOWS_PATHS false
#endif

static inline bool wick_path_is_separator(char letter)
{
    return letter == '/' || (WICK_WINDOWS_PATHS && letter == '\\');
}

// 2 if the path starts with a drive, such as C:, and otherwise 0.
static inline size_t wick_path_drive_length(const char *path)
{
    return WICK_WINDOWS_PATHS && path[0] && path[1] == ':' ? 2 : 0;
}

// Whether no folder can be put in front of it.
static inline bool wick_path_is_absolute(const char *path)
{
    return wick_path_is_separator(path[0]) || wick_path_drive_length(path) > 0;
}

// Where its last part starts.
static inline size_t wick_path_folder_length(const char *path)
{
    size_t length = wick_path_drive_length(path);
    for (size_t i = length; path[i]; i++) {
        length = wick_path_is_separator(path[i]) ? i + 1 : length;
    }
    return length;
}

// What goes between the first `length` bytes of `folder` and a name in it.
static inline const char *wick_path_joint(const char *folder, size_t length)
{
    return length == 0 || length == wick_path_drive_length(folder) || wick_path_is_separator(folder[length - 1]) ? ""
                                                                                                                 : "/";
}

#endif
