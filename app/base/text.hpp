// Text from users, files and plugins: decoding it, showing it safely, and reading numbers in any locale.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace glow {

/// Takes one code point off the front of `text`, which is not empty. A bad byte gives nothing.
std::optional<char32_t> takeCodePoint(std::string_view& text);
void appendUtf8(std::string& text, char32_t point);
bool isUtf8(std::string_view text);

/// True for what could steer a terminal or reorder a line: C0, C1, separators and direction overrides.
bool isControl(char32_t point);

enum class Newlines { replace, keep };

/// Valid UTF-8 with no control characters.
std::string printable(std::string_view text, Newlines newlines = Newlines::replace);

/// Printable, and cut to `bytes` with an ellipsis.
std::string clipped(std::string_view text, std::size_t bytes, Newlines newlines = Newlines::replace);

/// For a message: printable, short, and in quotation marks.
std::string inQuotes(std::string_view text);

/// The SDK's decodeText(), which throws a Failure.
std::string decodeTextFile(std::string bytes);

std::string lowerCase(std::string_view text);
std::string_view trimmed(std::string_view text);
std::vector<std::string> splitAt(std::string_view text, char separator);
std::string joined(const std::vector<std::string>& parts, std::string_view separator = ", ");

/// As "127.0.0.1:80", or "[::1]:80".
std::string hostAndPort(const std::string& host, int port);
/// Digits that tell one version of some text from another. It is not for secrets.
std::string shortHash(const std::string& text);

/// A finite number with a decimal point, and nothing else.
std::optional<double> parseNumber(std::string_view text);
/// The shortest text that reads back as the same number.
std::string formatNumber(double number);

/// A length of time: "90", "90s", "5m", "1h30m" or "1.5 hours".
std::optional<double> parseSeconds(std::string_view text);
/// As "1h30m".
std::string formatSeconds(double seconds);
/// For a message: what parseSeconds() takes, within these limits.
std::string timesFrom(double minSeconds, double maxSeconds);

/// Where `name` is among `known`. If it is not, throws unknownName().
std::size_t indexOfName(std::string_view what, std::string_view name, const std::vector<std::string>& known);
/// "unknown `what` "x"; did you mean "y"?", and the known names if they are few.
std::string unknownName(std::string_view what, std::string_view name, const std::vector<std::string>& known);

} // namespace glow
