// How far long work has come, on standard error if that is a terminal.
#pragma once

#include <chrono>
#include <string>

namespace glow {

/// Such as "Rendering [####------]  40%  12s left", in at most `columns`.
std::string progressLine(const std::string& what, double share, double secondsTaken, int columns);

/// It takes its line away when it goes.
class ProgressBar {
public:
    ProgressBar() = default;
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar();

    /// Another `what` starts the clock again.
    void show(const std::string& what, double share);

private:
    void draw(std::string line);

    std::string what_;
    std::chrono::steady_clock::time_point started_;
    std::chrono::steady_clock::time_point drawn_;
    std::size_t width_ = 0;
};

} // namespace glow
