// Every built-in effect looks the same from both renderers, and the driver has nothing to say about it.
#include <glob.h>

#include "effect/fluids.h"
#include "headless/offscreen.h"
#include "support/scene.h"

#define WIDTH 320
#define HEIGHT 240
#define LEAST_PSNR 35

// Finding a fluid's best moment would take seconds of simulation.
#define FLUID_MOMENT 0.35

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

static double moment_of(const wick_effect *effect)
{
    wick_description *description = wick_effect_share(effect, NULL);
    double moment = FLUID_MOMENT;
    assert_true(wick_description_fluid_cells(description) > 0 || wick_bake_moment(effect, 0, NULL, &moment, NULL));
    wick_description_release(description);
    return moment;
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
    *s = scene_with(wick_effect_copy(effect, NULL), NULL, NULL);
    int width, height;
    wick_camera camera;
    wick_world_advance(s->world, moment_of(effect));
    bool fills = wick_bake_grid_size(effect, &width, &height);
    assert_true(fills || wick_effect_camera(effect, s->world, &camera) ||
                wick_bake_camera(s->world, (wick_frames){.count = 1}, (float)WIDTH / HEIGHT, NULL, &camera, NULL));
    wick_effect_destroy(effect);
    return wick_view_draw(s->view, s->world, fills ? NULL : &camera);
}

typedef struct shot {
    scene scene;
    const wick_draw_list *list;
} shot;

// Both APIs draw the same lists, so that each effect is simulated once.
typedef struct gallery {
    glob_t files;
    shot *shots;
} gallery;

static int set_up(void **state)
{
    static gallery all;
    assert_int_equal(glob(WICK_SOURCE_DIR "/effects/*.json", 0, NULL, &all.files), 0);
    all.shots = calloc(all.files.gl_pathc, sizeof *all.shots);
    assert_non_null(all.shots);
    for (size_t i = 0; i < all.files.gl_pathc; i++) {
        all.shots[i].list = stage(all.files.gl_pathv[i], &all.shots[i].scene);
    }
    *state = &all;
    return 0;
}

static int tear_down(void **state)
{
    gallery *all = *state;
    for (size_t i = 0; i < all->files.gl_pathc; i++) {
        if (all->shots[i].list) {
            scene_end(&all->shots[i].scene);
        }
    }
    free(all->shots);
    globfree(&all->files);
    return 0;
}

static double compare(const char *path, const wick_draw_list *list, wick_raster *raster, wick_offscreen *offscreen)
{
    if (!list) {
        return INFINITY;
    }
    wick_error error;
    if (!wick_raster_draw(raster, list, &(wick_surface){.pixels = theirs, .width = WIDTH, .height = HEIGHT}, &error) ||
        !wick_offscreen_draw(offscreen, list, &(wick_surface){.pixels = ours, .width = WIDTH, .height = HEIGHT},
                             &error)) {
        fail_msg("%s: %s", path, error.message);
    }
    print_message("%5.1f dB %s\n", psnr(), strrchr(path, '/') + 1);
    return psnr();
}

static void compare_all(const gallery *all, wick_api api)
{
    wick_error error;
    wick_offscreen *offscreen = wick_offscreen_create(api, true, &error);
    if (!offscreen) {
        fail_msg("%s", error.message);
    }
    wick_raster *raster = wick_raster_create(NULL, NULL);
    double worst = INFINITY;
    for (size_t i = 0; i < all->files.gl_pathc; i++) {
        worst = fmin(worst, compare(all->files.gl_pathv[i], all->shots[i].list, raster, offscreen));
    }
    wick_raster_destroy(raster);
    wick_offscreen_destroy(offscreen);
    assert_true(worst >= LEAST_PSNR && isfinite(worst));
}

TEST(opengl_agrees_with_the_cpu)
{
    compare_all(*state, WICK_API_OPENGL);
}

TEST(gles_agrees_with_the_cpu)
{
    compare_all(*state, WICK_API_GLES);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(opengl_agrees_with_the_cpu),
        cmocka_unit_test(gles_agrees_with_the_cpu),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
