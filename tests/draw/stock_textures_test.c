#include "support/test.h"

#include "draw/stock_textures.h"
#include "draw/texture.h"

#define LARGEST 384

typedef struct picture {
    int size;
    uint8_t rgba[LARGEST * LARGEST * 4];
} picture;

static void paint(picture *result, const char *name)
{
    int index = 0;
    while (wick_stock_texture_names[index] && strcmp(wick_stock_texture_names[index], name) != 0) {
        index++;
    }
    assert_non_null(wick_stock_texture_names[index]);
    result->size = wick_stock_texture_size(index);
    assert_between(result->size, 1, LARGEST);
    wick_stock_texture_paint(index, wick_isa_best(), result->rgba);
}

static int alpha_at(const picture *image, int x, int y)
{
    return image->rgba[4 * (y * image->size + x) + 3];
}

static void soft_is_its_formula(void **state)
{
    (void)state;
    static picture soft;
    paint(&soft, "soft");
    for (int y = 0; y < soft.size; y++) {
        for (int x = 0; x < soft.size; x++) {
            double distance = hypot((2.0 * x + 1) / soft.size - 1, (2.0 * y + 1) / soft.size - 1);
            assert_near(alpha_at(&soft, x, y), distance < 1 ? 255 * pow(1 - distance * distance, 2) : 0, 0.501);
        }
    }
}

static void shapes_fade_out_before_their_border(void **state)
{
    (void)state;
    static picture image;
    const char *names[] = {"smoke", "tongue", "wisp", "billow", "ember", "ring",
                           "flare", "drop",   "puff", "puff2",  "puff3", "puff_4x4"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        paint(&image, names[i]);
        int brightest = 0, last = image.size - 1;
        for (int y = 0; y <= last; y++) {
            for (int x = 0; x <= last; x++) {
                brightest = alpha_at(&image, x, y) > brightest ? alpha_at(&image, x, y) : brightest;
                if (x == 0 || y == 0 || x == last || y == last) {
                    assert_between(alpha_at(&image, x, y), 0, 12);
                }
            }
        }
        assert_between(brightest, 160, 255);
    }
}

static void the_four_flames_are_unlike_each_other(void **state)
{
    (void)state;
    static picture flames[4];
    const char *names[] = {"tongue", "wisp", "billow", "ember"};
    for (int i = 0; i < 4; i++) {
        paint(&flames[i], names[i]);
        for (int j = 0; j < i; j++) {
            assert_int_equal(flames[i].size, flames[j].size);
            double shared = 0, either = 0;
            for (int at = 3; at < flames[i].size * flames[i].size * 4; at += 4) {
                shared += fmin(flames[i].rgba[at], flames[j].rgba[at]);
                either += fmax(flames[i].rgba[at], flames[j].rgba[at]);
            }
            assert_true(shared < 0.5 * either);
        }
    }
}

static void a_tongue_points_to_the_top(void **state)
{
    (void)state;
    static picture tongue;
    paint(&tongue, "tongue");
    int upper = 0, lower = 0;
    for (int x = 0; x < tongue.size; x++) {
        upper += alpha_at(&tongue, x, tongue.size / 5) > 0;
        lower += alpha_at(&tongue, x, tongue.size * 4 / 5) > 0;
    }
    assert_true(upper > 0 && 2 * upper < lower);
}

static void puffs_are_lit_from_above(void **state)
{
    (void)state;
    static picture puff;
    const char *names[] = {"puff", "puff2", "puff3"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        paint(&puff, names[i]);
        double light[2] = {0}, cover[2] = {0};
        for (int at = 0; at < puff.size * puff.size; at++) {
            int half = 2 * at / (puff.size * puff.size);
            light[half] += puff.rgba[4 * at] * puff.rgba[4 * at + 3];
            cover[half] += puff.rgba[4 * at + 3];
        }
        assert_true(light[0] / cover[0] > light[1] / cover[1] + 20);
    }
}

static void the_puff_flipbook_thins_from_frame_to_frame(void **state)
{
    (void)state;
    static picture sheet;
    paint(&sheet, "puff_4x4");
    int totals[16] = {0};
    for (int y = 0; y < sheet.size; y++) {
        for (int x = 0; x < sheet.size; x++) {
            totals[4 * y / sheet.size * 4 + 4 * x / sheet.size] += alpha_at(&sheet, x, y);
        }
    }
    for (int frame = 3; frame < 16; frame++) {
        assert_true(totals[frame] < totals[frame - 1]);
    }
    assert_true(totals[15] > 0 && 4 * totals[15] < totals[0]);
}

static void every_instruction_set_paints_the_same_pixels(void **state)
{
    (void)state;
    static picture best, other;
    for (int index = 0; wick_stock_texture_names[index]; index++) {
        paint(&best, wick_stock_texture_names[index]);
        for (wick_isa isa = WICK_ISA_SCALAR; isa < wick_isa_best(); isa++) {
            if (wick_isa_supported(isa)) {
                wick_stock_texture_paint(index, isa, other.rgba);
                assert_memory_equal(other.rgba, best.rgba, 4 * (size_t)best.size * best.size);
            }
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(soft_is_its_formula),
        cmocka_unit_test(shapes_fade_out_before_their_border),
        cmocka_unit_test(the_four_flames_are_unlike_each_other),
        cmocka_unit_test(a_tongue_points_to_the_top),
        cmocka_unit_test(puffs_are_lit_from_above),
        cmocka_unit_test(the_puff_flipbook_thins_from_frame_to_frame),
        cmocka_unit_test(every_instruction_set_paints_the_same_pixels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
