/* Ribbons of light.
 * Change anything and rebuild: a running show picks it up. */
#include <idleglow/idleglow.h>

#include <math.h>
#include <stdlib.h>

enum { most_ribbons = 16 };

typedef struct state {
    int ribbons;
    double speed;
    double phase;
} state;

/* Each parameter becomes a control on the phone, and a --set on the command line. */
enum { param_ribbons, param_speed, param_count };

static const ig_param params[param_count] = {
    [param_ribbons] = {.size = sizeof(ig_param),
                       .type = IG_PARAM_INT,
                       .id = "ribbons",
                       .label = "Ribbons",
                       .default_number = 7,
                       .min = 1,
                       .max = most_ribbons},
    [param_speed] = {.size = sizeof(ig_param),
                     .type = IG_PARAM_FLOAT,
                     .id = "speed",
                     .label = "Speed",
                     .default_number = 1,
                     .min = 0,
                     .max = 4},
};

static void* create(const ig_effect* effect, const ig_host* host, ig_error* error) {
    (void)effect;
    (void)host;
    state* self = calloc(1, sizeof(state));
    if (self == NULL) {
        ig_fail(error, "it ran out of memory");
    }
    return self;
}

static bool set_param(void* instance, const ig_value* value, ig_error* error) {
    (void)error;
    state* self = instance;
    switch (value->index) {
    case param_ribbons: self->ribbons = (int)value->number; break;
    case param_speed: self->speed = value->number; break;
    default: break;
    }
    return true;
}

/* Choose a frame for the output. The host scales it, so a small one is cheap on any screen. */
static bool layout(void* instance, const ig_output* output, ig_layout* chosen, ig_error* error) {
    (void)instance;
    (void)error;
    const double shrink = fmax(1, fmax(output->width, output->height) / 640);
    chosen->width = (uint32_t)ceil(output->width / shrink);
    chosen->height = (uint32_t)ceil(output->height / shrink);
    chosen->flags = IG_LAYOUT_SMOOTH;
    return true;
}

/* Move the state on, by the host's clock. */
static bool step(void* instance, const ig_time* time, ig_error* error) {
    (void)error;
    state* self = instance;
    self->phase += self->speed * time->delta;
    return true;
}

static uint32_t channel(double light) { return light < 1 ? (uint32_t)(light * 255) : 255; }

/* Show the state. */
static bool draw(void* instance, ig_frame* frame, ig_error* error) {
    (void)error;
    const state* self = instance;
    for (uint32_t x = 0; x < frame->width; ++x) {
        const double across = (x + 0.5) / frame->width;
        double middle[most_ribbons]; /* 0 at the top, 1 at the bottom */
        double warmth[most_ribbons]; /* 0 is blue, 1 is pink */
        for (int i = 0; i < self->ribbons; ++i) {
            const double own = (double)i / self->ribbons;
            middle[i] = 0.5 + 0.2 * sin(4 * across + 0.5 * self->phase + 2.2 * own) +
                        0.12 * sin(7 * across - 0.8 * self->phase + 4.5 * own);
            warmth[i] = 0.5 + 0.5 * sin(3 * across + 0.3 * self->phase + 2.5 * own);
        }
        for (uint32_t y = 0; y < frame->height; ++y) {
            const double down = (y + 0.5) / frame->height;
            double red = 0.01, green = 0.01, blue = 0.04;
            for (int i = 0; i < self->ribbons; ++i) {
                const double light = 0.006 / (fabs(down - middle[i]) + 0.004);
                red += light * warmth[i];
                green += light * 0.55 * (1.2 - warmth[i]);
                blue += light * (1 - 0.5 * warmth[i]);
            }
            uint32_t* row = (uint32_t*)((char*)frame->data + (size_t)y * frame->stride);
            row[x] = channel(red) << 16 | channel(green) << 8 | channel(blue);
        }
    }
    return true;
}

static const ig_effect effect = {
    .size = sizeof(ig_effect),
    .kind = IG_FRAME_PIXELS,
    .id = "@ID@",
    .name = "@NAME@",
    .description = "Ribbons of light.",
    .params = params,
    .param_count = param_count,
    .create = create,
    .destroy = free,
    .set_param = set_param,
    .layout = layout,
    .step = step,
    .draw = draw,
};

IG_EXPORT const ig_plugin* idleglow_entry(ig_error* error) {
    (void)error;
    static const ig_plugin plugin = {
        .size = sizeof(ig_plugin), .abi = IG_ABI_VERSION, .effects = &effect, .effect_count = 1};
    return &plugin;
}
