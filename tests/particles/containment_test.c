// Nothing gets through a closed collider, and every way of running a scene gives the same result.
#include <glob.h>

#include "base/frame.h"
#include "base/random.h"

#include "mesh/tree.h"
#include "particles/collisions.h"
#include "world/world.h"

static double between(uint32_t *seed, double low, double high)
{
    return low + (high - low) * wick_fraction(wick_scramble(++*seed));
}

static double one_of(uint32_t *seed, double a, double b, double c)
{
    double draw = between(seed, 0, 3);
    return draw < 1 ? a : draw < 2 ? b : c;
}

// Whether a point is within a closed mesh, by the solid angle that it sees.
static bool encloses(const wick_triangles *mesh, wick_vec3 point)
{
    double angle = 0;
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        double v[3][3], length[3], volume = 0, below = 1;
        for (int k = 0; k < 3; k++) {
            wick_vec3 corner = mesh->positions[mesh->indices[3 * i + (size_t)k]];
            v[k][0] = (double)corner.x - point.x;
            v[k][1] = (double)corner.y - point.y;
            v[k][2] = (double)corner.z - point.z;
            length[k] = sqrt(v[k][0] * v[k][0] + v[k][1] * v[k][1] + v[k][2] * v[k][2]);
            below *= length[k];
        }
        for (int k = 0; k < 3; k++) {
            int next = (k + 1) % 3, last = (k + 2) % 3;
            volume += v[0][k] * (v[1][next] * v[2][last] - v[1][last] * v[2][next]);
            below += length[k] * (v[next][0] * v[last][0] + v[next][1] * v[last][1] + v[next][2] * v[last][2]);
        }
        angle += atan2(volume, below);
    }
    return fabs(angle) > 3.14;
}

typedef struct cage {
    const char *keys;
    int stock; // Or -1.
    bool holds;
} cage;

static const cage cages[] = {
    {"'type': 'sphere', 'inside': true", -1, true},
    {"'type': 'box', 'inside': true", 0, true},
    {"'type': 'mesh', 'file': 'cube'", 0, true},
    {"'type': 'mesh', 'file': 'cone'", 3, true},
    {"'type': 'mesh', 'file': 'star'", 5, true},
    {"'type': 'mesh', 'file': 'cylinder'", 2, true},
    {"'type': 'sphere'", -1, false},
    {"'type': 'box'", 0, false},
    {"'type': 'mesh', 'file': 'star'", 5, false},
    {"'type': 'mesh', 'file': 'cone'", 3, false},
};

// Particles in a cage, or drawn toward it from outside, with any sort of motion.
static wick_effect *random_effect(uint32_t *seed, const cage *around)
{
    static const char *const extras[] = {"", "'drag': {'min': 0, 'max': 9},", "'orbit': 400,", "'speed_limit': 3,",
                                         "'speed_over_life': [[0, 2], [1, 0]],"};
    char top[64];
    (void)snprintf(top, sizeof top, "'tick_rate': %g,", one_of(seed, 20, 60, 240));
    double speed = one_of(seed, 1, 20, 2000), radius = one_of(seed, 0, 0, 0.02), pull = between(seed, 0, 60);
    double bounce = one_of(seed, 0, 0.5, 1), friction = one_of(seed, 0, 0.2, 3);
    return layer_with(top,
                      "'rate': 400, 'duration': 0.25, 'life': 9, 'spread': 180, 'speed': {'min': 0, 'max': %g}, %s"
                      "'shape': {'type': 'sphere', 'radius': %g, 'surface': true}, 'collision_radius': %g, "
                      "'fields': [{'type': 'gravity'}, {'type': 'attractor', 'radius': 1, 'strength': %g}], "
                      "'colliders': [{%s, 'bounce': %g, 'friction': %g}%s]",
                      speed, extras[(int)between(seed, 0, 5)], around->holds ? 0.03 : 1, radius,
                      around->holds ? 0 : pull, around->keys, bounce, friction,
                      around->holds ? "" : ", {'type': 'sphere', 'radius': 1.2, 'inside': true}");
}

