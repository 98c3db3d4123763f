// Fails each allocation of wick_io in turn. It takes its memory from malloc and from the libraries that it uses, so the
// linker sends those calls here. The libraries' own calls of malloc are out of reach.
#include "fuzz/text.h"
#include "io/designer_files.h"
#include "io/file.h"
#include "support/sweep.h"

#define SEEDS WICK_SOURCE_DIR "/tests/fuzz/seeds/"

#define ZLIB_RAN_OUT (-4)
#define FREETYPE_RAN_OUT 0x40

// Its `live_bytes` counts blocks. NULL while the test itself runs.
static allocation_counter *watched;

static bool fails_now(void)
{
    if (!watched) {
        return false;
    }
    watched->calls++;
    bool fails = watched->calls == watched->fail_at || (watched->keep_failing && watched->calls > watched->fail_at);
    watched->failures += fails;
    return fails;
}

static void *counted(void *block, bool is_new)
{
    if (watched && block && is_new) {
        watched->live_bytes++;
    }
    return block;
}

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,bugprone-macro-parentheses)
#define WRAP(type, name, parameters, body)                                                                             \
    type __real_##name parameters;                                                                                     \
    WICK_API type __wrap_##name parameters;                                                                            \
    type __wrap_##name parameters                                                                                      \
    {                                                                                                                  \
        body;                                                                                                          \
    }
#define MAKER(name, parameters, ...)                                                                                   \
    WRAP(void *, name, parameters, return fails_now() ? NULL : __real_##name(__VA_ARGS__))
#define STEP(name, failure, parameters, ...)                                                                           \
    WRAP(int, name, parameters, return fails_now() ? failure : __real_##name(__VA_ARGS__))

// clang-format off
WRAP(void *, malloc, (size_t size), return fails_now() ? NULL : counted(__real_malloc(size), true))
WRAP(void *, calloc, (size_t count, size_t size), return fails_now() ? NULL : counted(__real_calloc(count, size), true))
WRAP(void *, realloc, (void *old, size_t size), return fails_now() ? NULL : counted(__real_realloc(old, size), !old))
WRAP(void, free, (void *block), if (watched && block) { watched->live_bytes--; } __real_free(block))
MAKER(json_object_new_object, (void), )
MAKER(json_object_new_array, (void), )
MAKER(json_object_new_string, (const char *text), text)
MAKER(json_object_new_double, (double number), number)
MAKER(json_object_new_int, (int32_t number), number)
MAKER(json_tokener_new, (void), )
MAKER(json_tokener_new_ex, (int depth), depth)
MAKER(XML_ParserCreate, (const char *encoding), encoding)
MAKER(TIFFOpenOptionsAlloc, (void), )
STEP(json_object_object_add, -1, (void *object, const char *key, void *value), object, key, value)
STEP(json_object_array_add, -1, (void *list, void *value), list, value)
STEP(inflateInit2_, ZLIB_RAN_OUT, (void *stream, int bits, const char *version, int size), stream, bits, version, size)
MAKER(FcInitLoadConfigAndFonts, (void), )
STEP(FcPatternAddString, 0, (void *pattern, const char *key, const void *text), pattern, key, text)
STEP(FcConfigSubstitute, 0, (void *config, void *pattern, int kind), config, pattern, kind)
STEP(FT_Init_FreeType, FREETYPE_RAN_OUT, (void *library), library)
STEP(FT_New_Face, FREETYPE_RAN_OUT, (void *library, const char *path, long index, void *face), library, path, index, face)
STEP(FT_New_Memory_Face, FREETYPE_RAN_OUT, (void *library, const void *bytes, long size, long index, void *face),
     library, bytes, size, index, face)
STEP(FT_Set_Char_Size, FREETYPE_RAN_OUT, (void *face, long width, long height, unsigned across, unsigned down),
     face, width, height, across, down)
STEP(FT_Load_Glyph, FREETYPE_RAN_OUT, (void *face, unsigned index, int32_t flags), face, index, flags)
STEP(FT_Outline_Render, FREETYPE_RAN_OUT, (void *library, void *outline, void *how), library, outline, how)
STEP(hb_buffer_allocation_successful, 0, (void *buffer), buffer)
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,bugprone-macro-parentheses)

typedef struct loading {
    const char *text, *assignment;
    wick_load_def def;
    char *expected; // As C, which holds the assets too.
} loading;
// clang-format on

// An import fits its camera to a trial run, which goes on with fewer particles if memory is short.
static char *code_without_camera(wick_effect *effect)
{
    assert_true(wick_effect_set(effect, "camera", wick_default(), NULL));
    char *code = wick_effect_to_c(effect, "a", NULL);
    assert_non_null(code);
    return code;
}

static void load_once(allocation_counter *memory, void *user)
{
    loading *job = user;
    wick_error error = {0};
    watched = memory;
    wick_effect *effect = wick_effect_load_memory(job->text, strlen(job->text), &job->def, &error);
    bool done = effect && (!job->assignment || wick_effect_assign(effect, job->assignment, &job->def, &error));
    size_t calls = memory->calls, fail_at = memory->fail_at;
    memory->fail_at = SIZE_MAX;
    char *code = done ? code_without_camera(effect) : NULL;
    bool is_same = !done || strcmp(code, job->expected) == 0;
    wick_json_destroy(code);
    wick_effect_destroy(effect);
    watched = NULL;
    memory->calls = calls;
    memory->fail_at = fail_at;
    if (succeeded(done, memory, &error) && !is_same) {
        fail_msg("with allocation %zu failing, it loads as another effect", fail_at);
    }
}

static void sweep_loading(const char *text, const char *assignment, wick_load_def def)
{
    wick_effect *effect = imported_with(text, &def);
    assert_true(!assignment || wick_effect_assign(effect, assignment, &def, NULL));
    loading job = {text, assignment, def, code_without_camera(effect)};
    wick_effect_destroy(effect);
    assert_true(sweep_allocations(load_once, &job) > 10);
    wick_json_destroy(job.expected);
}

static const wick_load_def with_host = {
    .assets = {.texture = any_texture, .font = any_font, .text = any_text, .mesh = any_mesh}};

static void sweep_seed(const char *path)
{
    size_t size = 0;
    char *bytes = wick_file_read(path, WICK_MAX_FILE_SIZE, &size, NULL), text[4096];
    assert_true(bytes && size < sizeof text);
    (void)snprintf(text, sizeof text, "%.*s", (int)size, bytes);
    free(bytes);
    sweep_loading(text, NULL, with_host);
}

#define PARTICLES(keys) "{\"layers\": [{\"type\": \"particles\", \"name\": \"a\", " keys "}]}"

TEST(each_format_loads_whole_or_not_at_all)
{
    sweep_seed(SEEDS "effect/json/states.json");
    sweep_seed(SEEDS "effect/libgdx/libgdx.p");
    sweep_seed(SEEDS "effect/pixi/pixi_behaviors.json");
    sweep_seed(SEEDS "effect/pixi/pixi_old.json");
    sweep_loading(PLIST(STRING(textureImageData, GZIPPED_TIFF) REAL(emissionRate, 50)), NULL, (wick_load_def){0});
    sweep_loading(PEX("<texture name='RGBA'/>" PEX_FACTORS(770, 1)), NULL, (wick_load_def){.folder = SEEDS "image"});
}

TEST(so_does_an_assignment)
{
    const char *text = PARTICLES("\"shape\": {\"type\": \"text\", \"text\": \"a\"}");
    sweep_loading(text, "a.life={\"min\": 1, \"max\": 2}", with_host);
    sweep_loading(text, "a.shape.text=\"quoted\"", with_host);
    sweep_loading(text, "a.blend=alpha", with_host);
}

TEST(so_does_each_kind_of_asset)
{
    sweep_loading(
        PARTICLES("\"textures\": [\"rgba.png\", \"palette.png\", \"baseline.jpg\", \"rgb.bmp\", "
                  "\"runs.tga\", \"frame.gif\", \"gray.pgm\", \"lzw.tiff\", \"turned.png\", \"turned.tiff\"]"),
        NULL, (wick_load_def){.folder = SEEDS "image"});
    sweep_loading(PARTICLES("\"shape\": {\"type\": \"mesh\", \"file\": \"text.ply\"}"), NULL,
                  (wick_load_def){.folder = SEEDS "mesh"});
    sweep_loading("{\"scene\": [{\"mesh\": \"embedded.glb\"}], \"layers\": []}", NULL,
                  (wick_load_def){.folder = SEEDS "mesh"});

    static const char *const files[][2] = {{"a.obj", "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl red\nf 1 2 3\n"},
                                           {"a.mtl", "newmtl red\nKd 1 0 0\nmap_Kd art/a.pgm\n"},
                                           {"a.pgm", "P5 1 1 255\nz"}};
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        write_scratch(files[i][0], files[i][1], strlen(files[i][1]));
    }
    sweep_loading("{\"scene\": [{\"mesh\": \"a.obj\"}], \"layers\": []}", NULL, (wick_load_def){.folder = scratch});

    install_small_fonts();
    sweep_loading("{\"layers\": [{\"type\": \"heat\", \"width\": 16, \"height\": 8, \"cooling\": 1, "
                  "\"sources\": [{\"text\": \"A火א。ש\", \"font\": \"latin.ttf\"}]}]}",
                  NULL, (wick_load_def){.folder = WICK_SOURCE_DIR "/tests/fuzz/fonts"});
}

