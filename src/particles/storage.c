#include "particles/storage.h"

#include <string.h>

#define LARGEST_CLASS (WICK_POOL_CLASSES - 1)

// A block is compacted once one in this many has expired. Doing it on every tick costs nearly half as much again.
#define COMPACTION_SHARE 8

// Taken for each block that fills up, until the layer has all that it claimed. More at once would make a slow frame.
#define GROWTH_BLOCKS 3

static wick_layout make_layout(wick_columns columns, size_t count)
{
    wick_layout layout = {.columns = columns};
    for (int column = 0; column < WICK_COLUMN_COUNT; column++) {
        layout.place[column] = (uint8_t)layout.column_count;
        layout.column_count += (int)(columns >> column & 1U);
    }
    for (;; layout.size_class++) {
        // An odd number of cache lines in each array keeps them out of each other's cache sets.
        size_t bytes = wick_pool_class_bytes(layout.size_class) - sizeof(wick_block);
        int lines = (int)(bytes / WICK_ALIGNMENT) / WICK_MAX(layout.column_count, 1);
        layout.stride = (lines > 8 && lines % 2 == 0 ? lines - 1 : lines) * WICK_LINE_FLOATS;
        layout.capacity = layout.stride - WICK_MAX_LANES;
        if ((layout.capacity > 0 && (size_t)layout.capacity >= count) || layout.size_class == LARGEST_CLASS) {
            return layout;
        }
    }
}

static void push_spare(wick_storage *storage, wick_block *block)
{
    block->next = storage->spare;
    storage->spare = block;
}

// Stops early if memory runs out.
static void own_blocks(wick_storage *storage, size_t count, wick_services *services)
{
    for (; storage->block_count < count; storage->block_count++) {
        wick_block *block = wick_pool_take(&services->pool, storage->layout.size_class, &services->allocator);
        if (!block) {
            return;
        }
        push_spare(storage, block);
        storage->claimed_count = WICK_MAX(storage->claimed_count, storage->block_count + 1);
    }
}

// NULL if there is no spare.
static wick_block *append_spare(wick_storage *storage)
{
    wick_block *block = storage->spare;
    if (block) {
        storage->spare = block->next;
        memset(block, 0, sizeof *block);
        block->previous = storage->last;
        *(storage->last ? &storage->last->next : &storage->first) = block;
        storage->last = block;
    }
    return block;
}

static void make_all_spare(wick_storage *storage)
{
    if (storage->last) {
        storage->last->next = storage->spare;
        storage->spare = storage->first;
        storage->first = storage->last = NULL;
        storage->used_slots = 0;
    }
}

void wick_storage_destroy(wick_storage *storage, wick_services *services)
{
    make_all_spare(storage);
    while (storage->spare) {
        wick_block *block = storage->spare;
        storage->spare = block->next;
        wick_pool_give(&services->pool, storage->layout.size_class, block, &services->allocator);
    }
    *storage = (wick_storage){0};
}

// Appends `count` particles of `source`, from `first` on, to `block`.
static void append_particles(wick_block *block, const wick_layout *layout, const wick_block *source,
                             const wick_layout *source_layout, int first, int count)
{
    for (wick_column column = 0; column < WICK_COLUMN_COUNT; column++) {
        float *to = wick_column_of(layout, block, column);
        const float *from = wick_column_of(source_layout, source, column);
        if (to && from) {
            memcpy(to + block->count, from + first, (size_t)count * sizeof *to);
        }
    }
    block->count += count;
}

bool wick_storage_reshape(wick_storage *storage, wick_columns columns, size_t count, wick_services *services)
{
    size_t held = storage->used_slots;
    wick_storage shaped = {.used_slots = held, .layout = make_layout(columns, WICK_MAX(count, held))};
    int capacity = shaped.layout.capacity;
    size_t needed = (held + (size_t)capacity - 1) / (size_t)capacity;
    own_blocks(&shaped, WICK_MAX(needed, count > 0), services);

    // The new blocks count none as expired, which is always safe; the next tick counts again.
    wick_block *block = NULL;
    for (const wick_block *source = storage->first; source; source = source->next) {
        for (int done = 0, piece; done < source->count; done += piece) {
            block = block && block->count < capacity ? block : append_spare(&shaped);
            if (!block) {
                wick_storage_destroy(&shaped, services);
                return false;
            }
            piece = WICK_MIN(source->count - done, capacity - block->count);
            append_particles(block, &shaped.layout, source, &storage->layout, done, piece);
        }
    }
    wick_storage_destroy(storage, services);
    *storage = shaped;
    return true;
}

