// Builds an effect in C, with the core library alone, and writes a frame of it to sparks.pam.
//     cc examples/sparks.c $(pkg-config --cflags --libs wick) -o sparks && ./sparks
#include <stdio.h>

#include <wick/wick.h>

enum {
    WIDTH = 640,
    HEIGHT = 480,
};

// The paths and the values are those of an effect file.
static bool describe_sparks(wick_effect *effect, wick_error *error)
{
    static const wick_color_key cooling[] = {{0, 0xffe0a0ff}, {0.5f, 0xff8020ff}, {1, 0x80100000}};
    return wick_effect_add_particles(effect, "sparks", error) &&
           wick_effect_set(effect, "sparks.rate", wick_number(600), error) &&
           wick_effect_set(effect, "sparks.life", wick_min_max(0.6, 1.2), error) &&
           wick_effect_set(effect, "sparks.speed", wick_mean_sigma(4.5, 0.5), error) &&
           wick_effect_set(effect, "sparks.spread", wick_number(18), error) &&
           wick_effect_set(effect, "sparks.size", wick_number(0.012), error) &&
           wick_effect_set(effect, "sparks.stretch", wick_number(0.03), error) &&
           wick_effect_set(effect, "sparks.intensity", wick_min_max(2, 8), error) &&
           wick_effect_set(effect, "sparks.color_over_life", wick_color_keys(cooling, 3), error) &&
           wick_effect_add(effect, "sparks.fields", wick_text("gravity"), error);
}

static bool write_picture(const char *path, const uint8_t *pixels)
{
    FILE *file = fopen(path, "wb");
    if (!file) {
        return false;
    }
    fprintf(file, "P7\nWIDTH %d\nHEIGHT %d\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n", WIDTH, HEIGHT);
    bool written = fwrite(pixels, 4 * (size_t)WIDTH, HEIGHT, file) == HEIGHT;
    return fclose(file) == 0 && written;
}

int main(void)
{
    static uint8_t pixels[4 * WIDTH * HEIGHT];
    wick_error error = {.message = "cannot write sparks.pam"};
    wick_effect *effect = wick_effect_create(NULL, &error);
    wick_world *world = wick_world_create(NULL, &error);
    wick_view *view = wick_view_create(NULL, &error);
    wick_raster *raster = wick_raster_create(NULL, &error);
    bool ok = effect && world && view && raster;

    ok = ok && describe_sparks(effect, &error) && wick_spawn(world, effect, NULL, &error);
    if (ok) {
        wick_world_advance(world, 2);
        wick_camera camera = wick_camera_perspective((wick_vec3){0, 0.6f, 4}, (wick_vec3){0, 0.6f, 0}, 35);
        wick_surface surface = {.pixels = pixels, .width = WIDTH, .height = HEIGHT};
        ok = wick_raster_draw(raster, wick_view_draw(view, world, &camera), &surface, &error) &&
             write_picture("sparks.pam", pixels);
    }
    fprintf(stderr, "%s\n", ok ? "wrote sparks.pam" : error.message);

    wick_raster_destroy(raster);
    wick_view_destroy(view);
    wick_world_destroy(world);
    wick_effect_destroy(effect);
    return ok ? 0 : 1;
}
