#include "raster/scene.h"

#include "base/vec3.h"
#include "support/allocator.h"

// A grid with no padding, so that the sanitizers see any read past it.
typedef struct sample {
    wick_grid grid;
    wick_overlay overlays[2];
    uint8_t colors[256][4];
} sample;

static uint8_t *random_bytes(size_t count, uint32_t seed)
{
    uint8_t *bytes = malloc(count);
    assert_non_null(bytes);
    for (size_t i = 0; i < count; i++) {
        // Runs of the least and the most, which have paths of their own, lie between the noise.
        size_t run = i / 150 % 4;
        bytes[i] = run == 1 ? 0 : run == 3 ? 255 : (uint8_t)wick_scramble(seed + (uint32_t)i);
    }
    return bytes;
}

static sample *sample_create(int width, int height, bool indexed, int overlay_count)
{
    sample *made = calloc(1, sizeof *made);
    assert_non_null(made);
    for (uint32_t i = 0; i < 256; i++) {
        memcpy(made->colors[i], &(uint32_t){wick_scramble(i + 1)}, 4);
    }
    ptrdiff_t pitch = indexed ? width : 4 * width;
    made->grid = (wick_grid){.width = width,
                             .height = height,
                             .cells = random_bytes((size_t)pitch * height, 1),
                             .pitch = pitch,
                             .colors = indexed ? made->colors : NULL,
                             .overlays = made->overlays,
                             .overlay_count = overlay_count,
                             .fills_target = true};
    made->overlays[0] = (wick_overlay){random_bytes(900, 2), 30, -7, -3, 30, 30, {20, 200, 90, 255}};
    made->overlays[1] = (wick_overlay){random_bytes(900, 3), 45, width - 25, height - 9, 45, 20, {250, 0, 99, 130}};
    return made;
}

static void sample_destroy(sample *made)
{
    free((void *)made->grid.cells);
    free((void *)made->overlays[0].coverage);
    free((void *)made->overlays[1].coverage);
    free(made);
}

static void scene_add_grid(scene *stage, const wick_grid *grid)
{
    size_t index = stage->list.batch_count++;
    stage->batches[index] = (wick_batch){.type = WICK_BATCH_GRID, .grid = grid};
}

static scene *scene_of(const wick_grid *grid, int width, int height)
{
    scene *stage = scene_create(width, height);
    scene_add_grid(stage, grid);
    return stage;
}

static double coverage_at(const wick_overlay *overlay, int x, int y)
{
    x -= overlay->left;
    y -= overlay->top;
    bool inside = x >= 0 && x < overlay->width && y >= 0 && y < overlay->height;
    return inside ? overlay->coverage[y * overlay->pitch + x] / 255.0 : 0;
}

// `color` is premultiplied, from 0 to 255.
static void lay(double color[4], const uint8_t over[4], double coverage)
{
    double alpha = coverage * over[3] / 255;
    for (int channel = 0; channel < 4; channel++) {
        color[channel] = (channel < 3 ? over[channel] : 255) * alpha + color[channel] * (1 - alpha);
    }
}

// How much cell `cell` of `from` counts in pixel `pixel` of `to`.
static double weight_of(int cell, int from, int pixel, int to)
{
    double scale = (double)from / to;
    if (to < from) {
        return fmax(fmin(cell + 1, (pixel + 1) * scale) - fmax(cell, pixel * scale), 0) / scale;
    }
    return fmax(1 - fabs(fmin(fmax((pixel + 0.5) * scale - 0.5, 0), from - 1) - cell), 0);
}

// Mixes the cells' colors or, with `heat_first`, their heats and the overlays' coverage.
static void expected_color(const wick_grid *grid, const scene *stage, int x, int y, bool heat_first, double color[4])
{
    double heat = 0, coverage[2] = {0};
    memset(color, 0, 4 * sizeof *color);
    for (int row = 0; row < grid->height; row++) {
        double down = weight_of(row, grid->height, y, stage->height);
        for (int column = 0; down > 0 && column < grid->width; column++) {
            double weight = down * weight_of(column, grid->width, x, stage->width), own[4] = {0};
            if (weight == 0) {
                continue;
            }
            const uint8_t *cells = grid->cells + row * grid->pitch;
            heat += weight * cells[column];
            lay(own, grid->colors ? grid->colors[cells[column]] : cells + 4 * column, 1);
            for (int i = 0; i < grid->overlay_count; i++) {
                coverage[i] += weight * coverage_at(&grid->overlays[i], column, row);
                lay(own, grid->overlays[i].color, coverage_at(&grid->overlays[i], column, row));
            }
            for (int channel = 0; channel < 4; channel++) {
                color[channel] += weight * own[channel];
            }
        }
    }
    if (heat_first) {
        memset(color, 0, 4 * sizeof *color);
        lay(color, grid->colors[lround(heat)], 1);
        for (int i = 0; i < grid->overlay_count; i++) {
            lay(color, grid->overlays[i].color, coverage[i]);
        }
    }
}

