// The gas's memory, and what is done to it between steps.
#include "fluid/gas.h"

#include "base/hash.h"
#include "base/memory.h"
#include "fluid/passes.h"

// The amounts, the velocity and the pressure.
#define LASTING_ARRAYS (WICK_GAS_AMOUNTS + 4)

#define ROUGH_BYTES_A_CELL 51

// The start of the gas's one allocation.
typedef struct whole_gas {
    wick_gas gas;
    wick_gas_work work;
} whole_gas;

// Hands out the parts of an allocation, or with no `memory` only counts them.
typedef struct carver {
    char *memory;
    uint64_t end, used; // Of the last part, without and with its margin.
} carver;

// Kernels read up to two cells beyond an array along each axis, so zeros that nothing writes lie around it.
static void *carve(carver *from, const wick_gas_level *level, size_t item)
{
    uint64_t margin = ((uint64_t)level->strides[wick_gas_axes(level->size) - 1] + WICK_MAX_LANES) * 2 * item;
    uint64_t start = WICK_ROUND_UP(WICK_MAX(from->used, from->end + margin), WICK_ALIGNMENT);
    from->end = start + (uint64_t)level->size[2] * level->strides[2] * item;
    from->used = from->end + margin;
    return from->memory ? from->memory + start : NULL;
}

// Returns the bytes that it takes.
static uint64_t lay_out(whole_gas *whole, const int size[3], void *memory)
{
    wick_gas *gas = &whole->gas;
    wick_gas_work *work = gas->work = &whole->work;
    work->level_count = wick_gas_plan_levels(size, work->levels);
    const wick_gas_level *finest = work->levels;
    carver parts = {memory, sizeof *whole, sizeof *whole};
    for (int axis = 0; axis < 3; axis++) {
        gas->size[axis] = size[axis];
        gas->strides[axis] = finest->strides[axis];
        gas->velocity[axis] = carve(&parts, finest, sizeof(float));
    }
    for (int i = 0; i < WICK_GAS_AMOUNTS; i++) {
        gas->amounts[i] = carve(&parts, finest, sizeof(float));
    }
    for (int i = 0; i < WICK_GAS_SPARES; i++) {
        work->spares[i] = carve(&parts, finest, sizeof(float));
    }
    for (int depth = 0; depth < work->level_count; depth++) {
        wick_gas_level *level = &work->levels[depth];
        level->pressure = carve(&parts, level, sizeof(float));
        level->wanted = carve(&parts, level, sizeof(float));
        level->spare = depth > 0 ? carve(&parts, level, sizeof(float)) : NULL; // The finest borrows the gas's.
    }
    gas->solid = carve(&parts, finest, 1);
    return parts.used;
}

size_t wick_gas_bytes(const int size[3])
{
    const double cells = ((double)size[0] + WICK_MAX_LANES) * ((double)size[1] + 1) * size[2];
    whole_gas plan;
    return cells < INT32_MAX && cells * ROUGH_BYTES_A_CELL < (double)PTRDIFF_MAX ? lay_out(&plan, size, NULL)
                                                                                 : SIZE_MAX;
}

wick_gas *wick_gas_create(const int size[3], const wick_allocator *allocator)
{
    size_t bytes = wick_gas_bytes(size);
    whole_gas *whole = bytes < SIZE_MAX ? wick_allocate_zeroed(allocator, bytes, 1) : NULL;
    if (!whole) {
        return NULL;
    }
    lay_out(whole, size, whole);
    return &whole->gas;
}

void wick_gas_destroy(wick_gas *gas, const wick_allocator *allocator)
{
    wick_release(allocator, gas);
}

static float *lasting_array(const wick_gas *gas, int which)
{
    int axis = which - WICK_GAS_AMOUNTS;
    return axis < 0 ? gas->amounts[which] : axis < 3 ? gas->velocity[axis] : gas->work->levels[0].pressure;
}

void wick_gas_copy(wick_gas *to, const wick_gas *from)
{
    for (int i = 0; i < LASTING_ARRAYS; i++) {
        memcpy(lasting_array(to, i), lasting_array(from, i), wick_gas_length(from) * sizeof(float));
    }
    memcpy(to->solid, from->solid, wick_gas_length(from));
    to->occupied = from->occupied;
    to->solids = from->solids;
    to->work->memory = from->work->memory;
}

void wick_gas_calm(wick_gas *gas)
{
    for (int i = 0; i < LASTING_ARRAYS; i++) {
        memset(lasting_array(gas, i), 0, wick_gas_length(gas) * sizeof(float));
    }
    gas->occupied = (wick_gas_box){0};
    gas->work->memory.fastest = 0;
}

uint64_t wick_gas_hash(const wick_gas *gas, uint64_t hash)
{
    for (int i = 0; i < LASTING_ARRAYS; i++) {
        hash = wick_hash_bytes(hash, lasting_array(gas, i), wick_gas_length(gas) * sizeof(float));
    }
    return wick_hash_bytes(hash, &gas->work->memory, sizeof gas->work->memory);
}

void wick_gas_touch(wick_gas *gas, wick_gas_box box, wick_isa isa)
{
    const wick_tasks alone = {0};
    const wick_gas_crew crew = {isa, &alone};
    wick_gas_tally tally =
        wick_gas_spread(&crew, wick_combustion_kernels_for(isa)->tidy, gas, wick_gas_around(box, 0, gas->size));
    gas->occupied = wick_gas_box_union(gas->occupied, tally.occupied);
    gas->work->memory.fastest = WICK_MAX(gas->work->memory.fastest, tally.fastest);
}

void wick_gas_clear_solids(wick_gas *gas)
{
    wick_gas_box box = wick_gas_around(gas->solids, 0, gas->size);
    for (int z = box.low[2]; z < box.high[2]; z++) {
        for (int y = box.low[1]; y < box.high[1]; y++) {
            memset(gas->solid + wick_gas_index(gas, 0, y, z), 0, (size_t)gas->strides[1]);
        }
    }
    gas->solids = (wick_gas_box){0};
}
