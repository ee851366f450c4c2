/* Orders: ID, MISTAKE. It makes that one mistake in what it declares. */
#include "orders.h"

/* NOLINTBEGIN(misc-unused-parameters): the ABI fixes them, and C11 must name each. */

static bool draw(void* instance, ig_frame* frame, ig_error* error) { return true; }

static bool mistake(const char* name) { return ordered(1, name); }

IG_EXPORT const ig_plugin* idleglow_entry(ig_error* error) {
    static ig_param params[] = {PARAM(FLOAT, "a", .max = 1), PARAM(FLOAT, "b", .max = 1)};
    static const char* settings[] = {"a=1", NULL};
    static const ig_preset preset = {sizeof preset, "look", settings};
    static ig_key key = {sizeof key, IG_PAD_BUTTON, "KeyA", NULL};
    static ig_effect effects[2] = {EFFECT(PIXELS, .params = params, .param_count = 2, .presets = &preset,
                                          .preset_count = 1, .keys = &key, .key_count = 1, .draw = draw)};
    static ig_plugin plugin = {sizeof plugin, IG_ABI_VERSION, effects, 1};

    plugin.abi += mistake("abi");
    plugin.effect_count = mistake("none") ? 0 : mistake("twice") || mistake("pair") ? 2 : 1;
    effects->size = mistake("size") ? 0 : effects->size;
    effects->kind = mistake("kind") ? 0 : effects->kind;
    effects->draw = mistake("draw") ? NULL : draw;
    effects->params = mistake("array") ? NULL : params;
    effects->name = mistake("escape") ? "\x1b[2J" : NULL;
    params[0].default_number = mistake("default") ? 2 : 0;
    params[1].id = mistake("same-param") ? "a" : "b";
    settings[0] = mistake("preset") ? "c=1" : settings[0];
    key.code = mistake("key") ? "Escape" : key.code;
    effects[1] = effects[0];
    effects[1].id = mistake("pair") ? "second" : orders; /* no mistake: two good effects */
    return &plugin;
}

/* NOLINTEND(misc-unused-parameters) */
