// Loads the effect files of other engines.
#ifndef WICK_IO_IMPORT_FOREIGN_H
#define WICK_IO_IMPORT_FOREIGN_H

#include "io/import/import.h"
#include "io/import/textures.h"

typedef struct wick_foreign_file {
    const wick_importer *importer;
    const char *text; // As an importer takes it.
    size_t size;
    const char *path; // The effect is named after it.
    wick_import_textures textures;
    wick_allocator allocator;
} wick_foreign_file;

// NULL if the text is in no foreign format.
const wick_importer *wick_foreign_importer(const char *text, size_t size);

// Fills an empty effect. On failure `line` is that of the cause, or 0.
bool wick_foreign_load(wick_effect *effect, const wick_foreign_file *file, int *line, wick_error *error);

#endif
