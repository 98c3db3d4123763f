#include "particles/thinning.h"

#include "particles/reading.h"
#include "space/curves.h"

// What the alpha of a covering sprite, and the light of any other, may be raised to. Faint sprites are made to pile up,
// and raising them keeps the outline. Strong ones are seen singly, and would be clipped or lost to the tone curve.
#define MOST_ALPHA 1.0f
#define MOST_LIGHT 0.6f

#define SAMPLES_IN_A_LIFE 8

// A sprite's alpha, or with `shines` its light, at the ages that count most: the mean, weighted by itself.
static float strength_of(const wick_particles_description *settings, bool shines)
{
    wick_gradient_reader gradient = wick_gradient_reader_for(&settings->color_over_life, settings->color.center);
    wick_curve_reader fade = wick_curve_reader_for(&settings->alpha_over_life, wick_value_typical(&settings->alpha));
    float decay = wick_value_typical(&settings->alpha_decay) * wick_value_typical(&settings->life);
    float sum = 1e-20f, squares = 0;
    for (int i = 0; i < SAMPLES_IN_A_LIFE; i++) {
        float share = ((float)i + 0.5f) / SAMPLES_IN_A_LIFE;
        wick_vcolor color = wick_gradient_at(&gradient, share);
        float strength = color.a * wick_curve_at(&fade, share) * wick_exp(-WICK_MIN(decay * share, 10));
        strength *=
            shines ? WICK_MAX(WICK_MAX(color.r, color.g), color.b) * wick_value_typical(&settings->intensity) : 1;
        sum += strength;
        squares += strength * strength;
    }
    return squares / sum;
}

float wick_most_gain(const wick_particles_description *settings)
{
    if (settings->blend == WICK_BLEND_FLAME) {
        return (float)settings->flame.sheets;
    }
    if (wick_texture_get_type(settings->texture) == WICK_TEXTURE_POINT) {
        return WICK_KEEP_ALL;
    }
    bool covers = wick_blend_covers(settings->blend);
    float used = strength_of(settings, !covers) / (covers ? MOST_ALPHA : MOST_LIGHT);
    return 1 / WICK_CLAMP(used, 1.0f / WICK_KEEP_ALL, 1);
}

// The share that the live particles are of the births that they stand for.
static float kept_share(const wick_particles *layer, size_t count)
{
    float lead = wick_stage_lead(layer->base.stage);
    double births = 0;
    for (const wick_block *block = layer->storage.first; block; block = block->next) {
        const float *weights = wick_column_of(&layer->storage.layout, block, WICK_COLUMN_WEIGHT);
        for (int i = 0; i < block->count; i++) {
            births += wick_ticks_left(layer, block, i, lead) > 0 ? weights[i] : 0;
        }
    }
    return (float)((double)count / births);
}

// The mean square of the sprites' depth in their source, for a line of sight with these parts along its x and z.
static float source_depth(const wick_sprite_output *sprites, size_t count, float x, float z)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        float depth = sprites->source_x[i] * x + sprites->source_z[i] * z;
        sum += depth * depth;
    }
    return (float)(sum / (double)count);
}

// How many sheets share heat that has no depth.
static float middle_sheets(int sheets)
{
    return sheets % 2 == 0 ? 2 : 1;
}

// Over how many sheets the heat is in effect spread, if its depth has this variance, in sheets. A wide normal
// distribution is as crowded as an even one that is 2 √π of its sigma across.
static float sheets_in_use(int sheets, float variance)
{
    float middle = middle_sheets(sheets);
    return WICK_MIN(sqrtf(middle * middle + 12.57f * variance), (float)sheets);
}

// Each sheet has its own outline, and together they cover more than one does. This is how much more heat one sheet
// needs to match that many. It is fitted to pictures, as is the brightness below.
static float outline_gain(float sheets)
{
    return 2 - 1 / sheets;
}

void wick_merge_sheets(const wick_particles *layer, const wick_projection *projection,
                       const wick_sprite_output *sprites, size_t count, wick_flame *flame)
{
    // Thicker and thicker sheets empty the outer ones, which can then go unnoticed.
    float sheets = (float)flame->sheets;
    float apart = flame->sheets > 1 ? (kept_share(layer, count) * sheets - 1) / (sheets - 1) : 1;
    if (apart >= 1) {
        return;
    }
    wick_vec3 ray = projection->forward;
    float by_place = source_depth(sprites, count, wick_vec3_dot(ray, flame->axes[0]) / flame->thickness,
                                  wick_vec3_dot(ray, flame->axes[2]) / flame->thickness);
    float by_age = 0.5f * (sheets - 1) * wick_vec3_dot(ray, flame->axes[1]);
    float before = sheets_in_use(flame->sheets, by_place + by_age * by_age), after = 1, burning = 1;
    if (apart > 0.01f) {
        after = sheets_in_use(flame->sheets, by_place * apart * apart + by_age * by_age);
        // Sheets that are being emptied fall below the threshold early.
        float middle = middle_sheets(flame->sheets), outer = after - middle;
        burning = outer > 0 ? middle + outer * outer / (before - middle) : middle;
        flame->thickness /= apart;
    } else {
        flame->sheets = 1;
    }
    float cooler = after / before * outline_gain(before) / outline_gain(burning);
    flame->brightness *= sqrtf(before / after);
    for (size_t i = 0; i < count; i++) {
        sprites->heat[i] *= cooler;
    }
}
