// The second built-in picture: balloons by day, as unlike the first as can be.

float pixel;

float inside(float distance) { return smoothstep(pixel, -pixel, distance); }

vec3 balloon(vec3 color, vec2 p, float size, vec3 one, vec3 other) {
    p /= size;
    float below = max(-p.y - 0.35, 0.0);
    float width = p.y > -0.35 ? sqrt(max(1.0 - p.y * p.y, 0.0)) : 0.937 - 0.37 * below - 0.38 * below * below;
    float edge = p.y > -0.35 ? length(p) - 1.0 : max(abs(p.x) - width, -1.3 - p.y);
    float around = asin(clamp(p.x / max(width, 0.001), -1.0, 1.0));
    vec3 cloth = mix(one, other, smoothstep(-0.1, 0.1, sin(around * 9.0)));
    cloth *= 0.6 + 0.42 * cos(around + 0.6) + 0.1 * p.y + 0.06 * abs(sin(around * 9.0));
    float ropes = max(abs(abs(p.x) - 0.12 - 0.4 * (p.y + 1.55)) - 0.008, abs(p.y + 1.42) - 0.14);
    color = mix(color, vec3(0.25, 0.2, 0.15), inside(ropes * size));
    color = mix(color, vec3(0.5, 0.3, 0.14), inside((max(abs(p.x), abs(p.y + 1.63) * 1.3) - 0.13) * size));
    return mix(color, cloth, inside(edge * size));
}

vec3 cloud(vec3 color, vec2 p, float size) {
    p /= size;
    float edge = min(min(length(p) - 0.55, length(p - vec2(0.65, -0.12)) - 0.4),
                     min(length(p + vec2(0.62, 0.1)) - 0.36, length(p - vec2(1.1, -0.24)) - 0.22));
    vec3 white = mix(vec3(0.8, 0.9, 0.97), vec3(1.0), smoothstep(-0.3, 0.3, p.y));
    return mix(color, white, inside(max(edge, -0.28 - p.y) * size));
}

void main() {
    float unit = min(RENDERSIZE.y, RENDERSIZE.x * 1.3);
    pixel = 1.0 / unit;
    vec2 p = (gl_FragCoord.xy - RENDERSIZE * 0.5) / unit;
    vec3 color = mix(vec3(0.85, 0.96, 0.95), vec3(0.1, 0.55, 0.9), smoothstep(-0.35, 0.55, p.y));
    color = cloud(color, p - vec2(-0.56, 0.27), 0.15);
    color = cloud(color, p - vec2(0.24, 0.0), 0.11);
    color = cloud(color, p - vec2(0.68, 0.32), 0.09);

    for (float hill = 0.0; hill < 5.0; hill++) {
        float top = -0.16 - 0.06 * hill + 0.045 * sin(p.x * (4.3 - 0.5 * hill) + hill * 2.4) + 0.012 * sin(p.x * 11.0 + hill);
        vec3 grass = mix(vec3(0.45, 0.74, 0.68), vec3(0.08, 0.42, 0.16), hill / 4.0);
        grass = hill == 2.0 ? vec3(0.9, 0.8, 0.25) : grass;
        float furrows = sin((p.x * cos(hill * 2.0) + (p.y - top) * 3.0) * (220.0 - 35.0 * hill));
        grass *= 1.0 + 0.02 * hill * furrows + 1.6 * max(p.y - top, -0.15);
        color = mix(color, grass, inside(p.y - top));
    }

    color = balloon(color, p - vec2(-0.62, 0.02), 0.05, vec3(0.55, 0.25, 0.75), vec3(1.0, 0.9, 0.95));
    color = balloon(color, p - vec2(0.27, 0.3), 0.065, vec3(0.1, 0.25, 0.7), vec3(1.0));
    color = balloon(color, p - vec2(0.52, 0.06), 0.11, vec3(1.0, 0.8, 0.1), vec3(0.05, 0.6, 0.5));
    color = balloon(color, p - vec2(-0.12, 0.14), 0.22, vec3(0.93, 0.15, 0.15), vec3(1.0, 0.93, 0.75));
    gl_FragColor = vec4(color, 1.0);
}
