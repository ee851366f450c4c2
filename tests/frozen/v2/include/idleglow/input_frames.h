/* The frames that a filter or a transition works on: an extension of ig_host. */
#ifndef IDLEGLOW_INPUT_FRAMES_H
#define IDLEGLOW_INPUT_FRAMES_H

#include "host.h"

/* For ig_host.extension, which gives an ig_input_frames. Set ig_effect.role to be given frames. */
#define IG_EXT_INPUT_FRAMES "input-frames/1"

enum {
    IG_INPUT_FRAME_CHANGED = 1 << 0,    /* it differs from the one that the last `draw` had */
    IG_INPUT_FRAME_TRANSPARENT = 1 << 1 /* some of it may not be opaque */
};

/* It has the width and height of the ig_output that `layout` was last given. So it matches your frame
 * pixel for pixel, unless `layout` chose another size. Colours are premultiplied by alpha. */
typedef struct ig_input_frame {
    uint32_t size;
    uint32_t flags;
    uint32_t width;
    uint32_t height;
    const uint32_t* pixels; /* 0xAARRGGBB, top row first, with no padding; NULL for a gl effect */
    uint32_t texture;       /* for a gl effect: RGBA8, bottom row first, linear, clamped at its edges */
} ig_input_frame;

/* Good for as long as the ig_host that gave it. Call its functions inside `draw`. */
typedef struct ig_input_frames {
    uint32_t size;

    /* A filter has frame 0. A transition goes from frame 0 to frame 1. The host owns the frame, which is
     * good until `draw` returns. A new frame makes the effect draw again.
     *
     * An effect that runs by itself is given a sample picture. But if it has a file parameter, it gets NULL,
     * and should work on a picture of its own. Any other index also gives NULL. */
    const ig_input_frame* (*frame)(const ig_host* host, uint32_t index);

    /* For a transition: from 0, which should show frame 0, to 1, which should show frame 1. It moves at an
     * even pace. */
    double (*progress)(const ig_host* host);
} ig_input_frames;

#endif
