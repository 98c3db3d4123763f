#include "effect/fonts.h"

#include <string.h>

#include "base/memory.h"
#include "effect/check.h"
#include "effect/shapes.h"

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

// A property that may name a font. Start from all zeros, and call next_slot before each.
typedef struct slot {
    const char *name;
    wick_font_file **file;
    int layer;
    int passed; // How many of the layer's properties have been looked at: its shapes', then one for each source.
} slot;

static bool next_slot(const wick_description *description, slot *at)
{
    for (; at->layer < description->layer_count; at->layer++, at->passed = 0) {
        wick_layer_description *layer = &description->layers[at->layer];
        int shapes = wick_shape_count(layer), item = at->passed++;
        if (item < shapes) {
            at->name = wick_shape_of(layer, item)->font_name;
            at->file = &wick_shape_of(layer, item)->font;
            return true;
        }
        if (item - shapes < layer->grid.sources.count) {
            at->name = layer->grid.sources.items[item - shapes].font_name;
            at->file = &layer->grid.sources.items[item - shapes].font;
            return true;
        }
    }
    return false;
}

// Where the first font file of this name is kept, or NULL.
static wick_font_file **find_font(const wick_description *description, const char *name)
{
    for (slot at = {0}; next_slot(description, &at);) {
        if (*at.file && strcmp(at.name, name) == 0) {
            return at.file;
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
    for (slot at = {0}; next_slot(draft, &at);) {
        if (!wick_font_extension(at.name) && !strchr(at.name, '/')) {
            continue;
        }
        wick_font_file **twin = find_font(original, at.name);
        twin = twin ? twin : find_font(draft, at.name);
        if (twin) {
            wick_atomic_add(&(*twin)->references, 1);
            *at.file = *twin;
            continue;
        }
        wick_error cause;
        *at.file = create_file(at.name, assets, &draft->allocator, &cause);
        if (!*at.file) {
            wick_place_report(wick_layer_is_grid(&draft->layers[at.layer])
                                  ? wick_place_at_source(place, draft, at.layer, at.passed - 2, "font")
                                  : wick_place_at_shape(place, draft, at.layer, at.passed - 1, "font"),
                              cause.status, "cannot use \"%s\": %s", wick_phrase_excerpt(at.name, SIZE_MAX).text,
                              cause.message);
            return false;
        }
    }
    return true;
}

bool wick_fonts_draw(const wick_assets *assets, const wick_text_request *request, wick_error *error)
{
    if (!assets || !assets->text) {
        return wick_fail(error, WICK_ERROR_INVALID, "%s",
                         assets ? "the effect has no text callback; wick_io has one, wick_draw_text"
                                : "a running instance gets new text only through wick_replace");
    }
    wick_error_set(error, WICK_ERROR_INVALID, "the text callback gave no bitmap");
    return assets->text(request, assets->user, error);
}

const wick_font *wick_fonts_get(const wick_description *description, int index, const char **name)
{
    for (slot at = {0}; index >= 0 && next_slot(description, &at);) {
        if (*at.file && find_font(description, at.name) == at.file && index-- == 0) {
            *name = at.name;
            return &(*at.file)->font;
        }
    }
    return NULL;
}
