// Solids through OpenGL, against the CPU renderer's.
#include "draw/camera.h"
#include "draw/model.h"
#include "draw/texture.h"
#include "gl/side_by_side.h"

#define AGREEMENT 40
#define GEMS 12

typedef struct diorama {
    wick_model *gem, *floor;
    wick_solid solids[GEMS + 1];
    wick_light lights[3];
    wick_draw_list list;
} diorama;

// An octahedron, whose halves are two parts.
static wick_model *make_gem(wick_vec3 color)
{
    static const wick_vec3 tips[2][5] = {{{0, 1, 0}, {1, 0, 0}, {0, 0, 1}, {-1, 0, 0}, {0, 0, -1}},
                                         {{0, -1, 0}, {0, 0, 1}, {1, 0, 0}, {0, 0, -1}, {-1, 0, 0}}};
    static const uint32_t indices[2][12] = {{0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 1}, {1, 2, 0, 3, 2, 0, 3, 4, 0, 1, 4, 0}};
    wick_vertex vertices[2][5];
    wick_part parts[2];
    for (int half = 0; half < 2; half++) {
        for (int i = 0; i < 5; i++) {
            vertices[half][i] = (wick_vertex){tips[half][i], tips[half][i], 0, 0, {255, (uint8_t)(255 - 40 * i), 200}};
        }
        parts[half] = (wick_part){vertices[half], 5, indices[half], 4, half ? (wick_vec3){0.2f, 0.4f, 1} : color, NULL};
    }
    return wick_model_create(parts, 2, NULL, NULL);
}

// A square whose texture repeats, and has a hole.
static wick_model *make_floor(int side)
{
    uint8_t pixels[32 * 32][4];
    for (int i = 0; i < side * side; i++) {
        const int x = i % side * 32 / side, y = i / side * 32 / side;
        const bool hole = x > 4 && x < 14 && y > 18 && y < 26;
        memcpy(pixels[i], (uint8_t[]){(uint8_t)(60 + 6 * x), (uint8_t)(60 + 6 * y), 90, hole ? 0 : 255}, 4);
    }
    wick_texture *texture = wick_texture_create((wick_image){side, side, (uint8_t *)pixels}, 0, NULL, NULL);
    wick_vertex vertices[4];
    for (int i = 0; i < 4; i++) {
        const float x = i & 1 ? 4 : -4, z = i & 2 ? 4 : -4;
        vertices[i] = (wick_vertex){{x, 0, z}, {0, 1, 0}, 0.5f * x, 0.5f * z, {255, 255, 255}};
    }
    const wick_part part = {vertices, 4, (uint32_t[]){0, 1, 2, 2, 1, 3}, 2, {1, 1, 1}, texture};
    wick_model *model = wick_model_create(&part, 1, NULL, NULL);
    wick_texture_release(texture);
    return model;
}

static void look(diorama *s, wick_camera camera, bool left_handed)
{
    const wick_space space = {.left_handed = left_handed, .units_per_meter = 1};
    assert_true(wick_projection_make(&s->list.projection, &camera, &space));
}

// Gems, some of them mirrored, that cut into each other and into the floor.
static void set_diorama(diorama *s, wick_vec3 color, int texture_side)
{
    *s = (diorama){.gem = make_gem(color),
                   .floor = make_floor(texture_side),
                   .lights = {{{1, 2, 1}, {2, 1.5f, 1}, 5, 0},
                              {{-2, 1, 0}, {0.2f, 0.5f, 2}, 3, 0},
                              {{0, -1, 1}, {0, 2, 0}, 4, 0}}};
    for (int i = 0; i < GEMS; i++) {
        const float c = cosf((float)i), n = sinf((float)i), height = i % 2 ? 0.8f : -0.5f;
        s->solids[i] = (wick_solid){.model = s->gem,
                                    .position = {1.3f * c, 0.3f, 1.3f * n},
                                    .axes = {{0.6f * c, 0, 0.6f * n}, {0, height, 0}, {-0.3f * n, 0, 0.3f * c}},
                                    .color = {1, 0.9f, 0.8f},
                                    .glow = {i == 3 ? 1.0f : 0.0f, 0, 0},
                                    .ambient = {0.05f, 0.05f, 0.1f},
                                    .first_light = i % 3 == 0,
                                    .light_count = 2};
    }
    s->solids[GEMS] = (wick_solid){.model = s->floor,
                                   .axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
                                   .color = {1, 1, 1},
                                   .ambient = {0.1f, 0.1f, 0.1f},
                                   .light_count = 3};
    s->list = (wick_draw_list){
        .solids = s->solids, .solid_count = GEMS + 1, .lights = s->lights, .light_count = 3, .post.exposure = 1};
    look(s, wick_camera_perspective((wick_vec3){1, 2.5f, 4}, (wick_vec3){0}, 45), false);
}

static void clear_diorama(diorama *s)
{
    wick_model_release(s->gem);
    wick_model_release(s->floor);
}

