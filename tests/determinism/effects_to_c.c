// Usage: effects_to_c OUTPUT EFFECT...
// Writes the definition of `test_effects`.
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include <wick/io.h>

#include "assets.h"

static void write_text(FILE *out, const char *text)
{
    fputc('"', out);
    for (; *text; text++) {
        fprintf(out, "\\%03o", (unsigned char)*text);
    }
    fputc('"', out);
}

static void write_setting(FILE *out, wick_setting setting);

static void write_items(FILE *out, wick_setting setting)
{
    bool is_object = setting.type == WICK_SETTING_OBJECT;
    fprintf(out, "wick_%s((wick_setting[]){", is_object ? "object" : "list");
    int count = 0;
    for (int i = 0; i < setting.count; i++) {
        wick_setting item = wick_setting_item(setting, i);
        if (is_object && item.is_default) {
            continue;
        }
        if (is_object) {
            fprintf(out, "\nwick_member(\"%s\", ", item.key);
        }
        write_setting(out, item);
        fputs(is_object ? "), " : ", ", out);
        count++;
    }
    // C has no empty arrays, so there is always a spare item.
    fprintf(out, "wick_default()}, %d)", count);
}

static void write_setting(FILE *out, wick_setting setting)
{
    switch (setting.type) {
    case WICK_SETTING_DEFAULT:
        fputs("wick_default()", out);
        break;
    case WICK_SETTING_FLAG:
        fprintf(out, "wick_flag(%d)", setting.as.flag);
        break;
    case WICK_SETTING_NUMBER:
        fprintf(out, "wick_number(%a)", setting.as.number);
        break;
    case WICK_SETTING_TEXT:
        fputs("wick_text(", out);
        write_text(out, setting.as.text);
        fputs(")", out);
        break;
    case WICK_SETTING_COLOR:
        fprintf(out, "wick_rgba(0x%08" PRIx32 ")", setting.as.color);
        break;
    case WICK_SETTING_LIST:
    case WICK_SETTING_OBJECT:
        write_items(out, setting);
        break;
    }
}

static bool write_function(FILE *out, int number, const char *path)
{
    wick_load_def def = wick_default_load_def();
    def.assets.texture = find_pattern;
    wick_error error;
    wick_setting whole;
    wick_effect *effect = wick_effect_load(path, &def, &error);
    bool loaded = effect && wick_effect_get(effect, "", &whole, &error);
    if (loaded) {
        fprintf(out, "\nstatic bool describe_%d(wick_effect *effect, wick_error *error)\n{\n", number);
        fputs("return wick_effect_set(effect, \"\", ", out);
        write_setting(out, whole);
        fputs(", error);\n}\n", out);
    } else {
        fprintf(stderr, "%s\n", error.message);
    }
    wick_effect_destroy(effect);
    return loaded;
}

int main(int count, char **arguments)
{
    FILE *out = count > 2 ? fopen(arguments[1], "w") : NULL;
    if (!out) {
        fputs("effects_to_c: give a file that can be written, then the effects\n", stderr);
        return 1;
    }
    bool ok = true;
    fputs("#include \"effects.h\"\n", out);
    for (int i = 2; ok && i < count; i++) {
        ok = write_function(out, i, arguments[i]);
    }
    fputs("\nconst test_effect test_effects[] = {\n", out);
    for (int i = 2; i < count; i++) {
        const char *slash = strrchr(arguments[i], '/');
        fputc('{', out);
        write_text(out, slash ? slash + 1 : arguments[i]);
        fprintf(out, ", describe_%d},\n", i);
    }
    fputs("{0},\n};\n", out);
    return fclose(out) == 0 && ok ? 0 : 1;
}
