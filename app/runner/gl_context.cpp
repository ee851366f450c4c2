#include "runner/gl_context.hpp"

#include "model/failure.hpp"

#include <epoxy/egl.h>
#include <epoxy/gl.h>

#include <array>
#include <cstdlib>
#include <cstring>
#include <dlfcn.h>

namespace glow {
namespace {

/// Real devices first: where a GPU has a driver of its own, Mesa's surfaceless platform would be software.
std::vector<EGLDisplay> candidateDisplays() {
    std::vector<EGLDisplay> displays;
    const auto has = [](const char* extension) { return epoxy_has_egl_extension(EGL_NO_DISPLAY, extension); };
    if (has("EGL_EXT_platform_device") && has("EGL_EXT_platform_base")) {
        std::array<EGLDeviceEXT, 16> devices{};
        EGLint count = 0;
        eglQueryDevicesEXT(devices.size(), devices.data(), &count);
        for (EGLint index = 0; index < count; ++index) {
            const char* extensions = eglQueryDeviceStringEXT(devices.at(index), EGL_EXTENSIONS);
            if (extensions != nullptr && std::strstr(extensions, "EGL_MESA_device_software") == nullptr) {
                displays.push_back(
                    eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, devices.at(index), nullptr));
            }
        }
    }
    if (has("EGL_MESA_platform_surfaceless")) {
        displays.push_back(
            eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr));
    }
    return displays;
}

bool makeCurrentOn(EGLDisplay display, bool es) {
    const std::array<EGLint, 5> wanted{EGL_SURFACE_TYPE, 0, EGL_RENDERABLE_TYPE,
                                       es ? EGL_OPENGL_ES3_BIT : EGL_OPENGL_BIT, EGL_NONE};
    const std::array<EGLint, 7> version{EGL_CONTEXT_MAJOR_VERSION,
                                        3,
                                        EGL_CONTEXT_MINOR_VERSION,
                                        es ? 0 : 3,
                                        es ? EGL_NONE : EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                        EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                        EGL_NONE};
    EGLConfig config = nullptr;
    EGLint count = 0;
    if (eglBindAPI(es ? EGL_OPENGL_ES_API : EGL_OPENGL_API) == EGL_FALSE ||
        eglChooseConfig(display, wanted.data(), &config, 1, &count) == EGL_FALSE || count == 0) {
        return false;
    }
    EGLContext context = eglCreateContext(display, config, EGL_NO_CONTEXT, version.data());
    return context != EGL_NO_CONTEXT &&
           eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_TRUE;
}

/// Returns whether the context is GLES.
bool openContext() {
    if (::dlopen("libEGL.so.1", RTLD_NOW) == nullptr) {
        throw Failure::effect("it needs OpenGL, and libEGL is not installed");
    }
    const char* setting = std::getenv("IDLEGLOW_GL");
    const std::string only = setting != nullptr ? setting : "";
    bool anyDriver = false;
    for (EGLDisplay display : candidateDisplays()) {
        if (display == EGL_NO_DISPLAY || eglInitialize(display, nullptr, nullptr) == EGL_FALSE) {
            continue;
        }
        anyDriver = true;
        for (const bool es : {false, true}) {
            if (only != (es ? "gl" : "gles") && makeCurrentOn(display, es)) {
                return es;
            }
        }
    }
    throw Failure::effect(anyDriver ? "it needs OpenGL 3.3 or OpenGL ES 3.0, and the EGL driver has neither"
                                    : "it needs OpenGL, and no EGL driver could start; install Mesa's "
                                      "(libegl-mesa0 and libgl1-mesa-dri on Debian) or your GPU maker's");
}

/// Whatever the effect has set that would limit a clear, which it gets back afterwards.
void clearToBlack() {
    const bool scissored = glIsEnabled(GL_SCISSOR_TEST) == GL_TRUE;
    std::array<GLboolean, 4> mask{};
    glGetBooleanv(GL_COLOR_WRITEMASK, mask.data());
    glDisable(GL_SCISSOR_TEST);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    constexpr std::array<GLfloat, 4> black{0, 0, 0, 1};
    glClearBufferfv(GL_COLOR, 0, black.data());
    glColorMask(mask[0], mask[1], mask[2], mask[3]);
    if (scissored) {
        glEnable(GL_SCISSOR_TEST);
    }
}

} // namespace

