// What plugins declared when they were last scanned, so that an unchanged one is not started again.
#pragma once

#include "model/descriptor.hpp"
#include "model/files.hpp"

namespace glow {

/// It is only a cache: any trouble with its files makes a miss.
class ScanCache {
public:
    /// `version` must change whenever a scan could give another answer for the same plugin.
    ScanCache(Path folder, std::string version) : folder_(std::move(folder)), version_(std::move(version)) {}

    std::optional<std::vector<Descriptor>> find(const Path& plugin, const std::string& stamp) const;
    void store(const Path& plugin, const std::string& stamp, const std::vector<Descriptor>& effects) const;

private:
    Path fileFor(const Path& plugin) const;

    Path folder_;
    std::string version_;
};

} // namespace glow
