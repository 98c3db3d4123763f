// Text with real fonts. It needs DejaVu Sans and a CJK font: see scripts/install-packages.sh.
#include <stdio.h>

#include "effect/helpers.h"
#include "io/text/layout.h"

#define SIDE 256

typedef struct bitmap {
    int width, height;
    uint8_t levels[SIDE][SIDE];
} bitmap;

static uint8_t *create_bitmap(const wick_text_request *request, int width, int height, ptrdiff_t *pitch,
                              wick_error *error)
{
    (void)error;
    assert_true(width <= SIDE && height <= SIDE);
    bitmap *to = request->context;
    memset(to, 0, sizeof *to);
    to->width = width;
    to->height = height;
    *pitch = SIDE;
    return (uint8_t *)to->levels;
}

static wick_text_request request_for(const char *text)
{
    return (wick_text_request){.text = text, .font_name = "DejaVu Sans", .size = 32, .create_bitmap = create_bitmap};
}

static void draw(wick_text_request request, bitmap *to)
{
    wick_error error;
    request.context = to;
    if (!wick_draw_text(&request, NULL, &error)) {
        fail_msg("%s", error.message);
    }
}

static int ink(const bitmap *of, int left, int top, int right, int bottom)
{
    int sum = 0;
    for (int y = top; y < bottom; y++) {
        for (int x = left; x < right; x++) {
            sum += of->levels[y][x];
        }
    }
    return sum;
}

// `shown` lists the characters whose own glyphs must appear, from left to right.
static void assert_glyphs(const char *text, const uint32_t *shown)
{
    wick_text_request request = request_for(text);
    wick_typefaces typefaces;
    wick_glyphs glyphs = {0};
    assert_true(wick_typefaces_open(&typefaces, &request, NULL) && wick_lay_out(&request, &typefaces, &glyphs, NULL));
    size_t count = 0;
    for (; shown[count]; count++) {
        assert_true(count < glyphs.count);
        const wick_glyph *glyph = &glyphs.items[count];
        assert_int_not_equal(glyph->index, 0);
        assert_int_equal(glyph->index, FT_Get_Char_Index(glyph->typeface->face, shown[count]));
        assert_true(count == 0 || glyph->x > glyph[-1].x);
    }
    assert_int_equal(glyphs.count, count);
    free(glyphs.items);
    wick_typefaces_release(&typefaces);
}

static void mixed_scripts_are_ordered_and_shaped(void **state)
{
    (void)state;
    assert_glyphs("火焰 Fa火", (const uint32_t[]){0x706b, 0x7130, ' ', 'F', 'a', 0x706b, 0});
    assert_glyphs("a אש b", (const uint32_t[]){'a', ' ', 0x5e9, 0x5d0, ' ', 'b', 0});
    assert_glyphs("אש (12)!", (const uint32_t[]){'!', '(', '1', '2', ')', ' ', 0x5e9, 0x5d0, 0});
    assert_glyphs("א。ש", (const uint32_t[]){0x5e9, 0x3002, 0x5d0, 0});
    // Arabic letters take their joined forms, and an accent joins its letter.
    assert_glyphs("אش نار", (const uint32_t[]){0x631, 0xfe8e, 0xfee7, ' ', 0x634, 0x5d0, 0});
    assert_glyphs("e\xcc\x81", (const uint32_t[]){0xe9, 0});
}

static void fitted_text_fills_its_box_one_way(void **state)
{
    (void)state;
    bitmap drawn = {0};
    wick_text_request request = request_for("Fire");
    request.size = 0;
    request.width = 200;
    request.height = 30;
    draw(request, &drawn);
    assert_int_equal(drawn.height, 30);
    assert_between(drawn.width, 60, 120);
    request.width = 40;
    draw(request, &drawn);
    assert_int_equal(drawn.width, 40);
    assert_true(ink(&drawn, 0, 0, 1, drawn.height) > 0 && ink(&drawn, 39, 0, 40, drawn.height) > 0);
}

