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

    void longestOfVeryManyArrowsGoRoundAllBoxes() {
        // A chain, in which each box also feeds the last. Beside it is a box that only long arrows tie to it.
        constexpr qint32 last = 79;
        constexpr qint32 aside = last + 1;
        constexpr qreal width = 100;
        LayoutGraph graph{QList<qreal>(aside + 1, width), {{0, aside}, {aside, last}}};
        for (qint32 box = 0; box < last; ++box)
            graph.arrows << std::pair(box, box + 1) << std::pair(box, last);
        LayoutClient client(LayoutHelper::of(programPath()));
        const GraphLayout layout = must(layOutAndWait(client, graph));
        for (qsizetype arrow = 0; arrow < graph.arrows.size(); ++arrow) {
            const auto [from, to] = graph.arrows.at(arrow);
            QCOMPARE(layout.lanes[arrow].size(), layout.ranks[to] - layout.ranks[from] - 1);
        }
        QCOMPARE(layout.ranks[aside], last - 1);
        QVERIFY(std::abs(layout.centres[aside] - layout.centres[last - 1]) >= width);
        const QList<qreal>& side = layout.lanes[graph.arrows.indexOf(std::pair(0, last))];
        QCOMPARE(side, QList<qreal>(last - 1, side.first()));
        QVERIFY(side.first() > std::ranges::max(layout.centres) + width / 2);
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
