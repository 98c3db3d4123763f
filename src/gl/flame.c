// Sums the flames' heat, blurs their gas and works out their nodes, each in one draw for the whole frame.
#include "gl/flame.h"

#include <float.h>

#include "gl/flame_plan.h"
#include "gl/flame_shaders.h"
#include "gl/sheets.h"

// What one sprite may add to a cell of half floats, so that sums stay finite. Heat levels off far below it.
#define MOST_HEAT_IN_HALVES 64.0f

// What a step draws into.
typedef struct atlas {
    wick_gl_image first, second;
} atlas;

struct wick_gl_flames {
    wick_gl_flame_plan plan;
    wick_gl_program programs[WICK_GL_FLAME_PROGRAMS];
    atlas sums, cells, nodes; // With the sums of distances, the warps and the kindling.
    wick_gl_flame_params params;
};

// A flame's size changes from frame to frame. Taking more than the need keeps a steady one from allocating again.
static int side_for(const wick_gl_device *gl, int need, int side)
{
    if (need <= side && side <= WICK_MAX(8 * need, 1024)) {
        return side;
    }
    return WICK_MAX(need, WICK_MIN(WICK_ROUND_UP(need + need / 4, 64), gl->largest_texture));
}

// Starts to draw into an atlas, of which `size` is used. `second` may be GL_NONE.
static bool begin(wick_gl_flames *flames, wick_gl_device *gl, atlas *into, GLenum first, GLenum second,
                  const int size[2], wick_error *error)
{
    const int width = side_for(gl, size[0], into->first.width), height = side_for(gl, size[1], into->first.height);
    const char *purpose = "the atlas of flames";
    if (!wick_gl_image_fit(gl, &into->first, first, width, height, purpose, error) ||
        (second && !wick_gl_image_fit(gl, &into->second, second, width, height, purpose, error))) {
        return false;
    }
    const GLenum buffers[] = {GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1};
    const int count = second ? 2 : 1;
    wick_gl_draw_into(gl, &into->first);
    gl->FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT1, GL_TEXTURE_2D, second ? into->second.texture : 0, 0);
    gl->DrawBuffers(count, buffers);
    for (int i = 0; i < count; i++) {
        gl->ClearBufferfv(GL_COLOR, i, (const float[4]){0});
    }
    flames->params.to_atlas[0] = 1.0f / (float)width;
    flames->params.to_atlas[1] = 1.0f / (float)height;
    return true;
}

static bool draw(wick_gl_flames *flames, wick_gl_device *gl, int program, int quads, wick_error *error)
{
    if (!wick_gl_use(gl, &flames->programs[program], &wick_gl_flame_sources[program], &flames->params,
                     sizeof flames->params / sizeof(float[4]), error)) {
        return false;
    }
    wick_gl_draw_quads(gl, &flames->programs[program], (size_t)quads);
    return true;
}

// Flames show a texture's first frame.
static bool bind_shape(wick_gl_flames *flames, wick_gl_device *gl, const wick_texture *texture, wick_error *error)
{
    wick_gl_flame_params *params = &flames->params;
    if (wick_texture_get_type(texture) == WICK_TEXTURE_HOST) {
        const uint64_t handle = wick_texture_handle(texture);
        if (!wick_gl_is_texture(gl, handle)) {
            return wick_fail(error, WICK_ERROR_INVALID,
                             "a flame's texture has the handle %llu, which is no texture in this context; give its "
                             "OpenGL name, or its pixels",
                             (unsigned long long)handle);
        }
        const wick_frame_grid frames = wick_texture_frames(texture);
        params->image_width = 1.0f / (float)frames.columns;
        params->image_height = 1.0f / (float)frames.rows;
        params->channels = 0.0f;
        wick_gl_bind(gl, WICK_GL_FLAME_UNIT_SHAPE, (GLuint)handle);
        return true;
    }
    const wick_gl_sheet *sheet = wick_gl_sheet_of(gl, texture, false, error);
    if (sheet) {
        params->image_width = (float)sheet->width;
        params->image_height = (float)sheet->height;
        params->channels = (float)sheet->channels;
        wick_gl_bind(gl, WICK_GL_FLAME_UNIT_SHAPE, sheet->image.texture);
    }
    return sheet;
}