static void lines_are_aligned(void **state)
{
    (void)state;
    static const int thirds[] = {[WICK_ALIGN_LEFT] = 0, [WICK_ALIGN_CENTER] = 1, [WICK_ALIGN_RIGHT] = 2};
    bitmap drawn = {0};
    wick_text_request request = request_for("I\n\nMMMM");
    for (int align = 0; align < 3; align++) {
        request.align = (wick_align)align;
        draw(request, &drawn);
        assert_between(drawn.height, 100, 108);
        for (int third = 0; third < 3; third++) {
            int found = ink(&drawn, third * drawn.width / 3, 0, (third + 1) * drawn.width / 3, 30);
            assert_int_equal(found > 0, third == thirds[align]);
        }
    }
}

static void a_font_is_bold_unless_a_style_or_a_file_says_otherwise(void **state)
{
    (void)state;
    bitmap bold = {0};
    bitmap regular = {0};
    wick_text_request request = request_for("Fire");
    draw(request, &bold);
    request.font_name = "DejaVu Sans:regular";
    draw(request, &regular);
    assert_true(ink(&bold, 0, 0, SIDE, SIDE) > 1.4 * ink(&regular, 0, 0, SIDE, SIDE));

    wick_typefaces typefaces;
    assert_true(wick_typefaces_open(&typefaces, &request, NULL));
    FcChar8 *path = NULL;
    assert_int_equal(FcPatternGetString(typefaces.installed->fonts[0], FC_FILE, 0, &path), FcResultMatch);
    wick_effect *effect = load("{\"layers\": [{\"type\": \"heat\", \"sources\": [{\"text\": \"Fire\"}]}]}");
    char assignment[600];
    (void)snprintf(assignment, sizeof assignment, "heat.sources.0.font=%s", (const char *)path);
    wick_typefaces_release(&typefaces);
    assign(effect, assignment);
    request.font = *wick_effect_font(effect, 0, &request.font_name);
    draw(request, &bold);
    assert_memory_equal(&bold, &regular, sizeof bold);

    // A loaded effect keeps all that it needs to draw again.
    assert_true(wick_effect_set(effect, "heat.sources.0.text", wick_text("火 again"), NULL));
    assert_true(wick_effect_check(effect, NULL));
    wick_effect_destroy(effect);
}

static void what_cannot_be_drawn_is_named(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"a\xf4\x8f\xbf\xbf", "", "no font has a glyph for U+10FFFF"},
        {"א\xf4\x8f\xbf\xbfש", "", "U+10FFFF"},
        {" \n ", "", "none of its characters is visible"},
        {"a\xff", "", "not valid UTF-8"},
        {"a", "No Such Family", "the font \"No Such Family\" is not installed"},
        {"a", "junk.ttf", "\"junk.ttf\" is not a readable font"},
    };
    for (size_t i = 0; i < WICK_COUNT_OF(cases); i++) {
        wick_text_request request = request_for(cases[i][0]);
        request.font_name = cases[i][1];
        request.font = (wick_font){strchr(request.font_name, '.') ? "junk" : NULL, 4};
        wick_error error;
        assert_false(wick_draw_text(&request, NULL, &error));
        assert_contains(error.message, cases[i][2]);
    }
    const wick_text_request unfit[] = {{.font_name = ""}, {.text = "a"}, {.text = "a", .font_name = "", .align = 3}};
    for (size_t i = 0; i < WICK_COUNT_OF(unfit); i++) {
        wick_error error;
        assert_false(wick_draw_text(&unfit[i], NULL, &error));
        assert_contains(error.message, "a text request needs");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mixed_scripts_are_ordered_and_shaped),
        cmocka_unit_test(fitted_text_fills_its_box_one_way),
        cmocka_unit_test(lines_are_aligned),
        cmocka_unit_test(a_font_is_bold_unless_a_style_or_a_file_says_otherwise),
        cmocka_unit_test(what_cannot_be_drawn_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
