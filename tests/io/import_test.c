// What the importers share: numbers, textures, notes and the camera.
#include <sys/stat.h>

#include "io/designer_files.h"
#include "io/import/state.h"
#include "support/folder.h"

#define NAMING(name) PLIST(FACTORS(1, 771) STRING(textureFileName, name))
#define EMBEDDING(data) PLIST(FACTORS(1, 771) STRING(textureFileName, "absent.png") STRING(textureImageData, data))

#define RED_IMAGE "P6 1 1 255\n\xff\x01\x01"
#define GREEN_IMAGE "P6 1 1 255\n\x01\xff\x01"
#define RED 0xff0101ff
#define GREEN 0x01ff01ff
#define EMBEDDED 0xc8643280

static uint32_t pixel_with(const char *text, const wick_load_def *def)
{
    wick_effect *effect = imported_with(text, def);
    uint32_t pixel = first_pixel(effect);
    wick_effect_destroy(effect);
    return pixel;
}

TEST(numbers_are_decimal)
{
    static const struct {
        const char *text;
        double number;
    } good[] = {{" -1.5\r\n", -1.5},
                {"+.25", 0.25},
                {"3.", 3},
                {"1.0E-4", 1e-4},
                {"1e-99999999999999999999", 0},
                {"0.10000000149011612", 0.10000000149011612},
                {"0.000000000000000000000000000000000000000000000000002e51", 2},
                {"300000000000000000000000000000000000000000000000000e-50", 3}};
    double number;
    for (size_t i = 0; i < sizeof good / sizeof *good; i++) {
        assert_true(wick_import_parse_number(good[i].text, &number));
        assert_near(number, good[i].number, 0);
    }
    static const char *const bad[] = {"", ".", "-", "1,5", "1.2.3", "0x10", "nan", "inf", "1e", "1e999", "1 2"};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        assert_false(wick_import_parse_number(bad[i], &number));
    }
}

TEST(a_texture_is_found_by_its_path_or_its_base_name)
{
    assert_int_equal(mkdir("art", 0700), 0);
    write_file("Dot.png", RED_IMAGE);
    write_file("art/Dot.png", GREEN_IMAGE);
    write_file("star", GREEN_IMAGE);
    assert_int_equal(pixel_with(NAMING("art\\Dot.png"), NULL), GREEN);
    assert_int_equal(pixel_with(NAMING("art/dot"), NULL), GREEN);
    assert_int_equal(pixel_with(NAMING("Dot.png"), &(wick_load_def){.folder = "art"}), GREEN);
    assert_int_equal(pixel_with(NAMING("star"), NULL), GREEN);
    assert_int_equal(pixel_with(NAMING("other/Dot.png"), NULL), RED);
    assert_int_equal(pixel_with(NAMING("/Users/ann/art/Dot.png"), NULL), RED);
    assert_int_equal(pixel_with(NAMING("C:\\art\\DOT.PNG"), NULL), RED);
    assert_refused(NAMING("art"), "is missing");
    assert_int_equal(unlink("art/Dot.png") | rmdir("art"), 0);
}

TEST(the_file_comes_first_then_the_embedded_image_then_the_substitute)
{
    write_file("red.png", RED_IMAGE);
    write_file("green.png", GREEN_IMAGE);
    write_file("broken.png", "P6");
    wick_load_def def = {.texture = "green.png"};
    assert_int_equal(pixel_with(PLIST(STRING(textureFileName, "red.png") STRING(textureImageData, "!")), &def), RED);
    assert_int_equal(pixel_with(EMBEDDING(COLOR_PNG), &def), EMBEDDED);
    assert_int_equal(pixel_with(PEX("<texture name='broken.png' data='" COLOR_PNG "'/>"), &def), EMBEDDED);
    assert_int_equal(pixel_with(EMBEDDING("\n"), &def), GREEN);
    assert_int_equal(pixel_with(PLIST(""), &def), GREEN);
    assert_refused(NAMING("broken.png"), "cannot use the texture broken.png");
    assert_refused(NAMING("art/absent.png"), "looked in the working folder for \"absent.png\"");
    assert_refused(NAMING("smoke"), "--texture");

    wick_effect *effect = imported(PLIST(""));
    assert_string_equal(setting_at(effect, "particles.texture").as.text, "soft");
    wick_effect_destroy(effect);
    wick_error error;
    assert_null(wick_effect_load_memory(PEX(""), strlen(PEX("")), &(wick_load_def){.texture = "sfot"}, &error));
    assert_contains(error.message, "--texture: \"sfot\"");
}

