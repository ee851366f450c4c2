#include "host/effect_file.hpp"

#include "host/running_effect.hpp"

namespace glow {
namespace {

constexpr Size trialSize{64, 36};

EffectPtr underId(const std::string& id, Effect effect) {
    effect.descriptor.id = id;
    return std::make_shared<const Effect>(std::move(effect));
}

} // namespace

EffectFile::EffectFile(Path path, const Shared& shared) : path_(std::move(path)), shared_(shared) {}

EffectFile::~EffectFile() = default;

void EffectFile::setId(const std::string& id) {
    if (std::exchange(id_, id) != id && offered_) {
        offered_ = underId(id_, *offered_);
    }
}

void EffectFile::expect(const FileReader& reader, Method method) {
    scanner_.reset();
    trial_.reset();
    reader_ = reader;
    due_ = method;
}

void EffectFile::examine() {
    Method method = std::exchange(due_, {}).value_or(Method());
    method.tryOut =
        method.tryOut || lastGood().exists(); // it was broken, perhaps in a way that only drawing shows
    const auto sourceFrom = [this](EffectSource::Parts parts) {
        return std::make_shared<EffectSource>(path_, reader_.reads.companionTypes, shared_.listings,
                                              std::move(parts));
    };
    if (auto cached = method.afresh ? std::nullopt : shared_.cache.find(path_, reader_.build->stamp)) {
        newest_ = sourceFrom(std::move(cached->parts));
        if (newest_->changes().empty()) {
            described(std::move(cached->result), method);
            return;
        }
    }
    newest_ = sourceFrom({});
    try {
        newest_->bytes();
        scanner_ = describeFile(
            shared_.runners.confined(), reader_.build->file(), newest_, [this, method](ScanResult result) {
                scanner_.reset();
                if (!result.transient) {
                    shared_.cache.store(path_, reader_.build->stamp, result, newest_->parts());
                }
                described(std::move(result), method);
            });
    } catch (const Failure& failure) {
        reject(failure.what());
    }
}

void EffectFile::described(ScanResult result, Method method) {
    newest_->holdSmallParts();
    if (result.effects.empty()) {
        reject(result.problem, result.transient);
        return;
    }
    const EffectPtr effect = underId(
        id_, {std::move(result.effects.front()), std::make_shared<PluginBuild>(newest_, reader_.build)});
    if (!method.tryOut) {
        accept(effect, false);
        return;
    }
    tryOut(effect, [this, effect](const RunnerFailure& failure) {
        if (failure.reason.empty()) {
            accept(effect, true);
        } else {
            reject(failure.reason, failure.transient());
        }
    });
}

void EffectFile::tryOut(const EffectPtr& effect, const std::function<void(const RunnerFailure&)>& done) {
    const auto death = std::make_shared<RunnerFailure>(); // its reason, without the words round it
    const auto end = [this, done, death](const Outcome& outcome) {
        trial_.reset();
        done(outcome && death->reason.empty() ? RunnerFailure{outcome->what()} : *death);
    };
    trial_ = std::make_unique<RunningEffect>(
        shared_.runners.confined(),
        RunningEffect::Setup{.effect = effect,
                             .seed = 1,
                             .output = OutputFormat::forPixels(trialSize),
                             .startDeadline = deadline::unattended},
        RunningEffect::Listener{[death](const RunnerFailure& failure) { *death = failure; }});
    trial_->start([this, end](const Outcome& started) {
        if (started) {
            end(started);
        } else {
            trial_->draw([end](const Rect& /*changed*/, const Outcome& drawn) { end(drawn); });
        }
    });
}

void EffectFile::accept(EffectPtr effect, bool proven) {
    offered_ = effect->descriptor.id == id_ ? std::move(effect) : underId(id_, *effect);
    proven_ = proven;
    lastGood().remove();
    error_.clear();
    errorIsNew_ = false;
    transient_ = false;
    shared_.finished();
}

void EffectFile::reject(const std::string& reason, bool transient) {
    const std::string name = newest_->name();
    const std::string before =
        std::exchange(error_, reason.find(name) == std::string::npos ? name + ": " + reason : reason);
    errorIsNew_ = !(transient && error_ == before);
    transient_ = transient;
    if (offered_ && offered_->descriptor.flaw.empty()) {
        lastGood().keep(*offered_->plugin->source);
    } else {
        const Descriptor placeholder{.id = id_, .name = Path(name).stem(), .flaw = error_};
        offered_ = underId(id_, {placeholder, std::make_shared<PluginBuild>(newest_, reader_.build)});
        recallLastGood();
    }
    shared_.finished();
}

void EffectFile::recallLastGood() {
    EffectSource::Parts parts = lastGood().read();
    if (parts.empty()) {
        return;
    }
    const auto source = std::make_shared<EffectSource>(path_, reader_.reads.companionTypes, shared_.listings,
                                                       std::move(parts));
    scanner_ = describeFile(
        shared_.runners.confined(), reader_.build->file(), source, [this, source](ScanResult result) {
            scanner_.reset();
            if (!result.effects.empty()) {
                source->holdSmallParts();
                offered_ = underId(id_, {std::move(result.effects.front()),
                                         std::make_shared<PluginBuild>(source, reader_.build)});
                proven_ = true;
                logLine(error_ + "\nidleglow: the last good version of " + id_ + " stays");
            }
            errorIsNew_ = false;
            transient_ = transient_ || result.transient;
            shared_.finished();
        });
}

void EffectFile::checkAfterFailure() {
    if (proven_ || due() || examining() || !offered_ || !offered_->descriptor.flaw.empty()) {
        return;
    }
    tryOut(offered_, [this](const RunnerFailure& failure) {
        proven_ = failure.reason.empty();
        if (proven_ || failure.cause == RunnerFailure::Cause::machine) {
            shared_.finished();
            return;
        }
        offered_.reset();
        reject(error_.empty() ? failure.reason : std::string(error_), failure.transient());
        errorIsNew_ = false; // whoever ran it was told
    });
}

void EffectFile::retry() {
    if (!error_.empty()) {
        expect(reader_, {true, true});
    }
}

} // namespace glow
