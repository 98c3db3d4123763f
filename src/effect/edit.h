// The one way in which an effect changes, whether from C, from a file or from a line of text.
#ifndef WICK_EFFECT_EDIT_H
#define WICK_EFFECT_EDIT_H

#include "effect/description.h"
#include "effect/place.h"

typedef struct wick_edit {
    const char *path;
    wick_setting setting;
    bool append;               // Add the setting to the list that the path names.
    bool strict;               // Refuse a result that is not valid as a whole, before any texture is made.
    const wick_assets *assets; // NULL for the effect's own.
} wick_edit;

// Set `place->error` first. On failure nothing changes, and the keys and indices in `place` lead to the cause.
WICK_API bool wick_effect_edit(wick_effect *effect, const wick_edit *edit, wick_place *place);

// Gives wick_effect_warning something to say, unless the status is WICK_OK. Copies and changes keep it.
WICK_API void wick_effect_set_warning(wick_effect *effect, const wick_error *warning);

// Whether `path` names a property that is text, or the name of an image.
WICK_API bool wick_effect_takes_text(const wick_effect *effect, const char *path);

// Refuses a valid effect if playing it up to `seconds` can take over WICK_MAX_SEEK_STEPS.
WICK_API bool wick_effect_check_seek(const wick_effect *effect, double seconds, wick_error *error);

// Every default, and no layers.
wick_description *wick_description_create(const wick_registry *registry, const wick_allocator *allocator,
                                          wick_error *error);

// A private copy with no materials, so that an edit can drop or replace layers without minding them.
// Only an effect's own description needs the states and the timeline.
wick_description *wick_description_draft(const wick_description *original, bool with_states,
                                         const wick_allocator *allocator, wick_error *error);

// Checks a changed draft as a whole, and gives it its materials. Those that `known` has are shared.
bool wick_description_complete(wick_description *draft, const wick_description *known, const wick_assets *assets,
                               wick_place *place);

// Replaces `*description` with a changed copy. Unless the edit is strict, `verdict` says whether that is valid.
bool wick_description_edit(wick_description **description, const wick_edit *edit, const wick_allocator *allocator,
                           wick_error *verdict, wick_place *place);

#endif
