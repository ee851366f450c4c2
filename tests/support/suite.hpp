// Lets one program hold many Qt Test suites. `test-x Suite [function]` runs one.
#pragma once

#include <QObject>
#include <QTest>

#include <memory>

namespace testing {

bool registerSuite(const char* name, std::unique_ptr<QObject> (*make)());

} // namespace testing

/// Put this after the class, at the start of a line and outside any namespace: CMake looks for it.
#define IDLEGLOW_SUITE(Class)                              \
    const bool registered##Class = testing::registerSuite( \
        #Class, []() -> std::unique_ptr<QObject> { return std::make_unique<Class>(); });
