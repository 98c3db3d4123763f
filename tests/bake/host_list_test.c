// Draw lists that a host has filled in by hand, well or badly, through the CPU renderer and as plain triangles.
// WICK_TEST_ROUNDS sets how many wild lists are tried.
#include "support/sweep.h"

#include <limits.h>

#include <wick/flat.h>
#include <wick/raster.h>

#include "base/hash.h"
#include "base/lanes_pack.h"
#include "base/random.h"
#include "draw/camera.h"
#include "draw/model.h"
#include "draw/model_stock.h"
#include "draw/palette.h"
#include "draw/texture.h"

enum {
    WIDTH = 70,
    HEIGHT = 36,
    COUNT = 5,
    ROOM = COUNT + WICK_BATCH_PADDING,
    SIDE = 5, // Of the grid and the volume.
};

enum {
    SPRITES,
    PLANES,
    RIBBON,
    FLAME,
    GRID,
    VOLUME,
    BATCH_COUNT
};

typedef struct materials {
    wick_texture *soft, *point, *sheet, *host;
    wick_palette *palette;
    wick_model *cube;
} materials;

// One of everything, around the origin. It points into itself.
typedef struct sample {
    wick_draw_list list;
    wick_batch batches[BATCH_COUNT];
    struct {
        float x[ROOM], y[ROOM], z[ROOM], size[ROOM], height[ROOM], small[ROOM], rising[ROOM], heat[ROOM];
    } arrays;
    uint16_t colors[4 * ROOM], gas[4 * (SIDE * SIDE * SIDE + 1)];
    uint8_t cells[4 * SIDE * SIDE];
    wick_flame flame;
    wick_grid grid;
    wick_overlay overlay;
    wick_volume volume;
    wick_solid solid;
    wick_light light;
} sample;

typedef struct picture {
    uint8_t bytes[4 * WIDTH * HEIGHT];
} picture;

static const wick_flat_target target = {WIDTH, HEIGHT, {0}};

static int create_materials(void **state)
{
    static materials kept;
    uint8_t pixels[8 * 4 * 4];
    for (uint32_t i = 0; i < sizeof pixels; i++) {
        pixels[i] = (uint8_t)wick_scramble(i);
    }
    kept = (materials){
        wick_texture_create_stock(0, NULL, NULL),
        wick_texture_create_stock(1, NULL, NULL),
        wick_texture_create_for((wick_image){8, 4, pixels}, 0, (wick_texture_use){.frames = {2, 1, 2}}, NULL, NULL),
        wick_texture_create_for((wick_image){0}, 77, (wick_texture_use){.frames = {2, 1, 2}}, NULL, NULL),
        wick_palette_create_stock(0, NULL, NULL),
        wick_model_create_stock(0, NULL, NULL),
    };
    *state = &kept;
    return 0;
}

static int destroy_materials(void **state)
{
    materials *kept = *state;
    wick_texture_release(kept->soft);
    wick_texture_release(kept->point);
    wick_texture_release(kept->sheet);
    wick_texture_release(kept->host);
    wick_palette_release(kept->palette);
    wick_model_release(kept->cube);
    return 0;
}

static bool project(wick_projection *projection, wick_camera camera)
{
    return wick_projection_make(projection, &camera, &(wick_space){.units_per_meter = 1});
}

static void fill_arrays(sample *s)
{
    for (int i = 0; i < COUNT; i++) {
        s->arrays.x[i] = 0.4f * (float)i - 0.8f;
        s->arrays.y[i] = i % 2 ? 0.2f : -0.1f;
        s->arrays.z[i] = 0.1f * (float)i;
        s->arrays.size[i] = 0.6f;
        s->arrays.height[i] = 0.4f;
        s->arrays.small[i] = 0.1f;
        s->arrays.rising[i] = 0.2f * (float)i;
        s->arrays.heat[i] = 4;
    }
    for (size_t i = 0; i < 4 * COUNT; i++) {
        s->colors[i] = i % 8 == 3 ? 0 : (uint16_t)wick_vf_to_halves(0.5f, 0);
    }
    for (size_t i = 0; i < WICK_COUNT_OF(s->gas); i++) {
        s->gas[i] = (uint16_t)wick_vf_to_halves(i % 4 == 0 ? 2.0f : 0.5f, 0);
    }
    memset(s->cells, 120, sizeof s->cells);
}

