#include "api/media_kinds.hpp"

#include "base/failure.hpp"
#include "base/text.hpp"
#include "host/sound_file.hpp"
#include "model/param_values.hpp"

#include <idleglow/media.h>

namespace glow {
namespace {

MediaKind kindTakenBy(const EffectPtr& effect, const Param& param, const std::string& type) {
    const auto isAmong = [&](const char* types) { return std::ranges::count(splitAt(types, ','), type) > 0; };
    return {.name = isAmong(IG_PICTURE_TYPES)              ? "picture"
                    : isAmong(IG_VIDEO_TYPES)              ? "video"
                    : type == "milk"                       ? "other"
                    : param.id == effect->descriptor.opens ? "model"
                                                           : "other",
            .companionTypes = param.companionTypes,
            .effect = effect,
            .param = param.id};
}

} // namespace

MediaKinds::MediaKinds(const Catalog& catalog) {
    // Prefer an effect that opens the type, and then one that needs no OpenGL, which starts sooner.
    const auto rank = [](const MediaKind& kind) {
        return std::pair(kind.param == kind.effect->descriptor.opens,
                         kind.effect->descriptor.kind != FrameKind::gl);
    };
    for (const EffectPtr& effect : catalog.effects()) {
        for (const Param& param : effect->descriptor.params) {
            if (param.type != ParamType::file || param.slides) {
                continue;
            }
            for (const std::string& type : param.fileTypes) {
                const MediaKind kind = kindTakenBy(effect, param, type);
                if (MediaKind& best = byType_[type]; !best.effect || rank(kind) > rank(best)) {
                    best = kind;
                }
            }
        }
    }
    for (const std::string& type : soundFileTypes()) {
        byType_[type] = {.name = "sound"};
    }
    const wire::Reads read = catalog.effectFileTypes();
    for (const std::string& type : read.fileTypes) {
        byType_[type] = {.name = "shader", .companionTypes = read.companionTypes};
    }
}

void MediaKinds::prefer(const EffectPtr& effect, const std::string& param) {
    const Param& declared = effect->descriptor.param(param);
    if (declared.type != ParamType::file || declared.slides) {
        throw Failure::invalid("param takes the id of a file parameter");
    }
    for (const std::string& type : declared.fileTypes) {
        byType_[type] = kindTakenBy(effect, declared, type);
    }
}

const MediaKind& MediaKinds::of(const Path& file) const {
    const auto found = byType_.find(fileType(file.native()));
    return found == byType_.end() ? unknown_ : found->second;
}

} // namespace glow
