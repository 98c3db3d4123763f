#include "io/text/layout.h"

#include <stdlib.h>

#include <unicode/ubidi.h>
#include <unicode/ustring.h>

#include "base/error.h"

#define LINE_HEIGHT (1.25 * WICK_EM)

typedef struct typesetter {
    wick_typefaces *typefaces;
    int first_rank;
    wick_glyphs *glyphs;
    double x, y; // The pen.
    wick_error *error;
    int length;
    UChar text[WICK_MAX_TEXT + 1];
} typesetter;

// A part of a line with one direction and one script, in units of UTF-16.
typedef struct run {
    int start, end;
    bool backward;
    hb_script_t script;
} run;

static uint32_t next_character(const typesetter *self, int *at)
{
    UChar32 character;
    U16_NEXT(self->text, *at, self->length, character);
    return (uint32_t)character;
}

// Names the first character that no font has, or else the first of a cluster that no one font has whole.
static bool refuse_missing(typesetter *self, run part)
{
    int start = part.start;
    for (int at = part.start; at < part.end;) {
        int here = at;
        if (wick_typefaces_find(self->typefaces, 0, next_character(self, &at)) < 0) {
            start = here;
            break;
        }
    }
    int end = start;
    uint32_t character = next_character(self, &end);
    char shown[U8_MAX_LENGTH + 1] = "";
    UErrorCode status = U_ZERO_ERROR;
    if (u_isgraph((UChar32)character)) {
        u_strToUTF8(shown, sizeof shown, NULL, self->text + start, end - start, &status);
    }
    return wick_fail(self->error, WICK_ERROR_INVALID,
                     "no font has a glyph for U+%04X%s%s; install a font that has its outline, or name one in \"font\"",
                     character, shown[0] ? " " : "", shown);
}

static bool shape(typesetter *self, run part, int rank);

// Tries the best font after `rank` that has any of the part's characters.
static bool fall_back(typesetter *self, run part, int rank)
{
    int best = -1;
    for (int at = part.start; at < part.end;) {
        int found = wick_typefaces_find(self->typefaces, rank + 1, next_character(self, &at));
        best = found >= 0 && (best < 0 || found < best) ? found : best;
    }
    return best >= 0 ? shape(self, part, best) : refuse_missing(self, part);
}

static bool add_glyphs(typesetter *self, hb_buffer_t *buffer, unsigned first, unsigned end, int rank)
{
    wick_glyphs *glyphs = self->glyphs;
    wick_glyph *grown = realloc(glyphs->items, (glyphs->count + end - first) * sizeof *grown);
    if (!grown) {
        return wick_fail_memory(self->error);
    }
    glyphs->items = grown;
    const hb_glyph_info_t *shaped = hb_buffer_get_glyph_infos(buffer, NULL);
    const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(buffer, NULL);
    for (unsigned i = first; i < end; i++) {
        grown[glyphs->count++] = (wick_glyph){&self->typefaces->ranks[rank], shaped[i].codepoint,
                                              self->x + places[i].x_offset, self->y + places[i].y_offset};
        self->x += places[i].x_advance;
    }
    return true;
}

// The end of the cluster that starts at glyph `first`. `whole` says whether the font has all of it.
static unsigned end_of_cluster(const hb_glyph_info_t *shaped, unsigned first, unsigned count, bool *whole)
{
    *whole = true;
    unsigned end = first;
    for (; end < count && shaped[end].cluster == shaped[first].cluster; end++) {
        *whole = *whole && shaped[end].codepoint != 0;
    }
    return end;
}

// Adds the stretches of clusters that the font has, from left to right, and gives the others to another font.
static bool add_clusters(typesetter *self, hb_buffer_t *buffer, run part, int rank)
{
    unsigned count = 0;
    const hb_glyph_info_t *shaped = hb_buffer_get_glyph_infos(buffer, &count);
    for (unsigned first = 0; first < count;) {
        bool whole;
        unsigned end = end_of_cluster(shaped, first, count, &whole);
        for (bool next_whole = whole; end < count && next_whole == whole;) {
            unsigned next_end = end_of_cluster(shaped, end, count, &next_whole);
            end = next_whole == whole ? next_end : end;
        }
        run stretch = part;
        stretch.start = (int)shaped[part.backward ? end - 1 : first].cluster;
        if (part.backward ? first > 0 : end < count) {
            stretch.end = (int)shaped[part.backward ? first - 1 : end].cluster;
        }
        if (!(whole ? add_glyphs(self, buffer, first, end, rank) : fall_back(self, stretch, rank))) {
            return false;
        }
        first = end;
    }
    return true;
}

