// Which files an effect makes Wick read, and what comes of their bytes.
#include <sys/stat.h>

#include "fuzz/text.h"
#include "io/assets.h"
#include "io/designer_files.h"
#include "io/file.h"
#include "io/orientation.h"
#include "support/folder.h"

#define SEEDS WICK_SOURCE_DIR "/tests/fuzz/seeds/"

#define TEXTURED(name) "{\"layers\": [{\"type\": \"particles\", \"name\": \"a\", \"texture\": \"" name "\"}]}"
#define LETTERED(keys)                                                                                                 \
    "{\"layers\": [{\"type\": \"heat\", \"width\": 16, \"height\": 8, \"cooling\": 1, \"sources\": [{" keys "}]}]}"
#define SCENE(name) "{\"scene\": [{\"mesh\": \"" name "\"}], \"layers\": []}"
#define NAMING(name) PLIST(FACTORS(1, 771) STRING(textureFileName, name))

#define RED_IMAGE "P6 1 1 255\n\xff\x01\x01"
#define GREEN_IMAGE "P6 1 1 255\n\x01\xff\x01"
#define RED 0xff0101ff
#define GREEN 0x01ff01ff

static void assert_refused_with(const char *text, wick_load_def def, const char *cause)
{
    wick_error error;
    assert_null(wick_effect_load_memory(text, strlen(text), &def, &error));
    assert_contains(error.message, cause);
}

static void assert_image(const char *text, wick_load_def def, uint32_t pixel, const char *name)
{
    wick_effect *effect = imported_with(text, &def);
    const char *given = NULL;
    assert_int_equal(first_pixel(effect), pixel);
    assert_non_null(wick_effect_image(effect, 0, &given));
    assert_string_equal(given, name);
    wick_effect_destroy(effect);
}

static void add_path(const char *path, void *paths)
{
    (void)snprintf((char *)paths + strlen(paths), 64, "%s ", path);
}

TEST(a_confined_effect_reads_nothing_outside_its_folder)
{
    assert_int_equal(mkdir("in", 0700), 0);
    write_file("out.ppm", RED_IMAGE);
    write_file("in/..ppm", GREEN_IMAGE);
    write_file("in/a.obj", "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl a\nf 1 2 3\n");
    write_file("in/a.mtl", "newmtl a\nmap_Kd ..\\out.ppm\n");
    char paths[512] = "";
    wick_load_def def = {.folder = "in", .on_read = add_path, .on_read_user = paths};
    wick_effect_destroy(imported_with(SCENE("a.obj"), &def));
    assert_image(NAMING("../out.ppm"), def, RED, "../out.ppm");
    assert_string_equal(paths, "in/a.obj in/a.mtl in/../out.ppm in/../out.ppm ");

    def.confined = true;
    paths[0] = '\0';
    static const char *const escapes[] = {TEXTURED("../out.ppm"), TEXTURED("a//../../out.ppm"),
                                          TEXTURED("/out.ppm"),   TEXTURED("\\\\out.ppm"),
                                          TEXTURED("C:out.ppm"),  TEXTURED("a\\\\.. \\\\out.ppm"),
                                          SCENE("../in/a.obj"),   LETTERED("\"text\": \"A\", \"font\": \"../a.ttf\"")};
    for (size_t i = 0; i < sizeof escapes / sizeof *escapes; i++) {
        assert_refused_with(escapes[i], def, "it must be in the effect's folder, or below it");
    }
    assert_refused_with(NAMING("../out.ppm"), def, "is missing");
    assert_refused_with(SCENE("a.obj"), def, "its texture");
    assert_string_equal(paths, "in/a.obj in/a.mtl ");

    wick_effect *effect = imported_with(TEXTURED("./..ppm"), &def);
    assert_int_equal(first_pixel(effect), GREEN);
    assert_false(wick_effect_assign(effect, "a.texture=../out.ppm", &def, NULL));
    wick_effect_destroy(effect);
    assert_int_equal(unlink("in/..ppm") | unlink("in/a.obj") | unlink("in/a.mtl") | rmdir("in"), 0);
}

TEST(a_pipe_is_not_waited_for)
{
    assert_int_equal(mkfifo("pipe.obj", 0600), 0);
    assert_refused(TEXTURED("pipe.obj"), "it is a pipe or a device");
    assert_refused(SCENE("pipe.obj"), "it is a pipe or a device");
}

