#include "raster/scene.h"

enum {
    WIDTH = 203, // Whole tiles, whole vectors, and a rest.
    HEIGHT = 45,
    GAP = 3, // Bytes after each row, so that rows are not aligned.
    UNTOUCHED = 0xa5,
};

static uint8_t *draw(const scene *stage, wick_pixel_format format, wick_isa isa)
{
    wick_surface surface = stage->surface;
    int row_bytes = WIDTH * (format == WICK_PIXELS_RGB565 ? 2 : 4);
    surface.format = format;
    surface.pitch = row_bytes + GAP;
    uint8_t *pixels = surface.pixels = malloc((size_t)surface.pitch * HEIGHT);
    assert_non_null(pixels);
    memset(pixels, UNTOUCHED, (size_t)surface.pitch * HEIGHT);
    wick_raster *raster = wick_raster_create(&(wick_raster_def){.isa = isa}, NULL);
    assert_true(wick_raster_draw(raster, &stage->list, &surface, NULL));
    wick_raster_destroy(raster);
    for (int y = 0; y < HEIGHT; y++) {
        assert_int_equal(pixels[y * surface.pitch + row_bytes], UNTOUCHED);
        memmove(pixels + y * row_bytes, pixels + y * surface.pitch, (size_t)row_bytes);
    }
    return pixels;
}

// Each pixel is within one coarse level of the true color, and on the whole they do not lean either way.
static void check_coarse(const uint8_t *rgba, const uint8_t *coarse)
{
    static const int shifts[] = {11, 5, 0}, highest[] = {31, 63, 31};
    for (int channel = 0; channel < 3; channel++) {
        double sum = 0;
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            uint16_t word;
            memcpy(&word, coarse + 2 * i, sizeof word);
            double miss =
                (word >> shifts[channel] & highest[channel]) - rgba[4 * i + channel] * highest[channel] / 255.0;
            assert_near(miss, 0, 0.97);
            sum += miss;
        }
        assert_near(sum / (WIDTH * HEIGHT), 0, 0.04);
    }
}

static void check_formats(const scene *stage)
{
    uint8_t *rgba = draw(stage, WICK_PIXELS_RGBA, WICK_ISA_SCALAR);
    uint8_t *plain = draw(stage, WICK_PIXELS_RGB565, WICK_ISA_SCALAR);
    check_coarse(rgba, plain);
    for (wick_isa isa = WICK_ISA_SCALAR; isa < WICK_ISA_COUNT; isa++) {
        if (wick_isa_supported(isa)) {
            uint8_t *bgra = draw(stage, WICK_PIXELS_BGRA, isa), *coarse = draw(stage, WICK_PIXELS_RGB565, isa);
            for (int i = 0; i < 4 * WIDTH * HEIGHT; i++) {
                assert_int_equal(bgra[i], rgba[i % 2 ? i : i ^ 2]);
            }
            assert_memory_equal(coarse, plain, 2 * WIDTH * HEIGHT);
            free(bgra);
            free(coarse);
        }
    }
    free(rgba);
    free(plain);
}

static void every_format_shows_the_same_picture(void **state)
{
    (void)state;
    uint8_t cells[256], colors[256][4];
    for (int i = 0; i < 256; i++) {
        cells[i] = (uint8_t)i;
        memcpy(colors[i], (uint8_t[]){(uint8_t)i, (uint8_t)(255 - i), (uint8_t)(i / 3), 255}, 4);
    }
    wick_grid grid = {16,
                      16,
                      cells,
                      16,
                      (const uint8_t(*)[4])colors,
                      .covers = true,
                      .corner = {5, 5, 0},
                      .across = {195, 0, 0},
                      .down = {0, 20, 0}};
    scene *stage = scene_create(WIDTH, HEIGHT);
    memcpy(stage->surface.background, (uint8_t[]){4, 130, 255}, 3);
    stage->batches[stage->list.batch_count++] = (wick_batch){.type = WICK_BATCH_GRID, .grid = &grid};
    check_formats(stage);
    grid.fills_target = true;
    check_formats(stage);
    scene_destroy(stage);
}

static void impossible_formats_are_refused(void **state)
{
    (void)state;
    scene *stage = scene_create(WIDTH, HEIGHT);
    wick_raster *raster = wick_raster_create(NULL, NULL);
    wick_error error;
    stage->surface.format = WICK_PIXELS_RGB565;
    stage->surface.transparent = true;
    assert_false(wick_raster_draw(raster, &stage->list, &stage->surface, &error));
    assert_contains(error.message, "needs alpha");
    stage->surface.format = WICK_PIXELS_RGB565 + 1;
    assert_false(wick_raster_draw(raster, &stage->list, &stage->surface, &error));
    assert_contains(error.message, "no wick_pixel_format");
    wick_raster_destroy(raster);
    scene_destroy(stage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_format_shows_the_same_picture),
                                       cmocka_unit_test(impossible_formats_are_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
