// A frame of plain triangles: plan and draw the patches, gather the light, and list the quads in order.
#include "bake/flat_parts.h"
#include "base/error.h"
#include "base/float_mode.h"
#include "base/srgb.h"
#include "base/tasks.h"
#include "draw/check.h"

#define LEAST_IMAGE_SIZE 256
#define QUADS_IN_A_RUN (WICK_MAX_FLAT_VERTICES / 4)

wick_flat_def wick_default_flat_def(void)
{
    return (wick_flat_def){.max_image_size = 4096, .resolution = 1, .isa = WICK_ISA_BEST};
}

static bool fill(wick_flat *flat)
{
    const wick_flat_def *def = &flat->def;
    flat->raster_def = (wick_raster_def){.allocator = def->allocator, .tasks = def->tasks, .isa = def->isa};
    flat->raster = wick_raster_create(&flat->raster_def, NULL);
    flat->flames = wick_flame_pass_create(&def->allocator, def->isa);
    flat->benches = wick_allocate_zeroed(&def->allocator, wick_worker_count(&def->tasks), sizeof(wick_flat_bench));
    if (!flat->raster || !flat->flames || !flat->benches ||
        !wick_buffer_renew(&flat->indices, QUADS_IN_A_RUN, 6 * sizeof(uint16_t), &def->allocator) ||
        !wick_buffer_reserve_amply(&flat->images, 1, sizeof(wick_flat_image), &def->allocator)) {
        return false;
    }
    static const uint8_t corners[6] = {0, 1, 2, 0, 2, 3};
    for (int i = 0; i < 6 * QUADS_IN_A_RUN; i++) {
        ((uint16_t *)flat->indices.data)[i] = (uint16_t)(i / 6 * 4 + corners[i % 6]);
    }
    *wick_flat_image_at(flat, WICK_FLAT_ATLAS) = (wick_flat_image){.width = 1, .height = 1};
    flat->frame.image_count = 1;
    return true;
}

wick_flat *wick_flat_create(const wick_flat_def *def, wick_error *error)
{
    wick_flat_def settings = def ? *def : wick_default_flat_def();
    if (!wick_allocator_check(&settings.allocator, error) || !wick_tasks_check(&settings.tasks, error) ||
        !wick_isa_resolve(&settings.isa, error)) {
        return NULL;
    }
    if (settings.max_image_size < LEAST_IMAGE_SIZE || settings.max_image_size > WICK_MAX_SURFACE_SIZE) {
        wick_error_set(error, WICK_ERROR_INVALID, "max_image_size is %d; it must be from %d to %d",
                       settings.max_image_size, LEAST_IMAGE_SIZE, WICK_MAX_SURFACE_SIZE);
        return NULL;
    }
    if (!(settings.resolution >= 0.1f && settings.resolution <= 1.0f)) {
        wick_error_set(error, WICK_ERROR_INVALID, "resolution is %g; it must be from 0.1 to 1", settings.resolution);
        return NULL;
    }
    wick_flat *flat = wick_allocate_zeroed(&settings.allocator, 1, sizeof *flat);
    if (flat) {
        flat->def = settings;
    }
    if (!flat || !fill(flat)) {
        wick_flat_destroy(flat);
        (void)wick_fail_memory(error);
        return NULL;
    }
    return flat;
}

void wick_flat_destroy(wick_flat *flat)
{
    if (!flat) {
        return;
    }
    wick_allocator allocator = flat->def.allocator;
    for (size_t place = 1; place < flat->frame.image_count; place++) {
        wick_buffer_release(&wick_flat_sheet_at(flat, (int)place)->pixels, &allocator);
    }
    wick_buffer *buffers[] = {&flat->runs,        &flat->vertices,     &flat->indices,     &flat->images,
                              &flat->sheets,      &flat->patches,      &flat->atlas,       &flat->cells,
                              &flat->patch_light, &flat->bloom.memory, &flat->solid_order, &flat->solid_tiles};
    for (size_t i = 0; i < WICK_COUNT_OF(buffers); i++) {
        wick_buffer_release(buffers[i], &allocator);
    }
    wick_raster_destroy(flat->raster);
    wick_flame_pass_destroy(flat->flames);
    wick_volume_pass_release(&flat->volumes, &allocator);
    wick_solid_pass_release(&flat->solids, &allocator);
    wick_release(&allocator, flat->benches);
    wick_release(&allocator, flat);
}