TEST(any_callback_keeps_wick_from_the_files)
{
    write_file("red.ppm", RED_IMAGE);
    const wick_assets hosts[] = {{.font = any_font}, {.mesh = any_mesh}};
    for (size_t i = 0; i < sizeof hosts / sizeof *hosts; i++) {
        assert_refused_with(TEXTURED("red.ppm"), (wick_load_def){.assets = hosts[i]}, "red.ppm");
        assert_refused_with(NAMING("red.ppm"), (wick_load_def){.assets = hosts[i]}, "asked the asset callback");
    }
    assert_refused_with(SCENE("colors.obj"), (wick_load_def){.assets.texture = any_texture, .folder = SEEDS "mesh"},
                        "colors.obj");
}

TEST(a_long_name_leaves_room_for_the_cause)
{
    char name[5002] = "";
    for (size_t i = 0; i + 2 < sizeof name; i += 2) {
        memcpy(name + i, "é", 3);
    }
    name[5000] = 'a';
    wick_error error;
    assert_null(wick_effect_load_memory(NULL, 9, &(wick_load_def){.name = name}, &error));
    assert_contains(error.message, "...éé");
    assert_contains(error.message, "éa: it is empty");
    assert_refused_with(TEXTURED("a.png"), (wick_load_def){.folder = name}, "its path is over the limit of 4095 bytes");
    assert_null(wick_effect_load(NULL, NULL, &error));
    assert_string_equal(error.message, "the effect's path is NULL");
    assert_null(wick_effect_load("absent.json", &(wick_load_def){.name = "torch"}, &error));
    assert_contains(error.message, "torch: No such file");
}

// Gives the pixel at `index` as 0xrrggbbaa, or 0 with an error.
static uint32_t decoded_pixel(const void *bytes, size_t size, int index, wick_error *error)
{
    wick_asset_files files = {0};
    wick_image image = {0};
    uint32_t pixel = 0;
    for (int i = 0; i < 4 && (i > 0 || wick_asset_files_decode(&files, bytes, size, &image, error)); i++) {
        pixel = pixel << 8 | image.pixels[4 * index + i];
    }
    wick_asset_files_release(&files);
    return pixel;
}

// The seeds are 7 by 5, and their pixel (x, y) is (40 x, 60 y, 16 x y) with an alpha of 255 - 30 x.
TEST(every_lossless_format_gives_the_same_pixels_and_none_when_it_is_cut)
{
    static const struct {
        const char *path;
        uint32_t pixel;
    } cases[] = {{SEEDS "image/rgba.png", 0x50b460c3}, {SEEDS "image/runs.tga", 0x50b460c3},
                 {SEEDS "image/lzw.tiff", 0x50b460c3}, {SEEDS "image/deflate.tiff", 0x50b460ff},
                 {SEEDS "image/rgb.bmp", 0x50b460ff},  {SEEDS "image/rgb.ppm", 0x50b460ff}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        size_t size = 0;
        uint8_t *bytes = wick_file_read(cases[i].path, WICK_MAX_FILE_SIZE, &size, NULL);
        assert_non_null(bytes);
        assert_int_equal(decoded_pixel(bytes, size, 3 * 7 + 2, NULL), cases[i].pixel);
        for (size_t cut = 0; cut < size / 2; cut++) {
            wick_error error = {0};
            assert_int_equal(decoded_pixel(bytes, cut, 0, &error), 0);
            assert_int_not_equal(error.status, WICK_OK);
        }
        free(bytes);
    }
}