static void fill_batches(sample *s, const materials *kept)
{
    wick_batch *batches = s->batches;
    batches[SPRITES] = batches[PLANES] = batches[RIBBON] = batches[FLAME] =
        (wick_batch){.count = COUNT, .texture = kept->soft, .x = s->arrays.x, .y = s->arrays.y, .z = s->arrays.z};
    batches[SPRITES].size = batches[PLANES].size = batches[FLAME].size = s->arrays.size;
    batches[SPRITES].color = batches[PLANES].color = batches[RIBBON].color = s->colors;
    batches[SPRITES].stretch_x = batches[SPRITES].stretch_y = batches[SPRITES].stretch_z = s->arrays.small;

    batches[PLANES].texture = kept->sheet;
    batches[PLANES].oriented = true;
    batches[PLANES].right = (wick_vec3){1, 0, 0};
    batches[PLANES].up = (wick_vec3){0, 0.8f, 0.6f};
    batches[PLANES].height = s->arrays.height;
    batches[PLANES].rotation = batches[PLANES].frame = s->arrays.rising;

    batches[RIBBON].type = WICK_BATCH_RIBBON;
    batches[RIBBON].side_x = batches[RIBBON].side_y = batches[RIBBON].side_z = s->arrays.small;
    batches[RIBBON].along = s->arrays.rising;

    batches[FLAME].type = WICK_BATCH_FLAME;
    batches[FLAME].heat = s->arrays.heat;
    batches[FLAME].age = batches[FLAME].source_x = batches[FLAME].source_z = s->arrays.rising;
    batches[FLAME].flame = &s->flame;

    batches[GRID] = (wick_batch){.type = WICK_BATCH_GRID, .grid = &s->grid};
    batches[VOLUME] = (wick_batch){.type = WICK_BATCH_VOLUME, .volume = &s->volume};
}

static void make_sample(sample *s, const materials *kept)
{
    *s = (sample){
        .list = {.batches = s->batches,
                 .batch_count = BATCH_COUNT,
                 .lights = &s->light,
                 .light_count = 1,
                 .solids = &s->solid,
                 .solid_count = 1,
                 .post = {.exposure = 1, .bloom = 0.3f}},
        .flame = {.sheets = 2,
                  .thickness = 0.2f,
                  .scale = 0.3f,
                  .speed = 1,
                  .warp = 0.02f,
                  .ridges = 1,
                  .onset = 0.1f,
                  .threshold = 0.5f,
                  .brightness = 5,
                  .sprite_size = 0.6f,
                  .period = 8,
                  .axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
                  .palette = kept->palette},
        .grid = {.width = SIDE,
                 .height = SIDE,
                 .cells = s->cells,
                 .pitch = 4 * SIDE,
                 .overlays = &s->overlay,
                 .overlay_count = 1,
                 .corner = {-1.8f, 0.8f, 0},
                 .across = {0.6f, 0, 0},
                 .down = {0, -0.6f, 0}},
        .overlay = {.coverage = s->cells, .pitch = SIDE, .width = 2, .height = 2, .color = {0, 0, 255, 255}},
        .volume = {.width = SIDE,
                   .height = SIDE,
                   .depth = SIDE,
                   .cells = s->gas,
                   .corner = {1.1f, 0, 0},
                   .axes = {{0.1f, 0, 0}, {0, 0.1f, 0}, {0, 0, 0.1f}},
                   .step = 1,
                   .warp = 0.5f,
                   .flame = 1,
                   .softness = 0.1f,
                   .brightness = 5,
                   .palette = kept->palette},
        .solid = {.model = kept->cube,
                  .position = {0, -0.3f, 0.2f},
                  .axes = {{0.6f, 0, 0}, {0, 0.6f, 0}, {0, 0, 0.6f}},
                  .color = {1, 1, 1},
                  .ambient = {0.2f, 0.2f, 0.2f},
                  .light_count = 1},
        .light = {.position = {0, 1, 1}, .color = {1, 1, 1}, .radius = 3},
    };
    fill_arrays(s);
    fill_batches(s, kept);
    assert_true(project(&s->list.projection, wick_camera_perspective((wick_vec3){0, 0, 3}, (wick_vec3){0}, 40)));
}

