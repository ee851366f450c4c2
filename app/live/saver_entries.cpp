#include "live/saver_entries.hpp"

#include "base/text.hpp"
#include "live/passed_on.hpp"
#include "live/qt_application.hpp"
#include "live/saver_dialog.hpp"
#include "live/workspace.hpp"

namespace glow {
namespace {

/// Under its own prefix it finds the program from where it is, so that the whole can be moved.
std::string saverLauncher(const SaverEntry& entry, const Path& prefix) {
    const Path program = ourProgram();
    std::error_code missing;
    const std::string quoted =
        std::filesystem::equivalent(prefix, installed("."), missing)
            ? "\"${0%/*}/../../bin/idleglow\""
            : "'" + QByteArray(program.c_str()).replace("'", "'\\''").toStdString() + "'";
    return "#!/bin/sh\n"
           "# What XScreenSaver, MATE and Xfce start. `idleglow saver --write-entries` made it.\n"
           "[ \"${1-}\" != saver ] || shift\n"
           "exec " +
           quoted + " saver " + (entry.effect.id.empty() ? "" : entry.effect.id + " ") + "\"$@\"\n";
}

/// The hosts look for a bare name in libexec/xscreensaver, wherever their system keeps that.
std::string saverDesktopFile(const SaverEntry& entry) {
    const auto value = [](const std::string& text) {
        return QByteArray::fromStdString(printable(text)).trimmed().replace("\\", "\\\\").toStdString();
    };
    return "[Desktop Entry]\nType=Application\nName=" + value(entry.title) +
           "\nComment=" + value(entry.effect.description) + "\nTryExec=" + entry.program +
           "\nExec=" + entry.program + " --root" +
           "\nStartupNotify=false\nTerminal=false\nCategories=Screensaver;\nOnlyShowIn=MATE;XFCE;\n";
}

void writeSaverEntry(const SaverEntry& entry, const Path& prefix) {
    const auto write = [](const Path& path, const std::string& content, int mode) {
        replaceFile(path, content);
        std::filesystem::permissions(path, static_cast<std::filesystem::perms>(mode));
        print(printable(path.string()) + "\n");
    };
    write(prefix / "libexec/xscreensaver" / entry.program, saverLauncher(entry, prefix), 0755);
    write(prefix / "share/xscreensaver/config" / (entry.program + ".xml"), saverDialogXml(entry), 0644);
    write(prefix / "share/applications/screensavers" / (entry.program + ".desktop"), saverDesktopFile(entry),
          0644);
}

} // namespace

int writeSaverEntries(const Arguments& arguments) {
    const QtApplication<QCoreApplication> application;
    Workspace workspace(arguments, Workspace::Config::pluginsOnly);
    workspace.scan();
    const Path prefix = resolvePath(arguments.option("write-entries"));
    const std::string& only = workspace.settings.content.effect;
    for (const EffectPtr& effect :
         only.empty() ? workspace.catalog.effects() : std::vector{workspace.catalog.get(only)}) {
        const Descriptor& declared = effect->descriptor;
        if (!only.empty() || !declared.isOnlyForScenes()) {
            writeSaverEntry({"idleglow-" + declared.id, "idleglow: " + declared.name, declared}, prefix);
        }
    }
    if (only.empty()) {
        const Descriptor kept{.description = "Shows the look that you kept with \"Use as screensaver\", in "
                                             "idleglow's window or on your phone."};
        writeSaverEntry({"idleglow", "idleglow", kept}, prefix);
    }
    return 0;
}

} // namespace glow
