// The JSON in which a runner describes an effect. It is refused with a Failure, or else the host can use all
// of it.
#include "base/failure.hpp"
#include "base/json.hpp"
#include "model/descriptor_json.hpp"
#include "model/param_values.hpp"
#include "require.hpp"

using namespace glow;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    Descriptor effect;
    try {
        effect = descriptorFromJson(parseJson({reinterpret_cast<const char*>(data), size}));
    } catch (const Failure&) {
        return 0;
    }
    // The cache reads back what the host writes, and clients are given the same.
    const std::string written = dumpJson(descriptorToJson(effect));
    require(dumpJson(descriptorToJson(descriptorFromJson(parseJson(written)))) == written);
    require(valuesThatFit(effect, effect.defaults()) == effect.defaults());
    return 0;
}
