// Turns a text into glyphs at their places: ordered by ICU, and shaped by HarfBuzz.
#ifndef WICK_IO_TEXT_LAYOUT_H
#define WICK_IO_TEXT_LAYOUT_H

#include "io/text/typefaces.h"

// WICK_EM units to the em, with y up.
typedef struct wick_glyph {
    const wick_typeface *typeface;
    uint32_t index;
    double x, y;
} wick_glyph;

typedef struct wick_glyphs {
    wick_glyph *items; // From malloc.
    size_t count;
} wick_glyphs;

// Free the items whether or not this succeeds.
bool wick_lay_out(const wick_text_request *request, wick_typefaces *typefaces, wick_glyphs *glyphs, wick_error *error);

#endif
