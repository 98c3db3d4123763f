#include "fluid/masks.h"

#include "base/hash.h"
#include "space/birthplaces.h"

#define LEAST_REACH 1.5f      // In cells.
#define USUAL_THICKNESS 0.03f // Of the grid's height.
#define GAUSSIAN_SIGMAS 2     // In the radius of the ball that stands for one.
#define FAR 1e15f             // In cells: further than any reach.
#define PIXELS_ACROSS_A_CELL 4

// A fitted figure, in shares of the grid. It keeps clear of the margins, and leaves its flames room above.
#define FITTED_WIDTH 0.7f
#define FITTED_HEIGHT 0.3f
#define FITTED_MIDDLE 0.23f

// A shape is found by where it would give birth, at about this many places in each cell of its volume or its surface.
#define BIRTHS_IN_VOLUME 2
#define BIRTHS_ON_SURFACE 8
#define FEWEST_BIRTHS 1024
#define MOST_BIRTHS 2e6

// A source on its way into a mask.
typedef struct figure {
    const wick_fluid *fluid;
    const wick_fluid_source *source;
    wick_shape shape; // With what the source's own keys stand for.
    bool flat;
    wick_vec3 origin, scale; // From the shape's turned coordinates to cells.
    float thickness;         // In cells.
    wick_fluid_mask *mask;
    wick_gas_box room; // That of the mask's depths.
} figure;

bool wick_fluid_source_is_ball(const wick_fluid_source *source)
{
    const wick_shape *shape = &source->shape;
    return source->key == WICK_FEED_SHAPE &&
           ((shape->type == WICK_SHAPE_SPHERE && !shape->surface && shape->arc == 360) ||
            (shape->type == WICK_SHAPE_GAUSSIAN && !wick_quat_turns(shape->orientation)));
}

wick_vec3 wick_fluid_radii(wick_vec3 radii)
{
    return wick_vec3_tame(
        (wick_vec3){fmaxf(radii.x, LEAST_REACH), fmaxf(radii.y, LEAST_REACH), fmaxf(radii.z, LEAST_REACH)});
}

