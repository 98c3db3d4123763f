#include <glob.h>
#include <pthread.h>

#include <assimp/cexport.h>
#include <assimp/cimport.h>
#include <assimp/postprocess.h>

#include "base/vec3.h"
#include "effect/meshes.h"
#include "support/folder.h"
#include "support/scene.h"

// An area of 6, facing +Z, with a point and a line.
#define SQUARE "v 0 0 0\nv 2 0 0\nv 2 3 0\nv 0 3 0\nf 1 2 3 4\np 1\nl 1 3\n"

#define PLY(count)                                                                                                     \
    "ply\nformat ascii 1.0\nelement vertex " count "\nproperty float x\nproperty float y\nproperty float z\n"          \
    "element face 1\nproperty list uchar int vertex_indices\nend_header\n0 0 0\n1 0 0\n0 1 0\n"

// One triangle, of (0, 0, 0), (1, 0, 0) and (0, 1, 0).
#define CORNERS "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"
#define GLTF(nodes, uri, count)                                                                                        \
    "{'asset': {'version': '2.0'}, 'scene': 0, 'scenes': [{'nodes': [0]}], 'nodes': [" nodes "], "                     \
    "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}], 'buffers': [{'byteLength': 36, 'uri': '" uri       \
    "'}], 'bufferViews': [{'buffer': 0, 'byteLength': 36}], "                                                          \
    "'accessors': [{'bufferView': 0, 'componentType': 5126, 'type': 'VEC3', 'count': " count "}]}"

// Single quotes become double ones. Returns `name`.
static const char *write_quoted(const char *name, const char *text)
{
    FILE *file = fopen(name, "wb");
    assert_non_null(file);
    for (; *text; text++) {
        fputc(*text == '\'' ? '"' : *text, file);
    }
    assert_int_equal(fclose(file), 0);
    return name;
}

static wick_effect *load(const char *path, wick_error *error)
{
    char json[2048];
    int length = snprintf(json, sizeof json,
                          "{\"wick\": 1, \"layers\": [{\"type\": \"particles\", \"name\": \"a\", \"rate\": 1000, "
                          "\"speed\": 0, \"shape\": {\"type\": \"mesh\", \"file\": \"%s\", \"fit\": 2}}]}",
                          path);
    return wick_effect_load_memory(json, (size_t)length, NULL, error);
}

// Expects the mesh to face +Z with this area, and to reach this far in x.
static void expect_mesh(const char *path, double area, double right)
{
    wick_error error;
    wick_effect *effect = load(path, &error);
    if (!effect) {
        fail_msg("%s", error.message);
    }
    const wick_triangles *mesh = wick_effect_mesh(effect, 0, NULL);
    assert_non_null(mesh);
    double sum = 0, most = -INFINITY;
    for (size_t i = 0; i < 3 * mesh->triangle_count; i++) {
        wick_vec3 corner = mesh->positions[mesh->indices[i]];
        sum += wick_vec3_cross(corner, mesh->positions[mesh->indices[i % 3 == 2 ? i - 2 : i + 1]]).z / 2;
        most = fmax(most, corner.x);
    }
    assert_near(sum, area, 1e-5);
    assert_near(most, right, 1e-5);
    wick_effect_destroy(effect);
}

TEST(every_format_gives_the_same_surface)
{
    // Assimp 5.2.4 writes binary FBX that is malformed.
    static const char *const formats[][2] = {{"gltf2", "a.gltf"}, {"glb2", "a.glb"}, {"fbxa", "b.fbx"},
                                             {"stl", "a.stl"},    {"stlb", "b.STL"}, {"ply", "a.ply"},
                                             {"plyb", "b.ply"}};
    expect_mesh(write_quoted("a.obj", SQUARE), 6, 2);
    const struct aiScene *square =
        aiImportFile(write_quoted("b.obj", "v 0 0 0\nv 2 0 0\nv 2 3 0\nv 0 3 0\nf 1 2 3 4\n"), aiProcess_Triangulate);
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++) {
        assert_int_equal(aiExportScene(square, formats[i][0], formats[i][1], 0), aiReturn_SUCCESS);
        expect_mesh(formats[i][1], 6, 2);
    }
    aiReleaseImport(square);
}

