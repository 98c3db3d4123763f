// A hidden file that takes another's place once it is whole. These functions leave the cause of a failure in errno.
#ifndef WICK_CLI_OUTPUT_DRAFT_H
#define WICK_CLI_OUTPUT_DRAFT_H

#include "cli/output/file.h"

typedef struct wick_draft {
    char target[WICK_PATH_SIZE]; // With links followed.
    char path[WICK_PATH_SIZE];   // In the target's folder.
    int descriptor;              // For reading and writing.
    bool is_published;
} wick_draft;

// Whether a draft could be opened. It changes nothing.
bool wick_draft_is_possible(const char *target);

// Also removes the draft that a killed run left for this target. Hold signals until the draft is closed.
bool wick_draft_open(wick_draft *draft, const char *target);

// Puts all the drafts in their targets' places, or none. `failed` is then the index of the one to blame.
bool wick_drafts_publish(wick_draft *drafts, int count, int *failed);

// Removes the draft, unless it was published. errno stays as it is.
void wick_draft_close(wick_draft *draft);

#endif
