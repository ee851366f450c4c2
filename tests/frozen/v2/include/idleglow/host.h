/* What the host does for an effect. */
#ifndef IDLEGLOW_HOST_H
#define IDLEGLOW_HOST_H

#include "base.h"

/* The largest image that decode_image accepts. */
enum { IG_MAX_IMAGE_SIDE = 16384, IG_MAX_IMAGE_PIXELS = 64 * 1000 * 1000 };

/* A decoded picture, turned upright. The host owns the pixels, until free_image. */
typedef struct ig_image {
    uint32_t size;
    uint32_t width;
    uint32_t height;
    const uint32_t* pixels; /* 0xAARRGGBB, not premultiplied, top row first, with no padding */
} ig_image;

typedef void (*ig_gl_function)(void);

/* Good from `create` until `destroy` returns. Each function takes this struct as its first argument,
 * and may be called from any thread unless its comment says otherwise. */
typedef struct ig_host ig_host;
struct ig_host {
    uint32_t size;
    void* data;    /* the host's own */
    uint64_t seed; /* draw every random number from this, and a render repeats exactly */

    /* Adds a line to the host's log, under the effect's name. So does printing to stdout or stderr. */
    void (*log)(const ig_host* host, const char* line);

    /* Says that long work goes on. The user sees `what`, and `fraction` from 0 to 1, or negative if
     * unknown. A callback that runs for 2 seconds without this is a hang. Calling it often is cheap.
     * It does not put off the deadline of a load, which can be as short as 30 seconds. */
    void (*progress)(const ig_host* host, double fraction, const char* what);

    /* Sets a declared readout. It travels with the next frame. */
    void (*report_number)(const ig_host* host, const char* id, double value);
    void (*report_text)(const ig_host* host, const char* id, const char* value);

    /* Opens the file that the file parameter `param` holds, or is being set to. With a `companion`,
     * opens the file that the first one names beside itself, as "textures/wood.png": it must lie in or
     * under the same folder, and be of a declared companion type. Returns a read-only descriptor, which
     * you close, or -1 with the reason. Call it inside a callback, on that callback's thread. */
    int (*open_asset)(const ig_host* host, const char* param, const char* companion, ig_error* error);

    /* Decodes a picture at its full size; media.h has the types, and a way that takes less memory. Returns
     * NULL with the reason if it is of another type, broken or too large. */
    const ig_image* (*decode_image)(const ig_host* host, const void* bytes, size_t count, ig_error* error);
    void (*free_image)(const ig_host* host, const ig_image* image);

    /* For gl effects, and NULL for others. The context is current in every callback. */
    ig_gl_function (*gl_resolve)(const ig_host* host, const char* name);
    const char* glsl_header; /* the "#version" line, with precisions on GLES: put it before each shader */

    /* Finds optional behaviour by "name/revision". Returns NULL if this host lacks it. */
    const void* (*extension)(const ig_host* host, const char* id);

    /* Inside `set_param`, tells the user of a flaw that does not refuse the value, such as a model's missing
     * texture. It is also logged. Version 0.1.0 lacks this, so check `size` first. */
    void (*warn)(const ig_host* host, const char* line);
};

#endif
