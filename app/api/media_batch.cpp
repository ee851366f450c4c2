#include "api/media_batch.hpp"

#include "base/text.hpp"
#include "host/running_effect.hpp"
#include "host/sound_file.hpp"
#include "model/param_values.hpp"
#include "store/companions.hpp"

#include <algorithm>
#include <set>

namespace glow {
namespace {

constexpr std::size_t maxBatchFiles = 300;

bool mayGoWith(const Path& file, const Path& companion, const MediaKinds& kinds) {
    return companion != file &&
           std::ranges::count(kinds.of(file).companionTypes, fileType(companion.native())) > 0;
}

} // namespace

std::vector<Path> companionsAmong(const Path& file, const std::vector<Path>& candidates,
                                  const MediaKinds& kinds) {
    std::vector<Path> fitting = candidates;
    std::erase_if(fitting, [&](const Path& each) { return !mayGoWith(file, each, kinds); });
    std::vector<Path> found = filesNamedBy(file, fitting);
    if (!kinds.of(file).isShader()) {
        return found;
    }
    for (const Path& each : fitting) {
        if (each.stem() == file.stem() && !kinds.of(each).usable() &&
            std::ranges::count(found, each.filename(), &Path::filename) == 0) {
            found.push_back(each);
        }
    }
    return found;
}

MediaBatch::MediaBatch(const AppContext& app, MediaKinds kinds, Path folder)
    : app_(app), kinds_(std::move(kinds)), folder_(std::move(folder)) {}

MediaBatch::~MediaBatch() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
}

void MediaBatch::add(const std::string& into, const Done& done) {
    sort(into);
    checkFrom(0, done);
}

/// A companion that was not uploaded comes from the item's earlier version, or else from the library.
void MediaBatch::gather(const Path& file, std::vector<Path> companions, Media::Clash clash) {
    std::vector<Path> candidates = companions;
    if (clash == Media::Clash::retireTheOld) {
        std::ranges::copy(app_.media.companionsOf(file.filename()), std::back_inserter(candidates));
    }
    std::ranges::copy(filesIn(folder_.parent_path()), std::back_inserter(candidates));
    std::ranges::copy(companionsAmong(file, candidates, kinds_), std::back_inserter(companions));
    companions.push_back(file);
    const Path own = folder_ / ("." + std::to_string(items_.size()));
    linkInto(own, companions);
    items_.push_back({own / file.filename(), clash});
}

void MediaBatch::sort(const std::string& into) {
    const std::vector<Path> files = filesIn(folder_);
    if (files.empty() || files.size() > maxBatchFiles) {
        throw Failure::invalid("a batch takes 1 to 300 files, and lasts an hour");
    }
    std::vector<Path> leading = files;
    std::erase_if(leading, [&](const Path& each) { return kinds_.of(each).companionTypes.empty(); });
    if (!into.empty()) {
        leading = {app_.media.find(into).path};
    }
    std::set<Path> placed(leading.begin(), leading.end());
    for (const Path& file : leading) {
        std::vector<Path> companions = files;
        std::erase_if(companions, [&](const Path& each) { return !mayGoWith(file, each, kinds_); });
        if (into.empty()) {
            // A picture that no model or shader names becomes an item of its own.
            const std::vector<Path> named = companionsAmong(file, companions, kinds_);
            std::erase_if(companions, [&](const Path& each) {
                return std::ranges::count(named, each) == 0 &&
                       (leading.size() > 1 || kinds_.of(each).usable());
            });
        }
        placed.insert(companions.begin(), companions.end());
        // A shader is a new version of the effect of its name.
        const bool replaces = !into.empty() || kinds_.of(file).isShader();
        gather(file, companions, replaces ? Media::Clash::retireTheOld : Media::Clash::numberTheNew);
    }
    for (const Path& file : files) {
        if (!placed.contains(file) && (!into.empty() || !kinds_.of(file).usable())) {
            throw Failure::refused(
                inQuotes(file.filename().string()) +
                (into.empty()
                     ? " is of no use by itself; choose it along with the model or the shader that names it"
                     : " is not of a type that goes with " + inQuotes(into)));
        }
        if (!placed.contains(file)) {
            gather(file, {}, Media::Clash::numberTheNew);
        }
    }
}

void MediaBatch::checkFrom(std::size_t index, const Done& done) {
    try {
        if (index < items_.size()) {
            check(items_[index].file, [this, index, done](const Outcome& outcome) {
                if (outcome) {
                    done(outcome);
                } else {
                    checkFrom(index + 1, done);
                }
            });
            return;
        }
        adoptAll();
    } catch (const Failure& failure) {
        done(failure);
        return;
    }
    done({});
}

void MediaBatch::check(const Path& file, const Done& done) {
    const MediaKind& kind = kinds_.of(file);
    const std::string name = file.filename();
    if (kind.isShader()) {
        app_.catalog.checkFile(file, [done](const std::string& error) {
            done(error.empty() ? Outcome() : Failure::refused(error));
        });
        return;
    }
    if (!kind.effect) {
        SoundFile::check(app_.catalog.runners(), file, done);
        return;
    }
    trial_ = std::make_unique<RunningEffect>(
        app_.catalog.runners().confined(),
        RunningEffect::Setup{.effect = kind.effect,
                             .values = {{kind.param, FileRef{name, file, true}}},
                             .output = OutputFormat::forPixels({64, 36})},
        RunningEffect::Listener{});
    trial_->start([this, param = kind.param, name, done](const Outcome& outcome) {
        for (const auto& entry : trial_->warnings()) {
            std::ranges::copy(entry.second, std::back_inserter(warnings));
        }
        trial_.reset();
        if (outcome && outcome->kind == Failure::Kind::refused) {
            done(Failure::refused(std::string(outcome->what()).substr(param.size() + 2)));
        } else {
            done(outcome ? outcome->within("cannot use " + inQuotes(name)) : outcome);
        }
    });
}

void MediaBatch::adoptAll() {
    for (const Item& item : items_) {
        std::vector<Path> companions = filesIn(item.file.parent_path());
        std::erase(companions, item.file);
        ids.push_back(app_.media.adopt(item.file, item.file.filename(), item.clash, companions));
    }
}

} // namespace glow
