#include "draw/palette.h"
#include "draw/volume_light.h"
#include "raster/models.h"

#define WIDTH 96
#define HEIGHT 64
#define MIDDLE_X 48
#define MIDDLE_Y 32
#define SIDE 12

typedef struct fixture {
    scene *stage;
    wick_volume volume;
    uint16_t cells[4 * (SIDE * SIDE * SIDE + 1)];
} fixture;

// A box of cells 4 pixels wide, which starts at the pixel (24, 8) and reaches from the distance 101 to 149.
static int set_up(void **state)
{
    fixture *f = *state = calloc(1, sizeof *f);
    assert_non_null(f);
    f->stage = scene_create(WIDTH, HEIGHT);
    f->volume = (wick_volume){.width = SIDE,
                              .height = SIDE,
                              .depth = SIDE,
                              .cells = f->cells,
                              .corner = {24, 8, 101},
                              .axes = {{4, 0, 0}, {0, 4, 0}, {0, 0, 4}},
                              .step = 0.5f,
                              .softness = 0.01f,
                              .brightness = 1,
                              .palette = wick_palette_create_stock(0, NULL, NULL)};
    f->stage->batches[f->stage->list.batch_count++] = (wick_batch){.type = WICK_BATCH_VOLUME, .volume = &f->volume};
    scene_set_solids(f->stage, NULL, 0);
    return 0;
}

static int tear_down(void **state)
{
    fixture *f = *state;
    wick_palette_release((wick_palette *)f->volume.palette);
    scene_destroy(f->stage);
    free(f);
    return 0;
}

// The slabs from `first` up to `end`.
static void fill(fixture *f, int first, int end, float fuel, float heat, float density, float sunlight)
{
    for (int i = first * SIDE * SIDE; i < end * SIDE * SIDE; i++) {
        memcpy(f->cells + 4 * i, (uint16_t[]){to_half(fuel), to_half(heat), to_half(density), to_half(sunlight)}, 8);
    }
}

static void assert_light(const fixture *f, int channel, double light)
{
    assert_near(scene_pixel(f->stage, MIDDLE_X, MIDDLE_Y)[channel], srgb_level(light), 1.01);
}

static double red_of_glow(const fixture *f, double glow)
{
    return wick_palette_colors(f->volume.palette)[lround((1 - exp(-glow)) * (WICK_PALETTE_SIZE - 1))].r;
}

static void a_slab_lets_through_what_its_density_says(void **state)
{
    fixture *f = *state;
    memset(f->stage->surface.background, 255, 3);
    fill(f, 0, SIDE, 0, 0, 0.125f, 0.5f);
    f->volume.shaded = (wick_vec3){0, 0.25f, 0};
    f->volume.sunlit = (wick_vec3){0, 0, 1};
    for (int steps = 1; steps <= 4; steps *= 2) {
        f->volume.step = 1 / (float)steps;
        f->volume.corner.z = 100.5f;
        scene_draw(f->stage);
        const double clear = exp(-0.125 * SIDE);
        assert_light(f, 0, clear);
        assert_light(f, 1, clear + 0.25 * (1 - clear));
        assert_light(f, 2, clear + 0.5 * (1 - clear));
        assert_int_equal(scene_pixel(f->stage, 23, MIDDLE_Y)[0], 255);
    }
    f->volume.clearing = 0.125f;
    scene_draw(f->stage);
    assert_light(f, 0, 1);
}

static void a_slab_glows_with_the_color_of_its_sum(void **state)
{
    fixture *f = *state;
    fill(f, 0, SIDE, 2, 0.5f, 0, 0);
    f->volume.flame = 0.5f;
    f->volume.core = 0.2f;
    scene_draw(f->stage);
    assert_light(f, 0, red_of_glow(f, 0.25 * 0.5 * (0.2 + 0.8 / 2) * SIDE));

    fill(f, 0, SIDE, 0, 0.5f, 0.125f, 0);
    f->volume.embers = 4;
    scene_draw(f->stage);
    assert_light(f, 0, red_of_glow(f, 0.25 * 4 * (1 - exp(-0.125 * SIDE))));
}

static void a_flat_volume_has_one_sample(void **state)
{
    fixture *f = *state;
    fill(f, 0, 1, 3, 0, 0.5f, 0);
    f->volume.depth = 1;
    f->volume.flame = 0.25f;
    f->volume.shaded = (wick_vec3){0.5f, 0, 0};
    scene_draw(f->stage);
    assert_light(f, 0, red_of_glow(f, 0.5) + 0.5 * (1 - exp(-0.5)));
}

