#include "model/text.hpp"

#include "model/binary.hpp"
#include "model/mend.hpp"

#include <charconv>
#include <limits>

namespace rays {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";

void appendUtf8(std::string& to, std::uint32_t point) {
    const int extra = (point >= 0x80 ? 1 : 0) + (point >= 0x800 ? 1 : 0) + (point >= 0x10000 ? 1 : 0);
    constexpr std::array<std::uint32_t, 4> leads{0, 0xC0, 0xE0, 0xF0};
    to += static_cast<char>(leads[extra] | point >> 6 * extra);
    for (int shift = 6 * (extra - 1); shift >= 0; shift -= 6) {
        to += static_cast<char>(0x80 | (point >> shift & 0x3F));
    }
}

template <class Unit>
std::string narrowed(std::string_view bytes, std::endian order) {
    std::string text;
    std::uint32_t high = 0;
    for (std::size_t at = 0; at + sizeof(Unit) <= bytes.size(); at += sizeof(Unit)) {
        const std::uint32_t unit = readBinary<Unit>(&bytes[at], order);
        if (unit >= 0xD800 && unit < 0xDC00) {
            high = unit - 0xD800;
        } else {
            appendUtf8(text, unit >= 0xDC00 && unit < 0xE000 ? 0x10000 + (high << 10) + unit - 0xDC00 : unit);
        }
    }
    return text;
}

/// How many bytes the space at the start of `text` has, or 0. A page pasted from the web has no-break
/// spaces, and files joined end to end have byte-order marks in the middle.
std::size_t spaceAtStart(std::string_view text) {
    const auto first = static_cast<unsigned char>(text[0]);
    if (first < 0x80) {
        return first == ' ' || first == '\t' || first == '\f' || first == '\v' ? 1 : 0;
    }
    if (text.starts_with("\xC2\xA0")) {
        return 2;
    }
    return text.starts_with(byteOrderMark) ? byteOrderMark.size() : 0;
}

void skipSpaces(std::string_view& text) {
    while (!text.empty() && spaceAtStart(text) > 0) {
        text.remove_prefix(spaceAtStart(text));
    }
}

std::optional<double> parsePlainNumber(std::string_view word) {
    double number = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
    return error == std::errc() && end == word.data() + word.size() ? std::optional(number) : std::nullopt;
}

} // namespace

std::string decodeText(std::string bytes) {
    // With no mark, zeros in every other place give UTF-16 away.
    const auto zeroAt = [&](std::size_t at) {
        return bytes.size() >= 4 && bytes[at] == 0 && bytes[at + 2] == 0 && bytes[1 - at] != 0 &&
               bytes[3 - at] != 0;
    };
    if (bytes.starts_with("\xFF\xFE\0\0"sv) || bytes.starts_with("\0\0\xFE\xFF"sv)) {
        bytes = narrowed<std::uint32_t>(bytes, bytes[0] == 0 ? std::endian::big : std::endian::little);
    } else if (bytes.starts_with("\xFF\xFE") || zeroAt(1)) {
        bytes = narrowed<std::uint16_t>(bytes, std::endian::little);
    } else if (bytes.starts_with("\xFE\xFF") || zeroAt(0)) {
        bytes = narrowed<std::uint16_t>(bytes, std::endian::big);
    }
    while (bytes.starts_with(byteOrderMark)) {
        bytes.erase(0, byteOrderMark.size());
    }
    bytes.erase(bytes.find_last_not_of("\0\x1A"sv) + 1);
    return bytes;
}

bool isPadding(std::string_view bytes) {
    return bytes.find_first_not_of(" \t\r\n\0\x1A\xFF"sv) == std::string_view::npos;
}

std::string lowered(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    }
    return lower;
}

std::string quote(std::string_view text, std::size_t longest) {
    std::string shown(text.substr(0, longest));
    std::replace_if(
        shown.begin(), shown.end(), [](unsigned char byte) { return byte < ' ' || byte > '~'; }, '?');
    return '"' + shown + (text.size() > longest ? "...\"" : "\"");
}

std::optional<double> parseNumber(std::string_view word) {
    if (const auto number = parsePlainNumber(word)) {
        return number;
    }
    // Older Windows programs print NaN as -1.#IND00 or 1.#QNAN.
    if (word.find("1.#") < 2) {
        return std::numeric_limits<double>::quiet_NaN();
    }
    std::string plain(word.substr(word.starts_with('+') ? 1 : 0));
    if (plain.ends_with(',')) {
        plain.pop_back();
    }
    std::replace(plain.begin(), plain.end(), ',', '.');
    return parsePlainNumber(plain);
}

void appendNumber(std::string& to, float number) {
    std::array<char, 32> digits{' '};
    to.append(digits.data(), std::to_chars(&digits[1], digits.data() + digits.size(), number).ptr);
}

bool TextReader::nextLine() {
    line_ = {};
    while (line_.empty() && next_ < text_.size()) {
        end_ = next_;
        while (end_ < text_.size() && text_[end_] != '\n' && text_[end_] != '\r') {
            ++end_;
        }
        line_ = text_.substr(next_, end_ - next_);
        next_ = end_ + (text_.substr(end_).starts_with("\r\n") ? 2 : 1);
        ++lineNumber_;
        if (line_.find('\0') != std::string_view::npos) {
            refuse("line " + std::to_string(lineNumber_) +
                   " is not text; the file is damaged, or in another format");
        }
        skipSpaces(line_);
    }
    return !line_.empty();
}

std::string_view TextReader::word() {
    skipSpaces(line_);
    std::size_t length = 0;
    while (length < line_.size() && spaceAtStart(line_.substr(length)) == 0) {
        ++length;
    }
    const std::string_view found = line_.substr(0, length);
    line_.remove_prefix(length);
    return found;
}

std::string_view TextReader::rest() {
    skipSpaces(line_);
    return line_.substr(0, line_.find_last_not_of(" \t") + 1);
}

std::string_view TextReader::wordOnAnyLine() {
    const std::string_view found = word();
    return found.empty() && nextLine() ? word() : found;
}

double TextReader::number(std::string_view word) const {
    const auto parsed = parseNumber(word);
    if (!parsed) {
        fail(word.empty() ? "a number is missing" : quote(word) + " is not a number");
    }
    return *parsed;
}

void TextReader::fail(const std::string& cause) const {
    const std::string line = "line " + std::to_string(lineNumber_);
    refuse(unfinished() ? "it seems cut short in " + line + ": " + cause : line + ": " + cause);
}

} // namespace rays
