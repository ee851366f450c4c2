/* Text in any script, and smooth shapes: an extension of ig_host. */
#ifndef IDLEGLOW_CANVAS_H
#define IDLEGLOW_CANVAS_H

#include "bitmap.h"
#include "host.h"

/* For ig_host.extension, which gives an ig_canvas. */
#define IG_EXT_CANVAS "canvas/1"

/* Places and sizes are in the target's pixels, from its top left. Colours are 0xAARRGGBB, not premultiplied.
 */

/* One line of plain text. It is never read as markup. */
typedef struct ig_text {
    uint32_t size;
    uint32_t color;
    const char* text;
    const char* font; /* optional: a family and a style, as "Serif Italic"; by default "Sans Bold" */
    double x;
    double y;      /* of the middle of the line */
    double height; /* of an em, up to 4,096 */
    double anchor; /* which part of the line is at x: 0 for its left end, 0.5 its middle, 1 its right end */
    double max_width; /* a longer line is made smaller; 0 for no limit */
    double outline;   /* the width of a dark edge that keeps it readable over anything */
} ig_text;

enum {
    IG_SHAPE_CIRCLE = 1, /* around one point */
    IG_SHAPE_BOX = 2,    /* between two opposite corners, which `radius` rounds */
    IG_SHAPE_PATH = 3    /* through any number of points */
};

typedef struct ig_shape {
    uint32_t size;
    uint32_t color;
    uint32_t kind;
    uint32_t point_count;
    const double* points; /* x and y of each */
    double radius;
    double line_width; /* 0 fills the shape. Otherwise it is a line, with round ends and corners. */
} ig_shape;

/* Good for as long as the ig_host that gave it. Call its functions inside a callback, on its thread. Each
 * draws over what `target` holds, which is premultiplied, and clips to it. */
typedef struct ig_canvas {
    uint32_t size;
    /* `width` is optional, and gets the width of the line. */
    bool (*draw_text)(const ig_host* host, const ig_bitmap* target, const ig_text* text, double* width,
                      ig_error* error);
    bool (*draw_shape)(const ig_host* host, const ig_bitmap* target, const ig_shape* shape, ig_error* error);
} ig_canvas;

#endif
