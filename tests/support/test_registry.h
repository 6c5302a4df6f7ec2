#pragma once

#include <QTest>

#include <memory>

namespace pigscope::test {

using TestFactory = std::unique_ptr<QObject> (*)();

bool registerTest(TestFactory factory) noexcept;

/// Runs every registered class, or those that the first arguments name, or with `2/3` the second of every
/// three. Other arguments go to QtTest.
int runTests(const QStringList& arguments);

} // namespace pigscope::test

/// Stands under a test class, in place of QTEST_MAIN.
#define PIGSCOPE_TEST(Class)                                                                                   \
    [[maybe_unused]] const bool registered##Class =                                                            \
        pigscope::test::registerTest([]() -> std::unique_ptr<QObject> { return std::make_unique<Class>(); });

/// Checks that a text holds a part, and shows the text if it does not.
#define VERIFY_CONTAINS(text, part) QVERIFY2(QString(text).contains(part), qPrintable(text))
