#include "io/c_assets.h"

#include <inttypes.h>
#include <stdlib.h>

#include "effect/embedded_assets.h"
#include "effect/pictures.h"
#include "effect/shapes.h"
#include "effect/states.h"
#include "effect/stencils.h"

#define BYTES_A_LINE 20
_Static_assert(WICK_EMBED_PIECE % BYTES_A_LINE == 0, "a piece is whole lines");

// Rows of `width` bytes that are `stride` apart.
typedef struct byte_rows {
    const uint8_t *first;
    size_t width, height, stride, pitch;
} byte_rows;

// Follows the start of the array's declaration.
static void print_pieces(wick_printer *printer, byte_rows rows)
{
    static const char digits[] = "0123456789abcdef";
    wick_print(printer, "[] = {\n");
    size_t count = rows.width * rows.height;
    for (size_t at = 0; at < count && !printer->failed;) {
        char line[4 * BYTES_A_LINE];
        size_t length = 0;
        for (; at < count && length < sizeof line; at++) {
            uint8_t byte = rows.first[at / rows.width * rows.pitch + at % rows.width * rows.stride];
            line[length++] = '\\';
            line[length++] = 'x';
            line[length++] = digits[byte >> 4];
            line[length++] = digits[byte & 15];
        }
        wick_print(printer, "    \"%.*s\"%s\n", (int)length, line, at % WICK_EMBED_PIECE == 0 ? "," : "");
    }
    wick_print(printer, "};\n");
}

static byte_rows rows_of(wick_image image)
{
    size_t width = 4 * (size_t)image.width;
    return (byte_rows){image.pixels, width, (size_t)image.height, 1, width};
}

// Starts an item of the array of a kind with its first string.
static void begin_item(wick_printer *printer, const char *kind, const char *array, int index, const char *name)
{
    if (index == 0) {
        wick_print(printer, "\nstatic const wick_embedded_%s %s[] = {\n", kind, array);
    }
    wick_print(printer, "    {");
    wick_print_c_string(printer, name);
}

static int end_items(wick_printer *printer, int count)
{
    wick_print(printer, "%s", count > 0 ? "};\n" : "");
    return count;
}

int wick_print_c_images(wick_printer *printer, const wick_effect *effect)
{
    const wick_texture *texture;
    for (int i = 0; (texture = wick_effect_image(effect, i, NULL)); i++) {
        wick_print(printer, "\nstatic const char *const image%d", i);
        print_pieces(printer, rows_of(wick_texture_image(texture)));
    }
    const char *name;
    int count = 0;
    for (; (texture = wick_effect_image(effect, count, &name)); count++) {
        wick_image image = wick_texture_image(texture);
        begin_item(printer, "image", "images", count, name);
        wick_print(printer, ", {%d, %d, image%d}},\n", image.width, image.height, count);
    }
    return end_items(printer, count);
}

typedef struct text_list {
    wick_embedded_text *items;
    int count;
} text_list;

static void print_text_once(wick_printer *printer, text_list *texts, wick_text_request request, byte_rows rows)
{
    wick_embedded_text text = wick_embedded_text_for(&request);
    for (int i = 0; i < texts->count; i++) {
        if (wick_embedded_texts_match(&texts->items[i], &text)) {
            return;
        }
    }
    wick_embedded_text *items = realloc(texts->items, ((size_t)texts->count + 1) * sizeof *items);
    if (!items) {
        printer->failed = true;
        return;
    }
    wick_print(printer, "\nstatic const char *const text%d", texts->count);
    print_pieces(printer, rows);
    text.pixels = (wick_embedded_pixels){(int)rows.width, (int)rows.height, NULL};
    texts->items = items;
    items[texts->count++] = text;
}

