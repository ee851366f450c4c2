/* Preloaded into xflame, which does not report its frame rate. It counts the images that it shows, one a
 * frame, in the file that FRAME_COUNT names. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

/* XPutImage lacks the last argument, and ignores it. */
typedef int put_image(void*, unsigned long, void*, void*, int, int, int, int, unsigned, unsigned, int);

static put_image* counted(const char* name) {
    static put_image* real;
    static volatile uint64_t* count;
    if (real == NULL) {
        real = (put_image*)dlsym(RTLD_NEXT, name);
        count = mmap(NULL, sizeof *count, PROT_READ | PROT_WRITE, MAP_SHARED,
                     open(getenv("FRAME_COUNT"), O_RDWR), 0);
    }
    ++*count;
    return real;
}

int XPutImage(void* display, unsigned long drawable, void* context, void* image, int from_x, int from_y,
              int x, int y, unsigned width, unsigned height) {
    return counted("XPutImage")(display, drawable, context, image, from_x, from_y, x, y, width, height, 0);
}

int XShmPutImage(void* display, unsigned long drawable, void* context, void* image, int from_x, int from_y,
                 int x, int y, unsigned width, unsigned height, int send_event) {
    return counted("XShmPutImage")(display, drawable, context, image, from_x, from_y, x, y, width, height,
                                   send_event);
}
