// What is in the folders that are watched, without reading each again at every poll.
#pragma once

#include "base/files.hpp"

#include <chrono>
#include <map>

namespace glow {

class FolderListings {
public:
    /// As filesIn(). Good until the next call.
    const std::vector<Path>& files(const Path& folder) { return of(folder).files; }
    /// The fileStamp() of the file that has this name in any letter case.
    std::string stampIgnoringCase(const Path& folder, const std::string& name);

private:
    struct Listing {
        std::string stamp;
        std::vector<Path> files;
        std::map<std::string, Path> byLowerName;
        /// A change in the same tick of the file system's clock leaves the stamp as it is.
        std::optional<std::chrono::steady_clock::time_point> checkAgain;
    };

    const Listing& of(const Path& folder);

    std::map<std::string, Listing> listings_;
};

} // namespace glow
