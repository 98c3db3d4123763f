#include "io/mesh/import.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <assimp/cfileio.h>
#include <assimp/cimport.h>

#include <wick/io.h>

#include "base/atomic.h"
#include "base/error.h"
#include "base/threads.h"
#include "effect/text.h"
#include "io/assets.h"
#include "io/file.h"
#include "io/mesh/formats.h"
#include "io/path.h"

// Assimp opens a file several times, so each is read once and kept.
typedef struct content {
    struct content *next;
    char *bytes;
    size_t size;
    bool is_prepared;
    char path[];
} content;

typedef struct shelf {
    const wick_mesh_format *format;
    content *first; // The mesh file itself.
    size_t total_size;
    bool wants_library; // Of materials.
    wick_error trouble; // The first with a buffer.
    bool ran_out;       // Of memory.
    bool strayed;       // A buffer was outside the folder. Assimp then takes any of the same name inside it.
} shelf;

typedef struct stream {
    struct aiFile file;
    const content *of;
    size_t at;
} stream;

static size_t read_stream(struct aiFile *file, char *to, size_t size, size_t count)
{
    stream *self = (stream *)file;
    count = size > 0 ? WICK_MIN(count, (self->of->size - self->at) / size) : 0;
    memcpy(to, self->of->bytes + self->at, size * count);
    self->at += size * count;
    return count;
}

static size_t tell_stream(struct aiFile *file)
{
    return ((stream *)file)->at;
}

static size_t measure_stream(struct aiFile *file)
{
    return ((stream *)file)->of->size;
}

static enum aiReturn seek_stream(struct aiFile *file, size_t offset, enum aiOrigin origin)
{
    stream *self = (stream *)file;
    size_t at = offset + (origin == aiOrigin_SET ? 0 : origin == aiOrigin_CUR ? self->at : self->of->size);
    self->at = at <= self->of->size ? at : self->at;
    return self->at == at ? aiReturn_SUCCESS : aiReturn_FAILURE;
}

// The file `name`, in the folder that the first `length` bytes of `folder` name.
static content *fetch(shelf *self, const char *folder, size_t length, const char *name, wick_error *error)
{
    size_t capacity = length + strlen(name) + 1;
    content *made = calloc(1, sizeof *made + capacity);
    if (!made) {
        (void)wick_fail_memory(error);
        return NULL;
    }
    (void)snprintf(made->path, capacity, "%.*s%s", (int)length, folder, name);
    content **link = &self->first;
    while (*link && strcmp((*link)->path, made->path) != 0) {
        link = &(*link)->next;
    }
    if (!*link && wick_file_check_size(self->total_size, WICK_MAX_MESH_FILE_SIZE, error)) {
        made->bytes =
            wick_asset_files_read(&(wick_asset_files){0}, made->path, WICK_MAX_MESH_FILE_SIZE, &made->size, error);
    }
    if (!made->bytes) {
        free(made);
        return *link;
    }
    self->total_size += made->size;
    return *link = made;
}

