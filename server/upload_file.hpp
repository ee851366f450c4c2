// A file that is being uploaded.
#pragma once

#include <cstdint>
#include <string>

namespace glow::server {

/// Whatever is still at its path when it goes is deleted, so an upload that fails leaves nothing.
class UploadFile {
public:
    /// Claims the room at once, so that a full disk is known before the bytes are sent.
    UploadFile(std::string path, std::uint64_t bytes);
    UploadFile(const UploadFile&) = delete;
    ~UploadFile();

    void write(std::string_view bytes);
    void flush();
    /// The first thing that went wrong, or empty.
    std::string problem() const;

private:
    std::string path_;
    int descriptor_;
    int error_ = 0;
};

} // namespace glow::server
