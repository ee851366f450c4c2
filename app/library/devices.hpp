// The lasting tokens: paired devices, and printed invitations for guests. Only their hashes are kept.
#pragma once

#include "library/stored_file.hpp"

namespace glow {

struct Device {
    std::string id;
    std::string name;
    std::string hash;
    std::string created; ///< ISO 8601, in UTC
    bool invitation = false;
};

class Devices {
public:
    static constexpr std::size_t maxCount = 500;

    explicit Devices(const Path& file);

    const std::vector<Device>& all() const { return devices_; }
    /// Null if no token has this hash.
    const Device* withHash(const std::string& hash) const;

    /// Each throws, and changes nothing, if the file cannot be saved.
    Device add(const std::string& name, const std::string& token, bool invitation);
    Device revoke(std::string id);

private:
    /// Also before each change, so that one made by another show is not undone.
    void load();
    void replaceAll(std::vector<Device> devices);

    StoredFile file_;
    std::vector<Device> devices_;
};

} // namespace glow
