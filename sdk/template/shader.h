/* The picture. It has no #version line: the host supplies the right one, for GL or for GLES. */
#pragma once

#include <math.h>

/* A shader's float is too coarse for a clock that has run for days, so the phase goes round and round. Use
 * only whole multiples of it, inside sin and cos, and the picture never jumps. */
static inline double one_turn(double phase) { return fmod(phase, 6.283185307179586); }

#define GLSL(...) #__VA_ARGS__

/* clang-format off */
static const char fragment_shader[] = GLSL(
    uniform float aspect;
    uniform float phase;
    uniform float swirl;
    in vec2 place; /* from -1 to 1, with y upwards */
    out vec4 color;

    void main() {
        vec2 p = 1.4 * place * vec2(aspect, 1.0);
        for (float fold = 1.0; fold <= 5.0; fold += 1.0) {
            p.x += swirl / fold * sin(1.7 * fold * p.y + phase + fold);
            p.y += swirl / fold * cos(1.3 * fold * p.x - phase + 2.0 * fold);
        }
        float band = 1.3 * (p.x + p.y);
        vec3 tint = vec3(0.55, 0.4, 0.65) + vec3(0.45, 0.35, 0.35) * cos(0.6 * p.x + phase + vec3(0.0, 2.2, 3.6));
        float light = 0.16 / (abs(sin(band)) + 0.07);
        color = vec4(1.0 - exp(-1.6 * light * tint * tint), 1.0);
    }
);
/* clang-format on */
