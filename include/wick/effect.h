/// Effects: descriptions of what to simulate and draw, built and changed through typed settings.
///
/// docs/effects.md explains the format and paths, and docs/properties.md lists every property.
#ifndef WICK_EFFECT_H
#define WICK_EFFECT_H

#include <wick/material.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The newest version of the effect format that this library reads, and the one it writes.
#define WICK_FORMAT_VERSION 1

#define WICK_MAX_PARTICLES 100000000 ///< Alive at once in one effect, by the worst case of its rates and lives.
#define WICK_MAX_CARRIERS 4096       ///< Alive at once, by the same reckoning, in a layer that a field is `on`.
/// Of one particle by one tick, in a `warmup`. A birth counts as ten, a step of 16 cells of a grid as one, and a tick
/// of one cell of a fluid as four.
#define WICK_MAX_WARMUP_STEPS 2e10
/// The same in one wick_seek, wick_step or starting `age`, where each tick of a layer counts as 100 more. It is about
/// a month of the campfire.
#define WICK_MAX_SEEK_STEPS 1e12
#define WICK_MAX_LAYERS 256
#define WICK_MAX_FIELDS 64    ///< In each layer, and at the top level.
#define WICK_MAX_COLLIDERS 64 ///< Likewise.
#define WICK_MAX_LIGHTS 64
#define WICK_MAX_SCENE 256        ///< Objects.
#define WICK_MAX_TEXTURE_SET 64   ///< In a layer's `textures`.
#define WICK_MAX_BURSTS 1024      ///< In each layer.
#define WICK_MAX_KEYS 64          ///< In a curve or a gradient.
#define WICK_MAX_CHAIN 8          ///< Layers in a row, each emitting from the one before.
#define WICK_MAX_NAME 63          ///< Bytes in the name of an effect, a layer or a field.
#define WICK_MAX_TEXTURE_NAME 511 ///< Bytes, in the name of an image or a font.

#define WICK_MAX_STATES 64
#define WICK_MAX_CHANGES 512 ///< In one state; and the different properties that all of an effect's states change.
#define WICK_MAX_STATE_LAYERS 2048 ///< An effect's states times its layers.
#define WICK_MAX_TIMELINE 4096     ///< Entries.

#define WICK_MAX_MESHES 256 ///< Of different names, in one effect.
#define WICK_MAX_POLYLINE_POINTS 4096

#define WICK_MAX_GRID_SIZE 8192         ///< Cells on each side of a grid, and of a source's image or text.
#define WICK_MAX_GRID_CELLS 33554432    ///< In all the grids of one effect: enough for 7680 by 4320.
#define WICK_MAX_SOURCES 64             ///< In each layer.
#define WICK_MAX_EFFECT_SOURCES 256     ///< In all the layers of one effect.
#define WICK_MAX_SOURCE_CELLS 134217728 ///< In all the images and texts that one effect's grids use.
#define WICK_MAX_TEXT 1023              ///< Bytes of UTF-8 in a source's text.

#define WICK_MIN_FLUID_SIZE 4         ///< Cells on each side of a fluid, at least...
#define WICK_MAX_FLUID_SIZE 4096      ///< ...and at most.
#define WICK_MAX_FLUID_CELLS 33554432 ///< In all the fluids of one effect: enough for 256 by 512 by 256.

typedef enum wick_setting_type {
    WICK_SETTING_DEFAULT, ///< Left out: JSON's null.
    WICK_SETTING_FLAG,
    WICK_SETTING_NUMBER,
    WICK_SETTING_TEXT,
    WICK_SETTING_COLOR,
    WICK_SETTING_LIST,
    WICK_SETTING_OBJECT,
} wick_setting_type;

/// What a property is set to, in the same shape as in a file. Make one with a function below, and pass it by value.
/// It borrows any text or array it is made from; the call that takes it copies what it needs.
typedef struct wick_setting {
    wick_setting_type type;
    int count;       ///< Of a list's items, or an object's members.
    const char *key; ///< Of a member of an object.
    bool is_default; ///< Read back from an effect: leaving it out would mean the same.
    union {
        bool flag;
        double number;
        const char *text;
        uint32_t color; ///< sRGB, as 0xrrggbbaa.
        /// Private to `item`.
        double numbers[4];
        const void *pointers[2];
    } as;
    /// Gives item `index`, from 0 to `count - 1`, so that any tree can be a setting without being copied.
    struct wick_setting (*item)(const struct wick_setting *setting, int index);
} wick_setting;

