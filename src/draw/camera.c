#include "draw/camera.h"

#include "base/float_mode.h"
#include "base/maths.h"
#include "base/vec3.h"
#include "draw/axes.h"

// Nearer than this share of the distance to the target, a sprite would only be a blur over the whole frame.
#define NEAR_SHARE 0.005f

// Renderers widen thin sprites, so those just outside the frame can still touch it.
#define CULLING_MARGIN 1.05f

// Without planes from the host, the far one is this many times the near one, or the height of an orthographic view.
#define DEPTH_RANGE 1e5f

wick_camera wick_camera_perspective(wick_vec3 position, wick_vec3 target, float fov)
{
    return (wick_camera){.type = WICK_CAMERA_PERSPECTIVE, .position = position, .target = target, .fov = fov};
}

wick_camera wick_camera_orthographic(wick_vec3 position, wick_vec3 target, float height)
{
    return (wick_camera){.type = WICK_CAMERA_ORTHOGRAPHIC, .position = position, .target = target, .height = height};
}

wick_camera wick_camera_matrices(const float view[16], const float projection[16])
{
    wick_camera camera = {.type = WICK_CAMERA_MATRICES};
    if (view && projection) {
        memcpy(camera.view, view, sizeof camera.view);
        memcpy(camera.projection, projection, sizeof camera.projection);
    }
    return camera;
}

static WICK_NOINLINE void make_rectangle(wick_camera *camera, float x, float y, float width, float height)
{
    *camera = (wick_camera){.type = WICK_CAMERA_RECTANGLE,
                            .target = {x + 0.5f * width, y + 0.5f * height, 0},
                            .height = height,
                            .aspect = width > 0 ? width / height : -1};
}

wick_camera wick_camera_rectangle(float x, float y, float width, float height)
{
    wick_camera camera;
    wick_float_mode host = wick_float_mode_enter();
    make_rectangle(&camera, x, y, width, height);
    wick_float_mode_leave(host);
    return camera;
}

static wick_vec3 row_direction(const float row[4])
{
    return (wick_vec3){row[0], row[1], row[2]};
}

// Makes `row` measure distance from `origin` along `direction`, times `scale`.
static void set_row(float row[4], wick_vec3 direction, wick_vec3 origin, float scale)
{
    wick_vec3 slope = wick_vec3_scale(direction, scale);
    row[0] = slope.x;
    row[1] = slope.y;
    row[2] = slope.z;
    row[3] = -wick_vec3_dot(slope, origin);
}

// `forward` is on the effect's axes, where the cross product's handedness is known.
static void face(wick_projection *projection, wick_vec3 forward, wick_axes axes)
{
    bool vertical = forward.x == 0 && forward.z == 0;
    wick_vec3 right = vertical ? (wick_vec3){1, 0, 0} : wick_vec3_normalize((wick_vec3){-forward.z, 0, forward.x});
    projection->right = wick_axes_to_host(axes, right, 1);
    projection->up = wick_axes_to_host(axes, wick_vec3_cross(right, forward), 1);
    projection->forward = wick_axes_to_host(axes, forward, 1);
}

// Once the rows of w and of depth are set.
static bool set_clip_z(wick_projection *projection, const wick_camera *camera, bool perspective)
{
    float near = camera->near_distance, far = camera->far_distance;
    if (near == 0 && far == 0) {
        far = DEPTH_RANGE * (perspective ? projection->near_w : camera->height);
        near = perspective ? projection->near_w : -far;
    }
    const bool endless = perspective && far == INFINITY;
    float slope = endless ? 1 : perspective ? (far + near) / (far - near) : 2 / (far - near);
    for (int i = 0; i < 4; i++) {
        projection->clip_z[i] = projection->depth[i] * slope;
    }
    projection->clip_z[3] -= perspective ? 2 * near * (endless ? 1 : far / (far - near)) : (far + near) / (far - near);
    return far > near && (near > 0 || !perspective);
}

static bool from_placement(wick_projection *projection, const wick_camera *camera, const wick_space *space)
{
    wick_axes axes = wick_axes_of(space);
    wick_vec3 center = camera->target;
    wick_vec3 sight = wick_axes_from_host(axes, wick_vec3_subtract(camera->target, camera->position), 1);
    if (camera->type == WICK_CAMERA_RECTANGLE) {
        center = wick_axes_to_host(axes, (wick_vec3){center.x, center.y * axes.sign_y, 0}, 1);
        sight = (wick_vec3){0, 0, -1};
    }
    float distance = (float)wick_vec3_length(sight);
    face(projection, wick_vec3_normalize(sight), axes);

    float zoom;
    if (camera->type == WICK_CAMERA_PERSPECTIVE) {
        if (!(camera->fov > 0 && camera->fov < 180)) {
            return false;
        }
        center = camera->position;
        zoom = wick_cos(camera->fov / 720) / wick_sin(camera->fov / 720);
        set_row(projection->clip_w, projection->forward, center, 1);
        projection->near_w = NEAR_SHARE * WICK_MIN(distance, 4 * space->units_per_meter);
    } else {
        zoom = 2 / camera->height;
        projection->clip_w[3] = 1;
    }
    projection->fit_width = camera->aspect == 0;
    set_row(projection->clip_x, projection->right, center, projection->fit_width ? zoom : zoom / camera->aspect);
    set_row(projection->clip_y, projection->up, center, zoom);
    set_row(projection->depth, projection->forward, camera->type == WICK_CAMERA_RECTANGLE ? center : camera->position,
            1);
    return set_clip_z(projection, camera, camera->type == WICK_CAMERA_PERSPECTIVE) && distance > 0 && zoom > 0 &&
           camera->aspect >= 0 && isfinite(camera->aspect);
}

