// Reads PLY's container: a header, then records of numbers as text or in either byte order.
#pragma once

#include "model/binary.hpp"
#include "model/text.hpp"

#include <vector>

namespace rays {

struct PlyProperty {
    std::string name; ///< in lower case
    Scalar type;
    std::optional<Scalar> countType; ///< for a list
};

struct PlyElement {
    std::string name; ///< in lower case
    std::size_t count;
    std::vector<PlyProperty> properties;

    /// The place of the first property that has one of these names.
    std::optional<std::size_t> find(std::initializer_list<std::string_view> names) const;
};

/// Each property's values: one, or a list.
using PlyRecord = std::vector<std::vector<double>>;

class PlyReader {
public:
    /// Reads the header. `bytes` must outlive this.
    explicit PlyReader(std::string_view bytes);

    const std::vector<PlyElement>& elements() const { return elements_; }
    /// The picture that a "comment TextureFile" line names, if there is one.
    const std::string& texture() const { return texture_; }

    /// Reads the next record, which is one of `element`'s.
    void read(const PlyElement& element, PlyRecord& record);
    /// Refuses a file that holds more than its header says, since the header is then wrong.
    void finish();

private:
    void readHeaderLine(const std::string& keyword);
    Scalar typeNamed(std::string_view word) const;
    double next(Scalar type, const PlyElement& element);
    std::string_view nextWord();

    TextReader text_;
    std::string_view data_; ///< what is left, if it is binary
    std::optional<std::endian> order_;
    std::vector<PlyElement> elements_;
    std::string texture_;
};

} // namespace rays
