#include "read/source_text.hpp"

#include <algorithm>
#include <array>
#include <charconv>

namespace shaders {
namespace {

void append(std::string& text, char32_t point) {
    constexpr std::array<unsigned, 4> leads{0, 0xC0, 0xE0, 0xF0};
    const int more = point < 0x80 ? 0 : point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
    text += static_cast<char>(leads.at(more) | point >> (6 * more));
    for (int shift = 6 * (more - 1); shift >= 0; shift -= 6) {
        text += static_cast<char>(0x80 | (point >> shift & 0x3F));
    }
}

/// Takes one code point off the front. A byte that is not UTF-8 is read as Windows-1252.
char32_t take(std::string_view& bytes) {
    const auto lead = static_cast<unsigned char>(bytes.front());
    const std::size_t more = lead < 0xC2 || lead > 0xF4 ? 0 : lead < 0xE0 ? 1 : lead < 0xF0 ? 2 : 3;
    char32_t point = lead & (0x3F >> more);
    bool valid = more > 0 && bytes.size() > more;
    for (std::size_t index = 1; valid && index <= more; ++index) {
        valid = (bytes[index] & 0xC0) == 0x80;
        point = point << 6 | (bytes[index] & 0x3F);
    }
    if (valid && point <= 0x10FFFF && (point < 0xD800 || point > 0xDFFF)) {
        bytes.remove_prefix(more + 1);
        return point;
    }
    bytes.remove_prefix(1);
    constexpr std::u16string_view windows = u"€ ‚ƒ„…†‡ˆ‰Š‹Œ Ž  ‘’“”•–—˜™š›œ žŸ";
    return lead >= 0x80 && lead < 0xA0 ? windows[lead - 0x80] : lead;
}

std::u32string fromUtf16(std::string_view bytes, bool bigEndian) {
    std::u32string points;
    for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
        const char32_t unit = static_cast<unsigned char>(bytes[at + (bigEndian ? 0 : 1)]) << 8 |
                              static_cast<unsigned char>(bytes[at + (bigEndian ? 1 : 0)]);
        if (unit >> 10 == 0x37 && !points.empty() && points.back() >> 10 == 0x36) {
            points.back() = 0x10000 + ((points.back() & 0x3FF) << 10 | (unit & 0x3FF));
        } else {
            points += unit;
        }
    }
    return points;
}

std::u32string pointsOf(std::string_view bytes) {
    if (bytes.size() >= 2 && (bytes.starts_with("\xFE\xFF") || bytes[0] == '\0')) {
        return fromUtf16(bytes, true);
    }
    if (bytes.size() >= 2 && (bytes.starts_with("\xFF\xFE") || bytes[1] == '\0')) {
        return fromUtf16(bytes, false);
    }
    std::u32string points;
    while (!bytes.empty()) {
        points += take(bytes);
    }
    return points;
}

bool steers(char32_t point) {
    return point < 0x20 || (point >= 0x7F && point < 0xA0) || point == 0x61C || point == 0x200E ||
           point == 0x200F || (point >= 0x2028 && point <= 0x202E) || (point >= 0x2066 && point <= 0x2069);
}

} // namespace

SourceText SourceText::decode(std::string name, std::string_view bytes) {
    SourceText source{std::move(name), {}};
    char32_t previous = 0;
    for (const char32_t point : pointsOf(bytes)) {
        // Code that is copied from a web page brings unbreakable and invisible spaces with it.
        const bool invisible = point == 0xFEFF || point == 0x200B || point == 0 || point == 0x1A;
        if (!invisible && (point != '\n' || previous != '\r')) {
            append(source.text, point == '\r' ? '\n' : point == 0xA0 ? ' ' : point);
        }
        previous = point;
    }
    return source;
}

std::string located(const std::string& file, int line, const std::string& message) {
    return file + (line > 0 ? ":" + std::to_string(line) : "") + ": " + message;
}

std::string plainLine(std::string_view text, std::size_t bytes) {
    std::string line;
    while (!text.empty() && line.size() + 7 <= bytes) {
        const char32_t point = take(text);
        if (!steers(point) && point != ' ') {
            append(line, point);
        } else if (!line.empty() && line.back() != ' ') {
            line += ' ';
        }
    }
    line.erase(line.find_last_not_of(' ') + 1);
    return text.empty() ? line : line + "…";
}

std::string inQuotes(std::string_view text) { return '"' + plainLine(text, 80) + '"'; }

std::string lowerCase(std::string_view text) {
    std::string lower(text);
    std::transform(lower.begin(), lower.end(), lower.begin(),
                   [](char letter) { return letter >= 'A' && letter <= 'Z' ? letter + 32 : letter; });
    return lower;
}

std::string numberText(double number) {
    std::array<char, 32> text{};
    return {text.data(), std::to_chars(text.data(), text.data() + text.size(), number).ptr};
}

bool isAmong(std::string_view word, std::string_view words) {
    for (auto at = words.find(word); !word.empty() && at != words.npos; at = words.find(word, at + 1)) {
        const std::size_t end = at + word.size();
        if ((at == 0 || words[at - 1] == ' ') && (end == words.size() || words[end] == ' ')) {
            return true;
        }
    }
    return false;
}

} // namespace shaders
