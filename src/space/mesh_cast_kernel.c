// Paths against a mesh.
//
// A batch goes down the tree a level at a time, as a list of pairs of a path and a node, so that memory is fetched
// well before it is needed. Each triangle is a slab with rounded edges and corners. Those of neighbors overlap, which
// leaves no crack to slip through.
#include "base/lanes_gather.h"
#include "base/lanes_pack.h"
#include "space/casts.h"

#define PAIR_COUNT 128
#define FETCH_AHEAD 6

// Edges stand back by this share of the skin, so that on a flat seam a face is always met first.
#define EDGE_SKIN 0.75f

// In skins: how far past its edges a face still counts.
#define OVERHANG (1.0f / 16)

// How many floats into a node its high sides start.
#define HIGH_SIDE (3U * WICK_BRANCHES)

#define TRIANGLE_WORDS (sizeof(wick_tree_triangle) / sizeof(uint32_t))

typedef struct pairs {
    uint32_t nodes[PAIR_COUNT + WICK_BRANCHES + WICK_MAX_LANES]; // Or triangles, at the bottom.
    uint32_t paths[PAIR_COUNT + WICK_BRANCHES + WICK_MAX_LANES];
    uint16_t entered[PAIR_COUNT + WICK_BRANCHES]; // A bit for each child whose box the path passes through.
    int count;
} pairs;

// Lengths are the mesh's own.
typedef struct search {
    // For each path and axis: its start, as the nearer and the farther sides of boxes see it once they are grown by its
    // reach; 1 / its way; and which side is the nearer: 0, or HIGH_SIDE if it runs backward.
    _Alignas(WICK_ALIGNMENT) float near[3][WICK_CAST_ROOM];
    float far[3][WICK_CAST_ROOM], inverse[3][WICK_CAST_ROOM];
    uint32_t near_side[3][WICK_CAST_ROOM];
    uint32_t starts[WICK_CAST_ROOM][4], ways[WICK_CAST_ROOM][4]; // Each followed by its skin.
    uint32_t found[WICK_CAST_ROOM];                              // The triangle that it touches.
    pairs lists[WICK_MAX_TREE_DEPTH + 1];                        // Of triangles, and then of each level's nodes.
    const wick_mesh_tree *tree;
    wick_casts *casts;
    wick_vec3 depth;
    float radius, scale;
    float on_surface; // A height that may be only rounding.
    bool probing, sensing;
} search;

typedef struct path {
    wick_vf3 from, way;
    wick_vf skin;
} path;

WICK_INLINE wick_vf3 vector_of(const wick_vu words[3])
{
    return (wick_vf3){wick_vf_from_bits(words[0]), wick_vf_from_bits(words[1]), wick_vf_from_bits(words[2])};
}

// The edge from `corner` along `edge`, and that corner.
static void cast_at_rim(const search *self, const path *by, wick_vf3 corner, wick_vf3 edge, wick_mask wanted,
                        wick_touch *best)
{
    wick_vf3 from = wick_vf3_subtract(by->from, corner);
    wick_vf radius = wick_vf_all(self->radius), skin = by->skin * EDGE_SKIN;
    wick_touch_offer(best, wanted, wick_cast_ball(from, by->way, radius, skin, self->probing), self->depth);

    // Seen along the edge, it is a ball too.
    wick_vf per_square = 1.0f / wick_vf_max(wick_vf3_dot(edge, edge), wick_vf_all(WICK_TINY));
    wick_vf start = wick_vf3_dot(from, edge) * per_square, advance = wick_vf3_dot(by->way, edge) * per_square;
    wick_touch touch = wick_cast_ball(wick_vf3_step(from, edge, -start), wick_vf3_step(by->way, edge, -advance), radius,
                                      skin, self->probing);
    wick_vf along = start + advance * wick_vf_max(touch.when, wick_vf_all(0));
    wanted &= wick_vf_at_most(wick_vf_all(0), along) & wick_vf_at_most(along, wick_vf_all(1));
    wick_touch_offer(best, wanted, touch, self->depth);
}

