// One block's work in one slice: deaths, motion and births, while the block is in the cache.
#include "particles/columns.h"
#include "particles/emission.h"
#include "particles/kernels.h"

#define INHERITED_COLUMNS (WICK_COLUMN_BIT(WICK_COLUMN_PARENT_RED) | WICK_COLUMN_BIT(WICK_COLUMN_STRAND))

// The run that holds birth number `birth` of the slice.
static const wick_run *find_run(const wick_particles *layer, size_t birth)
{
    const wick_run *runs = layer->runs.data;
    size_t low = 0, high = layer->run_count - 1;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (runs[middle].end <= birth) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return &runs[low];
}

static void inherit(const wick_particles *layer, wick_block *block, const wick_source *source, wick_births *births,
                    int i)
{
    const wick_layout *layout = &layer->storage.layout;
    float *red = wick_column_of(layout, block, WICK_COLUMN_PARENT_RED);
    uint32_t *strands = (uint32_t *)wick_column_of(layout, block, WICK_COLUMN_STRAND);
    ptrdiff_t at = births->first + i, stride = layout->stride;
    if (red) {
        wick_vec3 color = wick_particles_settings(layer)->inherit_color ? source->color : (wick_vec3){1, 1, 1};
        red[at] = color.x;
        red[at + stride] = color.y;
        red[at + 2 * stride] = color.z;
    }
    if (strands) {
        wick_vu_store(strands + at, source->strand);
    }
    births->normals[0][i] = source->normal.x;
    births->normals[1][i] = source->normal.y;
    births->normals[2][i] = source->normal.z;
    births->rotations[0][i] = source->rotation.x;
    births->rotations[1][i] = source->rotation.y;
    births->rotations[2][i] = source->rotation.z;
    births->rotations[3][i] = source->rotation.w;
}

// Writes who each newborn is, and when and where it is born. `birth` is the first one's place in the slice.
static void register_births(const wick_particles *layer, wick_block *block, size_t birth, wick_births *births)
{
    const wick_stage *stage = layer->base.stage;
    const wick_layout *layout = &layer->storage.layout;
    ptrdiff_t stride = layout->stride;
    uint32_t *born_low = (uint32_t *)wick_column_of(layout, block, WICK_COLUMN_BORN_LOW);
    uint32_t *born_high = (uint32_t *)wick_column_of(layout, block, WICK_COLUMN_BORN_HIGH);
    bool inherits = layer->requested || layout->columns & INHERITED_COLUMNS ||
                    wick_particles_settings(layer)->when == WICK_WHEN_COLLISION;
    uint32_t keep = layer->tuning.keep;

    const wick_run *run = find_run(layer, birth);
    for (int i = 0; i < births->count; i++, birth++) {
        run += birth == run->end;
        uint64_t kept = wick_kept_before(run->number + run->count, run->family, keep) - (run->end - birth);
        uint64_t number = wick_kept_number(kept, run->family, keep);
        int64_t born = wick_cadence_time(&run->cadence, run->beat + (number - run->number));

        // A permutation of the number's low half, so that no two of four billion births are twins.
        uint32_t ordinal = (uint32_t)number + (uint32_t)run->family;
        births->ordinals[i] = ordinal;
        births->keys[i] =
            wick_scramble(wick_scramble(ordinal) + (uint32_t)(run->family >> 32) + (uint32_t)(number >> 32));

        int at = births->first + i;
        wick_vec3 position = run->placed ? run->source.position : wick_path_at(&stage->path, born);
        wick_vec3 velocity = run->placed ? run->source.velocity : stage->path.velocity;
        float *particle = block->data + at;
        particle[WICK_COLUMN_X * stride] = position.x;
        particle[WICK_COLUMN_Y * stride] = position.y;
        particle[WICK_COLUMN_Z * stride] = position.z;
        particle[WICK_COLUMN_VX * stride] = velocity.x;
        particle[WICK_COLUMN_VY * stride] = velocity.y;
        particle[WICK_COLUMN_VZ * stride] = velocity.z;
        particle[WICK_COLUMN_AGE * stride] = (float)((double)(stage->tick_end - born) / (double)stage->tick);
        wick_vu_store((uint32_t *)&particle[WICK_COLUMN_ID * stride], (uint32_t)(run->id + (number - run->number)));
        if (born_low && born_high) {
            wick_vu_store(born_low + at, (uint32_t)born);
            wick_vu_store(born_high + at, (uint32_t)(born >> 32));
        }
        if (inherits) {
            inherit(layer, block, &run->source, births, i);
        }
    }
    memset(births->keys + births->count, 0, WICK_MAX_LANES * sizeof(uint32_t));
    memset(births->ordinals + births->count, 0, WICK_MAX_LANES * sizeof(uint32_t));
    for (int axis = 0; inherits && axis < 4; axis++) {
        memset(births->normals[axis % 3] + births->count, 0, WICK_MAX_LANES * sizeof(float));
        memset(births->rotations[axis] + births->count, 0, WICK_MAX_LANES * sizeof(float));
    }
}