static bool render(wick_raster *raster, const wick_draw_list *list, picture *drawn, wick_error *error)
{
    return wick_raster_draw(raster, list, &(wick_surface){.pixels = drawn->bytes, .width = WIDTH, .height = HEIGHT},
                            error);
}

static void assert_both_refuse(const wick_draw_list *list, const char *message)
{
    wick_raster *raster = wick_raster_create(NULL, NULL);
    wick_flat *flat = wick_flat_create(NULL, NULL);
    wick_error errors[2];
    picture drawn;
    if (render(raster, list, &drawn, &errors[0]) || wick_flat_draw(flat, list, &target, &errors[1])) {
        fail_msg("nothing says \"%s\"", message);
    }
    assert_contains(errors[0].message, message);
    assert_contains(errors[1].message, message);
    wick_flat_destroy(flat);
    wick_raster_destroy(raster);
}

#define assert_refused(change, message) (make_sample(&s, *state), (s.change), assert_both_refuse(&s.list, message))

static void a_list_that_lacks_something_is_refused_by_name(void **state)
{
    sample s;
    assert_refused(list.batches = NULL, "the list counts 6 batches, but `batches` is NULL");
    assert_refused(list.lights = NULL, "`lights` is NULL");
    assert_refused(list.solids = NULL, "`solids` is NULL");
    assert_refused(solid.model = NULL, "solid 0 has no model");
    assert_refused(batches[SPRITES].texture = NULL, "batch 0 has no texture");
    assert_refused(batches[SPRITES].x = NULL, "batch 0 lacks the array `x`");
    assert_refused(batches[RIBBON].y = NULL, "batch 2 lacks the array `x`, `y` or `z`");
    assert_refused(batches[FLAME].z = NULL, "batch 3 lacks the array `x`, `y` or `z`");
    assert_refused(batches[PLANES].size = NULL, "batch 1 lacks the array `size`");
    assert_refused(batches[SPRITES].color = NULL, "batch 0 lacks the array `color`");
    assert_refused(batches[RIBBON].color = NULL, "batch 2 lacks the array `color`");
    assert_refused(batches[SPRITES].stretch_y = NULL, "`stretch_y`");
    assert_refused(batches[SPRITES].stretch_z = NULL, "`stretch_z`");
    assert_refused(batches[RIBBON].side_x = NULL, "`side`");
    assert_refused(batches[RIBBON].side_y = NULL, "`side`");
    assert_refused(batches[RIBBON].side_z = NULL, "`side`");
    assert_refused(batches[RIBBON].along = NULL, "`along`");
    assert_refused(batches[FLAME].heat = NULL, "`heat`");
    assert_refused(batches[FLAME].age = NULL, "`age`");
    assert_refused(batches[FLAME].source_x = NULL, "`source`");
    assert_refused(batches[FLAME].source_z = NULL, "`source`");
    assert_refused(batches[FLAME].flame = NULL, "batch 3 is a flame with no `flame`");
    assert_refused(flame.palette = NULL, "no palette");
    assert_refused(batches[FLAME].texture = ((materials *)*state)->host, "only the host's handle");
    assert_refused(batches[GRID].grid = NULL, "batch 4 is a grid with no cells");
    assert_refused(grid.cells = NULL, "batch 4 is a grid with no cells");
    assert_refused(grid.overlays = NULL, "lacks its 1 overlays");
    assert_refused(overlay.coverage = NULL, "overlay 0 of batch 4 has no coverage");
    assert_refused(batches[VOLUME].volume = NULL, "batch 5 is a volume with no cells");
    assert_refused(volume.cells = NULL, "batch 5 is a volume with no cells");
}