static wick_vec3 times(wick_vec3 a, wick_vec3 b)
{
    return (wick_vec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

static bool has_volume(const wick_shape *shape, bool flat)
{
    bool round = shape->type == WICK_SHAPE_DISC || (shape->type == WICK_SHAPE_RING && shape->inner_radius >= 0);
    return (flat && round) ||
           (!shape->surface && (shape->type == WICK_SHAPE_BOX || shape->type == WICK_SHAPE_SPHERE ||
                                shape->type == WICK_SHAPE_CONE || shape->type == WICK_SHAPE_CYLINDER));
}

// The size of a picture's pixel, in the shape's own coordinates.
static float pixel_size(const wick_shape *shape)
{
    return shape->height / (shape->type == WICK_SHAPE_TEXT ? shape->font_pixels : (float)shape->picture->rows.height);
}

// An image, a text or a mesh under a key of its own stands in the middle, or is fitted lower down.
static void center_and_fit(figure *self, const wick_fluid_description *settings)
{
    const wick_fluid_source *source = self->source;
    wick_shape *shape = &self->shape;
    float cell = wick_fluid_cell_size(settings);
    wick_vec3 extent = wick_fluid_extent(settings);
    float widest = FITTED_WIDTH * cell * extent.x, tallest = FITTED_HEIGHT * settings->size;
    bool fitted = source->size == 0 &&
                  (source->fit || source->key != WICK_FEED_IMAGE || (float)shape->picture->rows.width > extent.x ||
                   (float)shape->picture->rows.height > extent.y);
    self->origin.y += extent.y * (fitted ? FITTED_MIDDLE : 0.5f);
    if (source->key == WICK_FEED_MESH) {
        float deepest = self->flat ? widest : FITTED_WIDTH * cell * extent.z;
        shape->scale = 1;
        shape->fit = fitted ? fminf(fminf(widest, deepest), tallest) : source->size;
        return;
    }
    wick_pixel_rows rows = shape->picture->rows;
    float pixel = fitted ? fminf(widest / (float)rows.width, tallest / (float)rows.height) : cell;
    shape->height = 1;
    shape->height = source->size > 0 ? source->size : pixel / pixel_size(shape);
}

static void place_figure(figure *self)
{
    const wick_fluid_description *settings = &self->fluid->base.description->fluid;
    const wick_fluid_source *source = self->source;
    float cells = 1 / wick_fluid_cell_size(settings);
    self->shape = source->shape;
    self->flat = wick_fluid_is_flat(settings);
    self->origin = wick_vec3_step(wick_fluid_foot(settings), source->position, cells);
    self->origin.z = self->flat ? 0.5f : self->origin.z;
    self->scale = source->key == WICK_FEED_EDGE ? (wick_vec3){0} : wick_vec3_scale(source->scale, cells);
    float usual = has_volume(&self->shape, self->flat) ? 0 : USUAL_THICKNESS * settings->size;
    self->thickness = wick_tame(fmaxf((source->thickness > 0 ? source->thickness : usual) * cells, LEAST_REACH));
    if (source->key != WICK_FEED_SHAPE && source->key != WICK_FEED_EDGE) {
        center_and_fit(self, settings);
    }
}

static wick_vec3 to_cells(const figure *self, wick_vec3 point)
{
    point = wick_vec3_add(self->origin, times(wick_vec3_turn(self->shape.orientation, point), self->scale));
    return wick_vec3_tame((wick_vec3){point.x, point.y, self->flat ? 0.5f : point.z});
}

static float *depth_at(const figure *self, int x, int y, int z)
{
    const wick_gas_box *room = &self->room;
    size_t row = (size_t)(z - room->low[2]) * (size_t)(room->high[1] - room->low[1]) + (size_t)(y - room->low[1]);
    return (float *)self->mask->depths.data + row * (size_t)(room->high[0] - room->low[0]) + (x - room->low[0]);
}

static size_t cells_in(wick_gas_box box)
{
    return (size_t)(box.high[0] - box.low[0]) * (size_t)(box.high[1] - box.low[1]) * (size_t)(box.high[2] - box.low[2]);
}

// Gives the mask the cells around a figure that lies within `box`, all at this depth.
static bool make_room(figure *self, wick_box box, float depth)
{
    wick_fluid_mask *mask = self->mask;
    float reach = self->thickness * (1 + WICK_ROUGHEST * self->source->roughness);
    wick_vec3 margin = {reach, reach, reach};
    wick_gas_box cells = wick_fluid_cells_in(
        self->fluid->gas, (wick_box){wick_vec3_subtract(box.low, margin), wick_vec3_add(box.high, margin)});
    self->room = wick_fluid_whole_vectors(cells);
    size_t count = cells_in(self->room);
    if (!wick_buffer_reserve(&mask->depths, count, sizeof(float), &self->fluid->base.stage->services->allocator)) {
        return false;
    }
    mask->box = cells;
    mask->center = wick_vec3_scale(wick_vec3_add(box.low, box.high), 0.5f);
    mask->radii = wick_fluid_radii(wick_vec3_subtract(wick_vec3_add(box.high, margin), mask->center));
    for (size_t i = 0; i < count; i++) {
        ((float *)mask->depths.data)[i] = depth;
    }
    return true;
}

typedef void cell_visitor(const figure *self, int x, int y, int z);

static void visit_cells(const figure *self, cell_visitor *visit, bool backward)
{
    const int *low = self->mask->box.low, *high = self->mask->box.high;
    for (int z = low[2]; z < high[2]; z++) {
        for (int y = low[1]; y < high[1]; y++) {
            for (int x = low[0]; x < high[0]; x++) {
                if (backward) {
                    visit(self, low[0] + high[0] - 1 - x, low[1] + high[1] - 1 - y, low[2] + high[2] - 1 - z);
                } else {
                    visit(self, x, y, z);
                }
            }
        }
    }
}

static wick_vec3 center_of(int x, int y, int z)
{
    return (wick_vec3){(float)x + 0.5f, (float)y + 0.5f, (float)z + 0.5f};
}

static void measure_from_edge(const figure *self, int x, int y, int z)
{
    wick_vec3 offset = wick_vec3_subtract(center_of(x, y, z), self->mask->center);
    bool level = self->source->edge == WICK_EDGE_BOTTOM || self->source->edge == WICK_EDGE_TOP;
    *depth_at(self, x, y, z) = 1 - fabsf(level ? offset.y : offset.x) / self->thickness;
}

// An edge runs through the outermost cells that can hold anything.
static bool draw_edge(figure *self)
{
    const wick_fluid_description *settings = &self->fluid->base.description->fluid;
    wick_edge edge = self->source->edge;
    wick_box box = {.high = wick_fluid_extent(settings)};
    if (edge == WICK_EDGE_BOTTOM || edge == WICK_EDGE_TOP) {
        box.low.y = box.high.y = edge == WICK_EDGE_BOTTOM ? 1.5f : box.high.y - 1.5f;
    } else {
        box.low.x = box.high.x = edge == WICK_EDGE_LEFT ? 1.5f : box.high.x - 1.5f;
    }
    wick_vec3 moved = wick_vec3_tame(wick_vec3_subtract(self->origin, wick_fluid_foot(settings)));
    if (!make_room(self, (wick_box){wick_vec3_add(box.low, moved), wick_vec3_add(box.high, moved)}, -FAR)) {
        return false;
    }
    visit_cells(self, measure_from_edge, false);
    return true;
}

static float level_at(const figure *self, wick_vec3 place)
{
    const wick_picture *picture = self->shape.picture;
    wick_vec3 offset = wick_vec3_subtract(place, self->origin), scale = self->scale;
    offset = wick_vec3_turn(wick_quat_inverse(self->shape.orientation),
                            (wick_vec3){offset.x / scale.x, offset.y / scale.y, offset.z / scale.z});
    float pixel = fmaxf(pixel_size(&self->shape), 1e-20f);
    float x = offset.x / pixel + 0.5f * (float)picture->rows.width;
    float y = 0.5f * (float)picture->rows.height - offset.y / pixel;
    if (!(x >= 0 && x < (float)picture->rows.width && y >= 0 && y < (float)picture->rows.height)) {
        return 0;
    }
    const uint8_t *bytes = picture->rows.bytes + 4 * ((size_t)y * (size_t)picture->rows.width + (size_t)x);
    float depth = 1 - fabsf(offset.z * scale.z) / self->thickness;
    float share = (float)wick_pixel_share(bytes, picture->weight, picture->paper);
    return share / (float)(255 * (255 - picture->paper)) * wick_vf_clamp(2 * depth, 0, 1);
}

static void sample_picture(const figure *self, int x, int y, int z)
{
    float sum = 0;
    for (int row = 0; row < PIXELS_ACROSS_A_CELL; row++) {
        for (int column = 0; column < PIXELS_ACROSS_A_CELL; column++) {
            sum += level_at(self, (wick_vec3){(float)x + ((float)column + 0.5f) / PIXELS_ACROSS_A_CELL,
                                              (float)y + ((float)row + 0.5f) / PIXELS_ACROSS_A_CELL, (float)z + 0.5f});
        }
    }
    *depth_at(self, x, y, z) = sum / (PIXELS_ACROSS_A_CELL * PIXELS_ACROSS_A_CELL);
}

static bool draw_picture(figure *self)
{
    wick_pixel_rows rows = self->shape.picture->rows;
    wick_vec3 half =
        wick_vec3_scale((wick_vec3){(float)rows.width, (float)rows.height, 0}, pixel_size(&self->shape) / 2);
    wick_box box = WICK_EMPTY_BOX;
    for (int i = 0; i < 4; i++) {
        wick_vec3 corner = to_cells(self, (wick_vec3){i & 1 ? half.x : -half.x, i & 2 ? half.y : -half.y, 0});
        box = wick_box_union(box, (wick_box){corner, corner});
    }
    if (!make_room(self, box, 0)) {
        return false;
    }
    visit_cells(self, sample_picture, false);
    return true;
}

static wick_vec3 birthplace(const figure *self, uint32_t number)
{
    wick_vi pixel;
    wick_vf3 place =
        wick_shape_birthplace(&self->shape, self->flat, false, wick_scramble(number), number, &pixel).place;
    return to_cells(self, (wick_vec3){place.x, place.y, place.z});
}

static uint32_t count_births(const figure *self, wick_box box)
{
    double x = box.high.x - box.low.x + 1, y = box.high.y - box.low.y + 1, z = box.high.z - box.low.z + 1;
    double births = has_volume(&self->shape, self->flat) ? BIRTHS_IN_VOLUME * x * y * z
                                                         : BIRTHS_ON_SURFACE * (x * y + y * z + z * x);
    return (uint32_t)WICK_CLAMP(births, FEWEST_BIRTHS, MOST_BIRTHS);
}

// Takes the shortest way through the 13 neighbors that come earlier in one direction.
static void spread_distance(const figure *self, int x, int y, int z, int direction)
{
    static const float lengths[] = {0, 1, 1.41421356f, 1.73205081f};
    const int *low = self->mask->box.low, *high = self->mask->box.high;
    float *distance = depth_at(self, x, y, z);
    for (int i = self->flat ? 9 : 0; i < 13; i++) {
        int dx = (i % 3 - 1) * direction, dy = (i / 3 % 3 - 1) * direction, dz = (i / 9 - 1) * direction;
        if (x + dx >= low[0] && x + dx < high[0] && y + dy >= low[1] && y + dy < high[1] && z + dz >= low[2] &&
            z + dz < high[2]) {
            float through = *depth_at(self, x + dx, y + dy, z + dz) + lengths[dx * dx + dy * dy + dz * dz];
            *distance = WICK_MIN(*distance, through);
        }
    }
}

static void spread_forward(const figure *self, int x, int y, int z)
{
    spread_distance(self, x, y, z, 1);
}

static void spread_backward(const figure *self, int x, int y, int z)
{
    spread_distance(self, x, y, z, -1);
}

// Measures from the centers on every side of it, or from the nearest that the mask has.
static void note_birth(const figure *self, wick_vec3 place)
{
    const int *low = self->mask->box.low, *high = self->mask->box.high;
    for (int i = 0; i < (self->flat ? 4 : 8); i++) {
        int x = (int)wick_vf_clamp(place.x + (i & 1 ? 0.5f : -0.5f), (float)low[0], (float)high[0] - 1);
        int y = (int)wick_vf_clamp(place.y + (i & 2 ? 0.5f : -0.5f), (float)low[1], (float)high[1] - 1);
        int z = (int)wick_vf_clamp(place.z + (i & 4 ? 0.5f : -0.5f), (float)low[2], (float)high[2] - 1);
        float distance = (float)wick_vec3_length(wick_vec3_subtract(place, center_of(x, y, z)));
        float *least = depth_at(self, x, y, z);
        *least = WICK_MIN(*least, distance);
    }
}

static bool draw_shape(figure *self)
{
    self->shape.even = true;
    wick_box box = WICK_EMPTY_BOX;
    for (uint32_t i = 0; i < FEWEST_BIRTHS; i++) {
        wick_vec3 place = birthplace(self, i);
        box = wick_box_union(box, (wick_box){place, place});
    }
    if (!make_room(self, box, FAR)) {
        return false;
    }
    uint32_t births = wick_gas_box_is_empty(self->mask->box) ? 0 : count_births(self, box);
    for (uint32_t i = 0; i < births; i++) {
        note_birth(self, birthplace(self, i));
    }
    visit_cells(self, spread_forward, false);
    visit_cells(self, spread_backward, true);
    float *depths = self->mask->depths.data;
    for (size_t i = 0; i < cells_in(self->room); i++) {
        depths[i] = 1 - depths[i] / self->thickness;
    }
    return true;
}

// A mesh or a picture can be refilled in place, so their content counts too.
static uint64_t hash_recipe(const figure *self)
{
    const wick_shape *shape = &self->source->shape;
    const float numbers[] = {self->origin.x,  self->origin.y,         self->origin.z,  self->scale.x,
                             self->scale.y,   self->scale.z,          self->thickness, self->shape.height,
                             self->shape.fit, self->source->roughness};
    uint64_t hash = wick_hash_bytes((uint64_t)self->source->key << 8 | self->source->edge, numbers, sizeof numbers);
    hash = wick_hash_bytes(hash, self->fluid->gas->size, sizeof self->fluid->gas->size);
    hash = wick_hash_bytes(hash, shape, offsetof(wick_shape, points));
    hash = wick_hash_bytes(hash, shape->points.items, (size_t)shape->points.count * sizeof *shape->points.items);
    if (shape->picture) {
        wick_pixel_rows rows = shape->picture->rows;
        hash = wick_hash_add(hash, (uint64_t)rows.width << 8 | shape->picture->weight);
        hash = wick_hash_bytes(hash, rows.bytes, 4 * (size_t)rows.width * (size_t)rows.height);
    }
    if (shape->type == WICK_SHAPE_MESH) {
        const wick_triangles *triangles = &shape->file.mesh->triangles;
        hash = wick_hash_bytes(hash, triangles->positions, triangles->position_count * sizeof(wick_vec3));
        hash = wick_hash_bytes(hash, triangles->indices, triangles->triangle_count * 3 * sizeof(uint32_t));
    }
    return hash;
}

static bool fit_mask(figure *self)
{
    wick_fluid_mask *mask = self->mask;
    const wick_shape *shape = &self->shape;
    place_figure(self);
    uint64_t recipe = hash_recipe(self);
    if (recipe == mask->recipe) {
        return true;
    }
    *mask = (wick_fluid_mask){.depths = mask->depths};
    bool made = true;
    if (wick_fluid_source_is_ball(self->source)) {
        wick_vec3 radii = {shape->radius, shape->radius, shape->radius};
        mask->center = self->origin;
        mask->radii = times(shape->type == WICK_SHAPE_SPHERE ? radii : wick_vec3_scale(shape->sigma, GAUSSIAN_SIGMAS),
                            self->scale);
    } else {
        made = self->source->key == WICK_FEED_EDGE ? draw_edge(self)
               : shape->picture                    ? draw_picture(self)
                                                   : draw_shape(self);
    }
    mask->recipe = made ? recipe : 0;
    return made;
}

bool wick_fluid_fit_masks(wick_fluid *fluid)
{
    const wick_fluid_source_list *sources = &fluid->base.description->fluid.sources;
    bool whole = true;
    for (int i = 0; i < sources->count; i++) {
        if (sources->items[i].key != WICK_FEED_ON) {
            whole =
                fit_mask(&(figure){.fluid = fluid, .source = &sources->items[i], .mask = &fluid->masks[i]}) && whole;
        }
    }
    return whole;
}
