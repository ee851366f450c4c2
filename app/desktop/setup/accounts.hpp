// The machine's users.
#pragma once

#include "base/files.hpp"

#include <sys/types.h>

namespace glow {

struct Account {
    std::string name;
    uid_t user = 0;
    gid_t group = 0;
    Path home;
};

/// In the system under `root`, if that has users of its own, and otherwise in this one.
std::optional<Account> findAccount(const std::string& name, const Path& root = "/");
/// Who ran sudo, or else who we are.
std::string invokingUser();

/// Whether it may run this program, by the permissions of that and of its folders.
bool mayRun(const Account& account, const Path& program);

/// For root: files are opened with this account's rights while it lasts, so that a link in the account's home
/// leads nowhere that the account could not go itself.
class FileRightsOf {
public:
    explicit FileRightsOf(const Account& account);
    FileRightsOf(const FileRightsOf&) = delete;
    ~FileRightsOf();

private:
    uid_t user_;
    gid_t group_;
    std::vector<gid_t> otherGroups_;
};

/// For root: goes on as this account for good, in its home. Throws if it cannot.
void becomeAccount(const Account& account);

} // namespace glow
