#include "draw/gl_textures.hpp"

#include <array>
#include <stdexcept>
#include <string>

namespace shaders {
namespace {

void deleteTexture(GLuint name) { glDeleteTextures(1, &name); }
void deleteFramebuffer(GLuint name) { glDeleteFramebuffers(1, &name); }

GLuint newName(void (*generate)(GLsizei, GLuint*)) {
    GLuint name = 0;
    generate(1, &name);
    return name;
}

} // namespace

Texture::Texture(Size size, GLint storage, const void* texels)
    : name_(owned<deleteTexture>(newName(glGenTextures))), size_(size),
      texelType_(storage == GL_RGBA8 ? GL_UNSIGNED_BYTE : GL_FLOAT) {
    glBindTexture(GL_TEXTURE_2D, name());
    glTexImage2D(GL_TEXTURE_2D, 0, storage, size.width, size.height, 0, GL_RGBA, texelType_, texels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

void Texture::upload(const void* texels) const {
    glBindTexture(GL_TEXTURE_2D, name());
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size_.width, size_.height, GL_RGBA, texelType_, texels);
}

void Texture::makeMipmaps() const {
    glBindTexture(GL_TEXTURE_2D, name());
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
}

void Texture::repeat() const {
    glBindTexture(GL_TEXTURE_2D, name());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_REPEAT);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_REPEAT);
}

Target::Target(Size size, GLint storage)
    : Texture(size, storage), framebuffer_(owned<deleteFramebuffer>(newName(glGenFramebuffers))) {
    drawInto();
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, name(), 0);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        throw std::runtime_error("the graphics driver cannot make a buffer of " + std::to_string(size.width) +
                                 "x" + std::to_string(size.height) + "; try a lower render_scale");
    }
    constexpr std::array<GLfloat, 4> zero{};
    glClearBufferfv(GL_COLOR, 0, zero.data());
}

void Target::drawInto() const {
    glBindFramebuffer(GL_FRAMEBUFFER, *framebuffer_);
    glViewport(0, 0, size().width, size().height);
}

int largestTextureSide() {
    GLint side = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &side);
    return side;
}

GLint floatStorage() {
    const bool drawable = epoxy_has_gl_extension("GL_EXT_color_buffer_float");
    if (epoxy_is_desktop_gl() || (drawable && epoxy_has_gl_extension("GL_OES_texture_float_linear"))) {
        return GL_RGBA32F;
    }
    return drawable || epoxy_has_gl_extension("GL_EXT_color_buffer_half_float") ? GL_RGBA16F : 0;
}

} // namespace shaders
