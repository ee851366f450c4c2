// Owners of GL objects. The context must be current for as long as any of them lives.
#pragma once

#include "draw/size.hpp"

#include <epoxy/gl.h>

#include <memory>

namespace shaders {

/// A GL name, held as a pointer so that unique_ptr can own it.
using GlHandle = std::unique_ptr<const GLuint, void (*)(const GLuint*)>;

template <void (*Release)(GLuint)>
GlHandle owned(GLuint name) {
    return {new GLuint(name), [](const GLuint* held) {
                Release(*held);
                delete held;
            }};
}

/// Filtered, clamped at its edges, and bottom row first.
class Texture {
public:
    /// `texels` are RGBA: bytes for GL_RGBA8, and otherwise floats. They may be null.
    explicit Texture(Size size, GLint storage = GL_RGBA8, const void* texels = nullptr);

    GLuint name() const { return *name_; }
    Size size() const { return size_; }

    void upload(const void* texels) const;
    /// For as long as its texels stay the same, it can be shrunk without sparkle.
    void makeMipmaps() const;
    void repeat() const;

private:
    GlHandle name_;
    Size size_;
    GLenum texelType_;
};

/// A texture that can be drawn into. It starts as transparent black.
class Target : public Texture {
public:
    /// Throws if the driver cannot make it.
    explicit Target(Size size, GLint storage = GL_RGBA8);

    /// Makes it the framebuffer, with the viewport over all of it.
    void drawInto() const;

private:
    GlHandle framebuffer_;
};

int largestTextureSide();
/// The most exact storage that can be both drawn into and filtered, or 0 if none has floats.
GLint floatStorage();

} // namespace shaders
