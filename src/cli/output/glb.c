// Like the rest of Wick, this takes the processor to be little-endian.
#include "cli/output/glb.h"

#include <stdlib.h>

#include "base/box.h"
#include "base/error.h"
#include "base/srgb.h"
#include "cli/output/file.h"
#include "cli/output/png.h"
#include "io/printer.h"

// The file's JSON lists and its data grow side by side.
enum {
    PRIMITIVES,
    ACCESSORS,
    VIEWS,
    MATERIALS,
    TEXTURES,
    IMAGES,
    DATA,
    SECTION_COUNT
};

typedef struct section {
    wick_printer out;
    int count; // Of a list's items.
} section;

typedef struct stored_vertex {
    wick_vec3 position, normal, color;
    float u, v;
} stored_vertex;

static wick_printer *next_item(section *list)
{
    wick_print(&list->out, "%s", list->count++ > 0 ? "," : "");
    return &list->out;
}

static void pad(wick_printer *out, const char filler[3])
{
    wick_print_bytes(out, filler, WICK_ROUND_UP(out->length, 4) - out->length);
}

// For the data from `start` on. Returns the view's index.
static int add_view(section *sections, size_t start, bool holds_vertices)
{
    wick_printer *view = next_item(&sections[VIEWS]), *data = &sections[DATA].out;
    wick_print(view, "{\"buffer\":0,\"byteOffset\":%zu,\"byteLength\":%zu", start, data->length - start);
    if (holds_vertices) {
        wick_print(view, ",\"byteStride\":%zu", sizeof(stored_vertex));
    }
    wick_print(view, "}");
    pad(data, "\0\0");
    return sections[VIEWS].count - 1;
}

static float linear_level(uint8_t level)
{
    return level == 255 ? 1 : wick_srgb_to_linear((float)level / 255);
}

static void add_geometry(section *sections, const wick_part *part, int material)
{
    wick_printer *data = &sections[DATA].out;
    size_t start = data->length;
    wick_box box = WICK_EMPTY_BOX;
    for (const wick_vertex *at = part->vertices; at < part->vertices + part->vertex_count; at++) {
        wick_vec3 color = {linear_level(at->color[0]), linear_level(at->color[1]), linear_level(at->color[2])};
        wick_print_bytes(data, &(stored_vertex){at->position, at->normal, color, at->u, at->v}, sizeof(stored_vertex));
        box = wick_box_union(box, (wick_box){at->position, at->position});
    }
    int view = add_view(sections, start, true), first = sections[ACCESSORS].count;
    for (size_t i = 0; i < 4; i++) {
        wick_printer *accessor = next_item(&sections[ACCESSORS]);
        wick_print(accessor,
                   "{\"bufferView\":%d,\"byteOffset\":%zu,\"componentType\":5126,\"count\":%zu,\"type\":\"VEC%d\"",
                   view, i * sizeof(wick_vec3), part->vertex_count, i < 3 ? 3 : 2);
        if (i == 0) {
            wick_print(accessor, ",\"min\":[%.9g,%.9g,%.9g],\"max\":[%.9g,%.9g,%.9g]", box.low.x, box.low.y, box.low.z,
                       box.high.x, box.high.y, box.high.z);
        }
        wick_print(accessor, "}");
    }
    start = data->length;
    wick_print_bytes(data, part->indices, 3 * sizeof *part->indices * part->triangle_count);
    view = add_view(sections, start, false);
    wick_print(next_item(&sections[ACCESSORS]),
               "{\"bufferView\":%d,\"componentType\":5125,\"count\":%zu,\"type\":\"SCALAR\"}", view,
               3 * part->triangle_count);
    wick_print(next_item(&sections[PRIMITIVES]),
               "{\"attributes\":{\"POSITION\":%d,\"NORMAL\":%d,\"COLOR_0\":%d,\"TEXCOORD_0\":%d},\"indices\":%d,"
               "\"material\":%d}",
               first, first + 1, first + 2, first + 3, first + 4, material);
}

static bool add_image(section *sections, const wick_texture *texture)
{
    wick_bytes png = {0};
    bool done = wick_png_encode(wick_texture_image(texture), true, &png);
    if (done) {
        size_t start = sections[DATA].out.length;
        wick_print_bytes(&sections[DATA].out, png.data, png.size);
        int view = add_view(sections, start, false);
        wick_print(next_item(&sections[TEXTURES]), "{\"source\":%d}", sections[IMAGES].count);
        wick_print(next_item(&sections[IMAGES]), "{\"bufferView\":%d,\"mimeType\":\"image/png\"}", view);
    }
    free(png.data);
    return done;
}

static bool add_parts(section *sections, const wick_model *model)
{
    const wick_texture *written[WICK_MAX_MODEL_PARTS];
    int written_count = 0;
    const wick_part *part;
    for (int i = 0; (part = wick_model_part(model, i)); i++) {
        add_geometry(sections, part, i);
        wick_printer *material = next_item(&sections[MATERIALS]);
        wick_print(material,
                   "{\"doubleSided\":true,\"alphaMode\":\"MASK\",\"pbrMetallicRoughness\":{\"metallicFactor\":0,"
                   "\"baseColorFactor\":[%.9g,%.9g,%.9g,1]",
                   part->color.x, part->color.y, part->color.z);
        int texture = 0;
        while (texture < written_count && written[texture] != part->texture) {
            texture++;
        }
        if (part->texture) {
            if (texture == written_count && !add_image(sections, written[written_count++] = part->texture)) {
                return false;
            }
            wick_print(material, ",\"baseColorTexture\":{\"index\":%d}", texture);
        }
        wick_print(material, "}}");
    }
    return true;
}

// The header, then a chunk of JSON and one of data, each behind its length and its type.
static bool assemble(const section *sections, wick_printer *out)
{
    static const char *const keys[DATA] = {NULL, "accessors", "bufferViews", "materials", "textures", "images"};
    const wick_printer *data = &sections[DATA].out;
    wick_print(out,
               "glTF____________JSON{\"asset\":{\"version\":\"2.0\"},\"scene\":0,\"scenes\":[{\"nodes\":[0]}],"
               "\"nodes\":[{\"mesh\":0}],\"meshes\":[{\"primitives\":[%s]}],",
               sections[PRIMITIVES].out.text);
    for (int i = ACCESSORS; i < DATA; i++) {
        if (sections[i].count > 0) {
            wick_print(out, "\"%s\":[%s],", keys[i], sections[i].out.text);
        }
    }
    wick_print(out, "\"buffers\":[{\"byteLength\":%zu}]}", data->length);
    pad(out, "   ");
    size_t data_start = out->length;
    wick_print_bytes(out, (uint32_t[]){(uint32_t)data->length, 0x004e4942}, 8);
    wick_print_bytes(out, data->text, data->length);
    if (!out->failed) {
        memcpy(out->text + 4, (uint32_t[]){2, (uint32_t)out->length, (uint32_t)data_start - 20}, 12);
    }
    return !out->failed;
}

bool wick_glb_write(const wick_model *model, const char *path, wick_error *error)
{
    section sections[SECTION_COUNT] = {0};
    wick_printer file = {0};
    bool done = add_parts(sections, model);
    for (int i = 0; i < SECTION_COUNT; i++) {
        done = done && !sections[i].out.failed;
    }
    done = ((done && assemble(sections, &file)) || wick_fail_memory(error)) &&
           wick_file_write(path, file.text, file.length, error);
    for (int i = 0; i < SECTION_COUNT; i++) {
        free(sections[i].out.text);
    }
    free(file.text);
    return done;
}