// Checks it on a background, and transparent.
static void assert_fills(const wick_grid *grid, int width, int height, bool heat_first, double tolerance)
{
    scene *stage = scene_of(grid, width, height);
    stage->list.post = (wick_post){.exposure = 7, .bloom = 1};
    memcpy(stage->surface.background, (const uint8_t[]){10, 90, 240}, 3);
    for (int clear = 0; clear < 2; clear++) {
        stage->surface.transparent = clear;
        scene_draw(stage);
        for (int i = 0; i < width * height; i++) {
            double color[4];
            expected_color(grid, stage, i % width, i / width, heat_first, color);
            const uint8_t *pixel = scene_pixel(stage, i % width, i / width);
            assert_near(pixel[3], clear ? color[3] : 255, tolerance);
            for (int channel = 0; channel < 3; channel++) {
                double behind = clear ? 0 : stage->surface.background[channel] * (1 - color[3] / 255);
                assert_near(pixel[channel] * pixel[3] / 255.0, color[channel] + behind, tolerance * (1 + clear));
            }
        }
    }
    scene_destroy(stage);
}

static void at_its_own_size_a_cell_is_a_pixel(void **state)
{
    (void)state;
    const int sizes[][2] = {{1, 1}, {67, 35}, {200, 333}};
    for (size_t i = 0; i < 2 * WICK_COUNT_OF(sizes); i++) {
        const int *size = sizes[i / 2];
        sample *made = sample_create(size[0], size[1], i % 2, 0);
        assert_fills(&made->grid, size[0], size[1], false, 0.501);
        made->grid.overlay_count = 2;
        assert_fills(&made->grid, size[0], size[1], false, 1.5);
        sample_destroy(made);
    }
}

static void a_smaller_picture_is_the_mean_of_the_colors(void **state)
{
    (void)state;
    const int sizes[][2] = {{1, 1}, {16, 9}, {66, 35}, {144, 1}, {5, 80}};
    for (size_t i = 0; i < 2 * WICK_COUNT_OF(sizes); i++) {
        sample *made = sample_create(67, 35, i % 2, 2);
        assert_fills(&made->grid, sizes[i / 2][0], sizes[i / 2][1], false, 0.51);
        sample_destroy(made);
    }
}

static void a_larger_picture_mixes_heat_before_the_palette(void **state)
{
    (void)state;
    const int sizes[][2] = {{37, 70}, {90, 21}, {301, 222}};
    sample *heat = sample_create(37, 21, true, 2), *water = sample_create(37, 21, false, 2);
    // Mixing these colors instead would miss the fold in the middle by up to 127.
    for (int i = 0; i < 256; i++) {
        memcpy(heat->colors[i], (const uint8_t[]){(uint8_t)abs(i - 128), (uint8_t)i, 40, 255}, 4);
    }
    for (size_t i = 0; i < WICK_COUNT_OF(sizes); i++) {
        assert_fills(&heat->grid, sizes[i][0], sizes[i][1], true, 3);
        assert_fills(&water->grid, sizes[i][0], sizes[i][1], false, 0.51);
    }
    sample_destroy(heat);
    sample_destroy(water);
}

static void make_opaque(sample *made)
{
    for (int i = 0; i < made->grid.width * made->grid.height; i++) {
        ((uint8_t *)made->grid.cells)[4 * i + 3] = 255;
    }
    made->grid.overlay_count = 0;
}

