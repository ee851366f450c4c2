// Runs the real program, in a home folder of its own.
#pragma once

#include <QImage>
#include <QJsonObject>
#include <QProcessEnvironment>
#include <QTemporaryDir>

namespace testing {

QString buildPath(const QString& relative);
QString sourcePath(const QString& relative);
QString programPath();

/// The plugin whose effects "test-card" and "test-card-2" show and report what they are given.
inline QString testCard() { return buildPath("tests/card/test-card.so"); }

struct Finished {
    int status = -1; ///< -1 if it crashed, did not start or did not end
    QByteArray out;
    QString err;
};

struct Rendered {
    int status = -1;
    QString err;
    QImage image; ///< the last frame, as RGB32; null after a failure
    QJsonObject readouts;
};

/// An empty home folder, with no display, that goes away with this object.
class Home {
public:
    Home();

    QString path(const QString& relative = {}) const;
    /// Writes a file, making its folders, and returns its full path.
    QString write(const QString& relative, const QByteArray& content) const;
    QByteArray read(const QString& relative) const;

    /// Runs any program to its end, with this folder as its home and working folder.
    Finished execute(const QString& program, const QStringList& arguments) const;
    /// Runs `idleglow`.
    Finished run(const QStringList& arguments) const;
    /// Runs `idleglow render` with these arguments, which start with the effect.
    Rendered render(const QStringList& arguments) const;

    QProcessEnvironment environment;

private:
    QTemporaryDir folder_;
};

} // namespace testing