static void near_smoke_hides_far_fire_and_not_the_reverse(void **state)
{
    fixture *f = *state;
    f->volume.flame = 1;
    fill(f, 0, 3, 0, 0, 4, 0);
    fill(f, 8, SIDE, 2, 1, 0, 0);
    scene_draw(f->stage);
    assert_light(f, 0, 0);

    f->volume.corner.z += 4 * SIDE;
    f->volume.axes[2].z = -4;
    scene_draw(f->stage);
    assert_true(scene_pixel(f->stage, MIDDLE_X, MIDDLE_Y)[0] > 200);
}

static void smoke_hides_earlier_batches_only(void **state)
{
    fixture *f = *state;
    fill(f, 0, SIDE, 0, 0, 0.125f, 0);
    wick_texture *white = white_texture();
    scene_add(f->stage, white, UPRIGHT, &(sprite){MIDDLE_X, MIDDLE_Y, 20, .color = {0.5f, 0, 0, 0}}, 1);
    wick_texture_release(white);
    scene_draw(f->stage);
    assert_light(f, 0, 0.5);

    const wick_batch first = f->stage->batches[0];
    f->stage->batches[0] = f->stage->batches[1];
    f->stage->batches[1] = first;
    scene_draw(f->stage);
    assert_light(f, 0, 0.5 * exp(-0.125 * SIDE));
}

static void a_solid_cuts_the_rays_short(void **state)
{
    fixture *f = *state;
    fill(f, 0, SIDE, 0, 0, 0.125f, 0);
    wick_model *model = sheet_model((sheet){.side = 1});
    wick_solid wall = {.model = model, .axes = {{20, 0, 0}, {0, 20, 0}, {0, 0, 1}}, .glow = {1, 1, 1}};
    scene_set_solids(f->stage, &wall, 1);
    // The second is wide enough for only some pixels to be marched.
    for (int cell = 4; cell <= 8; cell += 4) {
        f->volume.axes[0].x = f->volume.axes[1].y = f->volume.axes[2].z = (float)cell;
        f->volume.corner.z = 25.25f * (float)cell;
        for (int i = 0; i < 5; i++) {
            const float cells = 4.3f * (float)i - 2;
            wall.position = (wick_vec3){MIDDLE_X, MIDDLE_Y, f->volume.corner.z + cells * (float)cell};
            scene_draw(f->stage);
            assert_light(f, 0, exp(-0.125 * WICK_CLAMP(cells, 0, SIDE)));
        }
    }
    wick_model_release(model);
}

static void only_smoke_covers_a_premultiplied_surface(void **state)
{
    fixture *f = *state;
    f->stage->surface.transparent = f->stage->surface.premultiplied = true;
    f->volume.flame = 1;
    for (int smoky = 0; smoky < 2; smoky++) {
        fill(f, 0, SIDE, 2, 1, 0.125f * (float)smoky, 0);
        scene_draw(f->stage);
        const uint8_t *pixel = scene_pixel(f->stage, MIDDLE_X, MIDDLE_Y);
        assert_true(pixel[0] > 200);
        assert_near(pixel[3], 255 * (1 - exp(-0.125 * smoky * SIDE)), 1.01);
    }
}

// The eye is at the origin, and the middle pixel looks along z.
static void look_in_perspective(fixture *f)
{
    f->stage->list.projection = (wick_projection){.clip_x = {1},
                                                  .clip_y = {0, -1.5f},
                                                  .clip_w = {0, 0, 1},
                                                  .depth = {0, 0, 1},
                                                  .near_w = 1,
                                                  .right = {1, 0, 0},
                                                  .up = {0, -1, 0},
                                                  .forward = {0, 0, 1}};
}

static void from_inside_only_what_is_ahead_counts(void **state)
{
    fixture *f = *state;
    memset(f->stage->surface.background, 255, 3);
    fill(f, 0, SIDE, 0, 0, 0.125f, 0);
    look_in_perspective(f);
    f->volume.corner = (wick_vec3){-24, -24, -27};
    scene_draw(f->stage);
    assert_light(f, 0, exp(-0.125 * 5));
    // A ray to the side is longer, by the secant.
    const double right = 30.5 / 48, down = 0.5 / 48;
    assert_near(scene_pixel(f->stage, MIDDLE_X + 30, MIDDLE_Y)[0],
                srgb_level(exp(-0.125 * 5 * sqrt(1 + right * right + down * down))), 1.01);
}

