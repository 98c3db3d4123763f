// The renderer's life, and the order of a frame's passes.
#include <wick/gl.h>

#include "draw/check.h"
#include "draw/encoded.h"
#include "gl/batches.h"
#include "gl/cache.h"
#include "gl/resolve.h"
#include "gl/solid.h"

struct wick_gl {
    void *(*load)(const char *name);
    bool lost;
    wick_gl_device device;
    wick_gl_image light, values, aside, solid_distances;
    wick_gl_host host;
    wick_gl_solids *solids;
    wick_gl_batches batches;
    wick_gl_resolve resolve;
};

wick_gl_def wick_default_gl_def(void)
{
    return (wick_gl_def){0};
}

wick_gl *wick_gl_create(const wick_gl_def *def, wick_error *error)
{
    if (!def || !def->load) {
        wick_error_set(error, WICK_ERROR_INVALID, "the OpenGL renderer needs `load`, such as SDL_GL_GetProcAddress");
        return NULL;
    }
    wick_gl_device device = {.allocator = def->allocator};
    if (!wick_allocator_check(&def->allocator, error) || !wick_gl_device_open(&device, def->load, error)) {
        return NULL;
    }
    wick_gl *self = wick_allocate_zeroed(&def->allocator, 1, sizeof *self);
    if (!self) {
        (void)wick_fail_memory(error);
        return NULL;
    }
    self->load = def->load;
    self->device = device;
    return self;
}

static void release(wick_gl *self)
{
    wick_gl_device *gl = &self->device;
    wick_gl_image_release(gl, &self->light);
    wick_gl_image_release(gl, &self->values);
    wick_gl_image_release(gl, &self->aside);
    wick_gl_image_release(gl, &self->solid_distances);
    wick_gl_host_release(&self->host, gl);
    wick_gl_solids_destroy(self->solids, gl);
    self->solids = NULL;
    wick_gl_batches_release(&self->batches, gl);
    wick_gl_resolve_release(&self->resolve, gl);
    wick_gl_cache_release(gl);
    wick_gl_device_release(gl);
}

void wick_gl_destroy(wick_gl *gl)
{
    if (!gl) {
        return;
    }
    if (!gl->lost) {
        release(gl);
    }
    wick_allocator allocator = gl->device.allocator;
    wick_release(&allocator, gl);
}

void wick_gl_lose_context(wick_gl *gl)
{
    if (gl && !gl->lost) {
        wick_gl_device_abandon(&gl->device);
        release(gl);
        gl->lost = true;
    }
}

static float slope_along(const float row[4], wick_vec3 direction)
{
    return row[0] * direction.x + row[1] * direction.y + row[2] * direction.z;
}

static wick_gl_frame fit_frame(const wick_projection *projection, const wick_gl_state *state)
{
    const float width = (float)state->viewport[2], height = (float)state->viewport[3];
    const wick_vec3 right = projection->right, up = projection->up, forward = projection->forward;
    wick_gl_frame frame = {.right = {right.x, right.y, right.z},
                           .near_w = projection->near_w,
                           .up = {up.x, up.y, up.z},
                           .forward = {forward.x, forward.y, forward.z},
                           .size = {width, height}};
    for (int i = 0; i < 4; i++) {
        frame.clip_x[i] = projection->clip_x[i] * (projection->fit_width ? height / width : 1);
        frame.clip_y[i] = projection->clip_y[i];
        frame.clip_w[i] = projection->clip_w[i];
        frame.depth[i] = projection->depth[i];
    }
    frame.scale[0] = slope_along(frame.clip_x, right) * 0.5f * width;
    frame.scale[1] = slope_along(frame.clip_y, up) * 0.5f * height;
    return frame;
}

static bool clear(wick_gl_device *gl, wick_gl_image *image, float value, wick_error *error)
{
    if (!wick_gl_image_fit(gl, image, GL_RGBA16F, gl->width, gl->height, "the viewport", error)) {
        return false;
    }
    wick_gl_draw_into(gl, image);
    gl->ClearBufferfv(GL_COLOR, 0, (const float[4]){value, value, value, value});
    return true;
}

static bool draw_solids(wick_gl *self, const wick_draw_list *list, wick_error *error)
{
    wick_gl_device *gl = &self->device;
    if (list->solid_count == 0) {
        return true;
    }
    if (!wick_gl_image_fit(gl, &self->solid_distances, GL_R32F, gl->width, gl->height, "the viewport", error) ||
        !wick_gl_solids_draw(&self->solids, gl, list, &self->light, &self->solid_distances, error)) {
        return false;
    }
    wick_gl_bind(gl, WICK_GL_UNIT_SOLID_DISTANCE, self->solid_distances.texture);
    gl->frame.has_solids = 1;
    return true;
}