wick_flat_vertex *wick_flat_add_quad(wick_flat *flat, const wick_flat_run *kind)
{
    const wick_allocator *allocator = &flat->def.allocator;
    size_t count = flat->frame.run_count;
    if (!wick_buffer_reserve_amply(&flat->vertices, flat->quad_count + 1, 4 * sizeof(wick_flat_vertex), allocator) ||
        !wick_buffer_reserve_amply(&flat->runs, count + 1, sizeof(wick_flat_run), allocator)) {
        return NULL;
    }
    wick_flat_run *run = (wick_flat_run *)flat->runs.data + count;
    if (count > 0 && run[-1].image == kind->image && run[-1].blend == kind->blend && run[-1].order == kind->order &&
        run[-1].user == kind->user && run[-1].vertex_count < WICK_MAX_FLAT_VERTICES) {
        run--;
    } else {
        *run = *kind;
        flat->frame.run_count++;
    }
    run->vertex_count += 4;
    run->index_count += 6;
    return (wick_flat_vertex *)flat->vertices.data + 4 * flat->quad_count++;
}

// Adds the solids from `*next` on, up to those of this order.
static bool add_solids(wick_flat *flat, size_t *next, int32_t order)
{
    const wick_flat_patch *patches = flat->patches.data;
    while (*next < flat->solid_count && patches[*next].order <= order) {
        if (!wick_flat_add_patch(flat, &patches[(*next)++])) {
            return false;
        }
    }
    return true;
}

// Adds the veils of the batches from this one on, as long as they have its order. Coming before all of the order's
// light, they dim none of it.
static bool add_veils(wick_flat *flat, const wick_batch *first, const wick_flat_patch *patch, wick_error *error)
{
    const wick_batch *end = flat->list->batches + flat->list->batch_count;
    for (const wick_batch *batch = first; batch < end && batch->order == first->order; batch++) {
        const int patch_count = wick_flat_count_patches(flat, batch);
        if (patch_count > 0 && patch->type == WICK_PATCH_VEIL && !wick_flat_add_patch(flat, patch)) {
            return wick_fail_memory(error);
        }
        if (patch_count == 0 && !wick_flat_visit(flat, batch, WICK_VISIT_VEILS, wick_flat_add_colored, error)) {
            return false;
        }
        patch += patch_count;
    }
    return true;
}

static bool add_quads(wick_flat *flat, wick_error *error)
{
    const wick_draw_list *list = flat->list;
    const wick_flat_patch *patch = (const wick_flat_patch *)flat->patches.data + flat->solid_count;
    size_t solid = 0;
    for (size_t i = 0; i < list->batch_count; i++) {
        const wick_batch *batch = &list->batches[i];
        if (!add_solids(flat, &solid, batch->order)) {
            return wick_fail_memory(error);
        }
        const bool begins_order = i == 0 || batch->order != batch[-1].order;
        if (begins_order && flat->tone.daylight > 0.0f && !add_veils(flat, batch, patch, error)) {
            return false;
        }
        const int patch_count = wick_flat_count_patches(flat, batch);
        for (int k = 0; k < patch_count; k++, patch++) {
            if (patch->type != WICK_PATCH_VEIL && !wick_flat_add_patch(flat, patch)) {
                return wick_fail_memory(error);
            }
        }
        if (patch_count == 0 && !wick_flat_visit(flat, batch, WICK_VISIT_ALL, wick_flat_add_colored, error)) {
            return false;
        }
    }
    if (flat->glows) {
        wick_flat_draw_glow(flat, patch);
    }
    wick_flat_encode_patches(flat);
    return (add_solids(flat, &solid, INT32_MAX) && (!flat->glows || wick_flat_add_patch(flat, patch))) ||
           wick_fail_memory(error);
}

