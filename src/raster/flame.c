// Fits a grid to each flame, finds the memory for its sheets, and shares the work among threads.
#include "raster/flame.h"

#include <limits.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/tasks.h"
#include "raster/flame_kernels.h"

// A cell's channels and its offset.
#define FLOATS_IN_A_CELL (WICK_FLAME_CHANNELS + 2)

// In a microsecond.
#define SPRITES_MEASURED 250
#define SPRITES_SUMMED 15
#define CELLS_FILLED 100

struct wick_flame_pass {
    wick_allocator allocator;
    wick_isa isa;
    const wick_flame_heat_kernels *heat_kernels;
    const wick_flame_shade_kernels *shade_kernels;
    wick_screen screen;
    wick_buffer plans, sheets, cells, spans, scratch;
    size_t scratch_size; // Floats for each worker.
};

wick_flame_pass *wick_flame_pass_create(const wick_allocator *allocator, wick_isa isa)
{
    wick_flame_pass *pass = wick_allocate_zeroed(allocator, 1, sizeof *pass);
    if (pass) {
        pass->allocator = allocator ? *allocator : (wick_allocator){0};
        pass->isa = isa;
        pass->heat_kernels = wick_flame_heat_kernels_for(isa);
        pass->shade_kernels = wick_flame_shade_kernels_for(isa);
    }
    return pass;
}

void wick_flame_pass_destroy(wick_flame_pass *pass)
{
    if (!pass) {
        return;
    }
    wick_allocator allocator = pass->allocator;
    wick_buffer *buffers[] = {&pass->plans, &pass->sheets, &pass->cells, &pass->spans, &pass->scratch};
    for (size_t i = 0; i < WICK_COUNT_OF(buffers); i++) {
        wick_buffer_release(buffers[i], &allocator);
    }
    wick_release(&allocator, pass);
}

// A flame's size changes from frame to frame. Taking three times the need keeps a steady one from allocating again.
static bool make_room(wick_flame_pass *pass, wick_buffer *buffer, size_t count, size_t size)
{
    return count <= buffer->bytes / size || wick_buffer_renew(buffer, count, 3 * size, &pass->allocator);
}

static void measure_flame(void *context, int item, int worker)
{
    (void)worker;
    const wick_flame_pass *pass = context;
    wick_flame_plan *plan = (wick_flame_plan *)pass->plans.data + item;
    wick_flame_measure(&plan->layout, plan->layout.batch, &pass->screen, pass->isa, NULL);
}

static void plan_flames(wick_flame_plan *plans, size_t count, const wick_screen *screen)
{
    float cells = 0.0f;
    for (size_t i = 0; i < count; i++) {
        cells += wick_flame_wanted_cells(&plans[i].layout);
    }
    for (wick_flame_plan *plan = plans; plan < plans + count; plan++) {
        wick_flame_fit(&plan->layout, screen, cells);
        plan->stride = WICK_ROUND_UP(plan->layout.columns, WICK_MAX_LANES);
        plan->summed = WICK_FLAME_CHANNELS + screen->has_solids;
    }
}

// Gives each sheet its memory. Returns how many there are, or -1 if memory runs out.
static int lay_out_sheets(wick_flame_pass *pass, size_t flame_count, int workers)
{
    wick_flame_plan *plans = pass->plans.data;
    uint64_t sheet_count = 0, cell_count = 0, row_count = 0;
    const size_t cell_floats = FLOATS_IN_A_CELL + pass->screen.has_solids;
    pass->scratch_size = 0;
    for (wick_flame_plan *plan = plans; plan < plans + flame_count; plan++) {
        plan->first_sheet = (size_t)sheet_count;
        sheet_count += (uint64_t)plan->layout.sheets;
        row_count += (uint64_t)plan->layout.sheets * (uint64_t)plan->layout.rows;
        cell_count += (uint64_t)plan->layout.sheets * (uint64_t)plan->layout.rows * (uint64_t)plan->stride;
        pass->scratch_size = WICK_MAX(pass->scratch_size, wick_flame_scratch_size(plan));
    }
    if (cell_count > INT_MAX || !make_room(pass, &pass->sheets, (size_t)sheet_count, sizeof(wick_flame_sheet)) ||
        !make_room(pass, &pass->spans, (size_t)row_count, sizeof(wick_flame_span)) ||
        !make_room(pass, &pass->cells, (size_t)cell_count, cell_floats * sizeof(float)) ||
        !make_room(pass, &pass->scratch, pass->scratch_size, (size_t)workers * sizeof(float))) {
        return -1;
    }

    wick_flame_sheet *sheet = pass->sheets.data;
    wick_flame_span *spans = pass->spans.data;
    float *cells = pass->cells.data;
    for (const wick_flame_plan *plan = plans; plan < plans + flame_count; plan++) {
        size_t size = (size_t)plan->layout.rows * (size_t)plan->stride;
        for (int number = 0; number < plan->layout.sheets; number++) {
            *sheet++ = (wick_flame_sheet){.plan = plan,
                                          .number = number,
                                          .cells = cells,
                                          .offsets = cells + size * WICK_FLAME_CHANNELS,
                                          .distances = pass->screen.has_solids ? cells + size * FLOATS_IN_A_CELL : NULL,
                                          .spans = spans};
            cells += size * cell_floats;
            spans += plan->layout.rows;
        }
    }
    return (int)sheet_count;
}

