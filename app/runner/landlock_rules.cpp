#include "runner/landlock_rules.hpp"

#include "base/failure.hpp"
#include "base/posix_handles.hpp"
#include "runner/allowed_paths.hpp"

#include <cstdlib>
#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace glow {
namespace {

// Rights that are newer than Debian 12's header, by the ABI version that brought them.
constexpr std::uint64_t rightsOfAbi1 = (1 << 13) - 1;
constexpr std::uint64_t referOfAbi2 = 1 << 13;
constexpr std::uint64_t truncateOfAbi3 = 1 << 14;

constexpr std::uint64_t readRights = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR;
constexpr std::uint64_t deviceRights = readRights | LANDLOCK_ACCESS_FS_WRITE_FILE;
constexpr std::uint64_t cacheRights = deviceRights | LANDLOCK_ACCESS_FS_MAKE_REG |
                                      LANDLOCK_ACCESS_FS_MAKE_DIR | LANDLOCK_ACCESS_FS_REMOVE_FILE |
                                      LANDLOCK_ACCESS_FS_REMOVE_DIR | referOfAbi2 | truncateOfAbi3;
constexpr std::uint64_t rightsOnAFile =
    LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_WRITE_FILE | truncateOfAbi3;

class Ruleset {
public:
    explicit Ruleset(std::uint64_t handled) : handled_(handled) {
        const landlock_ruleset_attr attributes{handled};
        ruleset_ = FileHandle(
            static_cast<int>(::syscall(SYS_landlock_create_ruleset, &attributes, sizeof attributes, 0)));
    }

    /// A path that does not exist needs no rule.
    void allow(const std::string& path, std::uint64_t rights) const {
        const FileHandle file(::open(path.c_str(), O_PATH | O_CLOEXEC));
        struct stat status = {};
        if (file && ::fstat(file.get(), &status) == 0) {
            const landlock_path_beneath_attr rule{
                rights & handled_ & (S_ISDIR(status.st_mode) ? ~std::uint64_t{0} : rightsOnAFile),
                file.get()};
            ::syscall(SYS_landlock_add_rule, ruleset_.get(), LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
        }
    }

    void enforce() const {
        if (::syscall(SYS_landlock_restrict_self, ruleset_.get(), 0) != 0) {
            throw Failure::fromErrno("cannot enter the Landlock sandbox");
        }
    }

private:
    std::uint64_t handled_;
    FileHandle ruleset_;
};

} // namespace

std::uint32_t restrictFiles(const std::string& cacheFolder) {
    const long abi = ::syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION);
    if (abi < 1) {
        return 0;
    }
    const Ruleset rules(rightsOfAbi1 | (abi >= 2 ? referOfAbi2 : 0) | (abi >= 3 ? truncateOfAbi3 : 0));
    for (const std::string& path : readablePaths()) {
        rules.allow(path, readRights);
    }
    for (const std::string& path : writableDevices()) {
        rules.allow(path, deviceRights);
    }
    // libdrm finds GPUs by listing this. The card* nodes, which can read the screen, stay closed.
    rules.allow("/dev/dri", LANDLOCK_ACCESS_FS_READ_DIR);
    rules.allow(cacheFolder, cacheRights);
    rules.enforce();
    return static_cast<std::uint32_t>(abi);
}

} // namespace glow