static void a_setting_out_of_range_is_refused_by_name(void **state)
{
    sample s;
    assert_refused(list.post.exposure = -1, "exposure is -1");
    assert_refused(list.post.bloom = INFINITY, "bloom is inf");
    assert_refused(list.post.tonemap = (wick_tonemap)2, "unknown tonemap 2");
    assert_refused(batches[SPRITES].type = (wick_batch_type)5, "batch 0 has the unknown type 5");
    assert_refused(batches[RIBBON].blend = (wick_batch_blend)3, "batch 2 has the unknown blend 3");
    assert_refused(flame.sheets = 0, "a flame of 0 sheets");
    assert_refused(flame.sheets = 9, "a flame of 9 sheets; it must have from 1 to 8");
    assert_refused(grid.height = 0, "a grid of 5x0 cells");
    assert_refused(grid.width = 16385, "a grid of 16385x5 cells");
    assert_refused(grid.height = INT_MAX, "each side must be from 1 to 16384");
    assert_refused(grid.pitch = -19, "a pitch of -19 bytes, but a row takes 20");
    assert_refused(grid.overlay_count = -1, "lacks its -1 overlays");
    assert_refused(overlay.pitch = 1, "a pitch of less than its width");
    assert_refused(volume.width = 0, "a volume of 0x5x5 cells");
    assert_refused(volume.height = -1, "a volume of 5x-1x5 cells");
    assert_refused(volume.depth = 0, "a volume of 5x5x0 cells");
    assert_refused(volume.width = s.volume.height = s.volume.depth = 513, "at most 134217728 cells");
    assert_refused(volume.warp = 4.1f, "`warp` from 0 to 4");
    assert_refused(volume.softness = 0, "`softness` above 0");
}

// Whatever the list held, a host can hand this to its own renderer.
static void assert_sound(const wick_flat_frame *frame)
{
    assert_non_null(frame);
    for (const wick_flat_run *run = frame->runs; run < frame->runs + frame->run_count; run++) {
        assert_between(run->image, 0, frame->image_count - 1);
        for (const wick_flat_vertex *at = run->vertices; at < run->vertices + run->vertex_count; at++) {
            assert_true(isfinite(at->x) && isfinite(at->y) && at->u >= 0 && at->u <= 1 && at->v >= 0 && at->v <= 1);
        }
    }
}

#define FLOATS(first, last)                                                                                            \
    {                                                                                                                  \
        (char *)&s->first, ((char *)&s->last + sizeof s->last - (char *)&s->first) / sizeof(float)                     \
    }

static void spoil_a_number(sample *s, uint32_t *random)
{
    static const float values[] = {0, 1e-42f, 1e-20f, 1e-5f, 3, 300, 4e6f, 1e19f, 3e38f, INFINITY, NAN};
    const struct {
        char *first;
        size_t count;
    } runs[] = {
        FLOATS(arrays, arrays),
        FLOATS(arrays.x[0], arrays.x[COUNT]),
        FLOATS(arrays.size[0], arrays.size[COUNT]),
        FLOATS(arrays.small[0], arrays.small[COUNT]),
        FLOATS(arrays.rising[0], arrays.rising[COUNT]),
        FLOATS(flame.thickness, flame.period),
        FLOATS(flame.axes, flame.axes),
        FLOATS(grid.corner, grid.down),
        FLOATS(volume.corner, volume.axes),
        FLOATS(volume.waves, volume.waves),
        FLOATS(solid.position, solid.ambient),
        FLOATS(light.position, light.radius),
        FLOATS(batches[PLANES].right, batches[PLANES].up),
        FLOATS(list.projection.clip_x, list.projection.depth),
        FLOATS(list.projection.near_w, list.projection.forward),
    };
    const size_t run = wick_scramble(++*random) % WICK_COUNT_OF(runs), at = wick_scramble(++*random) % runs[run].count;
    const uint32_t pick = wick_scramble(++*random);
    const float value = values[pick % WICK_COUNT_OF(values)] * (pick >> 30 ? 1.0f : -1.0f);
    memcpy(runs[run].first + at * sizeof value, &value, sizeof value);
}