static bool sum_group(wick_gl_flames *flames, wick_gl_device *gl, const wick_gl_flame_group *group, wick_error *error)
{
    wick_gl_flame_params *params = &flames->params;
    const int count = group->end_sprite - group->first_sprite;
    params->first_sprite_texel = (float)(flames->plan.first_sprite_texel +
                                         group->first_sprite * (int)(sizeof(wick_flame_sprite) / sizeof(float[4])));
    params->sprite_count = (float)count;
    params->image_width = 0.0f;
    return (!group->texture || bind_shape(flames, gl, group->texture, error)) &&
           draw(flames, gl, group->texture ? WICK_GL_FLAME_SUM_IMAGE : WICK_GL_FLAME_SUM_ROUND, 2 * count, error);
}

static bool draw_steps(wick_gl_flames *flames, wick_gl_device *gl, wick_error *error)
{
    const wick_gl_flame_plan *plan = &flames->plan;
    const bool distances = wick_gl_flames_can_be_hidden(gl);
    const GLenum sums = gl->blends_floats ? GL_RGBA32F : GL_RGBA16F, depths = gl->blends_floats ? GL_R32F : GL_R16F;
    flames->params = (wick_gl_flame_params){.first_sheet_texel = (float)plan->first_sheet_texel,
                                            .sheet_count = (float)plan->sheet_count,
                                            .most_heat = gl->blends_floats ? FLT_MAX : MOST_HEAT_IN_HALVES};

    if (!begin(flames, gl, &flames->sums, sums, distances ? depths : GL_NONE, plan->cells, error)) {
        return false;
    }
    wick_gl_blend(gl, GL_ONE, GL_ONE);
    for (int i = 0; i < plan->group_count; i++) {
        if (!sum_group(flames, gl, (const wick_gl_flame_group *)plan->groups.data + i, error)) {
            return false;
        }
    }
    wick_gl_blend(gl, GL_ONE, GL_ZERO);

    wick_gl_bind(gl, WICK_GL_FLAME_UNIT_SUMS, flames->sums.first.texture);
    wick_gl_bind(gl, WICK_GL_FLAME_UNIT_DEPTHS, flames->sums.second.texture);
    if (!begin(flames, gl, &flames->cells, sums, GL_RGBA16F, plan->cells, error) ||
        !draw(flames, gl, distances ? WICK_GL_FLAME_GAS_AND_DISTANCES : WICK_GL_FLAME_GAS, plan->sheet_count, error)) {
        return false;
    }

    wick_gl_bind(gl, WICK_GL_FLAME_UNIT_CELLS, flames->cells.first.texture);
    wick_gl_bind(gl, WICK_GL_FLAME_UNIT_WARPS, flames->cells.second.texture);
    return begin(flames, gl, &flames->nodes, GL_RGBA16F, GL_R16F, plan->nodes, error) &&
           draw(flames, gl, WICK_GL_FLAME_NODES, plan->sheet_count, error);
}

bool wick_gl_flames_prepare(wick_gl_flames **flames, wick_gl_device *gl, const wick_draw_list *list,
                            wick_gl_flame_quad *quads, wick_error *error)
{
    if (!*flames) {
        *flames = wick_allocate_zeroed(&gl->allocator, 1, sizeof **flames);
    }
    wick_gl_flames *self = *flames;
    if (!self) {
        return wick_fail_memory(error);
    }
    if (!wick_gl_flame_plan_make(&self->plan, gl, list, quads, error) ||
        !wick_gl_table_send(gl, &self->plan.table, 4, WICK_GL_FLAME_UNIT_TABLE, error) ||
        (self->plan.sheet_count > 0 && !draw_steps(self, gl, error))) {
        return false;
    }
    wick_gl_bind(gl, WICK_GL_FLAME_UNIT_NODES, self->nodes.first.texture);
    wick_gl_bind(gl, WICK_GL_FLAME_UNIT_KINDLING, self->nodes.second.texture);
    wick_gl_bind(gl, WICK_GL_FLAME_UNIT_WARPS, self->cells.second.texture);
    return true;
}

void wick_gl_flames_destroy(wick_gl_flames *flames, wick_gl_device *gl)
{
    if (!flames) {
        return;
    }
    atlas *atlases[] = {&flames->sums, &flames->cells, &flames->nodes};
    for (size_t i = 0; i < WICK_COUNT_OF(atlases); i++) {
        wick_gl_image_release(gl, &atlases[i]->first);
        wick_gl_image_release(gl, &atlases[i]->second);
    }
    for (int i = 0; i < WICK_GL_FLAME_PROGRAMS; i++) {
        wick_gl_program_release(gl, &flames->programs[i]);
    }
    wick_gl_flame_plan_release(&flames->plan, gl);
    wick_release(&gl->allocator, flames);
}
