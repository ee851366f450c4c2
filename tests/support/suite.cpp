#include "support/suite.hpp"

#include <QApplication>

#include <cstdio>
#include <map>
#include <string>

namespace {

auto& suites() {
    static std::map<std::string, std::unique_ptr<QObject> (*)()> all;
    return all;
}

} // namespace

bool testing::registerSuite(const char* name, std::unique_ptr<QObject> (*make)()) {
    return suites().emplace(name, make).second;
}

int main(int argc, char** argv) {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    QStringList arguments = QCoreApplication::arguments();
    const auto suite = suites().find(arguments.value(1).toStdString());
    if (suite == suites().end()) {
        std::fputs("Name a suite:\n", stderr);
        for (const auto& [name, make] : suites()) {
            std::fprintf(stderr, "  %s\n", name.c_str());
        }
        return 2;
    }
    arguments.removeAt(1);
    return QTest::qExec(suite->second().get(), arguments);
}
