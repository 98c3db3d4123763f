// The limits on files, images, meshes and texts, from both sides. The large ones take gigabytes, and run only with the
// argument "all". Without a sanitizer, all of it runs under a cap on memory and time.
#include <sys/resource.h>

#include "fuzz/image.h"
#include "fuzz/text.h"
#include "io/assets.h"
#include "io/document.h"
#include "io/import/payload.h"
#include "io/printer.h"
#include "support/folder.h"
#include "support/scene.h"

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define IS_SANITIZED true
#elif defined(__has_feature)
#define IS_SANITIZED (__has_feature(address_sanitizer) || __has_feature(thread_sanitizer))
#else
#define IS_SANITIZED false
#endif

// Tries something of this size.
typedef bool attempt(size_t size, wick_error *error);

static void assert_limit(attempt *try_size, size_t limit, const char *message)
{
    wick_error error = {0};
    if (!try_size(limit, &error)) {
        fail_msg("%zu is refused: %s", limit, error.message);
    }
    assert_false(try_size(limit + 1, &error));
    assert_contains(error.message, message);
}

// Takes over the printer's text.
static bool loads(wick_printer *text, wick_error *error)
{
    wick_effect *effect = wick_effect_load_memory(text->text, text->length, &(wick_load_def){.texture = "soft"}, error);
    wick_effect_destroy(effect);
    free(text->text);
    return effect != NULL;
}

static bool parses(wick_printer *text, wick_error *error)
{
    wick_document document;
    bool parsed = wick_document_parse(&document, text->text, text->length, error);
    wick_document_release(&document);
    free(text->text);
    return parsed;
}

// `part` may have a %zu, for its number.
static void repeat(wick_printer *text, const char *part, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        wick_print(text, part, i);
    }
}

static wick_printer text_of(const char *head, const char *part, size_t count, const char *tail)
{
    wick_printer text = {0};
    wick_print(&text, "%s", head);
    repeat(&text, part, count);
    wick_print(&text, "%s", tail);
    return text;
}

static bool file_bytes(size_t size, wick_error *error)
{
    wick_printer text = {0};
    wick_print(&text, "%*s", (int)size, "{\"layers\": []}");
    return loads(&text, error);
}

static bool nesting(size_t size, wick_error *error)
{
    wick_printer text = text_of("", "[", size, "1");
    repeat(&text, "]", size);
    return parses(&text, error);
}

static bool keys(size_t size, wick_error *error)
{
    wick_printer text = text_of("{", "\"%zu\": 1,", size, "}");
    return parses(&text, error);
}

static bool containers(size_t size, wick_error *error)
{
    wick_printer text = text_of("[", "[],", size - 1, "]");
    return parses(&text, error);
}

#define PEX_START "<particleEmitterConfig><maxParticles value='1'/>"
#define PEX_END "</particleEmitterConfig>"

static bool xml_nesting(size_t size, wick_error *error)
{
    wick_printer text = text_of(PEX_START, "<a>", size, "");
    repeat(&text, "</a>", size);
    wick_print(&text, PEX_END);
    return loads(&text, error);
}

static bool xml_keys(size_t size, wick_error *error)
{
    wick_printer text = text_of(PEX_START, "<a%zu value='1'/>", size - 1, PEX_END);
    return loads(&text, error);
}

static bool plist_keys(size_t size, wick_error *error)
{
    wick_printer text = text_of("<plist><dict><key>maxParticles</key><real>1</real>", "<key>a%zu</key><true/>",
                                size - 1, "</dict></plist>");
    return loads(&text, error);
}

static bool pixi_frames(size_t size, wick_error *error)
{
    wick_printer text = text_of("{lifetime: {min: 1, max: 1}, behaviors: [{type: 'textureRandom', config: {textures: [",
                                "'a%zu',", size, "]}}]}");
    return loads(&text, error);
}

// Each layer has 64 names but the last, which has the rest.
static bool foreign_textures(size_t size, wick_error *error)
{
    wick_printer text =
        text_of("{lifetime: {min: 1, max: 1}, behaviors: [{type: 'animatedRandom', config: {anims: [", "", 0, "");
    for (size_t i = 0; i < size; i++) {
        wick_print(&text, "%s'a%zu'%s", i % 64 == 0 ? "{textures: [" : "", i,
                   i % 64 == 63 || i + 1 == size ? "]}," : ",");
    }
    wick_print(&text, "]}}]}");
    return loads(&text, error);
}

