/* A whole effect in plain C: stripes that slide across the screen. */
#include <idleglow/idleglow.h>

#include <stdlib.h>

typedef struct stripes {
    uint32_t color;
    uint32_t offset;
} stripes;

static void* create(const ig_effect* effect, const ig_host* host, ig_error* error) {
    (void)effect;
    (void)host;
    stripes* self = calloc(1, sizeof(stripes));
    if (self == NULL) {
        ig_fail(error, "it ran out of memory");
    }
    return self;
}

static bool set_param(void* instance, const ig_value* value, ig_error* error) {
    (void)error;
    ((stripes*)instance)->color = value->color;
    return true;
}

static bool step(void* instance, const ig_time* time, ig_error* error) {
    (void)time;
    (void)error;
    ++((stripes*)instance)->offset;
    return true;
}

static bool draw(void* instance, ig_frame* frame, ig_error* error) {
    (void)error;
    const stripes* self = instance;
    for (uint32_t y = 0; y < frame->height; ++y) {
        uint32_t* row = (uint32_t*)((char*)frame->data + (size_t)y * frame->stride);
        for (uint32_t x = 0; x < frame->width; ++x) {
            row[x] = (x + y + self->offset) % 64 < 32 ? self->color : 0x101018;
        }
    }
    return true;
}

static const ig_param params[] = {
    {.size = sizeof(ig_param), .type = IG_PARAM_COLOR, .id = "color", .default_color = 0xFFFFB000},
};

static const ig_effect effect = {
    .size = sizeof(ig_effect),
    .kind = IG_FRAME_PIXELS,
    .id = "stripes",
    .name = "Stripes",
    .description = "Stripes that slide across the screen.",
    .step_rate = 60,
    .params = params,
    .param_count = 1,
    .create = create,
    .destroy = free,
    .set_param = set_param,
    .step = step,
    .draw = draw,
};

IG_EXPORT const ig_plugin* idleglow_entry(ig_error* error) {
    (void)error;
    static const ig_plugin plugin = {
        .size = sizeof(ig_plugin), .abi = IG_ABI_VERSION, .effects = &effect, .effect_count = 1};
    return &plugin;
}
