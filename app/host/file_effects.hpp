// The files that are effects, wherever they are.
#pragma once

#include "host/effect_file.hpp"
#include "host/file_ids.hpp"
#include "host/places.hpp"

#include <list>

namespace glow {

class FileEffects {
public:
    static constexpr std::size_t maxFiles = 4096;

    /// `progressed` is called when effects or errors may have changed, and when the work has ended.
    FileEffects(const RunnerOptions& runners, const ScanCache& cache, Path idRecord,
                std::function<void()> progressed);

    /// Examines what is new or changed. No file gets one of the `taken` ids.
    void scan(const PluginPlaces& places, std::vector<FileReader> readers,
              const std::set<std::string>& taken);
    bool busy() const;
    /// From now on errors are logged, and a version that is saved must draw before it is offered.
    void beginWatching();
    /// Whether something has changed and has now settled, so that it is time to scan.
    bool poll();

    /// The named ones first, which may share an id with a later one.
    std::vector<EffectPtr> effects() const;
    /// Of the newest versions, by file.
    std::map<Path, std::string> errors() const;
    /// Null unless it is one of the files.
    const EffectFile* find(const Path& file) const;

    /// See EffectFile. They do nothing for a plugin's effect.
    void checkAfterFailure(const Effect& effect);
    void retry(const Effect& effect);
    bool hasTransientFailures() const;
    /// See Catalog.
    void keepLastGoodIn(const Path& folder) { shared_.lastGoodFolder = folder; }
    void check(const Path& file, const std::function<void(const std::string& error)>& done);
    /// Makes their examinations due, for the next scan.
    void retryTransientFailures();

private:
    struct Check {
        explicit Check(const EffectFile::Shared& shared)
            : context{shared.runners, shared.cache, std::make_shared<FolderListings>()} {}

        EffectFile::Shared context;
        std::optional<EffectFile> file;
    };

    const FileReader* readerOf(const Path& file) const;
    std::vector<Path> filesInFolders() const;
    bool maySkipPoll();
    void proceed();
    void report();

    EffectFile::Shared shared_;
    FileIds ids_;
    std::function<void()> progressed_;
    PluginPlaces places_;
    std::vector<FileReader> readers_;
    std::vector<Path> named_; ///< those that are in none of the folders
    std::vector<Path> found_;
    std::map<Path, EffectFile> files_;
    std::list<Check> checks_;
    QTimer proceeding_;
    QTimer reporting_;
    std::string seen_; ///< the changes at the last poll
    std::string placeStamps_;
    std::size_t pollsSkipped_ = 0;
    int unsettledPolls_ = 0;
    bool watching_ = false;
};

} // namespace glow
