#include "draw/flame_layout.h"

#include "draw/flame_sprites.h"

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

static float pixels_in_a_unit(const wick_flame_layout *layout, const wick_screen *screen)
{
    return fabsf(screen->scale_y) * layout->extent.nearness;
}

static float area_of(const wick_flame_extent *extent)
{
    return (extent->right - extent->left) * (extent->bottom - extent->top);
}

void wick_flame_measure(wick_flame_layout *layout, const wick_batch *batch, const wick_screen *screen, wick_isa isa,
                        const wick_flame_output *output)
{
    *layout = (wick_flame_layout){.batch = batch};
    if (!wick_flame_measure_kernels_for(isa)->measure(batch, screen, output, &layout->extent)) {
        return;
    }
    const wick_flame *flame = layout->batch->flame;
    layout->sheets = WICK_MAX(flame->sheets, 1);
    float cell = flame->sprite_size * pixels_in_a_unit(layout, screen) / CELLS_ACROSS_A_SPRITE;
    float least_area =
        WICK_MAX(layout->extent.mean_area / MOST_CELLS_IN_A_SPRITE, area_of(&layout->extent) / MOST_CELLS_IN_A_SHEET);
    float largest = (float)WICK_MAX(screen->width, screen->height) / 16.0f;
    layout->cell = wick_vf_max(wick_vf_min(cell, largest), sqrtf(WICK_MAX(least_area, 1.0f)));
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
static void plan_depth(wick_flame_layout *layout, const wick_screen *screen)
{
    const wick_flame *flame = layout->batch->flame;
    wick_vec3 ray = ray_through(screen, layout->extent.x, layout->extent.y);
    float middle = 0.5f * (float)(layout->sheets - 1);
    layout->depth_x = wick_vec3_dot(ray, flame->axes[0]) / flame->thickness;
    layout->depth_z = wick_vec3_dot(ray, flame->axes[2]) / flame->thickness;
    layout->depth_age = middle * wick_vec3_dot(ray, flame->axes[1]) / (layout->extent.age_deviation + 0.01f);
    layout->depth_offset = middle - layout->depth_age * layout->extent.age;
}

static void plan_noise(wick_flame_layout *layout, const wick_screen *screen)
{
    const wick_flame *flame = layout->batch->flame;
    float warp = flame->warp * layout->extent.nearness / layout->cell;
    for (int axis = 0; axis < 3; axis++) {
        layout->warp_x[axis] = wick_vec3_dot(flame->axes[axis], screen->right) * screen->scale_x * warp;
        layout->warp_y[axis] = wick_vec3_dot(flame->axes[axis], screen->up) * -screen->scale_y * warp;
    }
    layout->finest_detail = WICK_CLAMP(1.3f / layout->cell, 0.2f, 1.0f);
    layout->threshold = WICK_MAX(flame->threshold, LEAST_THRESHOLD);
    layout->coldest = 0.99f * layout->threshold * wick_exp(-flame->ridges);
}

// A node for each pixel keeps a small flame steady as it moves. A crowd of flames cannot afford that.
static int node_step_for(float cell, bool crowd)
{
    if (cell < (crowd ? 1.5f : 3.5f)) {
        return 1;
    }
    return cell < 7.0f ? 2 : cell < 24.0f ? 4 : 8;
}

float wick_flame_wanted_cells(const wick_flame_layout *layout)
{
    return layout->sheets > 0 ? (float)layout->sheets * area_of(&layout->extent) / (layout->cell * layout->cell) : 0.0f;
}

void wick_flame_fit(wick_flame_layout *layout, const wick_screen *screen, float wanted_cells)
{
    if (layout->sheets == 0) {
        return;
    }
    layout->cell *= sqrtf(WICK_MAX(wanted_cells / MOST_CELLS_IN_A_FRAME, 1.0f));
    layout->columns = fit_cells(layout->extent.left, layout->extent.right, screen->width, layout->cell, &layout->left);
    layout->rows = fit_cells(layout->extent.top, layout->extent.bottom, screen->height, layout->cell, &layout->top);
    layout->node_step = node_step_for(layout->cell, wanted_cells > CELLS_IN_A_CROWD);
    plan_depth(layout, screen);
    plan_noise(layout, screen);
}
