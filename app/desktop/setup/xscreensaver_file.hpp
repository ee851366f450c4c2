// The text of ~/.xscreensaver. An edit leaves every other byte as it was.
#pragma once

#include <optional>
#include <string>

namespace glow {

class XScreenSaverFile {
public:
    explicit XScreenSaverFile(std::string text) : text_(std::move(text)) {}
    const std::string& text() const { return text_; }

    /// As it is written, with its escapes. Of several, the last counts.
    std::optional<std::string> value(std::string_view key) const;
    /// Nothing takes the key out.
    void set(std::string_view key, const std::optional<std::string>& value);
    /// Of "h:mm:ss", or a number of minutes.
    std::optional<double> seconds(std::string_view key) const;
    void setSeconds(std::string_view key, double seconds);

    /// Adds this shell command to the programs, and makes it the only one that is shown.
    void choose(const std::string& command);
    bool showsOurs() const;
    /// Undoes what made `after` of `before`, and keeps what has been changed since.
    void takeBack(const XScreenSaverFile& before, const XScreenSaverFile& after);

private:
    struct Span {
        std::size_t line;
        std::size_t value; ///< just past the colon
        std::size_t end;   ///< before the line's ending
    };
    struct Entry {
        std::size_t begin;
        std::size_t end;
        int index;
    };

    std::optional<Span> find(std::string_view key) const;
    std::optional<Entry> ourEntry() const;
    int selected() const;

    std::string text_;
};

} // namespace glow
