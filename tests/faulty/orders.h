/* How one binary becomes many plugins: a test copies it, and writes its orders over the mark below. The
 * orders are strings, one after another. The first is the effect's id. They are there even for a constructor
 * to read. */
#pragma once

#include <idleglow/idleglow.h>

#include <string.h>

char orders[4096] = "<<orders go here>>";

static inline const char* order(int index) {
    const char* each = orders;
    for (; index > 0; --index) {
        each += strlen(each) + 1;
    }
    return each;
}

static inline bool ordered(int index, const char* word) { return strcmp(order(index), word) == 0; }

static inline const ig_plugin* offer(const ig_effect* effect) {
    static ig_plugin plugin;
    plugin.size = sizeof plugin;
    plugin.abi = IG_ABI_VERSION;
    plugin.effects = effect;
    plugin.effect_count = 1;
    return &plugin;
}

static inline uint32_t* row_of(const ig_frame* frame, uint32_t y) {
    return (uint32_t*)((char*)frame->data + (size_t)y * frame->stride);
}

static inline void fill(const ig_frame* frame, uint32_t color) {
    for (uint32_t y = 0; y < frame->height; ++y) {
        for (uint32_t x = 0; x < frame->width; ++x) {
            row_of(frame, y)[x] = color;
        }
    }
}

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define PARAM(kind, name, ...) \
    { .size = sizeof(ig_param), .type = IG_PARAM_##kind, .id = (name), __VA_ARGS__ }
#define READOUT(name) \
    { .size = sizeof(ig_readout), .id = (name) }
#define EFFECT(kind_, ...) \
    { .size = sizeof(ig_effect), .kind = IG_FRAME_##kind_, .id = orders, __VA_ARGS__ }
