// A frame: sort the solids and sprites, shape the flames, grids and volumes, draw each tile, spread the bloom, and
// resolve each tile.
#include <float.h>

#include <wick/raster.h>

#include "base/error.h"
#include "base/float_mode.h"
#include "base/srgb.h"
#include "base/tasks.h"
#include "draw/check.h"
#include "draw/encoded.h"
#include "raster/fill.h"
#include "raster/flame.h"
#include "raster/quad.h"
#include "raster/resolve.h"
#include "raster/solids.h"
#include "raster/sprites.h"
#include "raster/surface.h"
#include "raster/tile_index.h"
#include "raster/volume.h"

// The tiles that a worker has to itself.
typedef struct workbench {
    wick_tile tile, matter, scratch;
    wick_visibility seen;
} workbench;

struct wick_raster {
    wick_resolve resolve;
    wick_raster_def def;
    wick_bins bins;
    wick_tile_index index;
    wick_bloom bloom;
    wick_flame_pass *flames;
    wick_quad_pass quads;
    wick_volume_pass volumes;
    wick_solid_pass solids;
    wick_fill fill;
    workbench *benches;
    wick_buffer tiles; // With bloom, every tile is kept until the glow is known.
    wick_buffer tints; // One for each of those, or else for each worker.
    bool uses_tints;
    wick_screen screen;
};

wick_raster_def wick_default_raster_def(void)
{
    return (wick_raster_def){.isa = WICK_ISA_BEST};
}

wick_raster *wick_raster_create(const wick_raster_def *def, wick_error *error)
{
    wick_raster_def settings = def ? *def : wick_default_raster_def();
    if (!wick_allocator_check(&settings.allocator, error) || !wick_tasks_check(&settings.tasks, error) ||
        !wick_isa_resolve(&settings.isa, error)) {
        return NULL;
    }
    wick_raster *raster = wick_allocate_zeroed(&settings.allocator, 1, sizeof *raster);
    if (raster) {
        raster->def = settings;
        raster->benches = wick_allocate(&settings.allocator, wick_worker_count(&settings.tasks), sizeof(workbench));
        raster->flames = wick_flame_pass_create(&settings.allocator, settings.isa);
    }
    if (!raster || !raster->benches || !raster->flames) {
        wick_raster_destroy(raster);
        (void)wick_fail_memory(error);
        return NULL;
    }
    for (int y = 0; y < WICK_DITHER_SIZE; y++) {
        for (int x = 0; x < WICK_DITHER_SIZE; x++) {
            raster->resolve.dither[y][x] = wick_dither(x, y) + 0.5f;
        }
    }
    return raster;
}

void wick_raster_destroy(wick_raster *raster)
{
    if (!raster) {
        return;
    }
    wick_allocator allocator = raster->def.allocator;
    wick_flame_pass_destroy(raster->flames);
    wick_quad_pass_release(&raster->quads, &allocator);
    wick_volume_pass_release(&raster->volumes, &allocator);
    wick_solid_pass_release(&raster->solids, &allocator);
    wick_fill_release(&raster->fill, &allocator);
    wick_bins_release(&raster->bins, &allocator);
    wick_buffer_release(&raster->bloom.memory, &allocator);
    wick_buffer_release(&raster->index.sets, &allocator);
    wick_buffer_release(&raster->tiles, &allocator);
    wick_buffer_release(&raster->tints, &allocator);
    wick_release(&allocator, raster->benches);
    wick_release(&allocator, raster);
}

static void draw_batch(const wick_raster *raster, const wick_binned_batch *batch, wick_tile *tile, bool matter_only)
{
    if (batch->clips && tile->lit) {
        wick_resolve_kernels_for(raster->def.isa)->clip(&raster->resolve, tile);
    }
    if (batch->type == WICK_BATCH_SPRITES || batch->type == WICK_BATCH_RIBBON) {
        wick_draw_slices(batch, &raster->screen, raster->def.isa, tile, matter_only);
    } else if (batch->type == WICK_BATCH_GRID) {
        const wick_quad *quads = raster->quads.quads.data;
        tile->glows = true;
        wick_quad_kernels_for(raster->def.isa)->draw(&quads[batch->number], tile, matter_only);
    } else if (batch->type == WICK_BATCH_VOLUME) {
        const wick_marched *volumes = raster->volumes.volumes.data;
        wick_volume_kernels_for(raster->def.isa)->draw(&volumes[batch->number], tile, matter_only);
    } else if (!matter_only) {
        wick_tile_light(tile);
        tile->glows = true;
        wick_flame_pass_shade(raster->flames, batch->number, tile);
    }
}