TEST(a_binary_ply_may_start_with_any_byte)
{
    for (int trial = 0; trial < 512; trial++) {
        const char *end = trial < 256 ? "\n" : "\r\n";
        FILE *file = fopen("a.ply", "wb");
        assert_non_null(file);
        fprintf(file, "ply%sformat binary_little_endian 1.0%scomment a%s", end, end, end);
        fprintf(file, "element vertex 3%sproperty float z%sproperty float x%sproperty float y%s", end, end, end, end);
        fprintf(file, "element face 1%sproperty list uchar uchar vertex_indices%send_header%s", end, end, end);
        // The first z is next to 0.
        const uint8_t data[40] = {(uint8_t)trial, [19] = 0x40, [35] = 0x40, 3, 0, 1, 2};
        assert_int_equal(fwrite(data, 1, sizeof data, file), sizeof data);
        assert_int_equal(fclose(file), 0);
        expect_mesh("a.ply", 2, 2);
    }
}

TEST(an_obj_is_read_however_it_was_saved)
{
    expect_mesh(write_quoted("a.obj", "\xef\xbb\xbf" SQUARE), 6, 2);
    expect_mesh(write_quoted("a.obj", "v 0 0 0\r\nv 2 0 0\r\nv 0 3 0\r\nf 1 2 3"), 3, 2);
    expect_mesh(write_quoted("a.obj", "v 0 0 0\rv 2 0 0\rv 0 3 0\rf -3 -2 -1\r"), 3, 2);
    expect_mesh(write_quoted("a.obj", "  v 0 0 0\n\tv 2 0 0\n  v 0 3 0\n  f 1 2 3\n"), 3, 2);
    expect_mesh(write_quoted("a.obj", "v 0 0 0 # 1 of 3\nv .5 0 0\nv 0 +4 -.0\nf 1 2 3 # 4\n"), 1, 0.5);
    expect_mesh(write_quoted("a.obj", "v\t0\t0\t0\nv\t.5\t0\t0\nv\t0\t4\t0\ng a#1\nf\t1\t2\t3\n"), 1, 0.5);
    expect_mesh(write_quoted("a.obj", "mtllib absent.mtl\nusemtl red\n" SQUARE), 6, 2);
}

TEST(nodes_place_their_meshes_and_a_mirror_keeps_the_outside)
{
    expect_mesh(write_quoted("a.gltf", GLTF("{'translation': [5, 0, 0], 'scale': [2, 2, 2], 'children': [1, 2]}, "
                                            "{'mesh': 0, 'translation': [1, 0, 0]}, {'mesh': 0, 'scale': [-1, 1, 1]}",
                                            CORNERS, "3")),
                4, 9);
}

