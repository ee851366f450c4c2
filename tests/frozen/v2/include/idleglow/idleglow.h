/* The idleglow plugin ABI. Include this header, and define idleglow_entry. base.h has the rules that
 * hold throughout, and effect.h the order of the callbacks. */
#ifndef IDLEGLOW_IDLEGLOW_H
#define IDLEGLOW_IDLEGLOW_H

#include "audio.h"
#include "canvas.h"
#include "effect.h"
#include "file_effects.h"
#include "input_frames.h"
#include "media.h"
#include "pacing.h"
#include "players.h"
#include "store.h"

/* This struct, and all that it points to, must last as long as the plugin is loaded. */
typedef struct ig_plugin {
    uint32_t size;
    uint32_t abi; /* IG_ABI_VERSION */
    const ig_effect* effects;
    uint32_t effect_count;

    /* Optional. Finds behaviour of the plugin as a whole by "name/revision". Return NULL for an id
     * that you do not know. */
    const void* (*extension)(const char* id);
} ig_plugin;

/* A plugin's one exported symbol. It is called once after loading, in a sandboxed process of its own,
 * also when the host only wants to list the effects: leave real work to `create`. Returns NULL with
 * the reason if the plugin cannot work here. */
IG_EXPORT const ig_plugin* idleglow_entry(ig_error* error);

#endif
