#include <assimp/cexport.h>
#include <assimp/cimport.h>
#include <assimp/postprocess.h>

#include "support/folder.h"
#include "support/lists.h"

// A square that faces +Z, with a texture that is red above and blue below, and a green square to its right.
#define SQUARES_WITH(library, corners)                                                                                 \
    "mtllib " library "\nv -1 -1 0\nv 0 -1 0\nv 0 1 0\nv -1 1 0\nv 1 -1 0\nv 1 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"  \
    "usemtl flag\nf 1/1 2/2 3/3 4/4\nusemtl grass\nf " corners "\n"
#define SQUARES(library) SQUARES_WITH(library, "2 5 6 3")
#define MATERIALS(image) "newmtl flag\nKd 1 1 1\nmap_Kd " image "\nnewmtl grass\nKd 0 1 0"
#define FLAG "P6 1 2 255\n\xff\x01\x01\x01\x01\xff"

static wick_effect *load(const char *path, wick_error *error)
{
    char json[2048];
    int length = snprintf(json, sizeof json,
                          "{\"ambient\": 1, \"scene\": [{\"mesh\": \"%s\", \"fit\": 2}], \"layers\": []}", path);
    return wick_effect_load_memory(json, (size_t)length, NULL, error);
}

static void render(const char *path, uint8_t pixels[6][6][4])
{
    wick_error error;
    wick_effect *effect = load(path, &error);
    if (!effect) {
        fail_msg("%s", error.message);
    }
    scene s = scene_with(effect, NULL, NULL);
    wick_world_update(s.world, 0);
    wick_camera camera = wick_camera_orthographic((wick_vec3){0, 0, 5}, (wick_vec3){0}, 2);
    scene_render(&s, &camera, 6, pixels);
    scene_end(&s);
}

static void expect_color(const uint8_t pixel[4], int red, int green, int blue)
{
    assert_near(pixel[0], red, 20);
    assert_near(pixel[1], green, 20);
    assert_near(pixel[2], blue, 20);
}

static void expect_squares(const char *path)
{
    uint8_t pixels[6][6][4];
    render(path, pixels);
    expect_color(pixels[1][1], 255, 0, 0);
    expect_color(pixels[4][1], 0, 0, 255);
    expect_color(pixels[3][4], 0, 255, 0);
}

TEST(materials_and_textures_come_through_every_format_that_has_them)
{
    write_file("a.obj", SQUARES("a.mtl"));
    write_file("a.mtl", MATERIALS("a.ppm"));
    write_file("a.ppm", FLAG);
    expect_squares("a.obj");
    // Assimp 6 writes broken FBX unless every face has texture coordinates.
    write_file("mapped.obj", SQUARES_WITH("a.mtl", "2/1 5/2 6/3 3/4"));
    static const char *const formats[][3] = {
        {"gltf2", "a.gltf", "a.obj"}, {"glb2", "a.glb", "a.obj"}, {"fbxa", "a.fbx", "mapped.obj"}};
    for (size_t i = 0; i < 3; i++) {
        const struct aiScene *original = aiImportFile(formats[i][2], aiProcess_Triangulate);
        assert_int_equal(aiExportScene(original, formats[i][0], formats[i][1], 0), aiReturn_SUCCESS);
        aiReleaseImport(original);
        expect_squares(formats[i][1]);
    }
    write_file("a.mtl", MATERIALS("C:\\art\\a.ppm"));
    expect_squares("a.obj");
    write_file("a.mtl", "Kd 0 0 0\nnewmtl flag\nKd 0 0 0\nmap_Kd /art/a.ppm\nnewmtl grass\nKd 0 1 0");
    expect_squares("a.obj");
    write_file("a.mtl", "newmtl flag\nmap_Kd a.ppm\nnewmtl grass\nKd 0 1 0");
    expect_squares("a.obj");
}

TEST(a_shared_texture_is_read_once)
{
    write_file("d.obj", SQUARES("d.mtl"));
    write_file("d.mtl", MATERIALS("d.ppm") "\nmap_Kd d.ppm");
    write_file("d.ppm", FLAG);
    wick_effect *effect = load("d.obj", NULL);
    assert_non_null(effect);
    const wick_model *model = wick_effect_model(effect, 0, NULL);
    assert_non_null(wick_model_part(model, 0)->texture);
    assert_ptr_equal(wick_model_part(model, 0)->texture, wick_model_part(model, 1)->texture);
    wick_effect_destroy(effect);
}

TEST(a_texture_stays_as_it_is_stored_whatever_its_exif_data_says)
{
    write_file("e.obj", SQUARES("e.mtl"));
    write_file("e.mtl", MATERIALS(WICK_SOURCE_DIR "/tests/fuzz/seeds/image/turned.png"));
    wick_effect *effect = load("e.obj", NULL);
    assert_non_null(effect);
    assert_int_equal(wick_texture_image(wick_model_part(wick_effect_model(effect, 0, NULL), 0)->texture).width, 7);
    wick_effect_destroy(effect);
}

TEST(vertices_bring_their_colors)
{
    write_file("a.ply",
               "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n"
               "property uchar red\nproperty uchar green\nproperty uchar blue\nelement face 1\n"
               "property list uchar int vertex_indices\nend_header\n0 0 0 255 128 0\n1 0 0 255 128 0\n0 1 0 255 128 "
               "0\n3 0 1 2\n");
    write_file("b.obj", "v 0 0 0 1 0.5 0\nv 1 0 0 1 0.5 0\nv 0 1 0 1 0.5 0\nf 1 2 3\n");
    for (int i = 0; i < 2; i++) {
        uint8_t pixels[6][6][4];
        render(i ? "b.obj" : "a.ply", pixels);
        expect_color(pixels[4][1], 255, 128, 0);
    }
}

TEST(what_is_missing_or_broken_is_named)
{
    static const char *const cases[][3] = {
        {SQUARES("b.mtl"), MATERIALS("gone.png"), "its texture \"gone.png\""},
        {SQUARES("b.mtl"), MATERIALS("b.mtl"), "not a readable PNG"},
        {SQUARES("gone.mtl"), "", "its material file \"gone.mtl\""},
        {"v 0 0 0\nv 1 0 0\nl 1 2\n", "", "it has no faces"},
        {"v 0 0 0\nv 1 0 0\nv 0 1e30 0\nf 1 2 3\n", "", "beyond 1e12"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        write_file("c.obj", cases[i][0]);
        write_file("b.mtl", cases[i][1]);
        wick_error error;
        assert_null(load("c.obj", &error));
        assert_contains(error.message, "scene.0.mesh");
        assert_contains(error.message, cases[i][2]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(materials_and_textures_come_through_every_format_that_has_them),
        cmocka_unit_test(a_shared_texture_is_read_once),
        cmocka_unit_test(a_texture_stays_as_it_is_stored_whatever_its_exif_data_says),
        cmocka_unit_test(vertices_bring_their_colors),
        cmocka_unit_test(what_is_missing_or_broken_is_named),
    };
    return cmocka_run_group_tests(tests, enter_shared_folder, remove_shared_folder);
}