// Each of these seeds says to turn it a quarter clockwise.
TEST(an_image_is_turned_as_its_orientation_says)
{
    // The x and y in the seed of the first two pixels, for each orientation from 0 to 9.
    static const uint32_t firsts[10][2][2] = {{{0, 0}, {1, 0}}, {{0, 0}, {1, 0}}, {{6, 0}, {5, 0}}, {{6, 4}, {5, 4}},
                                              {{0, 4}, {1, 4}}, {{0, 0}, {0, 1}}, {{0, 4}, {0, 3}}, {{6, 4}, {6, 3}},
                                              {{6, 0}, {6, 1}}, {{0, 0}, {1, 0}}};
    static const char *const paths[] = {SEEDS "image/turned.jpg", SEEDS "image/turned.png", SEEDS "image/turned.tiff"};
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        size_t size = 0, at = 0;
        uint8_t *bytes = wick_file_read(paths[i], WICK_MAX_FILE_SIZE, &size, NULL);
        assert_non_null(bytes);
        // The tag, its type and its count, in either byte order.
        while (memcmp(bytes + at, "\1\x12\0\3\0\0\0\1", 8) != 0 && memcmp(bytes + at, "\x12\1\3\0\1\0\0\0", 8) != 0) {
            assert_true(++at + 10 < size);
        }
        for (uint8_t orientation = 0; orientation < 10; orientation++) {
            bytes[at + 8 + (bytes[at] == 1)] = orientation;
            for (int index = 0; index < 2; index++) {
                const uint32_t pixel = decoded_pixel(bytes, size, index, NULL), *from = firsts[orientation][index];
                assert_near(pixel >> 24, 40 * from[0], 4);
                assert_near(pixel >> 16 & 255, 60 * from[1], 4);
            }
        }
        free(bytes);
    }
}

#define BYTES(literal) literal, sizeof(literal) - 1

// One pixel of (100, 50, 25) with an alpha of 128. `offset` is where it is, and `kind` says whether it is
// premultiplied.
#define TAG(number, value) number "\1\3\0\1\0\0\0" value "\0\0\0"
#define TIFF(offset, kind)                                                                                             \
    "II*\0\x0c\0\0\0\x64\x32\x19\x80\x08\0" TAG("\0", "\1") TAG("\1", "\1") TAG("\2", "\x08") TAG("\6", "\2")          \
        TAG("\x11", offset) TAG("\x15", "\4") TAG("\x17", "\4") TAG("\x52", kind) "\0\0\0\0"

// The same pixel, in a block that is not compressed. No checksum is read.
#define XCODE_PNG                                                                                                      \
    "\x89PNG\r\n\x1a\n\0\0\0\4CgBI\x50\0\x20\2sums\0\0\0\x0dIHDR\0\0\0\1\0\0\0\1\x08\6\0\0\0sums"                      \
    "\0\0\0\x0aIDAT\1\5\0\xfa\xff\0\x19\x32\x64\x80sums\0\0\0\0IENDsums"

TEST(a_jpeg_may_have_filling_before_its_exif_data)
{
    const char file[] = "\xff\xd8\xff\xff\xff\xe1\0\036Exif\0\0MM\0*\0\0\0\x08\0\1\1\x12\0\3\0\0\0\1\0\6\0\0";
    for (size_t size = 0; size < sizeof file; size++) {
        assert_int_equal(wick_exif_orientation((const uint8_t *)file, size), size == sizeof file - 1 ? 6 : 0);
    }
}

TEST(premultiplied_colors_are_divided)
{
    assert_int_equal(decoded_pixel(BYTES(TIFF("\x08", "\2")), 0, NULL), 0x64321980);
    assert_int_equal(decoded_pixel(BYTES(TIFF("\x08", "\1")), 0, NULL), 0xc7643280);
    assert_int_equal(decoded_pixel(BYTES(XCODE_PNG), 0, NULL), 0xc7643280);
}

TEST(images_are_told_apart_and_their_damage_is_named)
{
    // A TGA starts with the length of a comment, which may look like a PNM's P.
    uint8_t tga[18 + 'P' + 3] = {'P', 0, 2, [12] = 1, [14] = 1, [16] = 24, [18 + 'P'] = 3, 2, 1};
    assert_int_equal(decoded_pixel(tga, sizeof tga, 0, NULL), 0x010203ff);

    wick_error error = {0};
    assert_int_equal(decoded_pixel(BYTES(TIFF("\xf0", "\2")), 0, &error), 0);
    assert_contains(error.message, "the TIFF image is damaged or cut short");
    // A Huffman table of 16 times 65 codes.
    assert_int_equal(decoded_pixel(BYTES("\xff\xd8\xff\xc4\0\x13\0AAAAAAAAAAAAAAAA\xff\xd9"), 0, &error), 0);
    assert_string_equal(error.message, "the image is damaged or cut short");
}

