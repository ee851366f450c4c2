#include "read/tokens.hpp"

#include <algorithm>

namespace shaders {
namespace {

constexpr int maxBracketDepth = 256;

bool isDigit(char letter) { return letter >= '0' && letter <= '9'; }
bool isWordLetter(char letter) {
    return isDigit(letter) || letter == '_' || ((letter | 32) >= 'a' && (letter | 32) <= 'z');
}

class Scanner {
public:
    explicit Scanner(const SourceText& source) : source_(source), rest_(source.text) {}

    Scanned run() {
        while (!rest_.empty()) {
            if (!skipBlank()) {
                readToken();
            }
        }
        return std::move(scanned_);
    }

private:
    bool skipBlank() {
        const std::size_t afterSlash = rest_[0] == '\\' ? rest_.find_first_not_of(" \t", 1) : rest_.npos;
        if (afterSlash != rest_.npos && rest_[afterSlash] == '\n') {
            advance(afterSlash + 1);
        } else if (rest_.starts_with("//")) {
            advance(std::min(rest_.find('\n'), rest_.size()));
        } else if (rest_.starts_with("/*")) {
            const std::size_t end = rest_.find("*/", 2);
            if (end == rest_.npos) {
                throw ShaderError(source_.name, line_, "this comment is never closed; end it with */");
            }
            scanned_.comments.push_back(
                {std::string(rest_.substr(2, end - 2)), line_, scanned_.tokens.size()});
            advance(end + 2);
        } else if (std::string_view(" \t\n\f\v").find(rest_[0]) != rest_.npos) {
            startsLine_ = startsLine_ || rest_[0] == '\n';
            advance(1);
        } else {
            return false;
        }
        spaced_ = true;
        return true;
    }

    void readToken() {
        const bool number = isDigit(rest_[0]) || (rest_[0] == '.' && rest_.size() > 1 && isDigit(rest_[1]));
        const auto kind = number                   ? Token::Kind::number
                          : isWordLetter(rest_[0]) ? Token::Kind::word
                                                   : Token::Kind::symbol;
        const auto continues = [kind](char letter) {
            return kind == Token::Kind::symbol
                       ? (letter & 0xC0) == 0x80
                       : isWordLetter(letter) || (kind == Token::Kind::number && letter == '.');
        };
        const auto length = std::find_if_not(rest_.begin() + 1, rest_.end(), continues) - rest_.begin();
        directive_ = startsLine_ ? rest_[0] == '#' : directive_;
        if (!directive_) {
            countBracket(rest_[0]);
        }
        scanned_.tokens.push_back(
            {kind, std::string(rest_.substr(0, length)), line_, spaced_, startsLine_, directive_});
        spaced_ = startsLine_ = false;
        advance(length);
    }

    void countBracket(char letter) {
        depth_ += letter == '(' || letter == '{' || letter == '[';
        depth_ -= depth_ > 0 && (letter == ')' || letter == '}' || letter == ']');
        if (depth_ > maxBracketDepth) {
            throw ShaderError(source_.name, line_, "brackets nest more than 256 deep here");
        }
    }

    void advance(std::size_t count) {
        line_ += static_cast<int>(std::count(rest_.begin(), rest_.begin() + count, '\n'));
        rest_.remove_prefix(count);
    }

    const SourceText& source_;
    std::string_view rest_;
    Scanned scanned_;
    int line_ = 1;
    int depth_ = 0;
    bool spaced_ = false;
    bool startsLine_ = true;
    bool directive_ = false;
};

} // namespace

Scanned scan(const SourceText& source) { return Scanner(source).run(); }

bool isIdentifier(std::string_view text) {
    return !text.empty() && !isDigit(text[0]) && std::all_of(text.begin(), text.end(), isWordLetter);
}

bool mentions(const Tokens& tokens, std::string_view word) {
    return std::any_of(tokens.begin(), tokens.end(), [&](const Token& token) { return token.text == word; });
}

bool definesProcedure(const Tokens& tokens, std::string_view name) {
    for (std::size_t at = 1; at + 1 < tokens.size(); ++at) {
        if (tokens[at].text == name && tokens[at - 1].text == "void" && tokens[at + 1].text == "(") {
            return true;
        }
    }
    return false;
}

} // namespace shaders
