/* Flowing colour, from the fragment shader in shader.frag. The GL context is current in every callback.
 * Change anything and rebuild: a running show picks it up. */
#include "screen_shader.h"

#include <math.h>
#include <stdlib.h>

typedef struct state {
    screen_shader shader;
    double swirl;
    double speed;
    double phase;
} state;

/* Each parameter becomes a control on the phone, and a --set on the command line. */
enum { param_swirl, param_speed, param_count };

static const ig_param params[param_count] = {
    [param_swirl] = {.size = sizeof(ig_param),
                     .type = IG_PARAM_FLOAT,
                     .id = "swirl",
                     .label = "Swirl",
                     .default_number = 0.6,
                     .min = 0,
                     .max = 1.5},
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
    state* self = calloc(1, sizeof(state));
    if (self == NULL) {
        ig_fail(error, "it ran out of memory");
    } else if (!screen_shader_build(&self->shader, host)) {
        ig_fail(error, self->shader.problem);
        free(self);
        return NULL;
    }
    return self;
}

static bool set_param(void* instance, const ig_value* value, ig_error* error) {
    (void)error;
    state* self = instance;
    switch (value->index) {
    case param_swirl: self->swirl = value->number; break;
    case param_speed: self->speed = value->number; break;
    default: break;
    }
    return true;
}

/* On a slow GPU the host may then draw it smaller, to hold the frame rate. */
static bool layout(void* instance, const ig_output* output, ig_layout* chosen, ig_error* error) {
    (void)instance;
    (void)output;
    (void)error;
    chosen->flags = IG_LAYOUT_ADAPTIVE | IG_LAYOUT_SMOOTH;
    return true;
}

/* Move the state on, by the host's clock. */
static bool step(void* instance, const ig_time* time, ig_error* error) {
    (void)error;
    state* self = instance;
    self->phase += 0.2 * self->speed * time->delta;
    return true;
}

/* Show the state. The framebuffer is bound, and the viewport set. */
static bool draw(void* instance, ig_frame* frame, ig_error* error) {
    (void)error;
    const state* self = instance;
    screen_shader_set(&self->shader, "aspect", (double)frame->width / frame->height);
    screen_shader_set(&self->shader, "phase", fmod(self->phase, 2 * M_PI));
    screen_shader_set(&self->shader, "swirl", self->swirl);
    screen_shader_draw(&self->shader);
    return true;
}

static const ig_effect effect = {
    .size = sizeof(ig_effect),
    .kind = IG_FRAME_GL,
    .id = "@ID@",
    .name = "@NAME@",
    .description = "Flowing colour.",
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
