#include "host/file_ids.hpp"

#include "base/failure.hpp"
#include "base/json.hpp"
#include "model/descriptor.hpp"
#include "model/param_values.hpp"

#include <QCryptographicHash>
#include <QString>

#include <algorithm>

namespace glow {
namespace {

constexpr int fileIdsFormat = 1;
constexpr std::size_t maxStemLetters = 40;
constexpr std::size_t maxTypeLetters = 8;

/// Latin letters that are not a plain one with an accent.
const char* spelledOut(char16_t letter) {
    switch (letter) {
    case u'ß': return "ss";
    case u'æ': return "ae";
    case u'œ': return "oe";
    case u'ø': return "o";
    case u'ł': return "l";
    case u'đ':
    case u'ð': return "d";
    case u'þ': return "th";
    case u'ı': return "i";
    default: return nullptr;
    }
}

/// Where letters are lost, a digest of the name keeps it apart from others that lose theirs.
std::string plainStem(const Path& file) {
    const QString name =
        QString::fromStdString(file.stem()).normalized(QString::NormalizationForm_KD).toLower();
    std::string stem;
    bool lost = false;
    for (const QChar letter : name) {
        if (letter.unicode() < 0x80 && letter.isLetterOrNumber()) {
            stem += letter.toLatin1();
        } else if (const char* spelling = spelledOut(letter.unicode())) {
            stem += spelling;
        } else if (!letter.isMark() && letter != '\'') {
            lost = lost || letter.isLetterOrNumber() || letter.isSurrogate();
            stem += stem.empty() || stem.back() == '-' ? "" : "-";
        }
    }
    lost = lost || stem.size() > maxStemLetters;
    stem.resize(std::min(stem.size(), maxStemLetters));
    stem.erase(stem.find_last_not_of('-') + 1);
    if (!lost && !stem.empty()) {
        return stem;
    }
    const QByteArray digest = QCryptographicHash::hash(name.toUtf8(), QCryptographicHash::Sha256);
    return (stem.empty() ? "effect" : stem) + "-" + digest.toHex().left(6).toStdString();
}

} // namespace

std::string idForFile(const Path& file, const std::set<std::string>& taken) {
    std::string id = plainStem(file);
    const std::string typed = id + "-" + fileType(file.native()).substr(0, maxTypeLetters);
    for (int number = 1; taken.contains(id); ++number) {
        id = number == 1 ? typed : typed + "-" + std::to_string(number);
    }
    return id;
}

std::map<Path, std::string> FileIds::assign(const std::vector<Path>& files, std::set<std::string> taken) {
    if (std::ranges::any_of(files, [this](const Path& file) { return !given_.contains(file); })) {
        read();
    }
    std::map<Path, std::string> ids;
    for (const Path& file : files) {
        const auto given = given_.find(file);
        if (given != given_.end() && taken.insert(given->second).second) {
            ids.insert(*given);
        }
    }
    bool added = false;
    for (const Path& file : files) {
        if (!ids.contains(file)) {
            ids[file] = *taken.insert(idForFile(file, taken)).first;
            added = given_.emplace(file, ids[file]).second || added;
        }
    }
    if (added && !unreadable_) {
        write();
    }
    return ids;
}

void FileIds::read() {
    try {
        const auto stored = readStored(record_, fileIdsFormat);
        for (const Json& entry : stored ? stored->at("files") : Json::array()) {
            const auto path = QByteArray::fromPercentEncoding(QByteArray::fromStdString(entry.at("path")));
            if (isEffectId(entry.at("id").get<std::string>())) {
                given_.emplace(path.toStdString(), entry.at("id"));
            }
        }
        unreadable_ = false;
    } catch (const std::exception& error) {
        if (!std::exchange(unreadable_, true)) {
            logLine(record_.string() +
                    " is left as it is, and the order of the files decides their ids: " + error.what());
        }
    }
}

void FileIds::write() {
    std::erase_if(given_, [](const auto& entry) { return !isOnDisk(entry.first); });
    Json files = Json::array();
    for (const auto& [file, id] : given_) { // a path need not be UTF-8
        files.push_back(
            {{"path", QByteArray(file.c_str()).toPercentEncoding("/").toStdString()}, {"id", id}});
    }
    try {
        writeStored(record_, fileIdsFormat, {{"files", files}});
    } catch (const Failure&) {
        return; // they then last as long as this process
    }
}

} // namespace glow
