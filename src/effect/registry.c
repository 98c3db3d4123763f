#include "effect/registry.h"

#include "base/error.h"
#include "base/memory.h"
#include "effect/table_rows.h"
#include "effect/text.h"

// A row has a bit for each.
#define MOST_TYPES 32

#define MOST_PARAMETERS ((int)(WICK_MAX_PROPERTY_BYTES / sizeof(float)))
#define MOST_BUILT_IN_ROWS 160

typedef enum kind {
    FIELDS,
    SHAPES,
    RULES,
    KIND_COUNT
} kind;

// A table's copy, with room for more rows.
typedef struct grown_table {
    wick_table table;
    wick_row rows[MOST_BUILT_IN_ROWS + WICK_MAX_EXTENSIONS * MOST_PARAMETERS];
} grown_table;

typedef struct family {
    grown_table grown;
    const char *types[MOST_TYPES + 1];
    wick_extension extensions[WICK_MAX_EXTENSIONS];
    int built_in, count; // Of types.
} family;

struct wick_registry {
    wick_allocator allocator;
    wick_row root;
    grown_table effect, layer;
    family families[KIND_COUNT];
};

// clang-format off
#define OWNER wick_rule
static const wick_row rule_rows[] = {
    ROW("type", CHOICE, AT_ONCE, type, "The kind of rule.", REQUIRED),
    ROW("name", TEXT, AT_ONCE, name, "Lets a path name the rule.", AT_MOST(WICK_MAX_NAME)),
};
static const char *const no_types[] = {NULL};
static const wick_table rule_table = {TABLE("rule", no_types, rule_rows), .name = offsetof(OWNER, name)};
#undef OWNER

#define OWNER wick_layer_description
static const wick_row rules_row =
    ROW("rules", LIST, AT_ONCE, particles.rules, "The host's own rules, which run on each particle after each step.",
        FOR(1U << WICK_LAYER_PARTICLES), GROUP(rule_table), AT_MOST(WICK_MAX_RULES));
#undef OWNER
// clang-format on

static const struct origin {
    const wick_table *table;
    size_t custom;
    wick_applies applies;
} origins[KIND_COUNT] = {
    {&wick_field_table, offsetof(wick_field, custom), WICK_APPLIES_AT_ONCE},
    {&wick_shape_table, offsetof(wick_shape, custom), WICK_APPLIES_TO_BIRTHS},
    {&rule_table, offsetof(wick_rule, custom), WICK_APPLIES_AT_ONCE},
};

static wick_row *add_row(grown_table *grown, const wick_row *row)
{
    grown->rows[grown->table.group.count] = *row;
    return &grown->rows[grown->table.group.count++];
}

static void copy_table(grown_table *grown, const wick_table *original)
{
    grown->table = *original;
    grown->table.rows = memcpy(grown->rows, original->rows, (size_t)original->group.count * sizeof(wick_row));
}

static void begin_family(family *self, const wick_table *original)
{
    copy_table(&self->grown, original);
    for (; original->group.types[self->count]; self->count++) {
        self->types[self->count] = original->group.types[self->count];
    }
    self->built_in = self->count;
    self->grown.table.group.types = self->grown.rows->property.choices = self->types;
}

// Makes the rows that lead to the built-in tables lead to the registry's.
static void redirect(wick_registry *registry, grown_table *grown)
{
    for (int i = 0; i < grown->table.group.count; i++) {
        const wick_group **group = &grown->rows[i].property.group;
        *group = *group == &wick_layer_table.group ? &registry->layer.table.group : *group;
        for (kind k = 0; k < KIND_COUNT; k++) {
            *group = *group == &origins[k].table->group ? &registry->families[k].grown.table.group : *group;
        }
    }
}

static bool is_word(const char *name)
{
    size_t length = name ? strlen(name) : 0;
    return length > 0 && length <= WICK_MAX_NAME && strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_") == length;
}

