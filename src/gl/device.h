// What all passes share: the context's functions, the frame's camera, and helpers for programs, images and uploads.
//
// A pass finds the state plain: nothing enabled, all channels and depth writable, blend equation FUNC_ADD, depth from
// -1 to 1, rows unpacked tightly, no sampler objects. It leaves the state so, except for what every pass sets for
// itself: bindings, the viewport, the depth function, and blending through wick_gl_blend.
// Every object is made when first needed, so all zeros is an empty one. Every image has its rows from the bottom.
#ifndef WICK_GL_DEVICE_H
#define WICK_GL_DEVICE_H

#include <wick/gl.h>

#include "base/error.h"
#include "base/memory.h"
#include "gl/api.h"

// Texture units. A pass may use any below WICK_GL_UNIT_SOLID_DISTANCE, and those two stay bound all frame.
enum {
    WICK_GL_UNIT_FLAMES = 9, // The first of four: see flame.h.
    WICK_GL_UNIT_SPARE = 13, // The helpers here bind to it what they make or fill.
    WICK_GL_UNIT_SOLID_DISTANCE,
    WICK_GL_UNIT_HOST_DISTANCE,
    WICK_GL_UNITS,
};

// How long a texture or a model outlasts its last use. Long enough for a layer that bursts every few seconds.
#define WICK_GL_FRAMES_KEPT 600

// Stands for an infinite distance.
#define WICK_GL_NOTHING 1e30f

// What every shader knows, under the same names in capitals: CLIP_X, RIGHT, SIZE, NEAR_W, HAS_SOLIDS and so on.
typedef struct wick_gl_frame {
    float clip_x[4], clip_y[4], clip_w[4], depth[4]; // As in wick_projection, fitted to the viewport.
    float right[3], near_w;
    float up[3], has_solids;
    float forward[3], host_depth; // 0 if there is none, 1 if it cuts, and 2 if things fade into it.
    float size[2];                // Of the viewport, in pixels.
    float scale[2];               // The pixels that a unit of `right` and of `up` cover where w is 1.
} wick_gl_frame;

typedef struct wick_gl_device {
#define WICK_GL_MEMBER(result, name, parameters) result(WICK_GL_CALL *name) parameters; // NOLINT(*-macro-parentheses)
    WICK_GL_FUNCTIONS(WICK_GL_MEMBER)
    WICK_GL_OPTIONAL_FUNCTIONS(WICK_GL_MEMBER)
#undef WICK_GL_MEMBER
    bool embedded, web; // OpenGL ES or WebGL, and the latter.
    bool legacy;        // A compatibility profile.
    bool blends_floats; // Whether 32-bit float images can be blended into. Half floats always can.
    bool switches_srgb; // Whether GL_FRAMEBUFFER_SRGB exists.
    int largest_texture, largest_3d_texture, draw_buffer_count;
    wick_allocator allocator;
    GLuint quad_array, quad_indices;
    wick_buffer cache; // See cache.h. In the order of their identities.
    size_t cached_count;

    int width, height; // Of the viewport.
    wick_gl_frame frame;
    uint64_t frame_number; // From 1.
    wick_gl_stats stats;
} wick_gl_device;

// Finds the functions and the limits of the current context.
bool wick_gl_device_open(wick_gl_device *gl, void *(*load)(const char *name), wick_error *error);

// Makes what every draw needs, unless it has been made.
bool wick_gl_device_prepare(wick_gl_device *gl, wick_error *error);

// For a context that is gone: every Delete function then does nothing, so that releasing only frees memory.
void wick_gl_device_abandon(wick_gl_device *gl);

void wick_gl_device_release(wick_gl_device *gl);

// Takes every error that is pending, and tells whether memory ran out. Call it before asking for memory too: a driver
// may keep only its first error, which could be the host's.
bool wick_gl_ran_out(wick_gl_device *gl);

