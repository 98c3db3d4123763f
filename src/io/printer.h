// Builds text.
#ifndef WICK_IO_PRINTER_H
#define WICK_IO_PRINTER_H

#include <wick/base.h>

#include "base/compiler.h"

// All zeros is an empty one. Running out of memory is remembered, and reported at the end.
typedef struct wick_printer {
    char *text;
    size_t length, capacity;
    bool failed;
} wick_printer;

// Fractions follow the locale, so only the command, which sets none, may print them.
WICK_API void wick_print(wick_printer *printer, const char *format, ...) WICK_PRINTF(2, 3);

WICK_API void wick_print_bytes(wick_printer *printer, const void *bytes, size_t size);

// Hands over the text, which is from malloc.
char *wick_printer_finish(wick_printer *printer, wick_error *error);

#endif
