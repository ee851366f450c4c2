// A runner's replies, as the host reads them. An input is several, each after a byte that gives its length,
// so that one frame follows another. The input is also the shared memory that the frames lie in.
#include "base/failure.hpp"
#include "base/text.hpp"
#include "model/frame_import.hpp"
#include "require.hpp"

#include <algorithm>
#include <cmath>

using namespace glow;

namespace {

/// What the displays take for granted.
void checkFrame(const Frame& frame, const Rect& changed) {
    const bool cells = frame.kind == FrameKind::cells;
    require(frame.pixels.size() == (cells ? 0 : frame.size.area()));
    require(frame.cells.size() == (cells ? frame.size.area() : 0));
    require(changed.empty() || changed.intersected(Rect::of(frame.size)) == changed);
    require(!frame.transparent || Rect::of(frame.size).contains(frame.drawn));
    for (int index = 0; index < std::ssize(frame.pixels); ++index) {
        const std::uint32_t pixel = frame.pixels[index];
        const Rect place{index % frame.size.width, index / frame.size.width, 1, 1};
        require(frame.transparent ? pixel == 0 || frame.drawn.contains(place) : pixel >> 24 == 0xFF);
    }
    std::string glyphs;
    for (const Cell& cell : frame.cells) {
        appendUtf8(glyphs, cell.glyph);
    }
    require(printable(glyphs) == glyphs);
}

/// What the page takes for granted.
void checkPhone(const Phone& phone) {
    require(printable(phone.status) == phone.status && std::isfinite(phone.score.value_or(0)));
    require(phone.buzzSeconds >= 0 && phone.buzzSeconds <= 1 && phone.pad.size() <= Phone::maxControls);
    for (const PadControl& control : phone.pad) {
        require(control.kind < padControlNames.size() && printable(control.label) == control.label);
        require(std::ranges::all_of(control.box, [](float share) { return share >= 0 && share <= 1; }));
    }
}

void take(std::string_view message, std::span<const std::byte> shared, Frame& frame) {
    const wire::Reply reply = wire::decodeReply(message);
    require(wire::encode(reply).size() == message.size());
    if (const auto* failed = std::get_if<wire::Failed>(&reply)) {
        const std::string shown = clipped(failed->reason, 40);
        require(shown.size() <= 40 + std::string_view("…").size() && printable(shown) == shown);
    }
    const auto* advanced = std::get_if<wire::Advanced>(&reply);
    if (advanced == nullptr) {
        return;
    }
    for (const Phone& phone : advanced->phones) {
        checkPhone(withinLimits(phone));
    }
    if (const auto* header = std::get_if<wire::SharedFrame>(&advanced->frame)) {
        checkFrame(frame, importFrame(*header, shared, frame));
    }
}

} // namespace

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

/// Chance alone never spells a whole frame, so now and then an honest one is put first, to be damaged later.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t room,
                                               unsigned seed) {
    const Size sides{1 + static_cast<int>(seed / 16 % 3), 1 + static_cast<int>(seed / 64 % 2)};
    const wire::SharedFrame frame{.kind = seed / 128 % 2 == 0 ? FrameKind::pixels : FrameKind::cells,
                                  .size = sides,
                                  .stride = static_cast<std::uint32_t>(sides.width * sizeof(Cell)),
                                  .changed = Rect::of(sides),
                                  .transparent = seed / 256 % 2 == 0};
    const Phone phone{.status = "Go", .score = 1, .pad = {{.code = "KeyA", .box = {0, 0, 1, 1}}}};
    std::string honest = wire::encode(wire::Advanced{
        .frame = frame, .readings = {{"n", 1.0}}, .phones = std::vector<Phone>(seed / 512 % 2, phone)});
    honest.insert(honest.begin(), static_cast<char>(honest.size()));
    if (seed % 16 != 0 || size + honest.size() > room) {
        return LLVMFuzzerMutate(data, size, room);
    }
    std::copy_backward(data, data + size, data + size + honest.size());
    std::ranges::copy(honest, data);
    return size + honest.size();
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::vector<std::uint8_t> shared(data, data + size); // aligned, and with no byte to spare
    Frame frame;
    for (std::string_view rest(reinterpret_cast<const char*>(data), size); !rest.empty();) {
        const std::string_view message = rest.substr(1, static_cast<std::uint8_t>(rest.front()));
        rest.remove_prefix(1 + message.size());
        try {
            take(message, std::as_bytes(std::span(shared)), frame);
        } catch (const Failure&) {
            checkFrame(frame, {}); // the last good frame stays on the screen
        }
    }
    return 0;
}
