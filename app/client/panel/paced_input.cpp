#include "client/panel/paced_input.hpp"

namespace glow {

PacedInput::PacedInput(CommandSink& show) : show_(show) {
    frame_.setSingleShot(true);
    frame_.setInterval(std::chrono::milliseconds(16));
    frame_.callOnTimeout([this] { flush(); });
}

void PacedInput::call(const std::string& method, const Json& params, Answer answer) {
    if (!answer && method == "input.wheel") {
        notches_ += params.at("notches").get<double>();
    } else if (!answer && method == "input.pointer" && params.at("phase") == "move") {
        moves_[params.at("id").get<int>()] = params;
    } else {
        flush();
        show_.call(method, params, std::move(answer));
    }
    if (!frame_.isActive()) {
        flush();
    }
}

void PacedInput::flush() {
    if (moves_.empty() && notches_ == 0) {
        return;
    }
    frame_.start();
    for (const auto& entry : std::exchange(moves_, {})) {
        show_.call("input.pointer", entry.second, {});
    }
    if (const double notches = std::exchange(notches_, 0); notches != 0) {
        show_.call("input.wheel", {{"notches", std::clamp(notches, -100.0, 100.0)}}, {});
    }
}

} // namespace glow
