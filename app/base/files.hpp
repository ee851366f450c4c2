// Whole files, read within a limit and replaced atomically. Failures name the file.
#pragma once

#include "base/json_fwd.hpp"

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace glow {

using Path = std::filesystem::path;

constexpr std::size_t maxSettingsFileBytes = 1024 * 1024;

/// Gives nothing if the file does not exist.
std::optional<std::string> readFile(const Path& path, std::size_t limit = maxSettingsFileBytes);

/// Leaves the old file or the new one, whenever the process or the power stops. It makes the folders,
/// and the file is for its owner alone.
void replaceFile(const Path& path, std::string_view content);

/// Removes the files with this prefix that are over an hour old: drafts that a crash or a power cut left.
void removeOldDrafts(const Path& folder, std::string_view prefix);

/// A JSON object with a "format" number no newer than `format`, or nothing if the file does not exist.
std::optional<Json> readStored(const Path& path, int format, std::size_t limit = maxSettingsFileBytes);
/// The object may have a lower "format" of its own, so that older versions can read it.
void writeStored(const Path& path, int format, Json object, std::size_t limit = maxSettingsFileBytes);

/// The regular files in a folder that are not hidden, sorted. A missing folder has none.
std::vector<Path> filesIn(const Path& folder);

/// Where a file in the media folder keeps the files that it names, apart from those of any other.
Path companionFolderOf(const Path& file);

/// Differs whenever the file has been written or replaced. Empty if it does not exist.
std::string fileStamp(const Path& path);
inline bool isOnDisk(const Path& path) { return !fileStamp(path).empty(); }

} // namespace glow
