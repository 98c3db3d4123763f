// Reading a whole file.
#ifndef WICK_IO_FILE_H
#define WICK_IO_FILE_H

#include <wick/base.h>

// Returns memory from malloc. A message gives the cause but not the path. Pipes work too.
void *wick_file_read(const char *path, size_t limit, size_t *size, wick_error *error);

bool wick_file_check_size(size_t size, size_t limit, wick_error *error);

#endif
