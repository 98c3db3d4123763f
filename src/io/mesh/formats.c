#include "io/mesh/formats.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <json.h>

#include "base/error.h"
#include "effect/text.h"
#include "io/document.h"
#include "mesh/mesh.h"

// In all the accessors of one glTF file: positions, normals, weights, animations and so on.
#define MOST_ELEMENTS (8 * (int64_t)WICK_MAX_MESH_POSITIONS)

static bool screen_obj(const char *bytes, size_t size, wick_error *error)
{
    return !memchr(bytes, 0, size) ||
           wick_fail(error, WICK_ERROR_INVALID, "it is not plain text; save an OBJ file as UTF-8, not UTF-16");
}

// Assimp skips an indented line and a vertex with a number such as .5, and reads on into a comment.
static size_t mend_obj(const char *from, size_t size, char *to)
{
    size_t length = 0;
    char last = '\n';
    bool in_comment = false;
    for (size_t i = 0; i < size; i++) {
        bool line_begins = last == '\n' || last == '\r', word_begins = last == ' ' || last == '\t';
        in_comment = in_comment ? from[i] != '\n' && from[i] != '\r' : from[i] == '#' && (line_begins || word_begins);
        if (in_comment || (line_begins && (from[i] == ' ' || from[i] == '\t'))) {
            continue;
        }
        if (word_begins && from[i] == '.') {
            to[length++] = '0';
        }
        to[length++] = last = from[i];
    }
    return length;
}

// Assimp writes through a null pointer if a color or a map comes before any material's name.
static size_t mend_mtl(const char *from, size_t size, char *to)
{
    size_t length = (size_t)snprintf(to, WICK_MESH_MEND_EXTRA, "newmtl DefaultMaterial\n");
    memcpy(to + length, from, size);
    return length + size;
}

static bool screen_ply(const char *bytes, size_t size, wick_error *error)
{
    const char *end = strstr(bytes, "\nend_header");
    if (!end) {
        return wick_fail(error, WICK_ERROR_INVALID, "it has no whole PLY header");
    }
    size_t lines = 0;
    for (size_t i = (size_t)(end - bytes) + 1; i < size; i++) {
        lines += bytes[i] == '\n';
    }
    // An element takes a line, or at least a byte. The header's last line is counted too.
    const char *ascii = strstr(bytes, "format ascii");
    size_t room = ascii && ascii < end ? lines - 1 : size;
    for (const char *at = strstr(bytes, "element"); at && at < end; at = strstr(at + 1, "element")) {
        const char *line = at;
        while (line > bytes && (line[-1] == ' ' || line[-1] == '\t')) {
            line--;
        }
        if (line == bytes || line[-1] != '\n') {
            continue;
        }
        const char *name = at + strlen("element");
        name += strspn(name, " \t");
        unsigned long long count = strtoull(name + strcspn(name, " \t\n"), NULL, 10);
        if (count > room) {
            return wick_fail(error, WICK_ERROR_INVALID, "it is cut short: its header promises more than it holds");
        }
        room -= count;
    }
    return true;
}

// Assimp takes binary data that starts with a byte of 10 or 13 for more of the header's last line break. Such a file
// gets an element of one byte before its own, under a name that Assimp knows and has no use for.
static size_t mend_ply(const char *from, size_t size, char *to)
{
    const char *format = strstr(from, "format binary"), *last = strstr(from, "\nend_header");
    const char *header_end = strchr(last + 1, '\n');
    if (!format || format > last || !header_end || (header_end[1] != '\n' && header_end[1] != '\r')) {
        memcpy(to, from, size);
        return size;
    }
    const char *elements = strchr(format, '\n') + 1, *data = header_end + 1;
    const size_t before = (size_t)(elements - from), after = (size_t)(data - elements), rest = size - before - after;
    memcpy(to, from, before);
    char *at = to + before + snprintf(to + before, WICK_MESH_MEND_EXTRA, "element edge 1\nproperty uchar _\n");
    memcpy(at, elements, after);
    at[after] = '_';
    memcpy(at + after + 1, data, rest);
    return (size_t)(at - to) + after + 1 + rest;
}

static size_t length_of(const json_object *list)
{
    return json_object_is_type(list, json_type_array) ? json_object_array_length(list) : 0;
}

