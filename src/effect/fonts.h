// The font files that an effect names. It keeps them, so that its text can change wherever they came from.
#ifndef WICK_EFFECT_FONTS_H
#define WICK_EFFECT_FONTS_H

#include "effect/description.h"
#include "effect/place.h"

// Immutable, and shared by reference count. The data follows it in memory.
typedef struct wick_font_file {
    wick_atomic references;
    wick_allocator allocator;
    wick_font font;
} wick_font_file;

// The end of `name`, such as ".otf", if it is that of a font file. Otherwise NULL.
WICK_API const char *wick_font_extension(const char *name);

// Accepts NULL.
void wick_font_file_release(wick_font_file *file);

// As wick_materials_resolve.
bool wick_fonts_resolve(wick_description *draft, const wick_description *original, const wick_assets *assets,
                        wick_place *place);

// Runs the text callback. If that gives no bitmap, `error` says so, whatever it returns.
bool wick_fonts_draw(const wick_assets *assets, const wick_text_request *request, wick_error *error);

// As wick_effect_font.
const wick_font *wick_fonts_get(const wick_description *description, int index, const char **name);

#endif
