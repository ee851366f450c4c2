// Owners of GL objects. The context must be current for as long as any of them lives.
#pragma once

#include "geometry.hpp"

#include <epoxy/gl.h>

#include <string>
#include <string_view>
#include <utility>

namespace gpu_fire {

class GlName {
public:
    GlName(GLuint name, void (*release)(GLuint)) : name_(name), release_(release) {}
    GlName(GlName&& other) noexcept : name_(std::exchange(other.name_, 0)), release_(other.release_) {}
    GlName& operator=(GlName&& other) noexcept {
        std::swap(name_, other.name_);
        std::swap(release_, other.release_);
        return *this;
    }
    ~GlName() { release_(name_); }

    GLuint get() const { return name_; }

private:
    GLuint name_;
    void (*release_)(GLuint);
};

/// Unfiltered, for texelFetch.
class Texture {
public:
    /// One 16-bit integer a texel, all 0.
    static Texture ofIntegers(Size size);
    /// Four bytes a texel: red, green, blue, alpha.
    static Texture ofColors(Size size, const void* bytes);

    GLuint name() const { return name_.get(); }
    void bind(int unit) const;

private:
    Texture(Size size, GLint storage, GLenum format, GLenum type, const void* texels);

    GlName name_;
};

/// A texture that can be drawn into.
class Target {
public:
    explicit Target(Size size);

    const Texture& texture() const { return texture_; }
    Size size() const { return size_; }
    /// Makes it the framebuffer, with the viewport over all of it.
    void drawInto() const;

private:
    Size size_;
    Texture texture_;
    GlName framebuffer_;
};

/// Shaders that draw quads. The vertex shader makes a quad's four corners from gl_VertexID.
class Program {
public:
    /// The vertex shader whose quad fills the viewport.
    static const std::string_view wholeViewport;

    /// `header` starts with the #version line. Throws the driver's log if it refuses a shader.
    Program(const std::string& header, std::string_view fragment, std::string_view vertex = wholeViewport);

    void use() const { glUseProgram(program_.get()); }
    GLint uniform(const char* name) const { return glGetUniformLocation(program_.get(), name); }
    void drawQuads(int count = 1) const;

private:
    GlName program_;
    GlName noAttributes_;
};

} // namespace gpu_fire
