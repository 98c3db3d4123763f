// From sprites and ribbons to quads on the screen.
#include "bake/flat_parts.h"
#include "base/error.h"
#include "base/lanes_pack.h"
#include "draw/camera.h"
#include "raster/veil.h"

// Bilinear filtering skips no texel up to about this many to a pixel.
#define MOST_TEXELS_IN_A_PIXEL 1.6f

// A batch's quads that have one blend.
typedef struct cutter {
    wick_flat *flat;
    const wick_batch *batch;
    wick_texture_type type;
    wick_flat_use *use;
    wick_flat_run kind;
    const wick_mipmaps *frames; // NULL for a texture of the host's.
} cutter;

typedef struct point {
    float x, y;
} point;

static float length_of(point vector)
{
    return sqrtf(vector.x * vector.x + vector.y * vector.y);
}

static point scaled(point vector, float factor)
{
    return (point){vector.x * factor, vector.y * factor};
}

static wick_vec3 center_of(const wick_batch *batch, size_t i)
{
    return (wick_vec3){batch->x[i], batch->y[i], batch->z[i]};
}

static void read_color(const wick_batch *batch, size_t i, float gain, float color[4])
{
    for (size_t channel = 0; channel < 4; channel++) {
        color[channel] = wick_vf_from_half(batch->color[4 * i + channel]) * gain;
    }
}

// What a quad shows of a frame. It must have a level.
static const wick_mipmap *texels_of(const cutter *self, int frame, const wick_flat_level *level)
{
    return wick_flat_mipmap(wick_flat_sheet_at(self->flat, self->kind.image), &self->frames[frame], level);
}

// `width` and `height` are in the target's pixels.
static const wick_flat_level *choose_level(const cutter *self, int frame, float width, float height)
{
    const wick_flat_sheet *sheet = wick_flat_sheet_at(self->flat, self->kind.image);
    if (sheet->level_count == 0) {
        return NULL;
    }
    const wick_flat_level *level = sheet->levels;
    for (; level < sheet->levels + sheet->level_count - 1; level++) {
        const wick_mipmap *texels = texels_of(self, frame, level);
        if (!((float)texels->width > width * MOST_TEXELS_IN_A_PIXEL ||
              (float)texels->height > height * MOST_TEXELS_IN_A_PIXEL)) {
            break;
        }
    }
    return level;
}

// A quad reaches the middle of the clear texels around its frame, which smooths its edges. Where texels are large that
// would blur them, so it stops in the middle of its own last ones. Gives how far it reaches, in texels.
static float find_rim(int texels, float pixels)
{
    return pixels > 2.5f * (float)texels ? -0.5f : 0.5f;
}

static float find_growth(int texels, float rim)
{
    return rim > 0.0f ? 1.0f + 1.0f / (float)texels : 1.0f;
}

static void map_frame(const cutter *self, int frame, point rim, wick_flat_quad *quad)
{
    const wick_frame_grid frames = wick_flat_sheet_at(self->flat, self->kind.image)->frames;
    const wick_flat_image *image = wick_flat_image_at(self->flat, self->kind.image);
    const wick_flat_level *level = quad->level;
    int column = frame % frames.columns, row = frame / frames.columns;
    for (int end = 0; end < 2; end++) {
        if (level) {
            const wick_mipmap *texels = texels_of(self, frame, level);
            float outward = end ? 1.0f : -1.0f;
            int x = column * (level->width + 2) + 1 + end * texels->width;
            int y = level->top + row * (level->height + 2) + 1 + end * texels->height;
            quad->u[end] = ((float)x + outward * rim.x) / (float)image->width;
            quad->v[end] = ((float)y + outward * rim.y) / (float)image->height;
        } else {
            quad->u[end] = (float)(column + end) / (float)frames.columns;
            quad->v[end] = (float)(row + end) / (float)frames.rows;
        }
    }
}

