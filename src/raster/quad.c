#include "raster/quad.h"

#include "base/tasks.h"

// A point or a direction on its way to the screen, where the point is at (x, y) / w.
typedef struct projected {
    double x, y, w;
} projected;

static projected project(const wick_screen *screen, wick_vec3 vector, double weight)
{
    return (projected){wick_apply_row(screen->x, vector, weight), wick_apply_row(screen->y, vector, weight),
                       wick_apply_row(screen->w, vector, weight)};
}

static projected cross(projected a, projected b)
{
    return (projected){a.y * b.w - a.w * b.y, a.w * b.x - a.x * b.w, a.x * b.y - a.y * b.x};
}

static bool set_row(float row[3], projected cofactors, double determinant)
{
    row[0] = (float)(cofactors.x / determinant);
    row[1] = (float)(cofactors.y / determinant);
    row[2] = (float)(cofactors.w / determinant);
    return isfinite(row[0]) && isfinite(row[1]) && isfinite(row[2]);
}

// Finds the pixels that the quad may touch, and the levels that its corners ask for.
static void bound(wick_quad *quad, const wick_screen *screen, projected corner, projected across, projected down)
{
    double left = INFINITY, top = INFINITY, right = -INFINITY, bottom = -INFINITY;
    float finest = WICK_QUAD_LEVELS, coarsest = 0;
    int in_front = 0;
    for (int i = 0; i < 4; i++) {
        int u = i & 1, v = i >> 1;
        double w = corner.w + u * across.w + v * down.w;
        if (w >= quad->near_w) {
            double x = (corner.x + u * across.x + v * down.x) / w, y = (corner.y + u * across.y + v * down.y) / w;
            left = WICK_MIN(left, x);
            top = WICK_MIN(top, y);
            right = WICK_MAX(right, x);
            bottom = WICK_MAX(bottom, y);
            float level = wick_quad_view_at(quad, (float)x, (float)y).level;
            finest = wick_vf_min(level, finest);
            coarsest = wick_vf_max(level, coarsest);
            in_front++;
        }
    }
    if (in_front == 4) {
        quad->pixels = (wick_rectangle){
            wick_pixel_within(left - 1, screen->width), wick_pixel_within(top - 1, screen->height),
            wick_pixel_within(right + 2, screen->width), wick_pixel_within(bottom + 2, screen->height)};
        quad->finest = (int)finest;
        quad->coarsest = (int)ceilf(coarsest);
    } else if (in_front > 0) {
        quad->pixels = (wick_rectangle){0, 0, screen->width, screen->height};
        quad->coarsest = WICK_QUAD_LEVELS;
    }
}

static void plan_levels(wick_quad *quad)
{
    int width = quad->grid->width, height = quad->grid->height;
    while (WICK_MAX(width, height) >> quad->coarsest == 0) {
        quad->coarsest--;
    }
    quad->finest = WICK_MIN(quad->finest, quad->coarsest);
    for (int k = quad->finest; k <= quad->coarsest; k++) {
        uint32_t *level = quad->levels[k];
        level[0] = (uint32_t)quad->texel_count;
        level[1] = (uint32_t)WICK_MAX(width >> k, 1);
        level[2] = (uint32_t)WICK_MAX(height >> k, 1);
        // The gap keeps whoever reads past one level out of the next, while that is being written.
        quad->texel_count += (size_t)level[1] * level[2] + WICK_MAX_LANES;
    }
}

static wick_quad plan(const wick_grid *grid, const wick_screen *screen)
{
    wick_quad quad = {.grid = grid, .near_w = WICK_MAX(screen->near_w, 0x1p-126f)};
    projected corner = project(screen, grid->corner, 1), across = project(screen, grid->across, 0),
              down = project(screen, grid->down, 0), normal = cross(across, down);
    double determinant = normal.x * corner.x + normal.y * corner.y + normal.w * corner.w;
    if (isfinite(determinant) && determinant != 0 && set_row(quad.across, cross(down, corner), determinant) &&
        set_row(quad.down, cross(corner, across), determinant) && set_row(quad.nearness, normal, determinant)) {
        bound(&quad, screen, corner, across, down);
    }
    if (quad.pixels.left >= quad.pixels.right || quad.pixels.top >= quad.pixels.bottom) {
        return (wick_quad){0};
    }
    quad.distance[0] = (float)wick_apply_row(screen->depth, grid->across, 0);
    quad.distance[1] = (float)wick_apply_row(screen->depth, grid->down, 0);
    quad.distance[2] = (float)wick_apply_row(screen->depth, grid->corner, 1);
    plan_levels(&quad);
    return quad;
}

static void make_levels(const wick_quad *quad, const wick_raster_def *def, void *scratch)
{
    const wick_grid *grid = quad->grid;
    wick_resampling job = {.from = {grid->width, grid->height, NULL},
                           .grid = grid,
                           .kind = grid->covers ? WICK_TEXELS_COVERING : WICK_TEXELS_GLOWING};
    for (int k = quad->finest; k <= quad->coarsest; k++) {
        const uint32_t *level = quad->levels[k];
        job.to = (wick_texel_image){(int)level[1], (int)level[2], quad->texels + 2 * (size_t)level[0]};
        memset(job.to.texels + 2 * (size_t)level[1] * level[2], 0, 2 * sizeof(uint32_t) * WICK_MAX_LANES);
        wick_resample(&job, def->isa, &def->tasks, scratch);
        job = (wick_resampling){.from = job.to};
    }
}

bool wick_quad_pass_prepare(wick_quad_pass *pass, const wick_draw_list *list, const wick_screen *screen,
                            const wick_raster_def *def)
{
    size_t count = 0;
    uint64_t texel_count = 0;
    int widest = 0;
    for (size_t i = 0; i < list->batch_count; i++) {
        if (list->batches[i].type == WICK_BATCH_GRID) {
            if (!wick_buffer_reserve(&pass->quads, count + 1, sizeof(wick_quad), &def->allocator)) {
                return false;
            }
            wick_quad *quad = (wick_quad *)pass->quads.data + count++;
            *quad = plan(list->batches[i].grid, screen);
            texel_count += quad->texel_count;
            widest = WICK_MAX(widest, list->batches[i].grid->width);
        }
    }
    if (texel_count == 0) {
        return true;
    }
    if (texel_count > SIZE_MAX / 2 ||
        !wick_buffer_renew(&pass->texels, (size_t)texel_count, 2 * sizeof(uint32_t), &def->allocator) ||
        !wick_buffer_renew(&pass->scratch, (size_t)wick_worker_count(&def->tasks),
                           wick_resample_scratch_bytes(widest, widest), &def->allocator)) {
        return false;
    }
    uint32_t *texels = pass->texels.data;
    for (wick_quad *quad = pass->quads.data; count-- > 0; quad++) {
        if (quad->grid) {
            quad->texels = texels;
            texels += 2 * quad->texel_count;
            make_levels(quad, def, pass->scratch.data);
        }
    }
    return true;
}

void wick_quad_pass_release(wick_quad_pass *pass, const wick_allocator *allocator)
{
    wick_buffer_release(&pass->quads, allocator);
    wick_buffer_release(&pass->texels, allocator);
    wick_buffer_release(&pass->scratch, allocator);
}