// `place` is which of the tints the tile may use.
static void draw_tile(const wick_raster *raster, int index, wick_tile *tile, int place, workbench *bench,
                      bool matter_only)
{
    int column = index % raster->index.columns, row = index / raster->index.columns;
    tile->left = column * WICK_TILE_WIDTH;
    tile->top = row * WICK_TILE_HEIGHT;
    tile->lit = tile->covered = tile->tinted = tile->glows = false;
    tile->tint = raster->uses_tints ? (wick_tint *)raster->tints.data + place : NULL;
    tile->screen_tints = raster->resolve.tonemap == WICK_TONEMAP_NONE || raster->resolve.encoded;
    tile->distances = NULL;
    if (raster->solids.seen) {
        wick_solid_pass_draw(&raster->solids, tile, &bench->seen);
    }
    const wick_binned_batch *batches = raster->bins.batches.data;
    for (size_t word = 0; word < raster->index.word_count; word++) {
        size_t batch = word * WICK_BATCHES_PER_WORD;
        for (uint64_t bits = wick_tile_index_find(&raster->index, column, row, word); bits; bits >>= 1, batch++) {
            if (bits & 1) {
                draw_batch(raster, &batches[batch], tile, matter_only);
            }
        }
    }
    if (raster->resolve.decodes && tile->lit) {
        wick_resolve_kernels_for(raster->def.isa)->clip(&raster->resolve, tile);
        wick_resolve_kernels_for(raster->def.isa)->decode(tile);
    }
}

static void resolve_tile(const wick_raster *raster, int index, const wick_tile *tile, workbench *bench)
{
    // Straight alpha treats what covers differently from what glows. Drawing the first alone tells them apart.
    bool needs_matter = raster->resolve.surface.transparent && tile->covered && !raster->resolve.encoded;
    const wick_tile *matter = needs_matter ? tile : NULL;
    if (needs_matter && tile->glows) {
        draw_tile(raster, index, &bench->matter, 0, bench, true);
        matter = &bench->matter;
    }
    wick_resolve_kernels_for(raster->def.isa)->resolve(&raster->resolve, tile, matter, &bench->scratch);
}

static void draw_and_resolve(void *context, int index, int worker)
{
    const wick_raster *raster = context;
    workbench *bench = &raster->benches[worker];
    draw_tile(raster, index, &bench->tile, worker, bench, false);
    resolve_tile(raster, index, &bench->tile, bench);
}

static void draw_and_keep(void *context, int index, int worker)
{
    const wick_raster *raster = context;
    wick_tile *tile = (wick_tile *)raster->tiles.data + index;
    draw_tile(raster, index, tile, index, &raster->benches[worker], false);
    wick_bloom_kernels_for(raster->def.isa)->take_in(&raster->bloom, tile);
}

static void resolve_kept(void *context, int index, int worker)
{
    const wick_raster *raster = context;
    resolve_tile(raster, index, (const wick_tile *)raster->tiles.data + index, &raster->benches[worker]);
}

static void set_up_resolve(wick_resolve *resolve, const wick_surface *surface, wick_post post, const wick_bloom *bloom)
{
    resolve->surface = *surface;
    resolve->encoded = post.blending == WICK_BLENDING_SRGB;
    resolve->decodes = resolve->encoded && !wick_post_is_plain(post);
    for (int channel = 0; channel < 3; channel++) {
        float value = surface->transparent ? 0.0f : (float)surface->background[channel] / 255.0f;
        resolve->background[channel] = resolve->encoded ? value : wick_srgb_to_linear(value);
    }
    resolve->tonemap = post.tonemap;
    resolve->exposure = post.exposure;
    resolve->glow_gain = WICK_MIN(post.exposure * post.bloom, FLT_MAX);
    resolve->light_gain = post.exposure + (bloom ? resolve->glow_gain * bloom->plan.sharp_share : 0.0f);
    resolve->bloom = bloom;
}

static void index_batches(wick_raster *raster, const wick_draw_list *list)
{
    wick_binned_batch *binned = raster->bins.batches.data;
    for (size_t index = 0, flame = 0, grid = 0, volume = 0; index < list->batch_count; index++) {
        if (list->batches[index].type == WICK_BATCH_FLAME) {
            binned[index].number = flame;
            binned[index].pixels = wick_flame_pass_rectangle(raster->flames, flame++);
        } else if (list->batches[index].type == WICK_BATCH_GRID) {
            binned[index].number = grid;
            binned[index].pixels = ((const wick_quad *)raster->quads.quads.data)[grid++].pixels;
        } else if (list->batches[index].type == WICK_BATCH_VOLUME) {
            binned[index].number = volume;
            binned[index].pixels = ((const wick_marched *)raster->volumes.volumes.data)[volume++].pixels;
        } else if (wick_list_is_encoded(list)) {
            const wick_batch *batch = &list->batches[index];
            binned[index].clips = batch->blend == WICK_BATCH_MULTIPLY || wick_colors_cover(batch->color, batch->count);
        }
        wick_tile_index_add(&raster->index, index, binned[index].pixels);
    }
}

static bool tints_background(const wick_draw_list *list, const wick_surface *surface)
{
    bool filters = false;
    for (size_t index = 0; index < list->batch_count; index++) {
        filters |= list->batches[index].blend != WICK_BATCH_OVER;
    }
    return filters && !surface->transparent &&
           (surface->background[0] | surface->background[1] | surface->background[2]);
}

