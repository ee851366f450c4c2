// Optional: owners of OpenGL objects. Link libepoxy. The context is current in every callback of an effect,
// and must be for as long as any of these lives.
#pragma once

#include <epoxy/gl.h>

#include <array>
#include <stdexcept>
#include <string>
#include <utility>

namespace idleglow::gl {

struct Size {
    int width = 1;
    int height = 1;

    bool operator==(const Size&) const = default;
    double aspect() const { return static_cast<double>(width) / height; }
};

/// Owns the name of any GL object.
class Name {
public:
    Name(GLuint name, void (*release)(GLuint)) : name_(name), release_(release) {}
    /// From a function such as glGenTextures.
    Name(void (*generate)(GLsizei, GLuint*), void (*release)(GLuint)) : release_(release) {
        generate(1, &name_);
    }
    Name(Name&& other) noexcept : name_(std::exchange(other.name_, 0)), release_(other.release_) {}
    Name& operator=(Name&& other) noexcept {
        std::swap(name_, other.name_);
        std::swap(release_, other.release_);
        return *this;
    }
// Every constructor sets both members, but GCC 14 warns that they may be unset.
#pragma GCC diagnostic push
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
    ~Name() { release_(name_); }
#pragma GCC diagnostic pop

    GLuint get() const { return name_; }

private:
    GLuint name_ = 0;
    void (*release_)(GLuint);
};

/// Clamped at its edges, bottom row first, and filtered unless it holds integers.
class Texture {
public:
    /// `texels` may be null. They are four bytes for GL_RGBA8, one integer for GL_R16UI, and four floats for
    /// GL_RGBA16F and GL_RGBA32F.
    explicit Texture(Size size, GLint storage = GL_RGBA8, const void* texels = nullptr)
        : name_(glGenTextures, [](GLuint name) { glDeleteTextures(1, &name); }), size_(size),
          storage_(storage) {
        glBindTexture(GL_TEXTURE_2D, name());
        glTexImage2D(GL_TEXTURE_2D, 0, storage, size.width, size.height, 0, layout(), texelType(), texels);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, holdsIntegers() ? GL_NEAREST : GL_LINEAR);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, holdsIntegers() ? GL_NEAREST : GL_LINEAR);
        setWrap(GL_CLAMP_TO_EDGE);
    }

    /// One that someone else owns, such as an input frame's.
    static Texture borrowed(GLuint name, Size size) {
        return {Name(name, [](GLuint) {}), size};
    }

    GLuint name() const { return name_.get(); }
    Size size() const { return size_; }
    bool holdsIntegers() const { return storage_ == GL_R16UI; }

    void bind(int unit) const {
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(GL_TEXTURE_2D, name());
    }

    void upload(const void* texels) const {
        glBindTexture(GL_TEXTURE_2D, name());
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size_.width, size_.height, layout(), texelType(), texels);
    }

    /// They are good until its texels change.
    void makeMipmaps() const {
        glBindTexture(GL_TEXTURE_2D, name());
        glGenerateMipmap(GL_TEXTURE_2D);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    }

    void setWrap(GLint mode) const {
        glBindTexture(GL_TEXTURE_2D, name());
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, mode);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, mode);
    }

private:
    Texture(Name name, Size size) : name_(std::move(name)), size_(size), storage_(GL_RGBA8) {}

    GLenum layout() const { return holdsIntegers() ? GL_RED_INTEGER : GL_RGBA; }
    GLenum texelType() const {
        if (holdsIntegers()) {
            return GL_UNSIGNED_SHORT;
        }
        return storage_ == GL_RGBA8 ? GL_UNSIGNED_BYTE : GL_FLOAT;
    }

    Name name_;
    Size size_;
    GLint storage_;
};

/// A texture that can be drawn into. It starts as zeros.
class Target : public Texture {
public:
    /// Throws if the driver cannot make it.
    explicit Target(Size size, GLint storage = GL_RGBA8)
        : Texture(size, storage),
          framebuffer_(glGenFramebuffers, [](GLuint name) { glDeleteFramebuffers(1, &name); }) {
        drawInto();
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, name(), 0);
        if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
            throw std::runtime_error("the graphics driver cannot make a buffer of " +
                                     std::to_string(size.width) + "x" + std::to_string(size.height) +
                                     "; try a lower resolution");
        }
        if (holdsIntegers()) {
            glClearBufferuiv(GL_COLOR, 0, std::array<GLuint, 4>().data());
        } else {
            glClearBufferfv(GL_COLOR, 0, std::array<GLfloat, 4>().data());
        }
    }

    /// Makes it the framebuffer, with the viewport over all of it.
    void drawInto() const {
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.get());
        glViewport(0, 0, size().width, size().height);
    }

private:
    Name framebuffer_;
};

/// Its message is the driver's log.
struct BuildError : std::runtime_error {
    BuildError(GLenum failed, GLuint object, void (*readLog)(GLuint, GLsizei, GLsizei*, GLchar*))
        : std::runtime_error(logOf(object, readLog)), stage(failed) {}

    GLenum stage; ///< GL_VERTEX_SHADER, GL_FRAGMENT_SHADER, or 0 for linking

private:
    static std::string logOf(GLuint object, void (*readLog)(GLuint, GLsizei, GLsizei*, GLchar*)) {
        std::string log(16'000, '\0');
        GLsizei length = 0;
        readLog(object, static_cast<GLsizei>(log.size()), &length, log.data());
        log.resize(static_cast<std::size_t>(length));
        return log;
    }
};

/// Throws a BuildError.
inline Name compileShader(GLenum stage, const std::string& source) {
    Name shader(glCreateShader(stage), [](GLuint name) { glDeleteShader(name); });
    const char* text = source.c_str();
    glShaderSource(shader.get(), 1, &text, nullptr);
    glCompileShader(shader.get());
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader.get(), GL_COMPILE_STATUS, &compiled);
    if (compiled == GL_FALSE) {
        throw BuildError(stage, shader.get(), glGetShaderInfoLog);
    }
    return shader;
}

/// Shaders that draw quads. The vertex shader makes a quad's four corners from gl_VertexID.
class Program {
public:
    /// A vertex shader whose quad fills the viewport.
    static constexpr const char* wholeViewport =
        "void main() { gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0, 0.0, 1.0); }";

    /// `header` goes before both shaders, and starts with the host's GLSL header. Throws a BuildError.
    Program(const std::string& header, const std::string& fragment, const std::string& vertex = wholeViewport)
        : program_(glCreateProgram(), [](GLuint name) { glDeleteProgram(name); }),
          noAttributes_(glGenVertexArrays, [](GLuint name) { glDeleteVertexArrays(1, &name); }) {
        glAttachShader(name(), compileShader(GL_VERTEX_SHADER, header + vertex).get());
        glAttachShader(name(), compileShader(GL_FRAGMENT_SHADER, header + fragment).get());
        glLinkProgram(name());
        GLint linked = GL_FALSE;
        glGetProgramiv(name(), GL_LINK_STATUS, &linked);
        if (linked == GL_FALSE) {
            throw BuildError(0, name(), glGetProgramInfoLog);
        }
    }

    GLuint name() const { return program_.get(); }
    void use() const { glUseProgram(name()); }
    GLint uniform(const char* id) const { return glGetUniformLocation(name(), id); }

    void drawQuads(int count = 1) const {
        glBindVertexArray(noAttributes_.get());
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, count);
    }

private:
    Name program_;
    Name noAttributes_;
};

} // namespace idleglow::gl