static bool is_seen(const wick_screen *screen, const wick_flat_quad *quad)
{
    unsigned outside = 15;
    for (int i = 0; i < 4; i++) {
        outside &= (quad->x[i] <= 0.0f) | (quad->x[i] >= (float)screen->width) << 1 | (quad->y[i] <= 0.0f) << 2 |
                   (quad->y[i] >= (float)screen->height) << 3;
    }
    return !outside;
}

// Solids cannot cut a quad, so they dim all of it by the share that they hide of four points within it.
// `distances` are those of its corners. A `hardness` of 0 is a hard cut.
static float find_share_shown(const wick_flat *flat, const wick_flat_quad *quad, const float distances[4],
                              float hardness)
{
    float shown = 0.0f;
    for (int k = 0; k < 4; k++) {
        const int opposite = (k + 2) % 4;
        float distance = wick_mix(distances[k], distances[opposite], 0.375f);
        float solid = wick_flat_distance_at(flat, (int)floorf(wick_mix(quad->x[k], quad->x[opposite], 0.375f)),
                                            (int)floorf(wick_mix(quad->y[k], quad->y[opposite], 0.375f)));
        shown += hardness > 0.0f                      ? wick_fade_before(solid, distance, hardness)
                 : wick_shows_before(solid, distance) ? 1.0f
                                                      : 0.0f;
    }
    return 0.25f * shown;
}

// Widens a half-axis to half of one of the target's pixels, gives its whole length in those, and returns the share of
// its light that a pixel then gets.
static float widen(const wick_flat *flat, point *axis, float *length, bool to_a_pixel)
{
    float own = length_of(*axis) * flat->to_target_y;
    *length = to_a_pixel ? 1.0f : WICK_MAX(2.0f * own, 1.0f);
    *axis = own > 0.0f ? scaled(*axis, 0.5f * *length / own) : *axis;
    return to_a_pixel ? 1.0f : 2.0f * own / *length;
}

// Gives an oriented sprite's half-axes in the host's space.
static void orient(const wick_batch *batch, size_t i, wick_vec3 *across, wick_vec3 *along)
{
    float turns = batch->rotation ? batch->rotation[i] : 0.0f, sine = wick_sin(turns), cosine = wick_cos(turns);
    float right = 0.5f * batch->size[i], up = batch->height ? 0.5f * batch->height[i] : right;
    *across = wick_vec3_step(wick_vec3_scale(batch->right, cosine * right), batch->up, sine * right);
    *along = wick_vec3_step(wick_vec3_scale(batch->up, cosine * up), batch->right, -(sine * up));
}

// Toward a texture's right and its top.
static const point corner_signs[4] = {{-1, 1}, {1, 1}, {1, -1}, {-1, -1}};

static bool place_oriented(const cutter *self, size_t i, int frame, wick_flat_quad *quad, point *rim,
                           float distances[4])
{
    wick_vec3 across, along;
    orient(self->batch, i, &across, &along);
    for (int k = 0; k < 4; k++) {
        wick_vec3 corner = wick_vec3_step(center_of(self->batch, i), across, corner_signs[k].x);
        corner = wick_vec3_step(corner, along, corner_signs[k].y);
        distances[k] = wick_row_at(self->flat->screen.depth, corner);
        if (!wick_flat_project(&self->flat->screen, corner, &quad->x[k], &quad->y[k])) {
            return false;
        }
    }
    point top = {quad->x[1] - quad->x[0], quad->y[1] - quad->y[0]};
    point side = {quad->x[3] - quad->x[0], quad->y[3] - quad->y[0]};
    float width = length_of(top) * self->flat->to_target_y, height = length_of(side) * self->flat->to_target_y;
    float longer = WICK_MAX(width, height);
    quad->area = fabsf(top.x * side.y - top.y * side.x);
    // Seen at a slant, it would lose all its detail to its shorter side.
    quad->level = choose_level(self, frame, WICK_MAX(width, 0.5f * longer), WICK_MAX(height, 0.5f * longer));
    *rim = (point){-0.5f, -0.5f};
    return quad->area > 0.0f;
}

