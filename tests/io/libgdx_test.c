// libGDX's 2D particle files, against paths worked out by hand.
#include "support/folder.h"
#include "support/scene.h"

#define LEVEL "scalingCount: 1\nscaling0: 1.0\ntimelineCount: 1\ntimeline0: 0.0\n"
#define RAMP(from, to)                                                                                                 \
    "scalingCount: 2\nscaling0: " #from "\nscaling1: " #to "\ntimelineCount: 2\ntimeline0: 0.0\ntimeline1: 1.0\n"
#define LOW(min, max) "lowMin: " #min "\nlowMax: " #max "\n"
#define HIGH(min, max, relative) "highMin: " #min "\nhighMax: " #max "\nrelative: " #relative "\n"
#define BETWEEN(min, max) LOW(0, 0) HIGH(min, max, false) LEVEL
#define FIXED(value) BETWEEN(value, value)
#define GOES(from, to) LOW(from, from) HIGH(to, to, false) RAMP(0, 1)
#define SECTION(name) "- " name " - \n"
#define ON(name) SECTION(name) "active: true\n"
#define OFF(name) SECTION(name) "active: false\n"
#define COUNT(min, max) SECTION("Count") "min: " #min "\nmax: " #max "\n"
#define OPTIONS(attached, continuous, aligned, additive)                                                               \
    SECTION("Options")                                                                                                 \
    "attached: " #attached "\ncontinuous: " #continuous "\naligned: " #aligned "\nadditive: " #additive                \
    "\nbehind: false\n"
#define PLAIN OPTIONS(false, false, false, false)
#define CONTINUOUS OPTIONS(false, true, false, false)
#define ALIGNED OPTIONS(false, false, true, false)
#define SHAPE(lines, width, height)                                                                                    \
    SECTION("Spawn Shape") "shape: " lines "\n", SECTION("Spawn Width") width "", SECTION("Spawn Height") height ""
#define IMAGES(lines) "- Image Paths -\n" lines

// One white particle, 10 wide, that stays where it is for two seconds.
static const char *const plain_sections[] = {
    OFF("Delay"),
    SECTION("Duration") LOW(1000, 1000),
    COUNT(0, 1000),
    SECTION("Emission") FIXED(0),
    SECTION("Life") FIXED(2000) "independent: false\n",
    OFF("Life Offset") "independent: false\n",
    OFF("X Offset"),
    OFF("Y Offset"),
    SHAPE("point", FIXED(0), FIXED(0)),
    SECTION("X Scale") FIXED(10),
    OFF("Y Scale"),
    OFF("Velocity"),
    OFF("Angle"),
    OFF("Rotation"),
    OFF("Wind"),
    OFF("Gravity"),
    SECTION("Tint") "colorsCount: 3\ncolors0: 1.0\ncolors1: 1.0\ncolors2: 1.0\ntimelineCount: 1\ntimeline0: 0.0\n",
    SECTION("Transparency") FIXED(1),
    PLAIN "premultipliedAlpha: false\nspriteMode: single\n",
    IMAGES("\n"),
};

typedef struct text {
    char bytes[16384];
} text;

static void add(text *to, const char *part)
{
    size_t length = strlen(to->bytes);
    assert_true(length + strlen(part) < sizeof to->bytes);
    memcpy(to->bytes + length, part, strlen(part) + 1);
}

// The plain emitter, named "a", with these sections in place of its own.
#define EMITTER(...) emitter_with((const char *const[]){__VA_ARGS__, NULL})

static text emitter_with(const char *const *sections)
{
    text made = {"a\n"};
    for (size_t i = 0; i < sizeof plain_sections / sizeof *plain_sections; i++) {
        const char *section = plain_sections[i];
        for (const char *const *other = sections; *other; other++) {
            section = strncmp(*other, section, strcspn(section, "\n")) == 0 ? *other : section;
        }
        add(&made, section);
    }
    return made;
}

