#include "client/panel/words.hpp"

#include "model/json.hpp"

#include <QLocale>
#include <QRegularExpression>

namespace glow {

QString toQt(const std::string& text) { return QString::fromStdString(text); }

QString textOf(const Json& object, const char* key) {
    return object.contains(key) && object[key].is_string() ? toQt(object[key].get<std::string>()) : QString();
}

QString sentence(const std::string& message) {
    QString text = toQt(message).trimmed();
    if (text.contains(QRegularExpression("^[a-z]+ "))) { // not an id or a file's name, whose case matters
        text[0] = text[0].toUpper();
    }
    return text.isEmpty() || QStringView(u".!?…").contains(text.back()) ? text : text + u'.';
}

QString titleOf(const std::string& id) {
    const QString spaced = toQt(id).replace(u'-', u' ').replace(u'_', u' ');
    return spaced.left(1).toUpper() + spaced.mid(1);
}

QString labelOr(const std::string& label, const std::string& id) {
    return label.empty() || label == id ? titleOf(id) : toQt(label);
}

QString inCurlyQuotes(const QString& text) { return "“" + text + "”"; }

QString numberInWords(double number) {
    const bool whole = number == std::floor(number) && std::abs(number) < 1e15;
    return QString::number(number, whole ? 'f' : 'g', whole ? 0 : 6);
}

QString readingInWords(const Json& reading, const std::string& unit) {
    if (!reading.is_number() && !reading.is_string()) {
        return "–";
    }
    const double number = reading.is_number() ? reading.get<double>() : 0;
    const QString text = reading.is_string()      ? toQt(reading.get<std::string>())
                         : std::abs(number) < 100 ? QLocale().toString(number, 'g', 3)
                                                  : QLocale().toString(number, 'f', 0);
    return (text + u' ' + toQt(unit)).trimmed();
}

QString keyCap(const std::string& code) {
    const QString caps = "←→↑↓−=,./\\;'`[]";
    const auto index = QString("ArrowLeft ArrowRight ArrowUp ArrowDown Minus Equal Comma Period Slash "
                               "Backslash Semicolon Quote Backquote BracketLeft BracketRight")
                           .split(u' ')
                           .indexOf(toQt(code));
    return index >= 0 ? QString(caps[index])
                      : toQt(code)
                            .remove(QRegularExpression("^(Key|Digit)"))
                            .replace(QRegularExpression("([a-z])([A-Z0-9])"), "\\1 \\2");
}

} // namespace glow
