// From the ways that terminals name keys to W3C codes. Each gives an empty code for a key of no use to us.
#pragma once

#include <string>

namespace glow {

/// The key of a US keyboard that types this character, with or without Shift.
std::string codeOfCharacter(int character);
/// The key in `CSI number u`.
std::string codeOfKittyNumber(int number);
/// The key in `CSI number ~`.
std::string codeOfTildeNumber(int number);
/// The key in `CSI letter` or `SS3 letter`.
std::string codeOfFinalLetter(char letter);

} // namespace glow
