#include "raster/resample.h"

#include "base/tasks.h"

// About how many rows of the taller image a task takes.
#define BAND_ROWS 32

typedef struct banding {
    const wick_resampling *job;
    const wick_resample_kernels *kernels;
    uint8_t *scratch;
    int rows;
} banding;

static void resample_band(void *context, int band, int worker)
{
    const banding *bands = context;
    const wick_resampling *job = bands->job;
    bands->kernels->rows(job, band * bands->rows, WICK_MIN((band + 1) * bands->rows, job->to.height),
                         bands->scratch + worker * wick_resample_scratch_bytes(job->from.width, job->to.width));
}

void wick_resample(const wick_resampling *job, wick_isa isa, const wick_tasks *tasks, void *scratch)
{
    int rows = WICK_CLAMP(BAND_ROWS * job->to.height / job->from.height, 1, BAND_ROWS);
    banding bands = {job, wick_resample_kernels_for(isa), scratch, rows};
    wick_parallel_for(tasks, (job->to.height + rows - 1) / rows, resample_band, &bands);
}
