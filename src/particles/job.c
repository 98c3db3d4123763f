// One block's work in one slice: deaths, motion and births, while the block is in the cache.
#include "particles/columns.h"
#include "particles/kernels.h"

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
        wick_enroll_kernels_for(isa)->enroll(layer, block, block->first_birth + (size_t)done, &births);
        wick_birth_kernels_for(isa)->launch(layer, block, &births);
        move(layer, block, births.first, births.count, true);
    }
}
