#define _GNU_SOURCE
#include "peer.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bench.h"

#define BLENDER_SETTLING_FRAMES 30

static double read_time(peer_process peer)
{
    char line[1024];
    while (fgets(line, sizeof line, peer.replies)) {
        char *end;
        double time = strtod(line, &end);
        if (end > line && *end == '\n') {
            return time;
        }
        fputs(line, stderr);
    }
    die("%s", peer.advice);
}

static peer_process start(char *const command[], const char *advice)
{
    int requests[2], replies[2];
    if (pipe2(requests, O_CLOEXEC) != 0 || pipe2(replies, O_CLOEXEC) != 0) {
        die("cannot make a pipe");
    }
    signal(SIGPIPE, SIG_IGN);
    pid_t process = fork();
    if (process < 0) {
        die("cannot start %s", command[0]);
    }
    if (process == 0) {
        dup2(requests[0], STDIN_FILENO);
        dup2(replies[1], STDOUT_FILENO);
        execvp(command[0], command);
        _exit(127);
    }
    close(requests[0]);
    close(replies[1]);
    peer_process peer = {process, fdopen(requests[1], "w"), fdopen(replies[0], "r"), advice};
    if (!peer.requests || !peer.replies) {
        die("out of memory");
    }
    return peer;
}

peer_process peer_start_command(const char *command, const char *advice)
{
    return start((char *[]){"sh", "-c", (char *)command, NULL}, advice);
}

peer_process peer_start_blender(int cells)
{
    char script[] = WICK_SOURCE_DIR "/bench/mantaflow.py";
    char *command[] = {"blender", "--background", "--factory-startup", "--threads", "1", "--python", script, NULL};
    peer_process peer =
        start(command, "Blender stopped; run scripts/install-packages.sh blender, or leave out --blender");
    fprintf(peer.requests, "%d\n", cells);
    peer_time(peer, BLENDER_SETTLING_FRAMES);
    return peer;
}

void peer_stop(peer_process peer)
{
    fclose(peer.requests);
    waitpid(peer.process, NULL, 0);
    fclose(peer.replies);
}

double peer_time(peer_process peer, int frames)
{
    fprintf(peer.requests, "%d\n", frames);
    fflush(peer.requests);
    return read_time(peer);
}
