#include "base/text.hpp"

#include "base/failure.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <idleglow/cpp/text.hpp>
#include <map>
#include <numeric>

namespace glow {
namespace {

constexpr char32_t replacementCharacter = 0xFFFD;

std::size_t editDistance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j < row.size(); ++j) {
            const std::size_t swapped = diagonal + (letter == b[j - 1] ? 0 : 1);
            diagonal = row[j];
            row[j] = std::min({swapped, row[j] + 1, row[j - 1] + 1});
        }
    }
    return row.back();
}

} // namespace

std::optional<char32_t> takeCodePoint(std::string_view& text) {
    const auto lead = static_cast<unsigned char>(text.front());
    text.remove_prefix(1);
    if (lead < 0x80) {
        return lead;
    }
    const std::size_t more = lead >= 0xF0 ? 3 : lead >= 0xE0 ? 2 : 1;
    if (lead < 0xC2 || lead > 0xF4 || text.size() < more) {
        return std::nullopt;
    }
    char32_t point = lead & (0x3F >> more);
    for (std::size_t index = 0; index < more; ++index) {
        if ((text[index] & 0xC0) != 0x80) {
            return std::nullopt;
        }
        point = point << 6 | (text[index] & 0x3F);
    }
    constexpr std::array<char32_t, 4> least{0, 0x80, 0x800, 0x10000};
    if (point < least[more] || point > 0x10FFFF || (point & ~0x7FFU) == 0xD800) {
        return std::nullopt;
    }
    text.remove_prefix(more);
    return point;
}

void appendUtf8(std::string& text, char32_t point) {
    const int more = point < 0x80 ? 0 : point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
    constexpr std::array<char32_t, 4> lead{0, 0xC0, 0xE0, 0xF0};
    text += static_cast<char>(lead[more] | point >> 6 * more);
    for (int index = more - 1; index >= 0; --index) {
        text += static_cast<char>(0x80 | (point >> 6 * index & 0x3F));
    }
}

bool isUtf8(std::string_view text) {
    while (!text.empty()) {
        if (!takeCodePoint(text)) {
            return false;
        }
    }
    return true;
}

bool isControl(char32_t point) {
    return point < 0x20 || (point >= 0x7F && point < 0xA0) || (point >= 0x2028 && point <= 0x202E) ||
           (point >= 0x2066 && point <= 0x2069);
}

std::string printable(std::string_view text, Newlines newlines) {
    std::string result;
    while (!text.empty()) {
        const char32_t point = takeCodePoint(text).value_or(replacementCharacter);
        if (point == '\n' || point == '\t') {
            result += point == '\n' && newlines == Newlines::keep ? '\n' : ' ';
        } else {
            appendUtf8(result, isControl(point) ? replacementCharacter : point);
        }
    }
    return result;
}

std::string clipped(std::string_view text, std::size_t bytes, Newlines newlines) {
    std::string result = printable(text.substr(0, bytes + 4), newlines);
    if (result.size() <= bytes) {
        return result;
    }
    while (bytes > 0 && (result[bytes] & 0xC0) == 0x80) {
        --bytes;
    }
    return result.substr(0, bytes) + "…";
}

std::string inQuotes(std::string_view text) { return "\"" + clipped(text, 120) + "\""; }

std::string decodeTextFile(std::string bytes) {
    try {
        return idleglow::decodeText(std::move(bytes));
    } catch (const std::runtime_error& error) {
        throw Failure::invalid(error.what());
    }
}

std::string lowerCase(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter + ('a' - 'A')) : letter;
    }
    return lower;
}

std::string_view trimmed(std::string_view text) {
    const std::size_t first = text.find_first_not_of(" \t\r\n");
    return first == std::string_view::npos ? std::string_view()
                                           : text.substr(first, text.find_last_not_of(" \t\r\n") - first + 1);
}

std::vector<std::string> splitAt(std::string_view text, char separator) {
    std::vector<std::string> parts;
    for (std::size_t start = 0; start <= text.size() && !text.empty();) {
        const std::size_t end = std::min(text.find(separator, start), text.size());
        parts.emplace_back(text.substr(start, end - start));
        start = end + 1;
    }
    return parts;
}

std::string joined(const std::vector<std::string>& parts, std::string_view separator) {
    std::string text;
    for (const std::string& part : parts) {
        text.append(&part == parts.data() ? "" : separator).append(part);
    }
    return text;
}