TEST(the_closest_name_is_chosen_for_a_foreign_texture)
{
    write_file("spark.jpg", RED_IMAGE);
    write_file("spark.pngs", RED_IMAGE);
    write_file("sPARK.png", RED_IMAGE);
    write_file("SPARK.png", GREEN_IMAGE);
    write_file("spark.tga", RED_IMAGE);
    assert_image(NAMING("spark"), (wick_load_def){0}, GREEN, "SPARK.png");
    assert_image(NAMING("\\art\\spark"), (wick_load_def){0}, GREEN, "SPARK.png");
    assert_refused(NAMING("art/"), "is missing");
    assert_refused(NAMING("caf\xc3\xa9.png"), "if the name is garbled, save the effect as UTF-8");
}

TEST(an_image_that_is_no_file_gets_a_name_that_no_file_has)
{
    write_file("dot (embedded)", RED_IMAGE);
    const char *text = PLIST(FACTORS(1, 771) STRING(textureFileName, "dot") STRING(textureImageData, COLOR_PNG));
    assert_image(text, (wick_load_def){0}, 0xc8643280, "dot (embedded 2)");
    assert_image(text, (wick_load_def){.assets.font = any_font}, 0xc8643280, "dot (embedded)");
    assert_image("{lifetime: {min: 1, max: 1}, behaviors: [{type: 'textureSingle', config: {texture: "
                 "'data:image/png;base64," COLOR_PNG "'}}]}",
                 (wick_load_def){0}, 0xc8643280, "texture (embedded)");
    // A zlib stream of a gray PNM, in a block that is not compressed.
    assert_image(PLIST(FACTORS(1, 771) STRING(textureImageData, "eAEBDQDy/1A1IDIgMSAyNTUKEPARrALv")),
                 (wick_load_def){0}, 0x101010ff, "texture (embedded)");
    assert_refused(PLIST(STRING(textureImageData, "eA==eA")), "its base64 is damaged at character 3");
    assert_refused(PLIST(STRING(textureImageData, "eA~")), "its base64 is damaged at character 3");
    assert_refused(PLIST(STRING(textureImageData, "eA==")), "it is not a readable");
}

static bool give_some(const char *name, wick_texture_asset *asset, void *user, wick_error *error)
{
    (void)error;
    ++*(int *)user;
    if (strcmp(name, "green.png") == 0 || strcmp(name, "huge.png") == 0) {
        asset->image = (wick_image){name[0] == 'g' ? 1 : 9000, 1, (const uint8_t *)"\x01\xff\x01\xff"};
    }
    asset->handle = strcmp(name, "handle.png") == 0 ? 7 : 0;
    return strcmp(name, "absent.png") != 0;
}

TEST(a_host_is_asked_once_for_each_foreign_texture)
{
    int calls = 0;
    wick_load_def def = {.assets = {.texture = give_some, .user = &calls}};
    assert_image("{lifetime: {min: 1, max: 1}, behaviors: [{type: 'textureRandom', config: {textures: "
                 "['green.png', 'art/green.png', 'green']}}]}",
                 def, GREEN, "green.png");
    assert_int_equal(calls, 3);
    assert_refused_with(NAMING("art/huge.png"), def, "9000 by 1 pixels");
    assert_refused_with(NAMING("art/"), def, "is missing");

    wick_effect *effect = imported_with(PEX("<texture name='handle.png'/>" PEX_FACTORS(770, 1)), &def);
    assert_string_equal(setting_at(effect, "particles.texture").as.text, "handle.png");
    wick_error error;
    assert_null(wick_effect_to_c(effect, NULL, &error));
    assert_contains(error.message, "only the host has its pixels");
    wick_effect_destroy(effect);

    def.texture = "green.png";
    assert_image(NAMING("absent.png"), def, GREEN, "green.png");
    def.texture = "absent.png";
    assert_refused_with(NAMING("other.png"), def, "neither a stock texture nor known to the asset callback");
}

TEST(a_substitute_is_read_once_from_either_folder)
{
    char paths[512] = "";
    wick_load_def def = {.folder = SEEDS "image", .texture = "rgb.ppm"};
    assert_image(NAMING("absent.png"), def, 0x000000ff, "rgb.ppm (substitute)");
    write_file("rgb.ppm", RED_IMAGE);
    def.on_read = add_path;
    def.on_read_user = paths;
    assert_image("{lifetime: {min: 1, max: 1}, behaviors: [{type: 'textureRandom', config: {textures: ['a', 'b']}}]}",
                 def, RED, "rgb.ppm (substitute)");
    assert_string_equal(paths, "rgb.ppm ");
    write_file("rgb.ppm", "P6");
    assert_refused_with(NAMING("absent.png"), def, "cannot use the texture rgb.ppm");
}

