// How values, names and failures are put into words.
#pragma once

#include "model/json_fwd.hpp"

#include <QString>

namespace glow {

QString toQt(const std::string& text);
/// Empty if the object has no such text.
QString textOf(const Json& object, const char* key);

/// The show's messages are clauses, and the panel shows sentences.
QString sentence(const std::string& message);
/// An id such as "air_drag" as "Air drag".
QString titleOf(const std::string& id);
/// A label that a plugin declared, or else one made of the id.
QString labelOr(const std::string& label, const std::string& id);
QString inCurlyQuotes(const QString& text);

/// Short, and in a form that can be typed back.
QString numberInWords(double number);
QString readingInWords(const Json& reading, const std::string& unit);
/// What is printed on the key with this W3C code.
QString keyCap(const std::string& code);

} // namespace glow