static const char *find_flaw(const wick_table *table, int type, const wick_parameter *parameter, uint32_t *taken)
{
    size_t floats = parameter->is_vector ? 3 : 1;
    if (!is_word(parameter->name)) {
        return "its name must be lowercase letters, digits and underscores";
    }
    if (wick_table_find(table, type, parameter->name, strlen(parameter->name))) {
        return "its name is taken";
    }
    if (parameter->offset % sizeof(float) != 0 ||
        parameter->offset > WICK_MAX_PROPERTY_BYTES - floats * sizeof(float)) {
        return "its offset must be that of a float, within WICK_MAX_PROPERTY_BYTES";
    }
    uint32_t place = ((1U << floats) - 1) << parameter->offset / sizeof(float);
    if (*taken & place) {
        return "it overlaps an earlier one";
    }
    *taken |= place;
    for (size_t i = 0; i < floats; i++) {
        double fallback = parameter->fallback[i];
        if (!(-WICK_LARGEST <= parameter->low && parameter->low <= fallback && fallback <= parameter->high &&
              parameter->high <= WICK_LARGEST && parameter->low < parameter->high)) {
            return "its range must hold its default, and lie within ±1e6";
        }
    }
    return NULL;
}

static bool add_parameters(family *self, kind k, const wick_extension *extension, wick_error *error)
{
    uint32_t taken = 0;
    for (int i = 0; i < extension->parameter_count; i++) {
        const wick_parameter *parameter = &extension->parameters[i];
        const char *flaw = find_flaw(&self->grown.table, self->count, parameter, &taken);
        if (flaw) {
            return wick_fail(error, WICK_ERROR_INVALID, "parameter %d of \"%s\": %s", i, extension->name, flaw);
        }
        wick_row *row =
            add_row(&self->grown,
                    &(wick_row){.property = {.name = parameter->name,
                                             .help = parameter->help ? parameter->help : "",
                                             .type = parameter->is_vector ? WICK_PROPERTY_VECTOR : WICK_PROPERTY_NUMBER,
                                             .applies = origins[k].applies,
                                             .low = parameter->low,
                                             .high = parameter->high,
                                             .types = 1U << self->count},
                                .offset = origins[k].custom + offsetof(wick_custom, properties) + parameter->offset,
                                .size = parameter->is_vector ? sizeof(wick_vec3) : sizeof(float)});
        memcpy(row->fallback, parameter->fallback, sizeof row->fallback);
    }
    return true;
}

// The host's fields take the space and the position of a vortex, and the strength of gravity.
static void share_field_rows(family *self)
{
    static const struct {
        const char *key;
        wick_field_type type;
    } shared[] = {{"space", WICK_FIELD_VORTEX}, {"position", WICK_FIELD_VORTEX}, {"strength", WICK_FIELD_GRAVITY}};
    for (size_t i = 0; i < WICK_COUNT_OF(shared); i++) {
        wick_row *row = add_row(&self->grown, wick_table_find(&wick_field_table, (int)shared[i].type, shared[i].key,
                                                              strlen(shared[i].key)));
        row->property.types = ~0U << self->built_in;
        row->property.help = shared[i].type == WICK_FIELD_GRAVITY ? "Multiplies its acceleration." : row->property.help;
    }
}

