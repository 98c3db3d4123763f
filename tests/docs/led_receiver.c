// Usage: led_receiver WICK ARGUMENT...
// Runs the command with a --ddp that leads to this program, and fails unless that lights an LED.
#include <arpa/inet.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MOST_WORDS = 64,
    HEADER_BYTES = 10,
};

int main(int argc, char **argv)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    int receiver = socket(AF_INET, SOCK_DGRAM, 0);
    if (argc < 2 || argc > MOST_WORDS || receiver < 0 || bind(receiver, (struct sockaddr *)&address, size) != 0 ||
        getsockname(receiver, (struct sockaddr *)&address, &size) != 0) {
        perror("led_receiver");
        return 1;
    }

    char host[32];
    snprintf(host, sizeof host, "127.0.0.1:%d", ntohs(address.sin_port));
    char *words[MOST_WORDS + 2] = {0};
    for (int i = 1; i < argc; i++) {
        words[i - 1] = argv[i];
    }
    words[argc - 1] = "--ddp";
    words[argc] = host;
    if (fork() == 0) {
        execv(argv[1], words);
        _exit(127);
    }
    int status;
    if (wait(&status) < 0 || status != 0) {
        return 1;
    }

    unsigned char packet[2048];
    for (ssize_t length; (length = recv(receiver, packet, sizeof packet, MSG_DONTWAIT)) > 0;) {
        for (ssize_t i = HEADER_BYTES; i < length; i++) {
            if (packet[i] != 0) {
                return 0;
            }
        }
    }
    fputs("no LED was lit\n", stderr);
    return 1;
}
