// Every built-in effect looks the same from both renderers, and the driver has no complaint about it.
#include <glob.h>

#include "effect/fluids.h"
#include "headless/offscreen.h"
#include "support/scene.h"

#define WIDTH 320
#define HEIGHT 240
#define LEAST_PSNR 35

// Warming a fluid up and finding its best moment would take seconds of simulation.
#define FLUID_MOMENT 0.45

static _Alignas(4) uint8_t ours[HEIGHT * WIDTH * 4], theirs[HEIGHT * WIDTH * 4];

static double psnr(void)
{
    double squares = 0;
    int lit = 0;
    for (size_t i = 0; i < sizeof ours; i++) {
        squares += i % 4 < 3 ? (ours[i] - theirs[i]) * (ours[i] - theirs[i]) : 0;
        lit += i % 4 < 3 && theirs[i] > 60;
    }
    assert_true(lit > 200);
    return 10 * log10(255.0 * 255 * 3 * WIDTH * HEIGHT / fmax(squares, 1));
}

static bool has_fluid(const wick_effect *effect)
{
    wick_description *description = wick_effect_share(effect, NULL);
    const bool found = wick_description_fluid_cells(description) > 0;
    wick_description_release(description);
    return found;
}

// As `wick render` would show it. NULL if it needs a part that was left out of this build.
static const wick_draw_list *stage(const char *path, scene *s)
{
    wick_error error;
    wick_effect *effect = wick_effect_load(path, NULL, &error);
    if (!effect) {
        assert_contains(error.message, "built without");
        return NULL;
    }
    double moment = FLUID_MOMENT;
    assert_true(has_fluid(effect) ? wick_effect_set(effect, "warmup", wick_number(0), NULL)
                                  : wick_bake_moment(effect, 0, NULL, &moment, NULL));
    *s = scene_with(wick_effect_copy(effect, NULL), NULL, NULL);
    int width, height;
    wick_camera camera;
    wick_world_advance(s->world, moment);
    bool fills = wick_bake_grid_size(effect, &width, &height);
    assert_true(fills || wick_effect_camera(effect, s->world, &camera) ||
                wick_bake_camera(s->world, (wick_frames){.count = 1}, (float)WIDTH / HEIGHT, NULL, &camera, NULL));
    wick_effect_destroy(effect);
    return wick_view_draw(s->view, s->world, fills ? NULL : &camera);
}

static double compare(const char *path, const wick_draw_list *list, wick_raster *raster, wick_offscreen *offscreen)
{
    wick_error error;
    if (!wick_raster_draw(raster, list, &(wick_surface){.pixels = theirs, .width = WIDTH, .height = HEIGHT}, &error) ||
        !wick_offscreen_draw(offscreen, list, &(wick_surface){.pixels = ours, .width = WIDTH, .height = HEIGHT},
                             &error)) {
        fail_msg("%s: %s", path, error.message);
    }
    print_message("%5.1f dB %s\n", psnr(), strrchr(path, '/') + 1);
    return psnr();
}

TEST(opengl_agrees_with_the_cpu)
{
    wick_error error;
    wick_offscreen *offscreen = wick_offscreen_create(WICK_API_OPENGL, true, &error);
    if (!offscreen) {
        fail_msg("%s", error.message);
    }
    wick_raster *raster = wick_raster_create(NULL, NULL);
    glob_t files;
    assert_int_equal(glob(WICK_SOURCE_DIR "/effects/*.json", 0, NULL, &files), 0);
    double worst = INFINITY;
    for (size_t i = 0; i < files.gl_pathc; i++) {
        scene s;
        const wick_draw_list *list = stage(files.gl_pathv[i], &s);
        if (list) {
            worst = fmin(worst, compare(files.gl_pathv[i], list, raster, offscreen));
            scene_end(&s);
        }
    }
    globfree(&files);
    wick_raster_destroy(raster);
    wick_offscreen_destroy(offscreen);
    assert_true(worst >= LEAST_PSNR && isfinite(worst));
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(opengl_agrees_with_the_cpu)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
