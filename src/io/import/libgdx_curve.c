#include "io/import/libgdx_curve.h"

#include <math.h>
#include <string.h>

static wick_gdx_range times(wick_gdx_range range, double factor)
{
    return factor < 0 ? (wick_gdx_range){range.max * factor, range.min * factor}
                      : (wick_gdx_range){range.min * factor, range.max * factor};
}

wick_gdx_range wick_gdx_range_at(const wick_gdx_value *value, double scale)
{
    wick_gdx_range low = times(value->low, value->relative ? 1 : 1 - scale), high = times(value->high, scale);
    return (wick_gdx_range){low.min + high.min, low.max + high.max};
}

wick_gdx_range wick_gdx_extent(const wick_gdx_value *value)
{
    wick_gdx_range extent = {INFINITY, -INFINITY};
    for (int i = 0; i < value->curve.count; i++) {
        wick_gdx_range range = wick_gdx_range_at(value, value->curve.keys[i].value[0]);
        extent = (wick_gdx_range){fmin(extent.min, range.min), fmax(extent.max, range.max)};
    }
    return extent;
}

wick_gdx_key wick_gdx_between(wick_gdx_key from, wick_gdx_key to, float time)
{
    double share = to.time - from.time > 1e-9f ? ((double)time - from.time) / ((double)to.time - from.time) : 0;
    wick_gdx_key key = {.time = time};
    for (int i = 0; i < 3; i++) {
        key.value[i] = (float)(from.value[i] * (1 - share) + to.value[i] * share);
    }
    return key;
}

static float difference(wick_gdx_key a, wick_gdx_key b)
{
    float most = 0;
    for (int i = 0; i < 3; i++) {
        most = fmaxf(most, fabsf(a.value[i] - b.value[i]));
    }
    return most;
}

// Drops the key that makes the smallest triangle with its neighbors.
static void drop_key(wick_gdx_curve *curve)
{
    wick_gdx_key *keys = curve->keys;
    int least = 1;
    float least_area = INFINITY, least_error = 0;
    for (int i = 1; i < curve->count - 1; i++) {
        float error = difference(keys[i], wick_gdx_between(keys[i - 1], keys[i + 1], keys[i].time));
        float area = error * (keys[i + 1].time - keys[i - 1].time);
        if (area < least_area) {
            least = i;
            least_area = area;
            least_error = error;
        }
    }
    curve->error = fmaxf(curve->error, least_error);
    curve->count--;
    memmove(keys + least, keys + least + 1, (size_t)(curve->count - least) * sizeof *keys);
}

void wick_gdx_add_key(wick_gdx_curve *curve, wick_gdx_key key)
{
    if (curve->count > 0) {
        wick_gdx_key last = curve->keys[curve->count - 1];
        key.time = fmaxf(key.time, last.time);
        if (key.time == last.time && difference(key, last) == 0) {
            return;
        }
    }
    curve->keys[curve->count++] = key;
    if (curve->count > WICK_MAX_KEYS) {
        drop_key(curve);
    }
}

wick_gdx_key wick_gdx_curve_at(const wick_gdx_curve *curve, double time)
{
    for (int i = 1; i < curve->count; i++) {
        if (curve->keys[i].time > time) {
            return wick_gdx_between(curve->keys[i - 1], curve->keys[i], (float)time);
        }
    }
    return curve->keys[curve->count - 1];
}

double wick_gdx_curve_mean(const wick_gdx_curve *curve)
{
    const wick_gdx_key *keys = curve->keys, *last = keys + curve->count - 1;
    double sum = last->value[0] * (1.0 - last->time);
    for (int i = 1; i < curve->count; i++) {
        sum += ((double)keys[i - 1].value[0] + keys[i].value[0]) / 2 * (keys[i].time - keys[i - 1].time);
    }
    return sum;
}

bool wick_gdx_is_level(const wick_gdx_curve *curve)
{
    for (int i = 1; i < curve->count; i++) {
        if (difference(curve->keys[i], curve->keys[0]) > 0) {
            return false;
        }
    }
    return true;
}

void wick_gdx_crop(wick_gdx_curve *curve, double from, double span)
{
    wick_gdx_curve rest = {.count = 1, .keys = {wick_gdx_curve_at(curve, from)}};
    rest.keys[0].time = 0;
    for (int i = 0; i < curve->count; i++) {
        wick_gdx_key key = curve->keys[i];
        if (key.time > from) {
            key.time = (float)((key.time - from) / (1 - from) * span);
            wick_gdx_add_key(&rest, key);
        }
    }
    *curve = rest;
}

wick_gdx_curve wick_gdx_factors(const wick_gdx_value *value, double *peak)
{
    wick_gdx_curve factors = value->curve;
    double furthest = 0;
    *peak = factors.keys[0].value[0];
    for (int i = 0; i < factors.count; i++) {
        double mean = wick_gdx_mean(wick_gdx_range_at(value, factors.keys[i].value[0]));
        if (fabs(mean) > fabs(furthest)) {
            furthest = mean;
            *peak = factors.keys[i].value[0];
        }
    }
    for (int i = 0; i < factors.count; i++) {
        double mean = wick_gdx_mean(wick_gdx_range_at(value, factors.keys[i].value[0]));
        factors.keys[i].value[0] = furthest == 0 ? 1 : (float)(mean / furthest);
    }
    return factors;
}

wick_gdx_curve wick_gdx_positive_part(const wick_gdx_curve *curve)
{
    wick_gdx_curve part = {0};
    for (int i = 0; i < curve->count; i++) {
        wick_gdx_key key = curve->keys[i], before = curve->keys[i > 0 ? i - 1 : 0];
        if (key.value[0] * before.value[0] < 0) {
            float share = before.value[0] / (before.value[0] - key.value[0]);
            wick_gdx_add_key(&part, (wick_gdx_key){.time = before.time + (key.time - before.time) * share});
        }
        key.value[0] = fmaxf(key.value[0], 0);
        wick_gdx_add_key(&part, key);
    }
    return part;
}

json_object *wick_gdx_curve_json(wick_import *import, const wick_gdx_curve *curve)
{
    json_object *list = json_object_new_array();
    for (int i = 0; i < curve->count; i++) {
        const wick_gdx_key *key = &curve->keys[i];
        wick_import_append(import, list, wick_import_key(key->time, wick_import_number(key->value[0])));
    }
    return list;
}
