/* Orders: ID, AGE. A plugin from another version of the SDK. A "newer" one has longer structs, flags that we
 * do not know, and extensions. An "older" one's effect stops short of its last field. */
#include "orders.h"

/* NOLINTBEGIN(misc-unused-parameters): the ABI fixes them, and C11 must name each. */

#define LONGER(type)       \
    struct {               \
        type known;        \
        uint64_t added[5]; \
    }
#define ADDED \
    { ~0ULL, ~0ULL, ~0ULL, ~0ULL, ~0ULL }

enum { unknown_flag = 1 << 20 };

typedef LONGER(ig_choice) longer_choice;
typedef LONGER(ig_param) longer_param;
typedef LONGER(ig_key) longer_key;
typedef LONGER(ig_readout) longer_readout;
typedef LONGER(ig_preset) longer_preset;
typedef LONGER(ig_effect) longer_effect;
typedef LONGER(ig_plugin) longer_plugin;

static uint32_t color;

static void* create(const ig_effect* effect, const ig_host* host, ig_error* error) {
    if (((const longer_effect*)effect)->added[4] != ~0ULL) {
        ig_fail(error, "it was not given its own declaration back");
    } else if (host->extension(host, "from-the-future/7") != NULL || host->size != sizeof(ig_host)) {
        ig_fail(error, "the host claims what it cannot have");
    } else {
        return orders;
    }
    return NULL;
}

static bool set_param(void* instance, const ig_value* value, ig_error* error) {
    color = value->index == 1 ? value->color : color;
    return true;
}

static bool layout(void* instance, const ig_output* output, ig_layout* chosen, ig_error* error) {
    chosen->flags = unknown_flag;
    return true;
}

static bool draw(void* instance, ig_frame* frame, ig_error* error) {
    fill(frame, color);
    return true;
}

static const void* effect_extension(void* instance, const char* id) {
    return strcmp(id, "from-the-future/7") == 0 ? orders : NULL;
}

static const void* plugin_extension(const char* id) { return effect_extension(NULL, id); }

static const char* const settings[] = {"mode=two", NULL};
static const longer_choice choices[] = {{{sizeof(longer_choice), "one"}, ADDED},
                                        {{sizeof(longer_choice), "two"}, ADDED}};
static const longer_key keys[] = {{{sizeof(longer_key), 99, "KeyA"}, ADDED},
                                  {{sizeof(longer_key), IG_PAD_UP, "KeyW"}, ADDED}};
static const longer_readout readouts[] = {{{sizeof(longer_readout), "x"}, ADDED},
                                          {{sizeof(longer_readout), "y"}, ADDED}};
static const longer_preset presets[] = {{{sizeof(longer_preset), "plain"}, ADDED},
                                        {{sizeof(longer_preset), "other", settings}, ADDED}};
static const longer_param params[] = {
    {{sizeof(longer_param), IG_PARAM_CHOICE, "mode", .choices = &choices->known, .choice_count = 2}, ADDED},
    {{sizeof(longer_param), IG_PARAM_COLOR, "color", .flags = unknown_flag, .default_color = 0xFF123456},
     ADDED}};

IG_EXPORT const ig_plugin* idleglow_entry(ig_error* error) {
    static longer_effect effects[2] = {
        {EFFECT(PIXELS, .params = &params->known, .keys = &keys->known, .readouts = &readouts->known,
                .presets = &presets->known, .param_count = 2, .key_count = 2, .readout_count = 2,
                .preset_count = 2, .takes = IG_TAKES_POINTER | unknown_flag, .create = create,
                .set_param = set_param, .layout = layout, .draw = draw, .extension = effect_extension),
         ADDED}};
    static longer_plugin plugin = {{sizeof plugin, IG_ABI_VERSION, &effects->known, 2, plugin_extension},
                                   ADDED};
    effects->known.size = sizeof(longer_effect);
    effects[1] = effects[0];
    effects[1].known.id = "second";
    if (ordered(1, "older")) {
        effects->known.size = offsetof(ig_effect, extension);
        plugin.known.size = offsetof(ig_plugin, extension);
        plugin.known.effect_count = 1;
    }
    return &plugin.known;
}

/* NOLINTEND(misc-unused-parameters) */
