#include "core/layout/layout_client.h"
#include "tests/support/fixtures.h"
#include "tests/support/layout_helpers.h"
#include "tests/support/test_registry.h"

#include <QTemporaryDir>

namespace pigscope::test {

class LayoutClientTest : public QObject {
    Q_OBJECT

    /// Two boxes that feed a third, which feeds a fourth, as the first does too.
    const LayoutGraph m_graph = {{100, 100, 60, 60}, {{0, 2}, {1, 2}, {2, 3}, {0, 3}}};

private slots:
    void givesRanksPlacesAndLanes() {
        LayoutClient client(LayoutHelper::of(programPath()));
        const GraphLayout layout = must(layOutAndWait(client, m_graph));
        QCOMPARE(layout.ranks, (QList<qint32>{0, 0, 1, 2}));
        QVERIFY(std::abs(layout.centres[0] - layout.centres[1]) >= 100);
        QCOMPARE(layout.lanes[0].size(), 0);
        QCOMPARE(layout.lanes[3].size(), 1);
        QVERIFY(must(layOutAndWait(client, m_graph)) == layout);
    }

    void crashCostsAMessageAndTheNextLayoutWorks() {
        const QTemporaryDir folder;
        LayoutClient client(helperThatCrashesOnce(folder.path()));
        VERIFY_CONTAINS(errorOf(layOutAndWait(client, m_graph)), "Graphviz stopped");
        QCOMPARE(must(layOutAndWait(client, m_graph)).ranks.size(), 4);
    }

    void hangCostsAMessage() {
        LayoutClient client({"sleep", {"60"}, std::chrono::milliseconds(50)});
        VERIFY_CONTAINS(errorOf(layOutAndWait(client, m_graph)), "did not finish");
        QVERIFY(!client.isBusy());
    }

    void missingHelperCostsAMessage() {
        LayoutClient client({sourcePath("no-such-program"), {}});
        VERIFY_CONTAINS(errorOf(layOutAndWait(client, m_graph)), "cannot be started");
    }
};

PIGSCOPE_TEST(LayoutClientTest)

} // namespace pigscope::test

#include "layout_client_test.moc"