WICK_INLINE wick_touch cast_at_triangles(const search *self, const path *by, const wick_vf3 corners[3], wick_vf3 normal)
{
    wick_vf zero = wick_vf_all(0), reach = by->skin + self->radius;
    wick_vf height = wick_vf3_dot(wick_vf3_subtract(by->from, corners[0]), normal);
    // One that is born on the surface is in front of it.
    wick_vf side = wick_vf_flip_sign(wick_vf_all(1), height + self->on_surface);
    wick_probe start = {height * side - self->radius, wick_vf3_scale(normal, side)};
    wick_touch face = wick_cast_flat(start, by->way, by->skin, self->probing);

    // It is within reach of the triangle's plane from `first` to `last`.
    wick_vf fall = -wick_vf3_dot(by->way, start.normal);
    wick_mask close = wick_vf_less(start.gap - by->skin, wick_vf_max(fall, zero));
    wick_vf first = wick_vf_where(wick_touches(face.when), wick_vf_max(face.when, zero));
    wick_vf last = wick_vf_min((height * side + reach) / wick_vf_max(fall, wick_vf_all(WICK_TINY)), wick_vf_all(1));

    // One that comes in beside the face may yet pass over the edge, and meet the face at the edge's height.
    wick_vf lower = wick_cast_flat(start, by->way, by->skin * EDGE_SKIN, self->probing).when;
    wick_vf second = wick_vf_clamp(lower, 0, 1);

    wick_mask over = wick_vf_less(zero, wick_vf3_dot(normal, normal)), later = over, beside = wick_vi_all(0);
    wick_vf3 edges[3];
    WICK_UNROLL
    for (int k = 0; k < 3; k++) {
        edges[k] = wick_vf3_subtract(corners[(k + 1) % 3], corners[k]);
        wick_vf3 outward = wick_vf3_cross(edges[k], normal);
        wick_vf length = wick_vf_sqrt(wick_vf3_dot(edges[k], edges[k]));
        wick_vf out = wick_vf3_dot(wick_vf3_subtract(by->from, corners[k]), outward);
        wick_vf advance = wick_vf3_dot(by->way, outward);
        over &= wick_vf_at_most(out + advance * first, by->skin * OVERHANG * length);
        later &= wick_vf_at_most(out + advance * second, by->skin * OVERHANG * length);
        beside |= wick_vf_less(reach * length, wick_vf_min(out + advance * first, out + advance * last));
    }
    wick_touch best = WICK_UNTOUCHED;
    face.when = wick_vf_select(over, face.when, lower);
    wick_touch_offer(&best, over | later, face, self->depth);
    // A long path may pass a corner by, without staying beside any one edge.
    wick_vf3 across = wick_vf3_cross(by->way, normal);
    wick_vf clearance = reach * wick_vf_sqrt(wick_vf3_dot(across, across)), least = wick_vf_all(INFINITY),
            most = -least;
    WICK_UNROLL
    for (int k = 0; k < 3; k++) {
        wick_vf aside = wick_vf3_dot(wick_vf3_subtract(corners[k], by->from), across);
        least = wick_vf_min(aside, least);
        most = wick_vf_max(aside, most);
    }
    beside |= wick_vf_less(clearance, wick_vf_max(least, -most));
    wick_mask at_rim = close & ~beside & ~(over & wick_touches(best.when));
    // Once it is over the face and within reach, nothing else of the triangle is nearer.
    at_rim &= ~over | wick_vf_less(by->skin, start.gap);
    for (int k = 0; k < 3 && wick_mask_bits(at_rim); k++) {
        cast_at_rim(self, by, corners[k], edges[k], at_rim, &best);
    }
    if (self->sensing) {
        best.gap = wick_vf_flip_sign(wick_vf_all(1), wick_vf3_dot(best.normal, normal));
    }
    return best;
}

// Ties go by the mesh's own order, since that of the tree depends on its past.
static void keep_earliest(search *self, const pairs *list, int first, unsigned lanes, const wick_touch *touch)
{
    wick_casts *casts = self->casts;
    const uint32_t *numbers = self->tree->numbers;
    for (; lanes; lanes &= lanes - 1) {
        int lane = wick_first_lane(lanes);
        uint32_t i = list->paths[first + lane], triangle = list->nodes[first + lane];
        float when = WICK_LANE(touch->when, lane);
        when *= when < 0 ? self->scale : 1;
        if (when < casts->when[i] || (when == casts->when[i] && numbers[triangle] < numbers[self->found[i]])) {
            self->found[i] = triangle;
            casts->when[i] = when;
            casts->gap[i] = WICK_LANE(touch->gap, lane) * self->scale;
            casts->normal[0][i] = WICK_LANE(touch->normal.x, lane);
            casts->normal[1][i] = WICK_LANE(touch->normal.y, lane);
            casts->normal[2][i] = WICK_LANE(touch->normal.z, lane);
        }
    }
}

