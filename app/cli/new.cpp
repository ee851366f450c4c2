#include "base/text.hpp"
#include "cli/subcommands.hpp"
#include "desktop/setup/command_quoting.hpp"
#include "live/qt_application.hpp"
#include "live/workspace.hpp"

#include <algorithm>
#include <fstream>

namespace glow {
namespace {

using Blanks = std::map<std::string, std::string>;

std::string oneOf(const Arguments& arguments, const std::string& option,
                  const std::vector<std::string>& known) {
    std::string given = lowerCase(arguments.option(option, known.front()));
    given = given == "cpp" ? "c++" : given;
    if (std::ranges::count(known, given) == 0) {
        throw Failure::invalid("--" + option + " takes one of " + joined(known) + ", not " + inQuotes(given));
    }
    return given;
}

/// "my-effect" gives "My effect".
std::string titleFor(std::string id) {
    std::ranges::replace(id, '-', ' ');
    id.front() = static_cast<char>(id.front() >= 'a' ? id.front() - 'a' + 'A' : id.front());
    return id;
}

/// For the inside of a quoted argument in CMake.
std::string cmakeText(const std::string& text) {
    std::string escaped;
    for (const char letter : text) {
        escaped += std::string_view("\\\"$").find(letter) != std::string::npos ? "\\" : "";
        escaped += letter;
    }
    return escaped;
}

std::string filledIn(const std::string& name, const Blanks& blanks) {
    const Path file = installed(IDLEGLOW_TEMPLATE_DIR) / name;
    auto text = readFile(file);
    if (!text) {
        throw Failure::system("there is no " + file.string() + "; install idleglow's SDK");
    }
    for (const auto& [blank, filling] : blanks) {
        for (auto at = text->find(blank); at != std::string::npos;
             at = text->find(blank, at + filling.size())) {
            text->replace(at, blank.size(), filling);
        }
    }
    return *text;
}

/// Each file's name and content.
std::map<std::string, std::string> projectFiles(const std::string& id, bool cpp, const std::string& kind) {
    const std::string extension = cpp ? ".cpp" : ".c";
    const Path pkgconfig = installed(IDLEGLOW_TEMPLATE_DIR "/../../pkgconfig");
    const Blanks blanks{{"@ID@", id},
                        {"@NAME@", titleFor(id)},
                        {"@SOURCE@", "effect" + extension},
                        {"@LANGUAGE@", cpp ? "CXX" : "C"},
                        {"@COMPILER@", cpp ? "c++ -std=c++20 -static-libstdc++ -static-libgcc" : "cc"},
                        {"@PREFIX@", cmakeText(installed("").parent_path())},
                        {"@PKGCONFIG@", shellWord(pkgconfig)}};
    std::map<std::string, std::string> sources{{"CMakeLists.txt", "CMakeLists.txt.in"},
                                               {"README.md", "README.md.in"},
                                               {".gitignore", "gitignore"},
                                               {"effect" + extension, kind + extension}};
    if (kind == "gl") {
        sources.insert({{"shader.frag", "shader.frag"}, {"screen_shader.h", "screen_shader.h"}});
    }
    for (auto& [name, source] : sources) {
        source = filledIn(source, blanks);
    }
    if (kind == "gl") {
        sources["CMakeLists.txt"] += filledIn("gl.cmake.in", blanks);
    }
    return sources;
}

void writeProject(const Path& folder, const std::map<std::string, std::string>& files) {
    std::error_code error;
    if (std::filesystem::exists(folder, error) && !std::filesystem::is_directory(folder, error)) {
        throw Failure::system(folder.string() + " is a file already; choose another name");
    }
    for (const auto& [name, content] : files) {
        if (std::filesystem::exists(std::filesystem::symlink_status(folder / name, error))) {
            throw Failure::system((folder / name).string() + " exists already; choose another name");
        }
    }
    std::filesystem::create_directories(folder, error);
    for (const auto& [name, content] : files) {
        if (!(std::ofstream(folder / name) << content << std::flush)) {
            throw Failure::fromErrno("cannot write " + (folder / name).string());
        }
    }
}

int runNew(const Arguments& arguments) {
    const bool cpp = oneOf(arguments, "lang", {"c++", "c"}) == "c++";
    const std::string kind =
        oneOf(arguments, "kind", {"pixels", "cells", "gl", "filter", "transition", "isf"});
    const std::string& given = arguments.words.at(0);
    const Path folder = given.empty() ? Path() : (resolvePath(given) / "").parent_path();
    const std::string id = folder.filename();
    if (!isEffectId(id)) {
        throw Failure::invalid("the folder's name becomes the effect's id, so it must be up to 64 lower-case "
                               "letters, digits and '-', such as my-effect, and not " +
                               inQuotes(id));
    }
    const QtApplication<QCoreApplication> application;
    Workspace workspace(arguments, Workspace::Config::pluginsOnly);
    workspace.catalog.beQuiet();
    workspace.scan();
    const EffectPtr taken = workspace.catalog.find(id);
    if (taken && taken->descriptor.id == id && !taken->plugin->source &&
        taken->plugin->path.parent_path() != workspace.folders.plugins()) {
        throw Failure::invalid("the id " + inQuotes(id) + " is taken by " + taken->plugin->path.string() +
                               "; choose another name");
    }
    if (kind == "isf") {
        writeProject(folder, {{id + ".fs", filledIn("isf.fs", {{"@NAME@", titleFor(id)}})}});
        print("Made " + id + ". To see it:\n\n  idleglow run " +
              printable(shellWord(Path(given) / (id + ".fs"))) +
              "\n\nLeave it running: each save shows at once.\n");
        return 0;
    }
    writeProject(folder, projectFiles(id, cpp, kind));
    print("Made " + id + ". Its code is in effect" + (cpp ? ".cpp" : ".c") + ". To see it:\n\n  cd " +
          printable(shellWord(given)) + "\n  cmake -B build && cmake --build build\n  idleglow run build/" +
          id + ".so\n\nLeave it running: each rebuild shows at once.\n");
    return 0;
}

} // namespace

Subcommand newSubcommand() {
    return {"new",
            "Start a plugin project, in a folder of this name",
            runNew,
            "NAME",
            0,
            {{"lang", "LANGUAGE", "c++ (the default) or c"},
             {"kind", "KIND",
              "pixels (the default), cells of text, gl, filter, transition, or isf for a shader"}}};
}

} // namespace glow