// Lumps with empty space between them, under noise.
static void scatter(fixture *f)
{
    uint32_t random = 1;
    for (int i = 0; i < SIDE * SIDE * SIDE; i++) {
        const bool filled = random_between(&random, 0, 1) < 0.02f;
        for (int channel = 0; channel < 4; channel++) {
            f->cells[4 * i + channel] = to_half(filled ? random_between(&random, 0, 8) : 0);
        }
    }
    for (int i = 0; i < 24; i++) {
        f->volume.waves[i / 4][i % 4] = random_between(&random, -0.2f, 0.2f);
    }
    f->volume.warp = f->volume.flame = f->volume.embers = 0.7f;
    f->volume.sunlit = (wick_vec3){0.1f, 0.2f, 0.3f};
    f->volume.clearing = 0.1f;
    f->volume.axes[0] = (wick_vec3){3.2f, 0, 2.4f};
    f->volume.axes[2] = (wick_vec3){-2.4f, 0, 3.2f};
    look_in_perspective(f);
}

static void skipping_empty_space_changes_nothing(void **state)
{
    fixture *f = *state;
    scatter(f);
    f->volume.corner = (wick_vec3){-5, -24, 20};
    static uint8_t skipped[4 * WIDTH * HEIGHT];
    f->volume.clearing = 0;
    scene_draw(f->stage);
    memcpy(skipped, f->stage->pixels, sizeof skipped);
    // The least half shows nothing, but is not taken for empty.
    for (int i = 0; i < SIDE * SIDE * SIDE; i++) {
        f->cells[4 * i + WICK_VOLUME_DENSITY] = WICK_MAX(f->cells[4 * i + WICK_VOLUME_DENSITY], 1);
    }
    scene_draw(f->stage);
    for (size_t i = 0; i < sizeof skipped; i++) {
        assert_near(f->stage->pixels[i], skipped[i], 1);
    }
}

static void pixels_are_the_same_everywhere(void **state)
{
    fixture *f = *state;
    scatter(f);
    wick_model *model = sheet_model((sheet){.side = 1});
    const wick_solid wall = {
        .model = model, .position = {5, 0, 40}, .axes = {{9, 0, 9}, {0, 9, 0}, {1, 0, -1}}, .glow = {0, 0.2f, 0}};
    scene_set_solids(f->stage, &wall, 1);
    f->volume.corner = (wick_vec3){-5, -24, -10};
    for (int zoom = 0; zoom < 4; zoom++) {
        f->volume.depth = zoom < 3 ? SIDE : 1;
        assert_same_everywhere(f->stage);
        f->stage->list.projection.clip_x[0] *= zoom < 2 ? 2.2f : 0.2f;
        f->stage->list.projection.clip_y[1] *= zoom < 2 ? 2.2f : 0.2f;
        f->stage->surface.transparent = zoom == 1;
    }
    wick_model_release(model);
}

static void assert_refused(fixture *f, wick_volume volume, const char *reason)
{
    wick_error error = {0};
    wick_raster *raster = wick_raster_create(NULL, NULL);
    f->stage->batches[0].volume = &volume;
    assert_false(wick_raster_draw(raster, &f->stage->list, &f->stage->surface, &error));
    assert_contains(error.message, reason);
    f->stage->batches[0].volume = &f->volume;
    wick_raster_destroy(raster);
}

static void bad_volumes_are_refused_or_not_drawn(void **state)
{
    fixture *f = *state;
    wick_volume bad[3] = {f->volume, f->volume, f->volume};
    bad[0].palette = NULL;
    bad[1].depth = WICK_MAX_VOLUME_SIDE + 1;
    bad[2].step = NAN;
    assert_refused(f, bad[0], "no palette");
    assert_refused(f, bad[1], "12x12x4097");
    assert_refused(f, bad[2], "`step`");

    fill(f, 0, SIDE, 2, 1, 0, 0);
    f->volume.flame = 1;
    const float lengths[] = {0, NAN, INFINITY, 1e-30f};
    for (size_t i = 0; i < WICK_COUNT_OF(lengths); i++) {
        f->volume.axes[0].x = lengths[i];
        scene_draw(f->stage);
        assert_light(f, 0, 0);
    }
}

#define VOLUME_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        VOLUME_TEST(a_slab_lets_through_what_its_density_says),
        VOLUME_TEST(a_slab_glows_with_the_color_of_its_sum),
        VOLUME_TEST(a_flat_volume_has_one_sample),
        VOLUME_TEST(near_smoke_hides_far_fire_and_not_the_reverse),
        VOLUME_TEST(smoke_hides_earlier_batches_only),
        VOLUME_TEST(a_solid_cuts_the_rays_short),
        VOLUME_TEST(only_smoke_covers_a_premultiplied_surface),
        VOLUME_TEST(from_inside_only_what_is_ahead_counts),
        VOLUME_TEST(skipping_empty_space_changes_nothing),
        VOLUME_TEST(pixels_are_the_same_everywhere),
        VOLUME_TEST(bad_volumes_are_refused_or_not_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
