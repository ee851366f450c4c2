// The one way that anything here fails.
#pragma once

#include <functional>
#include <optional>
#include <stdexcept>
#include <string>

namespace glow {

/// Thrown, or passed to a callback. Its message names the cause, and the fix if there is one.
class Failure : public std::runtime_error {
public:
    /// Decides the protocol's error code, and the exit status.
    enum class Kind {
        invalid,
        unknownMethod,
        unauthenticated,
        forbidden,
        limit,
        effect,
        refused,
        overtaken,
        changed,
        system
    };

    Failure(Kind why, const std::string& message) : std::runtime_error(message), kind(why) {}

    static Failure invalid(const std::string& message) { return {Kind::invalid, message}; }
    static Failure forbidden(const std::string& message) { return {Kind::forbidden, message}; }
    static Failure limit(const std::string& message) { return {Kind::limit, message}; }
    static Failure effect(const std::string& message) { return {Kind::effect, message}; }
    /// A value was well formed, and could not be used: a broken file, say.
    static Failure refused(const std::string& message) { return {Kind::refused, message}; }
    /// A later request took its place.
    static Failure overtaken(const std::string& message) { return {Kind::overtaken, message}; }
    /// What a request was meant for is no longer there.
    static Failure changed(const std::string& message) { return {Kind::changed, message}; }
    static Failure system(const std::string& message) { return {Kind::system, message}; }
    /// "`attempt`: " and the text of errno.
    static Failure fromErrno(const std::string& attempt);

    /// The same failure, with "`context`: " before its message.
    Failure within(const std::string& context) const { return {kind, context + ": " + what()}; }

    /// The JSON-RPC error code, and back.
    int code() const;
    static Failure fromCode(int code, const std::string& message);

    int exitStatus() const { return kind == Kind::invalid || kind == Kind::unknownMethod ? 2 : 1; }

    Kind kind;
};

/// The program that was reading standard output has ended, as `head` does.
struct OutputClosed : Failure {
    using Failure::Failure;
};

/// For a write to standard output that has just failed.
[[noreturn]] void throwOutputFailure();

/// How asynchronous work ended: empty for success.
using Outcome = std::optional<Failure>;
using Done = std::function<void(const Outcome&)>;

/// Writes one line to standard error, with any control characters made harmless.
void logLine(const std::string& line);

} // namespace glow