static void vary(sample *s, const materials *kept, uint32_t *random)
{
    static const int places[] = {INT_MIN, -1, 4, INT_MAX};
    const wick_texture *textures[] = {kept->soft, kept->point, kept->sheet};
    for (int i = SPRITES; i <= FLAME; i++) {
        s->batches[i].texture = textures[wick_scramble(++*random) % 3];
        s->batches[i].blend = (wick_batch_blend)(wick_scramble(++*random) % 3);
    }
    const uint32_t picks = wick_scramble(++*random);
    s->overlay.left = places[picks & 3];
    s->overlay.top = places[picks >> 2 & 3];
    s->solid.first_light = picks >> 4 & 1 ? UINT32_MAX : 0;
    s->solid.light_count = picks >> 5 & 1 ? UINT32_MAX : 1;
    s->list.solid_count = picks >> 6 & 1;
    s->volume.depth = picks >> 7 & 1 ? 1 : SIDE;
    s->list.post.tonemap = (wick_tonemap)(picks >> 8 & 1);
    s->list.post.exposure = picks >> 9 & 7 ? 1 : 3e38f;
    s->list.post.bloom = picks >> 12 & 1 ? 0 : picks >> 13 & 7 ? 0.3f : 3e38f;
    s->colors[wick_scramble(++*random) % (4 * COUNT)] = (uint16_t)(picks >> 16);
    s->gas[wick_scramble(++*random) % WICK_COUNT_OF(s->gas)] = (uint16_t)(picks >> 16);
}

static void wild_numbers_do_no_harm_to_this_frame_or_the_next(void **state)
{
    wick_raster *raster = wick_raster_create(NULL, NULL);
    wick_flat *flat = wick_flat_create(&(wick_flat_def){.max_image_size = 256, .resolution = 1}, NULL);
    sample s;
    picture before, after;
    make_sample(&s, *state);
    assert_true(render(raster, &s.list, &before, NULL));
    const char *asked = getenv("WICK_TEST_ROUNDS");
    for (long round = asked ? strtol(asked, NULL, 10) : 300; round > 0; round--) {
        uint32_t random = (uint32_t)round << 8;
        make_sample(&s, *state);
        vary(&s, *state, &random);
        for (int i = 0; i <= round % 4; i++) {
            spoil_a_number(&s, &random);
        }
        assert_true(render(raster, &s.list, &after, NULL));
        assert_sound(wick_flat_draw(flat, &s.list, &target, NULL));
    }
    make_sample(&s, *state);
    assert_true(render(raster, &s.list, &after, NULL));
    assert_memory_equal(&before, &after, sizeof after);
    wick_flat_destroy(flat);
    wick_raster_destroy(raster);
}

static void cameras_that_see_nothing_are_refused(void **state)
{
    (void)state;
    const wick_vec3 eye = {0, 0, 3}, origin = {0};
    const wick_camera good = wick_camera_perspective(eye, origin, 40), level = wick_camera_orthographic(eye, origin, 2);
    wick_camera bad[] = {good,
                         good,
                         good,
                         good,
                         good,
                         good,
                         level,
                         wick_camera_perspective(eye, eye, 40),
                         wick_camera_perspective(eye, origin, 180),
                         wick_camera_perspective((wick_vec3){NAN, 0, 0}, origin, 40),
                         wick_camera_orthographic(eye, origin, 0),
                         wick_camera_orthographic(eye, origin, -1),
                         wick_camera_orthographic(eye, origin, INFINITY),
                         wick_camera_rectangle(0, 0, 0, 1),
                         wick_camera_rectangle(0, 0, INFINITY, 1),
                         wick_camera_matrices(NULL, NULL),
                         wick_camera_matrices(good.view, NULL)};
    bad[0].aspect = INFINITY;
    bad[1].aspect = -1;
    bad[2].type = (wick_camera_type)4;
    bad[2].height = 2;
    bad[3].far_distance = 9; // With no near one.
    bad[4].near_distance = 9;
    bad[5].near_distance = NAN;
    bad[6].far_distance = INFINITY;
    wick_projection projection;
    for (size_t i = 0; i < WICK_COUNT_OF(bad); i++) {
        if (project(&projection, bad[i])) {
            fail_msg("camera %zu is accepted", i);
        }
    }
}

static void the_far_plane_may_be_endless(void **state)
{
    (void)state;
    wick_camera camera = wick_camera_perspective((wick_vec3){0}, (wick_vec3){0, 0, -1}, 40);
    camera.near_distance = 0.5f;
    camera.far_distance = INFINITY;
    wick_projection projection;
    assert_true(project(&projection, camera));
    const float distances[] = {0.5f, 1, 1e9f}, depths[] = {-1, 0, 1};
    for (int i = 0; i < 3; i++) {
        const wick_vec3 point = {0, 0, -distances[i]};
        assert_near(wick_row_at(projection.clip_z, point) / wick_row_at(projection.clip_w, point), depths[i], 1e-6);
    }
}