static void print_bitmaps(wick_printer *printer, text_list *texts, const wick_description *description)
{
    for (wick_shape_cursor at = {0}; wick_next_shape(description, &at);) {
        const wick_shape *shape = at.shape;
        if (shape->type == WICK_SHAPE_TEXT) {
            // Its picture is white, with the coverage as alpha.
            wick_pixel_rows rows = shape->picture->rows;
            size_t width = (size_t)rows.width;
            print_text_once(printer, texts, wick_shape_text_request(shape),
                            (byte_rows){rows.bytes + 3, width, (size_t)rows.height, 4, 4 * width});
        }
    }
    for (int i = 0; i < description->layer_count; i++) {
        const wick_grid_description *grid = &description->layers[i].grid;
        for (int j = 0; j < grid->sources.count; j++) {
            const wick_grid_source *source = &grid->sources.items[j];
            const wick_stencil *stencil = source->stencil;
            if (source->key == WICK_KEY_TEXT) {
                print_text_once(printer, texts, wick_source_text_request(grid, source),
                                (byte_rows){stencil->levels, (size_t)stencil->width, (size_t)stencil->height, 1,
                                            (size_t)stencil->pitch});
            }
        }
    }
}

int wick_print_c_texts(wick_printer *printer, const wick_description *description)
{
    static const char *const aligns[] = {"CENTER", "LEFT", "RIGHT"};
    text_list texts = {0};
    print_bitmaps(printer, &texts, description);
    if (description->states.variants) {
        print_bitmaps(printer, &texts, description->states.variants->library);
    }
    for (int i = 0; i < texts.count; i++) {
        const wick_embedded_text *text = &texts.items[i];
        begin_item(printer, "text", "texts", i, text->text);
        wick_print(printer, ", ");
        wick_print_c_string(printer, text->font_name);
        wick_print(printer, ", WICK_ALIGN_%s, ", aligns[text->align]);
        wick_print_c_float(printer, text->size);
        wick_print(printer, ", %d, %d, {%d, %d, text%d}},\n", text->width, text->height, text->pixels.width,
                   text->pixels.height, i);
    }
    free(texts.items);
    return end_items(printer, texts.count);
}

static void print_floats(wick_printer *printer, const float *numbers, int count)
{
    for (int i = 0; i < count; i++) {
        wick_print(printer, "%s", i > 0 ? ", " : "");
        wick_print_c_float(printer, numbers[i]);
    }
}

static void print_vector(wick_printer *printer, wick_vec3 vector)
{
    wick_print(printer, "{");
    print_floats(printer, (float[]){vector.x, vector.y, vector.z}, 3);
    wick_print(printer, "}");
}

// Follows the start of the array's declaration.
static void print_indices(wick_printer *printer, const uint32_t *indices, size_t triangle_count)
{
    wick_print(printer, "_indices[] = {");
    for (size_t i = 0; i < triangle_count; i++, indices += 3) {
        wick_print_c_gap(printer, i, 4, 4);
        wick_print(printer, "%" PRIu32 ", %" PRIu32 ", %" PRIu32 ",", indices[0], indices[1], indices[2]);
    }
    wick_print(printer, "\n};\n");
}

int wick_print_c_meshes(wick_printer *printer, const wick_effect *effect)
{
    const wick_triangles *mesh;
    for (int i = 0; (mesh = wick_effect_mesh(effect, i, NULL)); i++) {
        wick_print(printer, "\nstatic const wick_vec3 mesh%d_positions[] = {", i);
        for (size_t j = 0; j < mesh->position_count; j++) {
            wick_print_c_gap(printer, j, 2, 4);
            print_vector(printer, mesh->positions[j]);
            wick_print(printer, ",");
        }
        wick_print(printer, "\n};\n\nstatic const uint32_t mesh%d", i);
        print_indices(printer, mesh->indices, mesh->triangle_count);
    }
    const char *name;
    int count = 0;
    for (; (mesh = wick_effect_mesh(effect, count, &name)); count++) {
        begin_item(printer, "mesh", "meshes", count, name);
        wick_print(printer, ", {mesh%d_positions, %zu, mesh%d_indices, %zu}},\n", count, mesh->position_count, count,
                   mesh->triangle_count);
    }
    return end_items(printer, count);
}

