#include "display/terminal/key_names.hpp"

#include <array>

namespace glow {

std::string codeOfCharacter(int character) {
    constexpr std::array<std::pair<std::string_view, const char*>, 16> others{{{" ", "Space"},
                                                                               {"\r\n", "Enter"},
                                                                               {"\t", "Tab"},
                                                                               {"\x7f\b", "Backspace"},
                                                                               {"\x1b", "Escape"},
                                                                               {"-_", "Minus"},
                                                                               {"=+", "Equal"},
                                                                               {",<", "Comma"},
                                                                               {".>", "Period"},
                                                                               {"/?", "Slash"},
                                                                               {"\\|", "Backslash"},
                                                                               {";:", "Semicolon"},
                                                                               {"'\"", "Quote"},
                                                                               {"`~", "Backquote"},
                                                                               {"[{", "BracketLeft"},
                                                                               {"]}", "BracketRight"}}};
    if (character <= 0 || character > 127) {
        return {};
    }
    const auto letter = static_cast<char>(character);
    if (const auto upper = static_cast<char>(letter & ~0x20); upper >= 'A' && upper <= 'Z') {
        return std::string("Key") + upper;
    }
    if (const std::size_t at = std::string_view("0123456789)!@#$%^&*(").find(letter);
        at != std::string::npos) {
        return "Digit" + std::to_string(at % 10);
    }
    for (const auto& [letters, code] : others) {
        if (letters.find(letter) != std::string::npos) {
            return code;
        }
    }
    return {};
}

std::string codeOfKittyNumber(int number) {
    constexpr int keypad = 57399;
    // The second half is the keypad without Num Lock, whose keys are in the same places.
    constexpr std::array<std::string_view, 29> keypadKeys{
        "0",       "1",      "2",        "3",        "4",   "5",     "6", "7",       "8", "9",
        "Decimal", "Divide", "Multiply", "Subtract", "Add", "Enter", "",  "",        "4", "6",
        "8",       "2",      "9",        "3",        "7",   "1",     "0", "Decimal", "5"};
    if (number >= keypad && number - keypad < std::ssize(keypadKeys)) {
        const std::string_view name = keypadKeys.at(number - keypad);
        return name.empty() ? "" : "Numpad" + std::string(name);
    }
    return number == 57441 ? "ShiftLeft" : number == 57447 ? "ShiftRight" : codeOfCharacter(number);
}

std::string codeOfTildeNumber(int number) {
    constexpr std::array<const char*, 13> codes{
        "", "Home", "Insert", "Delete", "End", "PageUp", "PageDown", "Home", "End", "", "", "F1", "F2"};
    return number >= 0 && number < std::ssize(codes) ? codes.at(number) : "";
}

std::string codeOfFinalLetter(char letter) {
    switch (letter) {
    case 'A': return "ArrowUp";
    case 'B': return "ArrowDown";
    case 'C': return "ArrowRight";
    case 'D': return "ArrowLeft";
    case 'E': return "Numpad5";
    case 'F': return "End";
    case 'H': return "Home";
    case 'P': return "F1";
    case 'Q': return "F2";
    case 'Z': return "Tab";
    default: return {};
    }
}

} // namespace glow
