#include "base/lanes_pack.h"
#include "particles/cues.h"

// More than a float's rounding, as a share.
#define SLACK 0x1p-20f

WICK_INLINE wick_mask holds_whole_number(wick_vf low, wick_vf high)
{
    return wick_vf_at_most(low, wick_vf_floor(high)) & wick_vf_at_most(wick_vf_all(0), high);
}

static int find(const wick_particles *layer, const wick_block *block, int first, const wick_cues *wanted,
                uint32_t indices[WICK_CUE_COUNT + WICK_MAX_LANES])
{
    const wick_cues cues = *wanted;
    const wick_layout *layout = &layer->storage.layout;
    const float *ages = wick_column_of(layout, block, WICK_COLUMN_AGE);
    const float *lives = wick_column_of(layout, block, WICK_COLUMN_LIFE);
    const float *before = cues.per_unit > 0 ? wick_column_of(layout, block, WICK_COLUMN_TRAVEL_BEFORE) : NULL;
    float tick_rate = layer->base.stage->tick_rate;
    int count = 0;
    for (int i = first, end = WICK_MIN(block->count, first + WICK_CUE_COUNT); i < end; i += WICK_LANES) {
        wick_vf age = wick_vf_load(ages + i);
        wick_vf oldest = age * (1 + SLACK) + 0.001f, youngest = age * (1 - SLACK) - 1.001f;
        wick_mask found = wick_vi_all(cues.all ? -1 : 0);
        if (cues.deaths) {
            wick_vf life = wick_vf_load(lives + i) * tick_rate;
            found |= wick_vf_at_most(youngest, life) & wick_vf_at_most(life, oldest);
        }
        for (int k = 0; k < cues.pulse_count; k++) {
            wick_pulse pulse = cues.pulses[k];
            wick_vf low = youngest - pulse.first, high = oldest - pulse.first;
            found |= pulse.per_tick > 0 ? holds_whole_number(low * pulse.per_tick, high * pulse.per_tick)
                                        : wick_vf_at_most(low, wick_vf_all(0)) & wick_vf_at_most(wick_vf_all(0), high);
        }
        if (before) {
            found |= holds_whole_number(wick_vf_load(before + i) * (cues.per_unit * (1 - SLACK)),
                                        wick_vf_load(before + layout->stride + i) * (cues.per_unit * (1 + SLACK)));
        }
        wick_squeeze squeeze = wick_squeeze_for(found & wick_mask_first(end - i));
        wick_vu_store(indices + count, wick_vu_squeeze(squeeze, (wick_vu)(wick_vi_index() + i)));
        count += squeeze.count;
    }
    return count;
}

const wick_cue_kernels WICK_KERNEL(wick_cue_kernels) = {find};
