#include "desktop/setup/preference.hpp"

#include "base/failure.hpp"
#include "base/text.hpp"
#include "desktop/child_program.hpp"
#include "desktop/setup/plasma_desktop.hpp"
#include "desktop/setup/xscreensaver_file.hpp"

namespace glow {
namespace {

std::string markOf(const Preference& file) {
    return (file.place.ends_with(".lua") ? "-- `idleglow " : "# `idleglow ") +
           (file.type.empty() ? "saver" : file.type) + " disable` takes out this line and the next";
}

std::string withoutOurLine(const Preference& file, const std::string& text) {
    std::vector<std::string> lines = splitAt(text, '\n');
    const auto mark = std::ranges::find(lines, markOf(file), trimmed);
    if (mark != lines.end()) {
        const bool next = mark + 1 != lines.end() && mark[1].find("idleglow") != std::string::npos;
        lines.erase(mark, mark + (next ? 2 : 1));
    }
    return joined(lines, "\n");
}

std::string answerAbout(const Preference& preference, const std::vector<std::string>& command) {
    const ProgramAnswer answer = askProgram(command);
    if (!answer.succeeded) {
        throw Failure::system("cannot reach " + preference.name() + ": " + clipped(answer.output, 200) +
                              "; run this from within your desktop session");
    }
    return answer.output;
}

Preference::Value readXfconf(const Preference& preference) {
    std::vector<std::string> command{"xfconf-query", "-c", preference.place, "-p", preference.key};
    const ProgramAnswer answer = askProgram(command);
    if (!answer.succeeded && answer.output.find("does not exist") != std::string::npos) {
        return std::nullopt;
    }
    std::string text = answer.succeeded ? answer.output : answerAbout(preference, command);
    if (!text.starts_with("Value is an array")) {
        return text;
    }
    return std::string(trimmed(text.substr(std::min(text.find('\n'), text.size()))));
}

void writeXfconf(const Preference& preference, const Preference::Value& value) {
    std::vector<std::string> command{"xfconf-query", "-c", preference.place, "-p", preference.key};
    if (!value || value->empty()) {
        command.emplace_back("--reset");
    } else if (preference.type == "list") {
        command.insert(command.end(), {"--create", "--force-array"});
        for (const std::string& item : splitAt(*value, '\n')) {
            command.insert(command.end(), {"-t", "string", "-s", item});
        }
    } else {
        command.insert(command.end(), {"--create", "-t", preference.type, "-s", *value});
    }
    answerAbout(preference, command);
}

void writeUsersFile(const Path& path, const Preference::Value& content) {
    namespace fs = std::filesystem;
    std::error_code error;
    const Path real = fs::weakly_canonical(path, error);
    const fs::file_status was = fs::status(real, error);
    if (!content) {
        if (fs::remove(path, error); error) {
            throw Failure::system("cannot remove " + path.string() + ": " + error.message());
        }
        return;
    }
    if (fs::exists(was) && (was.permissions() & fs::perms::owner_write) == fs::perms::none) {
        throw Failure::system(real.string() + " is read-only; allow writing to it, and try again");
    }
    replaceFile(real, *content);
    fs::permissions(real, fs::exists(was) ? was.permissions() : static_cast<fs::perms>(0644), error);
}

} // namespace

Preference::Value Preference::read() const {
    if (isFile()) {
        return readFile(place);
    }
    if (store == Store::plasma) {
        return plasmaBackgroundOf(key);
    }
    return store == Store::xfconf ? readXfconf(*this) : answerAbout(*this, {"gsettings", "get", place, key});
}

void Preference::write(const Value& value) const {
    if (isFile()) {
        writeUsersFile(place, value);
    } else if (store == Store::xfconf) {
        writeXfconf(*this, value);
    } else if (store == Store::plasma) {
        setPlasmaBackground(key, value.value_or(""));
    } else {
        answerAbout(*this, {"gsettings", "set", place, key, value.value_or("")});
        if (read() != value) { // with no way to its database, gsettings only warns
            throw Failure::system("gsettings did not keep " + name() +
                                  "; run this from within your desktop session");
        }
    }
}

void Preference::restore(const Value& value) const {
    if (store == Store::gsettings) {
        answerAbout(*this, {"gsettings", "reset", place, key});
    }
    if (read() != value) {
        write(value);
    }
}

Preference::Value Preference::without(const Value& now, const Value& before, const Value& after) const {
    if (now == after || store == Store::ownFile) {
        return before;
    }
    if (now && store == Store::addedLine) {
        return withoutOurLine(*this, *now);
    }
    if (now && store == Store::xscreensaver) {
        XScreenSaverFile file(*now);
        file.takeBack(XScreenSaverFile(before.value_or("")), XScreenSaverFile(after.value_or("")));
        return file.text();
    }
    return now;
}

std::string withOurLine(const Preference& file, const std::string& text, const std::string& line) {
    const std::string rest = withoutOurLine(file, text);
    return rest + (rest.empty() || rest.ends_with('\n') ? "" : "\n") + markOf(file) + "\n" + line + "\n";
}

} // namespace glow
