// The host that the API fuzzer plays: what it holds, and how it turns bytes into arguments.
#ifndef WICK_TESTS_FUZZ_API_HOST_H
#define WICK_TESTS_FUZZ_API_HOST_H

#include <float.h>

#include "support/allocator.h"
#include "support/random_effect.h"
#include "support/samples.h"

#define EFFECT_COUNT 2
#define ID_COUNT 4

// The largest block that the host's allocator gives. Effects may be valid, and yet too large to try quickly.
#define LARGEST_BLOCK (4 << 20)

typedef struct api_host {
    const uint8_t *next, *end; // The input that is left.
    bool traces;
    allocation_counter memory;
    size_t failures_before; // The present call.
    wick_error error;
    dice die;
    wick_registry *registry;
    wick_effect *samples[SAMPLE_COUNT];

    wick_effect *effects[EFFECT_COUNT];
    wick_world *world, *saved;
    wick_id ids[ID_COUNT];
    wick_view *view;
    wick_raster *raster;
    wick_flat *flat;
    const wick_draw_list *list;
} api_host;

#define REQUIRE(host, condition) ((condition) ? (void)0 : break_promise(host, #condition, __FILE__, __LINE__))

static inline _Noreturn void break_promise(const api_host *host, const char *promise, const char *file, int line)
{
    (void)fprintf(stderr, "%s:%d: broken: %s\nlast error: %s\n", file, line, promise, host->error.message);
    abort();
}

// With WICK_TRACE in the environment, a run tells what it does.
#define TRACE(host, ...) ((host)->traces ? (void)fprintf(stderr, __VA_ARGS__) : (void)0)

static inline void *allocate_modestly(size_t size, void *user)
{
    allocation_counter *memory = user;
    memory->failures += size > LARGEST_BLOCK;
    return size > LARGEST_BLOCK ? NULL : counting_allocate(size, user);
}

static inline wick_allocator host_allocator(api_host *host)
{
    return (wick_allocator){allocate_modestly, counting_release, &host->memory};
}

// Cuts work up as threads would, but repeatably.
static inline void run_backward(wick_task *task, void *context, int count, void *user)
{
    (void)user;
    while (count-- > 0) {
        task(context, count);
    }
}

// From 0 to `count - 1`, which is at most 255. When the input has run out, 0. Callers take one choice in a statement,
// since the order of arguments differs between compilers.
static inline int take(api_host *host, size_t count)
{
    return host->next < host->end ? (int)(*host->next++ % count) : 0;
}

#define TAKE_FROM(host, array) (array)[take(host, WICK_COUNT_OF(array))]

static const double awkward_numbers[] = {0,    -0.0, -1,    1e-45, 1e-30,   1e-6,     100,       5e3,      1e6, -1e6,
                                         1e12, 1e20, -1e30, 1e300, FLT_MAX, -FLT_MAX, -INFINITY, INFINITY, NAN};

// Mostly from 0 to `high`.
static inline double take_number(api_host *host, double high)
{
    int choice = take(host, 256);
    double number = choice < 224 ? high * (choice + 1) / 224 : TAKE_FROM(host, awkward_numbers);
    TRACE(host, " %.9g", number);
    return number;
}

static inline float take_float(api_host *host, double high)
{
    double number = take_number(host, high);
    return fabs(number) > FLT_MAX ? (float)copysign(INFINITY, number) : (float)number;
}

static inline wick_vec3 take_vector(api_host *host)
{
    float x = take_float(host, 2), y = take_float(host, 2), z = take_float(host, 2);
    return (wick_vec3){x - 1, y - 1, z - 1};
}

static inline wick_quat take_rotation(api_host *host)
{
    wick_vec3 axis = take_vector(host);
    float angle = take_float(host, 360);
    return take(host, 4) ? wick_rotation(axis, angle) : (wick_quat){axis.x, axis.y, axis.z, angle};
}

static inline wick_id take_id(api_host *host)
{
    int choice = take(host, 64);
    TRACE(host, " #%d", choice % ID_COUNT);
    wick_id id = host->ids[choice % ID_COUNT];
    return choice < 61 ? id : choice == 61 ? id + 1 : choice == 62 ? id + ((wick_id)1 << 32) : UINT64_MAX;
}

static inline const char *take_word(api_host *host, const char *const *words, size_t count)
{
    const char *word = words[take(host, count)];
    TRACE(host, " \"%s\"", word ? word : "(NULL)");
    return word;
}

static inline const char *take_layer(api_host *host)
{
    static const char *const names[] = {"a", "b", "c", "a", "b", "c", "", NULL};
    return take_word(host, names, WICK_COUNT_OF(names));
}

static inline const char *take_state(api_host *host)
{
    static const char *const names[] = {"other", "third", "", NULL};
    return take_word(host, names, WICK_COUNT_OF(names));
}

static inline wick_tasks take_tasks(api_host *host)
{
    return take(host, 2) ? (wick_tasks){run_backward, NULL, 3} : (wick_tasks){0};
}

