#include "raster/bloom.h"

#include "base/tasks.h"

// Threads share a level in bands of about this many texels.
#define BAND_TEXELS 8192
#define TEXELS_IN_A_MICROSECOND 400

typedef struct pass {
    const wick_bloom *bloom;
    void (*kernel)(const wick_bloom *bloom, int level, int row, float *scratch);
    int level, band_height;
} pass;

static size_t scratch_length(const wick_bloom *bloom)
{
    return (size_t)bloom->levels[0].width + 2 * WICK_MAX_LANES;
}

bool wick_bloom_resize(wick_bloom *bloom, int width, int height, int workers, const wick_allocator *allocator)
{
    if (bloom->width == width && bloom->height == height) {
        return true;
    }
    bloom->width = bloom->height = 0;
    bloom->plan = wick_plan_bloom(height);
    int columns = WICK_ROUND_UP(width, WICK_TILE_WIDTH) / bloom->plan.texel_size + 2 * WICK_BLOOM_MARGIN;
    int rows = WICK_ROUND_UP(height, WICK_TILE_HEIGHT) / bloom->plan.texel_size + 2 * WICK_BLOOM_MARGIN;
    size_t count = 0;
    for (wick_bloom_level *level = bloom->levels; level < bloom->levels + bloom->plan.level_count; level++) {
        level->width = WICK_ROUND_UP(columns, 2 * WICK_MAX_LANES);
        level->height = WICK_ROUND_UP(rows, 2);
        count += (size_t)level->width * level->height * 6;
        columns = level->width / 2 + WICK_BLOOM_MARGIN;
        rows = level->height / 2 + WICK_BLOOM_MARGIN;
    }
    count += scratch_length(bloom) * workers;
    if (!wick_buffer_renew(&bloom->memory, count, sizeof(float), allocator)) {
        return false;
    }

    float *next = memset(bloom->memory.data, 0, count * sizeof(float));
    for (wick_bloom_level *level = bloom->levels; level < bloom->levels + bloom->plan.level_count; level++) {
        size_t texels = (size_t)level->width * level->height;
        for (int channel = 0; channel < 3; channel++, next += 2 * texels) {
            level->sharp[channel] = next;
            level->blurred[channel] = next + texels;
        }
    }
    bloom->rows = next;
    bloom->width = width;
    bloom->height = height;
    return true;
}

// The outer half of the margin stays dark above and below.
static void run_band(void *context, int band, int worker)
{
    const pass *job = context;
    float *scratch = job->bloom->rows + scratch_length(job->bloom) * worker + WICK_MAX_LANES;
    int top = WICK_MAX(band * job->band_height, WICK_BLOOM_MARGIN / 2);
    int bottom = WICK_MIN((band + 1) * job->band_height, job->bloom->levels[job->level].height - WICK_BLOOM_MARGIN / 2);
    for (int row = top; row < bottom; row += 2) {
        job->kernel(job->bloom, job->level, row, scratch);
    }
}

static void run_pass(pass job, const wick_tasks *tasks)
{
    const wick_bloom_level *level = &job.bloom->levels[job.level];
    job.band_height = (BAND_TEXELS / level->width + 2) & ~1;
    tasks = wick_tasks_worth(tasks, (uint64_t)level->width * level->height / TEXELS_IN_A_MICROSECOND);
    wick_parallel_for(tasks, (level->height + job.band_height - 1) / job.band_height, run_band, &job);
}

void wick_bloom_spread(const wick_bloom *bloom, wick_isa isa, const wick_tasks *tasks)
{
    const wick_bloom_kernels *kernels = wick_bloom_kernels_for(isa);
    for (int level = 0; level < bloom->plan.level_count; level++) {
        run_pass((pass){.bloom = bloom, .kernel = kernels->descend, .level = level}, tasks);
    }
    for (int level = bloom->plan.level_count - 1; level >= 0; level--) {
        run_pass((pass){.bloom = bloom, .kernel = kernels->ascend, .level = level}, tasks);
    }
}
