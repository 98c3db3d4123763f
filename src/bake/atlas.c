// The text that tells an engine where a flipbook's frames are.
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "bake/flipbook.h"
#include "base/error.h"
#include "effect/text.h"

typedef struct writer {
    wick_flipbook *book;
    const wick_atlas_def *def;
    size_t length;
    bool failed;
} writer;

// No piece is longer than this, as users' text goes through put_quoted.
#define PIECE_SIZE 512

static WICK_PRINTF(2, 3) void put(writer *out, const char *format, ...)
{
    wick_flipbook *book = out->book;
    out->failed = out->failed || !wick_buffer_reserve(&book->text, out->length + PIECE_SIZE, 1, &book->def.allocator);
    if (!out->failed) {
        va_list arguments;
        va_start(arguments, format);
        out->length += (size_t)vsnprintf((char *)book->text.data + out->length, PIECE_SIZE, format, arguments);
        va_end(arguments);
    }
}

// Browsers read the image's path as a URL, in which these mean something else.
#define SPECIAL_IN_URL "%#?"

// JSON and Godot read these escapes alike. The `encoded` characters are written as in a URL.
static void put_quoted(writer *out, const char *text, const char *encoded)
{
    put(out, "\"");
    for (; *text; text++) {
        if ((unsigned char)*text < ' ') {
            put(out, "\\u%04x", (unsigned)*text);
        } else if (strchr(encoded, *text)) {
            put(out, "%%%02X", (unsigned)*text);
        } else {
            put(out, "%s%c", *text == '"' || *text == '\\' ? "\\" : "", *text);
        }
    }
    put(out, "\"");
}

static wick_phrase rounded(double number)
{
    return wick_phrase_number(round(number * 1e6) / 1e6 + 0.0);
}

static const char *truth(bool value)
{
    return value ? "true" : "false";
}

static bool is_trimmed(const wick_flipbook *book, wick_flipbook_cell cell)
{
    return cell.width < book->def.surface.width || cell.height < book->def.surface.height;
}

static void put_json_frame(writer *out, int index)
{
    const wick_flipbook *book = out->book;
    wick_flipbook_cell cell = book->pages[index].cell;
    // Rounding the times rather than the delays keeps their sum exact.
    long long delay = llround(1000 * (index + 1) / out->def->fps) - llround(1000 * index / out->def->fps);
    // Phaser finds an animation's frames only under their plain numbers.
    put(out, "    \"%d\": {\"frame\": {\"x\": %d, \"y\": %d, \"w\": %d, \"h\": %d}, \"rotated\": false, ", index,
        cell.x, cell.y, cell.width, cell.height);
    put(out, "\"trimmed\": %s, \"spriteSourceSize\": {\"x\": %d, \"y\": %d, \"w\": %d, \"h\": %d}, ",
        truth(is_trimmed(book, cell)), cell.left, cell.top, cell.width, cell.height);
    put(out, "\"sourceSize\": {\"w\": %d, \"h\": %d}, \"duration\": %lld, \"anchor\": {\"x\": %s, \"y\": %s}}%s\n",
        book->def.surface.width, book->def.surface.height, WICK_MAX(delay, 1), rounded(out->def->anchor_x).text,
        rounded(out->def->anchor_y).text, index + 1 < book->def.frame_count ? "," : "");
}

static void put_json(writer *out)
{
    const wick_flipbook *book = out->book;
    const wick_surface *surface = &book->def.surface;
    const int count = book->def.frame_count;
    put(out, "{\n  \"frames\": {\n");
    for (int i = 0; i < count; i++) {
        put_json_frame(out, i);
    }
    put(out, "  },\n  \"animations\": {");
    put_quoted(out, out->def->name, "");
    for (int i = 0; i < count; i++) {
        put(out, "%s\"%d\"", i == 0 ? ": [" : ", ", i);
    }
    put(out, "]},\n  \"meta\": {\n    \"app\": \"wick\",\n    \"image\": ");
    put_quoted(out, out->def->image, SPECIAL_IN_URL);
    put(out, ",\n    \"format\": \"%s\",\n    \"size\": {\"w\": %d, \"h\": %d},\n    \"scale\": \"1\",\n",
        surface->transparent ? "RGBA8888" : "RGB888", book->width, book->height);
    put(out, "    \"premultipliedAlpha\": %s,\n    \"fps\": %s,\n    \"loop\": %s,\n    \"frameTags\": [{\"name\": ",
        truth(surface->transparent && surface->premultiplied), rounded(out->def->fps).text, truth(out->def->loops));
    put_quoted(out, out->def->name, "");
    put(out, ", \"from\": 0, \"to\": %d, \"direction\": \"forward\"}]\n  }\n}\n", count - 1);
}

// The animation is named "default", which is what an AnimatedSprite2D plays until it is told otherwise.
static void put_godot(writer *out)
{
    const wick_flipbook *book = out->book;
    const int count = book->def.frame_count, width = book->def.surface.width, height = book->def.surface.height;
    put(out, "[gd_resource type=\"SpriteFrames\" load_steps=%d format=3]\n\n[ext_resource type=\"Texture2D\" path=",
        count + 2);
    put_quoted(out, out->def->image, "");
    put(out, " id=\"1\"]\n\n");
    for (int i = 0; i < count; i++) {
        wick_flipbook_cell cell = book->pages[i].cell;
        put(out, "[sub_resource type=\"AtlasTexture\" id=\"f%d\"]\natlas = ExtResource(\"1\")\n", i);
        put(out, "region = Rect2(%d, %d, %d, %d)\n", cell.x, cell.y, cell.width, cell.height);
        if (is_trimmed(book, cell)) {
            put(out, "margin = Rect2(%d, %d, %d, %d)\n", cell.left, cell.top, width - cell.width, height - cell.height);
        }
        put(out, "filter_clip = true\n\n");
    }
    put(out, "[resource]\nresource_name = ");
    put_quoted(out, out->def->name, "");
    put(out, "\nanimations = [{\n\"frames\": [");
    for (int i = 0; i < count; i++) {
        put(out, "%s\n{\"duration\": 1.0, \"texture\": SubResource(\"f%d\")}", i > 0 ? "," : "", i);
    }
    put(out, "],\n\"loop\": %s,\n\"name\": &\"default\",\n\"speed\": %s\n}]\n", truth(out->def->loops),
        rounded(out->def->fps).text);
    put(out, "metadata/offset = Vector2(%s, %s)\n", rounded((0.5 - out->def->anchor_x) * width).text,
        rounded((0.5 - out->def->anchor_y) * height).text);
}

const char *wick_flipbook_describe(wick_flipbook *book, const wick_atlas_def *def, wick_error *error)
{
    if (!book || !book->finished || !def || !def->image || !def->name) {
        (void)wick_fail(error, WICK_ERROR_INVALID, "an atlas needs a finished flipbook, an image's path and a name");
        return NULL;
    }
    if ((unsigned)def->format > WICK_ATLAS_GODOT || !(def->fps >= 1e-6 && def->fps <= 1e6) ||
        !isfinite(def->anchor_x) || !isfinite(def->anchor_y)) {
        (void)wick_fail(error, WICK_ERROR_INVALID,
                        "an atlas cannot have format %d, %g frames a second and anchor %g, %g", (int)def->format,
                        def->fps, def->anchor_x, def->anchor_y);
        return NULL;
    }
    writer out = {.book = book, .def = def};
    (def->format == WICK_ATLAS_JSON ? put_json : put_godot)(&out);
    if (out.failed) {
        (void)wick_fail_memory(error);
        return NULL;
    }
    return book->text.data;
}