static inline wick_spawn_def take_spawn_def(api_host *host)
{
    wick_spawn_def def = wick_default_spawn_def();
    int choices = take(host, 256), more = take(host, 256);
    def.position = choices & 1 ? take_vector(host) : def.position;
    def.rotation = choices & 2 ? take_rotation(host) : def.rotation;
    def.scale = choices & 4 ? take_float(host, 2) : def.scale;
    def.quality = choices & 8 ? take_float(host, 1) : def.quality;
    def.period = (choices & 48) == 48 ? take_number(host, 0.5) : def.period;
    def.age = choices & 64 ? take_number(host, 0.3) : def.age;
    def.remove_when_finished = choices & 128;
    def.events = more % 16;
    def.order = more / 16 % 3 - 1;
    def.user = (uint64_t)more / 128;
    TRACE(host, " (choices %d, %d)", choices, more);
    return def;
}

static inline wick_camera take_camera(api_host *host)
{
    int type = take(host, 4);
    wick_vec3 position = take_vector(host);
    float size = take_float(host, 4), matrix[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -3, 1};
    position.z += 3;
    matrix[take(host, 16)] = size;
    wick_camera camera = type == 0   ? wick_camera_perspective(position, (wick_vec3){0}, 30 * size)
                         : type == 1 ? wick_camera_orthographic(position, (wick_vec3){0}, size)
                         : type == 2 ? wick_camera_rectangle(position.x, position.y, position.z, size)
                                     : wick_camera_matrices(matrix, matrix);
    camera.aspect = take(host, 2) ? take_float(host, 2) : camera.aspect;
    return camera;
}

typedef struct api_edit {
    char path[256];
    wick_setting setting;
    bool appends;
} api_edit;

static inline const wick_property *property_named(const wick_group *group, wick_setting object, const char *name)
{
    wick_setting type = wick_setting_find(object, "type");
    uint32_t types = type.key ? 1U << wick_word_index(group->types, type.as.text) : UINT32_MAX;
    const wick_property *property = wick_group_property(group, 0);
    for (int i = 1; strcmp(property->name, name) != 0 || (property->types && !(property->types & types)); i++) {
        property = wick_group_property(group, i);
    }
    return property;
}

// Mostly one that `object` has.
static inline const wick_property *take_property(api_host *host, const wick_group *group, wick_setting object)
{
    const wick_property *any = wick_group_property(group, take(host, (size_t)group->count));
    if (object.type != WICK_SETTING_OBJECT || object.count == 0) {
        return any;
    }
    if (take(host, 4) < 3) {
        return property_named(group, object, wick_setting_item(object, take(host, (size_t)object.count)).key);
    }
    return wick_setting_find(object, any->name).key ? property_named(group, object, any->name) : any;
}

// A value that suits the property, or now and then rubbish.
static inline wick_setting take_setting(api_host *host, const wick_property *property)
{
    static const char *const texts[] = {"image.png", "mesh.obj", "font.ttf", "soft", "",
                                        "random",    "#12",      "a.b",      "\xff"};
    host->die.state = (uint64_t)take(host, 256);
    switch (take(host, 16)) {
    case 1:
        return wick_default();
    case 2:
        return wick_number(take_number(host, 2));
    case 3:
        return wick_text(take_word(host, texts, WICK_COUNT_OF(texts)));
    case 4:
        return roll_setting(&host->die, wick_group_property(find_layers()->group, take(host, 64)));
    case 5:
        return take(host, 2) ? wick_list(NULL, take(host, 4) - 1) : wick_object(NULL, take(host, 4) - 1);
    default:
        return roll_setting(&host->die, property);
    }
}

// Walks down the property table and what `whole` has of it, to a property, an item or the end of a list.
static inline void take_edit(api_host *host, wick_setting whole, api_edit *edit)
{
    const wick_group *group = wick_registry_group(host->registry);
    const wick_property *property = NULL;
    *edit = (api_edit){0};
    for (int length = 0; group; length += snprintf(edit->path + length, 8, "%s", group ? "." : "")) {
        // The top level has few properties of its own, and the layers hold most.
        bool to_layers = !property && take(host, 4) < 3;
        property = to_layers ? property_named(group, whole, "layers") : take_property(host, group, whole);
        group = property->group;
        length += snprintf(edit->path + length, 32, "%s", property->name);
        whole = wick_setting_find(whole, property->name);
        if (property->type == WICK_PROPERTY_LIST && (whole.count == 0 || take(host, 8) == 7)) {
            static const wick_setting burst = {.type = WICK_SETTING_NUMBER, .key = "count", .as.number = 7};
            host->die.state = (uint64_t)take(host, 256);
            edit->appends = true;
            edit->setting = group->bare                             ? take_setting(host, wick_group_property(group, 0))
                            : group->keyed                          ? wick_setting_item(whole, 0)
                            : group->types                          ? wick_text(roll_word(&host->die, group->types))
                            : strcmp(property->name, "bursts") == 0 ? wick_object(&burst, 1)
                                                                    : wick_object(NULL, 0);
            return;
        }
        if (property->type == WICK_PROPERTY_LIST) {
            int index = take(host, (size_t)whole.count);
            whole = wick_setting_item(whole, index);
            length += snprintf(edit->path + length, 8, ".%d", index);
        }
        group = group && take(host, 16) == 15 ? NULL : group;
    }
    REQUIRE(host, property);
    edit->setting = property->group && take(host, 2) ? wick_default() : take_setting(host, property);
}

#endif
