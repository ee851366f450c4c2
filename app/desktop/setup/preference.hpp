// One of the user's settings, wherever their desktop keeps it.
#pragma once

#include <optional>
#include <string>

namespace glow {

struct Preference {
    /// Their names are in the record of changes.
    enum class Store {
        ownFile,      ///< a whole file that is ours
        addedLine,    ///< a file of the user's, with a line of ours in it
        xscreensaver, ///< ~/.xscreensaver
        gsettings,    ///< values are in GVariant's notation
        xfconf,       ///< a list has a line for each item
        plasma,       ///< the wallpaper plugin of the desktop whose id is the key
    };
    /// Nothing for a file or a property that does not exist.
    using Value = std::optional<std::string>;

    Store store = Store::ownFile;
    std::string place; ///< a path, a schema or a channel
    std::string key;
    std::string
        type; ///< for xfconf: bool, int or list; for an added line: "wallpaper", or empty for the saver's

    bool operator==(const Preference&) const = default;
    bool isFile() const { return key.empty(); }
    std::string name() const { return isFile() ? place : place + " " + key; }

    /// These throw. A file keeps its permissions, and a link to it stays a link.
    Value read() const;
    void write(const Value& value) const;
    /// As write(), but a value that is the default is left unset, to follow the default again.
    void restore(const Value& value) const;

    /// Undoes in `now` the change from `before` to `after`.
    Value without(const Value& now, const Value& before, const Value& after) const;
};

/// For Store::addedLine. It replaces any that was added before.
std::string withOurLine(const Preference& file, const std::string& text, const std::string& line);

} // namespace glow