static bool place_facing(const cutter *self, size_t i, int frame, wick_flat_quad *quad, point *rim, float *gain)
{
    wick_ellipses shape = wick_project_sprites(&self->flat->screen, self->batch, i);
    if (!shape.visible) {
        return false;
    }
    point across = {shape.across_x, shape.across_y}, along = {shape.along_x, shape.along_y};
    float width, height;
    bool speck = self->type == WICK_TEXTURE_POINT;
    *gain = widen(self->flat, &across, &width, speck) * widen(self->flat, &along, &height, speck);
    quad->area = width * height / (self->flat->to_target_y * self->flat->to_target_y);
    quad->level = choose_level(self, frame, width, height);
    if (quad->level) {
        const wick_mipmap *texels = texels_of(self, frame, quad->level);
        *rim = (point){find_rim(texels->width, width), find_rim(texels->height, height)};
        across = scaled(across, find_growth(texels->width, rim->x));
        along = scaled(along, find_growth(texels->height, rim->y));
    }
    for (int k = 0; k < 4; k++) {
        quad->x[k] = shape.x + corner_signs[k].x * across.x + corner_signs[k].y * along.x;
        quad->y[k] = shape.y + corner_signs[k].x * across.y + corner_signs[k].y * along.y;
    }
    return true;
}

static bool cut_sprite(const cutter *self, size_t i)
{
    const wick_batch *batch = self->batch;
    wick_flat_quad quad;
    point rim = {0, 0};
    float gain = 1.0f, distance = wick_row_at(self->flat->screen.depth, center_of(batch, i));
    float distances[4] = {distance, distance, distance, distance};
    const int count = wick_flat_sheet_at(self->flat, self->kind.image)->frames.count;
    const float place = batch->frame ? wick_vf_clamp(batch->frame[i], 0.0f, (float)count) : 0.0f;
    const int frame = (int)place % count;
    bool oriented = batch->oriented && self->type != WICK_TEXTURE_POINT;
    bool placed = oriented ? place_oriented(self, i, frame, &quad, &rim, distances)
                           : place_facing(self, i, frame, &quad, &rim, &gain);
    if (!placed || !is_seen(&self->flat->screen, &quad)) {
        return true;
    }
    if (self->flat->screen.has_solids) {
        gain *= find_share_shown(self->flat, &quad, distances, oriented ? 0.0f : wick_hardness_of(batch->size[i]));
    }
    // Two frames are two quads.
    float fade = self->frames && self->frames->uneven ? 0.0f : place - floorf(place);
    for (int next = 0; next < (fade > 0.0f ? 2 : 1); next++) {
        map_frame(self, (frame + next) % count, rim, &quad);
        read_color(batch, i, gain * (next ? fade : 1.0f - fade), quad.colors[0]);
        memcpy(quad.colors[1], quad.colors[0], sizeof quad.colors[0]);
        if (!self->use(self->flat, &quad, &self->kind)) {
            return false;
        }
    }
    return true;
}