static void null_materials_are_empty(void **state)
{
    assert_int_equal(wick_texture_get_type(NULL), WICK_TEXTURE_HOST);
    assert_true(wick_texture_handle(NULL) == 0 && !wick_texture_image(NULL).pixels);
    assert_int_equal(wick_texture_frames(NULL).count, 1);
    assert_null(wick_palette_colors(NULL));
    assert_false(wick_model_part(NULL, 0) || wick_model_part(((materials *)*state)->cube, -1));
}

static void assert_model_refused(wick_part part, int count, const char *message)
{
    wick_error error;
    assert_null(wick_model_create(&part, count, NULL, &error));
    assert_contains(error.message, message);
}

static void a_bad_model_or_texture_is_refused_by_name(void **state)
{
    const materials *kept = *state;
    const wick_part good = *wick_model_part(kept->cube, 0);
    wick_part bad[] = {good, good, good, good, good, good};
    bad[0].indices = NULL;
    bad[1].color.z = -1;
    bad[2].color.x = NAN;
    bad[3].texture = kept->host;
    bad[4].triangle_count = WICK_MAX_MESH_TRIANGLES + 1;
    bad[5].vertex_count = SIZE_MAX;
    const char *messages[] = {"part 0 has no triangles",
                              "negative or not finite",
                              "negative or not finite",
                              "a texture without pixels",
                              "simplify it",
                              "simplify it"};
    for (size_t i = 0; i < WICK_COUNT_OF(bad); i++) {
        assert_model_refused(bad[i], 1, messages[i]);
    }
    assert_model_refused(good, 0, "the model has no parts");
    assert_model_refused(good, WICK_MAX_MODEL_PARTS + 1, "the model has 4097 parts");

    static const uint8_t row[4 * (WICK_MAX_TEXTURE_SIZE + 1)];
    wick_texture *widest = wick_texture_create((wick_image){WICK_MAX_TEXTURE_SIZE, 1, row}, 0, NULL, NULL);
    assert_int_equal(wick_texture_mipmaps(widest)->count, WICK_MAX_MIPMAPS);
    wick_texture_release(widest);
    wick_error error;
    assert_null(wick_texture_create((wick_image){WICK_MAX_TEXTURE_SIZE + 1, 1, row}, 0, NULL, &error));
    assert_string_equal(error.message, "the image is 8193x1 pixels; each side must be from 1 to 8192");
}

static void a_texture_of_the_hosts_keeps_its_handle_and_its_frames(void **state)
{
    sample s;
    make_sample(&s, *state);
    s.list = (wick_draw_list){
        .batches = &s.batches[PLANES], .batch_count = 1, .projection = s.list.projection, .post = {.exposure = 1}};
    s.batches[PLANES].texture = ((materials *)*state)->host;
    s.batches[PLANES].count = 1;
    s.arrays.rising[0] = 1;
    wick_flat *flat = wick_flat_create(NULL, NULL);
    for (int oriented = 0; oriented < 2; oriented++) {
        s.batches[PLANES].oriented = oriented;
        const wick_flat_frame *frame = wick_flat_draw(flat, &s.list, &target, NULL);
        assert_true(frame && frame->run_count == 1 && frame->runs->vertex_count == 4);
        const wick_flat_image *image = &frame->images[frame->runs->image];
        const wick_flat_vertex *corners = frame->runs->vertices;
        assert_true(image->handle == 77 && !image->pixels);
        assert_true(corners[0].u == 0.5f && corners[0].v == 0 && corners[2].u == 1 && corners[2].v == 1);
    }
    wick_flat_destroy(flat);
}

static void a_texture_that_is_long_unused_gives_up_its_image(void **state)
{
    const materials *kept = *state;
    sample s;
    make_sample(&s, kept);
    s.list.batch_count = s.batches[SPRITES].count = 1;
    s.list.solid_count = 0;
    s.list.post.bloom = 0;
    wick_flat *flat = wick_flat_create(NULL, NULL);
    const wick_flat_target tiny = {4, 4, {0}};
    const uint64_t version = wick_flat_draw(flat, &s.list, &tiny, NULL)->images[1].version;
    s.batches[SPRITES].texture = kept->point;
    for (int frame = 0; frame < 600; frame++) {
        assert_int_equal(wick_flat_draw(flat, &s.list, &tiny, NULL)->images[1].version, version);
    }
    s.batches[SPRITES].texture = kept->sheet;
    const wick_flat_frame *frame = wick_flat_draw(flat, &s.list, &tiny, NULL);
    assert_true(frame->image_count == 3 && frame->runs->image == 1 && frame->images[1].version > version);
    wick_flat_destroy(flat);
}

