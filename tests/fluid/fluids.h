// Small fluid layers, named "a", and sums over their cells.
#ifndef WICK_TESTS_FLUID_FLUIDS_H
#define WICK_TESTS_FLUID_FLUIDS_H

#include "base/compiler.h"
#include "support/scene.h"

#define FLUID_LAYER(keys) "{'type': 'fluid', 'name': 'a', " keys "}"
#define FLUID(keys) "{'wick': 1, 'layers': [" FLUID_LAYER(keys) "]}"
#define FLAT "'resolution': [32, 32], "
#define DEEP "'resolution': [16, 16, 16], "

// Nothing burns, cools, fades or moves by itself.
#define INERT                                                                                                          \
    "'burn_rate': 0, 'flare': 0, 'cooling': 0, 'radiation': 0, 'smoke_fade': 0, 'buoyancy': 0, 'stir': 0, "            \
    "'updraft': 0, 'damping': 0, 'vorticity': 0, "

// The keys of a source that gives only an even smoke.
#define SMOKY "'fuel': 0, 'temperature': 0, 'smoke': 1, 'noise': 0, 'grip': 0"

// A ball of smoke in the middle, given once.
#define PUFF                                                                                                           \
    "'sources': [{'shape': {'type': 'sphere', 'radius': 0.15}, 'position': [0, 0.5, 0], 'duration': 0.01, " SMOKY "}]"

static inline wick_fluid_state fluid_of(const scene *self)
{
    wick_fluid_state fluid;
    assert_true(wick_read_fluid(self->world, self->id, "a", &fluid, NULL));
    return fluid;
}

// In the layer's own coordinates.
typedef struct cloud {
    double total; // Of smoke, in cells.
    wick_vec3 center, low, high;
} cloud;

static inline wick_vec3 center_of_cell(const wick_fluid_state *fluid, int x, int y, int z)
{
    return (wick_vec3){((float)x + 0.5f - 0.5f * (float)fluid->width) * fluid->cell_size,
                       ((float)y + 0.5f) * fluid->cell_size,
                       ((float)z + 0.5f - 0.5f * (float)fluid->depth) * fluid->cell_size};
}

// Of the cells that `counts`, or of all if that is NULL.
static inline cloud smoke_where(const scene *self, bool (*counts)(wick_vec3 place))
{
    wick_fluid_state fluid = fluid_of(self);
    cloud found = {.low = {INFINITY, INFINITY, INFINITY}, .high = {-INFINITY, -INFINITY, -INFINITY}};
    for (int i = 0; i < fluid.width * fluid.height * fluid.depth; i++) {
        int x = i % fluid.width, y = i / fluid.width % fluid.height, z = i / fluid.width / fluid.height;
        wick_vec3 at = center_of_cell(&fluid, x, y, z), *center = &found.center;
        float smoke = fluid.smoke[x + y * fluid.pitch + z * fluid.slice_pitch];
        if (smoke == 0 || (counts && !counts(at))) {
            continue;
        }
        found.total += smoke;
        float share = (float)(smoke / found.total);
        *center = (wick_vec3){center->x + (at.x - center->x) * share, center->y + (at.y - center->y) * share,
                              center->z + (at.z - center->z) * share};
        if (smoke > 0.5f) {
            found.low = (wick_vec3){fminf(found.low.x, at.x), fminf(found.low.y, at.y), fminf(found.low.z, at.z)};
            found.high = (wick_vec3){fmaxf(found.high.x, at.x), fmaxf(found.high.y, at.y), fmaxf(found.high.z, at.z)};
        }
    }
    return found;
}

static inline cloud smoke_of(const scene *self)
{
    return smoke_where(self, NULL);
}

static inline cloud smoke_after(const char *text, double seconds)
{
    scene s = scene_of(text);
    wick_world_advance(s.world, seconds);
    cloud found = smoke_of(&s);
    scene_end(&s);
    return found;
}

#endif
