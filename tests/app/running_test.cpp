#include "tests/driver/scripts.h"
#include "tests/support/test_registry.h"

namespace pigscope::test {

class RunningTest : public QObject {
    Q_OBJECT

private slots:
};

PIGSCOPE_TEST(RunningTest)

} // namespace pigscope::test

#include "running_test.moc"
