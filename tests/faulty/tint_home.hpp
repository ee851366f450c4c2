// A home in which .tint files are effects: see tints.cpp.
#pragma once

#include "faulty/lab.hpp"

#include <QDir>

namespace testing {

class TintHome : public Home {
public:
    static constexpr const char* data = ".local/share/idleglow/";

    TintHome() {
        QDir().mkpath(path(QString(data) + "plugins"));
        QFile::copy(buildPath("tests/faulty/tints.so"), path(QString(data) + "plugins/tints.so"));
    }

    static QString shader(const QString& name) { return QString(data) + "shaders/" + name; }

    /// As an editor does, by rename.
    void save(const QString& relative, const QByteArray& content) const {
        std::filesystem::rename(write(relative + "~", content).toStdString(), path(relative).toStdString());
    }

    /// Without its alpha, or -1 if it fails.
    int colorOf(const QString& effect) const {
        const QImage image = render({effect, "--size", "8x8", "--frames", "1"}).image;
        return image.isNull() ? -1 : static_cast<int>(image.pixel(0, 0) & 0xFFFFFF);
    }
};

} // namespace testing
