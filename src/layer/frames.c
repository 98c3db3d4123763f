#include "layer/frames.h"

// Further from a layer than this, its arithmetic could overflow.
#define FARTHEST 1e12

WICK_INLINE wick_quat rotation_at(const wick_path *path, int64_t time)
{
    if (time == path->end || wick_quat_equal(path->first_rotation, path->last_rotation)) {
        return path->last_rotation;
    }
    float share = (float)((double)(time - path->start) / (double)(path->end - path->start));
    wick_vquat q = wick_vquat_between(path->first_rotation, path->last_rotation, share);
    return (wick_quat){q.x, q.y, q.z, q.w};
}

WICK_INLINE wick_frame emitter_frame(const wick_stage *stage, int64_t time)
{
    time = WICK_CLAMP(time, stage->path.start, stage->path.end);
    return (wick_frame){wick_path_at(&stage->path, time), rotation_at(&stage->path, time), 1};
}

wick_frame wick_emitter_frame(const wick_stage *stage, int64_t time)
{
    return emitter_frame(stage, time);
}

wick_frame wick_layer_to_stage(const wick_layer *layer, int64_t time)
{
    return wick_layer_is_local(layer) ? wick_emitter_frame(layer->stage, time) : WICK_SAME_FRAME;
}

wick_frame wick_stage_to_layer(const wick_layer *layer, int64_t time)
{
    wick_frame frame = wick_layer_to_stage(layer, time);
    return wick_layer_is_local(layer) ? wick_frame_inverse(&frame) : frame;
}

static wick_frame into_layer(const wick_layer *layer, wick_frame to_stage, int64_t time)
{
    if (!wick_layer_is_local(layer)) {
        return to_stage;
    }
    wick_frame to_layer = wick_stage_to_layer(layer, time);
    return wick_frame_product(&to_layer, &to_stage);
}

wick_frame wick_anchor_frame(const wick_layer *layer, wick_anchor anchor, int64_t time)
{
    const wick_stage *stage = layer->stage;
    if (anchor == WICK_SPACE_WORLD) {
        return into_layer(layer, (wick_frame){wick_vec3_scale(stage->origin, -1), WICK_UPRIGHT, 1 / stage->size}, time);
    }
    return wick_layer_is_local(layer) ? WICK_SAME_FRAME : wick_emitter_frame(stage, time);
}

static float rebase(float place, float origin, double ratio, float new_origin)
{
    double moved = ((double)place + origin) * ratio - new_origin;
    return (float)WICK_CLAMP(moved, -FARTHEST, FARTHEST);
}

wick_frame wick_influence_frame(const wick_layer *layer, const wick_stage *influence, int64_t time)
{
    const wick_stage *stage = layer->stage;
    wick_frame frame = emitter_frame(influence, wick_influence_time(stage, influence, time));
    double ratio = (double)influence->meters / stage->meters;
    frame.position = (wick_vec3){rebase(frame.position.x, influence->origin.x, ratio, stage->origin.x),
                                 rebase(frame.position.y, influence->origin.y, ratio, stage->origin.y),
                                 rebase(frame.position.z, influence->origin.z, ratio, stage->origin.z)};
    frame.scale = (float)WICK_CLAMP(ratio, 1e-6, 1e6);
    return wick_layer_is_local(layer) ? into_layer(layer, frame, time) : frame;
}
