// A folder of things that the user has named, one JSON file each.
#pragma once

#include "model/files.hpp"

#include <functional>
#include <set>

namespace glow {

/// A name can be any text, and is kept inside its file.
class Shelf {
public:
    static constexpr std::size_t maxNameBytes = 400;
    static constexpr std::size_t maxCount = 2000;

    /// Throws if the content is not what it should be.
    using Take = std::function<void(const Path& file, const std::string& name, const Json& content)>;

    /// `kind` is what one of them is called.
    Shelf(Path folder, std::string kind, int format)
        : folder_(std::move(folder)), kind_(std::move(kind)), format_(format) {}

    /// Reads the folder afresh, so that files that were edited by hand count at once. A file that cannot be
    /// read is logged once, and left as it is.
    void each(const Take& take);
    /// Throws what is wrong with the file that would hold `name`, if it is there and cannot be read.
    void explainMissing(const std::string& name, const Take& take) const;

    /// Into `file`, or if that is empty, into a new one.
    void save(Path file, const std::string& name, Json content) const;
    static void remove(const Path& file);

private:
    void read(const Path& file, const Take& take) const;

    Path folder_;
    std::string kind_;
    int format_;
    std::set<std::string> logged_;
};

/// Equal for names that differ only in letter case, in spaces, or in how an accent is written.
std::string looseName(const std::string& name);

} // namespace glow
