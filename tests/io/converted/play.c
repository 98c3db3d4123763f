// Usage: play FILE PIXELS [STATE [PATH TEXT]]
// Plays a converted effect for a second, prints its hash, and writes a frame of 64 by 64 as raw RGBA.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <wick/wick.h>

#include "determinism/effects.h"

static wick_error error;

static void require(bool success)
{
    if (!success) {
        fprintf(stderr, "%s\n", error.message);
        _Exit(1);
    }
}

static void write_frame(const wick_world *world, const wick_effect *effect, const char *path)
{
    static uint8_t pixels[64 * 64 * 4];
    wick_view *view = wick_view_create(NULL, &error);
    wick_raster *raster = wick_raster_create(NULL, &error);
    wick_camera camera;
    require(view && raster && wick_effect_camera(effect, world, &camera));
    wick_surface surface = {.pixels = pixels, .width = 64, .height = 64};
    require(wick_raster_draw(raster, wick_view_draw(view, world, &camera), &surface, &error));
    FILE *out = fopen(path, "wb");
    require(out && fwrite(pixels, sizeof pixels, 1, out) == 1 && fclose(out) == 0);
    wick_raster_destroy(raster);
    wick_view_destroy(view);
}

int main(int count, char **arguments)
{
    require(count > 2);
    const test_effect *source = test_effects;
    while (source->file && strcmp(source->file, arguments[1]) != 0) {
        source++;
    }
    wick_effect *effect = source->file ? source->create(NULL, &error) : NULL;
    require(effect != NULL);
    require(count < 4 || wick_effect_apply_state(effect, arguments[3], &error));
    require(count < 6 || wick_effect_set(effect, arguments[4], wick_text(arguments[5]), &error));

    wick_world *world = wick_world_create(NULL, &error);
    require(world && wick_spawn(world, effect, NULL, &error));
    wick_world_advance(world, 1);
    printf("%016" PRIx64 "\n", wick_world_hash(world));
    write_frame(world, effect, arguments[2]);
    wick_world_destroy(world);
    wick_effect_destroy(effect);
    return 0;
}
