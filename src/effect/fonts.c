#include "effect/fonts.h"

#include <string.h>

#include "base/memory.h"
#include "effect/check.h"
#include "effect/grids.h"

void wick_font_file_release(wick_font_file *file)
{
    if (file && wick_atomic_add(&file->references, -1) == 1) {
        wick_allocator allocator = file->allocator;
        wick_release(&allocator, file);
    }
}

const char *wick_font_extension(const char *name)
{
    static const char *const endings[] = {".ttf", ".otf", ".ttc", ".otc",  ".woff", ".TTF",
                                          ".OTF", ".TTC", ".OTC", ".WOFF", NULL};
    const char *ending = strrchr(name, '.');
    return ending && wick_word_index(endings, ending) >= 0 ? ending : NULL;
}

// The first source that has a font file of this name, or NULL.
static const wick_grid_source *find_font(const wick_description *description, const char *name)
{
    for (wick_source_cursor at = {0}; wick_next_source(description, &at);) {
        if (at.source->font && strcmp(at.source->font_name, name) == 0) {
            return at.source;
        }
    }
    return NULL;
}

static wick_font_file *create_file(const char *name, const wick_assets *assets, const wick_allocator *allocator,
                                   wick_error *error)
{
    if (!assets) {
        wick_error_set(error, WICK_ERROR_INVALID, "a running instance gets a new font only through wick_replace");
        return NULL;
    }
    wick_font font = {0};
    wick_error_set(error, WICK_ERROR_INVALID, "%s",
                   assets->font ? "the font callback did not find it" : "the effect has no font callback");
    if (!assets->font || !assets->font(name, &font, assets->user, error) || !font.data) {
        return NULL;
    }
    wick_font_file *file = wick_allocate(allocator, 1, sizeof *file + font.size);
    if (!file) {
        (void)wick_fail_memory(error);
        return NULL;
    }
    *file = (wick_font_file){.references = 1, .allocator = *allocator, .font = {file + 1, font.size}};
    memcpy(file + 1, font.data, font.size);
    return file;
}

bool wick_fonts_resolve(wick_description *draft, const wick_description *original, const wick_assets *assets,
                        wick_place *place)
{
    for (wick_source_cursor at = {0}; wick_next_source(draft, &at);) {
        const char *name = at.source->font_name;
        if (!wick_font_extension(name) && !strchr(name, '/')) {
            continue;
        }
        const wick_grid_source *twin = find_font(original, name);
        twin = twin ? twin : find_font(draft, name);
        if (twin) {
            wick_atomic_add(&twin->font->references, 1);
            at.source->font = twin->font;
            continue;
        }
        wick_error cause;
        at.source->font = create_file(name, assets, &draft->allocator, &cause);
        if (!at.source->font) {
            wick_place_report(wick_place_at_source(place, draft, at.layer, at.index, "font"), cause.status,
                              "cannot use \"%s\": %s", wick_phrase_excerpt(name, SIZE_MAX).text, cause.message);
            return false;
        }
    }
    return true;
}

const wick_font *wick_fonts_get(const wick_description *description, int index, const char **name)
{
    for (wick_source_cursor at = {0}; index >= 0 && wick_next_source(description, &at);) {
        if (at.source->font && find_font(description, at.source->font_name) == at.source && index-- == 0) {
            *name = at.source->font_name;
            return &at.source->font->font;
        }
    }
    return NULL;
}