GlContext::GlContext() : es_(openContext()) {
    glGenFramebuffers(1, &framebuffer_);
    glGenRenderbuffers(1, &color_);
    glGenRenderbuffers(1, &depth_);
    glGenBuffers(1, &transfer_);
}

std::string GlContext::renderer() const {
    const auto text = [](GLenum name) {
        return std::string(reinterpret_cast<const char*>(glGetString(name)));
    };
    return text(GL_RENDERER) + (es_ ? ", " : ", OpenGL ") + text(GL_VERSION);
}

const char* GlContext::glslHeader() const {
    return es_ ? "#version 300 es\nprecision highp float;\nprecision highp int;\nprecision highp sampler2D;\n"
               : "#version 330 core\n";
}

void (*GlContext::resolve(const char* name))() { return eglGetProcAddress(name); }

void GlContext::resize(Size size) {
    size_ = size;
    bind();
    for (const GLuint buffer : {color_, depth_}) {
        const bool isColor = buffer == color_;
        glBindRenderbuffer(GL_RENDERBUFFER, buffer);
        glRenderbufferStorage(GL_RENDERBUFFER, isColor ? GL_RGBA8 : GL_DEPTH24_STENCIL8, size.width,
                              size.height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER,
                                  isColor ? GL_COLOR_ATTACHMENT0 : GL_DEPTH_STENCIL_ATTACHMENT,
                                  GL_RENDERBUFFER, buffer);
    }
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        throw Failure::effect("the GL driver cannot make a frame of " + std::to_string(size.width) + "x" +
                              std::to_string(size.height));
    }
    clearToBlack();
    glBindBuffer(GL_PIXEL_PACK_BUFFER, transfer_);
    glBufferData(GL_PIXEL_PACK_BUFFER, static_cast<GLsizeiptr>(size.area() * 4), nullptr, GL_STREAM_READ);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
}

std::uint32_t GlContext::bind() const {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    glViewport(0, 0, size_.width, size_.height);
    return framebuffer_;
}

void GlContext::readBack(const Rect& part, std::byte* frame, std::size_t stride) const {
    // The GPU copies into a pixel buffer in its own time. Only this process waits for it, never the host.
    bind();
    glBindBuffer(GL_PIXEL_PACK_BUFFER, transfer_);
    glPixelStorei(GL_PACK_ALIGNMENT, 4);
    for (const GLenum setting : {GL_PACK_ROW_LENGTH, GL_PACK_SKIP_ROWS, GL_PACK_SKIP_PIXELS}) {
        glPixelStorei(setting, 0);
    }
    glReadPixels(part.x, size_.height - part.bottom(), part.width, part.height, GL_RGBA, GL_UNSIGNED_BYTE,
                 nullptr);
    const auto bytes = static_cast<GLsizeiptr>(Size{part.width, part.height}.area() * 4);
    const auto* from =
        static_cast<const std::uint32_t*>(glMapBufferRange(GL_PIXEL_PACK_BUFFER, 0, bytes, GL_MAP_READ_BIT));
    if (from == nullptr) {
        throw Failure::effect("its GL context was lost");
    }
    for (int y = part.bottom() - 1; y >= part.y; --y, from += part.width) {
        auto* to = reinterpret_cast<std::uint32_t*>(frame + stride * y) + part.x;
        for (int x = 0, width = part.width; x < width; ++x) {
            to[x] = (from[x] & 0xFF00FF00) | (from[x] & 0xFF) << 16 | (from[x] >> 16 & 0xFF);
        }
    }
    glUnmapBuffer(GL_PIXEL_PACK_BUFFER);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
}

void GlContext::checkErrors() {
    switch (glGetError()) {
    case GL_NO_ERROR: return;
    case GL_INVALID_ENUM: throw Failure::effect("it caused the GL error GL_INVALID_ENUM");
    case GL_INVALID_VALUE: throw Failure::effect("it caused the GL error GL_INVALID_VALUE");
    case GL_OUT_OF_MEMORY: throw Failure::effect("it caused the GL error GL_OUT_OF_MEMORY");
    case GL_INVALID_FRAMEBUFFER_OPERATION:
        throw Failure::effect("it caused the GL error GL_INVALID_FRAMEBUFFER_OPERATION");
    default: throw Failure::effect("it caused the GL error GL_INVALID_OPERATION");
    }
}

} // namespace glow
