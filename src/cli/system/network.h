// Sockets, which Windows has too but for what is here. Include this only from .c files.
#ifndef WICK_CLI_SYSTEM_NETWORK_H
#define WICK_CLI_SYSTEM_NETWORK_H

#include <stdbool.h>

#ifdef _WIN32
#include <ws2tcpip.h>

typedef SOCKET wick_socket;
#else
#include <arpa/inet.h>
#include <netdb.h>
#include <sys/socket.h>

typedef int wick_socket;
#endif

// As getaddrinfo. Returns NULL, or why it failed.
const char *wick_network_find(const char *host, const char *port, const struct addrinfo *hints,
                              struct addrinfo **found);

// For datagrams. Sending never waits.
bool wick_socket_open(wick_socket *opened, int family);
void wick_socket_close(wick_socket opened);

// Why the last call on a socket failed.
const char *wick_socket_problem(void);

#endif
