#include "host/cache_limit.hpp"

#include "host/posix_usage.hpp"

#include <QCoreApplication>
#include <QProcess>
#include <QThreadPool>

#include <sys/stat.h>
#include <sys/statvfs.h>

#include <algorithm>

namespace glow {
namespace {

constexpr std::uintmax_t megabyte = 1 << 20;
constexpr std::uintmax_t mostCacheBytes = 256 * megabyte;
constexpr std::uintmax_t leastCacheBytes = 48 * megabyte; // a GL driver keeps up to 32 MB
constexpr std::uintmax_t mostFileBytes = 64 * megabyte;   // as the sandbox has it
constexpr std::uintmax_t leastEntryBytes = 4096;          // so that empty files count too
constexpr int mostFolderDepth = 32;
// Other programs may free space as fast as a plugin takes it, so it is also measured now and then.
constexpr int firstRoutineCheck = 20;
constexpr int checksBetweenRoutineOnes = 240;

/// Counts free inodes too, since empty files take only those.
std::uintmax_t freeOnDisk(const Path& folder) {
    struct statvfs disk = {};
    ::statvfs(folder.c_str(), &disk);
    return disk.f_bavail * disk.f_frsize + disk.f_favail * leastEntryBytes;
}

/// Stops once it is over the most that is allowed. A folder that cannot be read may hide anything.
std::uintmax_t bytesUnder(const Path& folder) {
    std::uintmax_t bytes = 0;
    std::error_code error;
    for (std::filesystem::recursive_directory_iterator entry(folder, error);
         !error && entry != end(entry) && bytes <= mostCacheBytes; entry.increment(error)) {
        struct stat status = {};
        const bool hidden = ::lstat(entry->path().c_str(), &status) != 0 && errno != ENOENT;
        if (hidden || entry.depth() > mostFolderDepth) {
            return mostCacheBytes + 1;
        }
        bytes += std::max(leastEntryBytes, static_cast<std::uintmax_t>(status.st_blocks) * 512);
    }
    return error == std::errc::permission_denied ? mostCacheBytes + 1 : bytes;
}

/// The limit that the folder is over, in megabytes, or 0. On a small disk it may take half of the room.
std::uintmax_t exceededLimitMb(const Path& folder, int pid) {
    std::error_code ignored;
    const DeletedFiles deleted = deletedFilesOf(pid, std::filesystem::canonical(folder, ignored) / "");
    // A GL driver keeps a small index or two mapped, which another runner's emptying may have deleted.
    const std::uintmax_t used =
        bytesUnder(folder) + deleted.openBytes + std::max(0, deleted.onlyMapped - 2) * mostFileBytes;
    const std::uintmax_t room = std::filesystem::space(folder, ignored).available + used;
    const std::uintmax_t limit = std::clamp(room / 2, leastCacheBytes, mostCacheBytes);
    return used > limit ? limit / megabyte : 0;
}

/// A plugin can make folders of any depth and mode, which these two programs cope with.
void emptyFolder(const Path& folder) {
    const QString path = QString::fromStdString(folder / "");
    QProcess::execute("chmod", {"-Rf", "u+rwx", path});
    QProcess::execute("find", {path, "-ignore_readdir_race", "-mindepth", "1", "-delete"});
}

} // namespace

CacheLimit::CacheLimit(const Path& folder, int pid)
    : folder_(folder), pid_(pid), freeWhenMeasured_(freeOnDisk(folder)) {}

CacheLimit::~CacheLimit() {
    if (shared_->exceededMb == 0 && !shared_->measuring && !diskHasFilled()) {
        return;
    }
    const auto enforce = [folder = folder_, exceeded = shared_->exceededMb > 0] {
        if (exceeded || exceededLimitMb(folder, 0) > 0) {
            emptyFolder(folder);
        }
    };
    if (QCoreApplication::closingDown()) { // the thread pool has gone
        enforce();
    } else {
        QThreadPool::globalInstance()->start(QRunnable::create(enforce));
    }
}

bool CacheLimit::diskHasFilled() const { return freeOnDisk(folder_) + megabyte < freeWhenMeasured_; }

std::string CacheLimit::check() {
    if (const std::uintmax_t limit = shared_->exceededMb; limit > 0) {
        return "it kept more than " + std::to_string(limit) + " MB in its cache folder";
    }
    const bool routine = ++checks_ % checksBetweenRoutineOnes == firstRoutineCheck;
    if ((routine || diskHasFilled()) && !shared_->measuring.exchange(true)) {
        freeWhenMeasured_ = freeOnDisk(folder_);
        QThreadPool::globalInstance()->start(
            QRunnable::create([shared = shared_, folder = folder_, pid = pid_] {
                shared->exceededMb = exceededLimitMb(folder, pid);
                shared->measuring = false;
            }));
    }
    return {};
}

} // namespace glow