static bool find_in_atlas(const char *name, wick_texture_asset *asset, void *user, wick_error *error)
{
    (void)user, (void)error;
    asset->image = (wick_image){1, 1, (const uint8_t *)"\x01\xff\x01\xff"};
    return strcmp(name, "frame") == 0;
}

TEST(a_host_with_a_callback_is_asked_and_no_file_is_read)
{
    write_file("frame.png", RED_IMAGE);
    write_file("other.png", RED_IMAGE);
    wick_load_def def = {.assets.texture = find_in_atlas};
    assert_int_equal(pixel_with(NAMING("D:\\art\\frame.png"), &def), GREEN);
    wick_error error;
    assert_null(wick_effect_load_memory(NAMING("other.png"), strlen(NAMING("other.png")), &def, &error));
    assert_contains(error.message, "asked the asset callback");
}

// One pixel, whose data inflates to 20,000 bytes.
#define SWOLLEN_PNG                                                                                                    \
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAAKklEQVR42u3BMQEAAADCoPVPbQ0PoAAA"                                 \
    "AAAAAAAAAAAAAAAAAAAAAAB4ME4gAAGDyC4SAAAAAElFTkSuQmCC"

TEST(an_embedded_image_is_known_by_its_bytes)
{
    assert_refused(EMBEDDING(SWOLLEN_PNG), "inflates to far more than its pixels need");
    assert_int_equal(pixel_with(EMBEDDING(BARE_TIFF), NULL), EMBEDDED);
    assert_int_equal(pixel_with(EMBEDDING("\n\t" GZIPPED_TIFF "\n"), NULL), EMBEDDED);
    assert_refused(EMBEDDING("iVBO*w0K"), "embedded image: its base64 is damaged at character 5");
    assert_refused(EMBEDDING("aGVsbG8="), "embedded image: it is not a readable");
    static const char *const cuts[][2] = {
        {GZIPPED_TIFF, "gzip data is damaged"}, {BARE_TIFF, "TIFF image is damaged"}, {COLOR_PNG, "cut short"}};
    for (size_t i = 0; i < sizeof cuts / sizeof *cuts; i++) {
        char text[2048];
        (void)snprintf(text, sizeof text, EMBEDDING("%.*s"), (int)strlen(cuts[i][0]) * 3 / 4, cuts[i][0]);
        assert_refused(text, cuts[i][1]);
    }
}

TEST(every_noted_key_is_named_before_any_reason_is_given)
{
    wick_import import = {.notes = json_object_new_object()};
    char key[16];
    for (int i = 0; i < 160; i++) {
        (void)snprintf(key, sizeof key, "key%d", i % 80);
        wick_import_note(&import, key, "for a reason that takes up room");
    }
    wick_error summary;
    wick_import_summarize_notes(&import, &summary);
    assert_contains(summary.message, "key0 (for a reason that takes up room), key1 (");
    assert_string_equal(strstr(summary.message, "key78"), "key78, key79");
    json_object_put(import.notes);
}

#define UNFADING REAL(finishColorRed, 1) REAL(finishColorAlpha, 1)

static void assert_frames(const char *text, double x, double y, double height, double tolerance)
{
    wick_effect *effect = imported(text);
    wick_setting target = setting_at(effect, "camera.target");
    assert_near(wick_setting_item(target, 0).as.number, x, tolerance);
    assert_near(wick_setting_item(target, 1).as.number, y, tolerance);
    assert_near(setting_at(effect, "camera.height").as.number, height, tolerance);
    wick_effect_destroy(effect);
}

TEST(the_camera_holds_the_path_unless_that_leaves_any_screen)
{
    assert_frames(PLIST(UNFADING REAL(angle, 90) REAL(speed, 50)), 0, 50, 119, 3);
    assert_frames(PLIST(UNFADING REAL(speed, 5000) REAL(maxParticles, 500)), 350, 0, 650, 150);
    // The trial run is thinned, which enlarges its sprites.
    assert_frames(PLIST(UNFADING REAL(maxParticles, 1000000) REAL(speed, 50)), 50, 0, 140, 20);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_are_decimal),
        cmocka_unit_test(a_texture_is_found_by_its_path_or_its_base_name),
        cmocka_unit_test(the_file_comes_first_then_the_embedded_image_then_the_substitute),
        cmocka_unit_test(a_host_with_a_callback_is_asked_and_no_file_is_read),
        cmocka_unit_test(an_embedded_image_is_known_by_its_bytes),
        cmocka_unit_test(every_noted_key_is_named_before_any_reason_is_given),
        cmocka_unit_test(the_camera_holds_the_path_unless_that_leaves_any_screen),
    };
    return cmocka_run_group_tests(tests, enter_shared_folder, remove_shared_folder);
}