static text replaced(text from, const char *old, const char *new)
{
    text made = {""};
    char *rest = from.bytes;
    for (char *at; (at = strstr(rest, old)); rest = at + strlen(old)) {
        *at = '\0';
        add(&made, rest);
        add(&made, new);
    }
    assert_true(rest > from.bytes);
    add(&made, rest);
    return made;
}

static wick_effect *try_to_load(text file, wick_error *error)
{
    (void)remove("effect.particle"); // Some file systems wait for the disk before they truncate.
    write_file("effect.particle", file.bytes);
    return wick_effect_load("effect.particle", NULL, error);
}

static wick_effect *loaded(text file)
{
    wick_error error;
    wick_effect *effect = try_to_load(file, &error);
    if (!effect) {
        fail_msg("%s", error.message);
    }
    return effect;
}

static scene played(text file, double seconds)
{
    scene made = scene_with(loaded(file), NULL, NULL);
    scene_run(&made, seconds, 60);
    scene_read(&made, NULL);
    return made;
}

// The oldest particle, and how it is drawn.
typedef struct sprite {
    wick_particle particle;
    double width, height, degrees, frame;
} sprite;

static sprite sprite_at(text file, double seconds)
{
    scene run = played(file, seconds);
    assert_true(run.count > 0);
    const wick_draw_list *list = wick_view_draw(run.view, run.world, NULL);
    assert_int_equal(list->batch_count, 1);
    const wick_batch *batch = list->batches;
    sprite found = {.particle = run.particles[0], .width = run.particles[0].size};
    found.height = batch->height ? batch->height[0] / batch->size[0] * found.width : found.width;
    found.degrees = batch->rotation ? batch->rotation[0] * 360 : 0;
    found.frame = batch->frame ? batch->frame[0] : 0;
    scene_end(&run);
    return found;
}

static size_t count_at(text file, double seconds)
{
    scene run = played(file, seconds);
    scene_end(&run);
    return run.count;
}

static void assert_place(text file, double seconds, double x, double y)
{
    wick_vec3 position = sprite_at(file, seconds).particle.position;
    assert_vec3_near(position, x, y, 0, 1);
}

static void assert_refused(text file, const char *message)
{
    wick_error error;
    assert_null(try_to_load(file, &error));
    assert_contains(error.message, message);
}

// `key` is NULL if there must be no note.
static void assert_note(text file, const char *key)
{
    wick_effect *effect = loaded(file);
    wick_error warning = {0};
    assert_int_equal(wick_effect_warning(effect, &warning), key != NULL);
    assert_contains(warning.message, key ? key : "");
    wick_effect_destroy(effect);
}

static void assert_same_effect(text file, text other)
{
    wick_effect *effects[] = {loaded(file), loaded(other)};
    char *first = wick_effect_to_json(effects[0], NULL, NULL), *second = wick_effect_to_json(effects[1], NULL, NULL);
    assert_string_equal(first, second);
    wick_json_destroy(first);
    wick_json_destroy(second);
    wick_effect_destroy(effects[0]);
    wick_effect_destroy(effects[1]);
}

// An uncompressed TGA of one color.
static void write_image(const char *name, int width, int height, int level, int alpha)
{
    FILE *file = fopen(name, "wb");
    assert_non_null(file);
    uint8_t header[18] = {[2] = 2, [12] = (uint8_t)width, [14] = (uint8_t)height, [16] = 32, [17] = 8};
    uint8_t pixel[4] = {(uint8_t)level, (uint8_t)level, (uint8_t)level, (uint8_t)alpha};
    assert_int_equal(fwrite(header, sizeof header, 1, file), 1);
    for (int i = 0; i < width * height; i++) {
        assert_int_equal(fwrite(pixel, sizeof pixel, 1, file), 1);
    }
    assert_int_equal(fclose(file), 0);
}

TEST(angle_0_is_right_and_90_is_up)
{
    assert_place(EMITTER(ON("Velocity") FIXED(100)), 1, 100, 0);
    assert_place(EMITTER(ON("Velocity") FIXED(100), ON("Angle") FIXED(90)), 1, 0, 100);
    assert_place(EMITTER(ON("Velocity") FIXED(-100), ON("Angle") FIXED(90)), 1, 0, -100);
}

