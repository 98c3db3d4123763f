// What the heat and ripple layers share: counting steps, standing in a scene, and particles as sources.
#ifndef WICK_GRID_GRID_H
#define WICK_GRID_GRID_H

#include "layer/layer.h"

extern const wick_layer_class wick_heat_class, wick_ripple_class;

// All zeros is a layer that has taken no step.
typedef struct wick_pace {
    uint64_t steps;    // Taken so far.
    uint64_t base;     // Those taken by `anchor`...
    int64_t anchor;    // ...since when there have been `rate` in each `span`...
    double rate, owed; // ...and the fraction of one that was owed then.
    int64_t span;      // A second, or in a loop its period, so that every lap has its steps at the same instants.
} wick_pace;

// How many steps a lap of the stage's loop has. 0 without a loop.
uint64_t wick_steps_in_loop(const wick_layer *layer);

// The number of the coming step, which starts again with each lap of a loop.
uint64_t wick_pace_number(const wick_pace *pace, const wick_layer *layer);

double wick_pace_step_seconds(const wick_pace *pace);

// How many steps there should have been by the stage's time. The caller takes them, and adds them to `steps`.
uint64_t wick_pace_goal(wick_pace *pace, const wick_layer *layer);

// The time of the step that has `steps` before it, which is due.
int64_t wick_pace_next_time(const wick_pace *pace);

// How far the stage's time is from the last step to the next, from 0 up to 1.
float wick_pace_fraction(const wick_pace *pace, const wick_layer *layer);

// Where all of the layer's random numbers come from.
uint64_t wick_grid_seed(const wick_layer *layer);

// Whether `time` is within the layer's start and duration, when particles act on it even if the instance is stopped.
bool wick_grid_is_open(const wick_layer *layer, int64_t time);

// Whether the layer's other sources are at work at this time.
bool wick_grid_is_fed(const wick_layer *layer, int64_t time);

// Whether they will be at any time to come.
bool wick_grid_will_be_fed(const wick_layer *layer);

// Whether it has any of them: an edge, an image or a text.
bool wick_grid_has_own_source(const wick_layer *layer);

// A particle of a source, in cells, as it was when the tick began.
typedef struct wick_stamp {
    float x, y, radius;
    float vx, vy;   // Cells a second.
    float strength; // From 0 to 1: the source's heat times the particle's alpha.
    float chance;
    uint32_t key;
} wick_stamp;

// All zeros is empty.
typedef struct wick_stamps {
    wick_buffer items;
    size_t count;
} wick_stamps;

// For the tick that is beginning. Particles that find no memory are left out.
void wick_stamps_gather(wick_stamps *stamps, const wick_layer *layer);

// Where stamp `index` is at `time`, within the tick.
wick_stamp wick_stamp_at(const wick_stamps *stamps, size_t index, const wick_layer *layer, int64_t time);

bool wick_stamps_copy(wick_stamps *to, const wick_stamps *from, const wick_allocator *allocator);

// This serves as `bounds` in a wick_layer_class.
wick_box wick_grid_bounds(const wick_layer *layer);

// For `measure` and `draw`. `colors` is NULL for cells of four bytes. The caller fills in the cells.
void wick_grid_measure(const wick_layer *layer, int cell_bytes, bool covers, wick_draw_needs *needs);
wick_grid *wick_grid_add(const wick_layer *layer, const uint8_t (*colors)[4], bool covers,
                         const wick_placement *placement, wick_builder *builder);

#endif