static void multiply_row(float row[4], const wick_camera *camera, int index)
{
    for (int column = 0; column < 4; column++) {
        for (int k = 0; k < 4; k++) {
            row[column] += camera->projection[4 * k + index] * camera->view[4 * column + k];
        }
    }
}

// The direction in which `row` grows while depth stays the same.
static wick_vec3 screen_axis(const float row[4], wick_vec3 forward)
{
    wick_vec3 slope = row_direction(row);
    return wick_vec3_normalize(wick_vec3_step(slope, forward, -wick_vec3_dot(slope, forward)));
}

static bool from_matrices(wick_projection *projection, const wick_camera *camera, const wick_space *space)
{
    multiply_row(projection->clip_x, camera, 0);
    multiply_row(projection->clip_y, camera, 1);
    multiply_row(projection->clip_z, camera, 2);
    multiply_row(projection->clip_w, camera, 3);

    wick_vec3 forward = row_direction(projection->clip_w);
    projection->near_w = NEAR_SHARE * 4 * space->units_per_meter * (float)wick_vec3_length(forward);
    if (projection->near_w == 0) {
        // Orthographic. The depth row could run either way, so the space's handedness decides.
        forward = wick_vec3_cross(wick_vec3_normalize(row_direction(projection->clip_x)),
                                  wick_vec3_normalize(row_direction(projection->clip_y)));
        forward = wick_vec3_scale(forward, space->left_handed ? 1.0f : -1.0f);
    }
    projection->forward = wick_vec3_normalize(forward);
    set_row(projection->depth, projection->forward, (wick_vec3){0}, 1);
    projection->depth[3] = projection->near_w > 0 ? projection->clip_w[3] / (float)wick_vec3_length(forward) : 0;
    projection->right = screen_axis(projection->clip_x, projection->forward);
    projection->up = screen_axis(projection->clip_y, projection->forward);
    return wick_vec3_length(wick_vec3_cross(projection->right, projection->up)) > 0;
}

bool wick_projection_make(wick_projection *projection, const wick_camera *camera, const wick_space *space)
{
    *projection = (wick_projection){0};
    bool valid = camera->type == WICK_CAMERA_MATRICES ? from_matrices(projection, camera, space)
                                                      : from_placement(projection, camera, space);
    for (int i = 0; i < 4; i++) {
        valid = valid && isfinite(projection->clip_x[i]) && isfinite(projection->clip_y[i]) &&
                isfinite(projection->clip_z[i]) && isfinite(projection->clip_w[i]);
    }
    return valid && (unsigned)camera->type <= WICK_CAMERA_RECTANGLE;
}

// The most that (CULLING_MARGIN × w + sign × row) reaches in the box.
static float reach(const float w[4], const float row[4], float sign, wick_box box)
{
    float plane[4];
    for (int i = 0; i < 4; i++) {
        plane[i] = CULLING_MARGIN * w[i] + sign * row[i];
    }
    return plane[0] * (plane[0] > 0 ? box.high.x : box.low.x) + plane[1] * (plane[1] > 0 ? box.high.y : box.low.y) +
           plane[2] * (plane[2] > 0 ? box.high.z : box.low.z) + plane[3];
}

bool wick_projection_sees(const wick_projection *projection, wick_box box)
{
    const float *w = projection->clip_w;
    if (wick_box_is_empty(box) || reach(w, projection->clip_y, 1, box) < 0 ||
        reach(w, projection->clip_y, -1, box) < 0) {
        return false;
    }
    return projection->fit_width ||
           !(reach(w, projection->clip_x, 1, box) < 0 || reach(w, projection->clip_x, -1, box) < 0);
}

wick_sight wick_projection_sight(const wick_projection *projection)
{
    if (projection->near_w == 0) {
        return (wick_sight){0, projection->forward};
    }
    // The eye is where the planes of the three rows meet.
    const float *rows[3] = {projection->clip_x, projection->clip_y, projection->clip_w};
    wick_vec3 normals[3], offset = {0};
    for (int i = 0; i < 3; i++) {
        normals[i] = wick_vec3_normalize(row_direction(rows[i]));
    }
    for (int i = 0; i < 3; i++) {
        wick_vec3 edge = wick_vec3_cross(normals[(i + 1) % 3], normals[(i + 2) % 3]);
        offset = wick_vec3_step(offset, edge, rows[i][3] / wick_vec3_dot(row_direction(rows[i]), edge));
    }
    return wick_vec3_is_finite(offset) ? (wick_sight){1, offset} : (wick_sight){0, projection->forward};
}
