// Ribbons are often shorter than a vector, so each pass runs over many at once, and masks tell their ends.
#include "base/lanes_gather.h"
#include "base/lanes_pack.h"
#include "base/lanes_vec3.h"
#include "base/maths.h"
#include "base/vec3.h"
#include "draw/strip.h"

// A segment that looks shorter than the sum of these shares, of the width and of its distance from the origin, has no
// direction to speak of: what it has may be rounding.
#define SHARE_OF_WIDTH 0x1p-8f
#define SHARE_OF_PLACE 0x1p-20f

// Keeps `along` rising among points of one age.
#define LEAST_ADVANCE 0x1p-22f

// Few enough points to stay in the fastest cache.
#define GROUP_COUNT 256

// More points than this are not all in the second cache.
#define CACHED_COUNT 16384

// Some whole ribbons. Arrays start at their first point.
typedef struct group {
    float *places[3], *sizes, *sides[3], *along; // In the output.
    uint16_t *colors;
    float *across[3]; // Of the segment that starts at each point: a unit vector, or 0 if it has no direction.
    float *ages, *lefts;
    uint32_t *halves[2];
    int32_t *tails; // A mask. The place after the last point counts as a tail.
    const uint32_t *points, *order;
    ptrdiff_t count, ahead_count;
} group;

WICK_INLINE wick_vf3 load(float *const rows[3], ptrdiff_t i)
{
    return (wick_vf3){wick_vf_load(rows[0] + i), wick_vf_load(rows[1] + i), wick_vf_load(rows[2] + i)};
}

WICK_INLINE void store(float *const rows[3], ptrdiff_t i, wick_vf3 value)
{
    wick_vf_store(rows[0] + i, value.x);
    wick_vf_store(rows[1] + i, value.y);
    wick_vf_store(rows[2] + i, value.z);
}

WICK_INLINE void gather(const group *self)
{
    for (ptrdiff_t i = 0; i < self->count; i += WICK_LANES) {
        const int32_t *starts = (const int32_t *)self->order + i;
        wick_vu words[4];
        wick_vu_gather_quads(self->points, starts, words);
        store(self->places, i,
              (wick_vf3){wick_vf_from_bits(words[0]), wick_vf_from_bits(words[1]), wick_vf_from_bits(words[2])});
        wick_vf_store(self->sizes + i, wick_vf_from_bits(words[3]));
        wick_vu_gather_quads(self->points + 4, starts, words);
        wick_vu_store(self->halves[0] + i, words[0]);
        wick_vu_store(self->halves[1] + i, words[1]);
        wick_vf_store(self->ages + i, wick_vf_from_bits(words[2]));
        wick_vf_store(self->lefts + i, wick_vf_from_bits(words[3]));
        wick_vi_store(self->tails + i, wick_vi_all(0));
    }
}

WICK_INLINE void find_directions(const group *self, wick_sight sight)
{
    for (ptrdiff_t i = 0; i < self->count; i += WICK_LANES) {
        // The gathering has no work to hide its latency behind, so this fetches for the next group's.
        for (int lane = 0; i < self->ahead_count && lane < WICK_LANES; lane++) {
            WICK_PREFETCH(self->points + self->order[self->count + i + lane]);
        }
        wick_vf3 start = load(self->places, i);
        wick_vf3 ray = wick_vf3_step(wick_vf3_all(sight.offset), start, wick_vf_all(sight.spread));
        wick_vf3 cross = wick_vf3_cross(ray, wick_vf3_subtract(load(self->places, i + 1), start));
        wick_vf least = SHARE_OF_WIDTH * wick_vf_load(self->sizes + i) +
                        SHARE_OF_PLACE * (wick_vf_abs(start.x) + wick_vf_abs(start.y) + wick_vf_abs(start.z));
        wick_vf square = wick_vf3_dot(cross, cross);
        wick_mask seen = wick_vf_less(least * least * wick_vf3_dot(ray, ray) + 1e-30f, square) &
                         wick_vf_less(square, wick_vf_all(INFINITY));
        cross = wick_vf3_scale(cross, 1.0f / wick_vf_sqrt(square));
        store(self->across, i,
              (wick_vf3){wick_vf_where(seen, cross.x), wick_vf_where(seen, cross.y), wick_vf_where(seen, cross.z)});
    }
}

