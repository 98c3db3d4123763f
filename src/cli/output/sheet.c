#include "cli/output/sheet.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/utf8.h"
#include "cli/output/png.h"
#include "cli/output/webp.h"
#include "cli/say.h"

// Where `path` really is, though the file itself need not exist. Its own name stays, even if it is a link.
static bool locate(const char *path, char found[WICK_PATH_SIZE], wick_error *error)
{
    char folder[WICK_PATH_SIZE], real[WICK_PATH_SIZE];
    if (!wick_path_beside(folder, path, ".") || !wick_system_real_folder(folder, real)) {
        return wick_fail_write(path, errno, error);
    }
    return snprintf(found, WICK_PATH_SIZE, "%s/%s", real, wick_file_name(path)) < WICK_PATH_SIZE ||
           wick_fail_write(path, ENAMETOOLONG, error);
}

static bool find_image_from_atlas(wick_sheet_file *sheet, wick_error *error)
{
    char image[WICK_PATH_SIZE] = "", atlas[WICK_PATH_SIZE] = "";
    if (!locate(sheet->output->path, image, error) || !locate(sheet->atlas_path, atlas, error)) {
        return false;
    }
    size_t shared = 0, length = 0;
    for (size_t i = 0; image[i] && image[i] == atlas[i]; i++) {
        shared = image[i] == '/' ? i + 1 : shared;
    }
    if (shared == 0) {
        return wick_fail(error, WICK_ERROR_INVALID, "%s cannot name the image, which is on another drive",
                         sheet->atlas_path);
    }
    for (const char *rest = atlas + shared; *rest && length + 3 < WICK_PATH_SIZE; rest++) {
        length += *rest == '/' ? (size_t)sprintf(sheet->image_path + length, "../") : 0;
    }
    size_t room = WICK_PATH_SIZE - length;
    return (size_t)snprintf(sheet->image_path + length, room, "%s", image + shared) < room ||
           wick_fail_write(sheet->atlas_path, ENAMETOOLONG, error);
}

static wick_exit check_usage(const wick_output_def *output, const wick_options *options, wick_error *error)
{
    const char *flag = options->columns > 0 ? "--sheet" : "--atlas", *atlas = options->atlas;
    if (output->format != WICK_FORMAT_PNG && output->format != WICK_FORMAT_WEBP) {
        return wick_fail_usage(error, "%s puts all frames in one image, so the output must be NAME.png or NAME.webp",
                               flag);
    }
    if (options->range_end) {
        return wick_fail_usage(error, "%s holds the whole run, so it does not go with --range", flag);
    }
    if (atlas && !wick_file_has_extension(atlas, ".json") && !wick_file_has_extension(atlas, ".tres")) {
        return wick_fail_usage(error, "%s: --atlas must end in .json, for PixiJS and Phaser, or .tres, for Godot",
                               atlas);
    }
    return WICK_EXIT_DONE;
}

static bool check_webp(const wick_sheet_file *sheet, int width, int height, wick_error *error)
{
    return sheet->output->format != WICK_FORMAT_WEBP ||
           wick_webp_check(&(wick_surface){.width = width, .height = height}, 1, 1, error);
}

wick_exit wick_sheet_open(wick_sheet_file *sheet, const wick_output_def *output, const wick_options *options,
                          const char *name, wick_error *error)
{
    *sheet = (wick_sheet_file){.output = output, .atlas_path = options->atlas, .is_cutout = wick_wants_cutout(options)};
    wick_exit status = check_usage(output, options, error);
    if (status != WICK_EXIT_DONE) {
        return status;
    }
    wick_flipbook_def def = wick_default_flipbook_def();
    def.surface = output->surface;
    def.frame_count = output->end;
    def.columns = options->columns;
    def.rows = options->rows;
    def.padding = options->padding < 0 ? def.padding : options->padding;
    sheet->book = wick_flipbook_create(&def, error);
    if (!sheet->book || !check_webp(sheet, def.columns * def.surface.width, def.rows * def.surface.height, error)) {
        return error->status == WICK_ERROR_MEMORY ? WICK_EXIT_FAILED : WICK_EXIT_USAGE;
    }
    if (!options->atlas) {
        return WICK_EXIT_DONE;
    }
    sheet->atlas = (wick_atlas_def){.format = wick_file_has_extension(options->atlas, ".tres") ? WICK_ATLAS_GODOT
                                                                                               : WICK_ATLAS_JSON,
                                    .image = sheet->image_path,
                                    .name = *name ? name : "default",
                                    .fps = 1 / output->frame_seconds};
    return wick_exit_of(
        find_image_from_atlas(sheet, error) &&
        (wick_utf8_is_valid(sheet->image_path) ||
         wick_fail(error, WICK_ERROR_INVALID, "%s cannot name the image, whose path is not UTF-8", options->atlas)));
}

void wick_sheet_close(wick_sheet_file *sheet)
{
    wick_flipbook_destroy(sheet->book);
}

static bool add_frame(wick_reel_frame *frame, void *book)
{
    return wick_flipbook_add(book, frame->number, frame->image.pixels, NULL);
}

static bool encode(const wick_sheet_file *sheet, wick_tasks tasks, wick_bytes *bytes, wick_error *error)
{
    bool transparent = sheet->output->surface.transparent;
    wick_image image;
    if (!wick_flipbook_finish(sheet->book, &image, error) || !check_webp(sheet, image.width, image.height, error)) {
        return false;
    }
    return (sheet->output->format == WICK_FORMAT_WEBP ? wick_webp_encode(image, transparent, bytes)
                                                      : wick_png_encode_with(tasks, image, transparent, bytes)) ||
           wick_fail_memory(error);
}

bool wick_sheet_write(wick_sheet_file *sheet, wick_reel *reel, wick_error *error)
{
    wick_bake_plan plan = wick_baker_plan(reel->baker);
    sheet->atlas.loops = plan.seam != WICK_SEAM_NONE;
    sheet->atlas.anchor_x = plan.anchor_x;
    sheet->atlas.anchor_y = plan.anchor_y;

    wick_reel_pass pass = {
        .end = sheet->output->end, .step = 1, .unit = "frames", .prepare = add_frame, .user = sheet->book};
    wick_bytes image = {0};
    bool done = wick_reel_play(reel, &pass, error) && encode(sheet, reel->tasks, &image, error);
    const char *text = done && sheet->atlas_path ? wick_flipbook_describe(sheet->book, &sheet->atlas, error) : "";
    if (done && text) {
        wick_file_content files[] = {{sheet->output->path, image.data, image.size},
                                     {sheet->atlas_path, text, strlen(text)}};
        done = wick_files_write(files, sheet->atlas_path ? 2 : 1, error);
    }
    free(image.data);
    if (done && text && sheet->is_cutout && !plan.fills && wick_flipbook_is_cut(sheet->book)) {
        wick_say("wick: %s: warning: the frame's edge cuts the effect off; try %s--fade-edges 6\n", sheet->output->path,
                 plan.fitted ? "" : "--fit, or ");
    }
    return done && text;
}
