#include "base/vec3.h"
#include "raster/models.h"
#include "support/allocator.h"

#define WIDTH 200
#define HEIGHT 120
#define FOCAL 90
#define NEAR 0.5f

static wick_vec3 along_axes(const wick_solid *solid, wick_vec3 p)
{
    return wick_vec3_step(wick_vec3_step(wick_vec3_scale(solid->axes[0], p.x), solid->axes[1], p.y), solid->axes[2],
                          p.z);
}

// Where a ray from the origin first meets a solid.
typedef struct hit {
    const wick_solid *solid;
    const wick_vertex *corners[3];
    float shares[3], z;
    bool from_behind;
} hit;

static hit cast(const wick_draw_list *list, float x, float y)
{
    const wick_vec3 ray = {(x - 0.5f * WIDTH) / FOCAL, (y - 0.5f * HEIGHT) / FOCAL, 1};
    hit best = {.z = INFINITY};
    for (const wick_solid *solid = list->solids; solid < list->solids + list->solid_count; solid++) {
        const wick_part *part = wick_model_part(solid->model, 0);
        for (size_t triangle = 0; triangle < part->triangle_count; triangle++) {
            hit next = {.solid = solid};
            wick_vec3 p[3];
            for (int i = 0; i < 3; i++) {
                next.corners[i] = part->vertices + part->indices[3 * triangle + i];
                p[i] = wick_vec3_add(solid->position, along_axes(solid, next.corners[i]->position));
            }
            wick_vec3 plane = wick_vec3_cross(wick_vec3_subtract(p[1], p[0]), wick_vec3_subtract(p[2], p[0]));
            next.z = wick_vec3_dot(plane, p[0]) / wick_vec3_dot(plane, ray);
            wick_vec3 point = wick_vec3_scale(ray, next.z);
            bool inside = next.z >= NEAR && next.z < best.z;
            for (int i = 0; i < 3 && inside; i++) {
                wick_vec3 area = wick_vec3_cross(wick_vec3_subtract(p[(i + 1) % 3], point),
                                                 wick_vec3_subtract(p[(i + 2) % 3], point));
                next.shares[i] = wick_vec3_dot(area, plane) / wick_vec3_dot(plane, plane);
                inside = next.shares[i] >= -1e-6f;
            }
            bool mirrored = wick_vec3_dot(wick_vec3_cross(solid->axes[0], solid->axes[1]), solid->axes[2]) < 0;
            next.from_behind = (wick_vec3_dot(plane, ray) > 0) != mirrored;
            best = inside ? next : best;
        }
    }
    return best;
}

static double part_of(wick_vec3 vector, int channel)
{
    return channel == 0 ? vector.x : channel == 1 ? vector.y : vector.z;
}

static double light_of(const wick_draw_list *list, const hit *at, int channel)
{
    const wick_solid *solid = at->solid;
    wick_vec3 point = solid->position, normal = {0};
    double albedo = 0;
    for (int i = 0; i < 3; i++) {
        point = wick_vec3_step(point, along_axes(solid, at->corners[i]->position), at->shares[i]);
        albedo += at->shares[i] * linear_light(at->corners[i]->color[channel]);
        for (int axis = 0; axis < 3; axis++) {
            wick_vec3 way = solid->axes[axis];
            float amount = (float)part_of(at->corners[i]->normal, axis) / wick_vec3_dot(way, way);
            normal = wick_vec3_step(normal, way, at->shares[i] * (at->from_behind ? -amount : amount));
        }
    }
    double received = part_of(solid->ambient, channel);
    for (uint32_t i = 0; i < solid->light_count; i++) {
        const wick_light *light = &list->lights[solid->first_light + i];
        wick_vec3 toward = wick_vec3_subtract(light->position, point);
        received += fmax(wick_vec3_dot(wick_vec3_normalize(normal), wick_vec3_normalize(toward)), 0) *
                    pow(fmax(1 - pow(wick_vec3_length(toward) / light->radius, 2), 0), 2) *
                    part_of(light->color, channel);
    }
    return albedo * (part_of(solid->glow, channel) + part_of(solid->color, channel) * received);
}

