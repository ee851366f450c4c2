/* Falling glyphs: real characters in a terminal, and drawn like them anywhere else.
 * Change anything and rebuild: a running show picks it up. */
#include <idleglow/idleglow.h>

#include <math.h>
#include <stdlib.h>

typedef struct state {
    uint64_t seed;
    uint32_t color;
    double speed;
    double fallen;
} state;

/* Each parameter becomes a control on the phone, and a --set on the command line. */
enum { param_color, param_speed, param_count };

static const ig_param params[param_count] = {
    [param_color] = {.size = sizeof(ig_param),
                     .type = IG_PARAM_COLOR,
                     .id = "color",
                     .label = "Colour",
                     .default_color = 0xFF30FF90},
    [param_speed] = {.size = sizeof(ig_param),
                     .type = IG_PARAM_FLOAT,
                     .id = "speed",
                     .label = "Speed",
                     .unit = "rows/s",
                     .default_number = 12,
                     .min = 0,
                     .max = 60},
};

static void* create(const ig_effect* effect, const ig_host* host, ig_error* error) {
    (void)effect;
    state* self = calloc(1, sizeof(state));
    if (self == NULL) {
        ig_fail(error, "it ran out of memory");
        return NULL;
    }
    self->seed = host->seed;
    return self;
}

static bool set_param(void* instance, const ig_value* value, ig_error* error) {
    (void)error;
    state* self = instance;
    switch (value->index) {
    case param_color: self->color = value->color; break;
    case param_speed: self->speed = value->number; break;
    default: break;
    }
    return true;
}

/* Move the state on, by the host's clock. */
static bool step(void* instance, const ig_time* time, ig_error* error) {
    (void)error;
    state* self = instance;
    self->fallen += self->speed * time->delta;
    return true;
}

/* From 0 up to 1. All chance comes from the host's seed, so that a render repeats exactly. */
static double chance(const state* self, uint64_t a, uint64_t b) {
    uint64_t bits = self->seed + a * 0x9E3779B97F4A7C15 + b * 0xC2B2AE3D27D4EB4F;
    bits = (bits ^ bits >> 31) * 0xD6E8FEB86659FD93;
    bits = (bits ^ bits >> 31) * 0xD6E8FEB86659FD93;
    return (double)(bits >> 11) * 0x1p-53;
}

static uint32_t dimmed(uint32_t color, double light) {
    uint32_t result = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        result |= (uint32_t)(fmax(0, light) * (color >> shift & 0xFF)) << shift;
    }
    return result;
}

/* Show the state. */
static bool draw(void* instance, ig_frame* frame, ig_error* error) {
    (void)error;
    static const uint32_t glyphs[] = U"0123456789ZXTHK+*=<>:¦§±÷";
    const size_t glyph_count = sizeof glyphs / sizeof glyphs[0] - 1;
    const state* self = instance;
    for (uint32_t x = 0; x < frame->width; ++x) {
        const double tail = 8 + 24 * chance(self, x, 1);
        const double head = self->fallen * (0.5 + chance(self, x, 2)) + 1000 * chance(self, x, 3);
        for (uint32_t y = 0; y < frame->height; ++y) {
            const double behind = fmod(head + frame->height - y, 2.5 * tail);
            const uint64_t flicker = (uint64_t)(self->fallen / 8 * chance(self, x, y + 4));
            ig_cell* cell = (ig_cell*)((char*)frame->data + (size_t)y * frame->stride) + x;
            cell->glyph =
                behind < tail ? glyphs[(size_t)(chance(self, x + 997 * y, flicker) * glyph_count)] : ' ';
            cell->foreground = behind < 1 ? 0xFFFFFF : dimmed(self->color, 1 - behind / tail);
            cell->background = dimmed(self->color, 0.03 + 0.15 * fmax(0, 1 - 2 * behind / tail));
        }
    }
    return true;
}

static const ig_effect effect = {
    .size = sizeof(ig_effect),
    .kind = IG_FRAME_CELLS,
    .id = "@ID@",
    .name = "@NAME@",
    .description = "Falling glyphs.",
    .params = params,
    .param_count = param_count,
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