static void too_many_patches_or_frames_for_an_image_are_refused(void **state)
{
    sample s;
    make_sample(&s, *state);
    wick_flat *flat = wick_flat_create(&(wick_flat_def){.max_image_size = 256, .resolution = 1}, NULL);
    wick_error error;

    static const uint8_t pixels[100 * 4];
    wick_texture *strip = wick_texture_create_for((wick_image){100, 1, pixels}, 0,
                                                  (wick_texture_use){.frames = {100, 1, 100}}, NULL, NULL);
    s.batches[PLANES].texture = strip;
    assert_null(wick_flat_draw(flat, &s.list, &target, &error));
    assert_string_equal(error.message, "a texture of 100x1 frames needs a max_image_size above 256");
    wick_texture_release(strip);

    // A patch of one pixel takes three each way.
    s.list.batch_count = 85 * 85 + 1;
    wick_batch *grids = calloc(s.list.batch_count, sizeof *grids);
    assert_non_null(grids);
    for (size_t i = 0; i < s.list.batch_count; i++) {
        grids[i] = s.batches[GRID];
    }
    s.list.batches = grids;
    assert_null(wick_flat_draw(flat, &s.list, &target, &error));
    assert_int_equal(error.status, WICK_ERROR_LIMIT);
    assert_contains(error.message, "need a max_image_size above 256");
    free(grids);
    wick_flat_destroy(flat);
}

static uint64_t hash_frame(const wick_flat_frame *frame)
{
    assert_non_null(frame);
    uint64_t hash = 0;
    for (const wick_flat_run *run = frame->runs; run < frame->runs + frame->run_count; run++) {
        const wick_flat_image *image = &frame->images[run->image];
        hash = wick_hash_bytes(hash, image->pixels, 4 * (size_t)image->width * (size_t)image->used_rows);
        for (int i = 0; i < run->vertex_count; i++) {
            hash = wick_hash_bytes(hash, &run->vertices[i], offsetof(wick_flat_vertex, v));
        }
    }
    return hash;
}

static void the_glow_of_one_frame_leaves_no_mark_on_the_next(void **state)
{
    sample s;
    make_sample(&s, *state);
    wick_flat *used = wick_flat_create(NULL, NULL), *fresh = wick_flat_create(NULL, NULL);
    assert_non_null(wick_flat_draw(used, &s.list, &target, NULL));
    s.list.batch_count = 0;
    assert_int_equal(hash_frame(wick_flat_draw(used, &s.list, &target, NULL)),
                     hash_frame(wick_flat_draw(fresh, &s.list, &target, NULL)));
    wick_flat_destroy(used);
    wick_flat_destroy(fresh);
}

typedef struct expectation {
    const wick_draw_list *list;
    picture drawn;
    uint64_t flattened;
} expectation;

static void render_once(allocation_counter *memory, void *user)
{
    const expectation *expected = user;
    wick_error error;
    wick_raster *raster = wick_raster_create(&(wick_raster_def){.allocator = counting_allocator(memory)}, &error);
    picture drawn = {0};
    if (succeeded(raster, memory, &error) &&
        !succeeded(render(raster, expected->list, &drawn, &error), memory, &error)) {
        assert_memory_equal(&drawn, &(picture){0}, sizeof drawn);
        memory->keep_failing = false;
        assert_true(render(raster, expected->list, &drawn, NULL));
    }
    assert_true(!raster || memcmp(&drawn, &expected->drawn, sizeof drawn) == 0);
    wick_raster_destroy(raster);
}

static void flatten_once(allocation_counter *memory, void *user)
{
    const expectation *expected = user;
    wick_flat_def def = wick_default_flat_def();
    def.allocator = counting_allocator(memory);
    wick_error error;
    wick_flat *flat = wick_flat_create(&def, &error);
    if (succeeded(flat, memory, &error)) {
        const wick_flat_frame *frame;
        RETRY(frame = wick_flat_draw(flat, expected->list, &target, &error), memory, &error);
        assert_int_equal(hash_frame(frame), expected->flattened);
    }
    wick_flat_destroy(flat);
}

