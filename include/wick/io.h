/// Effect files: reading, writing and their schema. Link with wick_io.
///
/// The parsers, the image decoders, Assimp and the text libraries take their short-lived memory from malloc,
/// whatever the allocator. Any number of threads may load and write at once. A call that fails returns NULL or false,
/// and fills in `error`. A `def` may be NULL, for the defaults.
#ifndef WICK_IO_H
#define WICK_IO_H

#include <wick/effect.h>

#ifdef __cplusplus
extern "C" {
#endif

#define WICK_MAX_FILE_SIZE 4194304         ///< Bytes of JSON: 4 MiB.
#define WICK_MAX_NESTING 16                ///< Lists and objects inside each other.
#define WICK_MAX_CONTAINERS 200000         ///< Lists and objects in one file.
#define WICK_MAX_MEMBERS 256               ///< Keys in one object.
#define WICK_MAX_IMAGE_FILE_SIZE 536870912 ///< Bytes of one image file: 512 MiB.
#define WICK_MAX_EMBEDDED_SIZE 67108864    ///< Bytes that an image inside a foreign file inflates to: 64 MiB.
#define WICK_MAX_IMAGE_PIXELS 134217728    ///< In all the image files that one call reads.
#define WICK_MAX_FONT_BYTES 268435456      ///< In all the font files that one call reads: 256 MiB.
#define WICK_MAX_MESH_FILE_SIZE 536870912  ///< Bytes of one mesh file: 512 MiB.
#define WICK_MAX_FILE_TRIANGLES 16777216   ///< In all the mesh files that one call reads.

/// How an effect is read, and where its assets come from.
typedef struct wick_load_def {
    wick_allocator allocator; ///< Must outlive the effect, as in wick_effect_def.
    /// With a texture, font, mesh or model callback, no file that the effect names is read. The effect keeps it.
    /// Its text callback is wick_draw_text by default.
    wick_assets assets;
    /// Where images, fonts and meshes are looked for. Default: beside the effect; for text, the working directory.
    const char *folder;
    const char *name;              ///< What messages call the source. Default: the file's path; for text, "effect".
    const wick_registry *registry; ///< NULL, or the host's own fields, shapes and rules.
    /// NULL, or called with each file that is read for the effect, a model's materials and textures too.
    void (*on_read)(const char *path, void *user);
    void *on_read_user; ///< Handed to `on_read`.
    /// NULL, or a stock texture or an image to use where a foreign file names none, or one that is missing.
    const char *texture;
    /// Refuses every name that leads out of `folder`, for effects that you do not trust. See docs/security.md.
    bool confined;
} wick_load_def;

/// Reads assets from files, from any folder, with memory from malloc.
WICK_API wick_load_def wick_default_load_def(void);

/// Reads and checks an effect file, whose path is UTF-8. Release the result with wick_effect_destroy.
/// A message reads like `fire.json:12: flames.life: -1 is out of range...`.
/// It may also be a foreign file: cocos2d's, Starling's, libGDX's or PixiJS's, as its content shows. Whatever of that
/// is not carried over, wick_effect_warning names. See docs/importing.md.
WICK_API wick_effect *wick_effect_load(const char *path, const wick_load_def *def, wick_error *error);

/// The same from `size` bytes of UTF-8, which need not end in a zero.
WICK_API wick_effect *wick_effect_load_memory(const void *json, size_t size, const wick_load_def *def,
                                              wick_error *error);

/// A text callback for wick_assets, which ignores `user`. It sets any script, in the font that is asked for and, for
/// characters which that lacks, in other installed ones. A build without the text libraries fails, and names them.
WICK_API bool wick_draw_text(const wick_text_request *request, void *user, wick_error *error);

/// Applies "PATH=VALUE", where VALUE is JSON or a bare word, as wick_effect_set does. Call wick_effect_check after the
/// last one. Only `assets`, `folder`, `confined` and `on_read` of `def` are used, to find a new image, font or mesh.
WICK_API bool wick_effect_assign(wick_effect *effect, const char *assignment, const wick_load_def *def,
                                 wick_error *error);

/// Other names for an effect's files, for writing it to another folder. A NULL among them keeps that name.
typedef struct wick_write_def {
    /// NULL, or the name to write for each of the effect's images, in the order of wick_effect_image.
    const char *const *image_names;
    const char *const *font_names;  ///< The same for wick_effect_font.
    const char *const *mesh_names;  ///< The same for wick_effect_mesh.
    const char *const *model_names; ///< The same for wick_effect_model.
} wick_write_def;

/// Keeps every name.
WICK_API wick_write_def wick_default_write_def(void);

/// Writes a valid effect as tidy JSON, without its defaults. Reading that gives the same effect.
/// The text ends in a line break; release it with wick_json_destroy.
WICK_API char *wick_effect_to_json(const wick_effect *effect, const wick_write_def *def, wick_error *error);

/// Writes a valid effect and all that it names as a C file for the core library alone, as text of the same kind.
/// Its one function is `name`_create. What does not suit an identifier is replaced: see docs/code.md.
WICK_API char *wick_effect_to_c(const wick_effect *effect, const char *name, wick_error *error);

/// The same for an effect that is one heat layer, as a header for <wick/heat.h> with the function `name`_start.
/// It fails, and names them, if the effect has properties that <wick/heat.h> cannot express.
WICK_API char *wick_effect_to_heat_header(const wick_effect *effect, const char *name, wick_error *error);

/// The JSON Schema of effect files, as text of the same kind.
WICK_API char *wick_schema_json(wick_error *error);

/// Releases text from any of the four functions above. Accepts NULL.
WICK_API void wick_json_destroy(char *json);

#ifdef __cplusplus
}
#endif

#endif