typedef struct writing {
    char *(*write)(const wick_effect *effect, const char *name, wick_error *error);
    wick_effect *effect;
    char *expected;
} writing;

static void write_once(allocation_counter *memory, void *user)
{
    const writing *job = user;
    wick_error error = {0};
    watched = memory;
    char *text = job->write(job->effect, "a", &error);
    bool done = text != NULL, is_same = !text || strcmp(text, job->expected) == 0;
    wick_json_destroy(text);
    watched = NULL;
    (void)succeeded(done, memory, &error);
    assert_true(is_same);
}

static char *write_json(const wick_effect *effect, const char *name, wick_error *error)
{
    return wick_effect_to_json(effect, &(wick_write_def){.font_names = &name}, error);
}

static void sweep_writing(const char *path, char *(*write)(const wick_effect *, const char *, wick_error *))
{
    writing job = {write, wick_effect_load(path, &with_host, NULL), NULL};
    assert_non_null(job.effect);
    job.expected = write(job.effect, "a", NULL);
    assert_non_null(job.expected);
    assert_true(sweep_allocations(write_once, &job) > 1);
    wick_json_destroy(job.expected);
    wick_effect_destroy(job.effect);
}

TEST(each_writer_gives_all_or_nothing)
{
    sweep_writing(SEEDS "effect/json/grids.json", write_json);
    sweep_writing(SEEDS "effect/json/grids.json", wick_effect_to_c);
    sweep_writing(SEEDS "effect/json/heat.json", wick_effect_to_heat_header);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_format_loads_whole_or_not_at_all),
        cmocka_unit_test(so_does_an_assignment),
        cmocka_unit_test(so_does_each_kind_of_asset),
        cmocka_unit_test(each_writer_gives_all_or_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
