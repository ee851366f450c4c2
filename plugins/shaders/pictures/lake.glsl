// The first built-in picture: a lake at sunset. It has gradients, hard edges, fine detail and a bright spot,
// so that every kind of filter has something to work on.

float hash(float n) { return fract(sin(mod(n, 289.0) * 12.9898) * 4375.85453); }

float noise(float x) { return mix(hash(floor(x)), hash(floor(x) + 1.0), smoothstep(0.0, 1.0, fract(x))); }

float noise(vec2 p) {
    float row = floor(p.y) * 37.0;
    return mix(noise(p.x + row), noise(p.x + row + 37.0), smoothstep(0.0, 1.0, fract(p.y)));
}

float crags(float x) {
    float height = 0.0;
    for (float size = 0.5; size > 0.01; size *= 0.47) {
        height += size * mix(hash(floor(x)), hash(floor(x) + 1.0), fract(x));
        x = x * 2.1 + 5.3;
    }
    return height;
}

// p.y is the height over the water.
vec3 land(vec2 p, float pixel) {
    vec3 color = mix(vec3(1.0, 0.78, 0.36), vec3(0.96, 0.36, 0.38), smoothstep(0.05, 0.3, p.y));
    color = mix(color, vec3(0.42, 0.22, 0.58), smoothstep(0.22, 0.5, p.y));
    color = mix(color, vec3(0.08, 0.13, 0.38), smoothstep(0.42, 0.8, p.y));
    float sun = length(p - vec2(0.04, 0.25));
    color += vec3(1.0, 0.55, 0.2) * 0.55 * exp(-sun * 6.0);
    color = mix(color, vec3(1.0, 0.97, 0.82), smoothstep(pixel, -pixel, sun - 0.095));

    vec2 sky = vec2(p.x * 2.5 + 9.0, p.y * 24.0);
    float cloud = noise(sky) * 0.6 + noise(sky * 2.3) * 0.27 + noise(sky * 5.7) * 0.13;
    color = mix(color, mix(vec3(1.0, 0.66, 0.5), vec3(0.66, 0.36, 0.6), smoothstep(0.3, 0.6, p.y)),
                0.75 * smoothstep(0.56, 0.75, cloud) * smoothstep(0.26, 0.38, p.y));

    for (float range = 0.0; range < 4.0; range++) {
        float valley = 0.45 + 0.75 * smoothstep(0.0, 0.6, abs(p.x - 0.04));
        float top = (0.42 - 0.095 * range) * valley * (0.25 + crags(p.x * (3.5 + range) + 17.0 * range + 40.0));
        vec3 rock = mix(vec3(0.66, 0.3, 0.5), vec3(0.07, 0.1, 0.25), range / 3.0);
        rock = mix(rock, vec3(0.95, 0.55, 0.5), (0.5 - 0.12 * range) * smoothstep(0.0, 0.2, top - p.y));
        color = mix(color, rock, smoothstep(pixel, -pixel, p.y - top));
    }

    for (float row = 0.0; row < 3.0; row++) {
        float place = p.x * 24.0 + row / 3.0;
        float tall = (0.05 + 0.13 * hash(floor(place) + 71.0 * row + 100.0)) * smoothstep(4.0, 16.0, abs(floor(place)));
        float boughs = (1.0 - p.y / max(tall, 0.001)) * (0.5 - 0.2 * fract(p.y * 75.0));
        color = mix(color, vec3(0.02, 0.09, 0.13), smoothstep(pixel, -pixel, (abs(fract(place) - 0.5) - boughs) / 24.0));
    }
    return color;
}

void main() {
    float unit = min(RENDERSIZE.y, RENDERSIZE.x * 1.3);
    vec2 p = (gl_FragCoord.xy - RENDERSIZE * vec2(0.5, 0.36)) / unit;
    float depth = max(-p.y, 0.0);
    float ripple = noise(vec2(p.x * 9.0 + 30.0, 14.0 / (depth + 0.16))) - 0.5;
    vec3 color = land(vec2(p.x + ripple * depth * 0.22, abs(p.y) + ripple * depth * 0.12), 1.0 / unit);
    if (p.y < 0.0) {
        color = mix(color * 0.85, vec3(0.02, 0.3, 0.42), min(0.15 + depth * 1.3, 0.8)) + ripple * 0.05;
    }
    gl_FragColor = vec4(color, 1.0);
}
