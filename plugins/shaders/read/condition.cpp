#include "read/condition.hpp"

#include <array>
#include <cstdint>
#include <cstdlib>

namespace shaders {
namespace {

/// From the loosest to the tightest.
constexpr std::array binaryOperators{"||",    "&&",        "|",     "^",   "&",
                                     "== !=", "< > <= >=", "<< >>", "+ -", "* / %"};
constexpr int maxConditionDepth = 256;

/// A division by zero gives no value, which `||` and `&&` may skip.
using Whole = std::optional<std::int64_t>;

Whole combined(const std::string& sign, Whole left, Whole right) {
    if (left && sign == (*left != 0 ? "||" : "&&")) {
        return *left != 0;
    }
    if (!left || !right || (isAmong(sign, "/ %") && static_cast<std::int32_t>(*right) == 0)) {
        return std::nullopt;
    }
    // Numbers have 32 bits, so nothing here overflows.
    const std::int64_t a = static_cast<std::int32_t>(*left);
    const std::int64_t b = static_cast<std::int32_t>(*right);
    const bool doubled = sign.size() == 2 && sign[0] == sign[1];
    const bool orEqual = sign.size() == 2 && a == b;
    switch (sign[0]) {
    case '|': return doubled ? b != 0 : a | b;
    case '&': return doubled ? b != 0 : a & b;
    case '^': return a ^ b;
    case '=': return a == b;
    case '!': return a != b;
    case '<': return doubled ? a << (b & 31) : a < b || orEqual;
    case '>': return doubled ? a >> (b & 31) : a > b || orEqual;
    case '+': return a + b;
    case '-': return a - b;
    case '*': return a * b;
    case '/': return a / b;
    default: return a % b;
    }
}

class Condition {
public:
    explicit Condition(const Tokens& tokens) : tokens_(tokens) {}

    std::optional<bool> holds() {
        const Whole value = binary(0, 0);
        return value && !malformed_ && at_ == tokens_.size() ? std::optional(*value != 0) : std::nullopt;
    }

private:
    std::string nextSign() const {
        if (at_ + 1 >= tokens_.size()) {
            return "";
        }
        const std::string pair = tokens_[at_].text + tokens_[at_ + 1].text;
        return isAmong(pair, "|| && == != <= >= << >>") ? pair : tokens_[at_].text;
    }

    Whole binary(std::size_t level, int depth) {
        if (level == binaryOperators.size()) {
            return operand(depth);
        }
        Whole value = binary(level + 1, depth);
        for (std::string sign = nextSign(); isAmong(sign, binaryOperators[level]); sign = nextSign()) {
            at_ += sign.size();
            value = combined(sign, value, binary(level + 1, depth));
        }
        return value;
    }

    Whole operand(int depth) {
        if (at_ == tokens_.size() || depth > maxConditionDepth) {
            malformed_ = true;
            return 0;
        }
        const Token& token = tokens_[at_++];
        if (token.text == "(") {
            const Whole value = binary(0, depth + 1);
            malformed_ = malformed_ || at_ == tokens_.size() || tokens_[at_++].text != ")";
            return value;
        }
        if (isAmong(token.text, "+ - ! ~")) {
            const std::string sign = token.text == "!" ? "==" : token.text == "~" ? "^" : token.text;
            return combined(sign, sign == "^" ? -1 : 0, operand(depth + 1));
        }
        if (token.isWord()) {
            return 0;
        }
        char* end = nullptr;
        const std::int64_t value = std::strtoll(token.text.c_str(), &end, 0);
        malformed_ = malformed_ || (*end != '\0' && !isAmong(end, "u U"));
        return value;
    }

    const Tokens& tokens_;
    std::size_t at_ = 0;
    bool malformed_ = false;
};

} // namespace

std::optional<bool> conditionHolds(const Tokens& expression) { return Condition(expression).holds(); }

} // namespace shaders
