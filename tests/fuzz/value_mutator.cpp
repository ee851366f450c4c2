// Most changes to bytes only break a text's syntax. So half of the changes keep to one number or quotation,
// and get as far as the checks on values.
#include <algorithm>
#include <array>
#include <cstdint>
#include <random>
#include <string>
#include <vector>

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

namespace {

constexpr std::array awkwardValues{
    "0",           "-1",      "1",          "2",          "0.001",
    "255",         "65536",   "2147483647", "4294967296", "18446744073709551615",
    "3e38",        "1e308",   "-1e308",     "1e-320",     "true",
    "null",        "[]",      "{}",         "[0]",        R"("")",
    R"("\u0000")", R"("\n")", R"("\u00e9")"};

std::vector<std::string_view> valuesIn(std::string_view text) {
    std::vector<std::string_view> values;
    for (std::size_t from = 0; (from = text.find_first_of("\"0123456789", from)) != std::string_view::npos;
         from += values.back().size()) {
        const bool quoted = text[from] == '"';
        const std::size_t end =
            quoted ? text.find('"', from + 1) : text.find_first_not_of("0123456789.", from);
        values.push_back(text.substr(from, std::min(end, text.size()) - from + (quoted ? 1 : 0)));
    }
    return values;
}

/// Its first and last bytes stay, since they may be quotation marks.
std::string changedInside(std::string_view value) {
    std::string inside(value.substr(1, value.size() - 2));
    const std::size_t size = inside.size();
    inside.resize(size + 16);
    inside.resize(LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(inside.data()), size, inside.size()));
    return value.front() + inside + value.back();
}

} // namespace

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t room,
                                               unsigned seed) {
    std::minstd_rand random(seed);
    const std::string_view text(reinterpret_cast<const char*>(data), size);
    const std::vector<std::string_view> values = valuesIn(text);
    if (values.empty() || random() % 2 == 0) {
        return LLVMFuzzerMutate(data, size, room);
    }
    const std::string_view old = values[random() % values.size()];
    std::string value;
    switch (random() % 3) {
    case 0: value = awkwardValues[random() % awkwardValues.size()]; break;
    case 1: value = values[random() % values.size()]; break;
    default: value = changedInside(old); break;
    }
    const std::string changed = std::string(text).replace(old.data() - text.data(), old.size(), value);
    return changed.copy(reinterpret_cast<char*>(data), room);
}
