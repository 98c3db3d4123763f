#include "cli/system/child.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "base/threads.h"
#include "cli/system/lines.h"
#include "io/disk_windows.h"

enum {
    PIPE_BYTES = 1 << 20,
    LONGEST_LINE = 32767, // Of a command, or of a variable in the environment.
};

struct wick_child {
    HANDLE job; // Closing it ends the child, so not even a killed wick leaves one behind.
    HANDLE process, input, output;
    wick_thread listener; // A pipe cannot be written and read by turns without waiting.
    bool is_listening;
    wick_lines lines;
};

static void close_once(HANDLE *handle)
{
    if (*handle) {
        CloseHandle(*handle);
        *handle = NULL;
    }
}

// Left to itself, Windows would look in the current folder first.
static bool find_program(const char *name, wchar_t program[WICK_WIDE_PATH_SIZE])
{
    wchar_t folders[LONGEST_LINE], wide[MAX_PATH];
    DWORD length = 0;
    if (GetEnvironmentVariableW(L"PATH", folders, LONGEST_LINE) &&
        MultiByteToWideChar(CP_UTF8, 0, name, -1, wide, MAX_PATH)) {
        length = SearchPathW(folders, wide, L".exe", WICK_WIDE_PATH_SIZE, program, NULL);
    }
    errno = ENOENT;
    return length > 0 && length < WICK_WIDE_PATH_SIZE;
}

static bool join_arguments(const wick_child_def *def, wchar_t line[LONGEST_LINE])
{
    size_t length = 0;
    for (const char *const *argument = def->arguments; *argument; argument++) {
        wchar_t word[WICK_WIDE_PATH_SIZE];
        if (strcmp(*argument, WICK_CHILD_FILE) == 0
                ? !wick_disk_widen(def->file_path, word)
                : !(MultiByteToWideChar(CP_UTF8, 0, *argument, -1, word, WICK_WIDE_PATH_SIZE) || wick_disk_fail())) {
            return false;
        }
        int added = swprintf(line + length, LONGEST_LINE - length, L"\"%ls\" ", word);
        if (added < 0 || (length += (size_t)added) >= LONGEST_LINE) {
            errno = E2BIG;
            return false;
        }
    }
    return true;
}

static bool spawn(wick_child *child, const wchar_t *program, wchar_t *line)
{
    STARTUPINFOW start = {.cb = sizeof start, .dwFlags = STARTF_USESTDHANDLES};
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                       JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE};
    PROCESS_INFORMATION started = {0};
    child->job = CreateJobObjectW(NULL, NULL);
    bool done = child->job &&
                SetInformationJobObject(child->job, JobObjectExtendedLimitInformation, &limits, sizeof limits) &&
                CreatePipe(&start.hStdInput, &child->input, NULL, PIPE_BYTES) &&
                CreatePipe(&child->output, &start.hStdOutput, NULL, 0) &&
                SetHandleInformation(start.hStdInput, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) &&
                SetHandleInformation(start.hStdOutput, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    start.hStdError = start.hStdOutput;
    done = (done && CreateProcessW(program, line, NULL, NULL, TRUE, CREATE_SUSPENDED | CREATE_NO_WINDOW, NULL, NULL,
                                   &start, &started)) ||
           wick_disk_fail();
    if (done) {
        child->process = started.hProcess;
        AssignProcessToJobObject(child->job, child->process);
        ResumeThread(started.hThread);
    }
    close_once(&started.hThread);
    close_once(&start.hStdInput);
    close_once(&start.hStdOutput);
    return done;
}

static void listen_to(void *argument)
{
    wick_child *child = argument;
    char text[4096];
    for (DWORD count; ReadFile(child->output, text, sizeof text, &count, NULL);) {
        wick_lines_add(&child->lines, text, count);
    }
    wick_lines_end(&child->lines);
}

wick_child *wick_child_start(const wick_child_def *def)
{
    wchar_t program[WICK_WIDE_PATH_SIZE], line[LONGEST_LINE];
    wick_child *child =
        find_program(def->arguments[0], program) && join_arguments(def, line) ? calloc(1, sizeof *child) : NULL;
    if (!child) {
        return NULL;
    }
    child->lines = (wick_lines){.hear = def->hear, .user = def->user};
    int cause = spawn(child, program, line) ? wick_thread_start(&child->listener, listen_to, child) : errno;
    child->is_listening = cause == 0;
    if (cause != 0) {
        wick_child_destroy(child);
        errno = cause;
        return NULL;
    }
    return child;
}

bool wick_child_feed(wick_child *child, const void *bytes, size_t size)
{
    const char *next = bytes;
    for (DWORD written = 0; size > 0; next += written, size -= written) {
        if (!WriteFile(child->input, next, (DWORD)WICK_MIN(size, (size_t)PIPE_BYTES), &written, NULL)) {
            return false;
        }
    }
    return true;
}

void wick_child_kill(wick_child *child)
{
    if (child->process) {
        TerminateJobObject(child->job, 1);
        TerminateProcess(child->process, 1); // In case it could not join the job.
        WaitForSingleObject(child->process, INFINITE);
    }
}

static void stop(wick_child *child)
{
    wick_child_kill(child);
    if (child->is_listening) {
        wick_thread_join(&child->listener);
        child->is_listening = false;
    }
}

bool wick_child_finish(wick_child *child, char outcome[WICK_CHILD_OUTCOME_SIZE])
{
    close_once(&child->input);
    WaitForSingleObject(child->process, INFINITE);
    DWORD status = 1;
    GetExitCodeProcess(child->process, &status);
    stop(child);
    if (status != 0) {
        (void)snprintf(outcome, WICK_CHILD_OUTCOME_SIZE, "failed with status %ld", (long)status);
    }
    return status == 0;
}

void wick_child_destroy(wick_child *child)
{
    if (child) {
        stop(child);
        close_once(&child->input);
        close_once(&child->output);
        close_once(&child->process);
        close_once(&child->job);
        free(child);
    }
}
