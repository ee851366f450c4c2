#include "transports/web/lan_address.hpp"

#include "base/files.hpp"

#include <QFile>
#include <QNetworkInterface>

#include <algorithm>
#include <array>

namespace glow {
namespace {

bool isVirtualNetwork(const NetworkAddress& each) {
    // "br0" is not here: it is usually the machine's real LAN, while Docker's bridges are "br-" and a hash.
    constexpr std::array<std::string_view, 19> prefixes{
        "docker", "br-",     "veth", "virbr", "vmnet", "vboxnet", "lxc",       "lxd", "incus",   "cni",
        "podman", "flannel", "cali", "tun",   "tap",   "wg",      "tailscale", "zt",  "nordlynx"};
    return each.pointToPoint || std::ranges::any_of(prefixes, [&](std::string_view prefix) {
               return each.interface.starts_with(prefix);
           });
}

} // namespace

std::vector<NetworkAddress> networkAddresses() {
    QFile routeFile(QStringLiteral("/proc/net/route"));
    const QByteArray routes = routeFile.open(QIODevice::ReadOnly) ? routeFile.readAll() : QByteArray();
    std::vector<NetworkAddress> addresses;
    for (const QNetworkInterface& interface : QNetworkInterface::allInterfaces()) {
        const auto flags = interface.flags();
        const std::string name = interface.name().toStdString();
        for (const QNetworkAddressEntry& entry : interface.addressEntries()) {
            if (flags.testFlag(QNetworkInterface::IsRunning) && !entry.ip().isLoopback() &&
                entry.ip().protocol() == QAbstractSocket::IPv4Protocol) {
                addresses.push_back({name, entry.ip().toString().toStdString(),
                                     isOnDisk("/sys/class/net/" + name + "/device"),
                                     flags.testFlag(QNetworkInterface::IsPointToPoint),
                                     routes.contains(("\n" + name + "\t00000000\t").c_str())});
            }
        }
    }
    return addresses;
}

std::optional<std::string> chooseLanAddress(const std::vector<NetworkAddress>& addresses) {
    std::vector<NetworkAddress> real = addresses;
    std::erase_if(real, isVirtualNetwork);
    const auto best = std::ranges::max_element(real, {}, [](const NetworkAddress& each) {
        return std::tuple(!each.address.starts_with("169.254."), each.defaultRoute, each.hardware);
    });
    return best == real.end() ? std::nullopt : std::optional(best->address);
}

} // namespace glow
