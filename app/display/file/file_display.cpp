#include "display/file/file_display.hpp"

#include "base/failure.hpp"
#include "base/text.hpp"
#include "display/file/video_file.hpp"
#include "imaging/encoders.hpp"
#include "model/param_values.hpp"

#include <QRegularExpression>

#include <unistd.h>

namespace glow {

FileDisplay::FileDisplay(const std::string& name, const Film& film)
    : before_(name), size_(film.size), frames_(film.frames) {
    if (usesStandardOutput()) {
        return; // whatever reads it has the terminal
    }
    const VideoFormat* format = videoFormatOf(name);
    if (format == nullptr && fileType(name) != "png") {
        throw Failure::invalid("-o takes x.png, x-%04d.png, x.mp4, x.webm, x.gif or -, not " +
                               inQuotes(name));
    }
    std::error_code ignored;
    if (const Path folder = Path(name).parent_path();
        !folder.empty() && !std::filesystem::is_directory(folder, ignored)) {
        throw Failure::system("cannot write " + name + ": there is no folder " + folder.string());
    }
    progress_.emplace();
    if (format != nullptr) {
        video_ = std::make_unique<VideoFile>(name, *format, film);
        return;
    }
    const auto counter = QRegularExpression(QStringLiteral("%(?:0([1-9]))?d(?=[^/]*$)"))
                             .match(QString::fromLatin1(name.c_str())); // a character for each byte
    if (counter.hasMatch()) {
        before_ = name.substr(0, counter.capturedStart());
        after_ = name.substr(counter.capturedEnd());
        digits_ = counter.captured(1).toUInt();
    }
    const DraftFile writable(pictureName());
}

FileDisplay::~FileDisplay() = default;

std::string FileDisplay::pictureName() const {
    std::string counter = digits_ ? std::to_string(written_) : "";
    counter.insert(0, std::max(digits_.value_or(0), counter.size()) - counter.size(), '0');
    return before_ + counter + after_;
}

void FileDisplay::write(const Picture& picture) {
    const bool last = written_ + 1 == frames_;
    if (usesStandardOutput()) {
        if (!writeAll(STDOUT_FILENO, encodeRgba(compositor_.flatten(picture, size_)))) {
            throwOutputFailure();
        }
    } else if (video_) {
        video_->write(compositor_.flatten(picture, size_));
    } else if (digits_ || last) {
        DraftFile file(pictureName());
        file.write(encodePng(compositor_.flatten(picture, size_)));
        file.publish();
    }
    ++written_;
    if (progress_) {
        progress_->show("Rendering", static_cast<double>(written_) / frames_);
    }
    if (last && video_) {
        video_->finish([this](double share) { progress_->show("Colouring", share); });
    }
    if (last) {
        progress_.reset();
    }
}

} // namespace glow
