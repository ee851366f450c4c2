#include "host/file_effects.hpp"

#include "base/failure.hpp"
#include "model/param_values.hpp"

#include <algorithm>

namespace glow {
namespace {

constexpr int maxExaminedAtOnce = 4;
// An upload is tried out. A whole collection is only described, since that takes a tenth of the time.
constexpr std::size_t maxTriedTogether = 8;
// A file that never stops changing must not hold up the others.
constexpr int maxUnsettledPolls = 8;
// Checking every file of a collection is most of the work of a resting show.
constexpr std::size_t filesPerPoll = 64;
constexpr std::size_t maxPollsSkipped = 4;
constexpr std::chrono::milliseconds reportInterval{250};

} // namespace

FileEffects::FileEffects(const RunnerOptions& runners, const ScanCache& cache, Path idRecord,
                         std::function<void()> progressed)
    : shared_{runners, cache, std::make_shared<FolderListings>(), [this] { proceeding_.start(0); }},
      ids_(std::move(idRecord)), progressed_(std::move(progressed)) {
    proceeding_.setSingleShot(true);
    proceeding_.callOnTimeout([this] {
        proceed();
        if (!busy()) {
            report();
        } else if (!reporting_.isActive()) {
            reporting_.start(reportInterval);
        }
    });
    reporting_.callOnTimeout([this] { report(); });
}

const FileReader* FileEffects::readerOf(const Path& file) const {
    const std::string type = fileType(file.native());
    const auto reader = std::ranges::find_if(
        readers_, [&](const FileReader& each) { return std::ranges::count(each.reads.fileTypes, type) > 0; });
    return reader == readers_.end() ? nullptr : &*reader;
}

std::vector<Path> FileEffects::filesInFolders() const {
    std::vector<Path> files;
    std::set<Path> folders;
    for (const Path& folder : places_.effectFolders) {
        if (readers_.empty() || !folders.insert(folder / "").second) {
            continue;
        }
        for (const Path& file : shared_.listings->files(folder)) {
            // A folder of plugins is often a build's, which has JSON files of its own.
            const bool stray =
                fileType(file.native()) == "json" && std::ranges::count(places_.folders, folder) > 0;
            if (files.size() < maxFiles && readerOf(file) != nullptr && !stray) {
                files.push_back(file);
            }
        }
    }
    return files;
}

void FileEffects::scan(const PluginPlaces& places, std::vector<FileReader> readers,
                       const std::set<std::string>& taken) {
    places_ = places;
    readers_ = std::move(readers);
    const std::size_t before = std::exchange(found_, filesInFolders()).size();
    if (found_.size() == maxFiles && before != maxFiles) {
        logLine("only the first " + std::to_string(maxFiles) + " files are taken as effects; the last is " +
                found_.back().string());
    }
    std::map<Path, std::string> ids = ids_.assign(found_, taken);
    named_.clear();
    for (const Path& file : places_.effectFiles) {
        // A file that is named by its path replaces an installed one of that name.
        if (readerOf(file) != nullptr && ids.emplace(file, idForFile(file, taken)).second) {
            named_.push_back(file);
        }
    }
    std::erase_if(files_, [&](const auto& entry) {
        if (!ids.contains(entry.first) && !isOnDisk(entry.first)) {
            shared_.cache.forget(entry.first);
            LastGoodFile(shared_.lastGoodFolder, entry.first).remove();
        }
        return !ids.contains(entry.first);
    });
    std::vector<Path> stale;
    for (const auto& [path, id] : ids) {
        EffectFile& file = files_.try_emplace(path, path, shared_).first->second;
        file.setId(id);
        if (!file.isReadBy(*readerOf(path)) || !file.changes().empty()) {
            stale.push_back(path);
        }
    }
    for (const Path& path : stale) {
        files_.at(path).expect(*readerOf(path), {std::ranges::count(places_.effectFiles, path) > 0,
                                                 watching_ && stale.size() <= maxTriedTogether});
    }
    proceed();
}

bool FileEffects::busy() const {
    return std::ranges::any_of(
        files_, [](const auto& entry) { return entry.second.due() || entry.second.examining(); });
}

void FileEffects::beginWatching() {
    watching_ = true;
    for (auto& entry : files_) {
        entry.second.takeNewError(); // the list has them, and they are no news
    }
}

/// A new file, or a save by rename, changes its folder's stamp. Only a save in place waits for the file's
/// own check.
bool FileEffects::maySkipPoll() {
    std::string stamps;
    for (const auto* paths : {&places_.effectFiles, &places_.effectFolders}) {
        for (const Path& path : *paths) {
            stamps += fileStamp(path);
        }
    }
    const bool unchanged = std::exchange(placeStamps_, stamps) == stamps && seen_.empty();
    const bool skip = unchanged && pollsSkipped_ < std::min(files_.size() / filesPerPoll, maxPollsSkipped);
    pollsSkipped_ = skip ? pollsSkipped_ + 1 : 0;
    return skip;
}

bool FileEffects::poll() {
    if (maySkipPoll()) {
        return false;
    }
    std::string changes;
    const std::vector<Path> found = filesInFolders();
    if (found != found_) {
        changes = std::to_string(found.size());
        for (const Path& file : found) {
            changes += files_.contains(file) ? "" : fileStamp(file);
        }
    }
    for (const auto& entry : files_) {
        changes += entry.second.changes();
    }
    const bool same = std::exchange(seen_, changes) == changes;
    unsettledPolls_ = changes.empty() || same ? 0 : (unsettledPolls_ + 1) % maxUnsettledPolls;
    return !changes.empty() && unsettledPolls_ == 0;
}

void FileEffects::proceed() {
    auto examining =
        std::ranges::count_if(files_, [](const auto& entry) { return entry.second.examining(); });
    for (const auto* paths : {&named_, &found_}) {
        for (auto path = paths->begin(); path != paths->end() && examining < maxExaminedAtOnce; ++path) {
            if (EffectFile& file = files_.at(*path); file.due()) {
                file.examine();
                examining += file.examining() ? 1 : 0;
            }
        }
    }
}

void FileEffects::report() {
    reporting_.stop();
    for (auto& [path, file] : files_) {
        if (file.takeNewError() && watching_) {
            logLine(file.error());
            if (const Descriptor& offered = file.effect()->descriptor; offered.flaw.empty()) {
                logLine("the last good version of " + offered.id + " stays");
            }
        }
    }
    progressed_();
}

std::vector<EffectPtr> FileEffects::effects() const {
    std::vector<EffectPtr> effects;
    for (const auto* paths : {&named_, &found_}) {
        for (const Path& path : *paths) {
            if (const EffectPtr& effect = files_.at(path).effect()) {
                effects.push_back(effect);
            }
        }
    }
    return effects;
}

std::map<Path, std::string> FileEffects::errors() const {
    std::map<Path, std::string> errors;
    for (const auto& [path, file] : files_) {
        if (!file.error().empty()) {
            errors[path] = file.error();
        }
    }
    return errors;
}

const EffectFile* FileEffects::find(const Path& file) const {
    const auto found = files_.find(file);
    return found == files_.end() ? nullptr : &found->second;
}

void FileEffects::checkAfterFailure(const Effect& effect) {
    const auto found = files_.find(effect.plugin->path);
    if (found != files_.end() && found->second.effect().get() == &effect) {
        found->second.checkAfterFailure();
    }
}

void FileEffects::check(const Path& file, const std::function<void(const std::string&)>& done) {
    const auto check = checks_.emplace(checks_.end(), shared_);
    check->context.finished = [this, check, file, done] {
        QTimer::singleShot(0, &proceeding_, [this, check, file, done] {
            const std::string error = check->file->error();
            checks_.erase(check);
            shared_.cache.forget(file);
            done(error);
        });
    };
    EffectFile& examined = check->file.emplace(file, check->context);
    examined.setId(idForFile(file));
    examined.expect(*readerOf(file), {.afresh = true, .tryOut = true});
    examined.examine();
}

bool FileEffects::hasTransientFailures() const {
    return std::ranges::any_of(files_, [](const auto& entry) { return entry.second.errorIsTransient(); });
}

void FileEffects::retryTransientFailures() {
    for (auto& [path, file] : files_) {
        if (file.errorIsTransient() && !file.examining()) {
            file.retry();
        }
    }
}

void FileEffects::retry(const Effect& effect) {
    if (const auto found = files_.find(effect.plugin->path); found != files_.end()) {
        found->second.retry();
        proceeding_.start(0);
    }
}

} // namespace glow