// A ground that runs under the camera, and two rough walls through each other, one mirrored and one seen from behind.
static scene *create_landscape(const wick_model *ground, const wick_model *wall)
{
    static const wick_light lights[] = {
        {{0, 0, 1}, {9, 9, 9}, 50, 0}, {{0.5f, -0.5f, 2}, {1.5f, 0.8f, 0.3f}, 5, 0}, {{-2, 0, 1}, {0, 0.4f, 1}, 4, 0}};
    static wick_solid solids[3];
    const wick_solid lit = {
        .color = {0.9f, 0.8f, 0.7f}, .ambient = {0.1f, 0.1f, 0.15f}, .first_light = 1, .light_count = 2};
    const wick_vec3 places[3][4] = {{{0, 0.3f, 2}, {6, 0, 0}, {0, 0, 7}, {0, -1, 0}},
                                    {{0, 0, 3}, {1.6f, 0, 1.2f}, {0, 1, 0}, {0.3f, 0, -0.4f}},
                                    {{0.5f, -0.3f, 3}, {1.6f, 0, -1.2f}, {0, 1.2f, 0}, {0.6f, 0, 0.8f}}};
    for (int i = 0; i < 3; i++) {
        solids[i] = lit;
        solids[i].model = i ? wall : ground;
        solids[i].position = places[i][0];
        memcpy(solids[i].axes, &places[i][1], sizeof solids[i].axes);
    }
    solids[2].glow = (wick_vec3){0.1f, 0, 0};
    scene *stage = scene_create(WIDTH, HEIGHT);
    scene_use_perspective(stage, FOCAL, NEAR);
    scene_set_solids(stage, solids, 3);
    stage->list.lights = lights;
    stage->list.light_count = 3;
    return stage;
}

static void solids_look_as_rays_find_them(void **state)
{
    (void)state;
    wick_model *ground = sheet_model((sheet){.side = 2, .colorful = true});
    wick_model *wall = sheet_model((sheet){.side = 4, .roughness = 1, .relief = 0.1f, .colorful = true});
    scene *stage = create_landscape(ground, wall);
    stage->surface.background[2] = 200;
    scene_draw(stage);
    int wrong = 0, covered = 0;
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            hit at = cast(&stage->list, (float)x + 0.5f, (float)y + 0.5f);
            covered += at.solid != NULL;
            for (int channel = 0; channel < 3; channel++) {
                double expected = at.solid ? srgb_level(fmin(light_of(&stage->list, &at, channel), 1))
                                           : stage->surface.background[channel];
                wrong += fabs(scene_pixel(stage, x, y)[channel] - expected) > 1;
            }
        }
    }
    assert_between(covered, WIDTH * HEIGHT / 3, WIDTH * HEIGHT * 9 / 10);
    assert_between(wrong, 0, 9); // A center that is on an outline may go either way.
    scene_destroy(stage);
    wick_model_release(ground);
    wick_model_release(wall);
}

static wick_solid glowing_square(const wick_model *model, float x, float y, float radius)
{
    return (wick_solid){
        .model = model, .position = {x, y, 5}, .axes = {{radius, 0, 0}, {0, radius, 0}, {0, 0, 1}}, .glow = {1, 1, 1}};
}

// Its edges run through pixel centers, and in the first two so do those of its triangles.
static void a_square_has_no_cracks_and_owns_its_left_and_top_edges(void **state)
{
    (void)state;
    const sheet shapes[] = {{.side = 1}, {.side = 32}, {.side = 23, .roughness = 1}, {.side = 300, .roughness = 1}};
    scene *stage = scene_create(256, 128);
    stage->surface.transparent = true;
    for (size_t i = 0; i < WICK_COUNT_OF(shapes); i++) {
        wick_model *model = sheet_model(shapes[i]);
        const float offset = i < 2 ? 0.5f : 0.25f;
        const wick_solid solid = glowing_square(model, 70 + offset, 50 + offset, 32);
        scene_set_solids(stage, &solid, 1);
        scene_draw(stage);
        for (int y = 0; y < 128; y++) {
            for (int x = 0; x < 256; x++) {
                int expected = x >= 38 && x < 102 && y >= 18 && y < 82 ? 255 : 0;
                assert_int_equal(scene_pixel(stage, x, y)[0], expected);
                assert_int_equal(scene_pixel(stage, x, y)[3], expected);
            }
        }
        wick_model_release(model);
    }
    scene_destroy(stage);
}

