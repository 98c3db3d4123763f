// Like a stock mesh, each is a stack of rings, joined by quads.
#include "draw/model_stock.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/noise.h"
#include "base/random.h"
#include "draw/model.h"
#include "draw/model_skins.h"
#include "draw/texture.h"
#include "mesh/mesh.h"

typedef struct recipe {
    int rings, segments;
    uint32_t seed;
    float crease; // As for wick_model_create_welded.
    // Moves and shades a vertex. It comes white, with u running around the ring and v up the stack.
    void (*shape)(const struct recipe *self, int ring, int segment, wick_vertex *vertex);
    wick_skin skin;
    int width, height; // Of the texture.
} recipe;

static float lumps(const recipe *self, wick_vec3 place, float cells)
{
    return wick_noise(place.x * cells, place.y * cells, place.z * cells, WICK_NOISE_PERIOD, self->seed * 0x9e3779b9U);
}

static wick_vec3 outward(const recipe *self, int segment)
{
    float turns = (float)(segment % self->segments) / (float)self->segments;
    return (wick_vec3){wick_cos(turns), 0, wick_sin(turns)};
}

static void store_color(uint8_t bytes[4], wick_vec3 color)
{
    bytes[0] = (uint8_t)(255 * wick_vf_clamp(color.x, 0, 1) + 0.5f);
    bytes[1] = (uint8_t)(255 * wick_vf_clamp(color.y, 0, 1) + 0.5f);
    bytes[2] = (uint8_t)(255 * wick_vf_clamp(color.z, 0, 1) + 0.5f);
    bytes[3] = 255;
}

static void shade(wick_vertex *vertex, float light)
{
    store_color(vertex->color, (wick_vec3){light, light, light});
}

static void plain(const recipe *self, int ring, int segment, wick_vertex *vertex)
{
    vertex->position = wick_stock_mesh_point((int)self->seed, ring, segment);
}

// `burnt` is the share of its radius that its top has lost.
static void trunk(const recipe *self, int ring, int segment, float burnt, wick_vertex *vertex)
{
    float along = (float)(WICK_CLAMP(ring, 1, self->rings - 2) - 1) / (float)(self->rings - 3);
    wick_vec3 side = outward(self, segment), spine = {0.012f * wick_sin(0.8f * along), along - 0.5f, 0};
    vertex->position = spine;
    if (ring > 0 && ring < self->rings - 1) {
        float radius = 0.1f * (1 + 0.06f * lumps(self, wick_vec3_step(spine, side, 0.3f), 3.1f));
        vertex->position = wick_vec3_step(spine, side, radius * (1 - burnt * along * along * along));
        vertex->v = WICK_CUT_SHARE + (1 - 2 * WICK_CUT_SHARE) * along;
    }
}

static void sawn_log(const recipe *self, int ring, int segment, wick_vertex *vertex)
{
    trunk(self, ring, segment, 0.05f, vertex);
}

static void firewood(const recipe *self, int ring, int segment, wick_vertex *vertex)
{
    trunk(self, ring, segment, 0.5f, vertex);
    vertex->v = WICK_MIN(vertex->v, 0.98f);
}

// A ball with random slices taken off. Its poles are at the ends of x, where its texture's pinch shows least.
static void stone(const recipe *self, int ring, int segment, wick_vertex *vertex)
{
    (void)ring;
    wick_vec3 side = wick_vec3_scale(outward(self, segment), wick_sin(0.5f * vertex->v));
    wick_vec3 way = {-wick_cos(0.5f * vertex->v), side.z, side.x};
    float radius = 0.56f;
    for (uint32_t i = 0; i < 14; i++) {
        uint32_t key = wick_scramble(self->seed * 64 + i);
        wick_vec3 normal = {wick_random(key, 0) - 0.5f, wick_random(key, 1) - 0.5f, wick_random(key, 2) - 0.5f};
        float facing = wick_vec3_dot(wick_vec3_normalize(normal), way), depth = 0.35f + 0.13f * wick_random(key, 3);
        radius = facing * radius > depth ? depth / facing : radius;
    }
    vertex->position = wick_vec3_scale(way, radius * (1 + 0.03f * lumps(self, way, 1.7f)));
    // Little light reaches its underside.
    shade(vertex, self->skin ? 0.45f + 0.55f * wick_smoothstep(-0.35f, 0.55f, way.y) : 1);
}