static void print_part(wick_printer *printer, const wick_part *part, const char *name)
{
    wick_print(printer, "\nstatic const wick_vertex %s_vertices[] = {\n", name);
    for (const wick_vertex *vertex = part->vertices; vertex < part->vertices + part->vertex_count; vertex++) {
        wick_print(printer, "    {");
        print_vector(printer, vertex->position);
        wick_print(printer, ", ");
        print_vector(printer, vertex->normal);
        wick_print(printer, ", ");
        print_floats(printer, (float[]){vertex->u, vertex->v}, 2);
        wick_print(printer, ", {%d, %d, %d, 255}},\n", vertex->color[0], vertex->color[1], vertex->color[2]);
    }
    wick_print(printer, "};\n\nstatic const uint32_t %s", name);
    print_indices(printer, part->indices, part->triangle_count);
}

// A model's textures, each once.
typedef struct texture_list {
    const wick_texture *items[WICK_MAX_MODEL_PARTS];
    int count, part_count;
} texture_list;

// -1 if it is not there.
static int index_of(const texture_list *textures, const wick_texture *texture)
{
    int index = textures->count - 1;
    while (index >= 0 && textures->items[index] != texture) {
        index--;
    }
    return index;
}

static void list_textures(texture_list *textures, const wick_model *model)
{
    textures->count = textures->part_count = 0;
    for (const wick_part *part; (part = wick_model_part(model, textures->part_count)); textures->part_count++) {
        if (part->texture && index_of(textures, part->texture) < 0) {
            textures->items[textures->count++] = part->texture;
        }
    }
}

static void print_textures(wick_printer *printer, const texture_list *textures, int model)
{
    for (int i = 0; i < textures->count; i++) {
        wick_print(printer, "\nstatic const char *const model%d_texture%d", model, i);
        print_pieces(printer, rows_of(wick_texture_image(textures->items[i])));
    }
    if (textures->count > 0) {
        wick_print(printer, "\nstatic const wick_embedded_pixels model%d_textures[] = {\n", model);
    }
    for (int i = 0; i < textures->count; i++) {
        wick_image image = wick_texture_image(textures->items[i]);
        wick_print(printer, "    {%d, %d, model%d_texture%d},\n", image.width, image.height, model, i);
    }
    end_items(printer, textures->count);
}

static wick_phrase name_part(int model, int part)
{
    wick_phrase name = {0};
    wick_phrase_add(&name, "model%d_part%d", model, part);
    return name;
}

static void print_model(wick_printer *printer, const wick_model *model, const texture_list *textures, int index)
{
    print_textures(printer, textures, index);
    for (int i = 0; i < textures->part_count; i++) {
        print_part(printer, wick_model_part(model, i), name_part(index, i).text);
    }
    wick_print(printer, "\nstatic const wick_embedded_part model%d_parts[] = {\n", index);
    for (int i = 0; i < textures->part_count; i++) {
        const wick_part *part = wick_model_part(model, i);
        wick_phrase name = name_part(index, i);
        wick_print(printer, "    {{%s_vertices, %zu, %s_indices, %zu, ", name.text, part->vertex_count, name.text,
                   part->triangle_count);
        print_vector(printer, part->color);
        wick_print(printer, ", NULL}, %d},\n", index_of(textures, part->texture));
    }
    wick_print(printer, "};\n");
}

int wick_print_c_models(wick_printer *printer, const wick_effect *effect)
{
    texture_list textures;
    const wick_model *model;
    for (int i = 0; (model = wick_effect_model(effect, i, NULL)); i++) {
        list_textures(&textures, model);
        print_model(printer, model, &textures, i);
    }
    const char *name;
    int count = 0;
    for (; (model = wick_effect_model(effect, count, &name)); count++) {
        list_textures(&textures, model);
        begin_item(printer, "model", "models", count, name);
        wick_print(printer, ", model%d_parts, %d, ", count, textures.part_count);
        if (textures.count > 0) {
            wick_print(printer, "model%d_textures, %d},\n", count, textures.count);
        } else {
            wick_print(printer, "NULL, 0},\n");
        }
    }
    return end_items(printer, count);
}
