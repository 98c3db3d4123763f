// Adds a field of the host's own, and uses it from an effect file.
#include <stdio.h>
#include <string.h>

#include <wick/io.h>
#include <wick/wick.h>

// A spring toward the field's level.
static void spring(const wick_field_block *block, const void *properties, void *user)
{
    (void)user;
    float stiffness = *(const float *)properties;
    for (int i = 0; i < block->count; i++) {
        block->ay[i] = -stiffness * block->y[i];
    }
}

int main(void)
{
    const char *json =
        "{\"layers\": [{\"type\": \"particles\", \"fields\": [{\"type\": \"spring\", \"stiffness\": 40}]}]}";
    wick_parameter stiffness = {.name = "stiffness", .offset = 0, .low = 0, .high = 1000, .fallback = {10}};
    wick_extension extension = {.name = "spring", .field = spring, .parameters = &stiffness, .parameter_count = 1};
    wick_error error;
    wick_registry *registry = wick_registry_create(&extension, 1, NULL, &error);
    wick_load_def def = wick_default_load_def();
    def.registry = registry;
    wick_effect *effect = registry ? wick_effect_load_memory(json, strlen(json), &def, &error) : NULL;
    wick_world *world = effect ? wick_world_create(NULL, &error) : NULL;
    wick_id id = world ? wick_spawn(world, effect, NULL, &error) : 0;
    wick_world_update(world, 1);
    printf("%zu particles on a spring. %s\n", wick_world_particle_count(world), id ? "" : error.message);
    wick_world_destroy(world);
    wick_effect_destroy(effect);
    wick_registry_destroy(registry);
    return id ? 0 : 1;
}
