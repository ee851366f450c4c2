// Preloaded, it stands in for a name server that never answers.
#include <netdb.h>
#include <openssl/crypto.h>
#include <stdio.h>
#include <unistd.h>

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
int getaddrinfo(const char* name, const char* service, const struct addrinfo* hints,
                struct addrinfo** found) {
    (void)service;
    (void)hints;
    (void)found;
    OPENSSL_init_crypto(OPENSSL_INIT_LOAD_CRYPTO_STRINGS, NULL);
    fprintf(stderr, "stuck looking up %s\n", name);
    for (;;) {
        pause();
    }
}

// Had the answer come just now, the thread would go on into OpenSSL.
__attribute__((destructor)) static void after_exit_handlers(void) {
    fprintf(stderr, "OpenSSL is %s\n", OPENSSL_init_crypto(0, NULL) ? "usable" : "freed");
}