// Programs. Both stages start with the version, high precision, VERTEX or FRAGMENT defined, the frame, and:
//     uniform vec4 params[WICK_GL_PARAMS];    See wick_gl_use.
//     uvec4 table_at(usampler2D, int index);  A texel of a wick_gl_table.
//     vec4 texel_near(sampler2D, ivec2 at);   Unlike texelFetch, it is defined outside the image.
//     float row_at(vec4 row, vec3 p);         Such as row_at(DEPTH, p).
//     vec3 to_linear(vec3), to_srgb(vec3);
//     VARYING                                 `out` or `in`, so that both stages can share declarations.
// Fragment shaders that draw at the viewport's size also have these, about the pixel that they shade:
//     float host_distance();                             WICK_GL_NOTHING if there is none.
//     float shown_softly(float d, float width, float at) clamp((D - d) / width + at, 0, 1), or a cut where D is hard.
//     float shown_sharply(float d);                      1 where d <= D + 0.002 |D|, and otherwise 0.
#define WICK_GL_PARAMS 20
#define WICK_GL_SOURCE_PARTS 12

typedef struct wick_gl_source {
    const char *name; // For messages.
    // Joined, up to the first NULL. C promises no string of over 4,095 bytes.
    const char *vertex[WICK_GL_SOURCE_PARTS], *fragment[WICK_GL_SOURCE_PARTS];
    const char *samplers[WICK_GL_UNITS]; // The name of the uniform that reads each unit, or NULL.
} wick_gl_source;

typedef struct wick_gl_program {
    GLuint id;
    GLint frame, params, quads_each;
} wick_gl_program;

// A vertex shader for wick_gl_cover.
extern const char wick_gl_cover_shader[];

// Builds the program if it is empty, and makes it current with the frame and `count` of its params.
bool wick_gl_use(wick_gl_device *gl, wick_gl_program *program, const wick_gl_source *source, const void *params,
                 int count, wick_error *error);
void wick_gl_program_release(wick_gl_device *gl, wick_gl_program *program);

// A 2D texture of one level, clamped at its edges. Half floats and bytes are filtered linearly, and others not at all.
typedef struct wick_gl_image {
    GLuint texture, framebuffer;
    GLenum format;
    int width, height;
} wick_gl_image;

// Gives it this size and sized `format`. If that is a change, its content is lost. `purpose` is for messages.
bool wick_gl_image_fit(wick_gl_device *gl, wick_gl_image *image, GLenum format, int width, int height,
                       const char *purpose, wick_error *error);

// Tight rows of the format's own type, such as half floats for GL_RGBA16F.
void wick_gl_image_write(wick_gl_device *gl, const wick_gl_image *image, int x, int y, int width, int height,
                         const void *texels);

// Binds its framebuffer, and sets the viewport to all of it.
void wick_gl_draw_into(wick_gl_device *gl, wick_gl_image *image);
void wick_gl_image_release(wick_gl_device *gl, wick_gl_image *image);

void wick_gl_bind(wick_gl_device *gl, int unit, GLuint texture);

// Whether the host's name is that of a GL_TEXTURE_2D.
bool wick_gl_is_texture(wick_gl_device *gl, uint64_t name);

// An array that is filled anew each frame, and that shaders read with table_at. Textures take turns to hold it, so that
// an upload never waits for a frame that is still being drawn.
typedef struct wick_gl_table {
    wick_buffer words;
    size_t count; // Of words. Set it to 0 to start again.
    wick_gl_image images[3];
    int turn;
} wick_gl_table;

// A table's texture is 2 to the power of this wide.
static inline int wick_gl_table_shift(const wick_gl_device *gl)
{
    return gl->largest_texture >= 4096 ? 12 : 11;
}

// Returns room for more 32-bit words, which lasts until the next call, or NULL if memory runs out.
void *wick_gl_table_add(wick_gl_device *gl, wick_gl_table *table, size_t words);

// Uploads it with 1 or 4 words to a texel, and binds it.
bool wick_gl_table_send(wick_gl_device *gl, wick_gl_table *table, int texel_words, int unit, wick_error *error);
void wick_gl_table_release(wick_gl_device *gl, wick_gl_table *table);

// The same factors for color and alpha. GL_ONE and GL_ZERO turn blending off.
void wick_gl_blend(wick_gl_device *gl, GLenum source, GLenum target);

// These three count in `stats.draw_calls`. A pass that draws by itself adds to that.
// Draws one triangle over the viewport.
void wick_gl_cover(wick_gl_device *gl);

// Draws triangles with no attributes.
void wick_gl_draw_triangles(wick_gl_device *gl, size_t count);

// Draws quads with no attributes, in order, many to an instance. The vertex shader has QUAD_INDEX, and QUAD_CORNER,
// which is 0 or 1 each way. It must give no area to the few quads from `count` on.
void wick_gl_draw_quads(wick_gl_device *gl, const wick_gl_program *program, size_t count);

#endif
