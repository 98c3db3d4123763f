// The vertex colors that make a quad of sRGB values look like its light.
#include "bake/flat_cells.h"
#include "base/srgb.h"

// What a value of the list shows on black, from 0 to 1, as the list would hold it.
static float toned(const wick_flat *flat, float value)
{
    if (!wick_list_is_encoded(flat->list)) {
        return wick_tone(flat->tone.tonemap, value * flat->light_gain);
    }
    value = wick_vf_clamp(value, 0.0f, 1.0f);
    if (wick_post_is_plain(flat->list->post)) {
        return value;
    }
    float light = wick_tone(flat->tone.tonemap, wick_srgb_to_linear(value) * flat->light_gain);
    return WICK_MIN(wick_srgb_level(light) / 255.0f, 1.0f);
}

// For each channel: the exposed light of a sprite and the others around it, and its own share of what that shows.
typedef struct crowd {
    float light[3], share[3];
} crowd;

WICK_INLINE crowd crowd_around(const wick_flat *flat, const wick_flat_quad *quad, const wick_flat_sheet *sheet,
                               const float color[4])
{
    smear spread = smear_of(flat, quad, sheet);
    const double *cell = cell_at(flat, WICK_MIN((spread.cells.left + spread.cells.right) / 2, flat->columns - 1),
                                 WICK_MIN((spread.cells.top + spread.cells.bottom) / 2, flat->rows - 1));
    crowd found;
    for (int channel = 0; channel < 3; channel++) {
        float own = color[channel] * (quad->level ? quad->level->peak : 1.0f);
        float all = own + WICK_MAX((float)cell[channel] - color[channel] * spread.share, 0.0f);
        float share = own > 0.0f ? own / all : 0.0f;
        found.light[channel] = all * flat->light_gain;
        found.share[channel] = share * wick_mix(sheet->crowded, 1.0f, share);
    }
    return found;
}

// A sprite alone gets the color that its light shows. In a crowd it gets its share of the color that all show.
static void share_levels(const wick_flat *flat, const wick_flat_quad *quad, const wick_flat_sheet *sheet,
                         const float color[4], float levels[3])
{
    const crowd around = crowd_around(flat, quad, sheet, color);
    // A texture that only the host has gets no veil.
    const float veiled = quad->level ? flat->tone.daylight : 0.0f;
    for (int channel = 0; channel < 3; channel++) {
        float level = wick_flat_added_level(&flat->tone, channel, around.light[channel]);
        if (veiled > 0.0f) {
            level = wick_mix(level, wick_flat_level_over(&flat->tone, around.light[channel], 0.0f), veiled);
        }
        levels[channel] = level * around.share[channel];
    }
}

static void color_added(const wick_flat *flat, const wick_flat_quad *quad, const wick_flat_sheet *sheet,
                        const float color[4], uint8_t shown[4])
{
    float levels[3];
    if (sheet->encoded) {
        for (int channel = 0; channel < 3; channel++) {
            levels[channel] = 255.0f * toned(flat, color[channel] * (quad->level ? quad->level->peak : 1.0f));
        }
    } else {
        share_levels(flat, quad, sheet, color, levels);
    }
    // Alpha carries the strength, which leaves a faint sprite all the levels of its color for its hue.
    float brightest = WICK_MAX(WICK_MAX(WICK_MAX(0.0f, levels[0]), levels[1]), levels[2]);
    float alpha = ceilf(brightest), gain = 255.0f / WICK_MAX(alpha, 1.0f);
    for (int channel = 0; channel < 3; channel++) {
        shown[channel] = (uint8_t)(levels[channel] * gain + 0.5f);
    }
    shown[3] = (uint8_t)alpha;
}

static void color_covering(const wick_flat *flat, wick_flat_blend blend, const float color[4], uint8_t shown[4])
{
    float light[3], alpha = WICK_MIN(color[3], 1.0f);
    for (int channel = 0; channel < 3; channel++) {
        light[channel] = blend == WICK_FLAT_ALPHA ? toned(flat, color[channel]) : WICK_MIN(color[channel], 1.0f);
        // More light than its alpha can carry needs more alpha.
        alpha = WICK_MAX(alpha, light[channel]);
    }
    for (int channel = 0; channel < 3; channel++) {
        float level =
            alpha > 0.0f ? wick_flat_level_of(light[channel] / alpha, wick_list_is_encoded(flat->list)) : 0.0f;
        shown[channel] = (uint8_t)(level * (blend == WICK_FLAT_MULTIPLY ? alpha : 1.0f) + 0.5f);
    }
    shown[3] = (uint8_t)(alpha * 255.0f + 0.5f);
}

static void color_veil(const wick_flat *flat, const wick_flat_quad *quad, const wick_flat_sheet *sheet,
                       const float color[4], uint8_t shown[4])
{
    const crowd around = crowd_around(flat, quad, sheet, color);
    float front[3], hidden[3], share = 0.0f;
    for (int channel = 0; channel < 3; channel++) {
        front[channel] = wick_tone(flat->tone.tonemap, around.light[channel]);
        share = WICK_MAX(share, around.share[channel]);
    }
    for (int channel = 0; channel < 3; channel++) {
        const float veil =
            wick_flat_veil(&flat->tone, channel, front[channel], wick_background_kept(front, channel, 0));
        // The crowd's veils multiply, so near 0 its thin edge would be gray. A channel that is nearly full can spare
        // the most, since it clips.
        const float squared = front[channel] * front[channel], least = wick_mix(0.06f, 0.6f, squared * squared);
        hidden[channel] = 255.0f * flat->tone.daylight * WICK_MAX(1.0f - wick_pow(WICK_MAX(veil, least), share), 0.0f);
    }
    const float most = WICK_MAX(WICK_MAX(hidden[0], hidden[1]), hidden[2]);
    shown[3] = (uint8_t)wick_vf_round(most);
    for (int channel = 0; channel < 3; channel++) {
        shown[channel] = shown[3] - (uint8_t)wick_vf_round(hidden[channel]);
    }
}

bool wick_flat_add_colored(wick_flat *flat, const wick_flat_quad *quad, const wick_flat_run *kind)
{
    const wick_flat_sheet *sheet = wick_flat_sheet_at(flat, kind->image);
    uint8_t shown[2][4];
    for (int end = 0; end < 2; end++) {
        const float *color = quad->colors[end], *first = quad->colors[0];
        if (end && color[0] == first[0] && color[1] == first[1] && color[2] == first[2] && color[3] == first[3]) {
            memcpy(shown[1], shown[0], sizeof shown[0]);
        } else if (kind->blend == WICK_FLAT_ADD) {
            color_added(flat, quad, sheet, color, shown[end]);
        } else if (sheet->is_veil) {
            color_veil(flat, quad, sheet, color, shown[end]);
        } else {
            color_covering(flat, kind->blend, color, shown[end]);
        }
    }
    if (!shown[0][3] && !shown[1][3]) {
        return true;
    }
    wick_flat_vertex *vertices = wick_flat_add_quad(flat, kind);
    for (int k = 0; vertices && k < 4; k++) {
        vertices[k] = (wick_flat_vertex){.x = quad->x[k] * flat->to_target_x,
                                         .y = quad->y[k] * flat->to_target_y,
                                         .u = quad->u[k == 1 || k == 2],
                                         .v = quad->v[k / 2]};
        memcpy(vertices[k].color, shown[k / 2], sizeof shown[0]);
    }
    return vertices != NULL;
}
