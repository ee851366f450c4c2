#include "server/upload_file.hpp"

#include <cerrno>
#include <fcntl.h>
#include <system_error>
#include <unistd.h>

namespace glow::server {

UploadFile::UploadFile(std::string path, std::uint64_t bytes)
    : path_(std::move(path)),
      descriptor_(::open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0644)) {
    if (descriptor_ < 0 || (bytes > 0 && ::fallocate(descriptor_, 0, 0, static_cast<off_t>(bytes)) != 0 &&
                            errno != EOPNOTSUPP)) {
        error_ = errno;
    }
}

UploadFile::~UploadFile() {
    if (descriptor_ >= 0) {
        ::close(descriptor_);
        ::unlink(path_.c_str());
    }
}

void UploadFile::write(std::string_view bytes) {
    while (error_ == 0 && !bytes.empty()) {
        const auto count = TEMP_FAILURE_RETRY(::write(descriptor_, bytes.data(), bytes.size()));
        error_ = count < 0 ? errno : 0;
        bytes.remove_prefix(count < 0 ? 0 : static_cast<std::size_t>(count));
    }
}

void UploadFile::flush() {
    if (error_ == 0 && ::fsync(descriptor_) != 0) {
        error_ = errno;
    }
}

std::string UploadFile::problem() const { return error_ == 0 ? "" : std::generic_category().message(error_); }

} // namespace glow::server
