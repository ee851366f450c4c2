// The power of this session's screens.
#pragma once

#include <memory>

namespace glow {

class Monitors {
public:
    enum class Awake { all, some, none };

    virtual ~Monitors() = default;
    virtual Awake awake() = 0;
    virtual void setPowered(bool powered) = 0;
};

/// Null if the session has no way to power its screens down, as cage has none.
std::unique_ptr<Monitors> openMonitors();

} // namespace glow
