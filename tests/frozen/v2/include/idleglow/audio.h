/* What the host hears: an extension of ig_host. */
#ifndef IDLEGLOW_AUDIO_H
#define IDLEGLOW_AUDIO_H

#include "host.h"

/* For ig_host.extension, which gives an ig_audio. To ask for it is to listen: from then on each new sound
 * makes the effect draw again. So ask only if you use it. Asked for in `create`, a starting set_param or
 * the first `layout`, it has the sound from the first frame; asked for later, from the next one. */
#define IG_EXT_AUDIO "audio/1"

enum {
    IG_SOUND_ON = 1 << 0 /* the user has turned capture on; without this flag the sound is silence */
};

/* One moment of sound, in mono, after automatic gain. In silence every signal and sample is 0. */
typedef struct ig_sound {
    uint32_t size;
    uint32_t flags;

    /* Each from 0 to 1. */
    float level;
    float bass;
    float mid;
    float treble;
    float beat; /* 1 on a beat, and falling away after it */

    uint32_t beats; /* how many there have been: watch it grow, to act once on each */

    /* Neither array is ever NULL or empty, and their counts stay the same for the life of the instance. */
    const float* spectrum; /* 0 to 1 on a decibel scale, in even steps from 0 to top_hertz */
    const float* waveform; /* -1 to 1, the oldest sample first */
    uint32_t spectrum_count;
    uint32_t waveform_count;
    double top_hertz;

    /* The tempo: tracked, tapped or from a MIDI clock, so it can be there without IG_SOUND_ON. All are 0
     * while there is none. Version 0.1.0 lacks these, so check `size` first. */
    double bpm;
    double position; /* in beats: whole on each beat, and a multiple of 4 on each bar. It can jump. */
    double strength; /* 1 while the tempo is sure, and fading to 0 when not: scale your movement by it */
} ig_sound;

/* Good for as long as the ig_host that gave it. */
typedef struct ig_audio {
    uint32_t size;

    /* The sound of the coming frame, which all of that frame's steps share. Never NULL. Call it inside a
     * callback. The host owns the sound and its arrays, which are good until that callback returns. */
    const ig_sound* (*sound)(const ig_host* host);
} ig_audio;

#endif
