#include "base/failure.hpp"

#include "base/text.hpp"

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>

namespace glow {
namespace {

constexpr std::array<std::pair<Failure::Kind, int>, 10> errorCodes{{
    {Failure::Kind::invalid, -32602},
    {Failure::Kind::unknownMethod, -32601},
    {Failure::Kind::unauthenticated, -32001},
    {Failure::Kind::forbidden, -32002},
    {Failure::Kind::limit, -32003},
    {Failure::Kind::effect, -32004},
    {Failure::Kind::refused, -32004},
    {Failure::Kind::overtaken, -32005},
    {Failure::Kind::changed, -32006},
    {Failure::Kind::system, -32603},
}};

} // namespace

Failure Failure::fromErrno(const std::string& attempt) {
    return system(attempt + ": " + std::strerror(errno));
}

void throwOutputFailure() {
    if (errno == EPIPE) {
        throw OutputClosed(Failure::Kind::system, "nothing reads standard output any more");
    }
    throw Failure::fromErrno("cannot write to standard output");
}

int Failure::code() const { return errorCodes.at(static_cast<std::size_t>(kind)).second; }

Failure Failure::fromCode(int code, const std::string& message) {
    for (const auto& [why, number] : errorCodes) {
        if (number == code) {
            return {why, message};
        }
    }
    return system(message);
}

void logLine(const std::string& line) {
    const std::string text = "idleglow: " + printable(line, Newlines::keep) + "\n";
    std::fwrite(text.data(), 1, text.size(), stderr);
}

} // namespace glow
