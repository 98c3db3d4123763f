#include "gl/volumes.h"

#include <string.h>

#include "draw/volume_light.h"
#include "draw/volume_rays.h"
#include "gl/volume_shaders.h"

// A texture is made anew if it would hold this many times the cells that are wanted.
#define MOST_SPARE_ROOM 8

#define PALETTE_WORDS (4 * (size_t)WICK_PALETTE_SIZE)

typedef struct slot {
    GLuint texture;
    int room[3]; // The texture's size. The cells lie in its first corner.
    uint64_t last_used;
    const wick_volume *volume;
    wick_gl_volume_params params;
} slot;

static slot *slot_at(const wick_gl_volumes *volumes, size_t number)
{
    return (slot *)volumes->slots.data + number;
}

static void bind(wick_gl_device *gl, GLuint texture)
{
    gl->ActiveTexture(GL_TEXTURE0 + WICK_GL_UNIT_CELLS);
    gl->BindTexture(GL_TEXTURE_3D, texture);
}

void wick_gl_volumes_begin(wick_gl_volumes *volumes, wick_gl_device *gl)
{
    volumes->count = volumes->palettes.count = 0;
    while (volumes->slot_count > 0 &&
           gl->frame_number - slot_at(volumes, volumes->slot_count - 1)->last_used > WICK_GL_FRAMES_KEPT) {
        gl->DeleteTextures(1, &slot_at(volumes, --volumes->slot_count)->texture);
    }
}

static double count_cells(const int sides[3])
{
    return (double)sides[0] * sides[1] * sides[2];
}

// The box swells and shrinks with its gas, so the texture has room to spare, and seldom changes.
static void choose_room(const wick_gl_device *gl, const slot *old, const int size[3], int room[3])
{
    int ample[3];
    for (int axis = 0; axis < 3; axis++) {
        ample[axis] = size[axis] > 1 ? WICK_MIN(WICK_ROUND_UP(size[axis], 32), gl->largest_3d_texture) : 1;
        room[axis] = WICK_MAX(old->room[axis], ample[axis]);
    }
    if (count_cells(room) > MOST_SPARE_ROOM * count_cells(ample)) {
        memcpy(room, ample, sizeof ample);
    }
}

