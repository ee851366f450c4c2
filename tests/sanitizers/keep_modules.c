/* Keeps every library loaded. Otherwise what Mesa's driver holds in its globals looks leaked once it has been
 * unloaded, and the report cannot say whose it was. */
#include <dlfcn.h>

int dlclose(void* handle) {
    (void)handle;
    return 0;
}
