/* Tells a playlist when to move on: an extension of ig_host. */
#ifndef IDLEGLOW_PACING_H
#define IDLEGLOW_PACING_H

#include "host.h"

/* For ig_host.extension, which gives an ig_pacing. */
#define IG_EXT_PACING "pacing/1"

/* Good for as long as the ig_host that gave it. What you say holds until you say otherwise. */
typedef struct ig_pacing {
    uint32_t size;
    /* Says that the effect has shown all that it has by this time of its clock, as a video does. A playlist's
     * item with no duration of its own then lasts that long. A negative time takes it back. */
    void (*set_length)(const ig_host* host, double seconds);
    /* Says whether a round of a game is under way. A playlist waits for its end, for 10 minutes at most. */
    void (*set_in_round)(const ig_host* host, bool in_round);
} ig_pacing;

#endif
