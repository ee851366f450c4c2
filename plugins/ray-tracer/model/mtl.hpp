// Mends an OBJ's material libraries.
#pragma once

#include "model/source.hpp"

#include <map>
#include <optional>

namespace rays {

/// Gathers materials into one plain MTL. Nothing that is missing or wrong in them refuses the model: it is
/// logged.
class MaterialLibrary {
public:
    explicit MaterialLibrary(const Source& source) : source_(source) {}

    /// Reads the files that an `mtllib` line names.
    void add(const std::string& names);

    /// The number in the plain name of the material that a `usemtl` line names.
    std::optional<std::size_t> find(const std::string& name) const;

    std::string text() const;

private:
    struct Entry {
        std::optional<glm::vec3> color;
        std::string map;
        std::string statements;
    };

    /// Empty if it worked, or else the reason.
    std::string tryFile(const std::string& name);
    void read(std::string_view text);

    const Source& source_;
    std::map<std::string, std::string> tried_;
    std::map<std::string, std::size_t> numbers_;
    std::vector<Entry> entries_;
};

} // namespace rays
