/* Orders: ID. A gl effect that paints its top left pixel orange, and leaves the scissor test on. */
#include "orders.h"

/* NOLINTBEGIN(misc-unused-parameters): the ABI fixes them, and C11 must name each. */

static const ig_host* host;

static void* create(const ig_effect* effect, const ig_host* given, ig_error* error) {
    host = given;
    return orders;
}

static bool draw(void* instance, ig_frame* frame, ig_error* error) {
    enum { scissor_test = 0x0C11, color_buffer = 0x4000 };
    ((void (*)(unsigned))host->gl_resolve(host, "glEnable"))(scissor_test);
    ((void (*)(int, int, int, int))host->gl_resolve(host, "glScissor"))(0, (int)frame->height - 1, 1, 1);
    ((void (*)(float, float, float, float))host->gl_resolve(host, "glClearColor"))(1, 0.4F, 0, 0);
    ((void (*)(unsigned))host->gl_resolve(host, "glClear"))(color_buffer);
    return true;
}

IG_EXPORT const ig_plugin* idleglow_entry(ig_error* error) {
    static const ig_effect effect = EFFECT(GL, .create = create, .draw = draw);
    return offer(&effect);
}

/* NOLINTEND(misc-unused-parameters) */
