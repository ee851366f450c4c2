/* Files that are effects, as shaders are: an extension of ig_plugin.
 *
 * The host finds the files of your types, and asks you to describe each. It does so again whenever the
 * file, or a companion that you asked for, is saved. It gives the effect its id.
 */
#ifndef IDLEGLOW_FILE_EFFECTS_H
#define IDLEGLOW_FILE_EFFECTS_H

#include "effect.h"

/* For ig_plugin.extension: return an ig_file_effects. Such a plugin needs no effects of its own. */
#define IG_EXT_FILE_EFFECTS "file-effects/1"

/* One version of one file. It is good for as long as the plugin is loaded, so the effect may keep it. Each
 * function takes this struct as its first argument. Call them inside a callback, on its thread. */
typedef struct ig_source ig_source;
struct ig_source {
    uint32_t size;
    void* data;       /* the host's own */
    const char* name; /* the file's name with no folder, as "waves.fs": start your errors with it */

    /* Opens the file. With a `companion`, opens the one that lies beside it under that name, as
     * "waves.vs" or "textures/wood.png": it must lie in or under the same folder, and be of a declared
     * companion type. Returns a read-only descriptor, which you close, or -1 with the reason.
     *
     * Open in `describe` every companion that the effect needs, or would use if it were there: those are
     * the ones that the host watches, and that `idleglow install` copies. */
    int (*open)(const ig_source* source, const char* companion, ig_error* error);

    /* For a `describe` that compiles shaders. Makes a GL context current until `describe` returns, and
     * fills in its ig_host's gl_resolve and glsl_header. The instance gets another context. Every listed
     * file then pays for a context, so prefer to compile in `create`: the user sees either error. */
    bool (*start_gl)(const ig_source* source, ig_error* error);
};

/* This struct, and all that it points to, must last as long as the plugin is loaded. */
typedef struct ig_file_effects {
    uint32_t size;
    const char* file_types;      /* the extensions of the files that are effects, as "fs,glsl" */
    const char* companion_types; /* optional: those that they may name beside themselves, as "vs,png" */

    /* Reads the file and declares its effect, or returns NULL with the reason, which may have several
     * lines. It is called once in a process: either to list the effect, or just before its `create`. So
     * it must give the same answer for the same bytes.
     *
     * You own the answer, which must last as long as the plugin is loaded. Its `id` is ignored, and with
     * no `name` it is called after the file. `host` is good until this call returns. */
    const ig_effect* (*describe)(const ig_source* source, const ig_host* host, ig_error* error);
} ig_file_effects;

#endif
