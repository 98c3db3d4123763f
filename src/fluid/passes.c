#include "fluid/passes.h"

#include <limits.h>
#include <string.h>

#include "base/tasks.h"

// A pass over fewer cells is done before another thread would be awake.
#define WORTH_THREADS 25000
#define CELLS_IN_A_BAND 4096
#define SLABS_A_WORKER 2

// Each slice of the box is cut into bands of rows.
typedef struct shared_pass {
    wick_gas_pass *pass;
    const void *job;
    wick_gas_box box;
    int rows, bands;
    wick_gas_tally tallies[WICK_MAX_WORKERS];
} shared_pass;

static void add_tally(wick_gas_tally *sum, wick_gas_tally more)
{
    sum->occupied = wick_gas_box_union(sum->occupied, more.occupied);
    sum->fastest = WICK_MAX(sum->fastest, more.fastest);
}

static void run_band(void *context, int item, int worker)
{
    shared_pass *shared = context;
    wick_gas_box band = shared->box;
    band.low[1] += item % shared->bands * shared->rows;
    band.high[1] = WICK_MIN(band.low[1] + shared->rows, band.high[1]);
    band.low[2] += item / shared->bands;
    band.high[2] = band.low[2] + 1;
    wick_gas_tally tally = {0};
    shared->pass(shared->job, band, &tally);
    add_tally(&shared->tallies[worker], tally);
}

bool wick_gas_is_for_threads(const wick_gas_crew *crew, wick_gas_box box, int passes)
{
    int64_t cells = (int64_t)(box.high[0] - box.low[0]) * (box.high[1] - box.low[1]) * (box.high[2] - box.low[2]);
    return wick_worker_count(crew->tasks) > 1 && cells * passes >= WORTH_THREADS;
}

wick_gas_tally wick_gas_spread(const wick_gas_crew *crew, wick_gas_pass *pass, const void *job, wick_gas_box box)
{
    wick_gas_tally tally = {0};
    if (wick_gas_box_is_empty(box)) {
        return tally;
    }
    if (!wick_gas_is_for_threads(crew, box, 1)) {
        pass(job, box, &tally);
        return tally;
    }
    int width = box.high[0] - box.low[0], height = box.high[1] - box.low[1], depth = box.high[2] - box.low[2];
    int rows = WICK_MAX(CELLS_IN_A_BAND / width, 1);
    shared_pass shared = {.pass = pass, .job = job, .box = box, .rows = rows, .bands = (height + rows - 1) / rows};
    wick_parallel_for(crew->tasks, shared.bands * depth, run_band, &shared);
    for (int worker = 0; worker < wick_worker_count(crew->tasks); worker++) {
        add_tally(&tally, shared.tallies[worker]);
    }
    return tally;
}

// Threads share a chain in two rounds. First each takes a slab of slices, of which every link leaves more to the seams
// between the slabs than the link before. Then each takes a seam.
typedef struct shared_chain {
    const wick_gas_link *links;
    int count, lag;
    wick_gas_box box;
    int slabs;
    wick_gas_tally *tallies; // One for each worker.
} shared_chain;

// Where the seam before a slab starts or ends for one link. Even with no lag it parts the slabs by a slice, as kernels
// load a few rows past a slice that they do not use.
static int seam_side(const shared_chain *chain, int slab, int link, bool end)
{
    const int low = chain->box.low[2], middle = low + (chain->box.high[2] - low) * slab / chain->slabs;
    if (slab == 0 || slab == chain->slabs) {
        return middle;
    }
    return end ? middle + link * chain->lag + (chain->lag == 0) : middle - link * chain->lag;
}

static void run_slices(const shared_chain *chain, int slab, bool seam, wick_gas_tally *tally)
{
    int first[WICK_GAS_MAX_LINKS], end[WICK_GAS_MAX_LINKS], fronts[2] = {INT_MAX, 0};
    for (int i = 0; i < chain->count; i++) {
        first[i] = seam_side(chain, slab, i, !seam);
        end[i] = seam_side(chain, slab + !seam, i, seam);
        fronts[0] = WICK_MIN(fronts[0], first[i] + i * chain->lag);
        fronts[1] = WICK_MAX(fronts[1], end[i] + i * chain->lag);
    }
    for (int front = fronts[0]; front < fronts[1]; front++) {
        for (int i = 0; i < chain->count; i++) {
            wick_gas_box slice = chain->box;
            slice.low[2] = front - i * chain->lag;
            slice.high[2] = slice.low[2] + 1;
            if (slice.low[2] >= first[i] && slice.low[2] < end[i]) {
                chain->links[i].pass(chain->links[i].job, slice, tally);
            }
        }
    }
}

static void run_slab(void *context, int item, int worker)
{
    shared_chain *chain = context;
    wick_gas_tally tally = {0};
    run_slices(chain, item, false, &tally);
    add_tally(&chain->tallies[worker], tally);
}

static void run_seam(void *context, int item, int worker)
{
    shared_chain *chain = context;
    wick_gas_tally tally = {0};
    run_slices(chain, item + 1, true, &tally);
    add_tally(&chain->tallies[worker], tally);
}

wick_gas_tally wick_gas_chain(const wick_gas_crew *crew, const wick_gas_link *links, int count, int lag,
                              wick_gas_box box)
{
    const int workers = wick_gas_is_for_threads(crew, box, count) ? wick_worker_count(crew->tasks) : 1;
    const int each = (box.high[2] - box.low[2]) / (2 * WICK_MAX(count - 1, 0) * lag + 2) / workers;
    wick_gas_tally tally = {0};
    if (each == 0 && wick_gas_is_for_threads(crew, box, 1)) {
        for (int i = 0; i < count; i++) {
            add_tally(&tally, wick_gas_spread(crew, links[i].pass, links[i].job, box));
        }
        return tally;
    }
    wick_gas_tally tallies[WICK_MAX_WORKERS];
    shared_chain chain = {
        links, count, lag, box, workers > 1 && each > 0 ? workers * WICK_MIN(each, SLABS_A_WORKER) : 1, tallies};
    if (chain.slabs == 1) {
        run_slices(&chain, 0, false, &tally);
        return tally;
    }
    memset(tallies, 0, (size_t)workers * sizeof *tallies);
    wick_parallel_for(crew->tasks, chain.slabs, run_slab, &chain);
    wick_parallel_for(crew->tasks, chain.slabs - 1, run_seam, &chain);
    for (int worker = 0; worker < workers; worker++) {
        add_tally(&tally, tallies[worker]);
    }
    return tally;
}

wick_gas_box wick_gas_around(wick_gas_box box, int margin, const int size[3])
{
    if (wick_gas_box_is_empty(box)) {
        return (wick_gas_box){0};
    }
    const wick_gas_box whole = wick_gas_whole(size);
    for (int axis = 0; axis < 3; axis++) {
        box.low[axis] = WICK_CLAMP(box.low[axis], margin, whole.high[axis] + margin) - margin;
        box.high[axis] = WICK_CLAMP(box.high[axis], -margin, whole.high[axis] - margin) + margin;
    }
    box.low[0] -= box.low[0] % WICK_MAX_LANES;
    box.high[0] = WICK_ROUND_UP(box.high[0], WICK_MAX_LANES);
    return box;
}