/// A point of a curve. Times go from 0 to 1.
typedef struct wick_key {
    float time, value;
} wick_key;

/// A point of a gradient.
typedef struct wick_color_key {
    float time;
    uint32_t color; ///< sRGB, as 0xrrggbbaa.
} wick_color_key;

/// Returns a property to its default, or removes an item from its list.
WICK_API wick_setting wick_default(void);
WICK_API wick_setting wick_flag(bool flag);                       ///< True or false.
WICK_API wick_setting wick_number(double number);                 ///< In the effect's own units.
WICK_API wick_setting wick_text(const char *text);                ///< A name, a choice such as "alpha", or "#rrggbb".
WICK_API wick_setting wick_rgb(uint32_t rgb);                     ///< sRGB, as 0xrrggbb.
WICK_API wick_setting wick_rgba(uint32_t rgba);                   ///< sRGB, as 0xrrggbbaa.
WICK_API wick_setting wick_point(double x, double y);             ///< A list of two numbers.
WICK_API wick_setting wick_vector(double x, double y, double z);  ///< A list of three.
WICK_API wick_setting wick_min_max(double min, double max);       ///< A uniform distribution.
WICK_API wick_setting wick_mean_sigma(double mean, double sigma); ///< A Gaussian one.
WICK_API wick_setting wick_keys(const wick_key *keys, int count); ///< A curve.
WICK_API wick_setting wick_color_keys(const wick_color_key *keys, int count); ///< A gradient.
WICK_API wick_setting wick_list(const wick_setting *items, int count);        ///< Of any settings.
WICK_API wick_setting wick_object(const wick_setting *members, int count);    ///< Each made by wick_member.
WICK_API wick_setting wick_member(const char *key, wick_setting setting);     ///< `setting`, with a key.

/// An item of a list or a member of an object. Past the end it gives wick_default().
WICK_API wick_setting wick_setting_item(wick_setting setting, int index);

/// The member named `key`, or wick_default().
WICK_API wick_setting wick_setting_find(wick_setting setting, const char *key);

/// What a host gives for a texture's name: pixels, a handle of its own, or both.
typedef struct wick_texture_asset {
    wick_image image; ///< Copied. It must last until the callback runs again, or the call into Wick returns.
    uint64_t handle;
} wick_texture_asset;

/// What a host gives for a model's name. All is copied, and must last as long as a texture's image.
typedef struct wick_model_asset {
    const wick_part *parts; ///< A normal may have any length. Where it is zero, Wick works it out.
    int part_count;
    const wick_image *images; ///< NULL, or one for each part: its texture, unless its `pixels` are NULL.
} wick_model_asset;

/// The content of a font file.
typedef struct wick_font {
    const void *data;
    size_t size;
} wick_font;

typedef enum wick_align {
    WICK_ALIGN_CENTER,
    WICK_ALIGN_LEFT,
    WICK_ALIGN_RIGHT,
} wick_align;

/// A text that a grid needs as a gray bitmap, cropped to its ink.
typedef struct wick_text_request {
    const char *text;      ///< UTF-8. Lines end in a line feed.
    const char *font_name; ///< A family or a file. Empty for the default.
    wick_font font;        ///< Its data is NULL unless `font_name` is a file.
    wick_align align;      ///< Of the lines with each other.
    float size;            ///< The font's size in pixels, or 0 for the largest at which the ink fits...
    int width, height;     ///< ...in this many pixels.
    /// Call this once. It gives rows of zeros from the top, `pitch` bytes apart, to paint with coverage up to 255.
    /// If the bitmap is over a limit or memory runs out, it fills in `error` and returns NULL.
    uint8_t *(*create_bitmap)(const struct wick_text_request *request, int width, int height, ptrdiff_t *pitch,
                              wick_error *error);
    void *context; ///< Private to `create_bitmap`.
} wick_text_request;