static void opaque_colors_are_enlarged_in_bytes(void **state)
{
    (void)state;
    const int sizes[][2] = {{37, 70}, {38, 21}, {101, 52}};
    sample *water = sample_create(37, 21, false, 0);
    make_opaque(water);
    for (size_t i = 0; i < WICK_COUNT_OF(sizes); i++) {
        assert_fills(&water->grid, sizes[i][0], sizes[i][1], false, 2);
    }
    ((uint8_t *)water->grid.cells)[4 * 37 * 21 - 1] = 0;
    assert_fills(&water->grid, 101, 52, false, 0.51);
    sample_destroy(water);
}

static void a_huge_picture_keeps_to_its_rows_and_follows_the_palette(void **state)
{
    (void)state;
    enum {
        WIDTH = 2051,
        HEIGHT = 2048,
        PITCH = 4 * WIDTH + 4
    };
    sample *made = sample_create(WIDTH, HEIGHT, true, 0);
    scene *stage = scene_of(&made->grid, WIDTH + 1, HEIGHT);
    wick_surface surface = {stage->pixels + (size_t)PITCH * (HEIGHT - 1), WIDTH, HEIGHT, -PITCH, .transparent = true};
    wick_raster *raster = wick_raster_create(NULL, NULL);
    for (int frame = 0; frame < 2; frame++) {
        for (int i = 0; i < 256; i++) {
            made->colors[i][3] = (uint8_t)(255 - 100 * frame);
        }
        assert_true(wick_raster_draw(raster, &stage->list, &surface, NULL));
        for (int y = 0; y < HEIGHT; y += 23) {
            for (int x = 0; x < WIDTH; x++) {
                assert_memory_equal(scene_pixel(stage, x, HEIGHT - 1 - y),
                                    made->colors[made->grid.cells[y * WIDTH + x]], 4);
            }
            assert_int_equal(scene_pixel(stage, WIDTH, y)[0], 0);
        }
    }
    wick_raster_destroy(raster);
    scene_destroy(stage);
    sample_destroy(made);
}

static void place(wick_grid *grid, wick_vec3 corner, wick_vec3 across, wick_vec3 down)
{
    grid->fills_target = false;
    grid->corner = corner;
    grid->across = across;
    grid->down = down;
}

// A point (x, y, z) is then at pixel (x / z, y / z).
static void use_perspective(scene *stage)
{
    stage->list.projection = (wick_projection){.clip_x = {2.0f / (float)stage->width, 0, -1, 0},
                                               .clip_y = {0, -2.0f / (float)stage->height, 1, 0},
                                               .clip_w = {0, 0, 1, 0},
                                               .near_w = 0.01f};
}

static void a_quad_glows_or_covers_in_batch_order(void **state)
{
    (void)state;
    const uint8_t red[4] = {255, 0, 0, 128}, solid = 255;
    wick_overlay letter = {&solid, 1, 0, 0, 1, 1, {0, 0, 0, 255}};
    for (int variant = 0; variant < 3; variant++) {
        wick_grid grid = {1, 1, red, 4, .covers = variant == 1, .overlays = &letter, .overlay_count = variant == 2};
        place(&grid, (wick_vec3){10, 10, 0}, (wick_vec3){20, 0, 0}, (wick_vec3){0, 20, 0});
        scene *stage = scene_create(40, 40);
        wick_texture *white = white_texture();
        scene_add(stage, white, UPRIGHT, &(sprite){20, 20, 80, .color = {0, 1, 0, 0}}, 1);
        scene_add_grid(stage, &grid);
        scene_add(stage, white, UPRIGHT, &(sprite){20, 20, 80, .color = {0, 0, 1, 0}}, 1);
        scene_draw(stage);
        const double expected[3][2] = {{128, 255}, {srgb_level(128 / 255.0), srgb_level(127 / 255.0)}, {0, 0}};
        assert_near(scene_pixel(stage, 10, 29)[0], expected[variant][0], 1);
        assert_near(scene_pixel(stage, 10, 29)[1], expected[variant][1], 1);
        assert_int_equal(scene_pixel(stage, 10, 29)[2], 255);
        assert_memory_equal(scene_pixel(stage, 9, 29), ((const uint8_t[]){0, 255, 255}), 3);
        assert_memory_equal(scene_pixel(stage, 10, 30), ((const uint8_t[]){0, 255, 255}), 3);
        wick_texture_release(white);
        scene_destroy(stage);
    }
}

