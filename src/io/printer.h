// Builds text, and JSON in particular.
#ifndef WICK_IO_PRINTER_H
#define WICK_IO_PRINTER_H

#include <wick/effect.h>

#include "base/compiler.h"

// All zeros is an empty one. Running out of memory is remembered, and reported at the end.
typedef struct wick_printer {
    char *text;
    size_t length, capacity;
    bool failed;
    // NULL, or what to print in place of a member that is a default, a text or a list. A key of NULL leaves it out.
    wick_setting (*filter)(wick_setting member, const void *context);
    const void *context;
} wick_printer;

// Not for fractions, which would follow the locale.
void wick_print(wick_printer *printer, const char *format, ...) WICK_PRINTF(2, 3);

// The bytes so far on the last line.
size_t wick_printer_column(const wick_printer *printer);

// Whether a file leaves out this member of an object that was read back.
bool wick_member_goes_unsaid(wick_setting member);

// On one line.
void wick_print_setting(wick_printer *printer, wick_setting setting);

// On as many lines as it needs, ending in a line break.
void wick_print_document(wick_printer *printer, wick_setting setting);

// Hands over the text, which is from malloc.
char *wick_printer_finish(wick_printer *printer, wick_error *error);

#endif