// Their triangles fill several slices, and of two at one distance the earlier shows.
static void each_of_thousands_of_solids_keeps_its_own_color(void **state)
{
    (void)state;
    static wick_solid solids[2][40][64];
    wick_model *model = sheet_model((sheet){.side = 3});
    for (int y = 0; y < 40; y++) {
        for (int x = 0; x < 64; x++) {
            solids[0][y][x] = solids[1][y][x] = glowing_square(model, 3 * (float)x + 1.5f, 3 * (float)y + 1.5f, 1.5f);
            solids[0][y][x].glow = (wick_vec3){(float)linear_light(4 * x), (float)linear_light(6 * y), 0};
        }
    }
    scene *stage = scene_create(192, 120);
    scene_set_solids(stage, &solids[0][0][0], sizeof solids / sizeof(wick_solid));
    assert_same_everywhere(stage);
    for (int y = 0; y < 120; y++) {
        for (int x = 0; x < 192; x++) {
            assert_memory_equal(scene_pixel(stage, x, y), ((uint8_t[]){(uint8_t)(x / 3 * 4), (uint8_t)(y / 3 * 6), 0}),
                                3);
        }
    }
    scene_destroy(stage);
    wick_model_release(model);
}

static void a_dark_solid_is_opaque_in_transparent_output_and_light_adds_to_it(void **state)
{
    (void)state;
    wick_model *model = sheet_model((sheet){.side = 1});
    wick_texture *white = white_texture();
    wick_solid solid = glowing_square(model, 16, 16, 16);
    solid.glow = (wick_vec3){0, 0.1f, 0};
    scene *stage = scene_create(64, 32);
    stage->surface.transparent = true;
    scene_set_solids(stage, &solid, 1);
    scene_add(stage, white, UPRIGHT, &(sprite){.x = 8, .y = 16, .size = 8, .color = {0.5f, 0, 0, 0}}, 1);
    scene_draw(stage);
    for (int x = 8; x < 32; x += 16) {
        assert_near(scene_pixel(stage, x, 16)[0], x == 8 ? srgb_level(0.5) : 0, 1);
        assert_near(scene_pixel(stage, x, 16)[1], srgb_level(0.1), 1);
        assert_int_equal(scene_pixel(stage, x, 16)[3], 255);
    }
    assert_int_equal(scene_pixel(stage, 40, 16)[3], 0);
    scene_destroy(stage);
    wick_texture_release(white);
    wick_model_release(model);
}

// The last texel is a hole.
static const uint8_t texels[2][2][4] = {{{255, 0, 0, 255}, {0, 255, 0, 255}}, {{0, 0, 255, 255}, {255, 255, 255, 0}}};

static void a_texture_repeats_and_shows_what_is_behind_its_holes(void **state)
{
    (void)state;
    wick_texture *texture = image_texture(2, 2, &texels[0][0][0]);
    wick_model *front = sheet_model((sheet){.side = 2, .repeats = 3, .texture = texture});
    wick_model *back = sheet_model((sheet){.side = 1});
    wick_solid solids[] = {glowing_square(front, 45, 45, 45), glowing_square(back, 45, 45, 45)};
    solids[1].position.z = 6;
    scene *stage = scene_create(90, 90);
    scene_set_solids(stage, solids, 2);
    scene_draw(stage);
    for (int y = 0; y < 90; y++) {
        for (int x = 0; x < 90; x++) {
            double right = 1 - fabs(fmod((x + 0.5) / 15 + 1.5, 2) - 1),
                   low = 1 - fabs(fmod((y + 0.5) / 15 + 1.5, 2) - 1);
            const double shares[3] = {(1 - right) * (1 - low), right * (1 - low), (1 - right) * low};
            double alpha = 1 - right * low;
            for (int channel = 0; channel < 3 && fabs(alpha - 0.5) > 1e-3; channel++) {
                assert_near(scene_pixel(stage, x, y)[channel], alpha < 0.5 ? 255 : srgb_level(shares[channel] / alpha),
                            1.2);
            }
        }
    }

    // From afar it is its mean.
    solids[0].axes[0].x = solids[0].axes[1].y = 1.3f;
    scene_draw(stage);
    for (int channel = 0; channel < 3; channel++) {
        assert_near(scene_pixel(stage, 44, 45)[channel], srgb_level(1.0 / 3), 1);
    }
    scene_destroy(stage);
    wick_model_release(front);
    wick_model_release(back);
    wick_texture_release(texture);
}

