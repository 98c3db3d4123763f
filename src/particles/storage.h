// Where a layer keeps its particles: in birth order, in a chain of blocks, as one array for each attribute it needs.
#ifndef WICK_PARTICLES_STORAGE_H
#define WICK_PARTICLES_STORAGE_H

#include "layer/layer.h"

typedef enum wick_column {
    WICK_COLUMN_X, // Half a tick further along its velocity, which is where the next tick's forces are taken.
                   // In a steered layer, just where it is.
    WICK_COLUMN_Y,
    WICK_COLUMN_Z,
    WICK_COLUMN_VX,
    WICK_COLUMN_VY,
    WICK_COLUMN_VZ,
    WICK_COLUMN_AGE,  // In ticks, so that adding one is exact.
    WICK_COLUMN_LIFE, // In seconds.
    WICK_COLUMN_ID,   // The low 32 bits.

    // The rest exist only in layers that need them.
    WICK_COLUMN_TEMPERATURE,
    WICK_COLUMN_ROTATION, // At birth, in turns.
    WICK_COLUMN_SPIN,
    WICK_COLUMN_WEIGHT, // How many births it stands for, in a thinned layer.
    WICK_COLUMN_SIZE,   // These six are deviates, so that a change of the value shows on live particles.
    WICK_COLUMN_ALPHA,
    WICK_COLUMN_INTENSITY,
    WICK_COLUMN_COLOR,
    WICK_COLUMN_DRAG,
    WICK_COLUMN_COOLING,
    WICK_COLUMN_SOURCE_X, // A flame's place in the shape, and the emitter's velocity, at birth.
    WICK_COLUMN_SOURCE_Z,
    WICK_COLUMN_EMITTER_VX,
    WICK_COLUMN_EMITTER_VY,
    WICK_COLUMN_EMITTER_VZ,
    WICK_COLUMN_KEY, // Its key; and a carrier's exact time of birth, in two halves.
    WICK_COLUMN_BORN_LOW,
    WICK_COLUMN_BORN_HIGH,
    WICK_COLUMN_AX, // Its own acceleration.
    WICK_COLUMN_AY,
    WICK_COLUMN_AZ,
    WICK_COLUMN_DRIFT_X, // Makes a layer steered: the mean velocity of its last step, along which it is drawn.
    WICK_COLUMN_DRIFT_Y,
    WICK_COLUMN_DRIFT_Z,
    WICK_COLUMN_TRAVEL_BEFORE, // How far it had come before its last step, and after.
    WICK_COLUMN_TRAVEL,
    WICK_COLUMN_ORBIT, // Three more deviates.
    WICK_COLUMN_SPIN_DECAY,
    WICK_COLUMN_ALPHA_DECAY,
    WICK_COLUMN_PARENT_RED, // A color of its own: its parent's, its pixel's, or a rule's.
    WICK_COLUMN_PARENT_GREEN,
    WICK_COLUMN_PARENT_BLUE,
    WICK_COLUMN_FRAME,  // From 0 up to 1, for its first frame or its texture.
    WICK_COLUMN_STRAND, // Its ribbon: the low bits of its parent's id, or wick_emitter_strand at its birth.
    WICK_COLUMN_HOME_X, // The layer's position at its birth.
    WICK_COLUMN_HOME_Y,
    WICK_COLUMN_HOME_Z,
    WICK_COLUMN_COURSE_X, // The launch of a propelled particle, which its velocity leaves out.
    WICK_COLUMN_COURSE_Y,
    WICK_COLUMN_COURSE_Z,
    WICK_COLUMN_LAUNCH_SPEED,
    WICK_COLUMN_LAUNCH_ANGLE,
    WICK_COLUMN_COUNT,
} wick_column;

// A bit for each wick_column.
typedef uint64_t wick_columns;

