// An effect as a C file, for a program that has the core alone.
#include <inttypes.h>

#include <wick/io.h>

#include "base/error.h"
#include "effect/text.h"
#include "io/c_assets.h"
#include "io/notation.h"

#define SIGNATURE "wick_effect *%s_create(const wick_effect_def *def, wick_error *error)"

// Constant data takes no stack, however large the effect, as nested calls of wick_list and wick_object would.
static const struct {
    const char *name, *definition;
} macros[] = {
    {"DEFAULT", " {WICK_TOKEN_DEFAULT, 0, NULL}"},
    {"FLAG", "(flag) {WICK_TOKEN_FLAG, flag, NULL}"},
    {"NUMBER", "(number) {WICK_TOKEN_NUMBER, number, NULL}"},
    {"TEXT", "(text) {WICK_TOKEN_TEXT, 0, text}"},
    {"RGBA", "(color) {WICK_TOKEN_COLOR, color, NULL}"},
    {"END", " {WICK_TOKEN_END, 0, NULL}"},
    {"LIST", "(...) {WICK_TOKEN_LIST, 0, NULL}, __VA_ARGS__, END"},
    {"EMPTY_LIST", " {WICK_TOKEN_LIST, 0, NULL}, END"},
    {"OBJECT", "(...) {WICK_TOKEN_OBJECT, 0, NULL}, __VA_ARGS__, END"},
    {"EMPTY_OBJECT", " {WICK_TOKEN_OBJECT, 0, NULL}, END"},
    {"SET", "(key, ...) {WICK_TOKEN_KEY, 0, key}, __VA_ARGS__"},
};

static void print_plain(wick_printer *printer, wick_setting setting)
{
    switch (setting.type) {
    case WICK_SETTING_FLAG:
        wick_print(printer, "FLAG(%s)", setting.as.flag ? "true" : "false");
        break;
    case WICK_SETTING_NUMBER:
        // A state's change to a scene that has been taken away is never read, so it may hold what C cannot spell.
        wick_print(printer, "NUMBER(%s)", wick_phrase_number(isfinite(setting.as.number) ? setting.as.number : 0).text);
        break;
    case WICK_SETTING_TEXT:
        wick_print(printer, "TEXT(");
        wick_print_c_string(printer, setting.as.text);
        wick_print(printer, ")");
        break;
    case WICK_SETTING_COLOR:
        wick_print(printer, "RGBA(0x%08" PRIx32 ")", setting.as.color);
        break;
    default:
        wick_print(printer, "DEFAULT");
    }
}

static const wick_notation notation = {.list = {"LIST(", ")", "EMPTY_LIST"},
                                       .object = {"OBJECT(", ")", "EMPTY_OBJECT"},
                                       .before_key = "SET(",
                                       .after_key = ", ",
                                       .after_member = ")",
                                       .indent = 4,
                                       .line_width = 116, // Leaves room for the brackets that close after an item.
                                       .print_key = wick_print_c_string,
                                       .print_plain = print_plain,
                                       .filter = wick_drop_default};

static void print_opening(wick_printer *printer, const char *name)
{
    wick_print(
        printer,
        "// An effect for Wick, written by wick convert. Compile this file with your program, and link with the\n"
        "// core library alone. Declare this after #include <wick/wick.h>, and as extern \"C\" in C++:\n"
        "//\n"
        "//     " SIGNATURE ";\n"
        "//\n"
        "// Both arguments may be NULL, and the result is NULL on failure. Use it as any other effect:\n"
        "//\n"
        "//     wick_effect *effect = %s_create(NULL, &error);\n"
        "//     wick_id id = wick_spawn(world, effect, NULL, &error);\n"
        "//     wick_effect_destroy(effect);\n"
        "#include <wick/embed.h>\n"
        "\n",
        name, name);
    for (size_t i = 0; i < WICK_COUNT_OF(macros); i++) {
        const char *macro = macros[i].name;
        wick_print(printer, "#pragma push_macro(\"%s\")\n#undef %s\n#define %s%s\n", macro, macro, macro,
                   macros[i].definition);
    }
    wick_print(printer,
               "\n#ifdef __cplusplus\nextern \"C\"\n#endif\n" SIGNATURE ";\n\n"
               "// All else is local, so that several such files can be compiled as one.\n" SIGNATURE "\n{",
               name, name);
}

static void print_closing(wick_printer *printer)
{
    wick_print(printer, "\nreturn wick_effect_create_embedded(&embedded, def, error);\n}\n\n");
    for (size_t i = 0; i < WICK_COUNT_OF(macros); i++) {
        wick_print(printer, "#pragma pop_macro(\"%s\")\n", macros[i].name);
    }
}

static void print_array(wick_printer *printer, const char *name, int count)
{
    wick_print(printer, ", %s, %d", count > 0 ? name : "NULL", count);
}

static void print_file(wick_printer *printer, const wick_effect *effect, const wick_description *description,
                       wick_setting whole, const char *name)
{
    print_opening(printer, name);
    wick_print(printer, "\nstatic const wick_token tokens[] = {");
    wick_print_lines(printer, &notation, whole);
    wick_print(printer, "};\n");

    int images = wick_print_c_images(printer, effect);
    int texts = wick_print_c_texts(printer, description);
    int meshes = wick_print_c_meshes(printer, effect);
    int models = wick_print_c_models(printer, effect);
    wick_print(printer, "\nstatic const wick_embedded embedded = {tokens");
    print_array(printer, "images", images);
    print_array(printer, "texts", texts);
    print_array(printer, "meshes", meshes);
    print_array(printer, "models", models);
    wick_print(printer, "};\n");
    print_closing(printer);
}

static bool check_pixels(const wick_effect *effect, wick_error *error)
{
    const char *name;
    const wick_texture *texture;
    for (int i = 0; (texture = wick_effect_image(effect, i, &name)); i++) {
        if (!wick_texture_image(texture).pixels) {
            return wick_fail(error, WICK_ERROR_INVALID, "\"%s\" cannot be written: only the host has its pixels",
                             wick_phrase_excerpt(name, SIZE_MAX).text);
        }
    }
    return true;
}

char *wick_effect_to_c(const wick_effect *effect, const char *name, wick_error *error)
{
    wick_description *description = wick_effect_share(effect, error);
    wick_setting whole;
    char *text = NULL;
    if (description && wick_effect_get(effect, "", &whole, error) && check_pixels(effect, error)) {
        wick_printer printer = {0};
        print_file(&printer, effect, description, whole, wick_identifier_from(name).text);
        text = wick_printer_finish(&printer, error);
    }
    wick_description_release(description);
    return text;
}
