// Columns of text for a terminal.
#pragma once

#include <string>
#include <vector>

namespace glow {

/// Each row on a line after `indent`, with the columns lined up and any control characters made harmless.
std::string textTable(const std::vector<std::vector<std::string>>& rows, const std::string& indent = {});

/// `label`, and then each line of `text` starting at `column`.
std::string hanging(std::string label, std::size_t column, const std::string& text);

} // namespace glow
