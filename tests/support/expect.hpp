// Assertions that Qt Test lacks.
#pragma once

#include <QTest>

namespace testing {

inline QString asQString(const std::string& text) { return QString::fromStdString(text); }
inline QString asQString(const char* text) { return QString::fromUtf8(text); }
inline QString asQString(const QByteArray& text) { return QString::fromUtf8(text); }
inline QString asQString(const QString& text) { return text; }

/// The message of what `action` throws, or a note that it threw nothing.
std::string thrownBy(const auto& action) {
    try {
        action();
    } catch (const std::exception& error) {
        return error.what();
    }
    return "(nothing was thrown)";
}

} // namespace testing

/// Fails, showing the whole text, unless it contains `part`.
#define VERIFY_HAS(text, part)                                                 \
    do {                                                                       \
        const QString whole = testing::asQString(text);                        \
        QVERIFY2(whole.contains(testing::asQString(part)), qPrintable(whole)); \
    } while (false)

#define VERIFY_THROWS(statement, part) VERIFY_HAS(testing::thrownBy([&] { statement; }), part)