TEST(a_speed_follows_its_curve)
{
    assert_place(EMITTER(ON("Velocity") GOES(40, 0)), 1, 30, 0);
    assert_place(EMITTER(ON("Velocity") GOES(20, -20)), 1, 10, 0);
    assert_place(EMITTER(ON("Velocity") LOW(20, 20) HIGH(40, 40, true) RAMP(0, 1)), 1, 30, 0);
}

TEST(a_rising_angle_steers_counter_clockwise)
{
    // A quarter of a circle, whose radius is 50 / (π / 2).
    assert_place(EMITTER(ON("Velocity") FIXED(50), ON("Angle") GOES(0, 180)), 1, 31.83, 31.83);
    assert_place(EMITTER(ON("Velocity") FIXED(50), ON("Angle") LOW(90, 90) HIGH(-180, -180, true) RAMP(0, 1)), 1, 31.83,
                 31.83);
}

TEST(wind_and_gravity_are_velocities_that_need_an_active_velocity)
{
    assert_place(EMITTER(ON("Velocity") FIXED(0), ON("Wind") FIXED(30), ON("Gravity") FIXED(20)), 1.5, 45, 30);
    assert_place(EMITTER(ON("Velocity") GOES(40, 0), ON("Gravity") GOES(0, -80)), 1, 30, -20);
    assert_place(EMITTER(ON("Wind") FIXED(30), ON("Gravity") FIXED(20)), 1.5, 0, 0);
}

TEST(rotation_is_a_counter_clockwise_angle)
{
    assert_near(sprite_at(EMITTER(ON("Rotation") FIXED(30)), 1).degrees, 30, 0.1);
    assert_near(sprite_at(EMITTER(ON("Rotation") GOES(0, 90)), 1).degrees, 45, 0.1);
    assert_near(sprite_at(EMITTER(ON("Rotation") GOES(20, -80)), 1).degrees, -30, 0.1);
    assert_near(sprite_at(EMITTER(ON("Rotation") LOW(20, 20) HIGH(-80, -80, true) RAMP(0, 1)), 1).degrees, -20, 0.1);
}

TEST(aligned_sprites_add_their_direction_without_the_wind)
{
    const char *moves = ON("Velocity") FIXED(-50), *steers = ON("Angle") GOES(0, 120), *wind = ON("Wind") FIXED(500);
    const char *tilted = ON("Rotation") FIXED(10), *points = ON("Rotation") GOES(10, 10);
    assert_near(sprite_at(EMITTER(ALIGNED, moves, wind, tilted, ON("Angle") FIXED(60)), 1).degrees, 70, 0.1);
    assert_near(sprite_at(EMITTER(ALIGNED, moves, wind, points, steers), 1).degrees, 70, 1);
    // libGDX does not turn a steered sprite unless its rotation has several points.
    assert_near(sprite_at(EMITTER(ALIGNED, moves, tilted, steers), 1).degrees, 10, 0.1);
    assert_near(sprite_at(EMITTER(ALIGNED, tilted, ON("Angle") FIXED(60)), 1).degrees, 70, 0.1);
}

TEST(the_height_follows_the_image_unless_there_is_a_y_scale)
{
    write_image("wide.tga", 8, 2, 255, 255);
    const char *image = IMAGES("/C:/Some Folder\\art/wide.tga\n"), *grows = SECTION("X Scale") GOES(20, 60);
    sprite kept = sprite_at(EMITTER(image, grows), 1);
    assert_near(kept.width, 40, 0.1);
    assert_near(kept.height, 10, 0.1);
    sprite stretched = sprite_at(EMITTER(image, grows, ON("Y Scale") GOES(100, 0)), 0.5);
    assert_near(stretched.width, 30, 0.1);
    assert_near(stretched.height, 75, 0.1);
}