bool wick_storage_copy(wick_storage *to, const wick_storage *from, wick_services *services)
{
    if (to->layout.columns != from->layout.columns || to->layout.size_class != from->layout.size_class) {
        wick_storage_destroy(to, services);
    }
    to->layout = from->layout;
    make_all_spare(to);
    own_blocks(to, from->block_count, services);
    to->claimed_count = WICK_MAX(to->claimed_count, from->claimed_count);
    for (const wick_block *source = from->first; source; source = source->next) {
        wick_block *block = append_spare(to);
        if (!block) {
            return false;
        }
        append_particles(block, &to->layout, source, &from->layout, 0, source->count);
        block->expired = source->expired;
        to->used_slots += (size_t)block->count;
    }
    return true;
}

static void plan_compaction(wick_block *block)
{
    if (block->expired > 0) {
        block->to_compact = block->count;
        block->count -= block->expired;
        block->expired = 0;
    }
}

// Returns the blocks that were absorbed, which the jobs have yet to read.
static wick_block *plan_deaths(wick_storage *storage)
{
    wick_block *absorbed = NULL;
    wick_block **link = &storage->first;
    storage->last = NULL;
    storage->used_slots = 0;
    for (wick_block *block = *link; block; block = *link) {
        int kept = block->count - block->expired;
        if (kept == 0) {
            *link = block->next;
            push_spare(storage, block);
            continue;
        }
        block->to_compact = block->births = 0;
        block->absorbed = NULL;
        wick_block *next = block->next;
        if (next && kept + next->count - next->expired <= storage->layout.capacity && next->expired > 0) {
            plan_compaction(block);
            block->count += next->count - next->expired;
            block->absorbed = next;
            block->next = next->next;
            next->next = absorbed;
            absorbed = next;
        } else if (block->expired * COMPACTION_SHARE >= block->count) {
            plan_compaction(block);
        }
        storage->used_slots += (size_t)block->count;
        block->previous = storage->last;
        storage->last = block;
        link = &block->next;
    }
    return absorbed;
}

// Doubles on the way to the expected size, which may never be reached, and goes there well before the layer settles.
static size_t next_block_count(const wick_storage *storage, size_t expected)
{
    size_t owned = storage->block_count, goal = expected / (size_t)storage->layout.capacity + 3;
    if (storage->layout.size_class < LARGEST_CLASS || owned == 0) {
        return owned + 1;
    }
    if (owned >= goal) {
        return owned + owned / 8 + 1;
    }
    return 4 * owned > goal ? goal : 2 * owned;
}

static size_t plan_births(wick_storage *storage, size_t births, size_t expected, wick_services *services)
{
    size_t placed = 0;
    wick_block *block = storage->last;
    if (block && (size_t)block->count + births > (size_t)storage->layout.capacity) {
        storage->used_slots -= (size_t)block->expired;
        plan_compaction(block);
    }
    while (placed < births) {
        if (!block || block->count == storage->layout.capacity) {
            if (!storage->spare && storage->block_count == storage->claimed_count) {
                storage->claimed_count = next_block_count(storage, expected);
            }
            own_blocks(storage, WICK_MIN(storage->block_count + GROWTH_BLOCKS, storage->claimed_count), services);
            block = append_spare(storage);
            if (!block) {
                break;
            }
        }
        block->first_birth = placed;
        block->births = (int)WICK_MIN(births - placed, (size_t)(storage->layout.capacity - block->count));
        block->count += block->births;
        placed += (size_t)block->births;
    }
    storage->used_slots += placed;
    return placed;
}

size_t wick_storage_plan(wick_storage *storage, size_t births, size_t expected, wick_services *services)
{
    // A small layer is one block, which it trades for a larger one when that is full.
    if (births > 0 && storage->layout.size_class < LARGEST_CLASS) {
        const wick_block *block = storage->first;
        size_t needed = births + (size_t)(block ? block->count - block->expired : 0);
        if (needed > wick_storage_capacity(storage)) {
            size_t count = WICK_MAX(expected, (size_t)(block ? block->count : 0) + births + needed / 8);
            (void)wick_storage_reshape(storage, storage->layout.columns, count, services);
        }
    }
    wick_block *absorbed = plan_deaths(storage);
    births = plan_births(storage, births, expected, services);
    while (absorbed) {
        wick_block *next = absorbed->next;
        push_spare(storage, absorbed);
        absorbed = next;
    }
    return births;
}
