#include "display/window/display_probe.hpp"

#include "model/text.hpp"

#include <QGuiApplication>
#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QOpenGLFunctions>
#include <QProcess>

#include <cstdio>

namespace glow {

bool DisplayProbe::accelerated() const {
    const std::string name = lowerCase(renderer);
    const auto has = [&](const char* word) { return name.find(word) != std::string::npos; };
    return !name.empty() && !has("llvmpipe") && !has("softpipe") && !has("swrast") && !has("swiftshader") &&
           !has("software");
}

DisplayProbe probeDisplay(bool withGl) {
    if (qEnvironmentVariableIsEmpty("DISPLAY") && qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") &&
        qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM")) {
        return {"neither DISPLAY nor WAYLAND_DISPLAY is set"};
    }
    QProcess child;
    child.start(QStringLiteral("/proc/self/exe"),
                withGl ? QStringList{displayProbeFlag, "gl"} : QStringList{displayProbeFlag});
    if (!child.waitForFinished(15'000)) {
        child.kill();
        child.waitForFinished();
    }
    const QList<QByteArray> lines = child.readAllStandardOutput().split('\n');
    if (const auto opened = lines.indexOf("opened"); opened >= 0) {
        return {{}, lines.value(opened + 1).toStdString()};
    }
    const std::string complaint = child.readAllStandardError().split('\n').value(0).toStdString();
    return {complaint.empty() ? "it did not answer" : clipped(complaint, 300)};
}

int answerDisplayProbe(int argc, char** argv) {
    qInstallMessageHandler([](QtMsgType type, const QMessageLogContext&, const QString& message) {
        std::fprintf(stderr, "%s\n", qPrintable(message));
        if (type == QtFatalMsg) {
            std::_Exit(1); // rather than leave a core dump
        }
    });
    const bool withGl = argc > 2;
    const QGuiApplication application(argc, argv);
    std::puts("opened");
    std::fflush(stdout);
    QOffscreenSurface surface;
    QOpenGLContext context;
    if (withGl && context.create()) {
        surface.create();
        if (context.makeCurrent(&surface)) {
            std::puts(reinterpret_cast<const char*>(context.functions()->glGetString(GL_RENDERER)));
        }
    }
    std::fflush(stdout);
    std::_Exit(0);
}

} // namespace glow
