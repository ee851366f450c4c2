// Optional: reads a user's text file as idleglow itself does.
#pragma once

#include <iconv.h>

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

namespace idleglow {

constexpr std::string_view replacementCharacter = "\xEF\xBF\xBD";
constexpr const char* notUtf8Message = "it is not UTF-8 text; save it as UTF-8";

/// `encoding` is iconv's name for it. A byte that does not belong to it becomes the replacement character.
inline std::string toUtf8(std::string bytes, const char* encoding) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if (reinterpret_cast<std::intptr_t>(converter) == -1) {
        throw std::runtime_error(std::string("this system cannot read ") + encoding +
                                 "; save the file as UTF-8");
    }
    std::string text(3 * bytes.size(), '\0');
    char* from = bytes.data();
    char* to = text.data();
    std::size_t unread = bytes.size();
    std::size_t room = text.size();
    while (iconv(converter, &from, &unread, &to, &room) == static_cast<std::size_t>(-1) && errno != E2BIG) {
        to = std::copy(replacementCharacter.begin(), replacementCharacter.end(), to);
        room -= replacementCharacter.size();
        ++from;
        --unread;
    }
    iconv_close(converter);
    text.resize(text.size() - room);
    return text;
}

/// From UTF-8, or from UTF-16 or UTF-32 with a byte-order mark, to UTF-8 with "\n" between lines. Throws if
/// it is not text. UTF-8 is not checked, so that a parser can pass over odd bytes in a comment.
inline std::string decodeText(std::string bytes) {
    using namespace std::string_view_literals;
    if (bytes.starts_with("\xFF\xFE\0\0"sv) || bytes.starts_with("\0\0\xFE\xFF"sv)) {
        bytes = toUtf8(std::move(bytes), "UTF-32");
    } else if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
        bytes = toUtf8(std::move(bytes), "UTF-16");
    }
    while (bytes.starts_with("\xEF\xBB\xBF")) {
        bytes.erase(0, 3);
    }
    bytes.erase(bytes.find_last_not_of("\0\x1A"sv) + 1); // padding, and the end-of-file mark of DOS
    if (bytes.find('\0') != std::string::npos) {
        throw std::runtime_error(notUtf8Message);
    }
    std::size_t length = std::min(bytes.find('\r'), bytes.size());
    for (std::size_t at = length; at < bytes.size(); ++at) {
        if (bytes[at] != '\r' || bytes[at + 1] != '\n') {
            bytes[length++] = bytes[at] == '\r' ? '\n' : bytes[at];
        }
    }
    bytes.resize(length);
    return bytes;
}

} // namespace idleglow
