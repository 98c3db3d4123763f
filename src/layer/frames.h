// Between the spaces that things are written in, and the one that a layer is simulated in.
//
// A time outside the present update stands for its nearer end.
#ifndef WICK_LAYER_FRAMES_H
#define WICK_LAYER_FRAMES_H

#include "layer/layer.h"

// From the effect's own coordinates to the stage's.
wick_frame wick_emitter_frame(const wick_stage *stage, int64_t time);

// From the layer's to the stage's, and back. They differ only for a local layer.
wick_frame wick_layer_to_stage(const wick_layer *layer, int64_t time);
wick_frame wick_stage_to_layer(const wick_layer *layer, int64_t time);

// To the layer's, from those of something in its effect that has this anchor.
wick_frame wick_anchor_frame(const wick_layer *layer, wick_anchor anchor, int64_t time);

// The next of the host's fields and colliders that acts on the stage, or NULL. `cursor` starts at 0.
WICK_INLINE const wick_stage *wick_next_influence(const wick_stage *stage, size_t *cursor)
{
    const wick_stage *const *influences = stage->services->influences.data;
    while (*cursor < stage->services->influence_count) {
        const wick_stage *influence = influences[(*cursor)++];
        if (influence->mask & stage->mask) {
            return influence;
        }
    }
    return NULL;
}

// What the influence's clock shows when the stage's shows `time`.
WICK_INLINE int64_t wick_influence_time(const wick_stage *stage, const wick_stage *influence, int64_t time)
{
    double later = influence->frozen ? 0 : (double)(time - stage->path.end) * influence->pace / stage->pace;
    return WICK_MAX(influence->path.end + (int64_t)WICK_CLAMP(later, -1e17, 1e17), 0);
}

// From the influence's coordinates to the layer's. All of it follows the host's placing, whatever its anchor.
wick_frame wick_influence_frame(const wick_layer *layer, const wick_stage *influence, int64_t time);

#endif
