// A draft is named after its target, so that the next run finds it, and locked, so that it knows whether it is in use.
#include "cli/output/draft.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/hash.h"
#include "io/disk.h"

enum {
    MAX_LINKS = 40,
    MAX_WRITERS = 256, // Of one target, at the same time.
};

// Unlike realpath, this also follows a link to a file that does not exist yet.
static bool follow_links(const char *path, char target[WICK_PATH_SIZE])
{
    target[0] = '\0';
    char link[WICK_PATH_SIZE];
    for (int links = 0; links < MAX_LINKS; links++) {
        if (!wick_path_change_name(target, links == 0 ? path : link)) {
            return false;
        }
        if (!wick_system_read_link(target, link)) {
            return errno == EINVAL || errno == ENOENT;
        }
    }
    errno = ELOOP;
    return false;
}

static bool name_draft(const wick_draft *draft, int writer, const char *suffix, char path[WICK_PATH_SIZE])
{
    const char *target = wick_file_name(draft->target);
    uint64_t hash = wick_hash_add(wick_hash_bytes(0, target, strlen(target)), (uint64_t)writer);
    char name[32];
    (void)snprintf(name, sizeof name, ".wick-%016" PRIx64 "%s", hash, suffix);
    return wick_path_beside(path, draft->target, name);
}

static bool find_target(wick_draft *draft, const char *path)
{
    if (!follow_links(path, draft->target)) {
        return false;
    }
    wick_disk_entry kind = wick_disk_kind(draft->target);
    errno = kind == WICK_DISK_FOLDER ? EISDIR : ENOTSUP;
    return kind == WICK_DISK_NOTHING || (kind == WICK_DISK_FILE && wick_system_can_write(draft->target));
}

bool wick_draft_is_possible(const char *target)
{
    wick_draft draft;
    return find_target(&draft, target) && name_draft(&draft, 0, "", draft.path) &&
           wick_path_change_name(draft.path, ".") && wick_system_can_write(draft.path);
}

// On a file system without locks, every draft counts as abandoned.
static bool claim(int descriptor, const char *path)
{
    return wick_system_lock(descriptor) && wick_system_is_at(descriptor, path);
}

static void remove_if_abandoned(const char *path)
{
    int descriptor = wick_system_open(path, WICK_OPEN_EXISTING);
    if (descriptor >= 0) {
        if (claim(descriptor, path)) {
            wick_system_remove(path);
        }
        close(descriptor);
    }
}

bool wick_draft_open(wick_draft *draft, const char *target)
{
    draft->is_published = false;
    if (!find_target(draft, target)) {
        return false;
    }
    for (int writer = 0; writer < MAX_WRITERS; writer++) {
        if (!name_draft(draft, writer, "", draft->path)) {
            return false;
        }
        remove_if_abandoned(draft->path);
        draft->descriptor = wick_system_open(draft->path, WICK_OPEN_NEW);
        if (draft->descriptor >= 0) {
            if (claim(draft->descriptor, draft->path)) {
                return true;
            }
            close(draft->descriptor);
        } else if (errno != EEXIST) {
            return false;
        }
    }
    errno = EBUSY;
    return false;
}

static bool finish(const wick_draft *draft)
{
    wick_system_copy_permissions(draft->descriptor, draft->target);
    // A network file system reports a failed write on closing. Closing a copy keeps the lock.
    int copy = dup(draft->descriptor);
    if (copy < 0 || close(copy) != 0) {
        return false;
    }
    errno = EBUSY;
    return wick_system_is_at(draft->descriptor, draft->path);
}

// Until the drafts after this one are in place, its old file lives on under a second name.
static bool publish(wick_draft *drafts, int index, int count, int *failed)
{
    wick_draft *draft = &drafts[index];
    bool is_last = index + 1 == count;
    char old[WICK_PATH_SIZE];
    bool is_kept = false;
    if (!is_last && name_draft(draft, 0, "~", old)) {
        wick_system_remove(old);
        is_kept = wick_system_add_name(draft->target, old);
    }
    *failed = index;
    draft->is_published = wick_system_rename(draft->path, draft->target);
    bool done = draft->is_published && (is_last || publish(drafts, index + 1, count, failed));
    int cause = errno;
    if (!done && draft->is_published) {
        (void)(is_kept ? wick_system_rename(old, draft->target) : wick_system_remove(draft->target));
    } else if (is_kept) {
        wick_system_remove(old);
    }
    errno = cause;
    return done;
}

bool wick_drafts_publish(wick_draft *drafts, int count, int *failed)
{
    for (*failed = 0; *failed < count; ++*failed) {
        if (!finish(&drafts[*failed])) {
            return false;
        }
    }
    return count == 0 || publish(drafts, 0, count, failed);
}

void wick_draft_close(wick_draft *draft)
{
    int cause = errno;
    if (!draft->is_published && wick_system_is_at(draft->descriptor, draft->path)) {
        wick_system_remove(draft->path);
    }
    close(draft->descriptor);
    errno = cause;
}
