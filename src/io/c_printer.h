// Builds C text, which also reads as C++.
#ifndef WICK_IO_C_PRINTER_H
#define WICK_IO_C_PRINTER_H

#include "io/printer.h"

// Enough for the longest name that a file can have.
#define WICK_IDENTIFIER_SIZE 528

typedef struct wick_identifier {
    char text[WICK_IDENTIFIER_SIZE];
} wick_identifier;

// Makes any name the start of identifiers that are neither Wick's nor the C library's. It may be NULL.
wick_identifier wick_identifier_from(const char *name);

// As ASCII, so that the bytes do not depend on the character set that a compiler expects.
void wick_print_c_string(wick_printer *printer, const char *text);

// It keeps every bit.
void wick_print_c_float(wick_printer *printer, float number);

// Comes before item `index` of a long list that has `per_line` on a line.
void wick_print_c_gap(wick_printer *printer, size_t index, size_t per_line, int indent);

#endif