// The directions on the two sides of each point. An end has only one.
typedef struct joint {
    wick_vf3 before, after;
    wick_vf agreement;
} joint;

WICK_INLINE joint joint_at(const group *self, ptrdiff_t i)
{
    wick_vf3 before = load(self->across, i - 1), after = load(self->across, i);
    before = wick_vf3_select(wick_vi_load(self->tails + i), after, before);
    after = wick_vf3_select(wick_vi_load(self->tails + i + 1), before, after);
    return (joint){before, after, wick_vf3_dot(before, after)};
}

WICK_INLINE wick_vec3 direction_at(const group *self, ptrdiff_t i)
{
    return (wick_vec3){self->across[0][i], self->across[1][i], self->across[2][i]};
}

// Mends the ribbon from point `i` on, where something is first amiss, and returns the place after it. A segment with
// no direction takes its neighbor's. Where the path doubles back the ribbon folds over, since keeping left and right
// would pinch it.
static ptrdiff_t mend(const group *self, ptrdiff_t i, wick_vec3 fallback)
{
    wick_vec3 before = self->tails[i] ? (wick_vec3){0} : direction_at(self, i - 1);
    for (ptrdiff_t leader = i; wick_vec3_equal(before, (wick_vec3){0}); leader++) {
        if (self->tails[leader + 1]) {
            before = fallback;
            break;
        }
        before = direction_at(self, leader);
    }
    for (; !self->tails[i + 1]; i++) {
        wick_vec3 after = direction_at(self, i);
        if (!wick_vec3_equal(after, (wick_vec3){0})) {
            before = wick_vec3_dot(before, after) < 0 ? wick_vec3_scale(after, -1) : after;
        }
        self->across[0][i] = before.x;
        self->across[1][i] = before.y;
        self->across[2][i] = before.z;
    }
    return i + 1;
}

// A miter, which keeps both segments at their full width. It is at most √2 times as long.
WICK_INLINE void widen(const group *self, wick_vec3 fallback)
{
    ptrdiff_t mended = 0;
    for (ptrdiff_t i = 0; i < self->count; i += WICK_LANES) {
        joint at = joint_at(self, i);
        unsigned amiss = wick_mask_bits(wick_vf_at_most(at.agreement, wick_vf_all(0)));
        if (amiss) {
            for (; amiss; amiss &= amiss - 1) {
                ptrdiff_t point = i + wick_count_lanes(~amiss & (amiss - 1));
                mended = point >= mended && point < self->count ? mend(self, point, fallback) : mended;
            }
            at = joint_at(self, i);
        }
        wick_vf factor = 0.5f * wick_vf_load(self->sizes + i) / (1.0f + wick_vf_abs(at.agreement));
        store(self->sides, i, wick_vf3_scale(wick_vf3_add(at.before, at.after), factor));
    }
}

WICK_INLINE wick_vu mix_halves(wick_vu a, wick_vu b, wick_vf share)
{
    wick_vf low = wick_mix(wick_vf_from_half(a), wick_vf_from_half(b), share);
    wick_vf high = wick_mix(wick_vf_from_half(a >> 16), wick_vf_from_half(b >> 16), share);
    return wick_vf_to_halves(wick_vf_clamp(low, 0, WICK_HALF_MAX), wick_vf_clamp(high, 0, WICK_HALF_MAX));
}

// The tail slides along its last segment, and reaches the next point just as the oldest particle dies.
WICK_INLINE void slide_tails(const group *self)
{
    float *const rows[] = {self->places[0], self->places[1], self->places[2], self->sides[0],
                           self->sides[1],  self->sides[2],  self->ages};
    for (ptrdiff_t i = 0; i < self->count; i += WICK_LANES) {
        wick_vf left = wick_vf_load(self->lefts + i);
        wick_vf gap = wick_vf_load(self->ages + i) - wick_vf_load(self->ages + i + 1);
        wick_mask slides = wick_vi_load(self->tails + i) & wick_vf_less(left, gap);
        wick_vu halves[2] = {wick_vu_load(self->halves[0] + i), wick_vu_load(self->halves[1] + i)};
        if (wick_mask_bits(slides)) {
            wick_vf share = 1.0f - left / gap;
            WICK_UNROLL
            for (size_t k = 0; k < WICK_COUNT_OF(rows); k++) {
                wick_vf own = wick_vf_load(rows[k] + i);
                wick_vf_store(rows[k] + i,
                              wick_vf_select(slides, wick_mix(own, wick_vf_load(rows[k] + i + 1), share), own));
            }
            WICK_UNROLL
            for (int k = 0; k < 2; k++) {
                wick_vu mixed = mix_halves(halves[k], wick_vu_load(self->halves[k] + i + 1), share);
                halves[k] = (wick_vu)wick_vi_select(slides, (wick_vi)mixed, (wick_vi)halves[k]);
            }
        }
        wick_vu_store_pairs(self->colors + 4 * i, halves[0], halves[1]);
    }
}