// Assimp takes a byte order mark for part of a text's first line, and drops a last line that does not end.
static bool tidy(content *file, wick_error *error)
{
    char *bytes = realloc(file->bytes, file->size + 2);
    if (!bytes) {
        return wick_fail_memory(error);
    }
    file->bytes = bytes;
    if (!memchr(bytes, 0, file->size)) {
        size_t mark = file->size >= 3 && memcmp(bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
        file->size -= mark;
        memmove(bytes, bytes + mark, file->size);
        if (file->size > 0 && bytes[file->size - 1] != '\n') {
            bytes[file->size++] = '\n';
        }
    }
    bytes[file->size] = 0;
    return true;
}

static bool mend(content *file, wick_mesh_mender *mender, wick_error *error)
{
    char *mended = malloc(file->size + file->size / 2 + WICK_MESH_MEND_EXTRA);
    if (!mended) {
        return wick_fail_memory(error);
    }
    file->size = mender(file->bytes, file->size, mended);
    free(file->bytes);
    file->bytes = mended;
    return true;
}

static bool prepare_library(content *file, const wick_mesh_format *format, wick_error *error)
{
    file->is_prepared = file->is_prepared || (tidy(file, error) && mend(file, format->mend_library, error));
    return file->is_prepared;
}

static const content *fetch_buffer(shelf *self, const char *name)
{
    wick_error cause;
    wick_error_set(&cause, WICK_ERROR_INVALID, "it must be in the file's folder, or below it");
    bool escapes = wick_asset_name_escapes(name);
    self->strayed |= escapes;
    const char *path = self->first->path;
    content *found = escapes ? NULL : fetch(self, path, wick_path_folder_length(path), name, &cause);
    if (found && self->wants_library && !prepare_library(found, self->format, &cause)) {
        found = NULL;
    }
    self->ran_out |= cause.status == WICK_ERROR_MEMORY;
    if (!found && self->trouble.status == WICK_OK) {
        wick_error_set(&self->trouble, cause.status, "its %s \"%s\": %s%s",
                       self->wants_library ? "material file" : "buffer", wick_phrase_excerpt(name, SIZE_MAX).text,
                       cause.message, self->wants_library ? "; put it there, or remove the mtllib line" : "");
    }
    return found;
}

static struct aiFile *open_stream(struct aiFileIO *io, const char *name, const char *mode)
{
    (void)mode;
    shelf *self = (shelf *)io->UserData;
    const content *found = strcmp(name, self->format->alias) == 0             ? self->first
                           : self->format->has_buffers || self->wants_library ? fetch_buffer(self, name)
                                                                              : NULL;
    stream *made = found ? malloc(sizeof *made) : NULL;
    self->ran_out |= found && !made;
    if (made) {
        *made = (stream){
            {.ReadProc = read_stream, .TellProc = tell_stream, .FileSizeProc = measure_stream, .SeekProc = seek_stream},
            found,
            0};
    }
    return (struct aiFile *)made;
}

static void close_stream(struct aiFileIO *io, struct aiFile *file)
{
    (void)io;
    free(file);
}

// Assimp keeps its last error in one string for all threads, with no lock, so imports take turns.
static const struct aiScene *import_in_turn(shelf *self, wick_phrase *complaint)
{
    static wick_atomic importers;
    while (wick_atomic_add(&importers, 1) > 0) {
        wick_atomic_add(&importers, -1);
        wick_thread_sleep(1000000);
    }
    struct aiFileIO io = {open_stream, close_stream, (aiUserData)self};
    const struct aiScene *scene = aiImportFileEx(self->format->alias, 0, &io);
    wick_phrase_add(complaint, "%.200s", scene ? "" : aiGetErrorString());
    wick_atomic_add(&importers, -1);
    return scene;
}

static bool prepare_mesh(content *file, const wick_mesh_format *format, wick_error *error)
{
    return tidy(file, error) && (file->size > 0 || wick_fail(error, WICK_ERROR_INVALID, "it is empty")) &&
           (!format->screen || format->screen(file->bytes, file->size, error)) &&
           (!format->mend || mend(file, format->mend, error));
}

static const struct aiScene *import(shelf *self, wick_error *error)
{
    if (!prepare_mesh(self->first, self->format, error)) {
        return NULL;
    }
    wick_phrase complaint = {0};
    const struct aiScene *scene = import_in_turn(self, &complaint);
    // Assimp would carry on in gray without the materials.
    bool lacks_library = self->wants_library && self->trouble.status != WICK_OK && !self->first->next;
    if (scene && !self->ran_out && !self->strayed && !lacks_library) {
        return scene;
    }
    aiReleaseImport(scene);
    if (self->ran_out || strstr(complaint.text, "bad_alloc")) {
        (void)wick_fail_memory(error);
    } else if (self->trouble.status != WICK_OK) {
        wick_error_set(error, self->trouble.status, "%s", self->trouble.message);
    } else {
        wick_error_set(error, WICK_ERROR_INVALID, "it is damaged, or holds no mesh (%s)", complaint.text);
    }
    return NULL;
}

const struct aiScene *wick_mesh_import(const char *path, const wick_asset_files *files, bool with_materials,
                                       wick_error *error)
{
    // The host hears of the files afterward, so that it never holds up another thread's turn.
    shelf self = {.format = wick_mesh_format_of(path, error)};
    self.wants_library = with_materials && self.format && self.format->mend_library;
    const struct aiScene *scene = self.format && fetch(&self, "", 0, path, error) ? import(&self, error) : NULL;
    while (self.first) {
        content *file = self.first;
        if (files->on_read) {
            files->on_read(file->path, files->on_read_user);
        }
        self.first = file->next;
        free(file->bytes);
        free(file);
    }
    return scene;
}
