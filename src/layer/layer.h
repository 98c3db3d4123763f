// What a world asks of each type of layer, and what it gives them.
//
// An instance's state is that of the end of the current tick, which may lie ahead of its clock; anything that reads it
// steps back along velocity. An update is cut into slices at the ends of ticks. The first slice of a tick moves what
// already lives to the tick's end, and every slice adds what is born within it. A birth depends only on its own
// instant, so how a tick is sliced never shows, and nothing is drawn late.
#ifndef WICK_LAYER_LAYER_H
#define WICK_LAYER_LAYER_H

#include <wick/event.h>

#include "base/clock.h"
#include "base/frame.h"
#include "base/isa.h"
#include "draw/builder.h"
#include "draw/camera.h"
#include "effect/description.h"
#include "layer/jobs.h"
#include "layer/pool.h"

struct wick_flow;

// What all the layers of a world share. Jobs only read it.
typedef struct wick_services {
    wick_allocator allocator; // Counts its failures here, so it is only for what the world outlives.
    wick_isa isa;
    wick_pool pool;
    wick_buffer scratch, sort_scratch; // For use within one call.
    uint64_t dropped_births, dropped_events, failed_allocations;
    wick_buffer influences; // The stages of the host's fields and colliders, which stand still during an update.
    size_t influence_count;
    wick_jobs jobs;
    wick_allocator host_allocator; // For descriptions.
} wick_services;

typedef struct wick_layer wick_layer;

// The emitter's straight path through one update.
typedef struct wick_path {
    int64_t start, end;
    wick_vec3 position, velocity;
    wick_quat first_rotation, last_rotation; // Their dot product is not negative.
    wick_vec3 spin;                          // The axis of that turn, times its radians a second.
} wick_path;

// An instance, as its layers see it. Places are on the effect's axes and in its units, and measured from a point
// near the emitter, so that an effect far from the world's origin keeps its precision.
typedef struct wick_stage {
    wick_services *services;
    wick_description *description;
    wick_layer **layers;
    int64_t tick;     // Its length.
    int64_t period;   // 0 unless it loops.
    int64_t appears;  // When its warm-up ends.
    int64_t begins;   // When its starting age is reached.
    int64_t from;     // The first instant of this slice.
    int64_t now;      // The last; -1 before the start.
    int64_t tick_end; // The time that the state stands for.
    float tick_seconds, tick_rate;
    bool new_tick; // This is the tick's first slice.
    bool emitting;
    bool frozen; // It is the host's field or collider, and its clock stands while others run.
    bool turned; // It has been given a rotation.
    wick_path path;
    wick_vec3 origin; // That point, from the world's origin.
    float size;       // The host's scale for it.
    float meters;     // In one of its units.
    float quality;    // The host's and the budget's, which multiplies the effect's.
    double pace;      // Its seconds in one of the world's. Above 0.
    uint32_t jumps;   // Counts the breaks in the emitter's path.
    uint32_t mask, events;
    uint64_t seed, user;
    uint64_t stillness; // In the host's collider: see wick_stage_stillness.
    wick_id id;
} wick_stage;

static inline wick_vec3 wick_path_at(const wick_path *path, int64_t time)
{
    double seconds = wick_clock_to_seconds(time - path->start);
    return (wick_vec3){(float)(path->position.x + path->velocity.x * seconds),
                       (float)(path->position.y + path->velocity.y * seconds),
                       (float)(path->position.z + path->velocity.z * seconds)};
}

// How many ticks the state is ahead of the clock: from 0 up to 1.
static inline float wick_stage_lead(const wick_stage *stage)
{
    return (float)((double)(stage->tick_end - stage->now) / (double)stage->tick);
}

#define WICK_POINT_COUNT 64

typedef enum wick_attribute {
    WICK_POINT_X,
    WICK_POINT_Y,
    WICK_POINT_Z,
    WICK_POINT_VX,
    WICK_POINT_VY,
    WICK_POINT_VZ,
    WICK_POINT_AGE,
    WICK_POINT_LIFE,
    WICK_POINT_SIZE,
    WICK_POINT_RED,
    WICK_POINT_GREEN,
    WICK_POINT_BLUE,
    WICK_POINT_ALPHA,
    WICK_POINT_INTENSITY,
    WICK_POINT_TEMPERATURE,
    WICK_POINT_ROTATION,
    WICK_ATTRIBUTE_COUNT,
} wick_attribute;

// Some of a layer's live particles, in birth order, with their curves applied.
typedef struct wick_points {
    float values[WICK_ATTRIBUTE_COUNT][WICK_POINT_COUNT];
    uint32_t ids[WICK_POINT_COUNT];  // The low bits.
    uint32_t keys[WICK_POINT_COUNT]; // 0 unless something rides on the layer.
    uint64_t next_id;
    int count;
} wick_points;

