// The input is a mesh file, whose first bytes show the format. Any material library follows an OBJ after a zero byte.
#ifndef WICK_TESTS_FUZZ_MESH_H
#define WICK_TESTS_FUZZ_MESH_H

#include "fuzz/effect.h"
#include "fuzz/scratch.h"

// NULL for an OBJ.
static inline const char *mesh_file_name(const uint8_t *data, size_t size)
{
    static const char *const marks[][2] = {{"glTF", "a.glb"},    {"{", "a.gltf"},    {"ply", "a.ply"},
                                           {"Kaydara", "a.fbx"}, {"; FBX", "a.fbx"}, {"solid", "a.stl"},
                                           {"STL", "a.stl"}};
    for (size_t i = 0; i < sizeof marks / sizeof *marks; i++) {
        if (size >= strlen(marks[i][0]) && memcmp(data, marks[i][0], strlen(marks[i][0])) == 0) {
            return marks[i][1];
        }
    }
    return NULL;
}

static inline bool fuzz_mesh(const uint8_t *data, size_t size)
{
    static const char image[] = "P6 1 2 255\n\xff\x01\x01\x01\x01\xff";
    const char *name = mesh_file_name(data, size);
    size_t mesh_size = name ? size : field_size(data, size), rest = mesh_size + (mesh_size < size);
    name = name ? name : "a.obj";
    write_scratch(name, data, mesh_size);
    write_scratch("a.mtl", rest < size ? data + rest : NULL, size - rest);
    write_scratch("a.ppm", image, strlen(image));

    wick_load_def def = trial_def((wick_assets){0});
    def.folder = scratch;
    char json[512];
    (void)snprintf(json, sizeof json,
                   "{\"layers\": [{\"type\": \"particles\", \"rate\": 200, \"shape\": {\"type\": \"mesh\", "
                   "\"file\": \"%s\"}, \"colliders\": [{\"type\": \"mesh\", \"file\": \"%s\"}]}]}",
                   name, name);
    if (!try_json(json, &def)) {
        return false;
    }
    (void)snprintf(json, sizeof json, "{\"scene\": [{\"mesh\": \"%s\", \"fit\": 2}], \"layers\": []}", name);
    return try_json(json, &def);
}

#endif