/// Finds what an effect names. With no callbacks, only stock textures can be used.
/// On failure a callback may fill in `error`, which is never NULL.
typedef struct wick_assets {
    /// Called once for each name that is not a stock texture.
    bool (*texture)(const char *name, wick_texture_asset *asset, void *user, wick_error *error);
    void *user;
    /// Called once for each font that is a file: its name has a slash, or ends in .ttf, .otf, .ttc, .otc or .woff.
    /// The data is copied, and must last as long as a texture's image.
    bool (*font)(const char *name, wick_font *font, void *user, wick_error *error);
    /// Called whenever a text or its size changes. wick_io has one: wick_draw_text.
    bool (*text)(const wick_text_request *request, void *user, wick_error *error);
    /// Called once for each name that is not a stock mesh. The triangles are copied, and must last as long as an image.
    bool (*mesh)(const char *name, wick_triangles *triangles, void *user, wick_error *error);
    /// Called once for each `mesh` of a scene or a layer that is not a stock model. If it is NULL, `mesh` is asked.
    bool (*model)(const char *name, wick_model_asset *asset, void *user, wick_error *error);
} wick_assets;

/// One thread changes an effect at a time. While none does, any number may read it or spawn it.
typedef struct wick_effect wick_effect;

/// The host's own fields, shapes and rules: see <wick/extension.h>.
typedef struct wick_registry wick_registry;

typedef struct wick_effect_def {
    wick_allocator allocator; ///< Must outlive the effect, its instances, and the draw lists that show them.
    wick_assets assets;
    const wick_registry *registry;
} wick_effect_def;

/// All zeros: malloc, only stock assets, and no extensions.
WICK_API wick_effect_def wick_default_effect_def(void);

/// Makes an effect with no layers, or returns NULL. `def` is copied, and may be NULL.
WICK_API wick_effect *wick_effect_create(const wick_effect_def *def, wick_error *error);

/// Makes an independent effect. The two share their memory until one changes.
WICK_API wick_effect *wick_effect_copy(const wick_effect *effect, wick_error *error);

/// Accepts NULL. Running instances are not affected.
WICK_API void wick_effect_destroy(wick_effect *effect);

/// Sets what `path` names: "flames.rate", "flames.life.max", "post", or "" for the whole effect.
/// On failure nothing changes. Rules that span properties wait for wick_effect_check, so any order will do.
WICK_API bool wick_effect_set(wick_effect *effect, const char *path, wick_setting setting, wick_error *error);

/// Appends to the list that `path` names, such as "layers" or "flames.fields". A layer or a field is an object, or
/// just the text of its type.
WICK_API bool wick_effect_add(wick_effect *effect, const char *path, wick_setting item, wick_error *error);

/// Appends a particle layer. With a NULL name it gets one of its own.
WICK_API bool wick_effect_add_particles(wick_effect *effect, const char *name, wick_error *error);

/// Whether the effect is valid as a whole, and within the limits. Loading and spawning check this too.
WICK_API bool wick_effect_check(const wick_effect *effect, wick_error *error);

/// Whether a valid effect has a likely mistake, such as a logo too dark to burn. `warning` gets the first.
/// For one that was loaded from a foreign file, it names the keys that were not carried over exactly.
WICK_API bool wick_effect_warning(const wick_effect *effect, wick_error *warning);

/// Reads back what `path` names. The setting lasts until the effect changes or is destroyed.
WICK_API bool wick_effect_get(const wick_effect *effect, const char *path, wick_setting *setting, wick_error *error);

/// The effect's `name`, which may be empty. It lasts as long as a setting that was read back.
WICK_API const char *wick_effect_name(const wick_effect *effect);

/// The names of the effect's states, from `index` 0. Past the last it returns NULL. They last as long as its name.
WICK_API const char *wick_effect_state(const wick_effect *effect, int index);

/// Makes the effect what it is in one of its states, for good: it then has no states and no timeline.
/// On failure nothing changes. To change the state of a running instance, use wick_set_state.
WICK_API bool wick_effect_apply_state(wick_effect *effect, const char *state, wick_error *error);