TEST(an_animation_plays_once_at_the_scale_of_its_first_frame)
{
    write_image("small.tga", 2, 2, 255, 255);
    write_image("large.tga", 6, 6, 255, 255);
    const char *images = IMAGES("small.tga\nlarge.tga\n");
    text animated = EMITTER(PLAIN "premultipliedAlpha: false\nspriteMode: animated\n", images);
    assert_near(sprite_at(animated, 0.9).frame, 0, 0);
    assert_near(sprite_at(animated, 1.1).frame, 1, 0);
    assert_near(sprite_at(animated, 1.1).width, 30, 0.1);
    assert_same_effect(EMITTER(images), EMITTER(IMAGES("small.tga\nabsent.tga")));

    scene run = played(EMITTER(PLAIN "spriteMode: random\n", images, COUNT(200, 200)), 0.5);
    const wick_batch *batch = wick_view_draw(run.view, run.world, NULL)->batches;
    double second = 0;
    for (size_t i = 0; i < batch->count; i++) {
        second += batch->frame[i];
        assert_near(batch->size[i], batch->size[0], 1e-6);
    }
    assert_near(second, 100, 25);
    scene_end(&run);
}

TEST(a_premultiplied_image_looks_like_its_straight_twin)
{
    write_image("straight.tga", 2, 2, 255, 51);
    write_image("premultiplied.tga", 2, 2, 51, 51);
    write_image("opaque.tga", 2, 2, 51, 255);
    const text pairs[][2] = {
        {EMITTER(PLAIN "premultipliedAlpha: true\n", IMAGES("premultiplied.tga")), EMITTER(IMAGES("straight.tga"))},
        {EMITTER(OPTIONS(false, false, false, true) "premultipliedAlpha: true\n", IMAGES("premultiplied.tga")),
         EMITTER(OPTIONS(false, false, false, true), IMAGES("opaque.tga"))},
    };
    for (int i = 0; i < 2; i++) {
        uint8_t pixels[2][4];
        for (int j = 0; j < 2; j++) {
            scene run = played(pairs[i][j], 0.5);
            const wick_batch *batch = wick_view_draw(run.view, run.world, NULL)->batches;
            memcpy(pixels[j], wick_texture_image(batch->texture).pixels, 4);
            assert_int_equal(batch->color[3] == 0, i == 1);
            scene_end(&run);
        }
        assert_memory_equal(pixels[0], pixels[1], 4);
    }
}

TEST(tint_and_transparency_hold_their_last_point)
{
    text file = EMITTER(SECTION("Tint") "colorsCount: 6\ncolors0: 1\ncolors1: 0\ncolors2: 0\ncolors3: 0\ncolors4: 0\n"
                                        "colors5: 1\ntimelineCount: 2\ntimeline0: 0\ntimeline1: 5.0E-1\n",
                        SECTION("Transparency") LOW(0.2, 0.2) HIGH(0.6, 0.6, true) RAMP(0, 1));
    wick_color color = sprite_at(file, 1.5).particle.color;
    assert_near(color.r, 0, 1e-3);
    assert_near(color.b, 1, 1e-3);
    assert_near(color.a, 0.5, 1e-3);
}

TEST(a_life_offset_skips_ahead_in_one_step)
{
    text file = EMITTER(ON("Life Offset") FIXED(500), ON("Velocity") FIXED(100), ON("Angle") FIXED(90),
                        ON("Wind") FIXED(20), SECTION("X Scale") GOES(0, 40));
    assert_place(file, 0.5, 20, 100);
    assert_near(sprite_at(file, 0.5).width, 20, 0.1);
    assert_int_equal(count_at(file, 1.4), 1);
    assert_int_equal(count_at(file, 1.6), 0);
    assert_note(file, NULL);
}

// The box around 500 births.
static void assert_spread(text file, double left, double right, double bottom, double top)
{
    scene run = played(replaced(file, "min: 0\nmax: 1000", "min: 500\nmax: 500"), 0.1);
    assert_int_equal(run.count, 500);
    wick_vec3 least = run.particles[0].position, most = least;
    for (size_t i = 0; i < run.count; i++) {
        wick_vec3 at = run.particles[i].position;
        least = (wick_vec3){fminf(least.x, at.x), fminf(least.y, at.y), 0};
        most = (wick_vec3){fmaxf(most.x, at.x), fmaxf(most.y, at.y), 0};
    }
    assert_vec3_near(least, left, bottom, 0, 1.5);
    assert_vec3_near(most, right, top, 0, 1.5);
    scene_end(&run);
}