static void each_cell_lands_where_the_camera_puts_it_from_either_side(void **state)
{
    (void)state;
    sample *made = sample_create(12, 4, true, 0);
    for (int i = 0; i < 256; i++) {
        memcpy(made->colors[i], (const uint8_t[]){i & 1 ? 255 : 0, i & 2 ? 255 : 0, i & 4 ? 255 : 0, 255}, 4);
    }
    const wick_vec3 quads[][3] = {{{20, 20, 1}, {1100, 60, 1}, {30, 400, 0.1f}},
                                  {{1120, 80, 2}, {-1100, -60, -1}, {30, 400, 0.1f}},
                                  {{300, 200, 2}, {400, 0, 0}, {-400, -100, -2.5f}}}; // It reaches behind the camera.
    for (size_t i = 0; i < WICK_COUNT_OF(quads); i++) {
        place(&made->grid, quads[i][0], quads[i][1], quads[i][2]);
        scene *stage = scene_of(&made->grid, 600, 400);
        use_perspective(stage);
        scene_draw(stage);
        int seen = 0;
        for (int cell = 0; cell < 48; cell++) {
            div_t at = div(cell, 12);
            wick_vec3 center = wick_vec3_step(wick_vec3_step(quads[i][0], quads[i][1], ((float)at.rem + 0.5f) / 12),
                                              quads[i][2], ((float)at.quot + 0.5f) / 4);
            int x = (int)floorf(center.x / center.z), y = (int)floorf(center.y / center.z);
            bool in_sight = center.z > 0 && x >= 0 && x < 600 && y >= 0 && y < 400;
            seen += in_sight;
            for (int channel = 0; in_sight && channel < 3; channel++) {
                assert_near(linear_light(scene_pixel(stage, x, y)[channel]), made->grid.cells[cell] >> channel & 1,
                            0.1);
            }
        }
        assert_true(seen >= 24);
        assert_int_equal(scene_pixel(stage, 0, 0)[0] | scene_pixel(stage, 0, 0)[1], 0);
        scene_destroy(stage);
    }
    sample_destroy(made);
}

static void a_small_quad_keeps_its_light_as_it_moves(void **state)
{
    (void)state;
    static uint8_t stripes[90][100];
    for (int i = 0; i < 9000; i++) {
        stripes[i / 100][i % 100] = i % 2;
    }
    static const uint8_t colors[256][4] = {{0, 0, 0, 255}, {255, 255, 255, 255}};
    wick_grid grid = {100, 90, (const uint8_t *)stripes, 100, .colors = colors};
    const float sizes[] = {0.4f, 1.7f, 9.3f, 23};
    for (int i = 0; i < 20; i++) {
        float size = sizes[i % 4], shift = 0.137f * (float)i;
        place(&grid, (wick_vec3){2 + shift, 3 + shift, 0}, (wick_vec3){size, 0, 0}, (wick_vec3){0, size, 0});
        scene *stage = scene_of(&grid, 32, 32);
        scene_draw(stage);
        double total = 0;
        for (int at = 0; at < 32 * 32; at++) {
            total += linear_light(stage->pixels[4 * at]);
            assert_true(linear_light(stage->pixels[4 * at]) < 0.56);
        }
        assert_near(total / (size * size), 0.5, 0.015);
        scene_destroy(stage);
    }
}

static void a_quad_with_no_shape_draws_nothing_and_a_grid_with_no_cells_is_an_error(void **state)
{
    (void)state;
    sample *made = sample_create(9, 9, true, 2);
    scene *stage = scene_of(&made->grid, 20, 20);
    const float widths[] = {0, NAN, INFINITY, 1e-30f};
    for (size_t i = 0; i < WICK_COUNT_OF(widths); i++) {
        place(&made->grid, (wick_vec3){2, 2, 0}, (wick_vec3){widths[i], 0, 0}, (wick_vec3){0, 9, 0});
        scene_draw(stage);
        for (int at = 0; at < 400; at++) {
            assert_memory_equal(stage->pixels + 4 * at, ((const uint8_t[]){0, 0, 0, 255}), 4);
        }
    }
    wick_error error;
    wick_raster *raster = wick_raster_create(NULL, NULL);
    made->grid.width = 0;
    assert_false(wick_raster_draw(raster, &stage->list, &stage->surface, &error));
    assert_contains(error.message, "0x9 cells");
    stage->batches[0].grid = NULL;
    assert_false(wick_raster_draw(raster, &stage->list, &stage->surface, &error));
    assert_contains(error.message, "no cells");
    wick_raster_destroy(raster);
    scene_destroy(stage);
    sample_destroy(made);
}

