// The host's fields and colliders. Each is an instance of an effect that has nothing else.
#include "base/error.h"
#include "base/float_mode.h"
#include "effect/table.h"
#include "world/world.h"

static wick_id add(wick_world *world, const char *list, wick_setting item, const wick_spawn_def *def, wick_error *error)
{
    if (!world) {
        wick_error_set(error, WICK_ERROR_INVALID, "the world is NULL");
        return 0;
    }
    wick_effect *effect = wick_effect_create(
        &(wick_effect_def){.allocator = world->services.host_allocator, .registry = world->registry}, error);
    bool made = effect && wick_effect_add(effect, list, item, error);
    wick_id id = made ? wick_world_spawn(world, effect, def, true, error) : 0;
    wick_effect_destroy(effect);
    return id;
}

wick_id wick_add_field(wick_world *world, wick_setting field, const wick_spawn_def *def, wick_error *error)
{
    return add(world, "fields", field, def, error);
}

wick_id wick_add_collider(wick_world *world, wick_setting collider, const wick_spawn_def *def, wick_error *error)
{
    return add(world, "colliders", collider, def, error);
}

typedef struct wind {
    wick_setting velocity, gust;
} wind;

// In meters, on the effect's axes.
static wind wind_of(const wick_world *world, wick_vec3 velocity, float gust)
{
    float meter = world->state.space.units_per_meter;
    velocity = wick_axes_from_host(world->state.axes, velocity, meter);
    return (wind){wick_vector(velocity.x, velocity.y, velocity.z), wick_number(gust / meter)};
}

static WICK_NOINLINE wick_id add_wind(wick_world *world, wick_vec3 velocity, float gust, const wick_spawn_def *def,
                                      wick_error *error)
{
    wind air = world ? wind_of(world, velocity, gust) : (wind){0};
    wick_setting members[] = {wick_member("type", wick_text("air")), wick_member("velocity", air.velocity),
                              wick_member("gust", air.gust)};
    return wick_add_field(world, wick_object(members, 3), def, error);
}

wick_id wick_add_wind(wick_world *world, wick_vec3 velocity, float gust, const wick_spawn_def *def, wick_error *error)
{
    wick_float_mode host = wick_float_mode_enter();
    wick_id id = add_wind(world, velocity, gust, def, error);
    wick_float_mode_leave(host);
    return id;
}

static WICK_NOINLINE bool set_wind(wick_world *world, const wick_instance *instance, wick_vec3 velocity, float gust,
                                   wick_error *error)
{
    const wick_field_list *fields = &instance->stage.description->fields;
    if (!instance->acts || fields->count == 0) {
        return wick_fail(error, WICK_ERROR_INVALID, "the id names %s, and not a wind",
                         instance->acts ? "a collider" : "an effect");
    }
    // Checked first, so that the velocity does not change alone.
    wind air = wind_of(world, velocity, gust);
    if (!(air.gust.as.number >= 0 && air.gust.as.number <= WICK_LARGEST)) {
        return wick_fail(error, WICK_ERROR_INVALID, "the gust is %g m/s; it must be from 0 to %g", air.gust.as.number,
                         WICK_LARGEST);
    }
    return wick_set(world, instance->stage.id, "fields.0.velocity", air.velocity, error) &&
           wick_set(world, instance->stage.id, "fields.0.gust", air.gust, error);
}

bool wick_set_wind(wick_world *world, wick_id id, wick_vec3 velocity, float gust, wick_error *error)
{
    const wick_instance *instance = wick_world_find(world, id, error);
    wick_float_mode host = wick_float_mode_enter();
    bool done = instance && set_wind(world, instance, velocity, gust, error);
    wick_float_mode_leave(host);
    return done;
}
