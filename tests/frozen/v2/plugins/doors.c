/* Opens from the middle, like a pair of doors.
 * Change anything and rebuild: a running show picks it up. */
#include <idleglow/idleglow.h>

#include <math.h>

/* It has no state of its own, so its instance is the host. */
static void* create(const ig_effect* effect, const ig_host* host, ig_error* error) {
    (void)effect;
    if (host->extension(host, IG_EXT_INPUT_FRAMES) == NULL) {
        ig_fail(error, "it needs a newer idleglow");
        return NULL;
    }
    return (void*)host;
}

/* Keep the input's alpha, and let the host shrink the frame if it is too slow. */
static bool layout(void* instance, const ig_output* output, ig_layout* chosen, ig_error* error) {
    (void)instance;
    (void)output;
    (void)error;
    chosen->flags = IG_LAYOUT_SMOOTH | IG_LAYOUT_ADAPTIVE | IG_LAYOUT_TRANSPARENT;
    return true;
}

static bool draw(void* instance, ig_frame* frame, ig_error* error) {
    (void)error;
    const ig_host* host = instance;
    const ig_input_frames* inputs = host->extension(host, IG_EXT_INPUT_FRAMES);
    const uint32_t* before = inputs->frame(host, 0)->pixels;
    const uint32_t* after = inputs->frame(host, 1)->pixels;
    const double open = inputs->progress(host);
    for (uint32_t y = 0; y < frame->height; ++y) {
        uint32_t* row = (uint32_t*)((char*)frame->data + (size_t)y * frame->stride);
        for (uint32_t x = 0; x < frame->width; ++x) {
            const bool opened = fabs((2.0 * x + 1) / frame->width - 1) < open;
            row[x] = (opened ? after : before)[(size_t)y * frame->width + x];
        }
    }
    return true;
}

IG_EXPORT const ig_plugin* idleglow_entry(ig_error* error) {
    (void)error;
    static const ig_effect effect = {.size = sizeof effect,
                                     .kind = IG_FRAME_PIXELS,
                                     .role = IG_ROLE_TRANSITION,
                                     .id = "doors",
                                     .name = "Doors",
                                     .description = "Opens from the middle, like a pair of doors.",
                                     .create = create,
                                     .layout = layout,
                                     .draw = draw};
    static const ig_plugin plugin = {
        .size = sizeof plugin, .abi = IG_ABI_VERSION, .effects = &effect, .effect_count = 1};
    return &plugin;
}
