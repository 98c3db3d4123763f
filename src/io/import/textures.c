#include "io/import/textures.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <wick/io.h>

#include "base/utf8.h"
#include "draw/texture.h"
#include "effect/text.h"
#include "io/alpha.h"
#include "io/import/payload.h"
#include "io/import/search.h"
#include "io/import/state.h"
#include "io/letters.h"
#include "io/tiff_image.h"

#define NAME_SIZE (WICK_MAX_TEXTURE_NAME + 1)
#define MOST_REQUESTS 1024

// A byte of its header, and a bit of that.
#define PNG_COLOR_TYPE 25
#define PNG_HAS_COLOR 2

typedef struct wick_import_image {
    struct wick_import_image *next;
    char name[NAME_SIZE];
    wick_texture_asset asset; // All zeros for a stock texture.
    wick_found_texture facts;
    struct wick_import_image *changed[WICK_TEXTURE_OPAQUE + 1]; // Those that have been asked for.
} import_image;

typedef struct wick_import_request {
    struct wick_import_request *next;
    const char *data;
    import_image *image;
    char name[];
} import_request;

static void *allocate(wick_import_textures *textures, size_t size, wick_error *error)
{
    return wick_asset_files_keep(textures->files, calloc(1, size), error);
}

static import_image *find_image(const wick_import_textures *textures, const char *name)
{
    import_image *image = textures->images;
    while (image && strcmp(image->name, name) != 0) {
        image = image->next;
    }
    return image;
}

static size_t byte_count(wick_image image)
{
    return image.pixels ? 4 * (size_t)image.width * (size_t)image.height : 0;
}

// An image that is not the file `name` as it stands has a `label`, which gives it a name that no file has.
static import_image *add_image(wick_import_textures *textures, const char *name, const char *label,
                               wick_texture_asset asset, wick_found_texture format, wick_error *error)
{
    import_image *image = allocate(textures, sizeof *image, error);
    if (!image) {
        return NULL;
    }
    *image = (import_image){.next = textures->images, .asset = asset, .facts = format};
    image->facts.name = image->name;
    image->facts.width = asset.image.pixels ? asset.image.width : 0;
    image->facts.height = asset.image.pixels ? asset.image.height : 0;
    image->facts.has_alpha = !asset.image.pixels;
    for (size_t i = 3; !image->facts.has_alpha && i < byte_count(asset.image); i += 4) {
        image->facts.has_alpha = asset.image.pixels[i] < UINT8_MAX;
    }

    bool is_asset = asset.image.pixels || asset.handle;
    (void)snprintf(image->name, NAME_SIZE, "%s", name);
    if (!label && (!wick_utf8_clean(image->name, '_') || (is_asset && wick_is_stock_texture(name)))) {
        label = "image";
    }
    bool is_taken = label != NULL;
    for (int number = 1; is_taken; number++) {
        (void)snprintf(image->name, NAME_SIZE, "%.200s (%s%s%.0d)", wick_search_base_name(name), label,
                       number > 1 ? " " : "", number > 1 ? number : 0);
        wick_utf8_clean(image->name, '_');
        is_taken = find_image(textures, image->name) ||
                   (!textures->host_only && wick_search_is_file(textures->files, image->name));
    }
    return textures->images = image;
}

// Frees `bytes`, which are NULL after a failure.
static import_image *decode(wick_import_textures *textures, const char *name, const char *label, uint8_t *bytes,
                            size_t size, wick_error *error)
{
    wick_texture_asset asset = {0};
    bool decoded = bytes && wick_asset_files_decode(textures->files, bytes, size, &asset.image, error);
    wick_found_texture format = {.is_png = decoded && size > PNG_COLOR_TYPE && memcmp(bytes, "\x89PNG", 4) == 0,
                                 .is_tiff = decoded && wick_tiff_recognize(bytes, size)};
    format.is_gray = format.is_png && !(bytes[PNG_COLOR_TYPE] & PNG_HAS_COLOR);
    free(bytes);
    return decoded ? add_image(textures, name, label, asset, format, error) : NULL;
}

static import_image *read_file(wick_import_textures *textures, const wick_asset_files *from, const char *name,
                               const char *label, wick_error *error)
{
    import_image *image = label ? NULL : find_image(textures, name);
    wick_asset_path path;
    if (image || !wick_asset_files_path(from, name, &path, error)) {
        return image;
    }
    size_t size = 0;
    uint8_t *bytes = wick_asset_files_read(textures->files, path.text, WICK_MAX_IMAGE_FILE_SIZE, &size, error);
    image = decode(textures, name, label, bytes, size, error);
    if (!image) {
        wick_error_set(error, error->status, "cannot use the texture %s: %s", path.text, error->message);
    }
    return image;
}

