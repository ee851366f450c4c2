// Which outputs to switch on and off as screens come and go, where no desktop does it.
#pragma once

#include "model/frame.hpp"

#include <map>
#include <optional>
#include <set>

namespace glow {

struct OutputMode {
    std::uint32_t id = 0;
    Size size;
};

struct OutputSetting {
    std::uint32_t controller = 0; ///< its CRTC
    std::uint32_t mode = 0;
    Rect place;
    std::uint16_t rotation = 1; ///< RandR's bits
    bool operator==(const OutputSetting&) const = default;
};

struct VideoOutput {
    std::uint32_t id = 0;
    bool connected = false;
    std::vector<OutputMode> modes; ///< the preferred one first
    std::vector<std::uint32_t> controllers;
    std::optional<OutputSetting> setting; ///< while it is on
};

class OutputPlanner {
public:
    /// The outputs as they should be. One that returns gets its old setting if it can, and a new one goes to
    /// the right. One that was connected and off from the start stays off, unless none is on.
    std::vector<VideoOutput> plan(std::vector<VideoOutput> outputs, Size largest);

private:
    std::optional<OutputSetting> settingFor(const VideoOutput& output,
                                            const std::vector<VideoOutput>& outputs, Size largest) const;

    bool begun_ = false;
    std::set<std::uint32_t> leftOff_;
    std::map<std::uint32_t, OutputSetting> last_;
};

/// From the origin to the far corner of those that are on.
Size extentOf(const std::vector<VideoOutput>& outputs);

} // namespace glow