static void fill_sheet(void *context, int item, int worker)
{
    const wick_flame_pass *pass = context;
    pass->heat_kernels->fill((wick_flame_sheet *)pass->sheets.data + item, &pass->screen,
                             (float *)pass->scratch.data + (size_t)worker * pass->scratch_size);
}

static wick_rectangle lit_rectangle(const wick_flame_pass *pass, const wick_flame_plan *plan)
{
    const wick_flame_sheet *sheets = pass->sheets.data;
    wick_flame_span columns = {0, 0}, rows = {0, 0};
    for (int i = 0; i < plan->layout.sheets; i++) {
        wick_flame_span_include(&columns, sheets[plan->first_sheet + i].columns);
        wick_flame_span_include(&rows, sheets[plan->first_sheet + i].rows);
    }
    if (rows.first >= rows.end) {
        return (wick_rectangle){0};
    }
    columns =
        wick_flame_pixels_of(columns, plan->layout.left, plan->layout.cell, (wick_flame_span){0, pass->screen.width});
    rows = wick_flame_pixels_of(rows, plan->layout.top, plan->layout.cell, (wick_flame_span){0, pass->screen.height});
    bool seen = columns.first < columns.end && rows.first < rows.end;
    return seen ? (wick_rectangle){columns.first, rows.first, columns.end, rows.end} : (wick_rectangle){0};
}

bool wick_flame_pass_prepare(wick_flame_pass *pass, const wick_draw_list *list, const wick_screen *screen,
                             const wick_tasks *tasks, wick_error *error)
{
    size_t count = 0;
    for (size_t i = 0; i < list->batch_count; i++) {
        count += list->batches[i].type == WICK_BATCH_FLAME;
    }
    if (count == 0) {
        return true;
    }
    if (count > INT_MAX || !make_room(pass, &pass->plans, count, sizeof(wick_flame_plan))) {
        return wick_fail_memory(error);
    }
    wick_flame_plan *plans = pass->plans.data;
    uint64_t sprites = 0, cells = 0;
    for (size_t i = 0, flame = 0; i < list->batch_count; i++) {
        if (list->batches[i].type == WICK_BATCH_FLAME) {
            plans[flame++] = (wick_flame_plan){.layout.batch = &list->batches[i]};
            sprites += list->batches[i].count;
        }
    }

    pass->screen = *screen;
    wick_parallel_for(wick_tasks_worth(tasks, sprites / SPRITES_MEASURED), (int)count, measure_flame, pass);
    plan_flames(plans, count, screen);
    int sheet_count = lay_out_sheets(pass, count, wick_worker_count(tasks));
    if (sheet_count < 0) {
        return wick_fail_memory(error);
    }
    for (const wick_flame_plan *plan = plans; plan < plans + count; plan++) {
        cells += (uint64_t)plan->layout.sheets * (uint64_t)plan->layout.rows * (uint64_t)plan->stride;
    }
    wick_parallel_for(wick_tasks_worth(tasks, sprites / SPRITES_SUMMED + cells / CELLS_FILLED), sheet_count, fill_sheet,
                      pass);
    for (size_t i = 0; i < count; i++) {
        plans[i].rectangle = lit_rectangle(pass, &plans[i]);
    }
    return true;
}

wick_rectangle wick_flame_pass_rectangle(const wick_flame_pass *pass, size_t flame)
{
    return ((const wick_flame_plan *)pass->plans.data)[flame].rectangle;
}

void wick_flame_pass_shade(const wick_flame_pass *pass, size_t flame, wick_tile *tile)
{
    const wick_flame_plan *plan = (const wick_flame_plan *)pass->plans.data + flame;
    const wick_flame_sheet *sheets = pass->sheets.data;
    for (int i = 0; i < plan->layout.sheets; i++) {
        pass->shade_kernels->shade(&sheets[plan->first_sheet + i], tile);
    }
}