// Buffers move as they grow, so pointers into them are set last.
static void link_runs(wick_flat *flat)
{
    wick_flat_run *runs = flat->runs.data;
    const wick_flat_vertex *vertices = flat->vertices.data;
    for (size_t i = 0; i < flat->frame.run_count; i++) {
        runs[i].vertices = vertices;
        runs[i].indices = flat->indices.data;
        vertices += runs[i].vertex_count;
    }
    flat->frame.runs = runs;
    flat->frame.images = flat->images.data;
}

static bool check(const wick_draw_list *list, const wick_flat_target *target, wick_error *error)
{
    if (!wick_draw_list_check(list, false, error)) {
        return false;
    }
    if (!target) {
        return wick_fail(error, WICK_ERROR_INVALID, "the target is NULL");
    }
    bool empty = target->width < 1 || target->height < 1;
    if (empty || target->width > WICK_MAX_SURFACE_SIZE || target->height > WICK_MAX_SURFACE_SIZE) {
        return wick_fail(error, empty ? WICK_ERROR_INVALID : WICK_ERROR_LIMIT,
                         "the target is %dx%d; each side must be from 1 to %d", target->width, target->height,
                         WICK_MAX_SURFACE_SIZE);
    }
    for (size_t i = 0; i < list->batch_count; i++) {
        if (list->batches[i].type == WICK_BATCH_FLAME && !wick_texture_mipmaps(list->batches[i].texture)) {
            return wick_fail(error, WICK_ERROR_INVALID,
                             "batch %zu is a flame with only the host's handle for its texture; it needs the pixels",
                             i);
        }
    }
    return true;
}

static void choose_tone(wick_flat *flat, const wick_flat_target *target)
{
    wick_flat_tone *tone = &flat->tone;
    float brightest = 0.0f;
    tone->tonemap = flat->list->post.tonemap;
    for (int channel = 0; channel < 3; channel++) {
        // A list that adds sRGB values itself leaves nothing to make up for.
        float behind = wick_list_is_encoded(flat->list) ? 0.0f : (float)target->background[channel] / 255.0f;
        tone->background[channel] = wick_srgb_to_linear(behind);
        tone->background_level[channel] = wick_srgb_level(tone->background[channel]);
        // A darker background would tell little of how a bright part of the picture must change.
        tone->veiled[channel] = WICK_MAX(tone->background[channel], 0.2f);
        tone->veiled_level[channel] = wick_srgb_level(tone->veiled[channel]);
        brightest = WICK_MAX(brightest, behind);
    }
    tone->daylight = tone->tonemap == WICK_TONEMAP_NONE ? 0.0f : wick_smoothstep(48.0f / 255, 80.0f / 255, brightest);
}

WICK_NOINLINE static bool draw_frame(wick_flat *flat, const wick_draw_list *list, const wick_flat_target *target,
                                     wick_error *error)
{
    if (!check(list, target, error)) {
        return false;
    }
    flat->list = list;
    flat->frame_number++;
    flat->frame.run_count = flat->quad_count = 0;
    choose_tone(flat, target);
    if (!wick_flat_plan_patches(flat, target, error) || !wick_flat_draw_patches(flat, error) ||
        !wick_flat_gather_light(flat, error) || !add_quads(flat, error)) {
        return false;
    }
    link_runs(flat);
    return true;
}

const wick_flat_frame *wick_flat_draw(wick_flat *flat, const wick_draw_list *list, const wick_flat_target *target,
                                      wick_error *error)
{
    if (!flat) {
        wick_error_set(error, WICK_ERROR_INVALID, "the wick_flat is NULL");
        return NULL;
    }
    wick_float_mode host = wick_float_mode_enter();
    bool drawn = draw_frame(flat, list, target, error);
    wick_float_mode_leave(host);
    return drawn ? &flat->frame : NULL;
}
