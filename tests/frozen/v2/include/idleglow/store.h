/* A little text that lasts, such as high scores: an extension of ig_host. */
#ifndef IDLEGLOW_STORE_H
#define IDLEGLOW_STORE_H

#include "host.h"

/* For ig_host.extension, which gives an ig_store. */
#define IG_EXT_STORE "store/1"

enum { IG_MAX_STORE_BYTES = 16384 };

/* Each effect has one text. The owner can clear it at any time, so load it whenever you need it. In a
 * `render` it starts empty and is not kept. Call these inside a callback, on its thread. */
typedef struct ig_store {
    uint32_t size;
    /* Never NULL, and good until `save` or the end of the callback. */
    const char* (*load)(const ig_host* host);
    /* Returns false, and changes nothing, if it is too long or is not UTF-8. */
    bool (*save)(const ig_host* host, const char* text);
} ig_store;

#endif