#define WICK_COLUMN_BIT(column) ((wick_columns)1 << (column))
#define WICK_COLUMN_RANGE(first, last) (2 * WICK_COLUMN_BIT(last) - WICK_COLUMN_BIT(first))
#define WICK_BASIC_COLUMNS WICK_COLUMN_RANGE(WICK_COLUMN_X, WICK_COLUMN_ID)
#define WICK_FLAME_COLUMNS WICK_COLUMN_RANGE(WICK_COLUMN_SOURCE_X, WICK_COLUMN_EMITTER_VZ)
#define WICK_CARRIER_COLUMNS WICK_COLUMN_RANGE(WICK_COLUMN_KEY, WICK_COLUMN_BORN_HIGH)

// A dead particle is kept this many ticks, since the clock, and the children born at its death, lag the state by one.
#define WICK_LINGER_TICKS 1.25f

typedef struct wick_block {
    _Alignas(WICK_ALIGNMENT) struct wick_block *next;
    // Only from wick_storage_plan until the jobs are done: the block before it, and the one whose job comes next.
    struct wick_block *previous, *after;
    int count;   // Live or dead.
    int expired; // Dead for longer than WICK_LINGER_TICKS, and so free to be dropped.

    // What its job for this slice is to do, in this order. `count` and `expired` already allow for it.
    int to_compact;              // If not 0: drop the expired among this many.
    struct wick_block *absorbed; // If not NULL: append those of its particles that have not expired.
    int births;                  // Add this many...
    size_t first_birth;          // ...from this place among the slice's.

    _Alignas(WICK_ALIGNMENT) float data[];
} wick_block;

// The same for all of a layer's blocks.
typedef struct wick_layout {
    wick_columns columns;
    int column_count, size_class;
    int stride;   // From one array to the next.
    int capacity; // Less than `stride`, so that a whole vector can be written at any place.
    uint8_t place[WICK_COLUMN_COUNT];
} wick_layout;

// All zeros is empty, with no columns.
typedef struct wick_storage {
    wick_block *first, *last, *spare;
    size_t block_count;   // Spares included.
    size_t used_slots;    // Live or dead.
    size_t claimed_count; // What it is growing to, a few at a time. At least `block_count`.
    wick_layout layout;
} wick_storage;

// NULL if the layer has no such column. The basic ones are at known places, which saves kernels registers.
static inline float *wick_column_of(const wick_layout *layout, const wick_block *block, wick_column column)
{
    if (column <= WICK_COLUMN_ID) {
        return (float *)block->data + (ptrdiff_t)column * layout->stride;
    }
    return layout->columns & WICK_COLUMN_BIT(column)
               ? (float *)block->data + (ptrdiff_t)layout->place[column] * layout->stride
               : NULL;
}

#define WICK_LINE_FLOATS (WICK_ALIGNMENT / 4)

// Asks for the cache line at `place` in each column that every pass reads.
WICK_INLINE void wick_prefetch_columns(const float *place, ptrdiff_t stride)
{
    for (int column = 0; column <= WICK_COLUMN_LIFE; column++) {
        WICK_PREFETCH(place + column * stride);
    }
}

static inline size_t wick_storage_capacity(const wick_storage *storage)
{
    return storage->claimed_count * (size_t)storage->layout.capacity;
}

// Whether it is past the last cache, where the processor's own prefetching falls behind.
static inline bool wick_storage_is_huge(const wick_storage *storage)
{
    return storage->block_count > 128;
}

// Moves the particles into blocks with these columns, sized for `count`. New columns are 0.
// On failure nothing changes.
bool wick_storage_reshape(wick_storage *storage, wick_columns columns, size_t count, wick_services *services);

// Plans a slice: which blocks compact or merge, and where `births` go. `expected` is a guess at the most slots that
// the layer will use. Returns how many births there is room for.
size_t wick_storage_plan(wick_storage *storage, size_t births, size_t expected, wick_services *services);

bool wick_storage_copy(wick_storage *to, const wick_storage *from, wick_services *services);
void wick_storage_destroy(wick_storage *storage, wick_services *services);

#endif
