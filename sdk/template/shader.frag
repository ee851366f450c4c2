// The picture. It has no #version line: the host supplies the right one, for GL or for GLES.
uniform float aspect;
uniform float swirl;
// A float is too coarse for a clock that has run for days, so this goes round and round from 0 to 2 pi. Use
// whole multiples of it, inside sin and cos, and the picture never jumps.
uniform float phase;

in vec2 place; // from -1 to 1, with y upwards
out vec4 color;

void main() {
    vec2 p = 1.4 * place * vec2(aspect, 1.0);
    for (float fold = 1.0; fold <= 4.0; fold += 1.0) {
        p.x += swirl / fold * sin(1.7 * fold * p.y + phase + fold);
        p.y += swirl / fold * cos(1.3 * fold * p.x - phase + 2.0 * fold);
    }
    vec3 tint = vec3(0.55, 0.4, 0.65) + vec3(0.45, 0.35, 0.35) * cos(0.6 * p.x + phase + vec3(0.0, 2.2, 3.6));
    float light = 0.2 / (abs(sin(2.2 * (p.x + p.y))) + 0.09);
    color = vec4(1.0 - exp(-1.6 * light * tint * tint), 1.0);
}
