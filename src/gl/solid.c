// Each part of a model is one draw, for all the solids in a row that have that model.
#include "gl/solid.h"

#include "base/vec3.h"
#include "draw/camera.h"
#include "draw/model.h"
#include "gl/models.h"

enum {
    UNIT_TABLE,
    UNIT_TEXTURE
};

// The table has the solids, and then the lights.
typedef struct solid_record {
    wick_vec3 position;
    uint32_t first_light_texel;
    struct {
        wick_vec3 vector;
        float unused;
    } axes[3];
    wick_vec3 color;
    uint32_t light_count;
    wick_vec3 unlit;
    float unused;
} solid_record;

typedef struct light_record {
    wick_vec3 position;
    float per_squared_radius;
    wick_vec3 color;
    float unused;
} light_record;

_Static_assert(sizeof(solid_record) == 6 * sizeof(float[4]) && sizeof(light_record) == 2 * sizeof(float[4]),
               "the shaders count on these");

// Each line is one of the shaders' `params`.
typedef struct solid_params {
    float nearest, per_range, first_solid, unused; // Of the distances, which the depth buffer has from 0 to 1.
    wick_vec3 color;
    float also_unused;
} solid_params;

struct wick_gl_solids {
    wick_gl_table table;
    wick_gl_image depth;
    wick_gl_program programs[2]; // Without a texture, and with one.
    GLuint framebuffer, array;
};

// clang-format off
static const char shared_shader[] =
    "uniform usampler2D table;\n"
    "VARYING vec3 place, normal, albedo;\n" // The place counts from the solid's position.
    "VARYING vec3 uv_distance;\n"
    "flat VARYING vec3 origin, color, unlit;\n"
    "flat VARYING ivec2 lights;\n"
    "vec4 entry(int texel) { return uintBitsToFloat(table_at(table, texel)); }\n";

static const char vertex_shader[] =
    "layout(location = 0) in vec3 own_position;\n"
    "layout(location = 1) in vec3 own_normal;\n"
    "layout(location = 2) in vec2 own_uv;\n"
    "layout(location = 3) in vec4 own_color;\n"
    "void main() {\n"
    "    int at = 6 * (int(params[0].z) + gl_InstanceID);\n"
    "    origin = entry(at).xyz;\n"
    "    color = entry(at + 4).rgb;\n"
    "    unlit = entry(at + 5).rgb;\n"
    "    lights = ivec2(table_at(table, at).w, table_at(table, at + 4).w);\n"
    "    mat3 axes = mat3(entry(at + 1).xyz, entry(at + 2).xyz, entry(at + 3).xyz);\n"
    "    place = axes * own_position;\n"
    "    axes /= length(axes[0] + axes[1] + axes[2]);\n"
    "    normal = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1])) * own_normal;\n"
    "    albedo = params[1].rgb * to_linear(own_color.rgb);\n"
    "    uv_distance = vec3(own_uv, row_at(DEPTH, origin) + dot(DEPTH.xyz, place));\n"
    "    vec3 clip = vec3(row_at(CLIP_X, origin), row_at(CLIP_Y, origin), row_at(CLIP_W, origin))\n"
    "        + place * mat3(CLIP_X.xyz, CLIP_Y.xyz, CLIP_W.xyz);\n"
    // This z only cuts at the near plane.
    "    gl_Position = vec4(clip.xy, 0.5 * clip.z - 1.5 * NEAR_W, clip.z);\n"
    "}\n";

static const char fragment_shader[] =
    "uniform sampler2D image;\n"
    "layout(location = 0) out vec4 light;\n"
    "layout(location = 1) out vec4 distances;\n"
    "void main() {\n"
    // The normal is turned to the side of the triangle's plane that the camera is on.
    "    vec3 plane = cross(normalize(dFdx(place)), normalize(dFdy(place)));\n"
    "    bool mirrored = dot(cross(RIGHT * sign(SCALE.x), UP * sign(SCALE.y)), FORWARD) > 0.0;\n"
    "    vec3 facing = normalize(dot(plane, normal) < 0.0 != mirrored ? -normal : normal), surface = albedo;\n"
    "#ifdef TEXTURED\n"
    "    vec4 texel = texture(image, uv_distance.xy);\n"
    "    if (texel.a < 0.5) discard;\n"
    "    surface *= texel.rgb / texel.a;\n"
    "#endif\n"
    "    if (shown_before(uv_distance.z, host_distance()) == 0.0) discard;\n"
    "    vec3 sum = vec3(0.0);\n"
    "    for (int at = lights.x; at < lights.x + 2 * lights.y; at += 2) {\n"
    "        vec4 lamp = entry(at);\n"
    "        vec3 toward = lamp.xyz - origin - place;\n"
    "        float squared = dot(toward, toward), left = 1.0 - squared * lamp.w, along = dot(facing, toward);\n"
    "        if (left > 0.0 && along > 0.0) sum += entry(at + 1).rgb * (along * inversesqrt(squared) * left * left);\n"
    "    }\n"
    "    light = vec4(clamp((unlit + color * sum) * surface, 0.0, 65504.0), 1.0);\n"
    "    distances = vec4(uv_distance.z);\n"
    "    gl_FragDepth = (uv_distance.z - params[0].x) * params[0].y;\n"
    "}\n";