typedef void wick_points_visitor(const wick_points *points, void *context);

// An event as a layer knows it, in the stage's space.
typedef struct wick_happening {
    wick_event_type type;
    int64_t time;
    uint64_t particle;
    wick_vec3 position, velocity, normal;
    const struct wick_contact *contact; // Collisions only.
} wick_happening;

typedef void wick_happening_visitor(const wick_layer *layer, const wick_happening *happening, void *context);

// A burst that the host has asked for.
typedef struct wick_request {
    int count;
    bool at_emitter;
    wick_vec3 position; // From the world's origin, in the effect's unscaled units.
    wick_quat rotation;
} wick_request;

// What a layer asks of the world's budget.
typedef struct wick_demand {
    double typical, peak; // About the most that live at once, unthinned; and at worst.
    double room;          // For how many it has memory, which is quick to tell, and no fewer than are alive.
    double requested;     // Births that the host has asked for, and that are still to come.
    bool thins;
    bool unbounded; // `peak` is only a guess.
} wick_demand;

typedef struct wick_layer_class {
    size_t size; // Of its state, which starts with a wick_layer and is otherwise zero at first.
    void (*destroy)(wick_layer *layer);

    // Called at first, and whenever the description has changed. If memory runs out it returns false, and the layer
    // carries on as best it can.
    bool (*tune)(wick_layer *layer);

    // Hints that it is about to be stepped or drawn.
    void (*prefetch)(const wick_layer *layer);

    // Before any layer of the instance has moved: reads what it needs of the others. Only when `new_tick`.
    void (*begin_tick)(wick_layer *layer);

    // Does one slice, perhaps through jobs. The layer it emits from has finished the same slice.
    void (*step)(wick_layer *layer);

    // Adds `offset` to every place that it holds, as the stage's origin has moved. NULL if it holds none.
    void (*shift)(wick_layer *layer, wick_vec3 offset);

    // Once all have been shifted: reads its surroundings again, for the births in the rest of the tick. May be NULL.
    void (*regather)(wick_layer *layer);

    // `to` already has the same description.
    bool (*copy)(wick_layer *to, const wick_layer *from);

    uint64_t (*hash)(const wick_layer *layer, uint64_t hash);
    size_t (*count)(const wick_layer *layer);
    bool (*is_finished)(const wick_layer *layer);

    // How many seconds it takes to forget its past.
    double (*memory)(const wick_layer *layer);

    // Visits the particles as they were `lead` ticks before the state's time.
    void (*read)(const wick_layer *layer, float lead, wick_points_visitor *visit, void *context);

    // Around all that `draw` would show.
    wick_box (*bounds)(const wick_layer *layer);
    void (*measure)(const wick_layer *layer, wick_draw_needs *needs);
    void (*draw)(const wick_layer *layer, const wick_placement *placement, wick_builder *builder);

    // These four are NULL in layers that have no particles. `report` visits the events of the slice just done, of the
    // types that the stage asks for. `emit` fails only for want of memory.
    void (*report)(const wick_layer *layer, wick_happening_visitor *visit, void *context);
    bool (*emit)(wick_layer *layer, const wick_request *request);
    wick_demand (*demand)(const wick_layer *layer);
    bool (*is_spent)(const wick_layer *layer); // Whether no more will be born.

    // NULL in layers that have no grid, or no heat. The brush is finite; painting fails only for want of memory.
    bool (*paint)(wick_layer *layer, const wick_brush *brush);
    wick_heat_cells (*heat)(const wick_layer *layer);

    // These two are NULL unless it is a fluid. The first fails only for want of memory.
    bool (*fluid)(const wick_layer *layer, wick_fluid_state *state);

    // Gives its velocities, which hold all through the tick, and the frame from their cells
    // to the stage. False if it has none yet. Jobs may call it.
    bool (*flow)(const wick_layer *layer, struct wick_flow *flow, wick_frame *frame);
} wick_layer_class;

// As much of a layer as an ordinary tick reads.
#define WICK_HOT_LAYER_BYTES 512

struct wick_layer {
    const wick_layer_class *class;
    wick_stage *stage;
    const wick_layer_description *description;
    size_t allowance; // The most particles that the budget lets it have, or SIZE_MAX.
};

// These serve as `count` and `read` in a layer that has no particles.
size_t wick_layer_count_none(const wick_layer *layer);
void wick_layer_read_none(const wick_layer *layer, float lead, wick_points_visitor *visit, void *context);

// Whether it is simulated in the emitter's frame, and not in the stage's.
static inline bool wick_layer_is_local(const wick_layer *layer)
{
    return layer->description->particles.local;
}

#endif
