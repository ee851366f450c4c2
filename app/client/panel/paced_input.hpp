// Keeps a fast mouse within the number of requests that a show allows.
#pragma once

#include "model/command_sink.hpp"
#include "model/json.hpp"

#include <QTimer>

namespace glow {

/// Sends each pointer's latest move, and the sum of the wheel's turns, once a frame. Anything else goes at
/// once, behind what was waiting.
class PacedInput : public CommandSink {
public:
    explicit PacedInput(CommandSink& show);

    void call(const std::string& method, const Json& params, Answer answer) override;

private:
    void flush();

    CommandSink& show_;
    std::map<int, Json> moves_;
    double notches_ = 0;
    QTimer frame_;
};

} // namespace glow
