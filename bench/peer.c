#define _GNU_SOURCE
#include "love.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bench.h"

static double read_time(love_peer peer)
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
    die("LÖVE stopped; install love, xvfb and xauth, or pass --no-love");
}

love_peer love_start(int systems, double rate)
{
    int requests[2], replies[2];
    if (pipe2(requests, O_CLOEXEC) != 0 || pipe2(replies, O_CLOEXEC) != 0) {
        die("cannot make a pipe");
    }
    signal(SIGPIPE, SIG_IGN);
    pid_t process = fork();
    if (process < 0) {
        die("cannot start LÖVE");
    }
    if (process == 0) {
        dup2(requests[0], STDIN_FILENO);
        dup2(replies[1], STDOUT_FILENO);
        execlp("xvfb-run", "xvfb-run", "--auto-servernum", "love", WICK_SOURCE_DIR "/bench/love", (char *)NULL);
        _exit(127);
    }
    close(requests[0]);
    close(replies[1]);
    love_peer peer = {process, fdopen(requests[1], "w"), fdopen(replies[0], "r")};
    if (!peer.requests || !peer.replies) {
        die("out of memory");
    }
    fprintf(peer.requests, "%d\n%g\n", systems, rate);
    love_time(peer, 1);
    return peer;
}

void love_stop(love_peer peer)
{
    fclose(peer.requests);
    waitpid(peer.process, NULL, 0);
    fclose(peer.replies);
}

double love_time(love_peer peer, int frames)
{
    fprintf(peer.requests, "%d\n", frames);
    fflush(peer.requests);
    return read_time(peer);
}