static void one_clear_texel_in_a_large_texture_is_a_hole(void **state)
{
    (void)state;
    static uint8_t pixels[512][512][4];
    memset(pixels, 255, sizeof pixels);
    pixels[7][9][3] = 0;
    wick_texture *texture = image_texture(512, 512, &pixels[0][0][0]);
    wick_model *model = sheet_model((sheet){.side = 1, .repeats = 1, .texture = texture});
    const wick_solid solid = glowing_square(model, 256, 256, 256);
    scene *stage = scene_create(16, 16);
    scene_set_solids(stage, &solid, 1);
    scene_draw(stage);
    assert_int_equal(scene_pixel(stage, 9, 7)[0], 0);
    assert_int_equal(scene_pixel(stage, 8, 7)[0], 255);
    scene_destroy(stage);
    wick_model_release(model);
    wick_texture_release(texture);
}

static void every_instruction_set_and_thread_count_gives_the_same_bytes(void **state)
{
    (void)state;
    wick_texture *holes = image_texture(2, 2, &texels[0][0][0]), *smoke = named_texture("tongue");
    wick_model *ground = sheet_model((sheet){.side = 3, .repeats = 40, .colorful = true, .texture = holes});
    wick_model *wall =
        sheet_model((sheet){.side = 100, .roughness = 1, .relief = 0.1f, .repeats = 2, .texture = smoke});
    scene *stage = create_landscape(ground, wall);
    assert_same_everywhere(stage);
    stage->list.post.bloom = 0.3f;
    stage->surface.transparent = true;
    assert_same_everywhere(stage);
    scene_destroy(stage);
    wick_model_release(ground);
    wick_model_release(wall);
    wick_texture_release(holes);
    wick_texture_release(smoke);
}

static void degenerate_and_wild_solids_are_skipped(void **state)
{
    (void)state;
    wick_model *model = sheet_model((sheet){.side = 3});
    wick_solid solids[8];
    for (int i = 0; i < 8; i++) {
        solids[i] = glowing_square(model, 0, 0, 1);
    }
    solids[0].position.x = NAN;
    solids[1].axes[0].x = INFINITY;
    solids[2].axes[0].x = solids[2].axes[1].y = 3e38f;
    solids[3].axes[0].x = 0;
    memset(solids[4].axes, 0, sizeof solids[4].axes);
    solids[5].position.z = -5;
    solids[6].glow.y = NAN;
    solids[7].position.x = 1e30f;
    scene *stage = scene_create(WIDTH, HEIGHT);
    scene_use_perspective(stage, FOCAL, NEAR);
    scene_set_solids(stage, solids, 8);
    scene_draw(stage);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        assert_memory_equal(stage->pixels + 4 * i, "\0\0\0\xff", 4);
    }
    scene_destroy(stage);
    wick_model_release(model);
}

static void any_allocation_may_fail_and_a_second_frame_needs_none(void **state)
{
    (void)state;
    wick_model *model = sheet_model((sheet){.side = 5});
    scene *stage = create_landscape(model, model);
    for (size_t fail_at = 1, failures = 1; failures > 0; fail_at++) {
        allocation_counter counter = {.fail_at = fail_at};
        wick_error error = {0};
        wick_raster *raster = wick_raster_create(&(wick_raster_def){.allocator = counting_allocator(&counter)}, &error);
        bool drawn = raster && wick_raster_draw(raster, &stage->list, &stage->surface, &error);
        failures = counter.failures;
        assert_int_equal(drawn, failures == 0);
        if (raster) {
            size_t calls = counter.calls;
            assert_true(wick_raster_draw(raster, &stage->list, &stage->surface, &error));
            assert_true(!drawn || counter.calls == calls);
        }
        wick_raster_destroy(raster);
        assert_int_equal(counter.live_bytes, 0);
    }
    scene_destroy(stage);
    wick_model_release(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(solids_look_as_rays_find_them),
        cmocka_unit_test(a_square_has_no_cracks_and_owns_its_left_and_top_edges),
        cmocka_unit_test(each_of_thousands_of_solids_keeps_its_own_color),
        cmocka_unit_test(a_dark_solid_is_opaque_in_transparent_output_and_light_adds_to_it),
        cmocka_unit_test(a_texture_repeats_and_shows_what_is_behind_its_holes),
        cmocka_unit_test(one_clear_texel_in_a_large_texture_is_a_hole),
        cmocka_unit_test(every_instruction_set_and_thread_count_gives_the_same_bytes),
        cmocka_unit_test(degenerate_and_wild_solids_are_skipped),
        cmocka_unit_test(any_allocation_may_fail_and_a_second_frame_needs_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
