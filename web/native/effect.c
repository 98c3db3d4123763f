// Loading effects, and changing them and their instances with settings that come as JSON.
#include <string.h>

#include <wick/io.h>

#include "io/document.h"
#include "web.h"

WEB_EXPORT wick_effect *web_effect_load(const void *json, size_t size, const char *name, wick_error *error)
{
    return wick_effect_load_memory(json, size, &(wick_load_def){.assets = web_assets(), .name = name}, error);
}

WEB_EXPORT char *web_effect_get(const wick_effect *effect, const char *path, wick_error *error)
{
    wick_setting setting;
    return wick_effect_get(effect, path, &setting, error) ? web_json(setting, error) : NULL;
}

WEB_EXPORT char *web_effect_schedule(const wick_effect *effect, wick_error *error)
{
    wick_schedule schedule;
    if (!wick_bake_schedule(effect, &schedule, error)) {
        return NULL;
    }
    const wick_setting members[] = {
        wick_member("steady", wick_flag(schedule.steady)),
        wick_member("developed", wick_number(schedule.developed)),
        wick_member("end", schedule.steady ? wick_default() : wick_number(schedule.end)),
        wick_member("tick", wick_number(schedule.tick)),
        wick_member("loops", wick_flag(schedule.loops)),
    };
    return web_json_object(members, WICK_COUNT_OF(members), error);
}

WEB_EXPORT bool web_effect_set(wick_effect *effect, const char *path, const char *json, wick_error *error)
{
    wick_document document;
    bool done = wick_document_parse(&document, json, strlen(json), error) &&
                wick_effect_set(effect, path, wick_document_setting(&document), error);
    wick_document_release(&document);
    return done;
}

WEB_EXPORT bool web_set(wick_world *world, wick_id id, const char *path, const char *json, wick_error *error)
{
    wick_document document;
    bool done = wick_document_parse(&document, json, strlen(json), error) &&
                wick_set(world, id, path, wick_document_setting(&document), error);
    wick_document_release(&document);
    return done;
}

WEB_EXPORT wick_id web_add_influence(wick_world *world, bool is_collider, const char *json, const wick_spawn_def *def,
                                     wick_error *error)
{
    wick_document document;
    wick_id id = 0;
    if (wick_document_parse(&document, json, strlen(json), error)) {
        id = (is_collider ? wick_add_collider : wick_add_field)(world, wick_document_setting(&document), def, error);
    }
    wick_document_release(&document);
    return id;
}
