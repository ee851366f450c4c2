// Finds plugins and the files that are effects, and watches them for changes.
#pragma once

#include "base/listeners.hpp"
#include "host/effect.hpp"
#include "host/effect_registry.hpp"
#include "host/places.hpp"
#include "host/runner_link.hpp"
#include "host/runner_options.hpp"
#include "model/wire.hpp"

#include <memory>

namespace glow {

class FileEffects;
class ScanCache;
struct FileReader;
struct ScanResult;

class Catalog : public EffectRegistry {
public:
    struct Skipped {
        Path file;
        std::string reason;
    };

    /// `fileIdsFile` keeps the ids that files were given; without one, they last as long as the cache.
    Catalog(RunnerOptions runners, const Path& scanCacheFolder, Path setAsideFile,
            const Path& fileIdsFile = {});
    ~Catalog() override;

    /// Scans what is new or changed, in runners. `done` may be called before this returns.
    void scan(const PluginPlaces& places, std::function<void()> done = {});
    /// From now on, scans again whenever a plugin or a file that is an effect is added, changed or removed.
    void watch();
    /// Finds out whether gl effects can run, if there are any.
    void probe(const std::function<void()>& done);
    /// From now on, the last good version of a file that is an effect outlasts a restart, in this folder.
    void keepLastGoodFilesIn(const Path& folder);
    /// Tries a file of one of effectFileTypes() without offering it. `done` gets what is wrong, or "".
    void checkFile(const Path& file, const std::function<void(const std::string& error)>& done);
    /// Looks for changes now, without waiting for the files to settle.
    void rescan(std::function<void()> done) { scan(places_, std::move(done)); }

    /// Stops logging skipped files and an incomplete sandbox, for a command that reports them itself.
    void beQuiet() { quiet_ = true; }

    const std::vector<Skipped>& skipped() const { return skipped_; }

    std::vector<EffectPtr> effectsIn(const Path& file) const override;
    std::vector<EffectPtr> offeredBy(const Path& file) const override;
    wire::Reads effectFileTypes() const override;
    /// What is wrong with the newest save of a file that is an effect, or empty.
    std::string error(const Effect& effect) const;
    bool isMedia(const Effect& effect) const;

    /// A file that turns out never to draw gets an error().
    bool noteFailure(const Effect& effect, const RunnerFailure& failure) override;
    void clearFailures(const Effect& effect) override;
    /// Whether a plugin or a file is missing only because its runner was killed or hung. While the catalog
    /// is watched, such scans are tried again.
    bool hasTransientFailures() const;

    const RunnerOptions& runners() const { return runners_; }
    /// It starts real processes, with runners() as they are at the time.
    RunnerStarter runnerStarter() const;
    /// For effects that start from now on.
    void setMemoryMb(int megabytes) { runners_.memoryMb = megabytes; }

private:
    struct Plugin;
    struct Watcher;

    void examine(const Path& path, Plugin& plugin);
    void record(Plugin& plugin, const std::shared_ptr<const PluginBuild>& build, ScanResult result);
    std::vector<FileReader> readers() const;
    std::map<std::string, EffectPtr> pluginEffects(std::vector<Skipped>& skipped) const;
    void scanFiles();
    std::ptrdiff_t scanning() const;
    bool isNamed(const Path& file) const;
    void warnOfGap(const wire::Probed& sandbox);
    void poll();
    void retry();
    void scheduleRetry();
    void proceed();
    void conclude();
    void gather();

    RunnerOptions runners_;
    std::unique_ptr<ScanCache> cache_;
    std::unique_ptr<FileEffects> files_;
    PluginPlaces places_;
    std::vector<Path> order_;
    std::map<Path, std::unique_ptr<Plugin>> plugins_;
    std::vector<std::function<void()>> waiting_;
    std::vector<Skipped> skipped_;
    std::map<Path, std::string> errors_;
    std::shared_ptr<void> probe_;
    std::unique_ptr<Watcher> watcher_;
    bool quiet_ = false;
    bool warnedOfGap_ = false;
};

} // namespace glow
