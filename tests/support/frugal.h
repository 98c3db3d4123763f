// The use of memory by a layer of cells, named "a", that is painted on, tuned, replaced and copied.
#ifndef WICK_TESTS_SUPPORT_FRUGAL_H
#define WICK_TESTS_SUPPORT_FRUGAL_H

#include "support/scene.h"
#include "support/sweep.h"

typedef struct painted_layer {
    const char *effect, *replacement;
    const char *tuned; // The path of a number that may be from 0.3 to 0.7.
    double frame_seconds;
} painted_layer;

typedef struct painted_life {
    painted_layer layer;
    wick_effect *effect, *replacement;
    int frames;
    size_t late_calls; // The allocations in the second half of the frames.
} painted_life;

static inline void live_painted(allocation_counter *memory, void *user)
{
    painted_life *life = user;
    wick_world_def def = wick_default_world_def();
    wick_view_def view_def = wick_default_view_def();
    def.allocator = view_def.allocator = counting_allocator(memory);
    wick_world *world = wick_world_create(&def, NULL), *copy = wick_world_create(&def, NULL);
    wick_view *view = wick_view_create(&view_def, NULL);
    wick_id id = wick_spawn(world, life->effect, NULL, NULL);
    size_t settled = 0;
    for (int frame = 0; frame < life->frames; frame++) {
        settled = frame == life->frames / 2 ? memory->calls : settled;
        const wick_brush brush = {.x = (float)frame, .y = 4, .radius = 2, .strength = 1, .lasting = true};
        (void)wick_paint(world, id, "a", brush, NULL);
        (void)wick_set_number(world, id, life->layer.tuned, 0.3 + frame / 200.0, NULL);
        wick_world_update(world, life->layer.frame_seconds);
        wick_view_draw(view, world, NULL);
    }
    life->late_calls = memory->calls - settled;
    (void)wick_replace(world, id, life->replacement, NULL);
    wick_world_update(world, life->layer.frame_seconds);
    wick_view_draw(view, world, NULL);
    (void)wick_world_copy(copy, world, NULL);
    wick_world_update(copy, life->layer.frame_seconds);
    wick_view_destroy(view);
    wick_world_destroy(world);
    wick_world_destroy(copy);
}

// Steady frames allocate nothing, and any allocation may fail without a leak.
static inline void assert_frugal(painted_layer layer)
{
    painted_life life = {layer, effect_from(layer.effect), effect_from(layer.replacement), .frames = 80};
    live_painted(&(allocation_counter){0}, &life);
    assert_int_equal(life.late_calls, 0);
    life.frames = 3;
    assert_true(sweep_allocations(live_painted, &life) > 20);
    wick_effect_destroy(life.effect);
    wick_effect_destroy(life.replacement);
}

#endif