static WICK_NOINLINE int move_steered(wick_particles *layer, wick_block *block, int first, int count, bool newborn)
{
    const wick_particles_description *settings = wick_particles_settings(layer);
    wick_isa isa = layer->base.stage->services->isa;
    const wick_steering_kernels *steering = wick_steering_kernels_for(isa);
    // Memory may have run out for the columns.
    bool pushed = wick_particles_have(layer, WICK_COLUMN_KEY) &&
                  (settings->traits & WICK_PUSHING_TRAITS || wick_particles_have(layer, WICK_COLUMN_COURSE_X));
    wick_sweep sweep;
    sweep.layer = layer;
    sweep.block = block;
    sweep.newborn = newborn;
    int expired = 0;
    for (sweep.first = first; sweep.first < first + count; sweep.first += WICK_SWEEP_COUNT) {
        sweep.count = WICK_MIN(first + count - sweep.first, WICK_SWEEP_COUNT);
        expired += wick_motion_kernels_for(isa)->advance_sweep(&sweep);
        if (pushed) {
            wick_propulsion_kernels_for(isa)->push(&sweep);
        }
        if (wick_particles_stray(settings) || isfinite(settings->speed_limit)) {
            steering->steer(&sweep);
        }
        if (settings->rules.count > 0) {
            wick_sweep_obey(&sweep);
        }
        if (layer->obstacles.count > 0) {
            wick_sweep_collide(&sweep);
        }
        if (wick_particles_have(layer, WICK_COLUMN_TRAVEL)) {
            steering->measure(&sweep);
        }
    }
    return expired;
}

// Returns how many have expired.
static int move(wick_particles *layer, wick_block *block, int first, int count, bool newborn)
{
    if (wick_particles_have(layer, WICK_COLUMN_DRIFT_X)) {
        return move_steered(layer, block, first, count, newborn);
    }
    return wick_motion_kernels_for(layer->base.stage->services->isa)->advance(layer, block, first, count, newborn);
}

void wick_particles_run_block(void *owner, void *part)
{
    wick_particles *layer = owner;
    wick_block *block = part;
    wick_isa isa = layer->base.stage->services->isa;
    const wick_motion_kernels *motion = wick_motion_kernels_for(isa);

    int older = block->count - block->births;
    if (block->to_compact > 0) {
        motion->compact(layer, block, 0, block, block->to_compact);
    }
    if (block->absorbed) {
        const wick_block *absorbed = block->absorbed;
        motion->compact(layer, block, older - (absorbed->count - absorbed->expired), absorbed, absorbed->count);
    }
    if (layer->base.stage->new_tick) {
        block->expired = move(layer, block, 0, older, false);
    }
    for (int done = 0; done < block->births; done += WICK_BIRTH_COUNT) {
        wick_births births;
        births.first = older + done;
        births.count = WICK_MIN(block->births - done, WICK_BIRTH_COUNT);
        register_births(layer, block, block->first_birth + (size_t)done, &births);
        wick_birth_kernels_for(isa)->launch(layer, block, &births);
        move(layer, block, births.first, births.count, true);
    }
}
