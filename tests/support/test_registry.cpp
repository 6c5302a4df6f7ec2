#include "tests/support/test_registry.h"

#include <QRegularExpression>

namespace pigscope::test {
namespace {

QList<TestFactory>& factories() {
    static QList<TestFactory> registered;
    return registered;
}

} // namespace

bool registerTest(TestFactory factory) noexcept {
    factories() << factory;
    return true;
}

int runTests(const QStringList& arguments) {
    // QtTest's handler would take over SIGPIPE, which QProcess needs to be ignored.
    QStringList forQtTest = arguments + QStringList{"-nocrashhandler"};
    QStringList wanted;
    while (forQtTest.at(1).endsWith("Test"))
        wanted << forQtTest.takeAt(1);
    const bool isPart = forQtTest.at(1).contains(QRegularExpression(R"(^[1-9]/[1-9]$)"));
    const QStringList part = (isPart ? forQtTest.takeAt(1) : "1/1").split('/');

    qsizetype ran = 0;
    int failures = 0;
    for (qsizetype index = part.first().toInt() - 1; index < factories().size(); index += part.last().toInt()) {
        const std::unique_ptr<QObject> test = factories().at(index)();
        if (wanted.isEmpty() || wanted.contains(QString(test->metaObject()->className()).section(':', -1))) {
            failures += QTest::qExec(test.get(), forQtTest);
            ++ran;
        }
    }
    return failures == 0 && ran > 0 && ran >= wanted.size() ? 0 : 1;
}

} // namespace pigscope::test
