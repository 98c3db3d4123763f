// The baker and the flipbook, for web/src/baker.ts and bake-flipbook.ts. Results come back as arrays of doubles.
#include <string.h>

#include <wick/baker.h>
#include <wick/flipbook.h>

#include "bake/sequence.h"
#include "web.h"

#define GIVE(results, ...) memcpy(results, (double[]){__VA_ARGS__}, sizeof((double[]){__VA_ARGS__}))

// `background` is 0xrrggbb, or one of these.
enum {
    STRAIGHT = -1,
    PREMULTIPLIED = -2
};

static wick_surface surface_of(int width, int height, int background)
{
    int color = WICK_MAX(background, 0);
    return (wick_surface){.width = width,
                          .height = height,
                          .background = {(uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color},
                          .transparent = background < 0,
                          .premultiplied = background == PREMULTIPLIED};
}

WEB_EXPORT void web_bake_size(const wick_effect *effect, double *results)
{
    int width = WICK_CELL_SIZE, height = WICK_CELL_SIZE;
    int factor = wick_bake_grid_size(effect, &width, &height) ? wick_grid_enlargement(width, height) : 1;
    GIVE(results, factor * width, factor * height);
}

WEB_EXPORT bool web_bake_frames(const wick_effect *effect, int count, double duration, double fps, double time,
                                bool loop, uint64_t seed, double *results, wick_error *error)
{
    wick_timing timing = {duration, fps, count, time, loop, seed, .default_fps = WICK_BAKE_FPS};
    wick_schedule schedule;
    wick_sequence run;
    if (!wick_bake_schedule(effect, &schedule, error) || !wick_timing_suit(&timing, effect, NULL, error) ||
        !wick_sequence_plan(&timing, &run, error)) {
        return false;
    }
    wick_frames frames = wick_sequence_frames(run, loop && schedule.loops);
    GIVE(results, frames.count, frames.interval, 1 / (run.seconds / frames.count));
    return true;
}

WEB_EXPORT wick_baker *web_baker_create(const wick_effect *effect, int width, int height, int background, int count,
                                        double interval, double time, bool loop, uint64_t seed, bool hides_scenes,
                                        bool fits_camera, int supersample, float shutter, int blur_samples,
                                        float edge_fade, wick_error *error)
{
    wick_baker_def def = wick_default_baker_def();
    def.surface = surface_of(width, height, background);
    def.frames = (wick_frames){count, interval};
    def.time = time;
    def.loop = loop;
    def.seed = seed;
    def.hides_scenes = hides_scenes;
    def.fits_camera = fits_camera;
    def.supersample = supersample ? supersample : def.supersample;
    def.shutter = shutter;
    def.blur_samples = blur_samples ? blur_samples : def.blur_samples;
    def.edge_fade = edge_fade;
    return wick_baker_create(effect, &def, error);
}

// Plain calls are wrapped, since a line in exports.txt would put the baker into the player too.
WEB_EXPORT bool web_baker_draw(wick_baker *baker, int frame, uint8_t *pixels, wick_error *error)
{
    return wick_baker_draw(baker, frame, pixels, error);
}

WEB_EXPORT void web_baker_destroy(wick_baker *baker)
{
    wick_baker_destroy(baker);
}

WEB_EXPORT void web_baker_plan(const wick_baker *baker, double *results)
{
    wick_bake_plan plan = wick_baker_plan(baker);
    GIVE(results, plan.time, plan.seam, plan.fills, plan.fitted, plan.anchor_x, plan.anchor_y);
}

WEB_EXPORT wick_flipbook *web_flipbook_create(int width, int height, int background, int count, int columns, int rows,
                                              bool has_padding, int padding, wick_error *error)
{
    wick_flipbook_def def = wick_default_flipbook_def();
    def.surface = surface_of(width, height, background);
    def.frame_count = count;
    def.columns = columns;
    def.rows = rows;
    def.padding = has_padding ? padding : def.padding;
    return wick_flipbook_create(&def, error);
}

WEB_EXPORT void web_flipbook_destroy(wick_flipbook *book)
{
    wick_flipbook_destroy(book);
}

WEB_EXPORT bool web_flipbook_add(wick_flipbook *book, int frame, const uint8_t *pixels, wick_error *error)
{
    return wick_flipbook_add(book, frame, pixels, error);
}

WEB_EXPORT bool web_flipbook_finish(wick_flipbook *book, double *results, wick_error *error)
{
    wick_image image;
    if (!wick_flipbook_finish(book, &image, error)) {
        return false;
    }
    GIVE(results, image.width, image.height, (uintptr_t)image.pixels, wick_flipbook_is_cut(book));
    return true;
}

WEB_EXPORT const char *web_flipbook_describe(wick_flipbook *book, wick_atlas_format format, const char *image,
                                             const char *name, double fps, bool loops, float anchor_x, float anchor_y,
                                             wick_error *error)
{
    return wick_flipbook_describe(book, &(wick_atlas_def){format, image, name, fps, loops, anchor_x, anchor_y}, error);
}