// From ages to shares of the way from tail to head. The points of a single burst are spaced evenly.
WICK_INLINE void spread_texture(const float *ages, float *along, int count)
{
    float oldest = ages[0], span = oldest - ages[count - 1], step = 1 / (span > 1e-6f ? span : (float)(count - 1));
    wick_mask stalls = wick_vi_all(0);
    along[0] = 0;
    for (int i = 1; i < count; i += WICK_LANES) {
        wick_vf share = (oldest - wick_vf_load(ages + i)) * step, before = (oldest - wick_vf_load(ages + i - 1)) * step;
        stalls |= wick_mask_first(count - i) & wick_vf_less(share, before + LEAST_ADVANCE);
        wick_vf_store(along + i, share);
    }
    for (int i = 1, end = span > 1e-6f && !wick_mask_bits(stalls) ? 0 : count; i < end; i++) {
        float share = span > 1e-6f ? along[i] : (float)i * step, least = along[i - 1] + LEAST_ADVANCE;
        along[i] = WICK_MAX(share, least);
    }
}

static void write_group(const wick_strips *strips, const wick_sprite_output *out, const uint32_t *starts, size_t count)
{
    size_t at = starts[0], stride = strips->room_stride, total = strips->starts[strips->count];
    float *room = strips->room + WICK_MAX_LANES;
    const group self = {.places = {out->x + at, out->y + at, out->z + at},
                        .sizes = out->size + at,
                        .sides = {out->side_x + at, out->side_y + at, out->side_z + at},
                        .along = out->along + at,
                        .colors = out->color + 4 * at,
                        .across = {room, room + stride, room + 2 * stride},
                        .ages = room + 3 * stride,
                        .lefts = room + 4 * stride,
                        .halves = {(uint32_t *)room + 5 * stride, (uint32_t *)room + 6 * stride},
                        .tails = (int32_t *)room + 7 * stride,
                        .points = (const uint32_t *)strips->points,
                        .order = strips->order + at,
                        .count = (ptrdiff_t)(starts[count] - at),
                        .ahead_count = total > CACHED_COUNT ? (ptrdiff_t)(total - starts[count]) : 0};
    gather(&self);
    // What is read past either end must be set, and not denormal, which is slow.
    const ptrdiff_t gathered = WICK_ROUND_UP(self.count, WICK_LANES);
    self.places[0][gathered] = self.places[1][gathered] = self.places[2][gathered] = 0;
    self.across[0][-1] = self.across[1][-1] = self.across[2][-1] = 0;
    wick_vf_store(self.ages + self.count, wick_vf_all(0));
    wick_vi_store(self.tails + self.count, wick_vi_all(-1));
    for (size_t k = 0; k < count; k++) {
        self.tails[starts[k] - at] = -1;
    }
    find_directions(&self, strips->facing.sight);
    widen(&self, strips->facing.fallback);
    slide_tails(&self);
    for (size_t k = 0; k < count; k++) {
        spread_texture(self.ages + (starts[k] - at), self.along + (starts[k] - at), (int)(starts[k + 1] - starts[k]));
    }
}

static void write(const wick_strips *strips, const wick_sprite_output *output)
{
    for (size_t first = 0, end = 0; first < strips->count; first = end) {
        while (end < strips->count && strips->starts[end] - strips->starts[first] < GROUP_COUNT) {
            end++;
        }
        write_group(strips, output, strips->starts + first, end - first);
    }
}

const wick_strip_kernels WICK_KERNEL(wick_strip_kernels) = {write};