TEST(effect_files)
{
    assert_limit(file_bytes, WICK_MAX_FILE_SIZE, "limit of 4 MiB");
    assert_limit(nesting, WICK_MAX_NESTING, "nested deeper than the limit of 16");
    assert_limit(keys, WICK_MAX_MEMBERS, "more keys than the limit of 256");
    assert_limit(containers, WICK_MAX_CONTAINERS, "more lists and objects than the limit of 200000");
    assert_limit(xml_nesting, WICK_MAX_NESTING, "nested deeper than the limit of 16");
    assert_limit(xml_keys, WICK_MAX_MEMBERS, "more keys than the limit of 256");
    assert_limit(plist_keys, WICK_MAX_MEMBERS, "more keys than the limit of 256");
    assert_limit(pixi_frames, 4096, "4097 items, over the limit of 4096");
    assert_limit(foreign_textures, 1024, "more textures than the limit of 1024");
}

// Takes over the printer's text, and pads it with zeros up to `size`.
static void save(const char *name, wick_printer text, size_t size)
{
    (void)unlink(name);
    write_file(name, text.text);
    assert_int_equal(truncate(name, (off_t)WICK_MAX(size, text.length)), 0);
    free(text.text);
}

// `files` says what has been read before.
static bool reads(wick_asset_files files, const char *name, wick_error *error)
{
    files.folder = "";
    wick_assets assets = wick_asset_files_assets(&files);
    bool read = strstr(name, ".pgm")    ? assets.texture(name, &(wick_texture_asset){0}, &files, error)
                : strstr(name, ".ttf")  ? assets.font(name, &(wick_font){0}, &files, error)
                : strstr(name, "model") ? assets.model(name, &(wick_model_asset){0}, &files, error)
                                        : assets.mesh(name, &(wick_triangles){0}, &files, error);
    wick_asset_files_release(&files);
    return read;
}

static void save_image(size_t width, size_t height, size_t size)
{
    wick_printer text = {0};
    wick_print(&text, "P5 %zu %zu 255\n", width, height);
    save("a.pgm", text, WICK_MAX(size, text.length + width * height));
}

static bool image_width(size_t size, wick_error *error)
{
    save_image(size, 1, 0);
    return reads((wick_asset_files){0}, "a.pgm", error);
}

static bool image_height(size_t size, wick_error *error)
{
    save_image(1, size, 0);
    return reads((wick_asset_files){0}, "a.pgm", error);
}

static bool all_pixels(size_t size, wick_error *error)
{
    save_image(2, 3, 0);
    return reads((wick_asset_files){.pixel_count = size - 6}, "a.pgm", error);
}

static bool all_font_bytes(size_t size, wick_error *error)
{
    write_file("a.ttf", "font");
    return reads((wick_asset_files){.font_bytes = size - 4}, "a.ttf", error);
}

static bool text_bytes(size_t size, wick_error *error)
{
    wick_printer text =
        text_of("{\"layers\": [{\"type\": \"heat\", \"cooling\": 1, \"sources\": [{\"text\": \"", "A", size, "\"}]}]}");
    return loads(&text, error);
}

// Two letters, whose ink is 409.4 times the font's size across.
static bool text_width(size_t size, wick_error *error)
{
    wick_printer text = {0};
    wick_print(&text, "{\"layers\": [{\"type\": \"heat\", \"cooling\": 1, \"sources\": [{\"text\": \"A");
    repeat(&text, " ", 583);
    wick_print(&text, "A\", \"size\": %zu}]}]}", size);
    return loads(&text, error);
}

TEST(images_and_texts)
{
    assert_limit(image_width, WICK_MAX_TEXTURE_SIZE, "8193 by 1 pixels");
    assert_limit(image_height, WICK_MAX_TEXTURE_SIZE, "1 by 8193 pixels");
    assert_limit(all_pixels, WICK_MAX_IMAGE_PIXELS, "images together are over the limit of 134217728 pixels");
    assert_limit(all_font_bytes, WICK_MAX_FONT_BYTES, "fonts together are over the limit of 256 MiB");
    install_small_fonts();
    assert_limit(text_bytes, WICK_MAX_TEXT, "1024 bytes");
    assert_limit(text_width, 20, "8598 by 15 cells; each side must be from 1 to 8192");
}

