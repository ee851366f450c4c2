#include "host/catalog.hpp"

#include "base/failure.hpp"
#include "base/retry_timer.hpp"
#include "base/text.hpp"
#include "host/event_loop_clock.hpp"
#include "host/file_effects.hpp"

#include <algorithm>
#include <set>

namespace glow {
namespace {

constexpr int maxScansAtOnce = 4;
// Polling costs a few stat calls. Unlike inotify it also sees folders that are made, deleted or mounted
// later.
constexpr std::chrono::milliseconds catalogPoll{250};
// A linker writes the header last, sometimes after a pause. Such a file is not a broken build yet.
constexpr int pollsForALinker = 8;

std::vector<Path> pluginFiles(const PluginPlaces& places) {
    std::vector<Path> files = places.files;
    for (const Path& folder : places.folders) {
        for (const Path& file : filesIn(folder)) {
            if (file.extension() == ".so" && std::ranges::count(files, file) == 0) {
                files.push_back(file);
            }
        }
    }
    return files;
}

} // namespace

struct Catalog::Plugin {
    std::optional<std::string> examinedStamp;
    std::vector<EffectPtr> effects; ///< of the last good build
    FileReader reader;              ///< likewise
    std::string problem;            ///< with the newest build
    bool transient = false;         ///< whether that may pass
    RunnerProcess::Handle scanner;
};

struct Catalog::Watcher {
    explicit Watcher(std::function<void()> attempt) : retry(eventLoopClock(), std::move(attempt)) {}