TEST(no_particle_is_ever_across_a_closed_collider)
{
    for (uint32_t round = 0; round < 200; round++) {
        uint32_t seed = round * 1000;
        const cage *around = &cages[round % 10];
        wick_mesh *mesh =
            around->stock < 0 ? NULL : wick_mesh_create_stock(around->stock, false, &(wick_allocator){0}, NULL);
        scene s = scene_with(random_effect(&seed, around), NULL, NULL);
        // Every other one is shaken and spun, and looked at only when ticks end.
        bool shaken = round / 10 % 2;
        wick_frame pose = WICK_SAME_FRAME;
        for (int step = 0; step < 16; step++) {
            if (shaken && step > 5) {
                pose.position = (wick_vec3){(float)between(&seed, -0.5, 0.5), (float)between(&seed, -0.5, 0.5), 0};
                pose.rotation = wick_rotation((wick_vec3){1, 2, 3}, 25.0f * (float)(step - 5));
                wick_move(s.world, s.id, pose.position);
                wick_rotate(s.world, s.id, pose.rotation);
            }
            wick_world_update(s.world, shaken ? 0.05 : between(&seed, 0, 0.2));
            scene_read(&s, "a");
            wick_frame inverse = wick_frame_inverse(&pose);
            for (size_t i = 0; i < s.count; i++) {
                wick_vec3 place = wick_frame_point(&inverse, s.particles[i].position);
                bool within = mesh ? encloses(&mesh->triangles, place) : length_of(place) < 0.5;
                if (within != around->holds || !(length_of(place) < 1.2) ||
                    !wick_vec3_is_finite(s.particles[i].velocity)) {
                    fail_msg("round %u, step %d: particle %zu is at %g, %g, %g", round, step, i, place.x, place.y,
                             place.z);
                }
            }
        }
        assert_int_equal(s.count, 100);
        scene_end(&s);
        wick_mesh_release(mesh);
    }
}

TEST(no_shared_edge_or_corner_leaks)
{
    wick_mesh *mesh = wick_mesh_create_stock(1, false, &(wick_allocator){0}, NULL);
    scene s = scene_of(
        LAYER("'rate': 0, 'speed': 37, 'life': 99, 'colliders': [{'type': 'mesh', 'file': 'sphere', 'bounce': 1}]"));
    const wick_triangles *all = &mesh->triangles;
    for (size_t i = 0; i < all->triangle_count; i++) {
        wick_vec3 corner = all->positions[all->indices[3 * i + 1]];
        wick_vec3 aim = wick_vec3_step(corner, all->positions[all->indices[3 * i + 2 * (i % 2)]], (float)(i / 2 % 2));
        assert_true(wick_set(s.world, s.id, "a.direction", wick_vector(aim.x, aim.y, aim.z), NULL));
        assert_true(wick_emit(s.world, s.id, "a", 1, NULL, NULL));
        wick_world_update(s.world, 1e-4);
    }
    scene_run(&s, 0.5, 60);
    scene_read(&s, "a");
    assert_int_equal(s.count, all->triangle_count);
    for (size_t i = 0; i < s.count; i++) {
        assert_true(length_of(s.particles[i].position) < 0.5);
    }
    scene_end(&s);
    wick_mesh_release(mesh);
}

// Fires one particle at each of some triangles, from both sides in turn.
static void assert_collides(wick_effect *effect, const char *path)
{
    scene s = scene_telling(effect, WICK_EVENT_COLLISION);
    const wick_description *description = wick_world_find(s.world, s.id, NULL)->stage.description;
    const wick_mesh_tree *tree = description->layers[0].particles.colliders.items[0].file.mesh->tree;
    float size = (float)wick_vec3_length(wick_vec3_subtract(tree->bounds.high, tree->bounds.low));
    size_t fired = 0, hits = 0;
    for (size_t i = 0; i < tree->count; i += tree->count / 40 + 1) {
        const wick_tree_triangle *triangle = &tree->triangles[i];
        wick_vec3 way = wick_vec3_scale(triangle->normal, fired % 2 ? size / 10 : size / -10);
        wick_vec3 sum = wick_vec3_add(wick_vec3_add(triangle->corners[0], triangle->corners[1]), triangle->corners[2]);
        wick_vec3 start = wick_vec3_step(wick_vec3_scale(sum, 1.0f / 3), way, -1);
        if (length_of(way) > 0) {
            assert_true(wick_set(s.world, s.id, "a.direction", wick_vector(way.x, way.y, way.z), NULL));
            assert_true(wick_set_number(s.world, s.id, "a.speed", size, NULL));
            assert_true(wick_emit(s.world, s.id, "a", 1, &start, NULL));
            fired++;
            hits += scene_tally(&s, WICK_EVENT_COLLISION, 0.15, 60).count;
        }
    }
    if (fired == 0 || hits != fired) {
        fail_msg("%s: %zu hits by %zu particles", path, hits, fired);
    }
    scene_end(&s);
}

