/* Preloaded into xflame, which does not report its frame rate. It counts the images that it shows, one a
 * frame, in the file that FRAME_COUNT names. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

typedef int put_image(void*, unsigned long, void*, void*, int, int, int, int, unsigned, unsigned, int);

int XShmPutImage(void* display, unsigned long drawable, void* context, void* image, int from_x, int from_y,
                 int x, int y, unsigned width, unsigned height, int send_event) {
    static put_image* real;
    static volatile uint64_t* count;
    if (real == NULL) {
        real = (put_image*)dlsym(RTLD_NEXT, "XShmPutImage");
        count = mmap(NULL, sizeof *count, PROT_READ | PROT_WRITE, MAP_SHARED,
                     open(getenv("FRAME_COUNT"), O_RDWR), 0);
    }
    ++*count;
    return real(display, drawable, context, image, from_x, from_y, x, y, width, height, send_event);
}
