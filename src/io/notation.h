// Lays out a setting's lists and objects on lines, in JSON or in another notation.
#ifndef WICK_IO_NOTATION_H
#define WICK_IO_NOTATION_H

#include <wick/effect.h>

#include "io/printer.h"

typedef struct wick_brackets {
    const char *open, *close, *empty;
} wick_brackets;

typedef struct wick_notation {
    wick_brackets list, object;
    const char *before_key, *after_key, *after_member;
    int indent;
    size_t line_width;
    bool is_airy; // A list of several objects always opens out, and what opens out closes on a line of its own.
    void (*print_key)(wick_printer *printer, const char *key);
    void (*print_plain)(wick_printer *printer, wick_setting setting); // Any but a list or an object.
    // NULL, or gives what to print in place of a member of an object. A key of NULL leaves it out.
    wick_setting (*filter)(wick_setting member, const void *context);
    const void *context;
} wick_notation;

wick_notation wick_json_notation(void);

// The top level always opens out. The rest does if it is too long for its line.
void wick_print_lines(wick_printer *printer, const wick_notation *notation, wick_setting setting);

// As JSON, on one line.
void wick_print_setting(wick_printer *printer, wick_setting setting);

// A filter that leaves out what a file need not say of an effect that was read back.
wick_setting wick_drop_default(wick_setting member, const void *context);

#endif
