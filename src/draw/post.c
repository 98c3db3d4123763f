#include "draw/post.h"

// At this height the glow is the mean of the light halved once, twice and so on to OCTAVES times.
#define REFERENCE_HEIGHT 768.0f
#define OCTAVES 6.0f

// Below this height, texels of four pixels would lose the glow that hugs a flame.
#define TALL_FRAME 512

// The share of the glow that is finer than the light halved this many times.
static float share_below(float halvings, int height)
{
    float finest = 0.5f + wick_log((float)height / REFERENCE_HEIGHT) * 1.44269504f;
    return wick_vf_clamp((halvings - finest) / OCTAVES, 0.0f, 1.0f);
}

wick_bloom_plan wick_plan_bloom(int height)
{
    int halvings = height < TALL_FRAME ? 1 : 2;
    wick_bloom_plan plan = {.texel_size = 1 << halvings, .sharp_share = share_below((float)halvings - 1.0f, height)};
    float given = plan.sharp_share;
    do {
        float total = share_below((float)(halvings + plan.level_count) + 0.5f, height);
        plan.shares[plan.level_count++] = total - given;
        given = total;
    } while (given < 1.0f && plan.level_count < WICK_MAX_BLOOM_LEVELS);
    return plan;
}
