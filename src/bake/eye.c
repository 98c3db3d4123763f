#include "bake/eye.h"

#include "bake/alone.h"
#include "base/error.h"
#include "base/maths.h"
#include "base/memory.h"
#include "draw/texture.h"
#include "mesh/picture.h"

#define FAINTEST_LEVEL 3

// In larger pixels a flame's heat is spread so thin that its tips go missing.
#define LARGEST_PIXEL_IN_SPRITES 0.5f

void wick_eye_release(wick_eye *eye)
{
    wick_raster_destroy(eye->raster);
    wick_release(&eye->def.allocator, eye->pixels);
}

bool wick_eye_draw(wick_eye *eye, const wick_draw_list *list, wick_surface shape, wick_error *error)
{
    if (!eye->raster) {
        eye->raster = wick_raster_create(&(wick_raster_def){eye->def.allocator, eye->def.tasks, eye->def.isa}, error);
    }
    if (!eye->pixels) {
        eye->pixels = wick_allocate(&eye->def.allocator, (size_t)WICK_EYE_SIDE * WICK_EYE_SIDE, 4);
    }
    shape.pixels = eye->pixels;
    return eye->raster && (eye->pixels || wick_fail_memory(error)) &&
           wick_raster_draw(eye->raster, list, &shape, error);
}

static void aim(float clip[4], wick_vec3 axis, float middle, float side)
{
    const float row[4] = {axis.x, axis.y, axis.z, -middle};
    for (int i = 0; i < 4; i++) {
        clip[i] = row[i] * (2 / side);
    }
}

bool wick_eye_narrow_to_flame(wick_eye *eye, const wick_draw_list *list, const wick_batch *flame, float low[2],
                              float high[2], wick_error *error)
{
    const float middle[2] = {0.5f * (low[0] + high[0]), 0.5f * (low[1] + high[1])};
    const float side = WICK_MAX(high[0] - low[0], high[1] - low[1]), pixel = side / WICK_EYE_SIDE;
    if (!(pixel > 0 && pixel <= LARGEST_PIXEL_IN_SPRITES * flame->flame->sprite_size) ||
        !wick_texture_mipmaps(flame->texture)) {
        return true;
    }
    // So small a picture would miss thin ridges. It shows the flame as if there were one everywhere.
    wick_flame fullest = *flame->flame;
    fullest.threshold *= wick_exp(-fullest.ridges);
    fullest.brightness *= wick_exp(fullest.ridges);
    fullest.ridges = 0;
    wick_batch batch = *flame;
    batch.flame = &fullest;
    wick_draw_list alone = wick_list_of_batch(list, &batch);
    aim(alone.projection.clip_x, list->projection.right, middle[0], side);
    aim(alone.projection.clip_y, list->projection.up, middle[1], side);
    if (!wick_eye_draw(eye, &alone, (wick_surface){.width = WICK_EYE_SIDE, .height = WICK_EYE_SIDE}, error)) {
        return false;
    }
    float first[2] = {INFINITY, INFINITY}, last[2] = {-INFINITY, -INFINITY};
    const uint8_t *color = eye->pixels;
    for (int y = WICK_EYE_SIDE - 1; y >= 0; y--) {
        for (int x = 0; x < WICK_EYE_SIDE; x++, color += 4) {
            if (wick_pixel_brightness(color) <= FAINTEST_LEVEL) {
                continue;
            }
            const float place[2] = {(float)x, (float)y};
            for (int axis = 0; axis < 2; axis++) {
                first[axis] = WICK_MIN(first[axis], place[axis]);
                last[axis] = WICK_MAX(last[axis], place[axis]);
            }
        }
    }
    // The light may end anywhere before the next pixel.
    for (int axis = 0; axis < 2; axis++) {
        const float edge = middle[axis] - 0.5f * side;
        low[axis] = WICK_MAX(low[axis], edge + (first[axis] - 1) * pixel);
        high[axis] = WICK_MIN(high[axis], edge + (last[axis] + 2) * pixel);
    }
    return true;
}
