// Paths against planes, spheres and boxes.
#include "space/casts.h"

WICK_INLINE wick_touch cast_within_sphere(const wick_obstacle *self, wick_vf3 from, wick_vf3 way, wick_vf skin)
{
    wick_vf reach = wick_vf_max(self->half.x - self->radius - skin, wick_vf_all(0));
    wick_vf3 to = wick_vf3_add(from, way);
    wick_crossing line = wick_cross_ball(from, way, reach);
    wick_mask buried = wick_vf_less((reach + 2.0f * skin) * (reach + 2.0f * skin), wick_vf3_dot(from, from));
    wick_vf when = wick_vf_where(~buried, wick_vf_clamp(line.middle + line.spread, 0, 1));
    wick_probe there = wick_obstacle_probe(self, WICK_COLLIDER_SPHERE, wick_vf3_step(from, way, when));
    wick_mask leaves = wick_vf_less(reach * reach, wick_vf3_dot(to, to));
    return (wick_touch){wick_vf_select(leaves, wick_vf_select(buried, there.gap, when), wick_vf_all(WICK_NO_TOUCH)),
                        there.gap - wick_vf3_dot(way, there.normal) * when, there.normal};
}

// On each axis, only the wall that the path ends nearer to can stop it.
WICK_INLINE wick_touch cast_within_box(const wick_obstacle *self, wick_vf3 from, wick_vf3 way, wick_vf skin)
{
    static const wick_vec3 axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    wick_touch best = WICK_UNTOUCHED;
    for (int k = 0; k < 3; k++) {
        wick_vf3 axis = wick_vf3_all(axes[k]);
        wick_vf side = wick_vf_flip_sign(wick_vf_all(-1), wick_vf3_dot(wick_vf3_add(from, way), axis));
        wick_vf3 normal = wick_vf3_scale(axis, side);
        wick_vf room = wick_vf_max(wick_vf_all(wick_vec3_dot(self->half, axes[k]) - self->radius), skin * 2.0f);
        wick_probe wall = {room + wick_vf3_dot(from, normal), normal};
        wick_touch_offer(&best, wick_vi_all(-1), wick_cast_flat(wall, way, skin, false), self->depth);
    }
    return best;
}

// The face is found without the skin, so that a particle slides from one box to the next without meeting a step.
WICK_INLINE wick_touch cast_at_box(const wick_obstacle *self, wick_vf3 from, wick_vf3 way, wick_vf skin)
{
    wick_vf3 half = wick_vf3_all(wick_vec3_step(self->half, (wick_vec3){1, 1, 1}, self->radius));
    wick_vf3 inverse = {wick_inverse_way(way.x), wick_inverse_way(way.y), wick_inverse_way(way.z)};
    wick_vf3 near = {wick_vf_flip_sign(-half.x, way.x), wick_vf_flip_sign(-half.y, way.y),
                     wick_vf_flip_sign(-half.z, way.z)};
    wick_vf3 in = {(near.x - from.x) * inverse.x, (near.y - from.y) * inverse.y, (near.z - from.z) * inverse.z};
    wick_vf3 out = {(near.x + from.x) * inverse.x, (near.y + from.y) * inverse.y, (near.z + from.z) * inverse.z};
    wick_vf enters = wick_vf3_largest(in), leaves = -wick_vf3_largest(out);

    wick_probe face = {.normal = wick_leading_axis(in, near)};
    face.gap = wick_vf3_dot(wick_vf3_subtract(from, near), face.normal);
    wick_probe start = wick_obstacle_probe(self, WICK_COLLIDER_BOX, from);
    wick_mask within = wick_vf_at_most(start.gap, wick_vf_all(0));
    face =
        (wick_probe){wick_vf_select(within, start.gap, face.gap), wick_vf3_select(within, start.normal, face.normal)};

    wick_vf end_gap = wick_obstacle_probe(self, WICK_COLLIDER_BOX, wick_vf3_add(from, way)).gap;
    wick_mask reaches = wick_vf_less(enters, wick_vf_all(1)) | wick_vf_less(end_gap, skin);
    wick_mask hits = within | (reaches & wick_vf_at_most(enters, leaves) & wick_vf_less(wick_vf_all(0), leaves));
    wick_touch touch = wick_cast_flat(face, way, skin, false);
    touch.when = wick_vf_select(hits, touch.when, wick_vf_all(WICK_NO_TOUCH));
    return touch;
}

WICK_INLINE wick_touch cast_one(const wick_obstacle *self, wick_vf3 from, wick_vf3 way, wick_vf skin, bool probing)
{
    if (probing || self->type == WICK_COLLIDER_PLANE) {
        return wick_cast_flat(wick_obstacle_probe(self, self->type, from), way, skin, probing);
    }
    if (self->type == WICK_COLLIDER_BOX) {
        return self->inside ? cast_within_box(self, from, way, skin) : cast_at_box(self, from, way, skin);
    }
    return self->inside ? cast_within_sphere(self, from, way, skin)
                        : wick_cast_ball(from, way, wick_vf_all(self->half.x + self->radius), skin, false);
}

static void cast(const wick_obstacle *self, const wick_mesh_tree *tree, wick_casts *casts, bool probing)
{
    if (tree) {
        WICK_KERNEL(wick_mesh_cast_kernels).cast(self, tree, casts, probing);
        return;
    }
    for (int i = 0; i < casts->count; i += WICK_LANES) {
        wick_vf3 from = wick_vf3_load_rows(casts->from[0] + i, WICK_CAST_ROOM);
        wick_vf skin = wick_vf_load(casts->skin + i);
        wick_mask wanted = wick_vf_less(wick_vf_all(0), skin);
        wick_touch best = WICK_UNTOUCHED;
        if (wick_mask_bits(wanted)) {
            wick_vf3 way = wick_vf3_load_rows(casts->way[0] + i, WICK_CAST_ROOM);
            wick_touch_offer(&best, wanted, cast_one(self, from, way, skin, probing), self->depth);
        }
        if (self->response == WICK_RESPONSE_KILL) {
            // One that starts in it dies, even on its way out.
            wick_probe start = wick_obstacle_probe(self, self->type, from);
            wick_touch_offer(&best, wanted & wick_vf_less(start.gap + self->radius, -skin),
                             (wick_touch){start.gap, start.gap, start.normal}, self->depth);
        }
        wick_vf_store(casts->when + i, best.when);
        wick_vf_store(casts->gap + i, best.gap);
        wick_vf3_store_rows(casts->normal[0] + i, WICK_CAST_ROOM, best.normal);
    }
}

const wick_cast_kernels WICK_KERNEL(wick_cast_kernels) = {cast};
