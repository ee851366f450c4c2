#include "read/header_json.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace shaders {
namespace {

constexpr int maxHeaderDepth = 16;
constexpr std::size_t maxHeaderBytes = 100'000;
constexpr std::string_view lineKey = " line";

std::optional<double> numberIn(std::string_view text) {
    text.remove_prefix(text.starts_with('+') ? 1 : 0);
    double number = 0;
    const auto read = std::from_chars(text.data(), text.data() + text.size(), number);
    const bool whole = read.ec == std::errc() && read.ptr == text.data() + text.size();
    return whole && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

/// Rewrites a header as strict JSON, and notes the line of each byte.
class StrictJson {
public:
    StrictJson(const std::string& file, const BlockComment& comment)
        : file_(file), rest_(comment.text), line_(comment.line) {
        while (!rest_.empty() && (text_.empty() || depth_ > 0)) {
            next();
        }
        if (rest_.find('}') != rest_.npos) {
            throw ShaderError(file_, line_,
                              "the header ends here, with more after it; is there a } too many?");
        }
    }

    const std::string& text() const { return text_; }
    int lineAt(std::size_t byte) const {
        return lines_.at(std::clamp<std::size_t>(byte, 1, lines_.size()) - 1);
    }

private:
    void next() {
        const char letter = rest_[0];
        if (rest_.starts_with("//")) {
            rest_.remove_prefix(std::min(rest_.find('\n'), rest_.size()));
        } else if (letter == '"') {
            copyString();
        } else if (std::string_view("+-.0123456789").find(letter) != rest_.npos) {
            const std::string_view number = rest_.substr(0, rest_.find_first_not_of("+-.0123456789eE"));
            const auto value = numberIn(number);
            put(value ? numberText(*value) : number);
            rest_.remove_prefix(number.size());
        } else {
            rest_.remove_prefix(1);
            copySymbol(letter);
        }
    }

    void copySymbol(char letter) {
        if (letter == '\n' || letter == ' ' || letter == '\t' || (text_.empty() && letter != '{')) {
            line_ += letter == '\n';
            return;
        }
        if (letter == '}' || letter == ']') {
            --depth_;
            text_.back() = text_.back() == ',' ? ' ' : text_.back();
        }
        put({&letter, 1});
        if ((letter == '{' || letter == '[') && ++depth_ > maxHeaderDepth) {
            throw ShaderError(file_, line_, "the header nests more than 16 deep");
        }
        if (letter == '{') {
            put('"' + std::string(lineKey) + "\":" + std::to_string(line_) + ",");
        }
    }

    void copyString() {
        std::size_t end = 1;
        while (end < rest_.size() && rest_[end] != '"') {
            end += rest_[end] == '\\' ? 2 : 1;
        }
        std::string string(rest_.substr(0, end + 1));
        rest_.remove_prefix(string.size());
        const auto breaks = std::count(string.begin(), string.end(), '\n');
        std::replace_if(
            string.begin(), string.end(), [](unsigned char letter) { return letter < ' '; }, ' ');
        // If a string has lost its closing quote, the fault is on the line where it began.
        const std::size_t after = rest_.find_first_not_of(" \t\n");
        if (breaks > 0 && (after == rest_.npos || !isAmong(rest_.substr(after, 1), ", } ] /"))) {
            throw ShaderError(file_, line_, "a string in the header has no closing quotation mark");
        }
        put(string);
        line_ += static_cast<int>(breaks);
    }

    void put(std::string_view part) {
        text_ += part;
        lines_.resize(text_.size(), line_);
    }

    const std::string& file_;
    std::string_view rest_;
    int line_;
    int depth_ = 0;
    std::string text_;
    std::vector<int> lines_;
};

std::optional<double> numberOf(const Json& json) {
    if (json.is_string()) {
        const std::string text = lowerCase(json.get<std::string>());
        return isAmong(text, "true false") ? std::optional<double>(text == "true") : numberIn(text);
    }
    if (json.is_boolean()) {
        return json.get<bool>() ? 1 : 0;
    }
    return json.is_number() ? std::optional(json.get<double>()) : std::nullopt;
}

} // namespace

Json parseHeader(const std::string& file, const BlockComment& comment) {
    if (comment.text.size() > maxHeaderBytes) {
        throw ShaderError(file, comment.line, "the header is longer than 100,000 bytes");
    }
    const StrictJson strict(file, comment);
    try {
        return Json::parse(strict.text());
    } catch (const Json::parse_error& error) {
        // The library's own line, column and excerpt are of the rewritten text.
        std::string why = error.what();
        why.erase(0, why.find(" - ") == why.npos ? 0 : why.find(" - ") + 3);
        why = why.substr(0, why.find("; last read"));
        throw ShaderError(file, strict.lineAt(error.byte),
                          "the header is not JSON: " + plainLine(why, 200) +
                              "; look for a missing comma, quotation mark or bracket");
    } catch (const Json::out_of_range&) {
        throw ShaderError(file, comment.line, "the header has a number that is too large");
    }
}

Fields::Fields(const Json& header, std::string file) : json_(&header), file_(std::move(file)) {
    const std::vector<double> own = numbers(lineKey);
    line_ = own.empty() ? 0 : static_cast<int>(std::clamp(own[0], 0.0, 1e9));
}

Fields::Fields(const Json& json, const Fields& parent, const std::string& what) : Fields(json, parent.file_) {
    if (!json.is_object()) {
        parent.fail(what + " must be an object, in { }");
    }
}

void Fields::fail(const std::string& message) const { throw ShaderError(file_, line_, message); }

const Json& Fields::operator[](std::string_view key) const {
    static const Json missing;
    const std::string wanted = lowerCase(key);
    for (auto entry = json_->begin(); json_->is_object() && entry != json_->end(); ++entry) {
        if (lowerCase(entry.key()) == wanted) {
            return entry.value();
        }
    }
    return missing;
}

std::string Fields::text(std::string_view key) const {
    const Json& value = (*this)[key];
    return value.is_string()   ? value.get<std::string>()
           : value.is_number() ? numberText(value.get<double>())
                               : "";
}

std::vector<double> Fields::numbers(std::string_view key) const {
    std::vector<double> found;
    // To loop over a single value gives that value, and over null gives nothing.
    for (const Json& each : (*this)[key]) {
        const auto number = numberOf(each);
        if (number && !(*this)[key].is_object()) {
            found.push_back(std::clamp(*number, -1e30, 1e30));
        } else if (!each.is_null() && !(each.is_string() && each.get<std::string>().empty())) {
            fail(std::string(key) + " must be a number such as 0.5, or a list of numbers, and is " +
                 plainLine(each.is_structured() ? each.type_name() : each.dump(), 60));
        }
    }
    return found;
}

bool Fields::flag(std::string_view key) const {
    const std::vector<double> found = numbers(key);
    return !found.empty() && found[0] > 0;
}

std::vector<Fields> Fields::objects(const std::string& key, std::size_t limit) const {
    const Json& list = (*this)[key];
    if (!list.is_null() && !list.is_array()) {
        fail(key + " must be a list, in [ ]");
    }
    if (list.size() > limit) {
        fail(key + " has " + std::to_string(list.size()) + " entries, and the limit is " +
             std::to_string(limit));
    }
    std::vector<Fields> found;
    for (const Json& each : list) {
        found.emplace_back(each, *this, "each entry of " + key);
    }
    return found;
}

std::vector<std::pair<std::string, const Json*>> Fields::entries() const {
    std::vector<std::pair<std::string, const Json*>> found;
    for (auto entry = json_->begin(); entry != json_->end(); ++entry) {
        if (entry.key() != lineKey) {
            found.emplace_back(entry.key(), &entry.value());
        }
    }
    return found;
}

} // namespace shaders
