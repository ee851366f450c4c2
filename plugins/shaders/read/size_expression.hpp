// The arithmetic of a pass's WIDTH and HEIGHT, such as "floor($WIDTH / $blur)".
#pragma once

#include <functional>
#include <optional>
#include <string_view>

namespace shaders {

/// Gives the value of `$name`, or nothing if there is no such variable.
using SizeVariables = std::function<std::optional<double>(std::string_view name)>;

/// The result need not be finite. Throws std::invalid_argument for a fault in the text, whatever the values.
double evaluateSize(std::string_view expression, const SizeVariables& variables);

} // namespace shaders
