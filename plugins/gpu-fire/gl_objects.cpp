#include "gl_objects.hpp"

#include <array>
#include <stdexcept>
#include <vector>

namespace gpu_fire {

namespace {

GLuint generated(void (*generate)(GLsizei, GLuint*)) {
    GLuint name = 0;
    generate(1, &name);
    return name;
}

void attachShader(GLuint program, GLenum type, const std::string& header, std::string_view body) {
    const GlName shader(glCreateShader(type), [](GLuint name) { glDeleteShader(name); });
    // GLES has no default precision for these, or one too low for the heat and the hash.
    const std::string source =
        header + "\nprecision highp float;\nprecision highp int;\nprecision highp usampler2D;\n" +
        std::string(body);
    const char* text = source.c_str();
    glShaderSource(shader.get(), 1, &text, nullptr);
    glCompileShader(shader.get());
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader.get(), GL_COMPILE_STATUS, &compiled);
    if (compiled == GL_FALSE) {
        std::array<char, 800> log{};
        glGetShaderInfoLog(shader.get(), log.size(), nullptr, log.data());
        throw std::runtime_error(std::string("the graphics driver refused a shader: ") + log.data());
    }
    glAttachShader(program, shader.get());
}

} // namespace

Texture::Texture(Size size, GLint storage, GLenum format, GLenum type, const void* texels)
    : name_(generated(glGenTextures), [](GLuint name) { glDeleteTextures(1, &name); }) {
    bind(0);
    glTexImage2D(GL_TEXTURE_2D, 0, storage, size.width, size.height, 0, format, type, texels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glBindTexture(GL_TEXTURE_2D, 0);
}

Texture Texture::ofIntegers(Size size) {
    // GL reads rows that are padded to four bytes.
    const std::vector<GLushort> zeros(static_cast<std::size_t>(size.width + 1) * size.height);
    return {size, GL_R16UI, GL_RED_INTEGER, GL_UNSIGNED_SHORT, zeros.data()};
}

Texture Texture::ofColors(Size size, const void* bytes) {
    return {size, GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, bytes};
}

void Texture::bind(int unit) const {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, name());
}

Target::Target(Size size)
    : size_(size), texture_(Texture::ofIntegers(size)),
      framebuffer_(generated(glGenFramebuffers), [](GLuint name) { glDeleteFramebuffers(1, &name); }) {
    drawInto();
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_.name(), 0);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        throw std::runtime_error("the graphics driver cannot draw a heat map of " +
                                 std::to_string(size.width) + "x" + std::to_string(size.height) +
                                 "; try fewer rows");
    }
}

void Target::drawInto() const {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.get());
    glViewport(0, 0, size_.width, size_.height);
}

const std::string_view Program::wholeViewport = R"(
void main() {
    gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0, 0.0, 1.0);
})";

Program::Program(const std::string& header, std::string_view fragment, std::string_view vertex)
    : program_(glCreateProgram(), [](GLuint name) { glDeleteProgram(name); }),
      noAttributes_(generated(glGenVertexArrays), [](GLuint name) { glDeleteVertexArrays(1, &name); }) {
    attachShader(program_.get(), GL_VERTEX_SHADER, header, vertex);
    attachShader(program_.get(), GL_FRAGMENT_SHADER, header, fragment);
    glLinkProgram(program_.get());
    GLint linked = GL_FALSE;
    glGetProgramiv(program_.get(), GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE) {
        std::array<char, 800> log{};
        glGetProgramInfoLog(program_.get(), log.size(), nullptr, log.data());
        throw std::runtime_error(std::string("the graphics driver could not link the shaders: ") +
                                 log.data());
    }
}

void Program::drawQuads(int count) const {
    glBindVertexArray(noAttributes_.get());
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, count);
}

} // namespace gpu_fire
