#include "desktop/setup/change_record.hpp"

#include "base/failure.hpp"
#include "base/json.hpp"
#include "base/text.hpp"

#include <QString>

namespace glow {
namespace {

constexpr int changeRecordFormat = 1;
constexpr std::size_t maxChangeRecordBytes = 16 * maxSettingsFileBytes;

const std::vector<std::string>& storeNames() {
    static const std::vector<std::string> names{"own-file",  "added-line", "xscreensaver",
                                                "gsettings", "xfconf",     "plasma"};
    return names;
}

// A user's file need not be UTF-8, so each byte is kept as the character of that number.
Json bytesToJson(const Preference::Value& bytes) {
    return bytes ? Json(QString::fromLatin1(bytes->data(), std::ssize(*bytes)).toStdString()) : Json();
}

Preference::Value bytesFromJson(const Json& json) {
    return json.is_null()
               ? std::nullopt
               : std::optional(QString::fromStdString(json.get<std::string>()).toLatin1().toStdString());
}

std::string valueInWords(const Preference::Value& value) {
    return value ? joined(splitAt(*value, '\n')) : "not set";
}

} // namespace

ChangeRecord::ChangeRecord(Path file) : file_(std::move(file)) {
    const auto stored = readStored(file_, changeRecordFormat, maxChangeRecordBytes);
    try {
        for (const Json& each : stored ? stored->at("changes") : Json::array()) {
            const auto store = indexOfName("store", each.at("store").get<std::string>(), storeNames());
            entries_.push_back(
                {{static_cast<Preference::Store>(store), each.at("place"), each.at("key"), each.at("type")},
                 bytesFromJson(each.at("before")),
                 bytesFromJson(each.at("after"))});
        }
    } catch (const std::exception& error) {
        throw Failure::system(file_.string() + " does not hold what it should (" + error.what() +
                              "); fix it, or delete it to keep the settings as they are");
    }
}

std::vector<Preference> ChangeRecord::changed() const {
    std::vector<Preference> preferences(entries_.size());
    std::ranges::transform(entries_, preferences.begin(), &Entry::preference);
    return preferences;
}

Preference::Value ChangeRecord::original(const Preference& preference) const {
    const auto entry = std::ranges::find(entries_, preference, &Entry::preference);
    const Preference::Value now = preference.read();
    return entry == entries_.end() ? now : preference.without(now, entry->before, entry->after);
}

void ChangeRecord::apply(const std::vector<WantedChange>& wanted, bool dryRun, const Report& report) {
    for (const WantedChange& change : wanted) {
        change.preference.read(); // what cannot be reached fails before anything is changed
    }
    for (const Entry& entry : std::vector(entries_)) {
        if (std::ranges::count(wanted, entry.preference, &WantedChange::preference) == 0) {
            giveBack(entry, dryRun, report);
        }
    }
    for (const WantedChange& change : wanted) {
        make(change, dryRun, report);
    }
}

void ChangeRecord::giveBack(const Entry& entry, bool dryRun, const Report& report) {
    const Preference& preference = entry.preference;
    const Preference::Value now = preference.read();
    const Preference::Value value = preference.without(now, entry.before, entry.after);
    if (!dryRun) {
        if (value != now) {
            preference.restore(value);
        }
        forget(preference);
        save();
    }
    if (value == now) {
        if (now != entry.before) {
            report("keep", preference.name() + ", which you have changed since");
        }
    } else if (preference.isFile()) {
        report(value ? "restore" : "remove",
               preference.name() + (value == entry.before ? "" : ", with what you have changed since"));
    } else {
        report("restore", preference.name() + ": " + valueInWords(value));
    }
}

void ChangeRecord::make(const WantedChange& change, bool dryRun, const Report& report) {
    const Preference& preference = change.preference;
    const Preference::Value now = preference.read();
    if (now == change.value) {
        return;
    }
    if (!dryRun) {
        const std::vector<Entry> earlier = entries_;
        const Entry entry{preference, original(preference), change.value};
        forget(preference);
        entries_.push_back(entry);
        save();
        try {
            preference.write(change.value);
        } catch (const Failure&) {
            entries_ = earlier;
            save();
            throw;
        }
    }
    if (preference.isFile()) {
        report(now ? "edit" : "write", preference.name() + "\n" + change.summary);
    } else {
        report("set",
               preference.name() + ": " + valueInWords(change.value) + " (it was " + valueInWords(now) + ")");
    }
}

void ChangeRecord::forget(const Preference& preference) {
    std::erase_if(entries_, [&](const Entry& each) { return each.preference == preference; });
}

void ChangeRecord::save() const {
    Json changes = Json::array();
    for (const auto& [preference, before, after] : entries_) {
        changes.push_back({{"store", storeNames().at(static_cast<std::size_t>(preference.store))},
                           {"place", preference.place},
                           {"key", preference.key},
                           {"type", preference.type},
                           {"before", bytesToJson(before)},
                           {"after", bytesToJson(after)}});
    }
    entries_.empty() ? Preference{.place = file_}.write({})
                     : writeStored(file_, changeRecordFormat, {{"changes", changes}});
}

} // namespace glow
