/* Covers the frame with shader.frag. It gets the few GL functions that it needs from the host, so it needs no
 * GL headers and links no GL library. For more of GL, use a loader such as glad or libepoxy. */
#pragma once

#include <idleglow/idleglow.h>

/* The text of shader.frag, put here when the plugin is built. Include this header in one source file only. */
__asm__(".pushsection .rodata\n"
        "shader_frag: .incbin \"shader.frag\"\n"
        ".byte 0\n"
        ".popsection");
extern const char shader_frag[] __attribute__((visibility("hidden")));

typedef struct screen_shader {
    const ig_host* host;
    unsigned program;
    char problem[2048]; /* the compiler's words, when screen_shader_build fails */
} screen_shader;

/* NOLINTBEGIN(bugprone-macro-parentheses,modernize-use-nullptr): this is C too, and `types` is a list. */

/* Calls the GL function `name`, given its result's type and its parameters' types. */
#define GL_CALL(name, result, types, arguments) \
    ((result(*) types)self->host->gl_resolve(self->host, #name)) arguments

enum {
    gl_triangles = 0x0004,
    gl_fragment_shader = 0x8B30,
    gl_vertex_shader = 0x8B31,
    gl_compile_status = 0x8B81,
    gl_link_status = 0x8B82
};

static inline bool screen_shader_attach(screen_shader* self, unsigned type, const char* source) {
    /* With #line, an error gives the line in your file. */
    const char* parts[] = {self->host->glsl_header, "#line 1\n", source};
    const unsigned stage = GL_CALL(glCreateShader, unsigned, (unsigned), (type));
    int compiled = 0;
    GL_CALL(glShaderSource, void, (unsigned, int, const char* const*, const int*), (stage, 3, parts, NULL));
    GL_CALL(glCompileShader, void, (unsigned), (stage));
    GL_CALL(glGetShaderiv, void, (unsigned, unsigned, int*), (stage, gl_compile_status, &compiled));
    GL_CALL(glGetShaderInfoLog, void, (unsigned, int, int*, char*),
            (stage, sizeof self->problem, NULL, self->problem));
    GL_CALL(glAttachShader, void, (unsigned, unsigned), (self->program, stage));
    return compiled != 0;
}

/* What it makes lasts as long as the context, which ends with the effect. */
static inline bool screen_shader_build(screen_shader* self, const ig_host* host) {
    static const char one_big_triangle[] = "out vec2 place;"
                                           "void main() {"
                                           "    place = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;"
                                           "    gl_Position = vec4(place, 0.0, 1.0);"
                                           "}";
    int linked = 0;
    unsigned vertices = 0;
    self->host = host;
    self->program = GL_CALL(glCreateProgram, unsigned, (void), ());
    if (!screen_shader_attach(self, gl_vertex_shader, one_big_triangle) ||
        !screen_shader_attach(self, gl_fragment_shader, shader_frag)) {
        return false;
    }
    GL_CALL(glLinkProgram, void, (unsigned), (self->program));
    GL_CALL(glGetProgramiv, void, (unsigned, unsigned, int*), (self->program, gl_link_status, &linked));
    GL_CALL(glGetProgramInfoLog, void, (unsigned, int, int*, char*),
            (self->program, sizeof self->problem, NULL, self->problem));
    GL_CALL(glUseProgram, void, (unsigned), (self->program));
    GL_CALL(glGenVertexArrays, void, (int, unsigned*), (1, &vertices));
    GL_CALL(glBindVertexArray, void, (unsigned), (vertices));
    return linked != 0;
}

/* Sets a `uniform float`. */
static inline void screen_shader_set(const screen_shader* self, const char* name, double value) {
    const int place = GL_CALL(glGetUniformLocation, int, (unsigned, const char*), (self->program, name));
    GL_CALL(glUniform1f, void, (int, float), (place, (float)value));
}

static inline void screen_shader_draw(const screen_shader* self) {
    GL_CALL(glDrawArrays, void, (unsigned, int, int), (gl_triangles, 0, 3));
}

/* NOLINTEND(bugprone-macro-parentheses,modernize-use-nullptr) */
