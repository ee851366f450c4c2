#include "api/problems.hpp"
#include "base/text.hpp"

namespace glow {

Problems::Problems(CommandTable& table) : table_(table) {
    table.add({"problems.list",
               Role::owner,
               "Lists what the owner needs to put right, such as an error in the config.",
               {},
               {"Problem[]"},
               atOnce([this](const Call&) {
                   Json list = Json::array();
                   for (const auto& [id, words] : problems_) {
                       list.push_back({{"id", id}, {"title", words.first}, {"details", words.second}});
                   }
                   return list;
               })});
}

void Problems::set(const std::string& id, const std::string& title, const std::string& details) {
    const auto before = problems_;
    problems_.erase(id);
    if (!details.empty()) {
        problems_[id] = {title, details};
    }
    if (problems_ == before) {
        return;
    }
    for (const std::string& line : splitAt(details, '\n')) {
        logLine(line);
    }
    table_.events.notify("problems.changed");
}

} // namespace glow