/// The images that the effect and its states name, each once, from `index` 0. Past the last it returns NULL.
/// `name` may be NULL. Both last as long as a setting that was read back.
WICK_API const wick_texture *wick_effect_image(const wick_effect *effect, int index, const char **name);

/// The same for the font files that it names.
WICK_API const wick_font *wick_effect_font(const wick_effect *effect, int index, const char **name);

/// The same for the meshes that a valid effect names, other than stock ones.
WICK_API const wick_triangles *wick_effect_mesh(const wick_effect *effect, int index, const char **name);

/// The same for the models that it names, other than stock ones.
WICK_API const wick_model *wick_effect_model(const wick_effect *effect, int index, const char **name);

typedef enum wick_property_type {
    WICK_PROPERTY_FLAG,
    WICK_PROPERTY_INTEGER,
    WICK_PROPERTY_NUMBER,
    WICK_PROPERTY_TEXT,
    WICK_PROPERTY_CHOICE,
    WICK_PROPERTY_VECTOR,
    WICK_PROPERTY_DIRECTION, ///< A vector that is not zero.
    WICK_PROPERTY_AXIS,      ///< A direction, or "random".
    WICK_PROPERTY_VALUE,     ///< A number, or a distribution of numbers.
    WICK_PROPERTY_COLOR,     ///< A color, or a distribution of colors.
    WICK_PROPERTY_CURVE,
    WICK_PROPERTY_GRADIENT,
    WICK_PROPERTY_TEXTURE, ///< One of `choices`, or the name of an asset.
    WICK_PROPERTY_PALETTE, ///< One of `choices`, or a gradient.
    WICK_PROPERTY_OBJECT,
    WICK_PROPERTY_LIST,        ///< Of objects.
    WICK_PROPERTY_POINT,       ///< Two numbers.
    WICK_PROPERTY_PLAIN_COLOR, ///< One color.
    WICK_PROPERTY_MESH,        ///< One of `choices`, or the name of an asset.
    WICK_PROPERTY_STATES,      ///< An object of named states, each an object of paths and their settings.
    WICK_PROPERTY_RESOLUTION,  ///< Two or three whole numbers.
} wick_property_type;

/// When a change reaches a running instance.
typedef enum wick_applies {
    WICK_APPLIES_AT_ONCE,
    WICK_APPLIES_TO_BIRTHS,
    WICK_APPLIES_ON_RESTART,
} wick_applies;

/// A row of the property table, from which validation, the schema and the reference page all come.
typedef struct wick_property {
    const char *name;
    const char *unit; ///< May be NULL.
    const char *help; ///< One line.
    wick_property_type type;
    wick_applies applies;
    double low, high;               ///< The range of each number. For text and lists, `high` is the greatest length.
    const char *const *choices;     ///< Ends in NULL. May be NULL.
    const struct wick_group *group; ///< The members of an object, or of each item of a list.
    uint32_t types;                 ///< Bit n is set if its group's type n has it. 0 means that all do.
    bool required;
    bool takes_number; ///< A vector that may be given as one number, for all three.
} wick_property;

/// The properties of one kind of object, such as a layer.
typedef struct wick_group {
    const char *name;
    const char *const *types; ///< What its `type` can be, ending in NULL. NULL if it has none.
    int count;                ///< Of properties. A name appears twice if it differs between types.
    /// It has no `type` key. An object's type is the one whose name it has as a key, or else the first.
    bool keyed;
    const char *shorthand; ///< If not NULL, a number in place of the object stands for this key.
    bool bare;             ///< It has one property, whose value is written in place of the object.
} wick_group;

/// The top level of an effect, from which every other group is reached.
WICK_API const wick_group *wick_effect_group(void);

/// A group's properties, from `index` 0. Past the last it returns NULL.
WICK_API const wick_property *wick_group_property(const wick_group *group, int index);

/// wick_default() for a property that is required, is an object or a list, or has no value until one is given.
WICK_API wick_setting wick_property_default(const wick_property *property);

#ifdef __cplusplus
}
#endif

#endif
