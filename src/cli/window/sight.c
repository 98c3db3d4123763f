#include "cli/window/sight.h"

#include "base/compiler.h"
#include "base/vec3.h"
#include "draw/camera.h"

#define HIGHEST_PITCH 1.5f
#define MOST_ZOOM 5.0f

wick_camera wick_orbit_camera(wick_orbit *orbit, const wick_camera *home, bool has_ground)
{
    wick_camera camera = *home;
    if (orbit->yaw == 0 && orbit->pitch == 0 && orbit->zoom == 0) {
        return camera;
    }
    wick_vec3 back = wick_vec3_subtract(home->position, home->target);
    orbit->zoom = WICK_CLAMP(orbit->zoom, -MOST_ZOOM, MOST_ZOOM);
    float scale = exp2f(-orbit->zoom);
    float distance = (float)wick_vec3_length(back) * (home->type == WICK_CAMERA_PERSPECTIVE ? scale : 1);
    float home_pitch = atan2f(back.y, hypotf(back.x, back.z));
    float pitch = WICK_CLAMP(home_pitch + orbit->pitch, -HIGHEST_PITCH, HIGHEST_PITCH);
    if (has_ground && home->position.y > 0) {
        float lowest = (0.1f * home->position.y - home->target.y) / distance;
        pitch = fmaxf(pitch, asinf(WICK_CLAMP(lowest, -1, sinf(HIGHEST_PITCH))));
    }
    float yaw = atan2f(back.x, back.z) + orbit->yaw;
    orbit->pitch = pitch - home_pitch;
    camera.position = wick_vec3_step(
        home->target, (wick_vec3){sinf(yaw) * cosf(pitch), sinf(pitch), cosf(yaw) * cosf(pitch)}, distance);
    camera.height *= scale;
    return camera;
}

static wick_vec3 direction_of(const float row[4])
{
    return (wick_vec3){row[0], row[1], row[2]};
}

// The pixels in a unit of clip space.
static wick_spot scale_of(const wick_sight_lines *sight)
{
    return (wick_spot){0.5f * (float)(sight->projection.fit_width ? sight->area.h : sight->area.w),
                       -0.5f * (float)sight->area.h};
}

static wick_spot center_of(const wick_sight_lines *sight)
{
    return (wick_spot){(float)sight->area.x + 0.5f * (float)sight->area.w,
                       (float)sight->area.y + 0.5f * (float)sight->area.h};
}

wick_spot wick_sight_spot(const wick_sight_lines *sight, wick_vec3 point)
{
    const wick_projection *projection = &sight->projection;
    wick_spot center = center_of(sight), scale = scale_of(sight);
    float w = wick_row_at(projection->clip_w, point);
    return (wick_spot){center.x + scale.x * wick_row_at(projection->clip_x, point) / w,
                       center.y + scale.y * wick_row_at(projection->clip_y, point) / w};
}

float wick_sight_pixel(const wick_sight_lines *sight, wick_vec3 point)
{
    const wick_projection *projection = &sight->projection;
    return 2 * wick_row_at(projection->clip_w, point) /
           ((float)wick_vec3_length(direction_of(projection->clip_y)) * (float)sight->area.h);
}

wick_vec3 wick_sight_slide(const wick_sight_lines *sight, wick_vec3 point, float right, float down)
{
    float pixel = wick_sight_pixel(sight, point);
    return wick_vec3_step(wick_vec3_step(point, sight->projection.right, right * pixel), sight->projection.up,
                          -down * pixel);
}

bool wick_sight_cell(const wick_sight_lines *sight, const wick_grid *grid, wick_spot spot, wick_spot *cell)
{
    float u = (spot.x - (float)sight->area.x) / (float)sight->area.w;
    float v = (spot.y - (float)sight->area.y) / (float)sight->area.h;
    if (!grid->fills_target) {
        // The line of sight is where two planes meet, which gives two equations in u and v.
        const wick_projection *projection = &sight->projection;
        wick_spot center = center_of(sight), scale = scale_of(sight);
        float planes[2][4], terms[2][3];
        for (int i = 0; i < 4; i++) {
            planes[0][i] = projection->clip_x[i] - projection->clip_w[i] * (spot.x - center.x) / scale.x;
            planes[1][i] = projection->clip_y[i] - projection->clip_w[i] * (spot.y - center.y) / scale.y;
        }
        for (int i = 0; i < 2; i++) {
            terms[i][0] = wick_vec3_dot(direction_of(planes[i]), grid->across);
            terms[i][1] = wick_vec3_dot(direction_of(planes[i]), grid->down);
            terms[i][2] = -wick_row_at(planes[i], grid->corner);
        }
        float determinant = terms[0][0] * terms[1][1] - terms[0][1] * terms[1][0];
        u = (terms[0][2] * terms[1][1] - terms[0][1] * terms[1][2]) / determinant;
        v = (terms[0][0] * terms[1][2] - terms[0][2] * terms[1][0]) / determinant;
    }
    *cell = (wick_spot){u * (float)grid->width, v * (float)grid->height};
    return u >= 0 && u <= 1 && v >= 0 && v <= 1;
}

// Whether the spot is near the line up through the volume's middle.
static bool hits_volume(const wick_sight_lines *sight, const wick_volume *volume, wick_spot spot)
{
    wick_vec3 foot = wick_vec3_step(volume->corner, volume->axes[0], 0.5f * (float)volume->width);
    foot = wick_vec3_step(foot, volume->axes[2], 0.5f * (float)volume->depth);
    float reach = 0.25f * (float)volume->width * (float)wick_vec3_length(volume->axes[0]);
    for (int y = 0; y < volume->height; y++) {
        wick_vec3 center = wick_vec3_step(foot, volume->axes[1], (float)y);
        wick_spot seen = wick_sight_spot(sight, center);
        float pixel = wick_sight_pixel(sight, center);
        if (pixel > 0 && hypotf(seen.x - spot.x, seen.y - spot.y) < reach / pixel) {
            return true;
        }
    }
    return false;
}

bool wick_sight_hits(const wick_sight_lines *sight, const wick_draw_list *list, wick_spot spot, float slack)
{
    for (const wick_batch *batch = list->batches; batch < list->batches + list->batch_count; batch++) {
        if (batch->volume && hits_volume(sight, batch->volume, spot)) {
            return true;
        }
        for (size_t i = 0; i < batch->count; i++) {
            wick_vec3 center = {batch->x[i], batch->y[i], batch->z[i]};
            wick_spot seen = wick_sight_spot(sight, center);
            float pixel = wick_sight_pixel(sight, center), radius = batch->size ? 0.3f * batch->size[i] / pixel : 0;
            if (pixel > 0 && hypotf(seen.x - spot.x, seen.y - spot.y) < radius + slack) {
                return true;
            }
        }
    }
    return false;
}
