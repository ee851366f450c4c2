// A header's JSON as people write it, in which each object remembers its line.
#pragma once

#include "read/tokens.hpp"

#include <nlohmann/json.hpp>

namespace shaders {

using Json = nlohmann::ordered_json;

/// Beyond JSON it takes trailing commas, `//` comments, line breaks in strings, and numbers such as ".5" and
/// "1.". Throws a ShaderError.
Json parseHeader(const std::string& file, const BlockComment& comment);

/// One object of a header. Its keys are found in either case, and null is as good as missing.
class Fields {
public:
    /// `json` lies in the object `parent`, where `what` names it. Throws unless it is an object.
    Fields(const Json& json, const Fields& parent, const std::string& what);
    Fields(const Json& header, std::string file);

    int line() const { return line_; }
    [[noreturn]] void fail(const std::string& message) const;

    const Json& operator[](std::string_view key) const;
    /// A number is spelled out. Anything else but a string is empty.
    std::string text(std::string_view key) const;
    /// Its numbers: one for a number, a bool or a string that holds either, and several for a list of them.
    std::vector<double> numbers(std::string_view key) const;
    bool flag(std::string_view key) const;
    /// The objects in a list of at most `limit`.
    std::vector<Fields> objects(const std::string& key, std::size_t limit) const;
    /// Its own keys and their values.
    std::vector<std::pair<std::string, const Json*>> entries() const;

private:
    const Json* json_;
    std::string file_;
    int line_;
};

} // namespace shaders