// Flat, from its rim to its middle, with the texture laid on from above so many times.
static void lay_disc(const recipe *self, int segment, float reach, float repeats, wick_vertex *vertex)
{
    wick_vec3 side = outward(self, segment);
    vertex->position = wick_vec3_scale(side, 0.5f * reach * (0.94f + 0.03f * lumps(self, side, 1.6f)));
    vertex->u = repeats * vertex->position.x;
    vertex->v = repeats * vertex->position.z;
}

static void embers(const recipe *self, int ring, int segment, wick_vertex *vertex)
{
    (void)ring;
    float reach = 1 - vertex->v;
    lay_disc(self, segment, reach, 2.1f, vertex);
    vertex->position.y = (1 - reach * reach) * (0.08f + 0.018f * lumps(self, vertex->position, 7));
    shade(vertex, 1 - 0.75f * wick_smoothstep(0.45f, 1, reach));
}

// Ash in the middle, a scorched ring around that, and earth that darkens toward the rim.
static void ground(const recipe *self, int ring, int segment, wick_vertex *vertex)
{
    (void)ring;
    float reach = 1 - vertex->v;
    lay_disc(self, segment, reach, 6, vertex);
    float patch = lumps(self, vertex->position, 9);
    vertex->position.y = 0.003f * patch * wick_smoothstep(0.2f, 0.5f, reach);
    float earth = wick_smoothstep(0.38f, 0.6f, reach + 0.02f * patch);
    float ash = 0.36f - 0.2f * wick_smoothstep(0.22f, 0.36f, reach);
    wick_vec3 color = {wick_mix(ash, 0.56f, earth), wick_mix(ash, 0.52f, earth), wick_mix(ash, 0.48f, earth)};
    store_color(vertex->color,
                wick_vec3_scale(color, (1 + 0.09f * patch) * (1 - wick_smoothstep(0.45f, 1.02f, reach))));
}

// Its radius, its height, and how much of the flame's light gets through the wax to there.
static const wick_vec3 candle_profile[] = {
    {0, -0.5f, 0.2f},     {0.108f, -0.5f, 0.2f}, {0.11f, -0.49f, 0.2f},  {0.11f, 0, 0.27f},
    {0.11f, 0.24f, 0.4f}, {0.11f, 0.37f, 0.6f},  {0.11f, 0.45f, 0.82f},  {0.109f, 0.488f, 0.95f},
    {0.103f, 0.5f, 1},    {0.093f, 0.497f, 1},   {0.075f, 0.478f, 0.9f}, {0, 0.474f, 0.8f},
};

static void candle(const recipe *self, int ring, int segment, wick_vertex *vertex)
{
    wick_vec3 profile = candle_profile[ring], side = outward(self, segment);
    float melted = profile.x > 0.09f && profile.y > 0.48f ? 0.002f * lumps(self, side, 1.1f) : 0;
    // The flame is above it and cannot show that it is round, so its front is a little paler.
    float pale = wick_smoothstep(-0.25f, 1, 0.97f * side.z - 0.24f * side.x);
    float light = profile.z * wick_mix(0.62f + 0.38f * pale, 1, wick_smoothstep(0.42f, 0.5f, profile.y));
    vertex->position = (wick_vec3){side.x * profile.x, profile.y + melted, side.z * profile.x};
    store_color(vertex->color, (wick_vec3){light, light * (0.92f - 0.08f * light), light * (0.84f - 0.14f * light)});
}

const char *const wick_stock_model_names[] = {"cube",   "sphere", "cylinder", "cone",     "torus",  "star",
                                              "knot",   "chunk",  "log",      "firewood", "embers", "stone",
                                              "stone2", "stone3", "ground",   "coal",     "candle", NULL};

#define PLAIN_COUNT 7

