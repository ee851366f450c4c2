// What plugins and files declared when they were last scanned, so that an unchanged one is not started again.
#pragma once

#include "host/scan.hpp"

namespace glow {

/// It is only a cache: any trouble with its files makes a miss.
class ScanCache {
public:
    struct Entry {
        ScanResult result;
        EffectSource::Parts parts; ///< of a file that is an effect; the caller checks their stamps
    };

    /// `version` must change whenever a scan could give another answer for the same plugin.
    ScanCache(Path folder, std::string version) : folder_(std::move(folder)), version_(std::move(version)) {}

    /// `stamp` is that of the plugin: the one that is the file, or the one that reads it.
    std::optional<Entry> find(const Path& file, const std::string& stamp) const;
    /// A problem is kept for only a while, since it may have been the machine's.
    void store(const Path& file, const std::string& stamp, const ScanResult& result,
               const EffectSource::Parts& parts = {}) const;
    void forget(const Path& file) const;

private:
    Path fileFor(const Path& file) const;

    Path folder_;
    std::string version_;
};

} // namespace glow
