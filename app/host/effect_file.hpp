// One file that is an effect, through its saves: the last good version, and what is wrong with the newest.
#pragma once

#include "host/last_good_file.hpp"
#include "host/scan_cache.hpp"

namespace glow {

class RunningEffect;

/// A plugin that turns files into effects.
struct FileReader {
    std::shared_ptr<const PluginBuild> build;
    wire::Reads reads;
};

class EffectFile {
public:
    /// What all the files share, which outlives them.
    struct Shared {
        const RunnerOptions& runners;
        const ScanCache& cache;
        std::shared_ptr<FolderListings> listings;
        std::function<void()> finished; ///< an examination has; it must not destroy the file
        Path lastGoodFolder;            ///< see LastGoodFile
    };

    /// How a version is examined.
    struct Method {
        bool afresh = false; ///< the cache is not asked
        bool tryOut = false; ///< it must also draw a frame, since a shader may compile only then
    };

    EffectFile(Path path, const Shared& shared);
    ~EffectFile();

    /// The last good version, or else one with a `flaw`. Null until the first examination is over.
    const EffectPtr& effect() const { return offered_; }
    /// What is wrong with the newest version, or empty.
    const std::string& error() const { return error_; }
    /// Whether the error is new since the last call, and has not been reported.
    bool takeNewError() { return std::exchange(errorIsNew_, false); }

    /// Whether that error may pass by itself.
    bool errorIsTransient() const { return transient_; }
    void setId(const std::string& id);
    bool isReadBy(const FileReader& reader) const { return reader_.build == reader.build; }
    /// See EffectSource. Empty while an examination is due anyway.
    std::string changes() const { return due_ || !newest_ ? "" : newest_->changes(); }

    /// Drops any examination that is under way, and makes another due.
    void expect(const FileReader& reader, Method method);
    bool due() const { return due_.has_value(); }
    bool examining() const { return scanner_ || trial_; }
    /// Begins the examination that is due, which the cache may end at once.
    void examine();

    /// The effect has failed in use. If it has never been seen to draw, finds out whether it can.
    void checkAfterFailure();
    /// Makes another examination due, if the last found an error.
    void retry();

private:
    void described(ScanResult result, Method method);
    /// Calls back with why it cannot draw, or with an empty reason.
    void tryOut(const EffectPtr& effect, const std::function<void(const RunnerFailure&)>& done);
    void recallLastGood();
    LastGoodFile lastGood() const { return {shared_.lastGoodFolder, path_}; }
    void accept(EffectPtr effect, bool proven);
    void reject(const std::string& reason, bool transient = false);

    Path path_;
    const Shared& shared_;
    std::string id_;
    FileReader reader_;
    std::optional<Method> due_;
    std::shared_ptr<EffectSource> newest_;
    RunnerProcess::Handle scanner_;
    std::unique_ptr<RunningEffect> trial_;
    EffectPtr offered_;
    std::string error_;
    bool proven_ = false; ///< `offered_` has drawn in a trial
    bool errorIsNew_ = false;
    bool transient_ = false;
};

} // namespace glow
