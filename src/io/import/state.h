// An import in progress, as the parts of the framework see it.
#ifndef WICK_IO_IMPORT_STATE_H
#define WICK_IO_IMPORT_STATE_H

#include "base/error.h"
#include "io/import/import.h"
#include "io/import/textures.h"

struct wick_import {
    json_object *effect;
    json_object *notes; // Each key's first reason.
    wick_import_textures textures;
    wick_error error; // The first failure.
    int error_line;
};

// Records a failure, unless there is one already. Both return false.
bool wick_import_fail(wick_import *import, int line, const wick_error *cause);
bool wick_import_fail_memory(wick_import *import);

// One line that names every key of the notes, and gives as many of the reasons as fit.
void wick_import_summarize_notes(const wick_import *import, wick_error *summary);

#endif
