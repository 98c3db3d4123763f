// Fits a grid to each flame, finds the memory for its sheets, and shares the work among threads.
#include "raster/flame.h"

#include <limits.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/tasks.h"
#include "raster/flame_kernels.h"

#define CELLS_ACROSS_A_SPRITE 6.0f

// Past any of these, cells grow. That bounds time and memory, wherever the camera is and however many flames it sees.
#define MOST_CELLS_IN_A_SPRITE 1024.0f
#define MOST_CELLS_IN_A_SHEET 0x1p18f
#define MOST_CELLS_IN_A_FRAME 0x1p21f

// From this many cells in a frame, small flames are shaded more coarsely.
#define CELLS_IN_A_CROWD 0x1p19f

// Cold cells are skipped, which must not change the picture, so some heat always counts as cold.
#define LEAST_THRESHOLD 1e-4f

// Cells around the sprites, for the blur and the spline to fade out in.
#define MARGIN (WICK_FLAME_BLUR_REACH + 2)

// A cell's channels and its offset.
#define FLOATS_IN_A_CELL (WICK_FLAME_CHANNELS + 2)

struct wick_flame_pass {
    wick_allocator allocator;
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

static float pixels_in_a_unit(const wick_flame_plan *plan, const wick_screen *screen)
{
    return fabsf(screen->scale_y) * plan->extent.nearness;
}

static float area_of(const wick_flame_extent *extent)
{
    return (extent->right - extent->left) * (extent->bottom - extent->top);
}

static void measure_flame(void *context, int item, int worker)
{
    (void)worker;
    const wick_flame_pass *pass = context;
    wick_flame_plan *plan = (wick_flame_plan *)pass->plans.data + item;
    if (!pass->heat_kernels->measure(plan->batch, &pass->screen, &plan->extent)) {
        return;
    }
    const wick_flame *flame = plan->batch->flame;
    plan->sheets = WICK_MAX(flame->sheets, 1);
    plan->summed = WICK_FLAME_CHANNELS + pass->screen.has_solids;
    float cell = flame->sprite_size * pixels_in_a_unit(plan, &pass->screen) / CELLS_ACROSS_A_SPRITE;
    float least_area =
        WICK_MAX(plan->extent.mean_area / MOST_CELLS_IN_A_SPRITE, area_of(&plan->extent) / MOST_CELLS_IN_A_SHEET);
    float largest = (float)WICK_MAX(pass->screen.width, pass->screen.height) / 16.0f;
    plan->cell = wick_vf_max(wick_vf_min(cell, largest), sqrtf(WICK_MAX(least_area, 1.0f)));
}

// Covers the pixels from `from` to `to` with cells, and returns how many. One cell is always on the screen's center,
// so that cells stay in place as the flame's outline changes. At the screen's edge there are more, to be warped in.
static int fit_cells(float from, float to, int screen_size, float cell, float *origin)
{
    float center = 0.5f * (float)screen_size;
    float first = floorf((from - center) / cell) - (from > 0.0f ? MARGIN : MARGIN + WICK_FLAME_LONGEST_WARP);
    float last = ceilf((to - center) / cell) + (to < (float)screen_size ? MARGIN : MARGIN + WICK_FLAME_LONGEST_WARP);
    *origin = center + first * cell;
    return (int)(last - first) + 1;
}

static float row_along(const float row[4], wick_vec3 direction)
{
    return wick_vec3_dot((wick_vec3){row[0], row[1], row[2]}, direction);
}

// The direction in which the camera sees a pixel.
static wick_vec3 ray_through(const wick_screen *screen, float x, float y)
{
    float w = row_along(screen->w, screen->forward);
    float right = (x * w - row_along(screen->x, screen->forward)) / screen->scale_x;
    float up = (row_along(screen->y, screen->forward) - y * w) / screen->scale_y;
    return wick_vec3_normalize(wick_vec3_step(wick_vec3_step(screen->forward, screen->right, right), screen->up, up));
}

// Sheets are slices across the line of sight. From the side, that is by place of birth; from above, by age.
static void plan_depth(wick_flame_plan *plan, const wick_screen *screen)
{
    const wick_flame *flame = plan->batch->flame;
    wick_vec3 ray = ray_through(screen, plan->extent.x, plan->extent.y);
    float middle = 0.5f * (float)(plan->sheets - 1);
    plan->depth_x = wick_vec3_dot(ray, flame->axes[0]) / flame->thickness;
    plan->depth_z = wick_vec3_dot(ray, flame->axes[2]) / flame->thickness;
    plan->depth_age = middle * wick_vec3_dot(ray, flame->axes[1]) / (plan->extent.age_deviation + 0.01f);
    plan->depth_offset = middle - plan->depth_age * plan->extent.age;
}

static void plan_noise(wick_flame_plan *plan, const wick_screen *screen)
{
    const wick_flame *flame = plan->batch->flame;
    float warp = flame->warp * plan->extent.nearness / plan->cell;
    for (int axis = 0; axis < 3; axis++) {
        plan->warp_x[axis] = wick_vec3_dot(flame->axes[axis], screen->right) * screen->scale_x * warp;
        plan->warp_y[axis] = wick_vec3_dot(flame->axes[axis], screen->up) * -screen->scale_y * warp;
    }
    plan->finest_detail = WICK_CLAMP(1.3f / plan->cell, 0.2f, 1.0f);
    plan->threshold = WICK_MAX(flame->threshold, LEAST_THRESHOLD);
    plan->coldest = 0.99f * plan->threshold * wick_exp(-flame->ridges);
}

// A node for each pixel keeps a small flame steady as it moves. A crowd of flames cannot afford that.
static int node_step_for(float cell, bool crowd)
{
    if (cell < (crowd ? 1.5f : 3.5f)) {
        return 1;
    }
    return cell < 7.0f ? 2 : cell < 24.0f ? 4 : 8;
}

static void plan_flames(wick_flame_plan *plans, size_t count, const wick_screen *screen)
{
    float cells = 0.0f;
    for (size_t i = 0; i < count; i++) {
        if (plans[i].sheets > 0) {
            cells += (float)plans[i].sheets * area_of(&plans[i].extent) / (plans[i].cell * plans[i].cell);
        }
    }
    float coarser = sqrtf(WICK_MAX(cells / MOST_CELLS_IN_A_FRAME, 1.0f));
    for (wick_flame_plan *plan = plans; plan < plans + count; plan++) {
        if (plan->sheets > 0) {
            plan->cell *= coarser;
            plan->columns = fit_cells(plan->extent.left, plan->extent.right, screen->width, plan->cell, &plan->left);
            plan->rows = fit_cells(plan->extent.top, plan->extent.bottom, screen->height, plan->cell, &plan->top);
            plan->stride = WICK_ROUND_UP(plan->columns, WICK_MAX_LANES);
            plan->node_step = node_step_for(plan->cell, cells > CELLS_IN_A_CROWD);
            plan_depth(plan, screen);
            plan_noise(plan, screen);
        }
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
        sheet_count += (uint64_t)plan->sheets;
        row_count += (uint64_t)plan->sheets * (uint64_t)plan->rows;
        cell_count += (uint64_t)plan->sheets * (uint64_t)plan->rows * (uint64_t)plan->stride;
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
        size_t size = (size_t)plan->rows * (size_t)plan->stride;
        for (int number = 0; number < plan->sheets; number++) {
            *sheet++ = (wick_flame_sheet){.plan = plan,
                                          .number = number,
                                          .cells = cells,
                                          .offsets = cells + size * WICK_FLAME_CHANNELS,
                                          .distances = pass->screen.has_solids ? cells + size * FLOATS_IN_A_CELL : NULL,
                                          .spans = spans};
            cells += size * cell_floats;
            spans += plan->rows;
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
    for (int i = 0; i < plan->sheets; i++) {
        wick_flame_span_include(&columns, sheets[plan->first_sheet + i].columns);
        wick_flame_span_include(&rows, sheets[plan->first_sheet + i].rows);
    }
    if (rows.first >= rows.end) {
        return (wick_rectangle){0};
    }
    columns = wick_flame_pixels_of(columns, plan->left, plan->cell, (wick_flame_span){0, pass->screen.width});
    rows = wick_flame_pixels_of(rows, plan->top, plan->cell, (wick_flame_span){0, pass->screen.height});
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
    for (size_t i = 0, flame = 0; i < list->batch_count; i++) {
        if (list->batches[i].type == WICK_BATCH_FLAME) {
            plans[flame++] = (wick_flame_plan){.batch = &list->batches[i]};
        }
    }

    pass->screen = *screen;
    wick_parallel_for(tasks, (int)count, measure_flame, pass);
    plan_flames(plans, count, screen);
    int sheet_count = lay_out_sheets(pass, count, wick_worker_count(tasks));
    if (sheet_count < 0) {
        return wick_fail_memory(error);
    }
    wick_parallel_for(tasks, sheet_count, fill_sheet, pass);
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
    for (int i = 0; i < plan->sheets; i++) {
        pass->shade_kernels->shade(&sheets[plan->first_sheet + i], tile);
    }
}