TEST(shapes_and_offsets_place_the_births)
{
    assert_spread(EMITTER(SHAPE("line", FIXED(40), FIXED(-20))), 0, 40, -20, 0);
    assert_spread(EMITTER(SHAPE("square", FIXED(40), FIXED(20))), -20, 20, -10, 10);
    assert_spread(EMITTER(SHAPE("ellipse\nedges: false\nside: top", FIXED(40), FIXED(20))), -20, 20, -10, 10);
    assert_spread(EMITTER(SHAPE("ellipse\nedges: true\nside: top", FIXED(40), FIXED(20))), -20, 20, -10, 0);
    assert_spread(EMITTER(SHAPE("ellipse\nedges: true\nside: bottom", FIXED(40), FIXED(20))), -20, 20, 0, 10);
    assert_spread(EMITTER(SHAPE("ellipse\nedges: true\nside: both", FIXED(40), FIXED(0))), 0, 0, 0, 0);
    assert_spread(EMITTER(ON("X Offset") LOW(30, 10) HIGH(99, 99, false) LEVEL,
                          ON("Y Offset") LOW(-5, -5) HIGH(99, 99, false) LEVEL),
                  10, 30, -5, -5);
}

TEST(an_edge_sets_the_direction_unless_the_angle_has_points)
{
    const char *moves = ON("Velocity") FIXED(100);
    assert_spread(
        EMITTER(SHAPE("ellipse\nedges: true\nside: both", FIXED(40), FIXED(20)), moves, ON("Angle") FIXED(90)), -30, 30,
        -20, 20);
    assert_spread(
        EMITTER(SHAPE("ellipse\nedges: true\nside: both", FIXED(40), FIXED(20)), moves, ON("Angle") GOES(90, 90)), -20,
        20, 0, 20);
}

TEST(only_attached_particles_follow_the_emitter)
{
    for (int attached = 0; attached < 2; attached++) {
        scene run = played(EMITTER(attached ? OPTIONS(true, false, false, false) : PLAIN), 0.5);
        wick_move(run.world, run.id, (wick_vec3){1, 0, 0});
        scene_run(&run, 0.5, 60);
        assert_int_equal(scene_read(&run, "a")->position.x > 0, attached);
        scene_end(&run);
    }
}

TEST(births_are_counted_as_at_60_frames_a_second)
{
    // Seven frames, which are 116 ms, and the one birth more.
    assert_int_equal(count_at(EMITTER(SECTION("Duration") LOW(100, 100), SECTION("Emission") FIXED(200)), 1), 24);
    assert_near((double)count_at(EMITTER(SECTION("Duration") LOW(0, 0), SECTION("Emission") FIXED(3000)), 1), 49, 1);
    // The timer loses the fraction of 14.29 ms, so there is a birth for each 15.
    assert_near((double)count_at(EMITTER(CONTINUOUS, SECTION("Emission") FIXED(70)), 3), 132, 1);
    // A life of six frames is seen in five.
    text brief = EMITTER(CONTINUOUS, SECTION("Emission") FIXED(500), SECTION("Life") FIXED(100));
    assert_near((double)count_at(brief, 1), 41.7, 1);
    assert_int_equal(count_at(EMITTER(SECTION("Emission") FIXED(200), COUNT(0, 7)), 1), 7);
    assert_int_equal(count_at(EMITTER(SECTION("Duration") LOW(0, 0), COUNT(50, 30)), 1), 30);
    assert_int_equal(count_at(EMITTER(SECTION("Life") FIXED(0), COUNT(50, 50)), 0.5), 0);
    text stillborn = EMITTER(SECTION("Emission") FIXED(1000), SECTION("Life") BETWEEN(-9E5, 3E5) "independent: true\n");
    assert_near((double)count_at(stillborn, 0.8), 200, 40);
}

