// Random effects from the whole property table, steered at random: all is finite, and the same however it is run.
#include "support/random_effect.h"

#define SIDE 24
#define SEEDS 400

// WICK_SEEDS=FIRST:END runs others.
static uint64_t first_seed = 0, end_seed = SEEDS;

static void steer(wick_world *world, wick_id id, wick_id *influence, dice die)
{
    static const char *const fields[] = {"gravity", "buoyancy", "wind", "air", "vortex", "turbulence", NULL};
    static const char *const colliders[] = {"plane", "sphere", "box", "mesh", NULL};
    wick_vec3 place;
    place.x = (float)roll(&die, 9) / 4 - 1;
    place.y = (float)roll(&die, 9) / 4 - 1;
    place.z = (float)roll(&die, 9) / 4 - 1;
    wick_id target = roll(&die, 2) ? id : *influence;
    switch (roll(&die, 14)) {
    case 0:
    case 1:
    case 2:
        wick_move(world, target, place);
        break;
    case 3:
        wick_teleport(world, target, place);
        break;
    case 4:
    case 5:
        wick_rotate(world, target, wick_rotation(place, (float)roll(&die, 360)));
        break;
    case 6:
        wick_scale(world, target, (float)roll_number(&die, 1e-6, 1e6));
        break;
    case 7:
        *influence = wick_add_field(world, wick_text(roll_word(&die, fields)), NULL, NULL);
        break;
    case 8:
        *influence = wick_add_collider(world, wick_text(roll_word(&die, colliders)), NULL, NULL);
        break;
    case 9:
        wick_remove(world, *influence);
        break;
    case 10:
        (void)wick_emit(world, id, "b", 30, roll(&die, 2) ? &place : NULL, NULL);
        break;
    case 11:
        wick_set_quality(world, id, (float)roll(&die, 5) / 4);
        break;
    case 12:
        wick_set_events(world, id, roll(&die, 16));
        break;
    default:
        (roll(&die, 3) ? wick_start : wick_stop)(world, id);
    }
}