// These guess microseconds.
static uint64_t guess_batch_effort(const wick_batch *batch, wick_rectangle pixels)
{
    const uint64_t tiles = (uint64_t)(wick_width_of(pixels) + WICK_TILE_WIDTH - 1) / WICK_TILE_WIDTH *
                           ((uint64_t)(wick_height_of(pixels) + WICK_TILE_HEIGHT - 1) / WICK_TILE_HEIGHT);
    if (batch->type != WICK_BATCH_SPRITES && batch->type != WICK_BATCH_RIBBON) {
        return tiles * (batch->type == WICK_BATCH_VOLUME ? 100 : 8);
    }
    // Each has a fixed cost, and most are far smaller than the batch that they are in.
    const bool plain = batch->type == WICK_BATCH_SPRITES && wick_texture_get_type(batch->texture) != WICK_TEXTURE_IMAGE;
    return (tiles + 8) * batch->count / (plain ? 256 : 64);
}

static uint64_t guess_drawing_effort(const wick_raster *raster, const wick_draw_list *list, int tile_count)
{
    const wick_binned_batch *binned = raster->bins.batches.data;
    uint64_t effort = (uint64_t)tile_count * (raster->solids.seen ? 9 : 1);
    for (size_t index = 0; index < list->batch_count && effort < WICK_LEAST_SHARED_MICROSECONDS; index++) {
        effort += guess_batch_effort(&list->batches[index], binned[index].pixels);
    }
    return effort;
}

static bool draw_scene(wick_raster *raster, const wick_draw_list *list, const wick_surface *surface, wick_error *error)
{
    const wick_allocator *allocator = &raster->def.allocator;
    const wick_tasks *tasks = &raster->def.tasks;
    raster->screen = wick_screen_for(&list->projection, surface->width, surface->height);
    if (!wick_solid_pass_prepare(&raster->solids, list, &raster->screen, &raster->def, error)) {
        return false;
    }
    raster->screen.has_solids = raster->solids.seen;
    raster->screen.encoded = wick_list_is_encoded(list);
    const wick_screen screen = raster->screen;
    if (!wick_tile_index_reset(&raster->index, screen.width, screen.height, list->batch_count, allocator)) {
        return wick_fail_memory(error);
    }
    int tile_count = raster->index.columns * raster->index.rows;
    bool blooms = list->post.bloom > 0.0f;

    if (blooms &&
        (!wick_buffer_renew(&raster->tiles, tile_count, sizeof(wick_tile), allocator) ||
         !wick_bloom_resize(&raster->bloom, screen.width, screen.height, wick_worker_count(tasks), allocator))) {
        return wick_fail_memory(error);
    }
    raster->uses_tints = tints_background(list, surface);
    if (raster->uses_tints && !wick_buffer_renew(&raster->tints, blooms ? tile_count : wick_worker_count(tasks),
                                                 sizeof(wick_tint), allocator)) {
        return wick_fail_memory(error);
    }
    if (!wick_bins_fill(&raster->bins, list, &screen, raster->def.isa, tasks, allocator) ||
        !wick_quad_pass_prepare(&raster->quads, list, &screen, &raster->def) ||
        !wick_volume_pass_prepare(&raster->volumes, list, &screen, &raster->def)) {
        return wick_fail_memory(error);
    }
    if (!wick_flame_pass_prepare(raster->flames, list, &screen, tasks, error)) {
        return false;
    }
    index_batches(raster, list);
    set_up_resolve(&raster->resolve, surface, list->post, blooms ? &raster->bloom : NULL);

    const wick_tasks *drawers = wick_tasks_worth(tasks, guess_drawing_effort(raster, list, tile_count));
    if (blooms) {
        wick_parallel_for(drawers, tile_count, draw_and_keep, raster);
        wick_bloom_spread(&raster->bloom, raster->def.isa, tasks);
        wick_parallel_for(wick_tasks_worth(tasks, 2 * (uint64_t)tile_count), tile_count, resolve_kept, raster);
    } else {
        wick_parallel_for(drawers, tile_count, draw_and_resolve, raster);
    }
    return true;
}

WICK_NOINLINE static bool draw_frame(wick_raster *raster, const wick_draw_list *list, const wick_surface *surface,
                                     wick_error *error)
{
    wick_surface target;
    if (!wick_draw_list_check(list, true, error) || !wick_surface_check(surface, &target, error)) {
        return false;
    }
    if (wick_list_fills_target(list)) {
        return wick_fill_draw(&raster->fill, list->batches[0].grid, &target, &raster->def) || wick_fail_memory(error);
    }
    return draw_scene(raster, list, &target, error);
}

bool wick_raster_draw(wick_raster *raster, const wick_draw_list *list, const wick_surface *surface, wick_error *error)
{
    if (!raster) {
        return wick_fail(error, WICK_ERROR_INVALID, "the renderer is NULL");
    }
    wick_float_mode host = wick_float_mode_enter();
    bool drawn = draw_frame(raster, list, surface, error);
    wick_float_mode_leave(host);
    return drawn;
}
