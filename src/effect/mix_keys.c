// Mixing curves and gradients. A curve is handled as a gray gradient.
#include "base/maths.h"
#include "effect/leaf.h"
#include "effect/mix.h"

wick_color wick_mix_colors(wick_color from, wick_color to, float share)
{
    return (wick_color){wick_mix(from.r, to.r, share), wick_mix(from.g, to.g, share), wick_mix(from.b, to.b, share),
                        wick_mix(from.a, to.a, share)};
}

// Where there is a step, `before` chooses its side.
static wick_color color_at(const wick_gradient *gradient, float time, bool before)
{
    if (gradient->count == 0) {
        return (wick_color){1, 1, 1, 1};
    }
    const struct wick_gradient_key *keys = gradient->keys;
    int next = 0;
    while (next < gradient->count && (before ? keys[next].time < time : keys[next].time <= time)) {
        next++;
    }
    if (next == gradient->count) {
        return keys[next - 1].value;
    }
    if (next == 0 || keys[next].time == time) {
        return keys[next].value;
    }
    float share = (time - keys[next - 1].time) / (keys[next].time - keys[next - 1].time);
    return wick_mix_colors(keys[next - 1].value, keys[next].value, share);
}

// Moves `*next` past the keys at this time, and gives their number.
static int pass_keys(const wick_gradient *gradient, float time, int *next)
{
    int first = *next;
    while (*next < gradient->count && gradient->keys[*next].time == time) {
        ++*next;
    }
    return *next - first;
}

// A step appears twice. Returns how many there are.
static int list_times(const wick_gradient *a, const wick_gradient *b, float times[2 * WICK_MAX_KEYS])
{
    int count = 0;
    for (int i = 0, j = 0; i < a->count || j < b->count;) {
        bool a_is_first = j >= b->count || (i < a->count && a->keys[i].time < b->keys[j].time);
        float time = a_is_first ? a->keys[i].time : b->keys[j].time;
        int in_a = pass_keys(a, time, &i), in_b = pass_keys(b, time, &j);
        times[count++] = time;
        if (in_a > 1 || in_b > 1) {
            times[count++] = time;
        }
    }
    for (int i = 0; count > WICK_MAX_KEYS && i < WICK_MAX_KEYS; i++) {
        times[i] = (float)i / (WICK_MAX_KEYS - 1);
    }
    return WICK_MIN(count, WICK_MAX_KEYS);
}

void wick_mix_gradients(wick_gradient *mixed, const wick_gradient *from, const wick_gradient *to, float share)
{
    float times[2 * WICK_MAX_KEYS];
    int count = list_times(from, to, times);
    mixed->count = 0;
    for (int i = 0; i < count; i++) {
        bool before = i + 1 < count && times[i + 1] == times[i];
        wick_color color = wick_mix_colors(color_at(from, times[i], before), color_at(to, times[i], before), share);
        wick_gradient_add_key(mixed, times[i], color, 0);
    }
}

static void widen(const wick_curve *curve, wick_gradient *gradient)
{
    gradient->count = curve->count;
    for (int i = 0; i < curve->count; i++) {
        float value = curve->keys[i].value;
        gradient->keys[i] = (struct wick_gradient_key){.time = curve->keys[i].time, .value = {value, value, value, 1}};
    }
}

void wick_mix_curves(wick_curve *mixed, const wick_curve *from, const wick_curve *to, float share)
{
    wick_gradient wide_from, wide_to, wide;
    widen(from, &wide_from);
    widen(to, &wide_to);
    wick_mix_gradients(&wide, &wide_from, &wide_to, share);
    mixed->count = 0;
    for (int i = 0; i < wide.count; i++) {
        wick_curve_add_key(mixed, wide.keys[i].time, wide.keys[i].value.r);
    }
}