static void test_triangles(search *self)
{
    pairs *list = &self->lists[0];
    const wick_tree_triangle *triangles = self->tree->triangles;
    for (int i = 0; i < list->count; i++) {
        WICK_PREFETCH(&triangles[list->nodes[i]]);
        WICK_PREFETCH(&triangles[list->nodes[i]].normal.z);
    }
    for (int i = 0; i < list->count; i += WICK_LANES) {
        wick_mask real = wick_mask_first(list->count - i);
        int32_t places[2][WICK_LANES];
        wick_vi_store(places[0], (wick_vi)(wick_vu_load(list->nodes + i) * (uint32_t)TRIANGLE_WORDS) & real);
        wick_vi_store(
            places[1],
            wick_vi_select(real, (wick_vi)wick_vu_load(list->paths + i), wick_vi_all((int32_t)list->paths[0])) * 4);
        wick_vu words[TRIANGLE_WORDS], start[4], way[4];
        WICK_UNROLL
        for (size_t k = 0; k < TRIANGLE_WORDS; k += 4) {
            wick_vu_gather_quads((const uint32_t *)triangles + k, places[0], words + k);
        }
        wick_vu_gather_quads((const uint32_t *)self->starts, places[1], start);
        wick_vu_gather_quads((const uint32_t *)self->ways, places[1], way);
        const wick_vf3 corners[3] = {vector_of(words), vector_of(words + 3), vector_of(words + 6)};
        path by = {vector_of(start), vector_of(way), wick_vf_from_bits(start[3])};
        wick_touch touch = cast_at_triangles(self, &by, corners, vector_of(words + 9));
        keep_earliest(self, list, i, wick_mask_bits(real & wick_touches(touch.when)), &touch);
    }
    list->count = 0;
}

WICK_INLINE unsigned children_entered(const search *self, const wick_tree_node *node, uint32_t i)
{
    unsigned bits = 0;
    WICK_UNROLL
    for (int child = 0; child < WICK_BRANCHES; child += WICK_LANES) {
        wick_vf enters = wick_vf_all(0), leaves = wick_vf_all(1);
        WICK_UNROLL
        for (int axis = 0; axis < 3; axis++) {
            const float *sides = (const float *)node->sides + axis * WICK_BRANCHES + child;
            uint32_t side = self->near_side[axis][i];
            wick_vf near = wick_vf_load(sides + side) - self->near[axis][i];
            wick_vf far = wick_vf_load(sides + (side ^ HIGH_SIDE)) - self->far[axis][i];
            enters = wick_vf_max(enters, near * self->inverse[axis][i]);
            leaves = wick_vf_min(leaves, far * self->inverse[axis][i]);
        }
        bits |= wick_mask_bits(wick_vf_at_most(enters, leaves)) << child;
    }
    return bits;
}

// This is a loop of its own, so that no test has to wait for the place in a list that the one before it decides.
static void test_nodes(search *self, int height)
{
    pairs *list = &self->lists[height];
    const wick_tree_node *nodes = self->tree->levels[height - 1];
    bool fetches = height + 2 <= self->tree->depth;
    for (int k = 0, end = list->count; k < end; k++) {
        if (fetches) {
            const char *ahead = (const char *)&nodes[list->nodes[WICK_MIN(k + FETCH_AHEAD, end - 1)]];
            WICK_UNROLL
            for (size_t line = 0; line < sizeof *nodes; line += WICK_ALIGNMENT) {
                WICK_PREFETCH(ahead + line);
            }
        }
        list->entered[k] = (uint16_t)children_entered(self, &nodes[list->nodes[k]], list->paths[k]);
    }
}

