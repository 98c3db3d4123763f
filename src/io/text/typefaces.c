#include "io/text/typefaces.h"

#include <stdlib.h>
#include <string.h>

#include <hb-ft.h>

#include "base/error.h"
#include "effect/text.h"

bool wick_typefaces_note(wick_typefaces *typefaces, FT_Error status)
{
    typefaces->ran_out |= status == FT_Err_Out_Of_Memory;
    return status == FT_Err_Ok;
}

// `opened` is the status of the call that made its face.
static bool prepare(wick_typefaces *typefaces, wick_typeface *typeface, FT_Error opened)
{
    if (!wick_typefaces_note(typefaces, opened) || !FT_IS_SCALABLE(typeface->face) ||
        !wick_typefaces_note(typefaces, FT_Set_Char_Size(typeface->face, 0, WICK_EM, 0, 0))) {
        return false;
    }
    typeface->font = hb_ft_font_create_referenced(typeface->face);
    return true;
}

// Fontconfig would quietly give another family in place of one that is missing.
static bool has_family(const wick_typefaces *typefaces, const FcChar8 *family)
{
    static const char *const generic[] = {"sans-serif", "sans", "serif", "monospace", "mono", "system-ui", NULL};
    for (int i = 0; generic[i]; i++) {
        if (FcStrCmpIgnoreCase((const FcChar8 *)generic[i], family) == 0) {
            return true;
        }
    }
    for (int i = 0; i < typefaces->installed->nfont; i++) {
        FcChar8 *name = NULL;
        for (int n = 0; FcPatternGetString(typefaces->installed->fonts[i], FC_FAMILY, n, &name) == FcResultMatch; n++) {
            if (FcStrCmpIgnoreCase(name, family) == 0) {
                return true;
            }
        }
    }
    return false;
}

static bool sort_installed(wick_typefaces *typefaces, FcPattern *pattern, const FcChar8 *family)
{
    FcValue given;
    if (FcPatternGet(pattern, FC_WEIGHT, 0, &given) != FcResultMatch &&
        FcPatternGet(pattern, FC_STYLE, 0, &given) != FcResultMatch) {
        FcPatternAddInteger(pattern, FC_WEIGHT, FC_WEIGHT_BOLD);
    }
    if (!FcPatternAddString(pattern, FC_FAMILY, family) ||
        !FcConfigSubstitute(typefaces->config, pattern, FcMatchPattern)) {
        return false;
    }
#if FC_VERSION >= 21701 // There, the other call scans the fonts again, into a global that is never freed.
    FcConfigSetDefaultSubstitute(typefaces->config, pattern);
#else
    FcDefaultSubstitute(pattern);
#endif
    FcResult result;
    typefaces->installed = FcFontSort(typefaces->config, pattern, FcFalse, NULL, &result);
    typefaces->installed = typefaces->installed ? typefaces->installed : FcFontSetCreate();
    return typefaces->installed != NULL;
}

// `name` is a family, then any of fontconfig's styles, as in "DejaVu Serif:italic".
static bool find_installed(wick_typefaces *typefaces, const char *name, wick_error *error)
{
    int length = (int)strcspn(name, ":");
    wick_phrase family = {0};
    wick_phrase_add(&family, "%.*s%s", length, name, length > 0 ? "" : "sans-serif");
    FcPattern *pattern = FcNameParse((const FcChar8 *)name + length);
    if (!pattern) {
        return wick_fail(error, WICK_ERROR_INVALID, "the font's style, \"%s\", is not one such as \":italic\"",
                         wick_phrase_excerpt(name + length, SIZE_MAX).text);
    }
    bool sorted = sort_installed(typefaces, pattern, (const FcChar8 *)family.text);
    FcPatternDestroy(pattern);
    if (!sorted) {
        return wick_fail_memory(error);
    }
    return has_family(typefaces, (const FcChar8 *)family.text) ||
           wick_fail(error, WICK_ERROR_INVALID,
                     "the font \"%s\" is not installed; name a font file, or a family that fc-list shows",
                     wick_phrase_excerpt(family.text, SIZE_MAX).text);
}

bool wick_typefaces_open(wick_typefaces *typefaces, const wick_text_request *request, wick_error *error)
{
    *typefaces = (wick_typefaces){.config = FcInitLoadConfigAndFonts()};
    // Fontconfig has a configuration of its own for when it cannot read the system's.
    if (!typefaces->config || FT_Init_FreeType(&typefaces->library) != 0) {
        return wick_fail_memory(error);
    }
    wick_font file = request->font;
    if (!find_installed(typefaces, file.data ? "" : request->font_name, error)) {
        return false;
    }
    typefaces->ranks = calloc((size_t)typefaces->installed->nfont + 1, sizeof *typefaces->ranks);
    if (!typefaces->ranks) {
        return wick_fail_memory(error);
    }
    typefaces->count = typefaces->installed->nfont + 1;
    return !file.data ||
           prepare(typefaces, typefaces->ranks,
                   FT_New_Memory_Face(typefaces->library, file.data, (FT_Long)file.size, 0, &typefaces->ranks->face)) ||
           wick_fail(error, WICK_ERROR_INVALID, "\"%s\" is not a readable font with outlines",
                     wick_phrase_excerpt(request->font_name, SIZE_MAX).text);
}

void wick_typefaces_release(wick_typefaces *typefaces)
{
    for (int i = 0; i < typefaces->count; i++) {
        hb_font_destroy(typefaces->ranks[i].font);
    }
    free(typefaces->ranks);
    FT_Done_FreeType(typefaces->library); // It closes the faces.
    if (typefaces->installed) {
        FcFontSetDestroy(typefaces->installed);
    }
    if (typefaces->config) {
        FcConfigDestroy(typefaces->config);
    }
}

// A color font is passed over, as its glyphs are pictures and may have no outlines.
static bool open_rank(wick_typefaces *typefaces, int rank)
{
    wick_typeface *typeface = &typefaces->ranks[rank];
    if (rank == 0 || typeface->face) {
        return typeface->font != NULL;
    }
    const FcPattern *font = typefaces->installed->fonts[rank - 1];
    FcChar8 *path = NULL;
    FcBool is_color = FcFalse;
    int index = 0;
    FcPatternGetString(font, FC_FILE, 0, &path);
    FcPatternGetBool(font, FC_COLOR, 0, &is_color);
    FcPatternGetInteger(font, FC_INDEX, 0, &index);
    return path && !is_color &&
           prepare(typefaces, typeface, FT_New_Face(typefaces->library, (const char *)path, index, &typeface->face));
}

static bool has_character(const wick_typefaces *typefaces, int rank, uint32_t character)
{
    if (rank == 0) {
        return typefaces->ranks->font && FT_Get_Char_Index(typefaces->ranks->face, character) != 0;
    }
    FcCharSet *characters = NULL;
    return FcPatternGetCharSet(typefaces->installed->fonts[rank - 1], FC_CHARSET, 0, &characters) == FcResultMatch &&
           FcCharSetHasChar(characters, character);
}

int wick_typefaces_find(wick_typefaces *typefaces, int rank, uint32_t character)
{
    for (; rank < typefaces->count; rank++) {
        if (has_character(typefaces, rank, character) && open_rank(typefaces, rank)) {
            return rank;
        }
    }
    return -1;
}

int wick_typefaces_first(wick_typefaces *typefaces)
{
    for (int rank = 0; rank < typefaces->count; rank++) {
        if (open_rank(typefaces, rank)) {
            return rank;
        }
    }
    return -1;
}