// clang-format on

static const wick_gl_source sources[2] = {
    {"solids", {shared_shader, vertex_shader}, {shared_shader, fragment_shader}, {[UNIT_TABLE] = "table"}},
    {"textured solids",
     {shared_shader, vertex_shader},
     {"#define TEXTURED\n", shared_shader, fragment_shader},
     {[UNIT_TABLE] = "table", [UNIT_TEXTURE] = "image"}},
};

static solid_record record_of(const wick_solid *solid, const wick_draw_list *list)
{
    const size_t listed = list->light_count - WICK_MIN(solid->first_light, list->light_count);
    const wick_vec3 color = solid->color, ambient = solid->ambient;
    return (solid_record){
        .position = solid->position,
        .first_light_texel = 6 * (uint32_t)list->solid_count + 2 * solid->first_light,
        .axes = {{.vector = solid->axes[0]}, {.vector = solid->axes[1]}, {.vector = solid->axes[2]}},
        .color = color,
        .light_count = (uint32_t)WICK_MIN(WICK_MIN(solid->light_count, listed), WICK_MAX_SOLID_LIGHTS),
        .unlit = wick_vec3_add(solid->glow, (wick_vec3){color.x * ambient.x, color.y * ambient.y, color.z * ambient.z}),
    };
}

static bool send_table(wick_gl_table *table, wick_gl_device *gl, const wick_draw_list *list, wick_error *error)
{
    table->count = 0;
    solid_record *solids = wick_gl_table_add(
        gl, table,
        (list->solid_count * sizeof(solid_record) + list->light_count * sizeof(light_record)) / sizeof(uint32_t));
    if (!solids) {
        return wick_fail_memory(error);
    }
    for (size_t i = 0; i < list->solid_count; i++) {
        solids[i] = record_of(&list->solids[i], list);
    }
    light_record *lights = (void *)(solids + list->solid_count);
    for (size_t i = 0; i < list->light_count; i++) {
        const wick_light *light = &list->lights[i];
        const bool shines = light->radius > 0 && wick_vec3_is_finite(light->color);
        lights[i] = shines ? (light_record){light->position, 1.0f / (light->radius * light->radius), light->color, 0}
                           : (light_record){0};
    }
    return wick_gl_table_send(gl, table, 4, UNIT_TABLE, error);
}

// The depth buffer spans just the solids, whatever planes the camera has.
static solid_params fit_depth(const wick_draw_list *list)
{
    float nearest = WICK_GL_NOTHING, farthest = -WICK_GL_NOTHING;
    for (const wick_solid *solid = list->solids; solid < list->solids + list->solid_count; solid++) {
        const wick_vec3 diagonal = wick_vec3_add(wick_vec3_add(solid->axes[0], solid->axes[1]), solid->axes[2]);
        const float reach = 1.01f * wick_model_radius(solid->model) * wick_vec3_length(diagonal);
        const float distance = wick_row_at(list->projection.depth, solid->position);
        if (isfinite(distance + reach)) {
            nearest = WICK_MIN(nearest, distance - reach);
            farthest = WICK_MAX(farthest, distance + reach);
        }
    }
    const float *w = list->projection.clip_w;
    if (w[0] != 0.0f || w[1] != 0.0f || w[2] != 0.0f) {
        nearest = WICK_MAX(nearest, 0.0f); // Floats are then finest where things look largest.
    }
    return (solid_params){.nearest = nearest, .per_range = 0.5f / WICK_MAX(farthest - nearest, 1e-30f)};
}

static const void *as_pointer(size_t offset)
{
    return (const void *)offset; // NOLINT(performance-no-int-to-ptr): OpenGL takes offsets so.
}

static void point_at_vertices(wick_gl_device *gl, size_t offset)
{
    static const struct {
        GLint count;
        GLenum type;
        size_t offset;
    } attributes[] = {{3, GL_FLOAT, offsetof(wick_vertex, position)},
                      {3, GL_FLOAT, offsetof(wick_vertex, normal)},
                      {2, GL_FLOAT, offsetof(wick_vertex, u)},
                      {4, GL_UNSIGNED_BYTE, offsetof(wick_vertex, color)}};
    for (GLuint i = 0; i < WICK_COUNT_OF(attributes); i++) {
        gl->EnableVertexAttribArray(i);
        gl->VertexAttribPointer(i, attributes[i].count, attributes[i].type, attributes[i].type != GL_FLOAT,
                                sizeof(wick_vertex), as_pointer(offset + attributes[i].offset));
    }
}

