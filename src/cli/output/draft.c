// A draft is named after its target, so that the next run finds it, and locked, so that it knows whether it is in use.
#include "cli/output/draft.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/hash.h"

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
        ssize_t length = readlink(target, link, sizeof link - 1);
        if (length < 0) {
            return errno == EINVAL || errno == ENOENT;
        }
        link[length] = '\0';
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
    struct stat status;
    bool exists = stat(draft->target, &status) == 0;
    if (exists && !S_ISREG(status.st_mode)) {
        errno = S_ISDIR(status.st_mode) ? EISDIR : ENOTSUP;
        return false;
    }
    if (exists && access(draft->target, W_OK) != 0) {
        return false;
    }
    mode_t mask = umask(0);
    umask(mask);
    draft->mode = exists ? status.st_mode & 0777 : 0666 & ~mask;
    return true;
}

bool wick_draft_is_possible(const char *target)
{
    wick_draft draft;
    return find_target(&draft, target) && name_draft(&draft, 0, "", draft.path) &&
           wick_path_change_name(draft.path, ".") && access(draft.path, W_OK | X_OK) == 0;
}

static bool is_at(int descriptor, const char *path)
{
    struct stat opened;
    struct stat named;
    return fstat(descriptor, &opened) == 0 && lstat(path, &named) == 0 && opened.st_dev == named.st_dev &&
           opened.st_ino == named.st_ino;
}

// On a file system without locks, every draft counts as abandoned.
static bool claim(int descriptor, const char *path)
{
    return (flock(descriptor, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) && is_at(descriptor, path);
}

static void remove_if_abandoned(const char *path)
{
    int descriptor = open(path, O_RDWR | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (descriptor >= 0) {
        if (claim(descriptor, path)) {
            unlink(path);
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
        draft->descriptor = open(draft->path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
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
    (void)fchmod(draft->descriptor, draft->mode); // Some file systems have no modes.
    // A network file system reports a failed write on closing. Closing a copy keeps the lock.
    int copy = dup(draft->descriptor);
    if (copy < 0 || close(copy) != 0) {
        return false;
    }
    errno = EBUSY;
    return is_at(draft->descriptor, draft->path);
}

// Until the drafts after this one are in place, its old file lives on under a second name.
static bool publish(wick_draft *drafts, int index, int count, int *failed)
{
    wick_draft *draft = &drafts[index];
    bool is_last = index + 1 == count;
    char old[WICK_PATH_SIZE];
    bool is_kept = false;
    if (!is_last && name_draft(draft, 0, "~", old)) {
        unlink(old);
        is_kept = link(draft->target, old) == 0;
    }
    *failed = index;
    draft->is_published = rename(draft->path, draft->target) == 0;
    bool done = draft->is_published && (is_last || publish(drafts, index + 1, count, failed));
    int cause = errno;
    if (!done && draft->is_published) {
        (void)(is_kept ? rename(old, draft->target) : unlink(draft->target));
    } else if (is_kept) {
        unlink(old);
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
    if (!draft->is_published && is_at(draft->descriptor, draft->path)) {
        unlink(draft->path);
    }
    close(draft->descriptor);
    errno = cause;
}