// Works through list number `height` from place `done`, until it ends or the one below is full. Returns how far it got.
static int open_nodes(search *self, int height, int done)
{
    const pairs *list = &self->lists[height];
    pairs *below = &self->lists[height - 1];
    if (done == 0) {
        test_nodes(self, height);
    }
    int count = 0;
    for (int end = list->count; done < end && count < PAIR_COUNT; done++) {
        uint32_t first = list->nodes[done] * WICK_BRANCHES, i = list->paths[done], entered = list->entered[done];
        WICK_UNROLL
        for (uint32_t child = 0; child < WICK_BRANCHES; child += WICK_LANES) {
            wick_squeeze squeeze = wick_squeeze_for_bits(entered >> child & WICK_ALL_LANES);
            wick_vu_store(below->nodes + count, wick_vu_squeeze(squeeze, (wick_vu)wick_vi_index() + (first + child)));
            wick_vu_store(below->paths + count, wick_vu_all(i));
            count += squeeze.count;
        }
    }
    below->count = count;
    return done;
}

static void descend(search *self)
{
    int top = self->tree->depth, done[WICK_MAX_TREE_DEPTH + 1] = {0};
    for (int height = top; height <= top;) {
        if (height == 0) {
            test_triangles(self);
            height++;
        } else if (done[height] == self->lists[height].count) {
            height++;
        } else {
            done[height] = open_nodes(self, height, done[height]);
            done[--height] = 0;
        }
    }
}

WICK_INLINE void add_paths(search *self, int i, pairs *top)
{
    wick_casts *casts = self->casts;
    float shrink = 1 / self->scale;
    wick_vf skin = wick_vf_load(casts->skin + i) * shrink, reach = skin * 1.5f + self->radius;
    wick_mask wanted = wick_mask_first(casts->count - i) & wick_vf_less(wick_vf_all(0), skin);
    wick_vu from[3], way[3];
    for (int axis = 0; axis < 3; axis++) {
        wick_vf start = wick_vf_load(casts->from[axis] + i) * shrink;
        wick_vf step = self->probing ? wick_vf_all(0) : wick_vf_load(casts->way[axis] + i) * shrink;
        // Anything larger could make a NaN, which would lead into children that are not there.
        wanted &= wick_vf_less(wick_vf_abs(start) + wick_vf_abs(step) + reach, wick_vf_all(1e17f));
        from[axis] = wick_vf_bits(start);
        way[axis] = wick_vf_bits(step);
        wick_vf_store(self->near[axis] + i, start + wick_vf_flip_sign(reach, step));
        wick_vf_store(self->far[axis] + i, start - wick_vf_flip_sign(reach, step));
        wick_vf_store(self->inverse[axis] + i, wick_inverse_way(step));
        wick_vu_store(self->near_side[axis] + i, (way[axis] >> 31) * HIGH_SIDE);
    }
    wick_vu_store_quads((uint32_t *)self->starts + 4 * (ptrdiff_t)i, from[0], from[1], from[2], wick_vf_bits(skin));
    wick_vu_store_quads((uint32_t *)self->ways + 4 * (ptrdiff_t)i, way[0], way[1], way[2], wick_vf_bits(skin));
    wick_vf_store(casts->when + i, wick_vf_all(WICK_NO_TOUCH));

    wick_squeeze squeeze = wick_squeeze_for(wanted);
    wick_vu_store(top->nodes + top->count, wick_vu_all(0));
    wick_vu_store(top->paths + top->count, wick_vu_squeeze(squeeze, (wick_vu)(wick_vi_index() + i)));
    top->count += squeeze.count;
}

static void cast(const wick_obstacle *obstacle, const wick_mesh_tree *tree, wick_casts *casts, bool probing)
{
    search self;
    self.tree = tree;
    self.casts = casts;
    self.depth = obstacle->depth;
    self.scale = obstacle->after.scale;
    self.radius = obstacle->radius / self.scale;
    self.on_surface = obstacle->skin / (8 * self.scale);
    self.probing = probing;
    self.sensing = obstacle->response == WICK_RESPONSE_SENSE;
    pairs *top = &self.lists[tree->depth];
    top->count = 0;
    for (int i = 0; i < casts->count; i += WICK_LANES) {
        add_paths(&self, i, top);
    }
    descend(&self);
}

const wick_mesh_cast_kernels WICK_KERNEL(wick_mesh_cast_kernels) = {cast};
