#include "desktop/setup/output_plan.hpp"

#include <algorithm>

namespace glow {
namespace {

bool offersMode(const VideoOutput& output, std::uint32_t mode) {
    return std::ranges::count(output.modes, mode, &OutputMode::id) > 0;
}

bool anySetting(const std::vector<VideoOutput>& outputs, const auto& test) {
    return std::ranges::any_of(outputs,
                               [&](const VideoOutput& each) { return each.setting && test(*each.setting); });
}

} // namespace

Size extentOf(const std::vector<VideoOutput>& outputs) {
    Size extent;
    for (const VideoOutput& output : outputs) {
        if (output.setting) {
            extent = {std::max(extent.width, output.setting->place.right()),
                      std::max(extent.height, output.setting->place.bottom())};
        }
    }
    return extent;
}

std::vector<VideoOutput> OutputPlanner::plan(std::vector<VideoOutput> outputs, Size largest) {
    const bool first = !std::exchange(begun_, true);
    for (VideoOutput& output : outputs) {
        if (output.setting) {
            last_[output.id] = *output.setting;
        }
        if (!output.connected || output.setting) {
            leftOff_.erase(output.id);
        } else if (first) {
            leftOff_.insert(output.id);
        }
        // Another screen may have taken its socket.
        if (output.setting && (!output.connected || !offersMode(output, output.setting->mode))) {
            output.setting.reset();
        }
    }
    const bool dark = extentOf(outputs).width == 0;
    for (const bool known : {true, false}) { // so that a new one takes no old one's place
        for (VideoOutput& output : outputs) {
            if (output.connected && !output.setting && last_.contains(output.id) == known &&
                (dark || !leftOff_.contains(output.id))) {
                output.setting = settingFor(output, outputs, largest);
            }
        }
    }
    return outputs;
}

std::optional<OutputSetting> OutputPlanner::settingFor(const VideoOutput& output,
                                                       const std::vector<VideoOutput>& outputs,
                                                       Size largest) const {
    const auto controller = std::ranges::find_if(output.controllers, [&](std::uint32_t id) {
        return !anySetting(outputs, [&](const OutputSetting& other) { return other.controller == id; });
    });
    if (controller == output.controllers.end()) {
        return std::nullopt;
    }
    if (const auto last = last_.find(output.id);
        last != last_.end() && offersMode(output, last->second.mode)) {
        OutputSetting setting = last->second;
        setting.controller = *controller;
        if (!anySetting(outputs, [&](const OutputSetting& other) {
                return other.place != setting.place && !other.place.intersected(setting.place).empty();
            })) {
            return setting;
        }
    }
    for (const OutputMode& mode : output.modes) {
        const int right = extentOf(outputs).width;
        if (mode.size.width <= largest.width && mode.size.height <= largest.height) {
            const int x = right + mode.size.width <= largest.width ? right : 0;
            return OutputSetting{*controller, mode.id, {x, 0, mode.size.width, mode.size.height}};
        }
    }
    return std::nullopt;
}

} // namespace glow