static bool is_finite(wick_vec3 v)
{
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

static bool all_finite(const float *values, size_t count)
{
    for (size_t i = 0; values && i < count; i++) {
        if (!isfinite(values[i])) {
            return false;
        }
    }
    return true;
}

static bool particles_are_finite(scene *s)
{
    const wick_particle *p = scene_read(s, NULL);
    for (size_t i = 0; i < s->count; i++) {
        if (!is_finite(p[i].position) || !is_finite(p[i].velocity) || !all_finite(&p[i].color.r, 4) ||
            !isfinite(p[i].size) || !(p[i].age >= 0)) {
            return false;
        }
    }
    return true;
}

static bool list_is_finite(const wick_draw_list *list)
{
    bool finite = true;
    for (size_t i = 0; i < list->batch_count; i++) {
        const wick_batch *b = &list->batches[i];
        const float *arrays[] = {b->x,         b->y,      b->z,      b->size,   b->rotation, b->stretch_x, b->stretch_y,
                                 b->stretch_z, b->side_x, b->side_y, b->side_z, b->along,    b->frame,     b->heat};
        for (size_t k = 0; k < WICK_COUNT_OF(arrays); k++) {
            finite = finite && all_finite(arrays[k], b->count);
        }
        for (size_t k = 0; b->color && k < 4 * b->count; k++) {
            finite = finite && (b->color[k] & 0x7c00) != 0x7c00;
        }
    }
    return finite;
}

static uint64_t hash_events(const wick_world *world)
{
    size_t count;
    const wick_event *events = wick_world_events(world, &count);
    uint64_t hash = count;
    for (size_t i = 0; i < count; i++) {
        assert_true(is_finite(events[i].position) && is_finite(events[i].velocity) && is_finite(events[i].normal));
        hash = wick_hash_bytes(wick_hash_add(hash, events[i].particle), &events[i].position, sizeof(wick_vec3));
    }
    return hash;
}

// 0 if the list is not finite.
static uint64_t hash_picture(scene *s, const wick_world_def *def)
{
    wick_camera camera = wick_camera_perspective((wick_vec3){1, 2, 4}, (wick_vec3){0}, 60);
    const wick_draw_list *list = wick_view_draw(s->view, s->world, &camera);
    wick_raster *raster = wick_raster_create(&(wick_raster_def){.isa = def->isa, .tasks = def->tasks}, NULL);
    uint8_t pixels[SIDE][SIDE][4];
    assert_true(wick_raster_draw(raster, list, &(wick_surface){.pixels = pixels, .width = SIDE, .height = SIDE}, NULL));
    wick_raster_destroy(raster);
    return list_is_finite(list) ? wick_hash_bytes(1, pixels, sizeof pixels) : 0;
}

// NULL, or what went wrong.
static const char *compare(dice *die, const wick_effect *effect, wick_world_def def)
{
    wick_world_def plain = def;
    plain.isa = WICK_ISA_SCALAR;
    plain.tasks = (wick_tasks){0};
    scene a = scene_with(wick_effect_copy(effect, NULL), &plain, NULL);
    scene b = scene_with(wick_effect_copy(effect, NULL), &def, NULL);
    wick_world *spare = wick_world_create(&def, NULL);
    wick_id influences[2] = {0};
    const char *fault = NULL;
    for (int frame = 0; frame < 24 && !fault; frame++) {
        double seconds = roll(die, 80) / 1000.0;
        steer(a.world, a.id, &influences[0], *die);
        steer(b.world, b.id, &influences[1], *die);
        wick_world *copy = spare;
        assert_true(wick_world_copy(copy, b.world, NULL));
        spare = b.world;
        b.world = copy;
        wick_world_update(a.world, seconds);
        wick_world_update(b.world, seconds);
        fault = !particles_are_finite(&a)                              ? "a particle is not finite"
                : wick_world_hash(a.world) != wick_world_hash(b.world) ? "the states differ"
                : hash_events(a.world) != hash_events(b.world)         ? "the events differ"
                                                                       : NULL;
    }
    if (!fault) {
        uint64_t picture = hash_picture(&a, &plain);
        fault = picture == 0                        ? "the list is not finite"
                : picture != hash_picture(&b, &def) ? "the pictures differ"
                                                    : NULL;
    }
    wick_world_destroy(spare);
    scene_end(&a);
    scene_end(&b);
    return fault;
}

static bool slices_agree(dice *die, const wick_effect *effect)
{
    scene whole = scene_with(wick_effect_copy(effect, NULL), NULL, NULL);
    scene sliced = scene_with(wick_effect_copy(effect, NULL), NULL, NULL);
    unsigned milliseconds = 0;
    for (unsigned step; milliseconds < 700; milliseconds += step) {
        step = roll(die, 30);
        wick_world_update(sliced.world, step / 1000.0);
    }
    wick_world_update(whole.world, milliseconds / 1000.0);
    bool agree = wick_world_hash(whole.world) == wick_world_hash(sliced.world);
    scene_end(&whole);
    scene_end(&sliced);
    return agree;
}

// Whether every property of particle layers was tried. Texts depend on what is installed, and flows on a fluid.
static bool covers(const dice *die, const wick_group *group)
{
    bool all = true;
    for (int i = 0; i < group->count; i++) {
        const wick_property *property = wick_group_property(group, i);
        bool of_text = group->types && property->types == 1U << (wick_word_index(group->types, "text") & 31);
        bool of_flow = group->types && property->types == 1U << (wick_word_index(group->types, "flow") & 31);
        if (of_text || of_flow || (group == find_layers()->group && property->types > 1 && !(property->types & 1))) {
            continue;
        }
        if (property->group) {
            all = covers(die, property->group) && all;
        } else if (!was_used(die, property) && property->type != WICK_PROPERTY_TEXT) {
            print_error("no effect set %s of a %s\n", property->name, group->name);
            all = false;
        }
    }
    return all;
}

TEST(any_effect_is_finite_and_the_same_everywhere)
{
    wick_thread_pool *pool = wick_thread_pool_create(3, NULL, NULL);
    wick_world_def def = wick_default_world_def();
    def.tasks = wick_thread_pool_tasks(pool);
    def.max_particles = 20000;
    dice die = {0};
    for (uint64_t seed = first_seed; seed < end_seed; seed++) {
        die.state = seed;
        wick_effect *effect = roll_effect(&die, 30);
        def.isa = (wick_isa)(WICK_ISA_SSE2 + roll(&die, 3));
        def.isa = wick_isa_supported(def.isa) ? def.isa : WICK_ISA_BEST;
        const char *fault = compare(&die, effect, def);
        fault = fault || slices_agree(&die, effect) ? fault : "slicing shows";
        if (fault) {
            (void)fputs(wick_effect_to_json(effect, NULL, NULL), stderr);
            fail_msg("seed %d, on %s: %s", (int)seed, wick_isa_name(def.isa), fault);
        }
        wick_effect_destroy(effect);
    }
    wick_thread_pool_destroy(pool);
    assert_true(end_seed - first_seed < SEEDS || covers(&die, find_layers()->group));
}

int main(void)
{
    char *seeds = getenv("WICK_SEEDS");
    if (seeds) {
        first_seed = strtoull(seeds, &seeds, 10);
        end_seed = *seeds ? strtoull(seeds + 1, NULL, 10) : first_seed + 1;
    }
    const struct CMUnitTest tests[] = {cmocka_unit_test(any_effect_is_finite_and_the_same_everywhere)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