// Draws what the output needs besides the light, which must hold only the solids so far.
static bool draw_aside(wick_gl *self, wick_gl_resolving *job, wick_error *error)
{
    wick_gl_device *gl = &self->device;
    bool transparent = job->target.output >= WICK_GL_TRANSPARENT;
    if (job->encoded || !(transparent ? !job->values : self->batches.filters)) {
        return true;
    }
    job->aside = &self->aside;
    if (!clear(gl, &self->aside, transparent ? 0 : 1, error)) {
        return false;
    }
    if (transparent && gl->frame.has_solids > 0) {
        gl->BindFramebuffer(GL_READ_FRAMEBUFFER, self->light.framebuffer);
        gl->BlitFramebuffer(0, 0, gl->width, gl->height, 0, 0, gl->width, gl->height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    }
    // The exponential curve already screens the background.
    bool screens = job->post.tonemap == WICK_TONEMAP_NONE || job->target.output == WICK_GL_LINEAR || job->values;
    return wick_gl_batches_draw(&self->batches, gl,
                                transparent ? WICK_GL_PASS_MATTER
                                : screens   ? WICK_GL_PASS_TINT_AND_SCREEN
                                            : WICK_GL_PASS_TINT,
                                error);
}

static bool draw_frame(wick_gl *self, const wick_draw_list *list, const wick_gl_target *target,
                       const wick_gl_state *state, wick_error *error)
{
    wick_gl_device *gl = &self->device;
    gl->width = state->viewport[2];
    gl->height = state->viewport[3];
    if (gl->width < 1 || gl->height < 1) {
        return true;
    }
    if (gl->CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        return wick_fail(error, WICK_ERROR_INVALID,
                         "the framebuffer that is bound for drawing is not complete; bind one with a color attachment");
    }
    gl->frame = fit_frame(&list->projection, state);
    gl->frame_number++;
    wick_gl_cache_sweep(gl);
    wick_gl_resolving job = {*target, list->post, &self->light, .encoded = wick_list_fills_target(list)};
    job.values = wick_list_is_encoded(list) ? &self->values : NULL;
    if (job.encoded) { // Such a grid has no projection to turn it over.
        gl->frame.scale[1] = state->clip_origin == GL_UPPER_LEFT ? -1 : 1;
    }
    bool empty = list->batch_count == 0 && list->solid_count == 0;
    if ((!empty && !job.encoded &&
         !wick_gl_host_read_depth(&self->host, gl, state, target, list->projection.clip_z, error)) ||
        (!job.values && !clear(gl, &self->light, 0, error)) || !draw_solids(self, list, error) ||
        !wick_gl_batches_prepare(&self->batches, gl, list, error) || !draw_aside(self, &job, error)) {
        return false;
    }
    if (empty && target->output <= WICK_GL_LINEAR) {
        return true;
    }
    if (job.values && !wick_gl_resolve_begin(&self->resolve, gl, &self->host, state, &job, error)) {
        return false;
    }
    wick_gl_draw_into(gl, job.values ? job.values : &self->light);
    return wick_gl_batches_draw(&self->batches, gl,
                                target->output >= WICK_GL_TRANSPARENT ? WICK_GL_PASS_SHADED_LIGHT : WICK_GL_PASS_LIGHT,
                                error) &&
           wick_gl_resolve_draw(&self->resolve, gl, &self->host, state, &job, error);
}

bool wick_gl_draw(wick_gl *gl, const wick_draw_list *list, const wick_gl_target *target, wick_error *error)
{
    const wick_gl_target chosen = target ? *target : (wick_gl_target){0};
    if (!gl) {
        return wick_fail(error, WICK_ERROR_INVALID, "the OpenGL renderer is NULL");
    }
    if ((unsigned)chosen.output > WICK_GL_PREMULTIPLIED) {
        return wick_fail(error, WICK_ERROR_INVALID, "the target has the unknown output %d", (int)chosen.output);
    }
    if (!wick_draw_list_check(list, false, error) || (gl->lost && !wick_gl_device_open(&gl->device, gl->load, error))) {
        return false;
    }
    gl->lost = false;
    gl->device.stats = (wick_gl_stats){0};
    wick_gl_state state;
    wick_gl_state_take(&gl->device, &state);
    wick_draw_list upright = *list;
    for (int i = 0; state.clip_origin == GL_UPPER_LEFT && i < 4; i++) {
        upright.projection.clip_y[i] = -list->projection.clip_y[i];
    }
    bool drawn = wick_gl_device_prepare(&gl->device, error) && draw_frame(gl, &upright, &chosen, &state, error);
    wick_gl_state_restore(&gl->device, &state);
    return drawn;
}

wick_gl_stats wick_gl_get_stats(const wick_gl *gl)
{
    return gl ? gl->device.stats : (wick_gl_stats){0};
}
