// Runs the campfire for two seconds and writes a frame to campfire.pam.
//     cc examples/campfire.c $(pkg-config --cflags --libs wick_io) -o campfire && ./campfire
#include <stdio.h>

#include <wick/io.h>
#include <wick/wick.h>

int main(int argc, char **argv)
{
    static uint8_t pixels[480][640][4];
    wick_surface surface = {.pixels = pixels, .width = 640, .height = 480};
    wick_error error = {.message = "cannot write campfire.pam"};
    wick_effect *effect = wick_effect_load(argc > 1 ? argv[1] : "effects/campfire.json", NULL, &error);
    wick_world *world = wick_world_create(NULL, &error);
    wick_view *view = wick_view_create(NULL, &error);
    wick_raster *raster = wick_raster_create(NULL, &error);
    bool ok = effect && world && view && raster && wick_spawn(world, effect, NULL, &error);

    for (int frame = 0; ok && frame < 120; frame++) {
        wick_world_update(world, 1.0 / 60);
    }
    wick_camera camera = wick_camera_perspective((wick_vec3){0, 1, 2.8f}, (wick_vec3){0, 0.6f, 0}, 30);
    ok = ok && wick_raster_draw(raster, wick_view_draw(view, world, &camera), &surface, &error);

    FILE *file = ok ? fopen("campfire.pam", "wb") : NULL;
    ok = file && fputs("P7\nWIDTH 640\nHEIGHT 480\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n", file) >= 0 &&
         fwrite(pixels, sizeof pixels, 1, file) == 1;
    ok = file && fclose(file) == 0 && ok;
    fprintf(stderr, "%s\n", ok ? "wrote campfire.pam" : error.message);

    wick_raster_destroy(raster);
    wick_view_destroy(view);
    wick_world_destroy(world);
    wick_effect_destroy(effect);
    return ok ? 0 : 1;
}
