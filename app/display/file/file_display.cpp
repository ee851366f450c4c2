#include "display/file/file_display.hpp"

#include "display/encoders.hpp"
#include "model/failure.hpp"
#include "model/files.hpp"
#include "model/param_values.hpp"
#include "model/text.hpp"

#include <QRegularExpression>
#include <QSaveFile>

#include <cstdio>

namespace glow {

FileDisplay::FileDisplay(const std::string& name, Size size) : before_(name), size_(size) {
    if (usesStandardOutput()) {
        return;
    }
    if (fileType(name) != "png") {
        throw Failure::invalid("-o takes x.png, x-%04d.png or -, not " + inQuotes(name));
    }
    const auto counter =
        QRegularExpression(QStringLiteral("%(?:0([1-9]))?d(?=[^/]*$)")).match(QString::fromStdString(name));
    if (counter.hasMatch()) {
        before_ = QString::fromStdString(name).left(counter.capturedStart()).toStdString();
        after_ = QString::fromStdString(name).mid(counter.capturedEnd()).toStdString();
        digits_ = counter.captured(1).toUInt();
    }
    std::error_code ignored;
    if (const Path folder = Path(name).parent_path();
        !folder.empty() && !std::filesystem::is_directory(folder, ignored)) {
        throw Failure::system("cannot write " + name + ": there is no folder " + folder.string());
    }
}

void FileDisplay::write(const Picture& picture, int number, bool last) {
    if (usesStandardOutput()) {
        const std::string bytes = encodeRgba(compositor_.flatten(picture, size_));
        if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) != bytes.size() || std::fflush(stdout) != 0) {
            throw Failure::fromErrno("cannot write to standard output");
        }
    } else if (digits_ || last) {
        std::string counter = digits_ ? std::to_string(number) : "";
        counter.insert(0, std::max(digits_.value_or(0), counter.size()) - counter.size(), '0');
        const std::string name = before_ + counter + after_;
        const std::string bytes = encodePng(compositor_.flatten(picture, size_));
        QSaveFile file(QString::fromStdString(name));
        if (!file.open(QIODevice::WriteOnly) || file.write(bytes.data(), std::ssize(bytes)) < 0 ||
            !file.commit()) {
            throw Failure::system("cannot write " + name + ": " + file.errorString().toStdString());
        }
    }
}

} // namespace glow