TEST(a_delay_comes_before_every_cycle)
{
    const char *delay = ON("Delay") LOW(1000, 1000), *life = SECTION("Life") FIXED(200);
    const text files[] = {EMITTER(CONTINUOUS, delay, life, SECTION("Emission") FIXED(100)),
                          EMITTER(CONTINUOUS, delay, life, COUNT(19, 19))};
    for (int i = 0; i < 2; i++) {
        assert_int_equal(count_at(files[i], 0.9), 0);
        assert_near((double)count_at(files[i], 1.9), 19, 1);
        assert_int_equal(count_at(files[i], 2.9), 0);
        assert_near((double)count_at(files[i], 3.9), 19, 1);
    }
}

TEST(rate_life_and_shape_follow_the_cycle)
{
    text rising = EMITTER(SECTION("Emission") GOES(0, 200));
    assert_near((double)count_at(rising, 0.5), 25, 2);
    assert_near((double)count_at(rising, 1.5), 103, 4);

    scene run = played(EMITTER(CONTINUOUS, SECTION("Emission") FIXED(500), SECTION("Life") GOES(3000, 1000),
                               SHAPE("line", GOES(0, 100), FIXED(0))),
                       1.5);
    double furthest = 0;
    for (size_t i = 0; i < run.count; i++) {
        furthest = run.particles[i].age < 0.1 ? fmax(furthest, run.particles[i].position.x) : furthest;
    }
    assert_near(run.particles[run.count - 1].life, 2, 0.05);
    assert_near(furthest, 45, 6);
    scene_end(&run);
}

TEST(the_time_without_a_rate_is_paid_for_at_once)
{
    text file = EMITTER(SECTION("Emission") LOW(0, 0)
                            HIGH(100, 100, false) "scalingCount: 3\nscaling0: 0\nscaling1: 0\nscaling2: 1\n"
                                                  "timelineCount: 3\ntimeline0: 0\ntimeline1: 0.5\ntimeline2: 0.501\n");
    assert_between(count_at(file, 0.4), 1, 2);
    assert_near((double)count_at(file, 0.6), 61, 2);
}

TEST(two_draws_add_up_and_ranges_may_be_reversed)
{
    scene run = played(EMITTER(COUNT(1000, 1000), SECTION("X Scale") LOW(22, 10) HIGH(12, 0, true) LEVEL), 0.5);
    double sum = 0, squares = 0;
    for (size_t i = 0; i < run.count; i++) {
        sum += run.particles[i].size;
        squares += pow(run.particles[i].size - 22, 2);
    }
    assert_near(sum / 1000, 22, 0.5);
    assert_near(squares / 1000, 24, 3);
    scene_end(&run);
}

// From 0 to 100, along `count` points.
static text with_scale_curve(int count, double (*curve)(int point))
{
    text section = {SECTION("X Scale") LOW(0, 0) HIGH(100, 100, false)};
    char line[64];
    for (int list = 0; list < 2; list++) {
        const char *name = list == 0 ? "scaling" : "timeline";
        (void)snprintf(line, sizeof line, "%sCount: %d\n", name, count);
        add(&section, line);
        for (int i = 0; i < count; i++) {
            int thousandths = (int)(1000 * (list == 0 ? curve(i) : i / (count - 1.0)));
            (void)snprintf(line, sizeof line, "%s%d: %dE-3\n", name, i, thousandths);
            add(&section, line);
        }
    }
    return EMITTER(section.bytes);
}

static double parabola(int point)
{
    return point * point / 40000.0;
}

static double zigzag(int point)
{
    return point % 2;
}

TEST(long_curves_are_simplified)
{
    assert_near(sprite_at(with_scale_curve(201, parabola), 1).width, 25, 0.2);
    assert_note(with_scale_curve(201, parabola), NULL);
    assert_note(with_scale_curve(64, zigzag), NULL);
    assert_note(with_scale_curve(100, zigzag), "X Scale");
}