TEST(broken_files_are_refused_with_their_cause)
{
    static const char *const cases[][3] = {
        {"a.obj", "", "empty"},
        {"a.obj", "These are words, and not a mesh.\n", "a.obj"},
        {"a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nl 1 2 3\n", "no faces"},
        {"a.obj", "v 0 0 0\nv 1 0 0\nv 2 0 0\nf 1 2 3\n", "no area"},
        {"a.obj", "v 0 0 0\nv 1 0 0\nv nan 1 0\nf 1 2 3\n", "not a finite number"},
        {"a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n", "out of range"},
        {"a.dae", SQUARE, "ends in .obj"},
        {"a.objective", SQUARE, "ends in .obj"},
        {"obj", SQUARE, "ends in .obj"},
        {"a.glb", "glTF", "cut short"},
        {"a.glb", "glTF\1\1\1\1 of another version", "not binary glTF 2"},
        {"a.gltf", "{'asset': {'version': '1.0'}}", "not glTF 2"},
        {"a.ply", "ply\nformat ascii 1.0\ncomment element a 1\n \telement vertex 9\nend_header\nelement", "cut short"},
        {"a.ply", PLY("3") "0\n", "face 0 is empty"},
        {"a.gltf", GLTF("{'mesh': 0}", "/a.bin", "3"), "in the file's folder"},
        {"a.gltf", GLTF("{'mesh': 0}", CORNERS, "-1"), "over the limit"},
        {"a.gltf", GLTF("{'children': [1]}", CORNERS, "3"), "tree"},
        {"a.fbx", SQUARE, "damaged"},
        {"a.stl", SQUARE, "damaged"},
        {"a.glb", SQUARE, "not binary glTF"},
        {"a.gltf", SQUARE, "not glTF 2"},
        {"a.ply", "ply\nformat ascii 1.0\nelement vertex 3\n", "no whole PLY header"},
        {"a.ply", PLY("3"), "cut short"},
        {"a.ply", PLY("2000000000") "3 0 1 2\n", "cut short"},
        {"a.ply", PLY("3") "3 0 1 7\n", "vertex that is not there"},
        {"a.gltf", GLTF("{'mesh': 0}", "../a.bin", "3"), "in the file's folder"},
        {"a.gltf", GLTF("{'mesh': 0}", "absent.bin", "3"), "its buffer \"absent.bin\""},
        {"a.gltf", GLTF("{'mesh': 0}", CORNERS, "2000000000"), "over the limit"},
        {"a.gltf", GLTF("{'mesh': 0, 'children': [0]}", CORNERS, "3"), "tree"},
        {"a.gltf", GLTF("{'children': [1, 1]}, {'mesh': 0}", CORNERS, "3"), "tree"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        wick_error error;
        if (load(write_quoted(cases[i][0], cases[i][1]), &error)) {
            fail_msg("this was accepted as %s: %s", cases[i][0], cases[i][1]);
        }
        assert_contains(error.message, "a.shape.file");
        assert_contains(error.message, cases[i][2]);
    }
}

static void assert_bytes_refused(const char *name, const void *bytes, size_t size, const char *cause)
{
    FILE *file = fopen(name, "wb");
    assert_true(file && fwrite(bytes, size, 1, file) == 1 && fclose(file) == 0);
    wick_error error;
    assert_null(load(name, &error));
    assert_contains(error.message, cause);
}

TEST(so_are_binary_ones)
{
    assert_bytes_refused("c.obj", "v\0 \0", 4, "save an OBJ file as UTF-8, not UTF-16");
    assert_bytes_refused("c.glb", "glTF\2\0\0\0\x15\0\0\0\0\0\0\0JSON", 20, "cut short");
    assert_bytes_refused("d.glb", "glTF\2\0\0\0\x14\0\0\0\1\0\0\0JSON", 20, "cut short");
}

// Returns NULL if each message is that of the first.
static void *fail_often(void *path)
{
    wick_error first, error;
    bool same = !load(path, &first);
    for (int i = 0; same && i < 30; i++) {
        same = !load(path, &error) && strcmp(error.message, first.message) == 0;
    }
    return same ? NULL : path;
}

TEST(two_threads_each_get_their_own_error)
{
    char paths[][8] = {"e.obj", "e.stl"};
    write_quoted(paths[0], "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n");
    write_quoted(paths[1], SQUARE);
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, fail_often, paths[0]), 0);
    void *mine = fail_often(paths[1]), *theirs = NULL;
    assert_int_equal(pthread_join(thread, &theirs), 0);
    assert_true(!mine && !theirs);
}

TEST(every_mesh_of_the_corpus_emits)
{
    glob_t found;
    if (glob(WICK_SOURCE_DIR "/../shared/corpus/obj/*/*.obj", 0, NULL, &found) != 0) {
        print_message("The corpus of meshes is absent.\n");
        skip();
    }
    for (size_t i = 0; i < found.gl_pathc; i++) {
        wick_error error;
        wick_effect *effect = load(found.gl_pathv[i], &error);
        if (!effect) {
            fail_msg("%s", error.message);
        }
        scene s = scene_with(effect, NULL, NULL);
        scene_run(&s, 0.5, 60);
        scene_read(&s, "a");
        float reach = 0;
        for (size_t j = 0; j < s.count; j++) {
            wick_vec3 p = s.particles[j].position;
            assert_true(wick_vec3_is_finite(p));
            reach = fmaxf(reach, fmaxf(fabsf(p.x), fmaxf(fabsf(p.y), fabsf(p.z))));
        }
        assert_near(reach, 0.95, 0.0501);
        scene_end(&s);
    }
    globfree(&found);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_gives_the_same_surface),
        cmocka_unit_test(a_binary_ply_may_start_with_any_byte),
        cmocka_unit_test(an_obj_is_read_however_it_was_saved),
        cmocka_unit_test(nodes_place_their_meshes_and_a_mirror_keeps_the_outside),
        cmocka_unit_test(broken_files_are_refused_with_their_cause),
        cmocka_unit_test(so_are_binary_ones),
        cmocka_unit_test(two_threads_each_get_their_own_error),
        cmocka_unit_test(every_mesh_of_the_corpus_emits),
    };
    return cmocka_run_group_tests(tests, enter_shared_folder, remove_shared_folder);
}
