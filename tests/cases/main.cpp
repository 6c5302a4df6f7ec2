#include "tests/support/fixtures.h"
#include "tests/support/test_registry.h"

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    // The paths in a case's `args` lead from here.
    QDir::setCurrent(pigscope::test::sourcePath("tests/cases"));
    return pigscope::test::runTests(QCoreApplication::arguments());
}
