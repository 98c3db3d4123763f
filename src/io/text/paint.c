// Scales a laid-out text, and has FreeType fill its outlines.
#include <math.h>
#include <stdlib.h>

#include <wick/io.h>

#include "base/error.h"
#include "effect/text.h"
#include "io/text/layout.h"

#include <freetype/ftbbox.h>
#include <freetype/ftoutln.h>

#define SUBPIXELS 64 // FreeType's units to a pixel.

typedef struct extent {
    double left, bottom, right, top;
} extent;

typedef struct canvas {
    uint8_t *levels;
    ptrdiff_t pitch;
    int width, height;
} canvas;

// It lasts until the typeface's next glyph is loaded.
static FT_Outline *load_outline(wick_typefaces *typefaces, const wick_glyph *glyph, wick_error *error)
{
    FT_Face face = glyph->typeface->face;
    if (!wick_typefaces_note(typefaces, FT_Load_Glyph(face, glyph->index, FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP)) ||
        face->glyph->format != FT_GLYPH_FORMAT_OUTLINE) {
        wick_error_set(error, WICK_ERROR_INVALID, "the font \"%s\" has a damaged glyph",
                       wick_phrase_excerpt(face->family_name ? face->family_name : "", SIZE_MAX).text);
        return NULL;
    }
    return &face->glyph->outline;
}

static bool measure_ink(wick_typefaces *typefaces, const wick_glyphs *glyphs, extent *ink, wick_error *error)
{
    *ink = (extent){INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (size_t i = 0; i < glyphs->count; i++) {
        const wick_glyph *glyph = &glyphs->items[i];
        FT_Outline *outline = load_outline(typefaces, glyph, error);
        if (!outline) {
            return false;
        }
        FT_BBox box;
        if (outline->n_points > 0 && FT_Outline_Get_BBox(outline, &box) == 0) {
            *ink =
                (extent){fmin(ink->left, glyph->x + (double)box.xMin), fmin(ink->bottom, glyph->y + (double)box.yMin),
                         fmax(ink->right, glyph->x + (double)box.xMax), fmax(ink->top, glyph->y + (double)box.yMax)};
        }
    }
    return (ink->left < ink->right && ink->bottom < ink->top) ||
           wick_fail(error, WICK_ERROR_INVALID, "it is empty: none of its characters is visible");
}

// Coverage is added, so that letters that join leave no seam.
static void add_spans(int y, int count, const FT_Span *spans, void *user)
{
    const canvas *to = user;
    uint8_t *row = to->levels + (to->height - 1 - y) * to->pitch;
    for (const FT_Span *span = spans; span < spans + count; span++) {
        for (int x = span->x; x < span->x + span->len; x++) {
            row[x] = (uint8_t)WICK_MIN(row[x] + span->coverage, 255);
        }
    }
}

static int whole_pixels(double length)
{
    // Rounding must not push a fitted text over its box, and any length over the limit is refused alike.
    return (int)WICK_CLAMP(ceil(length - 1e-6), 1, 1e9);
}

static bool paint(const wick_text_request *request, wick_typefaces *typefaces, const wick_glyphs *glyphs,
                  wick_error *error)
{
    extent ink;
    if (!measure_ink(typefaces, glyphs, &ink, error)) {
        return false;
    }
    double width = ink.right - ink.left;
    double height = ink.top - ink.bottom;
    double scale =
        request->size > 0 ? (double)request->size / WICK_EM : fmin(request->width / width, request->height / height);
    canvas to = {.width = whole_pixels(width * scale), .height = whole_pixels(height * scale)};
    // FreeType's spans count in 16 bits.
    if (to.width > INT16_MAX || to.height > INT16_MAX) {
        return wick_fail(error, WICK_ERROR_LIMIT, "it would be %d by %d pixels, far over the limit of %d a side",
                         to.width, to.height, WICK_MAX_GRID_SIZE);
    }
    to.levels = request->create_bitmap(request, to.width, to.height, &to.pitch, error);
    if (!to.levels) {
        return false;
    }
    FT_Raster_Params raster = {
        .flags = FT_RASTER_FLAG_AA | FT_RASTER_FLAG_DIRECT | FT_RASTER_FLAG_CLIP,
        .gray_spans = add_spans,
        .user = &to,
        .clip_box = {0, 0, to.width, to.height},
    };
    for (size_t i = 0; i < glyphs->count; i++) {
        const wick_glyph *glyph = &glyphs->items[i];
        FT_Outline *outline = load_outline(typefaces, glyph, error);
        if (!outline) {
            return false;
        }
        for (int j = 0; j < outline->n_points; j++) {
            FT_Vector *point = &outline->points[j];
            point->x = lround(((double)point->x + glyph->x - ink.left) * scale * SUBPIXELS);
            point->y = lround(((double)point->y + glyph->y - ink.bottom) * scale * SUBPIXELS);
        }
        if (outline->n_points > 0 &&
            !wick_typefaces_note(typefaces, FT_Outline_Render(typefaces->library, outline, &raster))) {
            return wick_fail(error, WICK_ERROR_INVALID, "FreeType could not fill one of its glyphs");
        }
    }
    return true;
}

bool wick_draw_text(const wick_text_request *request, void *user, wick_error *error)
{
    (void)user;
    if (!request->text || !request->font_name || (unsigned)request->align > WICK_ALIGN_RIGHT) {
        return wick_fail(error, WICK_ERROR_INVALID, "a text request needs a text, a font's name and a wick_align");
    }
    wick_typefaces typefaces;
    wick_glyphs glyphs = {0};
    bool done = wick_typefaces_open(&typefaces, request, error) && wick_lay_out(request, &typefaces, &glyphs, error) &&
                paint(request, &typefaces, &glyphs, error);
    free(glyphs.items);
    wick_typefaces_release(&typefaces);
    return typefaces.ran_out ? wick_fail_memory(error) : done;
}
