#include "desktop/setup/accounts.hpp"

#include "base/failure.hpp"
#include "base/text.hpp"

#include <QByteArray>

#include <algorithm>
#include <grp.h>
#include <pwd.h>
#include <sys/fsuid.h>
#include <sys/stat.h>
#include <unistd.h>

namespace glow {

std::optional<Account> findAccount(const std::string& name, const Path& root) {
    const auto listed = root == "/" ? std::nullopt : readFile(root / "etc/passwd");
    if (!listed) {
        const passwd* entry = ::getpwnam(name.c_str());
        return entry != nullptr ? std::optional(Account{name, entry->pw_uid, entry->pw_gid, entry->pw_dir})
                                : std::nullopt;
    }
    for (const std::string& line : splitAt(*listed, '\n')) {
        if (const auto fields = splitAt(line, ':'); fields.size() > 5 && fields[0] == name) {
            const auto id = [&](std::size_t field) {
                return QByteArray::fromStdString(fields[field]).toUInt();
            };
            return Account{name, id(2), id(3), fields[5]};
        }
    }
    return std::nullopt;
}

std::string invokingUser() {
    if (::getuid() == 0 && !qEnvironmentVariableIsEmpty("SUDO_USER")) {
        return qgetenv("SUDO_USER").toStdString();
    }
    const passwd* entry = ::getpwuid(::getuid());
    return entry != nullptr ? entry->pw_name : "";
}

bool mayRun(const Account& account, const Path& program) {
    std::vector<gid_t> groups(1024);
    int count = static_cast<int>(groups.size());
    groups.resize(std::max(0, ::getgrouplist(account.name.c_str(), account.group, groups.data(), &count)));
    Path walked;
    return std::all_of(program.begin(), program.end(), [&](const Path& step) {
        struct stat status = {};
        return ::stat((walked /= step).c_str(), &status) == 0 &&
               (status.st_mode & (status.st_uid == account.user                   ? S_IXUSR
                                  : std::ranges::count(groups, status.st_gid) > 0 ? S_IXGRP
                                                                                  : S_IXOTH)) != 0;
    });
}

FileRightsOf::FileRightsOf(const Account& account)
    : user_(::setfsuid(account.user)), group_(::setfsgid(account.group)),
      otherGroups_(::getgroups(0, nullptr)) {
    otherGroups_.resize(std::max(0, ::getgroups(static_cast<int>(otherGroups_.size()), otherGroups_.data())));
    ::initgroups(account.name.c_str(), account.group); // only root can, and only root needs to
}

FileRightsOf::~FileRightsOf() {
    ::setgroups(otherGroups_.size(), otherGroups_.data());
    ::setfsuid(user_);
    ::setfsgid(group_);
}

void becomeAccount(const Account& account) {
    if (::initgroups(account.name.c_str(), account.group) != 0 || ::setgid(account.group) != 0 ||
        ::setuid(account.user) != 0) {
        throw Failure::fromErrno("cannot go on as " + account.name);
    }
    qputenv("HOME", account.home.c_str());
    qputenv("XDG_RUNTIME_DIR", "/run/user/" + QByteArray::number(account.user));
    for (const char* name : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME"}) {
        qunsetenv(name);
    }
}

} // namespace glow
