#include "desktop/setup/command_quoting.hpp"

#include "base/failure.hpp"
#include "base/text.hpp"

#include <QRegularExpression>
#include <QStringList>

#include <algorithm>

namespace glow {

std::string shellWord(const std::string& word) {
    constexpr std::string_view plain = "abcdefghijklmnopqrstuvwxyz0123456789-_./+,:=@";
    if (!word.empty() && lowerCase(word).find_first_not_of(plain) == std::string::npos) {
        return word;
    }
    return "'" + joined(splitAt(word, '\''), R"('\'')") + "'";
}

std::string shellLine(const std::vector<std::string>& words) {
    std::vector<std::string> quoted(words.size());
    std::ranges::transform(words, quoted.begin(), shellWord);
    return joined(quoted, " ");
}

std::string desktopExecLine(const std::vector<std::string>& command) {
    QStringList words;
    for (const std::string& word : command) {
        QString text = QString::fromStdString(word);
        if (!QRegularExpression(R"(^[\w./:=,+@-]+$)").match(text).hasMatch()) {
            text = '"' + text.replace(QRegularExpression(R"((["`$\\]))"), R"(\\1)") + '"';
        }
        words.append(text.replace('\\', R"(\\)").replace('%', "%%"));
    }
    return "Exec=" + words.join(' ').toStdString();
}

std::string tilingLine(const std::vector<std::string>& command) {
    std::string line;
    for (const std::string& word : command) {
        if (word.find('\\') != std::string::npos) {
            throw Failure::invalid("this desktop's config cannot hold the backslash in " + inQuotes(word) +
                                   "; put that setting in config.toml instead");
        }
        const bool plain = shellLine({word}) == word && word.find(',') == std::string::npos;
        line += " " + (plain ? word : "'" + joined(splitAt(word, '\''), R"('"'"')") + "'");
    }
    return line;
}

} // namespace glow