// The piece from point i, at the quad's bottom, to the next.
static bool cut_ribbon(const cutter *self, size_t i)
{
    const wick_batch *batch = self->batch;
    const wick_screen *screen = &self->flat->screen;
    if (i + 1 == batch->count || !(batch->along[i] < batch->along[i + 1])) {
        return true;
    }
    wick_flat_quad quad;
    point centers[2], sides[2];
    float widths[2], gains[2], distances[4];
    for (int end = 0; end < 2; end++) {
        size_t at = i + 1 - (size_t)end;
        wick_vec3 center = center_of(batch, at), side = {batch->side_x[at], batch->side_y[at], batch->side_z[at]};
        if (!wick_flat_project(screen, center, &centers[end].x, &centers[end].y) ||
            !wick_flat_project(screen, wick_vec3_add(center, side), &sides[end].x, &sides[end].y)) {
            return true;
        }
        sides[end] = (point){sides[end].x - centers[end].x, sides[end].y - centers[end].y};
        gains[end] = widen(self->flat, &sides[end], &widths[end], self->type == WICK_TEXTURE_POINT);
        distances[2 * end] = distances[2 * end + 1] = wick_row_at(screen->depth, center);
    }
    float width = 0.5f * (widths[0] + widths[1]), growth = 1.0f;
    quad.area =
        width / self->flat->to_target_y * length_of((point){centers[1].x - centers[0].x, centers[1].y - centers[0].y});
    quad.level = choose_level(self, 0, width, INFINITY);
    point rim = {0.0f, -0.5f};
    if (quad.level) {
        const int texels = texels_of(self, 0, quad.level)->width;
        rim.x = find_rim(texels, width);
        growth = find_growth(texels, rim.x);
    }
    for (int k = 0; k < 4; k++) {
        quad.x[k] = centers[k / 2].x + corner_signs[k].x * growth * sides[k / 2].x;
        quad.y[k] = centers[k / 2].y + corner_signs[k].x * growth * sides[k / 2].y;
    }
    map_frame(self, 0, rim, &quad);
    float top = quad.v[0], bottom = quad.v[1];
    float shown = screen->has_solids ? find_share_shown(self->flat, &quad, distances, 0.0f) : 1.0f;
    for (int end = 0; end < 2; end++) {
        read_color(batch, i + 1 - (size_t)end, gains[end] * shown, quad.colors[end]);
        float along = self->type == WICK_TEXTURE_SOFT ? 0.5f : batch->along[i + 1 - (size_t)end];
        quad.v[end] = wick_mix(bottom, top, wick_vf_clamp(along, 0.0f, 1.0f));
    }
    return !is_seen(screen, &quad) || self->use(self->flat, &quad, &self->kind);
}

static wick_flat_blend blend_of(const wick_batch *batch, size_t i)
{
    if (batch->blend != WICK_BATCH_OVER) {
        return batch->blend == WICK_BATCH_MULTIPLY ? WICK_FLAT_MULTIPLY : WICK_FLAT_ADD;
    }
    size_t other = batch->type == WICK_BATCH_RIBBON && i + 1 < batch->count ? i + 1 : i;
    return batch->color[4 * i + 3] | batch->color[4 * other + 3] ? WICK_FLAT_ALPHA : WICK_FLAT_ADD;
}

bool wick_flat_visit(wick_flat *flat, const wick_batch *batch, wick_flat_visited which, wick_flat_use *use,
                     wick_error *error)
{
    static const uint16_t clear[4] = {0};
    cutter self = {flat,
                   batch,
                   wick_texture_get_type(batch->texture),
                   use,
                   {.order = batch->order, .user = batch->user},
                   wick_texture_mipmaps(batch->texture)};
    const bool veils = which == WICK_VISIT_VEILS;
    // A veil is made from its texture's pixels.
    const size_t count = veils && !self.frames ? 0 : batch->count;
    int sheets[WICK_FLAT_MULTIPLY + 1] = {0};
    for (size_t i = 0; i < count; i++) {
        wick_flat_blend blend = blend_of(batch, i);
        bool unseen = batch->type == WICK_BATCH_SPRITES && !memcmp(batch->color + 4 * i, clear, sizeof clear);
        if (unseen || (which != WICK_VISIT_ALL && blend != WICK_FLAT_ADD)) {
            continue;
        }
        blend = veils ? WICK_FLAT_MULTIPLY : blend;
        sheets[blend] = sheets[blend] ? sheets[blend] : wick_flat_find_sheet(flat, batch->texture, blend, veils, error);
        if (!sheets[blend]) {
            return false;
        }
        self.kind.image = sheets[blend];
        self.kind.blend = blend;
        if (!(batch->type == WICK_BATCH_RIBBON ? cut_ribbon(&self, i) : cut_sprite(&self, i))) {
            return wick_fail_memory(error);
        }
    }
    return true;
}
