// Preloaded, it stands in for a name server that never answers.
#include <netdb.h>
#include <stdio.h>
#include <unistd.h>

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
int getaddrinfo(const char* name, const char* service, const struct addrinfo* hints,
                struct addrinfo** found) {
    (void)service;
    (void)hints;
    (void)found;
    fprintf(stderr, "stuck looking up %s\n", name);
    for (;;) {
        pause();
    }
}
