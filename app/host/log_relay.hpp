// Passes a plugin's output on to our log, under its name and within a budget.
#pragma once

#include <string>

namespace glow {

class LogRelay {
public:
    static constexpr int burstLines = 200;
    static constexpr std::size_t maxLineBytes = 1000;

    explicit LogRelay(std::string name) : name_(std::move(name)) {}
    LogRelay(const LogRelay&) = delete;
    ~LogRelay();

    void take(std::string_view output);
    /// True while lines are being dropped.
    bool flooded() const { return budget_ == 0; }
    void allowMore(int lines);

private:
    void endLine();

    std::string name_;
    std::string line_;
    int budget_ = burstLines;
    bool warned_ = false;
};

} // namespace glow