#define NO_FONTS "<fontconfig><cachedir prefix='xdg'>.</cachedir></fontconfig>"
#define BITMAP_FONT                                                                                                    \
    "STARTFONT 2.1\nFONT a\nSIZE 8 75 75\nFONTBOUNDINGBOX 1 1 0 0\nCHARS 1\nSTARTCHAR A\nENCODING 65\nSWIDTH 1 0\n"    \
    "DWIDTH 1 0\nBBX 1 1 0 0\nBITMAP\n80\nENDCHAR\nENDFONT\n"

TEST(what_is_wrong_with_a_font_is_named)
{
    install_small_fonts();
    write_file("bitmap.ttf", BITMAP_FONT);
    assert_refused(LETTERED("\"text\": \"A\", \"font\": \"bitmap.ttf\""), "is not a readable font with outlines");
    assert_refused(LETTERED("\"text\": \"A\", \"font\": \"Latin:weight=heavyish\""), "is not one such as \":italic\"");
    assert_refused(LETTERED("\"text\": \"AZ\", \"font\": \"Latin:style=Regular\""), "no font has a glyph for U+005A Z");
    assert_refused(LETTERED("\"text\": \"火\\u0301\""), "no font has a glyph for U+706B 火");
    assert_refused(LETTERED("\"text\": \"אZש\""), "no font has a glyph for U+005A Z");
    assert_refused(LETTERED("\"text\": \"A\\n\\n\\n\\nA\", \"size\": 8192"), "it would be 4916 by 46695 pixels");
    assert_refused(LETTERED("\"text\": \"AAAAAAAAAA\", \"size\": 8192"), "it would be 56525 by 5735 pixels");

    // The first outline is a triangle. It is given more contours than the file holds.
    static const uint8_t outline[] = {0, 1, 0, 0, 0, 0, 0x02, 0x58, 0x02, 0xbc};
    size_t size = 0, at = 0;
    uint8_t *font = wick_file_read(WICK_SOURCE_DIR "/tests/fuzz/fonts/latin.ttf", WICK_MAX_FILE_SIZE, &size, NULL);
    assert_non_null(font);
    while (memcmp(font + at, outline, sizeof outline) != 0) {
        at++;
    }
    font[at] = 0x70;
    wick_load_def def = {.assets = {.font = give_font, .user = &(wick_font){font, size}}};
    assert_refused_with(LETTERED("\"text\": \"A\\u0300\", \"font\": \"a.ttf\""), def, "no font has a glyph for U+0300");
    assert_refused_with(LETTERED("\"text\": \"ABC\", \"font\": \"a.ttf\""), def, "\"Latin\" has a damaged glyph");
    free(font);

    assert_int_equal(setenv("FONTCONFIG_FILE", write_scratch("none.conf", BYTES(NO_FONTS)), 1), 0);
    assert_refused(LETTERED("\"text\": \"A\""), "no font is installed");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_confined_effect_reads_nothing_outside_its_folder),
        cmocka_unit_test(a_pipe_is_not_waited_for),
        cmocka_unit_test(any_callback_keeps_wick_from_the_files),
        cmocka_unit_test(a_long_name_leaves_room_for_the_cause),
        cmocka_unit_test(every_lossless_format_gives_the_same_pixels_and_none_when_it_is_cut),
        cmocka_unit_test(an_image_is_turned_as_its_orientation_says),
        cmocka_unit_test(a_jpeg_may_have_filling_before_its_exif_data),
        cmocka_unit_test(premultiplied_colors_are_divided),
        cmocka_unit_test(images_are_told_apart_and_their_damage_is_named),
        cmocka_unit_test(the_closest_name_is_chosen_for_a_foreign_texture),
        cmocka_unit_test(an_image_that_is_no_file_gets_a_name_that_no_file_has),
        cmocka_unit_test(a_host_is_asked_once_for_each_foreign_texture),
        cmocka_unit_test(a_substitute_is_read_once_from_either_folder),
        cmocka_unit_test(what_is_wrong_with_a_font_is_named),
    };
    return cmocka_run_group_tests(tests, enter_shared_folder, remove_shared_folder);
}
