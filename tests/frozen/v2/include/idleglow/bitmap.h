/* Pixels in memory that the host writes into for you. */
#ifndef IDLEGLOW_BITMAP_H
#define IDLEGLOW_BITMAP_H

#include "base.h"

/* Your frame, a part of it, or memory of your own. */
typedef struct ig_bitmap {
    uint32_t size;
    uint32_t width;
    uint32_t height;
    uint32_t stride;  /* bytes from one row to the next, top row first */
    uint32_t* pixels; /* 0xAARRGGBB */
} ig_bitmap;

#endif
