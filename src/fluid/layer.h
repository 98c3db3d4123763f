// The fluid layer: a gas that stands in an instance, and what acts on it.
//
// The grid goes where the emitter goes, and the gas is shifted back through it by as much. The gas takes its step when
// a tick begins, from the particles of the tick before, and so stands for the tick's end like any other state.
#ifndef WICK_FLUID_LAYER_H
#define WICK_FLUID_LAYER_H

#include "fluid/gas.h"
#include "layer/colliders.h"
#include "space/forces.h"

extern const wick_layer_class wick_fluid_class;

// The bumps on a source's outline reach at most this many standard deviations.
#define WICK_ROUGHEST 2.5f

// How deep each cell of a box lies in a source: 1 at its heart, and 0 at its rim. All zeros is empty.
typedef struct wick_fluid_mask {
    uint64_t recipe; // A hash of all that it is made from.
    wick_gas_box box;
    wick_vec3 center, radii; // Of the source, in cells.
    wick_buffer depths;
} wick_fluid_mask;

typedef struct wick_fluid {
    wick_layer base;
    wick_gas *gas;    // NULL only after memory has run out. The layer then rests.
    wick_frame frame; // wick_fluid_frame at the last step.
    wick_vec3 foot;   // The layer's position in the stage then...
    uint32_t jumps;   // ...and one more than the stage's count, so that the first step follows a jump.
    bool calm;        // Nothing has moved the air since it was calmed.
    wick_obstacles obstacles;

    // None of this is state.
    wick_forces forces;
    size_t attractor_count; // They come first among the placed forces.
    uint64_t solids_recipe;
    wick_buffer windings;
    wick_fluid_mask masks[WICK_MAX_SOURCES];
} wick_fluid;

// In cells.
static inline wick_vec3 wick_fluid_extent(const wick_fluid_description *settings)
{
    return (wick_vec3){(float)settings->resolution[0], (float)settings->resolution[1], (float)settings->resolution[2]};
}

// The layer's position among its cells.
static inline wick_vec3 wick_fluid_foot(const wick_fluid_description *settings)
{
    return (wick_vec3){0.5f * (float)settings->resolution[0], 0, 0.5f * (float)settings->resolution[2]};
}

// From cells to the stage. The one layer of cells of a flat fluid has its middle in the layer's XY plane.
wick_frame wick_fluid_frame(const wick_layer *layer, int64_t time);

// Where all of the layer's random numbers come from.
uint32_t wick_fluid_seed(const wick_layer *layer);

// The cells that a box of places reaches, within the grid.
wick_gas_box wick_fluid_cells_in(const wick_gas *gas, wick_box box);

// These serve as `measure` and `draw` in the layer's class.
void wick_fluid_measure(const wick_layer *layer, wick_draw_needs *needs);
void wick_fluid_draw(const wick_layer *layer, const wick_placement *placement, wick_builder *builder);

#endif
