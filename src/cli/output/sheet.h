// All the frames of a run in one image, and the atlas that describes it.
#ifndef WICK_CLI_OUTPUT_SHEET_H
#define WICK_CLI_OUTPUT_SHEET_H

#include "cli/output/frames.h"

typedef struct wick_sheet_file {
    const wick_output_def *output;
    const char *atlas_path; // NULL if there is none.
    bool is_cutout;
    wick_flipbook *book;
    wick_atlas_def atlas;
    char image_path[WICK_PATH_SIZE]; // From the atlas's folder.
} wick_sheet_file;

static inline bool wick_wants_sheet(const wick_options *options)
{
    return options->columns > 0 || options->atlas;
}

// Does all that can fail before drawing. Close the sheet afterwards, whatever the result.
wick_exit wick_sheet_open(wick_sheet_file *sheet, const wick_output_def *output, const wick_options *options,
                          const char *name, wick_error *error);
void wick_sheet_close(wick_sheet_file *sheet);

bool wick_sheet_write(wick_sheet_file *sheet, wick_reel *reel, wick_error *error);

#endif
