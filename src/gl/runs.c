#include "gl/runs.h"

#include "gl/shaders.h"

static const char *const switches[] = {"MANY",      "SOFT",         "IMAGES",     "TURNED",        "FRAMES",
                                       "SURFACES",  "GRIDS",        "FLAMES",     "HOST_TEXTURES", "SECOND_SLOT",
                                       "ALL_SLOTS", "DEPTH_TESTED", "MULTIPLIES", "SCREENS",       "MATTER_ONLY",
                                       "TRIANGLES", "HEXAGONS",     "SHAPED",     "ENCODED",       NULL};

// Returns false if the run has no part in the pass.
static bool set_blend(wick_gl_device *gl, const run *each, wick_gl_pass pass)
{
    const bool tinting = pass >= WICK_GL_PASS_TINT;
    switch (each->blend) {
    case WICK_BATCH_MULTIPLY:
        gl->Enable(GL_BLEND);
        gl->BlendFuncSeparate(GL_ZERO, GL_SRC_COLOR, pass == WICK_GL_PASS_SHADED_LIGHT ? GL_ONE : GL_ZERO,
                              pass == WICK_GL_PASS_SHADED_LIGHT ? GL_ONE_MINUS_SRC_ALPHA : GL_ONE);
        return true;
    case WICK_BATCH_SCREEN:
        wick_gl_blend(gl, tinting ? GL_ZERO : GL_ONE, GL_ONE_MINUS_SRC_COLOR);
        return pass != WICK_GL_PASS_MATTER && pass != WICK_GL_PASS_TINT;
    default:
        wick_gl_blend(gl, GL_ONE, each->hides ? GL_ONE_MINUS_SRC_ALPHA : GL_ONE);
        return !tinting && (each->hides || pass != WICK_GL_PASS_MATTER);
    }
}

static unsigned choose_variant(const wick_gl_device *gl, const run *each, wick_gl_pass pass)
{
    // Mixed runs share a few programs, as building one takes time from a frame.
    unsigned key = each->key | (each->record_count > 1 ? MANY | SOFT | TURNED : 0);
    key &= key & (MANY | IMAGES) ? ~(unsigned)(TRIANGLES | HEXAGONS) : ~0U;
    key |= each->texture_count > 2 ? SECOND_SLOT | ALL_SLOTS : each->texture_count > 1 ? SECOND_SLOT : 0;
    key |= gl->frame.has_solids > 0 || gl->frame.host_depth > 0 ? DEPTH_TESTED : 0;
    return key | (each->blend == WICK_BATCH_MULTIPLY ? MULTIPLIES
                  : each->blend == WICK_BATCH_SCREEN ? SCREENS
                  : pass == WICK_GL_PASS_MATTER      ? MATTER_ONLY
                                                     : 0);
}

static bool draw_run(wick_gl_batches *batches, wick_gl_device *gl, const run *each, unsigned key, wick_error *error)
{
    const wick_gl_source source = {"sprites",
                                   {"", wick_gl_batch_start, wick_gl_facing_vertex, wick_gl_surface_vertex,
                                    wick_gl_ribbon_vertex, wick_gl_batch_vertex},
                                   {"", wick_gl_batch_start, wick_gl_image_fragment, wick_gl_grid_fragment,
                                    key & FLAMES ? wick_gl_flame_shader : "", wick_gl_batch_fragment},
                                   {"slot_0", "slot_1", "slot_2", "slot_3", "slot_4", "slot_5", "slot_6", "words",
                                    "records", "flame_0", "flame_1", "flame_2", "flame_3"}};
    const struct {
        wick_gl_record first;
        float quad_count, owner_block, unused[2];
    } params = {*record_at(batches, each->first_record), (float)each->quad_count, each->owner_block, {0}};
    const wick_gl_program *program = wick_gl_use_variant(gl, &batches->programs, source, switches, key, &params,
                                                         sizeof params / sizeof(float[4]), error);
    if (!program) {
        return false;
    }
    for (int slot = 0; slot < (key & ALL_SLOTS ? SLOTS : each->texture_count); slot++) {
        wick_gl_bind(gl, slot, each->textures[slot < each->texture_count ? slot : 0]);
    }
    if (key & (TRIANGLES | HEXAGONS)) {
        wick_gl_draw_triangles(gl, each->quad_count * (key & HEXAGONS ? 4 : 1));
    } else {
        wick_gl_draw_quads(gl, program, each->quad_count);
    }
    return true;
}

bool wick_gl_batches_draw(wick_gl_batches *batches, wick_gl_device *gl, wick_gl_pass pass, wick_error *error)
{
    const run *runs = batches->runs.data;
    for (size_t i = 0; i < batches->run_count; i++) {
        const run *each = &runs[i];
        if (!set_blend(gl, each, pass)) {
            continue;
        }
        if (each->is_volume
                ? !wick_gl_volumes_draw(&batches->volumes, gl, each->volume, pass == WICK_GL_PASS_MATTER, error)
                : !draw_run(batches, gl, each, choose_variant(gl, each, pass), error)) {
            return false;
        }
    }
    return true;
}
