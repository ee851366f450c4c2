#include "support/program.hpp"

#include <QDir>
#include <QFile>
#include <QJsonDocument>
#include <QProcess>

namespace testing {

QString buildPath(const QString& relative) { return QStringLiteral(BUILD_DIR "/") + relative; }

QString sourcePath(const QString& relative) { return QStringLiteral(SOURCE_DIR "/") + relative; }

QString programPath() { return buildPath("bin/idleglow"); }

Home::Home() : environment(QProcessEnvironment::systemEnvironment()) {
    // Nothing of the session in which the tests run: its displays, buses, settings or battery.
    const QStringList ofSession{
        "DBUS_SESSION_BUS_ADDRESS", "JOURNAL_STREAM", "NOTIFY_SOCKET", "SUDO_USER", "SWAYSOCK",
        "XSCREENSAVER_WINDOW"};
    for (const QString& name : environment.keys()) {
        if (name.startsWith("XDG_") || name.startsWith("QT_") || name.endsWith("DISPLAY") ||
            ofSession.contains(name)) {
            environment.remove(name);
        }
    }
    environment.insert("DBUS_SYSTEM_BUS_ADDRESS", "unix:path=" + path("no-bus"));
    environment.insert("SYSFS_PATH", path("sys"));
    environment.insert("GSETTINGS_BACKEND", "keyfile");
    environment.insert("HOME", path());
    environment.insert("XDG_RUNTIME_DIR", path());
    environment.insert("XDG_DATA_DIRS", path("system") + ":/usr/share");
    environment.insert("LC_ALL", "C.UTF-8");
}

QString Home::path(const QString& relative) const {
    return relative.isEmpty() ? folder_.path() : QDir(folder_.path()).filePath(relative);
}

QString Home::write(const QString& relative, const QByteArray& content) const {
    QDir().mkpath(QFileInfo(path(relative)).path());
    QFile file(path(relative));
    if (!file.open(QIODevice::WriteOnly) || file.write(content) != content.size()) {
        qFatal("cannot write %s", qPrintable(file.fileName()));
    }
    return file.fileName();
}

QByteArray Home::read(const QString& relative) const {
    QFile file(path(relative));
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

Finished Home::execute(const QString& program, const QStringList& arguments) const {
    QProcess process;
    process.setProcessEnvironment(environment);
    process.setWorkingDirectory(path());
    process.setStandardInputFile(QProcess::nullDevice());
    process.start(program, arguments);
    const bool ended = process.waitForFinished(240'000) && process.exitStatus() == QProcess::NormalExit;
    return {ended ? process.exitCode() : -1, process.readAllStandardOutput(),
            QString::fromUtf8(process.readAllStandardError())};
}

Finished Home::run(const QStringList& arguments) const { return execute(programPath(), arguments); }

Rendered Home::render(const QStringList& arguments) const {
    const QString picture = path("rendered.png");
    QFile::remove(picture);
    const Finished finished = run(QStringList{"render"} + arguments + QStringList{"-o", picture, "--json"});
    return {finished.status, finished.err, QImage(picture).convertToFormat(QImage::Format_RGB32),
            QJsonDocument::fromJson(finished.out).object().value("readouts").toObject()};
}

} // namespace testing