static import_image *ask_host(wick_import_textures *textures, const char *name, wick_error *error)
{
    const wick_assets *host = &textures->files->host;
    import_image *known = find_image(textures, name);
    wick_texture_asset asset = {0};
    if (known || !*name || strlen(name) >= NAME_SIZE || !host->texture ||
        !host->texture(name, &asset, host->user, &(wick_error){0}) || (!asset.image.pixels && !asset.handle)) {
        return known && (known->asset.image.pixels || known->asset.handle) ? known : NULL;
    }
    wick_image given = asset.image;
    if (given.pixels) {
        uint8_t *copy = wick_asset_files_count_image(textures->files, given.width, given.height, error)
                            ? allocate(textures, byte_count(given), error)
                            : NULL;
        if (!copy) {
            return NULL;
        }
        asset.image.pixels = memcpy(copy, given.pixels, byte_count(given));
    }
    // Only the host knows the format, and this is by far the commonest.
    return add_image(textures, name, NULL, asset, (wick_found_texture){.is_png = true}, error);
}

// The functions that look for an image leave the error alone if they only find none.
static import_image *look_beside(wick_import_textures *textures, const char *name, bool loosely, wick_error *error)
{
    char found[NAME_SIZE];
    if (!textures->host_only) {
        return wick_search_file(textures->files, name, loosely, found)
                   ? read_file(textures, textures->files, found, NULL, error)
                   : NULL;
    }
    const char *base = wick_search_base_name(name), *extension = strrchr(base, '.');
    if (loosely) {
        // As an atlas names it, or the other way round.
        (void)snprintf(found, sizeof found, "%.*s%s", extension ? (int)(extension - base) : NAME_SIZE - 5, base,
                       extension ? "" : ".png");
        return ask_host(textures, found, error);
    }
    import_image *image = ask_host(textures, name, error);
    return image || base == name || error->status != WICK_OK ? image : ask_host(textures, base, error);
}

static import_image *unpack(wick_import_textures *textures, const char *name, const char *data, wick_error *error)
{
    size_t size = 0;
    uint8_t *bytes = wick_payload_unpack(data, &size, error);
    import_image *image = decode(textures, *name ? name : "texture", "embedded", bytes, size, error);
    if (!image) {
        wick_error_set(error, error->status, "cannot use the embedded image: %s", error->message);
    }
    return image;
}

static import_image *use_stock(wick_import_textures *textures, const char *name, wick_error *error)
{
    import_image *known = find_image(textures, name);
    return known ? known : add_image(textures, name, NULL, (wick_texture_asset){0}, (wick_found_texture){0}, error);
}

static import_image *use_substitute(wick_import_textures *textures, wick_error *error)
{
    const char *name = textures->substitute;
    const wick_asset_files working_folder = {.folder = ""};
    if (textures->substitute_image || wick_is_stock_texture(name)) {
        return textures->substitute_image ? textures->substitute_image : use_stock(textures, name, error);
    }
    import_image *image =
        textures->host_only                          ? ask_host(textures, name, error)
        : wick_search_is_file(&working_folder, name) ? read_file(textures, &working_folder, name, "substitute", error)
        : wick_search_is_file(textures->files, name) ? read_file(textures, textures->files, name, "substitute", error)
                                                     : NULL;
    if (!image && error->status == WICK_OK) {
        wick_error_set(error, WICK_ERROR_INVALID, "--texture: \"%s\" is neither a stock texture nor %s",
                       wick_phrase_excerpt(name, SIZE_MAX).text,
                       textures->host_only ? "known to the asset callback"
                                           : "a file, from the working folder or the effect's");
    }
    return textures->substitute_image = image;
}

static void report_absence(const wick_import_textures *textures, const char *name, wick_error *error)
{
    const wick_asset_files *files = textures->files;
    const char *base = wick_search_base_name(name);
    wick_phrase where = {0};
    if (textures->host_only) {
        wick_phrase_add(&where, "Wick asked the asset callback");
    } else if (files->folder_length > 0) {
        wick_phrase_add(&where, "Wick looked in %.*s", (int)files->folder_length, files->folder);
    } else {
        wick_phrase_add(&where, "Wick looked in the working folder");
    }
    bool is_ascii = true;
    for (const char *at = base; *at; at++) {
        is_ascii = is_ascii && (unsigned char)*at < 0x80;
    }
    wick_error_set(error, WICK_ERROR_INVALID,
                   "the texture \"%.200s\" is missing: %s for \"%.100s\"; put it there, or name a stock texture or an "
                   "image with --texture, as in --texture soft%s",
                   name, where.text, base, is_ascii ? "" : "; if the name is garbled, save the effect as UTF-8");
}

