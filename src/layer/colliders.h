// Finding what a layer runs into: its own colliders, the effect's and the host's.
#ifndef WICK_LAYER_COLLIDERS_H
#define WICK_LAYER_COLLIDERS_H

#include "layer/layer.h"

// Which collider something ran into.
typedef struct wick_contact {
    char name[WICK_NAME_SIZE]; // The collider's, or else its type.
    wick_id owner;             // The id and the user value of the stage that it belongs to.
    uint64_t user;
} wick_contact;

// The colliders as they stand for one tick. All zeros is none.
typedef struct wick_obstacles {
    wick_buffer items;
    size_t count;
} wick_obstacles;

// For the tick that is beginning.
void wick_layer_gather_obstacles(const wick_layer *layer, const wick_collider_list *own, wick_obstacles *obstacles);

bool wick_obstacles_copy(wick_obstacles *to, const wick_obstacles *from, const wick_allocator *allocator);
void wick_obstacles_release(wick_obstacles *obstacles, const wick_allocator *allocator);

#endif