TEST(what_libgdx_draws_for_a_whole_cycle_is_reported)
{
    assert_note(EMITTER(SECTION("Life") BETWEEN(500, 900) "independent: true\n"), NULL);
    assert_note(EMITTER(SECTION("Life") BETWEEN(500, 900)), "Life");
    assert_note(EMITTER(ON("Delay") LOW(0, 500)), "Delay");
    assert_note(EMITTER(SECTION("Duration") LOW(100, 500)), "Duration");
    assert_note(EMITTER(SECTION("Duration") LOW(100, 500), CONTINUOUS), NULL);
    assert_note(EMITTER(SECTION("Emission") BETWEEN(5, 50), CONTINUOUS), "Emission");
    assert_note(EMITTER(SHAPE("square", BETWEEN(5, 50), FIXED(5))), "Spawn Width");
    assert_note(EMITTER(SHAPE("square", GOES(0, 50), FIXED(5))), "Spawn Height");
    assert_note(EMITTER(ON("Life Offset") BETWEEN(0, 500)), "Life Offset");
    assert_note(EMITTER(SECTION("X Scale") FIXED(-5)), "X Scale");
    assert_note(EMITTER(COUNT(0, 0)), "Count");
    assert_note(EMITTER(IMAGES("")), "Image Paths");
}

TEST(every_generation_and_line_ending_reads_the_same)
{
    write_image("dot.tga", 2, 2, 255, 255);
    text current = EMITTER(ON("Velocity") GOES(5, 50), IMAGES("dot.tga\n"));
    text later = replaced(current, "independent: false\n", "");
    text next = replaced(replaced(later, OFF("Y Scale"), ""), "X Scale", "Scale");
    next = replaced(next, "spriteMode: single\n- Image Paths -", "- Image Path -");
    assert_same_effect(EMITTER(IMAGES("\n")), EMITTER(IMAGES("null\t\n")));
    assert_same_effect(current, later);
    assert_same_effect(current, next);
    assert_same_effect(current, replaced(next, "premultipliedAlpha: false\n", ""));
    assert_same_effect(current, replaced(current, "\n", "\r\n"));
    assert_same_effect(current, replaced(current, "\n", "\r"));
    assert_same_effect(current, replaced(current, ".tga\n", ".tga"));
    assert_same_effect(current, replaced(current, ".tga\n", ".tga\n\n \n\n\n"));
    assert_same_effect(current, replaced(current, "a\n- Delay",
                                         "\xef\xbb\xbf"
                                         "a\n- Delay"));
}

TEST(each_emitter_is_a_layer_in_order)
{
    text file = EMITTER(COUNT(0, 1));
    add(&file, "\n\n");
    text second = EMITTER(SECTION("X Scale") FIXED(20));
    add(&file, second.bytes);
    add(&file, "\n\n");
    add(&file, second.bytes + 1);
    scene run = played(file, 0.5);
    assert_int_equal(run.count, 3);
    assert_near(run.particles[0].size, 10, 0);
    assert_near(run.particles[1].size, 20, 0);
    assert_string_not_equal(run.particles[0].layer, run.particles[1].layer);
    scene_end(&run);
}