std::string hostAndPort(const std::string& host, int port) {
    return (host.find(':') == std::string::npos ? host : "[" + host + "]") + ":" + std::to_string(port);
}

std::string shortHash(const std::string& text) { return std::to_string(std::hash<std::string>()(text)); }

std::optional<double> parseNumber(std::string_view text) {
    text = trimmed(text);
    if (text.starts_with('+') && !text.starts_with("+-")) {
        text.remove_prefix(1);
    }
    double number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(number)) {
        return std::nullopt;
    }
    return number;
}

std::string formatNumber(double number) {
    std::array<char, 48> text{};
    const bool plain = number == 0 || (std::abs(number) >= 1e-6 && std::abs(number) < 1e16);
    const auto format = plain ? std::chars_format::fixed : std::chars_format::general;
    return {text.data(), std::to_chars(text.data(), text.data() + text.size(), number, format).ptr};
}

std::optional<double> parseSeconds(std::string_view text) {
    static const std::map<std::string, double> units{
        {"s", 1},    {"sec", 1},     {"secs", 1},    {"second", 1},  {"seconds", 1},
        {"m", 60},   {"min", 60},    {"mins", 60},   {"minute", 60}, {"minutes", 60},
        {"h", 3600}, {"hour", 3600}, {"hours", 3600}};
    constexpr std::string_view digits = "0123456789.";
    text = trimmed(text);
    if (const auto bare = parseNumber(text); bare || text.empty()) {
        return bare;
    }
    double seconds = 0;
    while (!text.empty()) {
        const std::size_t unitAt = std::min(text.find_first_not_of(digits), text.size());
        const std::size_t end = std::min(text.find_first_of(digits, unitAt), text.size());
        const auto count = parseNumber(text.substr(0, unitAt));
        const auto unit = units.find(lowerCase(trimmed(text.substr(unitAt, end - unitAt))));
        if (!count || unit == units.end()) {
            return std::nullopt;
        }
        seconds += *count * unit->second;
        text.remove_prefix(end);
    }
    return seconds;
}

std::string formatSeconds(double seconds) {
    std::string text;
    for (const auto& [unit, length] : {std::pair("h", 3600.0), {"m", 60.0}}) {
        const double count = std::floor(seconds / length);
        text += count > 0 ? std::to_string(std::llround(count)) + unit : "";
        seconds -= count * length;
    }
    return seconds > 0 || text.empty() ? text + formatNumber(std::round(seconds * 1000) / 1000) + "s" : text;
}

std::string timesFrom(double minSeconds, double maxSeconds) {
    return "a time from " + formatSeconds(minSeconds) + " to " + formatSeconds(maxSeconds) +
           R"(, in seconds or as "5m" or "1h30m")";
}

std::size_t indexOfName(std::string_view what, std::string_view name, const std::vector<std::string>& known) {
    const auto found = std::ranges::find(known, name);
    if (found == known.end()) {
        throw Failure::invalid(unknownName(what, name, known));
    }
    return found - known.begin();
}

std::string unknownName(std::string_view what, std::string_view name, const std::vector<std::string>& known) {
    std::string message = "unknown " + std::string(what) + " " + inQuotes(name);
    if (known.empty()) {
        return message + "; there are none";
    }
    const std::string wanted = lowerCase(name.substr(0, 80));
    // A name that contains the wanted one, as "bouncy-ball" contains "ball", is a better match than a
    // similar one.
    const auto cost = [&](const std::string& candidate) {
        const std::string lower = lowerCase(candidate);
        const bool holds = wanted.size() >= 3 && lower.find(wanted) != std::string::npos;
        return std::pair(!holds, editDistance(wanted, lower));
    };
    const auto nearest = std::min_element(known.begin(), known.end(),
                                          [&](const auto& a, const auto& b) { return cost(a) < cost(b); });
    const auto [unrelated, distance] = cost(*nearest);
    const bool alike = !unrelated || distance <= std::max<std::size_t>(2, wanted.size() * 2 / 5) ||
                       (nearest->size() >= 3 && wanted.find(lowerCase(*nearest)) != std::string::npos);
    if (alike) {
        message += "; did you mean " + inQuotes(*nearest) + "?";
    }
    const bool listed = known.size() <= 12 && (known.size() > 1 || !alike);
    return listed ? message + (alike ? " There are: " : ". There are: ") + printable(joined(known)) : message;
}

} // namespace glow
