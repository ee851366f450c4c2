/* An effect: its declaration and its callbacks.
 *
 * Callbacks come on one thread, in this order:
 *
 *     create, set_param for each parameter but the triggers, layout,
 *     then any of: set_param... and layout; input; step; draw,
 *     then destroy.
 *
 * Only `draw` is required. A callback that returns false gives its reason with ig_fail. A failed
 * set_param refuses that value and the effect goes on; any other failure ends the instance.
 */
#ifndef IDLEGLOW_EFFECT_H
#define IDLEGLOW_EFFECT_H

#include "frame.h"
#include "host.h"
#include "input.h"
#include "param.h"

enum {
    IG_ROLE_GENERATOR = 0, /* draws a picture of its own */
    IG_ROLE_FILTER = 1,    /* changes one frame: see input_frames.h */
    IG_ROLE_TRANSITION = 2 /* joins two frames */
};

/* This struct, and all that it points to, must last as long as the plugin is loaded. */
typedef struct ig_effect ig_effect;
struct ig_effect {
    uint32_t size;
    uint32_t kind;           /* IG_FRAME_PIXELS, IG_FRAME_CELLS or IG_FRAME_GL */
    const char* id;          /* permanent: up to 64 lower-case letters, digits and '-' */
    const char* name;        /* optional */
    const char* description; /* optional: one sentence */
    const char* author;      /* optional */
    const char* license;     /* optional: an SPDX name */
    double step_rate;        /* steps a second, or 0 for continuous time; `layout` may change it */

    const ig_param* params;
    const ig_key* keys;
    const ig_readout* readouts;
    const ig_preset* presets;
    uint32_t param_count;
    uint32_t key_count;
    uint32_t readout_count;
    uint32_t preset_count;
    uint32_t takes;    /* IG_TAKES_ flags */
    const char* opens; /* optional: a file parameter's id, so that `idleglow run FILE` finds this effect */

    const void* data; /* your own, for `create` to read */

    /* Makes an instance, which you own and every other callback gets, or returns NULL with the reason.
     * Without `create` the instance is NULL. */
    void* (*create)(const ig_effect* effect, const ig_host* host, ig_error* error);

    /* Frees the instance. The process may also end without this call. */
    void (*destroy)(void* instance);

    /* Sets one parameter. Values that the user changed together all arrive between two steps. On
     * failure leave the instance as it was: the host then puts back the others. */
    bool (*set_param)(void* instance, const ig_value* value, ig_error* error);

    /* Chooses the frame. Called when the output changes and after parameters change, so keep your
     * state when the answer is the same as before. */
    bool (*layout)(void* instance, const ig_output* output, ig_layout* layout, ig_error* error);

    /* Gives one event, between the steps that it fell between. */
    bool (*input)(void* instance, const ig_input* input, ig_error* error);

    /* Moves the state on. With a step rate it is called that many times a second of the host's clock,
     * whatever the frame rate. With continuous time it is called whenever the clock has moved. */
    bool (*step)(void* instance, const ig_time* time, ig_error* error);

    /* Shows the state, and should not change it. Called only after something else was. The host owns
     * the frame's memory, which you may touch during this call alone. */
    bool (*draw)(void* instance, ig_frame* frame, ig_error* error);

    /* Finds optional behaviour by "name/revision". Return NULL for an id that you do not know. */
    const void* (*extension)(void* instance, const char* id);

    /* Optional: up to 16 lower-case words that describe it, as "calm,music". An effect with the tag
     * "overlay" is meant to lie over others, and one with "media" needs a file. So next, previous and the
     * playlist `all` skip both. */
    const char* tags;
    uint32_t role; /* an IG_ROLE_ value */
};

#endif
