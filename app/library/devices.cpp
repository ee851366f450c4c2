#include "library/devices.hpp"

#include "library/tokens.hpp"
#include "model/failure.hpp"
#include "model/json.hpp"
#include "model/text.hpp"

#include <QDateTime>

namespace glow {
namespace {

constexpr int devicesFormat = 1;

} // namespace

Devices::Devices(const Path& file) : file_(file, devicesFormat) { load(); }

void Devices::load() {
    file_.load([this](const Json& stored) {
        devices_.clear();
        for (const Json& each : stored.at("devices")) {
            devices_.push_back({each.at("id"), each.at("name"), each.at("sha256"), each.at("created"),
                                each.at("role") != "owner"});
        }
    });
}

const Device* Devices::withHash(const std::string& hash) const {
    const Device* found = nullptr;
    for (const Device& device : devices_) {
        found = sameHash(device.hash, hash) ? &device : found;
    }
    return found;
}

Device Devices::add(const std::string& name, const std::string& token, bool invitation) {
    load();
    if (devices_.size() >= maxCount) {
        throw Failure::limit("500 devices and invitations are stored already; revoke some first");
    }
    std::vector<Device> more = devices_;
    more.push_back({hashToken(newToken()).substr(0, 8), name, hashToken(token),
                    QDateTime::currentDateTimeUtc().toString(Qt::ISODate).toStdString(), invitation});
    replaceAll(more);
    return devices_.back();
}

Device
Devices::revoke(std::string id) { // NOLINT(performance-unnecessary-value-param): it may be a device's own
    load();
    std::vector<Device> fewer = devices_;
    const auto found = std::ranges::find(fewer, id, &Device::id);
    if (found == fewer.end()) {
        throw Failure::invalid("id: no device or invitation has the id " + inQuotes(id));
    }
    Device revoked = *found;
    fewer.erase(found);
    replaceAll(fewer);
    return revoked;
}

void Devices::replaceAll(std::vector<Device> devices) {
    Json list = Json::array();
    for (const Device& each : devices) {
        list.push_back({{"id", each.id},
                        {"name", each.name},
                        {"sha256", each.hash},
                        {"created", each.created},
                        {"role", each.invitation ? "guest" : "owner"}});
    }
    file_.save({{"devices", list}});
    devices_ = std::move(devices);
}

} // namespace glow
