#include "layer/colliders.h"

void wick_layer_gather_obstacles(const wick_layer *layer, const wick_collider_list *own, wick_obstacles *obstacles)
{
    obstacles->count = (size_t)own->count + (size_t)layer->stage->description->colliders.count;
}

bool wick_obstacles_copy(wick_obstacles *to, const wick_obstacles *from, const wick_allocator *allocator)
{
    to->count = from->count;
    return wick_buffer_copy(&to->items, &from->items, 0, allocator);
}

void wick_obstacles_release(wick_obstacles *obstacles, const wick_allocator *allocator)
{
    wick_buffer_release(&obstacles->items, allocator);
}
