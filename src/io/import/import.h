// What the importers share. Each turns a foreign file into the JSON tree of an ordinary effect, in pixels with +y up.
#ifndef WICK_IO_IMPORT_IMPORT_H
#define WICK_IO_IMPORT_IMPORT_H

#include <json.h>

#include <wick/effect.h>

#include "base/compiler.h"

typedef struct wick_import wick_import;

// Each takes the file's content, which has no byte-order mark and ends in a zero that `size` does not count.
typedef struct wick_importer {
    // Whether it is meant as this format, damaged or not, or as a relative that `read` refuses by name.
    bool (*claims)(const char *text, size_t size);
    bool (*read)(wick_import *import, const char *text, size_t size);
} wick_importer;

extern const wick_importer wick_plist_importer, wick_pex_importer, wick_libgdx_importer, wick_pixi_importer;

// Says why the file is refused, and returns false. `line` counts from 1, or is 0.
bool wick_import_refuse(wick_import *import, int line, const char *format, ...) WICK_PRINTF(3, 4);

// Gives a refusal that has no line this one, for an importer that finds lines only at some cost.
void wick_import_locate(wick_import *import, int line);

// Reports that the file's `key` changes the picture, and is left out or only approximated.
void wick_import_note(wick_import *import, const char *key, const char *reason);

// All of `text` but spaces around it must be one finite decimal number. It reads the same in every locale.
bool wick_import_parse_number(const char *text, double *number);

// Appends a particle layer, with a valid and unique name made from `name`. NULL on failure, which is then recorded.
json_object *wick_import_add_layer(wick_import *import, const char *name);

// These take over `value`. If that or the container is NULL, memory ran out: the import then fails by itself, so
// importers need not check.
void wick_import_set(wick_import *import, json_object *object, const char *key, json_object *value);
void wick_import_append(wick_import *import, json_object *list, json_object *value);

// Gives the object, or the list, under `key`, which is made if it is not there yet.
json_object *wick_import_object(wick_import *import, json_object *object, const char *key);
json_object *wick_import_list(wick_import *import, json_object *object, const char *key);

// Numbers are rounded to six significant digits, so that a converted file is tidy.
json_object *wick_import_number(double number);
json_object *wick_import_range(double a, double b);          // In either order. A plain number if they are equal.
json_object *wick_import_around(double mean, double spread); // Of either sign. A plain number if that is 0.
json_object *wick_import_vector(double x, double y);
json_object *wick_import_color(double red, double green, double blue); // sRGB, clamped to 0 and 1.
json_object *wick_import_key(double time, json_object *value);         // Of a curve or a gradient.

typedef enum wick_texture_change {
    WICK_TEXTURE_AS_IT_IS,
    WICK_TEXTURE_TIMES_ALPHA, // Its colors are multiplied by its alpha, for engines that apply that twice.
    WICK_TEXTURE_OVER_ALPHA,  // They are divided by it, for an image that was stored premultiplied.
    WICK_TEXTURE_OPAQUE,      // Its alpha is ignored.
} wick_texture_change;

typedef struct wick_import_texture {
    const char *name; // As the file gives it, with any folders of its author's. NULL or empty if it names none.
    const char *data; // NULL, or an image file in base64, perhaps gzipped. It is used if the named file is absent.
    wick_texture_change change;
    int line; // For messages.
} wick_import_texture;

typedef struct wick_found_texture {
    const char *name;  // For the effect. It lasts as long as the import.
    int width, height; // 0 for a stock texture, or one of which the host gives only a handle.
    bool is_png, is_tiff;
    bool is_gray; // A PNG that stores no color.
    bool has_alpha;
} wick_found_texture;

// Finds the file, or else the embedded image, or else the user's substitute. With no name at all, the last resort is
// "soft". It refuses the import if it fails. Asking again for the same one costs nothing.
bool wick_import_find_texture(wick_import *import, wick_import_texture wanted, wick_found_texture *found);

#endif