static bool shape(typesetter *self, run part, int rank)
{
    hb_buffer_t *buffer = hb_buffer_create();
    hb_buffer_add_utf16(buffer, self->text, self->length, (unsigned)part.start, part.end - part.start);
    hb_buffer_set_direction(buffer, part.backward ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, part.script);
    hb_shape(self->typefaces->ranks[rank].font, buffer, NULL, 0);
    bool done = hb_buffer_allocation_successful(buffer) ? add_clusters(self, buffer, part, rank)
                                                        : wick_fail_memory(self->error);
    hb_buffer_destroy(buffer);
    return done;
}

// Splits a run of one direction where its script changes. Spaces, digits and marks stay with their neighbors.
static bool shape_scripts(typesetter *self, run whole)
{
    run part = whole;
    part.script = HB_SCRIPT_COMMON;
    part.end = whole.start;
    for (int at = whole.start; at < whole.end; part.end = at) {
        hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), next_character(self, &at));
        if (script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED) {
            continue;
        }
        if (part.script != HB_SCRIPT_COMMON && script != part.script) {
            whole.start = part.end;
            return whole.backward ? shape_scripts(self, whole) && shape(self, part, self->first_rank)
                                  : shape(self, part, self->first_rank) && shape_scripts(self, whole);
        }
        part.script = script;
    }
    return shape(self, part, self->first_rank);
}

static bool set_line(typesetter *self, int start, int end, wick_align align)
{
    UErrorCode status = U_ZERO_ERROR;
    UBiDi *order = ubidi_openSized(end - start, 0, &status);
    ubidi_setPara(order, self->text + start, end - start, UBIDI_DEFAULT_LTR, NULL, &status);
    int count = ubidi_countRuns(order, &status);
    bool done = U_SUCCESS(status) || wick_fail_memory(self->error);

    size_t first = self->glyphs->count;
    self->x = 0;
    for (int i = 0; done && i < count; i++) {
        int offset = 0;
        int length = 0;
        bool backward = ubidi_getVisualRun(order, i, &offset, &length) == UBIDI_RTL;
        done =
            shape_scripts(self, (run){.start = start + offset, .end = start + offset + length, .backward = backward});
    }
    ubidi_close(order);

    static const double shares[] = {[WICK_ALIGN_CENTER] = 0.5, [WICK_ALIGN_LEFT] = 0, [WICK_ALIGN_RIGHT] = 1};
    for (size_t i = first; i < self->glyphs->count; i++) {
        self->glyphs->items[i].x -= shares[align] * self->x;
    }
    return done;
}

bool wick_lay_out(const wick_text_request *request, wick_typefaces *typefaces, wick_glyphs *glyphs, wick_error *error)
{
    typesetter self = {
        .typefaces = typefaces, .first_rank = wick_typefaces_first(typefaces), .glyphs = glyphs, .error = error};
    if (self.first_rank < 0) {
        return wick_fail(error, WICK_ERROR_INVALID,
                         "no font is installed; install one, such as fonts-dejavu-core, or name a file in \"font\"");
    }
    UErrorCode status = U_ZERO_ERROR;
    u_strFromUTF8(self.text, WICK_MAX_TEXT, &self.length, request->text, -1, &status);
    if (U_FAILURE(status)) {
        return wick_fail(error, WICK_ERROR_INVALID, "it is not valid UTF-8 of up to %d bytes", WICK_MAX_TEXT);
    }
    for (int start = 0, end = 0; start < self.length; start = ++end) {
        while (end < self.length && self.text[end] != '\n') {
            end++;
        }
        if (end > start && !set_line(&self, start, end, request->align)) {
            return false;
        }
        self.y -= LINE_HEIGHT;
    }
    return true;
}
