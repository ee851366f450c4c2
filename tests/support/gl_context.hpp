// For tests that link libepoxy.
#pragma once

#include <QtGlobal>

#define EGL_NO_X11
#include <epoxy/egl.h>

#include <array>
#include <string>

namespace testing {

/// A real context with no display, current for as long as this lives.
class GlContext {
public:
    explicit GlContext(bool gles) : gles_(gles) {
        eglInitialize(display_, nullptr, nullptr);
        eglBindAPI(gles ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
        const std::array<EGLint, 5> version{EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION,
                                            gles ? 0 : 3, EGL_NONE};
        context_ = eglCreateContext(display_, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version.data());
        if (context_ == EGL_NO_CONTEXT ||
            eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_FALSE) {
            qFatal("these tests need Mesa's surfaceless EGL, which gave the error %#x", eglGetError());
        }
    }
    GlContext(const GlContext&) = delete;
    GlContext& operator=(const GlContext&) = delete;
    ~GlContext() {
        eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(display_, context_);
    }

    std::string header() const { return gles_ ? "#version 300 es\n" : "#version 330 core\n"; }

private:
    bool gles_;
    EGLDisplay display_ = eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
    EGLContext context_ = EGL_NO_CONTEXT;
};

} // namespace testing
