#include "runner/source_services.hpp"

#include "base/failure.hpp"

#include <climits>

namespace glow {

SourceServices::SourceServices(HostLink& link, std::string fileName)
    : link_(link), fileName_(std::move(fileName)), host_(link, 0, nullptr) {
    table_.size = sizeof table_;
    table_.data = this;
    table_.name = fileName_.c_str();
    table_.open = [](const ig_source* source, const char* companion, ig_error* error) {
        try {
            return of(source).open(orEmpty(companion));
        } catch (const std::exception& failure) {
            ig_fail(error, failure.what());
            return -1;
        }
    };
    table_.start_gl = [](const ig_source* source, ig_error* error) {
        try {
            of(source).startGl();
            return true;
        } catch (const std::exception& failure) {
            return ig_fail(error, failure.what());
        }
    };
}

LoadedEffect SourceServices::describe(const LoadedPlugin& plugin, const std::string& id) {
    if (plugin.describe == nullptr) {
        throw Failure::effect("its plugin no longer turns files into effects");
    }
    Reason reason;
    const ig_effect* theirs = plugin.describe(&table_, host_.table(), reason.slot());
    described_ = true;
    if (theirs == nullptr) {
        throw Failure::effect(reason.text());
    }
    return loadFileEffect(*theirs, id, fileName_);
}

int SourceServices::open(const std::string& companion) {
    if (std::this_thread::get_id() != callbackThread_) {
        throw Failure::effect("ig_source.open was called from a thread other than the callback's");
    }
    return link_.obtain(wire::WantSource{companion.substr(0, PATH_MAX)}).release();
}

void SourceServices::startGl() {
    if (described_) {
        throw Failure::effect(
            "start_gl is only for describe; a gl effect's callbacks have a context already");
    }
    if (!gl_) {
        host_.offerGl(gl_.emplace());
    }
}

} // namespace glow
