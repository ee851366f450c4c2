// Any bytes as an upload's name, and as the other headers that admission reads.
#include "base/failure.hpp"
#include "require.hpp"
#include "server/admission.hpp"
#include "store/media.hpp"

#include <QTemporaryDir>

#include <fstream>

namespace {

using namespace glow;

/// A name that is accepted gives a file directly in the media folder, under an id that finds it again.
void upload(const std::string& name) {
    static const QTemporaryDir scratch;
    const Path folder = scratch.filePath("media").toStdString();
    const Media media(folder);
    try {
        checkMediaName(name);
    } catch (const Failure&) {
        return;
    }
    for (const char* content : {"first", "second"}) {
        const Path draft = media.newDraft();
        std::ofstream(draft) << content;
        const Path stored = media.find(media.adopt(draft, name, Media::Clash::numberTheNew)).path;
        require(stored.parent_path() == folder && readFile(stored) == content);
    }
    require(media.list().size() == 2);
    std::filesystem::remove_all(folder);
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string_view header(reinterpret_cast<const char*>(data), size);
    if (const auto name = server::percentDecoded(header)) {
        upload(*name);
    }
    const server::Sites sites{{"box"}, {}};
    if (sites.allowsHost(header)) { // it then goes into a response's headers
        require(header.find_first_of(std::string_view("\r\n ;,/'\0", 8)) == std::string_view::npos);
    }
    require(!sites.allowsOrigin(header, "box:1") || server::hostNameOf(header) == "box");
    require(header.ends_with(server::bearerToken(header)));
    return 0;
}
