// The files that remote clients may pick for a file parameter. A file's id is its name in the media folder.
#pragma once

#include "model/files.hpp"
#include "model/value.hpp"

namespace glow {

class Media {
public:
    static constexpr std::size_t maxNameBytes = 200;

    struct Item {
        std::string id;
        std::uintmax_t bytes = 0;
    };

    explicit Media(Path folder) : folder_(std::move(folder)) {}

    std::vector<Item> list() const;
    bool has(const std::string& id) const;
    /// Throws unless the id is that of a file in the folder. It never takes a path.
    FileRef find(const std::string& id) const;
    /// For flags, the config and scripts: a path from `base`, or else an id.
    FileRef findLocal(const std::string& pathOrId, const Path& base = {}) const;
    void remove(const std::string& id) const;

    /// A hidden file in the folder, for an upload to be written to.
    Path newDraft() const;
    /// Gives a finished draft its name, and returns its id. A different file of that name is never lost: one
    /// of the two is numbered, the old if `replace` is set and otherwise the new. The old one also gets
    /// `oldSuffix`, for a type that would otherwise still be in use.
    std::string adopt(const Path& draft, const std::string& name, bool replace,
                      const std::string& oldSuffix = {}) const;

private:
    Path folder_;
};

/// Throws unless `name` can be a media id: the name of a visible file, with no folder or control character.
void checkMediaName(std::string_view name);

} // namespace glow