// Nodes must form trees of bounded depth, as the specification has it. Shared children would multiply without end.
static bool screen_nodes(const json_object *nodes, wick_error *error)
{
    size_t count = length_of(nodes);
    size_t *parents = calloc(count + 1, sizeof *parents); // One more than the index.
    if (!parents) {
        return wick_fail_memory(error);
    }
    bool sound = true;
    for (size_t i = 0; sound && i < count; i++) {
        const json_object *children = json_object_object_get(json_object_array_get_idx(nodes, i), "children");
        for (size_t j = 0; sound && j < length_of(children); j++) {
            uint64_t child = (uint64_t)json_object_get_int64(json_object_array_get_idx(children, j));
            sound = child < count && parents[child] == 0;
            parents[sound ? child : count] = i + 1;
        }
    }
    for (size_t i = 0; sound && i < count; i++) {
        int depth = 0;
        for (size_t above = parents[i]; sound && above > 0; above = parents[above - 1]) {
            sound = ++depth < WICK_MAX_MESH_DEPTH;
        }
    }
    free(parents);
    return sound || wick_fail(error, WICK_ERROR_INVALID, "its nodes do not form a tree of at most %d levels",
                              WICK_MAX_MESH_DEPTH);
}

static bool screen_document(const json_object *root, wick_error *error)
{
    const char *version =
        json_object_get_string(json_object_object_get(json_object_object_get(root, "asset"), "version"));
    if (!version || version[0] != '2') {
        return wick_fail(error, WICK_ERROR_INVALID, "it is damaged, or is not glTF 2");
    }
    const json_object *accessors = json_object_object_get(root, "accessors");
    int64_t room = MOST_ELEMENTS;
    for (size_t i = 0; i < length_of(accessors); i++) {
        int64_t count = json_object_get_int64(json_object_object_get(json_object_array_get_idx(accessors, i), "count"));
        if (count < 0 || count > room) {
            return wick_fail(error, WICK_ERROR_LIMIT, "its accessors are over the limit of %lld elements",
                             (long long)MOST_ELEMENTS);
        }
        room -= count;
    }
    return screen_nodes(json_object_object_get(root, "nodes"), error);
}

static bool screen_gltf(const char *bytes, size_t size, wick_error *error)
{
    json_tokener *tokener = wick_document_check_room(bytes, size, NULL) ? json_tokener_new() : NULL;
    if (!tokener) {
        return wick_fail_memory(error);
    }
    json_object *root = json_tokener_parse_ex(tokener, bytes, (int)size);
    bool sound = screen_document(root, error);
    json_object_put(root);
    json_tokener_free(tokener);
    return sound;
}

// Twelve bytes of header, then the first chunk's length and type, then its JSON.
static bool screen_glb(const char *bytes, size_t size, wick_error *error)
{
    uint32_t words[5] = {0};
    memcpy(words, bytes, WICK_MIN(size, sizeof words));
    if (size < sizeof words || memcmp(bytes, "glTF", 4) != 0 || words[1] != 2 || words[2] > size ||
        words[3] > size - sizeof words) {
        return wick_fail(error, WICK_ERROR_INVALID, "it is cut short, or is not binary glTF 2");
    }
    return screen_gltf(bytes + sizeof words, words[3], error);
}

static const wick_mesh_format formats[] = {
    {.alias = "mesh.obj", .screen = screen_obj, .mend = mend_obj, .mend_library = mend_mtl},
    {.alias = "mesh.gltf", .has_buffers = true, .screen = screen_gltf, .is_gltf = true},
    {.alias = "mesh.glb", .has_buffers = true, .screen = screen_glb, .is_gltf = true},
    {.alias = "mesh.fbx"},
    {.alias = "mesh.stl"},
    {.alias = "mesh.ply", .screen = screen_ply, .mend = mend_ply},
};

const wick_mesh_format *wick_mesh_format_of(const char *path, wick_error *error)
{
    const char *dot = strrchr(path, '.');
    char ending[8] = {0};
    for (size_t i = 0; dot && dot[i] && i < sizeof ending - 1; i++) {
        ending[i] = wick_fold_case(dot[i]);
    }
    for (size_t i = 0; i < WICK_COUNT_OF(formats); i++) {
        if (strcmp(strchr(formats[i].alias, '.'), ending) == 0) {
            return &formats[i];
        }
    }
    wick_error_set(error, WICK_ERROR_INVALID, "a mesh file's name ends in .obj, .gltf, .glb, .fbx, .stl or .ply");
    return NULL;
}
