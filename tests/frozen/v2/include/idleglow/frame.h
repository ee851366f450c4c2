/* The output, the frame that an effect chooses for it, and time. */
#ifndef IDLEGLOW_FRAME_H
#define IDLEGLOW_FRAME_H

#include "base.h"

enum {
    IG_FRAME_PIXELS =
        1, /* a uint32_t each, 0x00RRGGBB; the top byte is ignored without IG_LAYOUT_TRANSPARENT */
    IG_FRAME_CELLS = 2, /* an ig_cell each */
    IG_FRAME_GL = 3     /* a framebuffer, in a current GL 3.3 core or GLES 3.0 context */
};

/* The largest frames. No output is larger. */
enum { IG_MAX_FRAME_SIDE = 16384, IG_MAX_FRAME_PIXELS = 8192 * 8192, IG_MAX_FRAME_CELLS = 1024 * 1024 };

/* One character cell, twice as high as it is wide. This struct has no size, and never grows. */
typedef struct ig_cell {
    uint32_t glyph; /* a code point one column wide; 0 is a space, and a control character shows as one */
    uint32_t foreground; /* 0x00RRGGBB */
    uint32_t background;
} ig_cell;

enum {
    IG_OUTPUT_TERMINAL = 1 << 0, /* cells show as real characters, and pixels as coarse blocks */
    IG_OUTPUT_LIVE = 1 << 1      /* someone is watching: not a `render`, which must repeat exactly */
};

/* What the frame will be stretched to fill. Every size is at least 1. */
typedef struct ig_output {
    uint32_t size;
    uint32_t flags;
    uint32_t width; /* in square pixels */
    uint32_t height;
    uint32_t columns; /* the same area in cells */
    uint32_t rows;
} ig_output;

enum {
    IG_LAYOUT_SMOOTH = 1 << 0,   /* scale with a linear filter; otherwise pixels stay hard squares */
    IG_LAYOUT_ADAPTIVE = 1 << 1, /* cost follows the pixel count: a live host may shrink the output's
                                    width and height to hold the frame rate */
    /* The layers below show through. Pixels and cells' colours are then 0xAARRGGBB, and these and a gl
     * frame's colours are premultiplied by alpha. A fresh frame is clear. Version 0.1.0 shows it over black.
     */
    IG_LAYOUT_TRANSPARENT = 1 << 2
};

/* The effect's choice of frame. It arrives filled in with the declared kind and step rate, at the
 * output's own size, with no flags. */
typedef struct ig_layout {
    uint32_t size;
    uint32_t kind; /* pixels and cells may change into each other; gl stays gl */
    uint32_t width;
    uint32_t height;
    uint32_t flags;
    double step_rate; /* steps a second, up to 10,000; 0 for continuous time */
} ig_layout;

/* The host's clock. It starts at 0, stops in a pause, and skips a stall. */
typedef struct ig_time {
    uint32_t size;
    uint64_t step;  /* how many steps came before this one */
    double seconds; /* at the end of this step */
    double delta;   /* the length of this step */
} ig_time;

enum {
    IG_FRAME_FRESH = 1 << 0 /* new and black, so draw all of it; otherwise it holds your last frame */
};

typedef struct ig_frame {
    uint32_t size;
    uint32_t kind;
    uint32_t flags;
    uint32_t width;
    uint32_t height;
    uint32_t stride;      /* pixels and cells: bytes from one row to the next, top row first */
    void* data;           /* pixels and cells */
    uint32_t framebuffer; /* gl: RGBA8 with depth and stencil, already bound, with the viewport set */
    double seconds;       /* the time to show; with a step rate, that of the last step */

    /* Arrives as the whole frame, from the top left. Narrow it to what you changed, and the host
     * copies and presents only that. A width of 0 says that nothing changed. */
    uint32_t changed_x;
    uint32_t changed_y;
    uint32_t changed_width;
    uint32_t changed_height;
} ig_frame;

#endif
