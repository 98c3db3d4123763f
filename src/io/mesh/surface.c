#include "io/mesh/surface.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include <assimp/material.h>

#include <wick/io.h>

#include "base/error.h"
#include "effect/text.h"
#include "io/import/search.h"
#include "io/mesh/formats.h"
#include "io/path.h"

#define ASSIMP_GRAY 0.6f

typedef struct wick_known_image {
    struct wick_known_image *next;
    struct aiString name;
    bool opaque;
    wick_image image;
} wick_known_image;

wick_surface_reader wick_surface_reader_for(const struct aiScene *scene, const char *path, wick_asset_files *files)
{
    return (wick_surface_reader){scene, path, files, wick_mesh_format_of(path, NULL)->is_gltf, NULL};
}

// One inside the file is named by its number, as "*0", or by the file that it once was.
static const struct aiTexture *find_embedded(const struct aiScene *scene, const char *name)
{
    for (unsigned i = 0; i < scene->mNumTextures; i++) {
        if (name[0] == '*' ? strtoul(name + 1, NULL, 10) == i
                           : strcmp(wick_search_base_name(scene->mTextures[i]->mFilename.data),
                                    wick_search_base_name(name)) == 0) {
            return scene->mTextures[i];
        }
    }
    return NULL;
}

// Windows programs write backslashes, and glTF writes a space as %20.
static void copy_name(const char *name, bool is_uri, char *to)
{
    for (; *name; name++) {
        if (is_uri && name[0] == '%' && isxdigit((unsigned char)name[1]) && isxdigit((unsigned char)name[2])) {
            *to++ = (char)strtoul((char[]){name[1], name[2], 0}, NULL, 16);
            name += 2;
        } else {
            *to++ = (char)(*name == '\\' ? '/' : *name);
        }
    }
    *to = 0;
}

static uint8_t *read_from_mesh(const wick_surface_reader *reader, const char *name, size_t *size, wick_error *error)
{
    char plain[sizeof(struct aiString)];
    copy_name(name, reader->is_gltf, plain);
    wick_asset_files beside = {.folder = reader->path,
                               .folder_length = wick_path_folder_length(reader->path),
                               .confined = reader->files->confined};
    wick_asset_path path;
    return wick_asset_files_path(&beside, plain, &path, error)
               ? wick_asset_files_read(reader->files, path.text, WICK_MAX_IMAGE_FILE_SIZE, size, error)
               : NULL;
}

static bool decode(const wick_surface_reader *reader, const char *name, wick_image *image, wick_error *error)
{
    const struct aiTexture *embedded = find_embedded(reader->scene, name);
    // With a height of 0, it is a whole file of `mWidth` bytes. The formats that Wick reads give no other kind.
    if (embedded && embedded->mHeight == 0 && embedded->pcData) {
        return wick_asset_files_decode_as_stored(reader->files, (const uint8_t *)embedded->pcData, embedded->mWidth,
                                                 image, error);
    }
    size_t size = 0;
    uint8_t *bytes = read_from_mesh(reader, name, &size, error);
    // A name is often a path on its author's machine, so the file is also looked for beside the mesh.
    if (!bytes && error->status != WICK_ERROR_MEMORY && wick_search_base_name(name) != name) {
        bytes = read_from_mesh(reader, wick_search_base_name(name), &size, error);
    }
    bool done = bytes && wick_asset_files_decode_as_stored(reader->files, bytes, size, image, error);
    free(bytes);
    return done;
}

static bool obtain_image(wick_surface_reader *reader, const struct aiString *name, bool opaque, wick_image *image,
                         wick_error *error)
{
    for (const wick_known_image *known = reader->known; known; known = known->next) {
        if (known->opaque == opaque && strcmp(known->name.data, name->data) == 0) {
            *image = known->image;
            return true;
        }
    }
    if (!decode(reader, name->data, image, error)) {
        return wick_fail(error, error->status, "its texture \"%s\": %s%s",
                         wick_phrase_excerpt(name->data, SIZE_MAX).text, error->message,
                         error->status == WICK_ERROR_MEMORY || error->status == WICK_ERROR_LIMIT
                             ? ""
                             : "; put a PNG or JPEG of that name beside the mesh, or export it without the texture");
    }
    for (size_t i = 0; opaque && i < (size_t)image->width * (size_t)image->height; i++) {
        ((uint8_t *)image->pixels)[4 * i + 3] = 255;
    }
    wick_known_image *known = wick_asset_files_keep(reader->files, malloc(sizeof *known), error);
    if (known) {
        *known = (wick_known_image){reader->known, *name, opaque, *image};
        reader->known = known;
    }
    return known != NULL;
}

static bool has_text(const struct aiMaterial *material, const char *key, const char *expected)
{
    struct aiString text;
    return aiGetMaterialString(material, key, 0, 0, &text) == aiReturn_SUCCESS && strcmp(text.data, expected) == 0;
}

static bool is_nameless(const struct aiMaterial *material)
{
    struct aiString name;
    return aiGetMaterialString(material, AI_MATKEY_NAME, &name) != aiReturn_SUCCESS ||
           strcmp(name.data, AI_DEFAULT_MATERIAL_NAME) == 0;
}

bool wick_surface_read(wick_surface_reader *reader, unsigned index, bool painted, wick_surface *surface,
                       wick_error *error)
{
    *surface = (wick_surface){.color = {1, 1, 1}};
    if (index >= reader->scene->mNumMaterials) {
        return true;
    }
    const struct aiMaterial *material = reader->scene->mMaterials[index];
    struct aiString name;
    bool textured = aiGetMaterialTexture(material, aiTextureType_DIFFUSE, 0, &name, NULL, &surface->channel, NULL, NULL,
                                         NULL, NULL) == aiReturn_SUCCESS &&
                    name.data[0];
    surface->channel = surface->channel < AI_MAX_NUMBER_OF_TEXTURECOORDS ? surface->channel : 0;

    // Assimp makes up a gray where there is no material or color, and some programs write black under a texture.
    struct aiColor4D color = {1, 1, 1, 1};
    (void)aiGetMaterialColor(material, AI_MATKEY_COLOR_DIFFUSE, &color);
    bool is_blank = color.r == color.g && color.g == color.b && (color.r == 0 || color.r == ASSIMP_GRAY);
    bool stands_in = (painted && is_nameless(material)) || (textured && is_blank);
    if (reader->is_gltf || !stands_in) {
        surface->color = (wick_vec3){color.r, color.g, color.b};
    }
    bool opaque = has_text(material, "$mat.gltf.alphaMode", "OPAQUE");
    return !textured || obtain_image(reader, &name, opaque, &surface->image, error);
}