    RetryTimer retry;
    QTimer timer;
    std::string scanned; ///< the files and their stamps at the last scan
    std::string seen;    ///< and at the last poll
    int pollsUnchanged = 0;
};

Catalog::Catalog(RunnerOptions runners, const Path& scanCacheFolder, Path setAsideFile,
                 const Path& fileIdsFile)
    : EffectRegistry(eventLoopClock(), std::move(setAsideFile)), runners_(std::move(runners)),
      cache_(std::make_unique<ScanCache>(scanCacheFolder, fileStamp(runners_.program))),
      files_(std::make_unique<FileEffects>(
          runners_, *cache_, fileIdsFile.empty() ? scanCacheFolder / "file-ids.json" : fileIdsFile,
          [this] { conclude(); })) {}

Catalog::~Catalog() = default;

void Catalog::scan(const PluginPlaces& places, std::function<void()> done) {
    if (order_.empty()) {
        warnOfGap(kernelSandbox());
    }
    places_ = places;
    order_ = pluginFiles(places_);
    std::erase_if(plugins_, [&](const auto& entry) { return std::ranges::count(order_, entry.first) == 0; });
    for (const Path& path : order_) {
        plugins_.try_emplace(path, std::make_unique<Plugin>());
    }
    if (done) {
        waiting_.push_back(std::move(done));
    }
    proceed();
}

void Catalog::watch() {
    watcher_ = std::make_unique<Watcher>([this] { retry(); });
    watcher_->timer.callOnTimeout([this] { poll(); });
    watcher_->timer.start(catalogPoll);
    files_->beginWatching();
    scheduleRetry();
}

bool Catalog::hasTransientFailures() const {
    return files_->hasTransientFailures() ||
           std::ranges::any_of(plugins_, [](const auto& entry) { return entry.second->transient; });
}

void Catalog::scheduleRetry() {
    if (watcher_ && (hasTransientFailures() || !glProblem_.empty())) {
        const bool anyWorks = std::ranges::any_of(
            effects_, [this](const EffectPtr& each) { return unavailableReason(*each).empty(); });
        watcher_->retry.schedule(anyWorks ? RetryTimer::relaxed : RetryTimer::urgent);
    }
}

void Catalog::retry() {
    for (const auto& entry : plugins_) {
        if (entry.second->transient) {
            entry.second->examinedStamp.reset();
        }
    }
    files_->retryTransientFailures();
    if (!glProblem_.empty() && !probe_) {
        probe([] {});
    }
    proceed();
}

void Catalog::poll() {
    const std::vector<Path> files = pluginFiles(places_);
    std::string now;
    for (const Path& file : files) {
        now += file.string() + fileStamp(file);
    }
    const bool same = std::exchange(watcher_->seen, now) == now;
    watcher_->pollsUnchanged = same && now != watcher_->scanned ? watcher_->pollsUnchanged + 1 : 0;
    const auto beingLinked = [this](const Path& file) {
        const auto known = plugins_.find(file);
        return (known == plugins_.end() || known->second->examinedStamp != fileStamp(file)) &&
               !hasLibraryHeader(file);
    };
    // A linker may still be writing, so a change counts once the file is the same for two polls.
    if (watcher_->pollsUnchanged >= pollsForALinker ||
        (watcher_->pollsUnchanged > 0 && std::ranges::none_of(files, beingLinked))) {
        watcher_->scanned = now;
        scan(places_);
    } else if (scanning() == 0 && files_->poll()) {
        scanFiles();
        conclude();
    }
}

std::ptrdiff_t Catalog::scanning() const {
    return std::ranges::count_if(plugins_,
                                 [](const auto& entry) { return entry.second->scanner != nullptr; });
}

bool Catalog::isNamed(const Path& file) const { return std::ranges::count(places_.files, file) > 0; }

void Catalog::proceed() {
    for (const auto& [path, plugin] : plugins_) {
        if (!plugin->scanner && plugin->examinedStamp != fileStamp(path)) {
            examine(path, *plugin);
        }
    }
    if (scanning() == 0) { // only then is it known which files are effects, and which ids are free
        scanFiles();
    }
    conclude();
}

void Catalog::scanFiles() {
    std::set<std::string> taken;
    for (const auto& entry : plugins_) {
        for (const EffectPtr& effect : entry.second->effects) {
            taken.insert(effect->descriptor.id);
        }
    }
    files_->scan(places_, readers(), taken);
}

std::vector<FileReader> Catalog::readers() const {
    std::vector<FileReader> readers;
    for (const Path& path : order_) {
        if (const FileReader& reader = plugins_.at(path)->reader; !reader.reads.fileTypes.empty()) {
            readers.push_back(reader);
        }
    }
    return readers;
}

void Catalog::conclude() {
    gather();
    if (scanning() == 0 && !files_->busy()) {
        scheduleRetry();
        for (const auto& done : std::exchange(waiting_, {})) {
            done();
        }
    }
}

void Catalog::examine(const Path& path, Plugin& plugin) {
    const auto build = std::make_shared<const PluginBuild>(path, fileStamp(path));
    auto cached = cache_->find(path, build->stamp);
    if (!cached && scanning() >= maxScansAtOnce) {
        return;
    }
    plugin.examinedStamp = build->stamp;
    if (cached) {
        record(plugin, build, std::move(cached->result));
        return;
    }
    try {
        const RunnerOptions options = isNamed(path) ? runners_ : runners_.confined();
        plugin.scanner = scanPlugin(options, build->file(), [this, &plugin, build](ScanResult result) {
            plugin.scanner.reset();
            if (result.problem.empty()) {
                cache_->store(build->path, build->stamp, result);
            }
            record(plugin, build, std::move(result));
            proceed();
        });
    } catch (const Failure& failure) {
        record(plugin, build, {{}, failure.what()});
    }
}

void Catalog::record(Plugin& plugin, const std::shared_ptr<const PluginBuild>& build, ScanResult result) {
    plugin.problem = result.problem;
    plugin.transient = result.transient;
    if (plugin.problem.empty()) {
        plugin.reader = {build, std::move(result.reads)};
        plugin.effects.clear();
        for (Descriptor& effect : result.effects) {
            plugin.effects.push_back(std::make_shared<const Effect>(Effect{std::move(effect), build}));
        }
    }
}

std::map<std::string, EffectPtr> Catalog::pluginEffects(std::vector<Skipped>& skipped) const {
    std::map<std::string, EffectPtr> byId;
    for (const Path& path : order_) {
        const Plugin& plugin = *plugins_.at(path);
        if (!plugin.problem.empty()) {
            skipped.push_back(
                {path, plugin.problem + (plugin.reader.build ? "; its last good build stays" : "")});
        }
        for (const EffectPtr& effect : plugin.effects) {
            const auto [holder, added] = byId.emplace(effect->descriptor.id, effect);
            // A plugin that is named by its path replaces the installed one.
            if (!added && !isNamed(holder->second->plugin->path)) {
                skipped.push_back({path, "the id " + inQuotes(holder->first) + " is taken by " +
                                             holder->second->plugin->path.string()});
            }
        }
    }
    return byId;
}

void Catalog::gather() {
    std::vector<Skipped> skipped;
    std::map<std::string, EffectPtr> byId = pluginEffects(skipped);
    for (const EffectPtr& effect : files_->effects()) {
        byId.emplace(effect->descriptor.id, effect);
    }
    for (const Skipped& each : skipped) {
        const auto same = [&](const Skipped& old) {
            return old.file == each.file && old.reason == each.reason;
        };
        // Whoever named a file asks effectsIn() about it, and reports the answer.
        const bool asked = isNamed(each.file) && !watcher_;
        if (std::ranges::none_of(skipped_, same) && !asked && !quiet_) {
            logLine("skipped " + each.file.string() + ": " + each.reason);
        }
    }
    skipped_ = std::move(skipped);
    std::vector<EffectPtr> effects(byId.size());
    std::ranges::transform(byId, effects.begin(), [](const auto& entry) { return entry.second; });
    const std::map<Path, std::string> errors = files_->errors();
    const bool otherErrors = std::exchange(errors_, errors) != errors;
    if (std::exchange(effects_, effects) != effects || otherErrors) {
        changed.notify();
    }
}

void Catalog::probe(const std::function<void()>& done) {
    const bool gl = std::ranges::any_of(
        effects_, [](const auto& each) { return each->descriptor.kind == FrameKind::gl; });
    probe_ =
        probeMachine(runners_, {gl}, [this, done](const wire::Probed& probed, const std::string& problem) {
            probe_.reset();
            if (problem.empty()) {
                warnOfGap(probed);
            }
            if (std::exchange(glProblem_, problem) != problem) {
                changed.notify();
            }
            scheduleRetry();
            done();
        });
}

void Catalog::warnOfGap(const wire::Probed& sandbox) {
    const std::string gap = runners_.debug || quiet_ ? "" : sandboxGap(sandbox);
    if (!gap.empty() && !std::exchange(warnedOfGap_, true)) {
        logLine(gap);
    }
}

wire::Reads Catalog::effectFileTypes() const {
    std::set<std::string> files;
    std::set<std::string> companions;
    for (const FileReader& reader : readers()) {
        files.insert(reader.reads.fileTypes.begin(), reader.reads.fileTypes.end());
        companions.insert(reader.reads.companionTypes.begin(), reader.reads.companionTypes.end());
    }
    return {{files.begin(), files.end()}, {companions.begin(), companions.end()}};
}

std::string Catalog::error(const Effect& effect) const {
    const auto found = errors_.find(effect.plugin->path);
    return found == errors_.end() ? "" : found->second;
}

void Catalog::keepLastGoodFilesIn(const Path& folder) { files_->keepLastGoodIn(folder); }

void Catalog::checkFile(const Path& file, const std::function<void(const std::string&)>& done) {
    files_->check(file, done);
}

bool Catalog::isMedia(const Effect& effect) const {
    return effect.plugin->source && effect.plugin->path.parent_path() == places_.media;
}

bool Catalog::noteFailure(const Effect& effect, const RunnerFailure& failure) {
    if (failure.cause != RunnerFailure::Cause::machine) {
        files_->checkAfterFailure(effect);
    }
    return EffectRegistry::noteFailure(effect, failure);
}

void Catalog::clearFailures(const Effect& effect) {
    files_->retry(effect);
    EffectRegistry::clearFailures(effect);
}

RunnerStarter Catalog::runnerStarter() const {
    return [this](const Effect& effect, RunnerLink::Listener listener) {
        return processStarter(runners_)(effect, std::move(listener));
    };
}

std::vector<EffectPtr> Catalog::effectsIn(const Path& file) const {
    std::vector<EffectPtr> offered = offeredBy(file);
    if (!offered.empty()) {
        return offered;
    }
    const auto found = plugins_.find(file);
    const Plugin* plugin = found == plugins_.end() ? nullptr : found->second.get();
    if (plugin == nullptr || plugin->scanner) {
        throw Failure::effect(file.string() + ": it has not been scanned yet");
    }
    if (!plugin->problem.empty()) {
        throw Failure::effect(file.string() + ": " + plugin->problem);
    }
    throw Failure::invalid(file.string() + " has no effect of its own: name a file of one of its types (" +
                           joined(plugin->reader.reads.fileTypes) + "), and give --plugin-dir " +
                           file.parent_path().string());
}

std::vector<EffectPtr> Catalog::offeredBy(const Path& file) const {
    if (const EffectFile* effectFile = files_->find(file); effectFile != nullptr && effectFile->effect()) {
        return {effectFile->effect()};
    }
    const auto plugin = plugins_.find(file);
    return plugin == plugins_.end() ? std::vector<EffectPtr>() : plugin->second->effects;
}

} // namespace glow