static const recipe recipes[] = {
    {5, 5, 7, 0.99f, stone, WICK_SKIN_NONE, 0, 0},
    {8, 12, 1, 0.5f, sawn_log, WICK_SKIN_LOG, 128, 192},
    {9, 10, 2, 0.5f, firewood, WICK_SKIN_FIREWOOD, 128, 192},
    {6, 14, 3, 0, embers, WICK_SKIN_EMBERS, 128, 128},
    {9, 12, 4, 0.1f, stone, WICK_SKIN_STONE, 128, 64},
    {9, 12, 5, 0.1f, stone, WICK_SKIN_STONE, 128, 64},
    {9, 12, 6, 0.1f, stone, WICK_SKIN_STONE, 128, 64},
    {10, 20, 8, 0, ground, WICK_SKIN_EARTH, 128, 128},
    {8, 10, 9, 0.1f, stone, WICK_SKIN_EMBERS, 128, 128},
    {WICK_COUNT_OF(candle_profile), 24, 10, 0, candle, WICK_SKIN_NONE, 0, 0},
};

static wick_texture *paint(const recipe *self, const wick_allocator *allocator, wick_error *error)
{
    uint8_t *pixels = wick_allocate(allocator, (size_t)self->width * (size_t)self->height, 4);
    if (!pixels) {
        (void)wick_fail_memory(error);
        return NULL;
    }
    wick_skin_kernels_for(wick_isa_best())->paint(self->skin, pixels, self->width, self->height);
    wick_texture *texture = wick_texture_create((wick_image){self->width, self->height, pixels}, 0, allocator, error);
    wick_release(allocator, pixels);
    return texture;
}

// Each ring ends in a copy of its first vertex, where u is 1. Triangles with two corners at a pole are left out.
static wick_part stack_rings(const recipe *self, wick_vertex *vertices, uint32_t *indices)
{
    wick_part part = {.vertices = vertices, .indices = indices, .color = {1, 1, 1}};
    for (int ring = 0; ring < self->rings; ring++) {
        for (int segment = 0; segment <= self->segments; segment++) {
            uint32_t c = (uint32_t)part.vertex_count++, b = c - 1, d = c - (uint32_t)self->segments - 1, a = d - 1;
            vertices[c] = (wick_vertex){.u = (float)segment / (float)self->segments,
                                        .v = (float)ring / (float)(self->rings - 1),
                                        .color = {255, 255, 255, 255}};
            self->shape(self, ring, segment, &vertices[c]);
            if (ring > 0 && segment > 0 && !wick_vec3_equal(vertices[b].position, vertices[c].position)) {
                memcpy(indices + 3 * part.triangle_count++, (uint32_t[]){a, b, c}, 3 * sizeof *indices);
            }
            if (ring > 0 && segment > 0 && !wick_vec3_equal(vertices[a].position, vertices[d].position)) {
                memcpy(indices + 3 * part.triangle_count++, (uint32_t[]){a, c, d}, 3 * sizeof *indices);
            }
        }
    }
    return part;
}

wick_model *wick_model_create_stock(int index, const wick_allocator *allocator, wick_error *error)
{
    recipe self = {.seed = (uint32_t)index, .crease = WICK_USUAL_CREASE, .shape = plain};
    if (index < PLAIN_COUNT) {
        wick_stock_mesh_size(index, &self.rings, &self.segments);
    } else {
        self = recipes[index - PLAIN_COUNT];
    }
    wick_texture *texture = self.skin ? paint(&self, allocator, error) : NULL;
    if (self.skin && !texture) {
        return NULL;
    }
    size_t count = (size_t)self.rings * ((size_t)self.segments + 1);
    wick_vertex *vertices = wick_allocate(allocator, count, sizeof *vertices + 6 * sizeof(uint32_t));
    wick_model *model = NULL;
    if (vertices || wick_fail_memory(error)) {
        wick_part part = stack_rings(&self, vertices, (uint32_t *)(vertices + count));
        part.texture = texture;
        model = wick_model_create_welded(&part, 1, self.crease, allocator, error);
    }
    wick_release(allocator, vertices);
    wick_texture_release(texture);
    return model;
}