static import_image *obtain(wick_import_textures *textures, const char *name, const char *data, wick_error *error)
{
    import_image *image = *name ? look_beside(textures, name, false, error) : NULL;
    if (!image && data && error->status != WICK_ERROR_MEMORY) {
        return unpack(textures, name, data, error);
    }
    if (!image && *name && error->status == WICK_OK) {
        image = look_beside(textures, name, true, error);
    }
    if (image || error->status != WICK_OK) {
        return image;
    }
    if (textures->substitute || !*name) {
        return textures->substitute ? use_substitute(textures, error) : use_stock(textures, "soft", error);
    }
    report_absence(textures, name, error);
    return NULL;
}

static import_image *obtain_once(wick_import_textures *textures, wick_import_texture wanted, wick_error *error)
{
    const char *name = wanted.name ? wanted.name : "";
    const char *data = wanted.data && wanted.data[strspn(wanted.data, WICK_SPACES)] ? wanted.data : NULL;
    for (const import_request *request = textures->requests; request; request = request->next) {
        if (request->data == data && strcmp(request->name, name) == 0) {
            return request->image;
        }
    }
    if (++textures->request_count > MOST_REQUESTS) {
        wick_error_set(error, WICK_ERROR_LIMIT, "it names more textures than the limit of %d", MOST_REQUESTS);
        return NULL;
    }
    import_image *image = obtain(textures, name, data, error);
    import_request *request = image ? allocate(textures, sizeof *request + strlen(name) + 1, error) : NULL;
    if (!request) {
        return NULL;
    }
    request->next = textures->requests;
    request->data = data;
    request->image = image;
    memcpy(request->name, name, strlen(name) + 1);
    textures->requests = request;
    return image;
}

static void change_pixel(uint8_t *pixel, wick_texture_change change)
{
    for (int i = 0; change == WICK_TEXTURE_TIMES_ALPHA && i < 3; i++) {
        pixel[i] = (uint8_t)((pixel[i] * pixel[3] + 127) / 255);
    }
    if (change == WICK_TEXTURE_OVER_ALPHA) {
        wick_divide_by_alpha(pixel);
    }
    pixel[3] = change == WICK_TEXTURE_OPAQUE ? 255 : pixel[3];
}

static import_image *apply_change(wick_import_textures *textures, import_image *image, wick_texture_change change,
                                  wick_error *error)
{
    static const char *const labels[] = {NULL, "times alpha", "over alpha", "opaque"};
    wick_texture_asset asset = image->asset;
    size_t size = byte_count(asset.image);
    if (change == WICK_TEXTURE_AS_IT_IS || size == 0 || !image->facts.has_alpha) {
        return image;
    }
    if (!image->changed[change]) {
        uint8_t *pixels = wick_asset_files_count_image(textures->files, asset.image.width, asset.image.height, error)
                              ? allocate(textures, size, error)
                              : NULL;
        if (!pixels) {
            return NULL;
        }
        asset.image.pixels = memcpy(pixels, asset.image.pixels, size);
        for (size_t i = 0; i < size; i += 4) {
            change_pixel(pixels + i, change);
        }
        image->changed[change] = add_image(textures, image->name, labels[change], asset, image->facts, error);
    }
    return image->changed[change];
}

bool wick_import_find_texture(wick_import *import, wick_import_texture wanted, wick_found_texture *found)
{
    wick_error cause = {0};
    import_image *original = obtain_once(&import->textures, wanted, &cause);
    const import_image *image = original ? apply_change(&import->textures, original, wanted.change, &cause) : NULL;
    if (!image) {
        return wick_import_fail(import, wanted.line, &cause);
    }
    *found = image->facts;
    return true;
}

static bool give_texture(const char *name, wick_texture_asset *asset, void *user, wick_error *error)
{
    (void)error;
    const import_image *image = find_image(user, name);
    *asset = image ? image->asset : (wick_texture_asset){0};
    return image != NULL;
}

wick_assets wick_import_textures_assets(wick_import_textures *textures)
{
    return (wick_assets){.texture = give_texture, .user = textures};
}
