// The solids of a draw list. They are gathered instance by instance, and enter the list at the end.
#ifndef WICK_DRAW_BUILDER_SOLIDS_H
#define WICK_DRAW_BUILDER_SOLIDS_H

#include "base/vec3.h"
#include "draw/builder.h"
#include "draw/model.h"

// Room has been reserved. It has no lights yet.
static inline void wick_builder_add_solid(wick_builder *builder, const wick_solid *solid)
{
    ((wick_solid *)builder->gathered.data)[builder->gathered_count++] = *solid;
}

// What a vector of its model becomes.
static inline wick_vec3 wick_solid_vector(const wick_solid *solid, wick_vec3 v)
{
    return wick_vec3_step(wick_vec3_step(wick_vec3_scale(solid->axes[0], v.x), solid->axes[1], v.y), solid->axes[2],
                          v.z);
}

static inline wick_vec3 wick_solid_point(const wick_solid *solid, wick_vec3 point)
{
    return wick_vec3_add(solid->position, wick_solid_vector(solid, point));
}

// Scales it, as if its model's longest side were `length`, and moves the model's middle to its position.
void wick_solid_fit(wick_solid *solid, float length);

wick_box wick_solid_bounds(const wick_solid *solid);

// Gives the solids from `first_solid` on the strongest of the list's lights from `first_light` on, which it reorders.
void wick_builder_light_solids(wick_builder *builder, size_t first_solid, size_t first_light);

// Lists those that were gathered, by model, and holds on to the models.
void wick_builder_list_solids(wick_builder *builder);

// Lets go of those models.
void wick_builder_release_solids(const wick_builder *builder);

#endif