static void any_allocation_may_fail_and_the_next_frame_is_whole(void **state)
{
    sample s;
    make_sample(&s, *state);
    expectation expected = {.list = &s.list};
    wick_raster *raster = wick_raster_create(NULL, NULL);
    wick_flat *flat = wick_flat_create(NULL, NULL);
    assert_true(render(raster, &s.list, &expected.drawn, NULL));
    expected.flattened = hash_frame(wick_flat_draw(flat, &s.list, &target, NULL));
    wick_raster_destroy(raster);
    wick_flat_destroy(flat);
    assert_true(sweep_allocations(render_once, &expected) > 20);
    assert_true(sweep_allocations(flatten_once, &expected) > 30);
}

static void *allocate_little(size_t size, void *user)
{
    return size <= 8 << 20 ? counting_allocate(size, user) : NULL;
}

static void the_largest_frame_is_only_short_of_memory_and_a_larger_one_is_over_the_limit(void **state)
{
    sample s;
    make_sample(&s, *state);
    allocation_counter counter = {0};
    wick_flat_def def = wick_default_flat_def();
    def.allocator = (wick_allocator){allocate_little, counting_release, &counter};
    def.max_image_size = WICK_MAX_SURFACE_SIZE;
    wick_raster *raster = wick_raster_create(&(wick_raster_def){.allocator = def.allocator}, NULL);
    wick_flat *flat = wick_flat_create(&def, NULL);
    picture drawn;
    wick_error error;
    for (int over = 0; over < 3; over++) {
        const int width = WICK_MAX_SURFACE_SIZE + (over == 1), height = WICK_MAX_SURFACE_SIZE + (over == 2);
        assert_false(wick_raster_draw(raster, &s.list,
                                      &(wick_surface){.pixels = &drawn, .width = width, .height = height}, &error));
        assert_int_equal(error.status, over ? WICK_ERROR_LIMIT : WICK_ERROR_MEMORY);
        assert_null(wick_flat_draw(flat, &s.list, &(wick_flat_target){width, height, {0}}, &error));
        assert_int_equal(error.status, over ? WICK_ERROR_LIMIT : WICK_ERROR_MEMORY);
    }
    assert_false(wick_raster_draw(
        raster, &s.list, &(wick_surface){.pixels = &drawn, .width = 1, .height = 3, .pitch = PTRDIFF_MIN}, &error));
    assert_contains(error.message, "no memory holds 3 such rows");
    assert_true(render(raster, &s.list, &drawn, NULL));
    assert_sound(wick_flat_draw(flat, &s.list, &target, NULL));
    wick_flat_destroy(flat);
    wick_raster_destroy(raster);
    assert_int_equal(counter.live_bytes, 0);

    def.max_image_size++;
    assert_null(wick_flat_create(&def, &error));
    assert_contains(error.message, "max_image_size is 16385");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_list_that_lacks_something_is_refused_by_name),
        cmocka_unit_test(a_setting_out_of_range_is_refused_by_name),
        cmocka_unit_test(wild_numbers_do_no_harm_to_this_frame_or_the_next),
        cmocka_unit_test(cameras_that_see_nothing_are_refused),
        cmocka_unit_test(the_far_plane_may_be_endless),
        cmocka_unit_test(null_materials_are_empty),
        cmocka_unit_test(a_bad_model_or_texture_is_refused_by_name),
        cmocka_unit_test(a_texture_of_the_hosts_keeps_its_handle_and_its_frames),
        cmocka_unit_test(a_texture_that_is_long_unused_gives_up_its_image),
        cmocka_unit_test(too_many_patches_or_frames_for_an_image_are_refused),
        cmocka_unit_test(the_glow_of_one_frame_leaves_no_mark_on_the_next),
        cmocka_unit_test(any_allocation_may_fail_and_the_next_frame_is_whole),
        cmocka_unit_test(the_largest_frame_is_only_short_of_memory_and_a_larger_one_is_over_the_limit),
    };
    return cmocka_run_group_tests(tests, create_materials, destroy_materials);
}