// Each variant takes another way through the renderer.
static void for_each_variant(void (*check)(scene *stage))
{
    const int sizes[][2] = {{131, 77}, {50, 31}, {310, 215}, {150, 100}};
    for (int variant = 0; variant < 16; variant++) {
        bool indexed = variant & 1, clear = variant & 2;
        sample *made = sample_create(131, 77, indexed, 2);
        scene *stage = scene_of(&made->grid, sizes[variant / 4][0], sizes[variant / 4][1]);
        stage->surface.transparent = clear;
        if (variant == 8) {
            make_opaque(made);
        }
        if (variant / 4 == 3) {
            place(&made->grid, (wick_vec3){9, 5, 1}, (wick_vec3){700, 90, 5}, (wick_vec3){20, 90, 0.1f});
            made->grid.covers = indexed == clear;
            use_perspective(stage);
        }
        check(stage);
        scene_destroy(stage);
        sample_destroy(made);
    }
}

static void check_every_isa(scene *stage)
{
    size_t bytes = 4 * (size_t)stage->width * stage->height;
    uint8_t *expected = malloc(bytes);
    assert_non_null(expected);
    scene_draw_with(stage, &(wick_raster_def){.isa = WICK_ISA_SCALAR});
    memcpy(expected, stage->pixels, bytes);
    wick_thread_pool *pool = wick_thread_pool_create(3, NULL, NULL);
    assert_non_null(pool);
    for (wick_isa isa = WICK_ISA_SCALAR; isa < WICK_ISA_COUNT; isa++) {
        if (wick_isa_supported(isa)) {
            memset(stage->pixels, 1, bytes);
            scene_draw_with(stage, &(wick_raster_def){.tasks = wick_thread_pool_tasks(pool), .isa = isa});
            assert_memory_equal(stage->pixels, expected, bytes);
        }
    }
    wick_thread_pool_destroy(pool);
    free(expected);
}

static void pixels_are_identical_on_every_isa_and_thread_count(void **state)
{
    (void)state;
    for_each_variant(check_every_isa);
}

static void check_memory(scene *stage)
{
    for (size_t failing = 1, failures = 1; failures > 0; failing++) {
        allocation_counter counter = {0};
        wick_raster_def def = wick_default_raster_def();
        def.allocator = counting_allocator(&counter);
        wick_raster *raster = wick_raster_create(&def, NULL);
        counter.fail_at = counter.calls + failing;
        stage->pixels[3] = 77;
        wick_error error;
        if (!wick_raster_draw(raster, &stage->list, &stage->surface, &error)) {
            assert_int_equal(error.status, WICK_ERROR_MEMORY);
            assert_int_equal(stage->pixels[3], 77);
            assert_true(wick_raster_draw(raster, &stage->list, &stage->surface, NULL));
        }
        size_t calls = counter.calls;
        assert_true(wick_raster_draw(raster, &stage->list, &stage->surface, NULL));
        assert_int_equal(counter.calls, calls);
        wick_raster_destroy(raster);
        assert_int_equal(counter.live_bytes, 0);
        failures = counter.failures;
    }
}

static void only_the_first_frame_allocates_and_it_may_fail(void **state)
{
    (void)state;
    for_each_variant(check_memory);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(at_its_own_size_a_cell_is_a_pixel),
        cmocka_unit_test(a_smaller_picture_is_the_mean_of_the_colors),
        cmocka_unit_test(a_larger_picture_mixes_heat_before_the_palette),
        cmocka_unit_test(opaque_colors_are_enlarged_in_bytes),
        cmocka_unit_test(a_huge_picture_keeps_to_its_rows_and_follows_the_palette),
        cmocka_unit_test(a_quad_glows_or_covers_in_batch_order),
        cmocka_unit_test(each_cell_lands_where_the_camera_puts_it_from_either_side),
        cmocka_unit_test(a_small_quad_keeps_its_light_as_it_moves),
        cmocka_unit_test(a_quad_with_no_shape_draws_nothing_and_a_grid_with_no_cells_is_an_error),
        cmocka_unit_test(pixels_are_identical_on_every_isa_and_thread_count),
        cmocka_unit_test(only_the_first_frame_allocates_and_it_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
