// Tells the user what a subcommand changes on their machine, as it goes.
#pragma once

#include "cli/text_table.hpp"
#include "live/workspace.hpp"

namespace glow {

class ChangeList {
public:
    explicit ChangeList(const Arguments& arguments) : dryRun_(arguments.has("dry-run")) {}
    static Option option() { return {"dry-run", "", "Say what would change, and change nothing"}; }

    bool dryRun() const { return dryRun_; }
    bool empty() const { return empty_; }

    void add(const std::string& verb, const std::string& what) {
        if (std::exchange(empty_, false)) {
            print(dryRun_ ? "Without --dry-run, this would:\n" : "Changes:\n");
        }
        print(hanging("  " + verb, 11, what));
    }

private:
    bool dryRun_;
    bool empty_ = true;
};

} // namespace glow
