// Like the rest of Wick, this takes the processor to be little-endian.
#include "cli/output/glb.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/box.h"
#include "base/error.h"
#include "base/srgb.h"
#include "cli/output/file.h"
#include "cli/output/png.h"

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
    FILE *stream;
    char *bytes;
    size_t size;
    int count; // Of a list's items.
} section;

typedef struct stored_vertex {
    wick_vec3 position, normal, color;
    float u, v;
} stored_vertex;

static FILE *next_item(section *list)
{
    (void)fputs(list->count++ > 0 ? "," : "", list->stream);
    return list->stream;
}

static void pad(FILE *stream, int filler)
{
    for (long size = ftell(stream); size > 0 && size % 4 != 0; size++) {
        (void)fputc(filler, stream);
    }
}

// For the data from `start` on. Returns the view's index.
static int add_view(section *sections, long start, bool holds_vertices)
{
    FILE *view = next_item(&sections[VIEWS]);
    (void)fprintf(view, "{\"buffer\":0,\"byteOffset\":%ld,\"byteLength\":%ld", start,
                  ftell(sections[DATA].stream) - start);
    (void)(holds_vertices ? fprintf(view, ",\"byteStride\":%zu}", sizeof(stored_vertex)) : fputs("}", view));
    pad(sections[DATA].stream, 0);
    return sections[VIEWS].count - 1;
}

static float linear_level(uint8_t level)
{
    return level == 255 ? 1 : wick_srgb_to_linear((float)level / 255);
}

static void add_geometry(section *sections, const wick_part *part, int material)
{
    FILE *data = sections[DATA].stream;
    long start = ftell(data);
    wick_box box = WICK_EMPTY_BOX;
    for (const wick_vertex *at = part->vertices; at < part->vertices + part->vertex_count; at++) {
        wick_vec3 color = {linear_level(at->color[0]), linear_level(at->color[1]), linear_level(at->color[2])};
        (void)fwrite(&(stored_vertex){at->position, at->normal, color, at->u, at->v}, sizeof(stored_vertex), 1, data);
        box = wick_box_union(box, (wick_box){at->position, at->position});
    }
    int view = add_view(sections, start, true), first = sections[ACCESSORS].count;
    for (size_t i = 0; i < 4; i++) {
        FILE *accessor = next_item(&sections[ACCESSORS]);
        (void)fprintf(accessor,
                      "{\"bufferView\":%d,\"byteOffset\":%zu,\"componentType\":5126,\"count\":%zu,\"type\":\"VEC%d\"",
                      view, i * sizeof(wick_vec3), part->vertex_count, i < 3 ? 3 : 2);
        if (i == 0) {
            (void)fprintf(accessor, ",\"min\":[%.9g,%.9g,%.9g],\"max\":[%.9g,%.9g,%.9g]", box.low.x, box.low.y,
                          box.low.z, box.high.x, box.high.y, box.high.z);
        }
        (void)fputc('}', accessor);
    }
    start = ftell(data);
    (void)fwrite(part->indices, 3 * sizeof *part->indices, part->triangle_count, data);
    view = add_view(sections, start, false);
    (void)fprintf(next_item(&sections[ACCESSORS]),
                  "{\"bufferView\":%d,\"componentType\":5125,\"count\":%zu,\"type\":\"SCALAR\"}", view,
                  3 * part->triangle_count);
    (void)fprintf(next_item(&sections[PRIMITIVES]),
                  "{\"attributes\":{\"POSITION\":%d,\"NORMAL\":%d,\"COLOR_0\":%d,\"TEXCOORD_0\":%d},\"indices\":%d,"
                  "\"material\":%d}",
                  first, first + 1, first + 2, first + 3, first + 4, material);
}

static bool add_image(section *sections, const wick_texture *texture)
{
    wick_bytes png = {0};
    bool done = wick_png_encode(wick_texture_image(texture), true, &png);
    if (done) {
        long start = ftell(sections[DATA].stream);
        (void)fwrite(png.data, 1, png.size, sections[DATA].stream);
        int view = add_view(sections, start, false);
        (void)fprintf(next_item(&sections[TEXTURES]), "{\"source\":%d}", sections[IMAGES].count);
        (void)fprintf(next_item(&sections[IMAGES]), "{\"bufferView\":%d,\"mimeType\":\"image/png\"}", view);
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
        FILE *material = next_item(&sections[MATERIALS]);
        (void)fprintf(material,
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
            (void)fprintf(material, ",\"baseColorTexture\":{\"index\":%d}", texture);
        }
        (void)fputs("}}", material);
    }
    return true;
}

static bool close_section(section *self)
{
    bool sound = self->stream && !ferror(self->stream);
    return self->stream && fclose(self->stream) == 0 && self->bytes && sound;
}

// The header, then a chunk of JSON and one of data, each behind its length and its type.
static bool assemble(const section *sections, section *file)
{
    static const char *const keys[DATA] = {NULL, "accessors", "bufferViews", "materials", "textures", "images"};
    FILE *out = file->stream = open_memstream(&file->bytes, &file->size);
    long data_start = 0;
    if (out) {
        (void)fputs("glTF________", out);
        (void)fprintf(out,
                      "____JSON{\"asset\":{\"version\":\"2.0\"},\"scene\":0,\"scenes\":[{\"nodes\":[0]}],\"nodes\":[{"
                      "\"mesh\":0}],"
                      "\"meshes\":[{\"primitives\":[%s]}],",
                      sections[PRIMITIVES].bytes);
        for (int i = ACCESSORS; i < DATA; i++) {
            if (sections[i].count > 0) {
                (void)fprintf(out, "\"%s\":[%s],", keys[i], sections[i].bytes);
            }
        }
        (void)fprintf(out, "\"buffers\":[{\"byteLength\":%zu}]}", sections[DATA].size);
        pad(out, ' ');
        data_start = ftell(out);
        (void)fwrite((uint32_t[]){(uint32_t)sections[DATA].size, 0x004e4942}, 4, 2, out);
        (void)fwrite(sections[DATA].bytes, 1, sections[DATA].size, out);
    }
    if (!close_section(file)) {
        return false;
    }
    memcpy(file->bytes + 4, (uint32_t[]){2, (uint32_t)file->size, (uint32_t)data_start - 20}, 12);
    return true;
}

bool wick_glb_write(const wick_model *model, const char *path, wick_error *error)
{
    section sections[SECTION_COUNT] = {0}, file = {0};
    bool done = true;
    for (int i = 0; i < SECTION_COUNT; i++) {
        sections[i].stream = open_memstream(&sections[i].bytes, &sections[i].size);
        done = done && sections[i].stream;
    }
    done = done && add_parts(sections, model);
    for (int i = 0; i < SECTION_COUNT; i++) {
        done = close_section(&sections[i]) && done;
    }
    done = ((done && assemble(sections, &file)) || wick_fail_memory(error)) &&
           wick_file_write(path, file.bytes, file.size, error);
    for (int i = 0; i < SECTION_COUNT; i++) {
        free(sections[i].bytes);
    }
    free(file.bytes);
    return done;
}