// Binds the texture.
static bool make_room(slot *own, wick_gl_device *gl, const int size[3], wick_error *error)
{
    int room[3];
    choose_room(gl, own, size, room);
    if (!own->texture) {
        gl->GenTextures(1, &own->texture);
    }
    bind(gl, own->texture);
    if (memcmp(room, own->room, sizeof room) == 0) {
        return true;
    }
    gl->TexParameteri(GL_TEXTURE_3D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    gl->TexParameteri(GL_TEXTURE_3D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    gl->TexParameteri(GL_TEXTURE_3D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl->TexParameteri(GL_TEXTURE_3D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    gl->TexParameteri(GL_TEXTURE_3D, GL_TEXTURE_WRAP_R, GL_CLAMP_TO_EDGE);
    (void)wick_gl_ran_out(gl);
    gl->TexImage3D(GL_TEXTURE_3D, 0, GL_RGBA16F, room[0], room[1], room[2], 0, GL_RGBA, GL_HALF_FLOAT, NULL);
    if (wick_gl_ran_out(gl)) {
        memset(own->room, 0, sizeof own->room);
        return wick_fail(error, WICK_ERROR_MEMORY, "the driver has no memory for a volume of %dx%dx%d cells", size[0],
                         size[1], size[2]);
    }
    memcpy(own->room, room, sizeof room);
    return true;
}

static bool upload(slot *own, wick_gl_device *gl, wick_error *error)
{
    const wick_volume *volume = own->volume;
    const int size[3] = {volume->width, volume->height, volume->depth};
    if (WICK_MAX(WICK_MAX(size[0], size[1]), size[2]) > gl->largest_3d_texture) {
        return wick_fail(error, WICK_ERROR_LIMIT,
                         "a volume has %dx%dx%d cells, but the driver allows %d a side; lower the fluid's "
                         "`resolution`, or use the CPU renderer",
                         size[0], size[1], size[2], gl->largest_3d_texture);
    }
    if (!make_room(own, gl, size, error)) {
        return false;
    }
    gl->TexSubImage3D(GL_TEXTURE_3D, 0, 0, 0, 0, size[0], size[1], size[2], GL_RGBA, GL_HALF_FLOAT, volume->cells);
    gl->stats.uploaded_bytes += (size_t)count_cells(size) * 4 * sizeof *volume->cells;
    return true;
}

static wick_gl_volume_params describe(const slot *own, const wick_volume_rays *rays, size_t palette_texel)
{
    const wick_volume *volume = own->volume;
    wick_gl_volume_params params = {
        .left = (float)rays->left,
        .top = (float)rays->top,
        .right = (float)rays->right,
        .bottom = (float)rays->bottom,
        .first = rays->first,
        .spacing = rays->spacing,
        .count = (float)rays->count,
        .nearest = rays->nearest,
        .size = {(float)volume->width, (float)volume->height, (float)volume->depth},
        .warp = volume->warp,
        .palette_texel = (float)palette_texel,
        .flame = volume->flame,
        .core = volume->core,
        .embers = volume->embers,
        .thinnest = wick_volume_thinnest(volume),
        .shaded = {volume->shaded.x, volume->shaded.y, volume->shaded.z},
        .softness = volume->softness,
        .sunlit = {volume->sunlit.x, volume->sunlit.y, volume->sunlit.z},
        .brightness = volume->brightness,
        .bend = WICK_VOLUME_BEND,
        .shell = WICK_VOLUME_SHELL,
        .opaque = WICK_VOLUME_OPAQUE,
    };
    for (int axis = 0; axis < 3; axis++) {
        memcpy(params.start[axis], rays->start[axis], sizeof rays->start[axis]);
        memcpy(params.stride[axis], rays->stride[axis], sizeof rays->stride[axis]);
        params.per_texel[axis] = 1 / (float)own->room[axis];
    }
    memcpy(params.waves, volume->waves, sizeof params.waves);
    return params;
}

// Makes it the table's last, if it is not already.
static bool add_palette(wick_gl_volumes *volumes, wick_gl_device *gl, const wick_palette *palette)
{
    if (volumes->count > 0 && slot_at(volumes, volumes->count - 1)->volume->palette == palette) {
        return true;
    }
    void *colors = wick_gl_table_add(gl, &volumes->palettes, PALETTE_WORDS);
    if (colors) {
        memcpy(colors, wick_palette_colors(palette), WICK_PALETTE_SIZE * sizeof(wick_color));
    }
    return colors != NULL;
}

bool wick_gl_volumes_add(wick_gl_volumes *volumes, wick_gl_device *gl, const wick_volume *volume,
                         const wick_projection *projection, wick_error *error)
{
    const wick_screen screen = wick_screen_for(projection, gl->width, gl->height);
    wick_volume_rays rays;
    if (!wick_volume_rays_for(&rays, volume, &screen)) {
        return true;
    }
    if (!wick_buffer_reserve_amply(&volumes->slots, volumes->count + 1, sizeof(slot), &gl->allocator) ||
        !add_palette(volumes, gl, volume->palette)) {
        return wick_fail_memory(error);
    }
    slot *own = slot_at(volumes, volumes->count);
    if (volumes->count++ == volumes->slot_count) {
        *own = (slot){0};
        volumes->slot_count++;
    }
    own->volume = volume;
    own->last_used = gl->frame_number;
    if (!upload(own, gl, error)) {
        return false;
    }
    own->params = describe(own, &rays, (volumes->palettes.count - PALETTE_WORDS) / 4);
    return true;
}

bool wick_gl_volumes_send(wick_gl_volumes *volumes, wick_gl_device *gl, wick_error *error)
{
    return volumes->count == 0 || wick_gl_table_send(gl, &volumes->palettes, 4, WICK_GL_UNIT_PALETTES, error);
}

bool wick_gl_volumes_draw(wick_gl_volumes *volumes, wick_gl_device *gl, size_t number, bool matter_only,
                          wick_error *error)
{
    const slot *own = slot_at(volumes, number);
    const unsigned key =
        (own->volume->depth == 1 ? WICK_GL_VOLUME_FLAT : 0) | (matter_only ? WICK_GL_VOLUME_MATTER_ONLY : 0);
    const wick_gl_program *program =
        wick_gl_use_variant(gl, &volumes->programs, wick_gl_volume_source, wick_gl_volume_switches, key, &own->params,
                            sizeof own->params / sizeof(float[4]), error);
    if (!program) {
        return false;
    }
    bind(gl, own->texture);
    wick_gl_bind(gl, WICK_GL_UNIT_PALETTES, volumes->palettes.images[volumes->palettes.turn].texture);
    wick_gl_draw_quads(gl, program, 1);
    return true;
}

void wick_gl_volumes_release(wick_gl_volumes *volumes, wick_gl_device *gl)
{
    for (size_t i = 0; i < volumes->slot_count; i++) {
        gl->DeleteTextures(1, &slot_at(volumes, i)->texture);
    }
    wick_buffer_release(&volumes->slots, &gl->allocator);
    wick_gl_table_release(gl, &volumes->palettes);
    wick_gl_variants_release(gl, &volumes->programs);
    *volumes = (wick_gl_volumes){0};
}
