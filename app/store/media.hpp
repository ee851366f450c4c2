// The files that remote clients may pick for a file parameter. A file's id is its name in the media folder.
// A model or a shader is one item with its companions, which are in a hidden folder of its own.
#pragma once

#include "base/files.hpp"
#include "model/value.hpp"

namespace glow {

class Media {
public:
    static constexpr std::size_t maxNameBytes = 200;
    static constexpr std::string_view oldSuffix = ".old"; ///< of an item that was retired

    struct Item {
        std::string id;
        std::uintmax_t bytes = 0;
        Path file;
    };

    explicit Media(Path folder) : folder_(std::move(folder)) {}

    std::vector<Item> list() const;
    /// An album is a folder in the library, and has an id as a file does.
    std::vector<Path> albums() const;
    /// Its files, as a library of their own. It need not exist yet. Throws if the id is a file's.
    Media album(const std::string& id) const;
    bool has(const std::string& id) const;
    /// Throws unless the id is that of a file in the folder. It never takes a path.
    FileRef find(const std::string& id) const;
    /// For flags, the config and scripts: a path from `base`, or else an id.
    FileRef findLocal(const std::string& pathOrId, const Path& base = {}) const;
    std::vector<Path> companionsOf(const std::string& id) const {
        return filesIn(companionFolderOf(folder_ / id));
    }
    /// Gives the item its own copies of these files, which it has found beside itself so far.
    void claim(const std::string& id, const std::vector<Path>& files) const;

    /// With its companions, and its copies that end in `oldSuffix`.
    void remove(const std::string& id) const;

    /// A hidden file in the folder, for an upload to be written to.
    Path newDraft() const;
    /// Puts a finished draft among the others of its batch, none of which is in the library yet.
    void stage(const Path& draft, const std::string& batch, const std::string& name) const;
    /// Throws if `batch` is not a valid name.
    Path batchFolder(const std::string& batch) const;

    /// What becomes of a different item of the same name, which is never lost.
    enum class Clash { numberTheNew, numberTheOld, retireTheOld };

    /// Gives a finished draft its name and its companions, and returns its id.
    std::string adopt(const Path& draft, const std::string& name, Clash clash,
                      const std::vector<Path>& companions = {}) const;

private:
    Path folder_;
};

/// Makes `folder` hold these files too, without copying them where the disk allows. Throws if it cannot.
void linkInto(const Path& folder, const std::vector<Path>& files);

/// Throws unless `name` can be a media id: the name of a visible file, with no folder or control character.
void checkMediaName(std::string_view name);

} // namespace glow
