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
    // A tick reads only the first cache line of one that is still and out of the way.
    _Alignas(WICK_ALIGNMENT)
        uint64_t stillness; // Unless 0: a hash of all that it was worked out from, none of which was moving.
    int64_t seen;           // The owner's time at the pose `after`.
    size_t influence;       // The owner's place among the host's, when it was gathered.
    wick_obstacle obstacle;
    wick_contact contact;
    int index;         // In its list.
    bool own;          // That list is the layer's.
    uint32_t jumps;    // The owner's, and a local layer's.
    wick_frame anchor; // The frame that it was written in, when it was seen.
} wick_placed_collider;

// The colliders as they stand for one tick. All zeros is none.
typedef struct wick_obstacles {
    wick_buffer items, spare; // If the list changes, the second holds the last tick's while it is gathered.
    size_t count;
    float size;           // The stage's.
    bool moving, sensing; // Whether any does.
    bool cuttable;        // Whether a straight line between the ends of a bounce could pass through one.
} wick_obstacles;

// For the host's collider, once an update has laid its path: a hash of its shape and place, or 0 if it moves.
uint64_t wick_stage_stillness(const wick_stage *influence);

// For the tick that is beginning. Without memory, some are left out.
void wick_layer_gather_obstacles(const wick_layer *layer, const wick_collider_list *own, wick_obstacles *obstacles);

// So that the next gathering takes none of them to have moved there from where it was.
static inline void wick_obstacles_forget(wick_obstacles *obstacles)
{
    obstacles->size = 0;
}

// The first from number `first` on whose bounds overlap the box, or their count.
size_t wick_obstacles_find(const wick_obstacles *obstacles, size_t first, const wick_box *box);

// The triangles that a mesh collider has now, or NULL if it is gone.
const wick_mesh_tree *wick_layer_find_tree(const wick_layer *layer, const wick_collider_list *own,
                                           const wick_placed_collider *placed);

bool wick_obstacles_copy(wick_obstacles *to, const wick_obstacles *from, const wick_allocator *allocator);
void wick_obstacles_release(wick_obstacles *obstacles, const wick_allocator *allocator);

#endif
