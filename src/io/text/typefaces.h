// The fonts that a text can use, in order of preference: the one that it asks for, then every other that is installed.
#ifndef WICK_IO_TEXT_TYPEFACES_H
#define WICK_IO_TEXT_TYPEFACES_H

#include <fontconfig/fontconfig.h>
#include <freetype/freetype.h>
#include <hb.h>

#include <wick/effect.h>

// Text is laid out with this many units to the em, and scaled when it is painted.
#define WICK_EM 65536

typedef struct wick_typeface {
    FT_Face face;
    hb_font_t *font;
} wick_typeface;

typedef struct wick_typefaces {
    FT_Library library;
    FcConfig *config;
    FcFontSet *installed;
    int count;            // Rank 0 is the request's file, if it has one. The installed fonts follow.
    wick_typeface *ranks; // Each is all zeros until it is needed.
    bool ran_out;         // FreeType found no memory, so a font may have been passed over.
} wick_typefaces;

// Release them whether or not this succeeds.
bool wick_typefaces_open(wick_typefaces *typefaces, const wick_text_request *request, wick_error *error);
void wick_typefaces_release(wick_typefaces *typefaces);

// Whether a call of FreeType's succeeded.
bool wick_typefaces_note(wick_typefaces *typefaces, FT_Error status);

// The first rank from `rank` on that has `character`, now open, or -1.
int wick_typefaces_find(wick_typefaces *typefaces, int rank, uint32_t character);

// The rank of the font that was asked for, now open, or -1 if there is none at all.
int wick_typefaces_first(wick_typefaces *typefaces);

#endif