#define CORNERS "v 0 0 0\nv 1 0 0\nv 0 1 0\n"

static bool all_triangles(size_t size, wick_error *error)
{
    write_file("model.obj", CORNERS "f 1 2 3\n");
    write_file("a.obj", CORNERS "f 1 2 3\n");
    wick_asset_files before = {.triangle_count = size - 1};
    bool as_model = reads(before, "model.obj", error);
    assert_int_equal(reads(before, "a.obj", error), as_model);
    return as_model;
}

static bool face_corners(size_t size, wick_error *error)
{
    wick_printer text = {0};
    for (size_t i = 0; i < size; i++) {
        wick_print(&text, "v %zu %zu 0\n", i, i * i);
    }
    wick_print(&text, "f");
    for (size_t i = 1; i <= size; i++) {
        wick_print(&text, " %zu", i);
    }
    save("a.obj", text, 0);
    return reads((wick_asset_files){0}, "a.obj", error);
}

// Mesh 0 has 4096 triangles, and mesh 1 has one. Takes over the printer's text, which lists the nodes.
static bool reads_nodes(wick_printer nodes, wick_error *error)
{
    wick_printer text = {0};
    wick_print(&text,
               "{\"asset\": {\"version\": \"2.0\"}, \"scene\": 0, \"scenes\": [{\"nodes\": [0]}], \"nodes\": [%s], "
               "\"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0}}]}, "
               "{\"primitives\": [{\"attributes\": {\"POSITION\": 1}}]}], "
               "\"buffers\": [{\"byteLength\": 147456, \"uri\": \"a.bin\"}], "
               "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": 147456}], \"accessors\": ["
               "{\"bufferView\": 0, \"componentType\": 5126, \"type\": \"VEC3\", \"count\": 12288}, "
               "{\"bufferView\": 0, \"componentType\": 5126, \"type\": \"VEC3\", \"count\": 3}]}",
               nodes.text);
    free(nodes.text);
    save("a.gltf", text, 0);
    save("a.bin", text_of("", "", 0, ""), 147456);
    return reads((wick_asset_files){0}, "a.gltf", error);
}

static bool node_levels(size_t size, wick_error *error)
{
    wick_printer nodes = {0};
    for (size_t i = 1; i < size; i++) {
        wick_print(&nodes, "{\"children\": [%zu]}, ", i);
    }
    wick_print(&nodes, "{\"mesh\": 1}");
    return reads_nodes(nodes, error);
}

static bool mesh_triangles(size_t size, wick_error *error)
{
    wick_printer nodes = text_of("{\"children\": [1", "", 0, "");
    for (size_t i = 2; i <= size / 4096 + size % 4096; i++) {
        wick_print(&nodes, ", %zu", i);
    }
    wick_print(&nodes, "]}");
    repeat(&nodes, ", {\"mesh\": 0}", size / 4096);
    repeat(&nodes, ", {\"mesh\": 1}", size % 4096);
    return reads_nodes(nodes, error);
}

TEST(meshes)
{
    assert_limit(all_triangles, WICK_MAX_FILE_TRIANGLES, "meshes together are over the limit of 16777216 triangles");
    assert_limit(face_corners, 4096, "4097 corners, over the limit of 4096");
    assert_limit(node_levels, 256, "at most 256 levels");
    wick_error error;
    assert_false(mesh_triangles(WICK_MAX_MESH_TRIANGLES + 1, &error));
    assert_contains(error.message, "over the limit of 4194304 triangles");
}

// json-c 0.16 crashes or loses values if its memory runs out.
TEST(a_cap_on_memory_is_an_error_wherever_it_falls)
{
    FILE *status = IS_SANITIZED ? NULL : fopen("/proc/self/statm", "r");
    char pages[64] = "";
    if (!status) {
        skip();
    }
    wick_printer text = text_of("[", "{\"key\": [1.5, \"text\"]},", 20000, "{\"key\": [2, \"end\"]}]");
    assert_true(fgets(pages, sizeof pages, status) && fclose(status) == 0);
    struct rlimit before;
    assert_int_equal(getrlimit(RLIMIT_AS, &before), 0);
    bool parsed = false;
    int refusals = 0;
    for (rlim_t cap = strtoul(pages, NULL, 10) * (rlim_t)sysconf(_SC_PAGESIZE); !parsed; cap += 1 << 20) {
        wick_document document;
        wick_error error = {.status = WICK_ERROR_MEMORY};
        assert_int_equal(setrlimit(RLIMIT_AS, &(struct rlimit){cap, before.rlim_max}), 0);
        parsed = wick_document_parse(&document, text.text, text.length, &error);
        assert_int_equal(setrlimit(RLIMIT_AS, &before), 0);
        assert_int_equal(error.status, WICK_ERROR_MEMORY);
        assert_true(!parsed || wick_document_setting(&document).count == 20001);
        wick_document_release(&document);
        refusals += !parsed;
    }
    assert_true(refusals > 0);
    free(text.text);
}

