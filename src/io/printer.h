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

// Not for fractions, which would follow the locale.
void wick_print(wick_printer *printer, const char *format, ...) WICK_PRINTF(2, 3);

// Hands over the text, which is from malloc.
char *wick_printer_finish(wick_printer *printer, wick_error *error);

#endif