TEST(damage_is_refused_with_its_line_and_cause)
{
    text whole = EMITTER(COUNT(0, 1));
    assert_refused(replaced(whole, "lowMax: 1000", "lowMax: 1,5"), ":6: \"lowMax\" of \"Duration\" must be a number");
    assert_refused(replaced(whole, "lowMax: 1000", "lowMax: NaN"), ":6: \"lowMax\" of \"Duration\" must be a number");
    assert_refused(replaced(whole, "min: 0\n", ""), ":8: expected the key \"min\" of \"Count\", but found \"max: 1\"");
    assert_refused(replaced(whole, "max: 1\n", "max: -1\n"), ":9: \"max\" of \"Count\" must be a whole number");
    assert_refused(replaced(whole, "max: 1\n", "max: 1.5\n"), ":9: \"max\" of \"Count\" must be a whole number");
    assert_refused(replaced(whole, "max: 1\n", "max: \x1b\x7f\n"), "must be a number, but is \"??\"");
    assert_refused(replaced(whole, "max: 1\n", "max: 1000000000000000000000000000000000000000000000000\n"),
                   "must be a number");
    assert_refused(replaced(whole, "point", "ellipse"), "expected the key \"edges\"");
    assert_refused(replaced(whole, "point", "ellipse\nedges: true\nside: left"), "must be both, top or bottom");
    assert_refused(replaced(whole, "- Delay", "- Dely"), ":2: expected the heading of \"Delay\"");
    assert_refused(replaced(whole, "- Count", "- Cuont"), ":7: expected the heading of \"Count\"");
    assert_refused(replaced(whole, "point", "star"), "must be point, line, square or ellipse, but is \"star\"");
    assert_refused(replaced(whole, "active: false", "active: no"), ":3: \"active\" of \"Delay\" must be true or false");
    assert_refused(replaced(whole, "scalingCount: 1", "scalingCount: 2000000000"),
                   ":18: expected the key \"scaling1\"");
    assert_refused(replaced(whole, "timelineCount: 1", "timelineCount: 2"), ":18: \"timelineCount\" of \"Emission\"");
    assert_refused(EMITTER(ON("Velocity") FIXED(1e30)), "\"highMin\" of \"Velocity\" must be from");
    assert_refused(EMITTER(IMAGES("absent.png")), "--texture");
    assert_refused(
        (text){"{unique:{},data:[],resource:{class:com.badlogic.gdx.graphics.g3d.particles.ParticleEffect}}"},
        "libGDX 3D effect");
}

TEST(a_file_that_is_cut_anywhere_is_refused)
{
    text file = EMITTER(COUNT(0, 1));
    for (size_t length = strlen(file.bytes) - 3; length >= strlen("a\n- Delay -"); length--) {
        file.bytes[length] = '\0';
        assert_refused(file, "cut short");
    }
}

TEST(endless_times_and_counts_are_sensible)
{
    text file = EMITTER(SECTION("Duration") LOW(1e30, 1e30), SECTION("Life") FIXED(1e30), COUNT(3, 2147483647));
    assert_int_equal(count_at(file, 1), 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(angle_0_is_right_and_90_is_up),
        cmocka_unit_test(a_speed_follows_its_curve),
        cmocka_unit_test(a_rising_angle_steers_counter_clockwise),
        cmocka_unit_test(wind_and_gravity_are_velocities_that_need_an_active_velocity),
        cmocka_unit_test(rotation_is_a_counter_clockwise_angle),
        cmocka_unit_test(aligned_sprites_add_their_direction_without_the_wind),
        cmocka_unit_test(the_height_follows_the_image_unless_there_is_a_y_scale),
        cmocka_unit_test(an_animation_plays_once_at_the_scale_of_its_first_frame),
        cmocka_unit_test(a_premultiplied_image_looks_like_its_straight_twin),
        cmocka_unit_test(tint_and_transparency_hold_their_last_point),
        cmocka_unit_test(a_life_offset_skips_ahead_in_one_step),
        cmocka_unit_test(shapes_and_offsets_place_the_births),
        cmocka_unit_test(an_edge_sets_the_direction_unless_the_angle_has_points),
        cmocka_unit_test(only_attached_particles_follow_the_emitter),
        cmocka_unit_test(births_are_counted_as_at_60_frames_a_second),
        cmocka_unit_test(a_delay_comes_before_every_cycle),
        cmocka_unit_test(rate_life_and_shape_follow_the_cycle),
        cmocka_unit_test(the_time_without_a_rate_is_paid_for_at_once),
        cmocka_unit_test(two_draws_add_up_and_ranges_may_be_reversed),
        cmocka_unit_test(long_curves_are_simplified),
        cmocka_unit_test(what_libgdx_draws_for_a_whole_cycle_is_reported),
        cmocka_unit_test(every_generation_and_line_ending_reads_the_same),
        cmocka_unit_test(each_emitter_is_a_layer_in_order),
        cmocka_unit_test(damage_is_refused_with_its_line_and_cause),
        cmocka_unit_test(a_file_that_is_cut_anywhere_is_refused),
        cmocka_unit_test(endless_times_and_counts_are_sensible),
    };
    return cmocka_run_group_tests(tests, enter_shared_folder, remove_shared_folder);
}