TEST(every_mesh_of_the_corpus_collides)
{
    glob_t found;
    if (glob(WICK_SOURCE_DIR "/../shared/corpus/obj/*/*.obj", 0, NULL, &found) != 0) {
        print_message("The corpus of meshes is absent.\n");
        skip();
    }
    static const char probe[] =
        "{\"wick\": 1, \"colliders\": [{\"type\": \"mesh\", \"file\": \"" WICK_SOURCE_DIR "/LICENSE\"}]}";
    wick_error error;
    assert_null(wick_effect_load_memory(probe, sizeof probe - 1, NULL, &error));
    if (strstr(error.message, "built without mesh files")) {
        globfree(&found);
        skip();
    }
    for (size_t i = 0; i < found.gl_pathc; i++) {
        assert_collides(
            layer_with("", "'rate': 0, 'life': 0.14, 'colliders': [{'type': 'mesh', 'file': '%s', 'response': 'kill'}]",
                       found.gl_pathv[i]),
            found.gl_pathv[i]);
    }
    globfree(&found);
}

static uint64_t mix(uint64_t hash, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001b3U;
    }
    return hash;
}

// The hash of the state, and of the events in any order. With `copies`, each update is done by a fresh copy.
static uint64_t outcome(wick_isa isa, wick_tasks tasks, double hertz, bool copies)
{
    wick_world_def def = wick_default_world_def();
    def.isa = isa;
    def.tasks = tasks;
    wick_spawn_def spawn = wick_default_spawn_def();
    spawn.events = WICK_EVENT_COLLISION;
    wick_effect *effect = wick_effect_load(WICK_SOURCE_DIR "/tests/determinism/effects/collisions.json", NULL, NULL);
    assert_non_null(effect);
    wick_world *worlds[2] = {wick_world_create(&def, NULL), wick_world_create(&def, NULL)};
    assert_true(wick_spawn(worlds[0], effect, &spawn, NULL) && wick_spawn(worlds[0], effect, NULL, NULL));
    add_collider(worlds[0], "box", wick_member("position", wick_vector(0, 0.3, 1)), NULL);
    uint64_t sum = 0;
    int at = 0;
    for (long i = lround(2 * hertz); i > 0; i--) {
        wick_world_update(worlds[at], 1 / hertz);
        size_t count;
        const wick_event *events = wick_world_events(worlds[at], &count);
        for (size_t k = 0; k < count; k++) {
            sum += mix(mix(events[k].particle, &events[k].position, sizeof(wick_vec3)), &events[k].normal,
                       sizeof(wick_vec3));
        }
        if (copies) {
            assert_true(wick_world_copy(worlds[1 - at], worlds[at], NULL));
            at = 1 - at;
        }
    }
    assert_true(sum != 0);
    sum += wick_world_hash(worlds[at]);
    wick_effect_destroy(effect);
    wick_world_destroy(worlds[0]);
    wick_world_destroy(worlds[1]);
    return sum;
}

TEST(instruction_sets_threads_slices_and_copies_agree)
{
    const wick_tasks alone = {0};
    uint64_t expected = outcome(WICK_ISA_SCALAR, alone, 60, false);
    const wick_isa sets[] = {WICK_ISA_SSE2, WICK_ISA_AVX2, WICK_ISA_AVX512, WICK_ISA_NEON};
    for (int i = 0; i < 4; i++) {
        assert_true(!wick_isa_supported(sets[i]) || outcome(sets[i], alone, 60, false) == expected);
    }
    assert_true(outcome(WICK_ISA_BEST, alone, 7, false) == expected);
    assert_true(outcome(WICK_ISA_BEST, alone, 144, false) == expected);
    assert_true(outcome(WICK_ISA_BEST, alone, 250, true) == expected);
    wick_thread_pool *pool = wick_thread_pool_create(3, NULL, NULL);
    assert_true(outcome(WICK_ISA_BEST, wick_thread_pool_tasks(pool), 30, false) == expected);
    wick_thread_pool_destroy(pool);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_particle_is_ever_across_a_closed_collider),
        cmocka_unit_test(no_shared_edge_or_corner_leaks),
        cmocka_unit_test(every_mesh_of_the_corpus_collides),
        cmocka_unit_test(instruction_sets_threads_slices_and_copies_agree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
