#include "read/size_expression.hpp"

#include "read/source_text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <numbers>
#include <vector>

namespace shaders {
namespace {

constexpr std::size_t maxExpressionBytes = 256;

double applyFunction(const std::string& name, const std::vector<double>& values) {
    using Unary = std::pair<std::string_view, double (*)(double)>;
    static const std::array unary{
        Unary{"floor", std::floor}, Unary{"ceil", std::ceil}, Unary{"round", std::round},
        Unary{"trunc", std::trunc}, Unary{"abs", std::fabs},  Unary{"sqrt", std::sqrt},
        Unary{"exp", std::exp},     Unary{"ln", std::log},    Unary{"log", std::log10},
        Unary{"log2", std::log2},   Unary{"sin", std::sin},   Unary{"cos", std::cos}};
    for (const Unary& function : unary) {
        if (function.first == name && values.size() == 1) {
            return function.second(values[0]);
        }
    }
    if (name == "min" || name == "max") {
        const auto ends = std::minmax_element(values.begin(), values.end());
        return name == "min" ? *ends.first : *ends.second;
    }
    if ((name == "pow" || name == "mod") && values.size() == 2) {
        return name == "pow" ? std::pow(values[0], values[1]) : std::fmod(values[0], values[1]);
    }
    if (name == "clamp" && values.size() == 3) {
        return std::min(std::max(values[0], values[1]), values[2]);
    }
    throw std::invalid_argument("there is no function " + inQuotes(name) + " of " +
                                std::to_string(values.size()) + (values.size() == 1 ? " value" : " values"));
}

class Arithmetic {
public:
    Arithmetic(std::string_view text, const SizeVariables& variables) : rest_(text), variables_(variables) {}

    double whole() {
        const double value = sum();
        if (!rest_.empty()) {
            fail("an operator");
        }
        return value;
    }

private:
    double sum() {
        for (double value = product();;) {
            if (eat("+")) {
                value += product();
            } else if (eat("-")) {
                value -= product();
            } else {
                return value;
            }
        }
    }

    double product() {
        for (double value = power();;) {
            if (eat("*")) {
                value *= power();
            } else if (eat("/")) {
                value /= power();
            } else if (eat("%")) {
                value = std::fmod(value, power());
            } else {
                return value;
            }
        }
    }

    double power() {
        if (eat("-")) {
            return -power();
        }
        const double base = operand();
        return eat("**") || eat("^") ? std::pow(base, power()) : base;
    }

    double operand() {
        if (eat("(")) {
            return closed(sum());
        }
        if (eat("$")) {
            const std::string name = word();
            if (const auto value = variables_(name)) {
                return *value;
            }
            throw std::invalid_argument("$" + name + " is not $WIDTH, $HEIGHT or an input that is a number");
        }
        double number = 0;
        const auto read = std::from_chars(rest_.data(), rest_.data() + rest_.size(), number);
        if (read.ec == std::errc()) {
            rest_.remove_prefix(read.ptr - rest_.data());
            return number;
        }
        return named(word());
    }

    double named(const std::string& name) {
        if (name.empty()) {
            fail("a number");
        }
        if (name == "pi") {
            return std::numbers::pi;
        }
        if (!eat("(")) {
            throw std::invalid_argument("a variable starts with a dollar sign, as $" + name);
        }
        std::vector<double> values{sum()};
        while (eat(",")) {
            values.push_back(sum());
        }
        return closed(applyFunction(name, values));
    }

    double closed(double value) {
        if (!eat(")")) {
            fail("a closing bracket");
        }
        return value;
    }

    std::string word() {
        constexpr std::string_view letters =
            "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
        std::string name(rest_.substr(0, rest_.find_first_not_of(letters)));
        rest_.remove_prefix(name.size());
        return name;
    }

    bool eat(std::string_view symbol) {
        rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\n"), rest_.size()));
        const bool there = rest_.starts_with(symbol);
        rest_.remove_prefix(there ? symbol.size() : 0);
        return there;
    }

    [[noreturn]] void fail(const std::string& wanted) const {
        throw std::invalid_argument("it needs " + wanted +
                                    (rest_.empty() ? " at its end" : " before " + inQuotes(rest_)));
    }

    std::string_view rest_;
    const SizeVariables& variables_;
};

} // namespace

double evaluateSize(std::string_view expression, const SizeVariables& variables) {
    if (expression.size() > maxExpressionBytes) {
        throw std::invalid_argument("it is longer than 256 characters");
    }
    return Arithmetic(expression, variables).whole();
}

} // namespace shaders
