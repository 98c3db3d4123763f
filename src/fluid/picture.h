// Gas as a volume in the draw list.
#ifndef WICK_FLUID_PICTURE_H
#define WICK_FLUID_PICTURE_H

#include "base/clock.h"
#include "base/frame.h"
#include "draw/builder.h"
#include "effect/fluid_look_description.h"
#include "fluid/gas.h"

typedef struct wick_gas_picture {
    const wick_gas *gas;
    const wick_fluid_look *look;
    wick_frame frame; // From the corner of the first cell, to the stage's coordinates.
    float cell_size;
    wick_moment moment; // What is to be shown.
    float lead;         // How many seconds the gas is ahead of that.
    wick_isa isa;
} wick_gas_picture;

// For gas that fills the grid, so that a fire which swells and shrinks allocates nothing.
void wick_gas_picture_measure(const wick_gas *gas, wick_draw_needs *needs);

// Adds nothing if nothing would show.
void wick_gas_picture_draw(const wick_gas_picture *picture, const wick_placement *placement, wick_builder *builder);

#endif
