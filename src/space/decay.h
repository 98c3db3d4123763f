// The exact solution of dv/dt = a - k v over one step, for constant a and k.
#ifndef WICK_SPACE_DECAY_H
#define WICK_SPACE_DECAY_H

#include "base/maths.h"

// With z = k × step:  v' = v × keep + a × step × mean,  x' = x + v × step × mean + a × step² × drift.
typedef struct wick_decay {
    wick_vf keep;  // exp(-z)
    wick_vf mean;  // (1 - keep) / z, the average of exp over the step
    wick_vf drift; // (1 - mean) / z
} wick_decay;

WICK_INLINE wick_decay wick_decay_over(wick_vf z)
{
    // The quotients lose their digits near 0, where a series is better, and quicker.
    wick_mask large = wick_vf_less(wick_vf_all(0.25f), z);
    wick_vf s = wick_vf_min(z, wick_vf_all(0.25f)), s2 = s * s;
    wick_decay decay;
    decay.drift =
        (0.5f - s * (1.0f / 6)) + s2 * ((1.0f / 24 - s * (1.0f / 120)) + s2 * (1.0f / 720 - s * (1.0f / 5040)));
    decay.mean = 1.0f - s * decay.drift;
    decay.keep = 1.0f - s * decay.mean;
    if (wick_mask_bits(large)) {
        wick_vf inverse = 1.0f / wick_vf_max(z, wick_vf_all(0.25f));
        decay.keep = wick_vf_select(large, wick_exp(-wick_vf_min(z, wick_vf_all(40))), decay.keep);
        decay.mean = wick_vf_select(large, (1.0f - decay.keep) * inverse, decay.mean);
        decay.drift = wick_vf_select(large, (1.0f - decay.mean) * inverse, decay.drift);
    }
    return decay;
}

// Rounds to a multiple of about 10^-13, so that a decaying value never becomes denormal, which is slow.
WICK_INLINE wick_vf wick_snap(wick_vf value)
{
    return (value + 0x1p-20f) - 0x1p-20f;
}

#endif
