// Tells the host which callback a crash happened in.
#pragma once

#include <string>

namespace glow {

/// From here on a crash first sends the CrashSite that stands, if one does. A signal that something else
/// handles already, such as a sanitizer, is left to that.
void reportCrashSites();

/// Stands for the length of one callback. They do not nest.
class CrashSite {
public:
    /// `given` is what the callback was called with, if that helps to find the fault.
    explicit CrashSite(const std::string& callback, const std::string& given = {});
    ~CrashSite();
    CrashSite(const CrashSite&) = delete;
    CrashSite& operator=(const CrashSite&) = delete;
};

} // namespace glow