static bool draw_model(wick_gl_solids *solids, wick_gl_device *gl, const wick_model *model, size_t count,
                       solid_params params, wick_error *error)
{
    if (!wick_gl_bind_model(gl, model, error)) {
        return false;
    }
    size_t vertices = 0, indices = 0;
    for (int i = 0; wick_model_part(model, i); i++) {
        const wick_part *part = wick_model_part(model, i);
        const bool textured = part->texture;
        params.color = part->color;
        if ((textured && !wick_gl_bind_model_texture(gl, part->texture, UNIT_TEXTURE, error)) ||
            !wick_gl_use(gl, &solids->programs[textured], &sources[textured], &params, sizeof params / sizeof(float[4]),
                         error)) {
            return false;
        }
        point_at_vertices(gl, vertices * sizeof(wick_vertex));
        gl->DrawElementsInstanced(GL_TRIANGLES, (GLsizei)(3 * part->triangle_count), GL_UNSIGNED_INT,
                                  as_pointer(indices * sizeof(uint32_t)), (GLsizei)count);
        gl->stats.draw_calls++;
        vertices += part->vertex_count;
        indices += 3 * part->triangle_count;
    }
    return true;
}

static void begin(wick_gl_solids *solids, wick_gl_device *gl, const wick_gl_image *light, const wick_gl_image *distance)
{
    if (!solids->framebuffer) {
        gl->GenFramebuffers(1, &solids->framebuffer);
        gl->GenVertexArrays(1, &solids->array);
    }
    const GLenum buffers[] = {GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1};
    gl->BindFramebuffer(GL_FRAMEBUFFER, solids->framebuffer);
    gl->FramebufferTexture2D(GL_FRAMEBUFFER, buffers[0], GL_TEXTURE_2D, light->texture, 0);
    gl->FramebufferTexture2D(GL_FRAMEBUFFER, buffers[1], GL_TEXTURE_2D, distance->texture, 0);
    gl->FramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, solids->depth.texture, 0);
    gl->DrawBuffers(2, buffers);
    gl->Viewport(0, 0, gl->width, gl->height);
    gl->ClearBufferfv(GL_COLOR, 1, (const float[4]){WICK_GL_NOTHING});
    gl->ClearBufferfv(GL_DEPTH, 0, (const float[1]){1.0f});
    gl->BindVertexArray(solids->array);
    wick_gl_blend(gl, GL_ONE, GL_ZERO);
    gl->DepthFunc(GL_LESS);
}

bool wick_gl_solids_draw(wick_gl_solids **solids, wick_gl_device *gl, const wick_draw_list *list,
                         const wick_gl_image *light, const wick_gl_image *distance, wick_error *error)
{
    if (!*solids) {
        *solids = wick_allocate_zeroed(&gl->allocator, 1, sizeof **solids);
    }
    wick_gl_solids *self = *solids;
    if (!self) {
        return wick_fail_memory(error);
    }
    if (!send_table(&self->table, gl, list, error) ||
        !wick_gl_image_fit(gl, &self->depth, GL_DEPTH_COMPONENT32F, gl->width, gl->height, "the solids' depth",
                           error)) {
        return false;
    }
    begin(self, gl, light, distance);
    solid_params params = fit_depth(list);
    bool drawn = true;
    gl->Enable(GL_DEPTH_TEST);
    for (size_t first = 0, end = 0; drawn && first < list->solid_count; first = end) {
        const wick_model *model = list->solids[first].model;
        while (end < list->solid_count && wick_model_identity(list->solids[end].model) == wick_model_identity(model)) {
            end++;
        }
        params.first_solid = (float)first;
        drawn = draw_model(self, gl, model, end - first, params, error);
    }
    gl->Disable(GL_DEPTH_TEST);
    return drawn;
}

void wick_gl_solids_destroy(wick_gl_solids *solids, wick_gl_device *gl)
{
    if (!solids) {
        return;
    }
    gl->DeleteFramebuffers(1, &solids->framebuffer);
    gl->DeleteVertexArrays(1, &solids->array);
    wick_gl_program_release(gl, &solids->programs[0]);
    wick_gl_program_release(gl, &solids->programs[1]);
    wick_gl_image_release(gl, &solids->depth);
    wick_gl_table_release(gl, &solids->table);
    wick_release(&gl->allocator, solids);
}