static bool add_extension(wick_registry *registry, const wick_extension *extension, int index, wick_error *error)
{
    if (!is_word(extension->name)) {
        return wick_fail(error, WICK_ERROR_INVALID,
                         "extension %d: its name must be lowercase letters, digits and underscores", index);
    }
    if (!!extension->field + !!extension->shape + !!extension->rule != 1) {
        return wick_fail(error, WICK_ERROR_INVALID, "\"%s\" must have exactly one of field, shape and rule",
                         extension->name);
    }
    if (extension->parameter_count < 0 || (extension->parameter_count > 0 && !extension->parameters)) {
        return wick_fail(error, WICK_ERROR_INVALID, "\"%s\" counts %d parameters that it does not have",
                         extension->name, extension->parameter_count);
    }
    kind k = extension->field ? FIELDS : extension->shape ? SHAPES : RULES;
    family *self = &registry->families[k];
    const char *noun = self->grown.table.group.name;
    if (wick_word_index(self->types, extension->name) >= 0) {
        return wick_fail(error, WICK_ERROR_INVALID, "there is already a %s named \"%s\"", noun, extension->name);
    }
    if (self->count - self->built_in == WICK_MAX_EXTENSIONS) {
        return wick_fail(error, WICK_ERROR_LIMIT, "\"%s\" is one %s over the limit of %d", extension->name, noun,
                         WICK_MAX_EXTENSIONS);
    }
    if (!add_parameters(self, k, extension, error)) {
        return false;
    }
    self->extensions[self->count - self->built_in] = *extension;
    self->types[self->count++] = extension->name;
    return true;
}

wick_registry *wick_registry_create(const wick_extension *extensions, int count, const wick_allocator *allocator,
                                    wick_error *error)
{
    if (count < 0 || (count > 0 && !extensions)) {
        wick_error_set(error, WICK_ERROR_INVALID, "the extensions are NULL, or their count is negative");
        return NULL;
    }
    if (allocator && !wick_allocator_check(allocator, error)) {
        return NULL;
    }
    wick_registry *registry = wick_allocate_zeroed(allocator, 1, sizeof *registry);
    if (!registry) {
        (void)wick_fail_memory(error);
        return NULL;
    }
    registry->allocator = allocator ? *allocator : (wick_allocator){0};
    for (kind k = 0; k < KIND_COUNT; k++) {
        begin_family(&registry->families[k], origins[k].table);
    }
    share_field_rows(&registry->families[FIELDS]);
    for (int i = 0; i < count; i++) {
        if (!add_extension(registry, &extensions[i], i, error)) {
            wick_registry_destroy(registry);
            return NULL;
        }
    }
    copy_table(&registry->effect, &wick_effect_table);
    copy_table(&registry->layer, &wick_layer_table);
    if (registry->families[RULES].count > 0) {
        add_row(&registry->layer, &rules_row);
    }
    redirect(registry, &registry->effect);
    redirect(registry, &registry->layer);
    registry->root = wick_effect_row;
    registry->root.property.group = &registry->effect.table.group;
    return registry;
}

void wick_registry_destroy(wick_registry *registry)
{
    if (registry) {
        wick_allocator allocator = registry->allocator;
        wick_release(&allocator, registry);
    }
}

const wick_row *wick_registry_root(const wick_registry *registry)
{
    return registry ? &registry->root : &wick_effect_row;
}

const wick_group *wick_registry_group(const wick_registry *registry)
{
    return wick_registry_root(registry)->property.group;
}

static void link(const family *self, int type, wick_custom *custom)
{
    custom->extension = type >= self->built_in ? &self->extensions[type - self->built_in] : NULL;
}

static void link_fields(const wick_registry *registry, const wick_field_list *fields)
{
    for (int i = 0; i < fields->count; i++) {
        link(&registry->families[FIELDS], (int)fields->items[i].type, &fields->items[i].custom);
    }
}

void wick_registry_link(wick_description *description)
{
    const wick_registry *registry = description->registry;
    if (!registry) {
        return;
    }
    link_fields(registry, &description->fields);
    for (int i = 0; i < description->layer_count; i++) {
        wick_particles_description *particles = &description->layers[i].particles;
        link_fields(registry, &particles->fields);
        link(&registry->families[SHAPES], (int)particles->shape.type, &particles->shape.custom);
        for (int k = 0; k < particles->rules.count; k++) {
            link(&registry->families[RULES], particles->rules.items[k].type, &particles->rules.items[k].custom);
        }
    }
}