static void solids_agree_from_every_side(void **state)
{
    diorama s;
    const wick_vec3 origin = {0};
    set_diorama(&s, (wick_vec3){1, 0.5f, 0.2f}, 32);
    assert_pair_agrees(*state, &s.list, AGREEMENT, "from above");
    look(&s, wick_camera_perspective((wick_vec3){1, -2, 3}, origin, 45), false);
    assert_pair_agrees(*state, &s.list, AGREEMENT, "from below");
    look(&s, wick_camera_perspective((wick_vec3){0.1f, 0.4f, 0.2f}, (wick_vec3){1, 0.2f, 1}, 90), false);
    assert_pair_agrees(*state, &s.list, AGREEMENT, "from among them");
    look(&s, wick_camera_orthographic((wick_vec3){0.3f, 0.5f, 0.7f}, origin, 4), false);
    assert_pair_agrees(*state, &s.list, AGREEMENT, "orthographic");
    look(&s, wick_camera_perspective((wick_vec3){1, 2.5f, 4}, origin, 45), true);
    assert_pair_agrees(*state, &s.list, AGREEMENT, "left-handed");
    clear_diorama(&s);
}

static void a_texture_of_any_size_is_drawn(void **state)
{
    diorama s;
    set_diorama(&s, (wick_vec3){1, 1, 1}, 27);
    assert_pair_agrees(*state, &s.list, 35, "an odd texture");
    clear_diorama(&s);
}

static void a_part_is_one_draw(void **state)
{
    pair *both = *state;
    diorama s;
    set_diorama(&s, (wick_vec3){1, 1, 1}, 32);
    s.list.solid_count = 1;
    pair_draw_gl(both, &s.list, 0);
    const int one = wick_gl_get_stats(both->host.gl).draw_calls;
    s.list.solid_count = GEMS;
    pair_draw_gl(both, &s.list, 0);
    assert_int_equal(wick_gl_get_stats(both->host.gl).draw_calls, one);
    clear_diorama(&s);
}

static size_t bytes_to_draw(pair *both, const wick_draw_list *list)
{
    pair_draw_gl(both, list, 0);
    return wick_gl_get_stats(both->host.gl).uploaded_bytes;
}

static void models_are_kept_only_while_used(void **state)
{
    pair *both = *state;
    diorama s;
    set_diorama(&s, (wick_vec3){0.1f, 1, 0.1f}, 16);
    const size_t first = bytes_to_draw(both, &s.list), steady = bytes_to_draw(both, &s.list);
    assert_true(steady < first);
    for (int unused = 599; unused <= 600; unused++) {
        for (int frame = 0; frame < unused; frame++) {
            stage_draw(&both->host, &(wick_draw_list){0}, (wick_gl_target){0});
        }
        assert_int_equal(bytes_to_draw(both, &s.list) > steady, unused == 600);
    }
    clear_diorama(&s);

    // These are likely to be at the addresses of the last.
    set_diorama(&s, (wick_vec3){1, 0, 1}, 16);
    assert_pair_agrees(both, &s.list, AGREEMENT, "new models");
    clear_diorama(&s);
}

static void a_lost_context_gives_the_same_picture(void **state)
{
    pair *both = *state;
    diorama s;
    set_diorama(&s, (wick_vec3){1, 1, 0}, 32);
    pair_draw_gl(both, &s.list, 0);
    both->cpu = both->gpu;
    wick_context_close(&both->host.context);
    wick_gl_lose_context(both->host.gl);
    stage_open_context(&both->host, WICK_API_GLES);
    pair_draw_gl(both, &s.list, 0);
    assert_true(pair_compare(both) > 60);
    clear_diorama(&s);
}

// A host that has a wall across the left half, nearer than every solid.
static void the_hosts_depth_hides_solids(void **state)
{
    pair *both = *state;
    diorama s;
    set_diorama(&s, (wick_vec3){1, 1, 0}, 32);
    pair_draw_cpu(both, &s.list);
    static float depths[HEIGHT][WIDTH];
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            depths[y][x] = x < WIDTH / 2 ? 0.01f : 1.0f;
            memset(both->cpu.at[y][x], 0, x < WIDTH / 2 ? 3 : 0);
        }
    }
    GLuint texture;
    GL(GENTEXTURES, GenTextures)(1, &texture);
    GL(BINDTEXTURE, BindTexture)(GL_TEXTURE_2D, texture);
    GL(TEXPARAMETERI, TexParameteri)(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    GL(TEXPARAMETERI, TexParameteri)(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    GL(TEXIMAGE2D, TexImage2D)
    (GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, WIDTH, HEIGHT, 0, GL_DEPTH_COMPONENT, GL_FLOAT, depths);
    pair_draw_gl(both, &s.list, texture);
    assert_true(pair_compare(both) >= AGREEMENT);
    clear_diorama(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(solids_agree_from_every_side), cmocka_unit_test(a_texture_of_any_size_is_drawn),
        cmocka_unit_test(a_part_is_one_draw),           cmocka_unit_test(models_are_kept_only_while_used),
        cmocka_unit_test(the_hosts_depth_hides_solids), cmocka_unit_test(a_lost_context_gives_the_same_picture),
    };
    int failures = cmocka_run_group_tests_name("OpenGL", tests, pair_open_opengl, pair_close);
    return failures + cmocka_run_group_tests_name("OpenGL ES", tests, pair_open_gles, pair_close);
}