static bool image_bytes(size_t size, wick_error *error)
{
    save_image(WICK_MAX_TEXTURE_SIZE, WICK_MAX_TEXTURE_SIZE, size);
    return reads((wick_asset_files){0}, "a.pgm", error);
}

static bool font_bytes(size_t size, wick_error *error)
{
    save("a.ttf", text_of("font", "", 0, ""), size);
    return reads((wick_asset_files){0}, "a.ttf", error);
}

// A binary PLY, which may have anything after its faces.
static bool mesh_bytes(size_t size, wick_error *error)
{
    static const char ply[] = "ply\nformat binary_little_endian 1.0\nelement vertex 3\nproperty uchar x\n"
                              "property uchar y\nproperty uchar z\nelement face 1\n"
                              "property list uchar uchar vertex_indices\nend_header\nAAABAAABA\3\2\1";
    save("a.ply", text_of(ply, "", 0, ""), size);
    return reads((wick_asset_files){0}, "a.ply", error);
}

static bool materials(size_t size, wick_error *error)
{
    save("a.mtl", text_of("", "newmtl m%zu\n", size, ""), 0);
    save("model.obj", text_of("mtllib a.mtl\n" CORNERS, "usemtl m%zu\nf 1 2 3\n", size, ""), 0);
    return reads((wick_asset_files){0}, "model.obj", error);
}

static bool inflated_bytes(size_t size, wick_error *error)
{
    save("zeros", text_of("", "", 0, ""), size);
    assert_int_equal(system("gzip -c zeros >zeros.gz"), 0); // NOLINT(cert-env33-c)
    uint8_t *packed = wick_asset_files_read(&(wick_asset_files){0}, "zeros.gz", WICK_MAX_FILE_SIZE, &size, NULL);
    assert_non_null(packed);
    char *text = to_base64(packed, size);
    uint8_t *bytes = wick_payload_unpack(text, &size, error);
    bool unpacked = bytes != NULL;
    free(bytes);
    free(text);
    free(packed);
    return unpacked;
}

TEST(large_files)
{
    assert_limit(image_bytes, WICK_MAX_IMAGE_FILE_SIZE, "limit of 512 MiB");
    assert_limit(font_bytes, WICK_MAX_FONT_BYTES, "limit of 256 MiB");
    assert_limit(mesh_bytes, WICK_MAX_MESH_FILE_SIZE, "limit of 512 MiB");
    assert_limit(mesh_triangles, WICK_MAX_MESH_TRIANGLES, "over the limit of 4194304 triangles");
    assert_limit(materials, WICK_MAX_MODEL_PARTS, "more materials than the limit of 4096");
    assert_limit(inflated_bytes, WICK_MAX_EMBEDDED_SIZE, "inflates to more than the limit of 64 MiB");
}

int main(int count, char **arguments)
{
    bool runs_all = count > 1 && strcmp(arguments[1], "all") == 0;
    rlim_t bytes = (rlim_t)(runs_all ? 2048 : 512) << 20, seconds = runs_all ? 120 : 20;
    if (!IS_SANITIZED && (setrlimit(RLIMIT_AS, &(struct rlimit){bytes, bytes}) != 0 ||
                          setrlimit(RLIMIT_CPU, &(struct rlimit){seconds, seconds}) != 0)) {
        return 1;
    }
    if (!runs_all) {
        cmocka_set_skip_filter("large_files");
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cap_on_memory_is_an_error_wherever_it_falls),
        cmocka_unit_test(effect_files),
        cmocka_unit_test(images_and_texts),
        cmocka_unit_test(meshes),
        cmocka_unit_test(large_files),
    };
    return cmocka_run_group_tests(tests, enter_shared_folder, remove_shared_folder);
}
