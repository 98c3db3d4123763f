// Finding what a layer runs into: its own colliders, the effect's and the host's.
#ifndef WICK_LAYER_COLLIDERS_H
#define WICK_LAYER_COLLIDERS_H

#include "layer/layer.h"
#include "mesh/tree.h"
#include "space/obstacle.h"

// Which collider something ran into.
typedef struct wick_contact {
    char name[WICK_NAME_SIZE]; // The collider's. A hit is given its type if that is empty.
    wick_id owner;             // The id and the user value of the stage that it belongs to.
    uint64_t user;
} wick_contact;

// An obstacle, and where it came from. It points to nothing, since its collider may change or go within the tick.
typedef struct wick_placed_collider {
    wick_obstacle obstacle;
    wick_contact contact;
    int index;         // In its list.
    bool own;          // That list is the layer's.
    size_t influence;  // The owner's place among the host's, when it was gathered.
    uint32_t jumps;    // The owner's, and a local layer's.
    int64_t seen;      // The owner's time at the pose `after`.
    wick_frame anchor; // The frame that it was written in, then.
} wick_placed_collider;

// The colliders as they stand for one tick. All zeros is none.
typedef struct wick_obstacles {
    wick_buffer items, spare; // The second holds the last tick's while these are gathered.
    size_t count;
    float size;           // The stage's.
    bool moving, sensing; // Whether any does.
    bool cuttable;        // Whether a straight line between the ends of a bounce could pass through one.
} wick_obstacles;

// For the tick that is beginning. Without memory, some are left out.
void wick_layer_gather_obstacles(const wick_layer *layer, const wick_collider_list *own, wick_obstacles *obstacles);

// The triangles that a mesh collider has now, or NULL if it is gone.
const wick_mesh_tree *wick_layer_find_tree(const wick_layer *layer, const wick_collider_list *own,
                                           const wick_placed_collider *placed);

bool wick_obstacles_copy(wick_obstacles *to, const wick_obstacles *from, const wick_allocator *allocator);
void wick_obstacles_release(wick_obstacles *obstacles, const wick_allocator *allocator);

#endif
