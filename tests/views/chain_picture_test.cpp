#include "core/base/wording.h"
#include "tests/support/fixtures.h"
#include "tests/support/scripts.h"
#include "tests/support/test_registry.h"
#include "tests/views/pictures.h"
#include "views/picture/contents/repeats.h"

#include <QRandomGenerator>

namespace pigscope::test {

/// Stages that repeat one after another.
class ChainPictureTest : public QObject {
    Q_OBJECT

    LayoutClient m_graphviz{LayoutHelper::of(programPath())};

    /// In `round`, %1 is the number of the last round and %2 its own.
    static QString chainScript(const char* round, int rounds) {
        QString script = "r0 = LOAD 'start' AS (k:int, v:int);\nshared = LOAD 'shared' AS (k:int, v:int);\n";
        for (int index = 0; index < rounds; ++index)
            script += phrase(round, index, index + 1);
        return script + phrase("STORE r%1 INTO 'out';\n", rounds);
    }

    static constexpr const char* ownTable = "t%2 = LOAD 't%2' AS (k:int, v:int); j%2 = JOIN r%1 BY k, t%2 BY k;"
                                            "r%2 = FOREACH j%2 GENERATE $0 AS k, $1 + $3 AS v;\n";

    static bool drawsCycle(const QList<ChainPlace>& places,
                           const QList<std::pair<qsizetype, qsizetype>>& arrows) {
        QList<int> ranks(places.size());
        for (int sweep = 0; sweep < 2 * places.size(); ++sweep) {
            for (const auto& [from, to] : arrows) {
                if (places[from].chain != places[to].chain || places[from].round == places[to].round)
                    ranks[places[to].first] = std::max(ranks[places[to].first], ranks[places[from].first] + 1);
            }
        }
        return std::ranges::max(ranks) >= places.size();
    }

private slots:
    void chainIsDrawnAsOneRound_data() {
        QTest::addColumn<QByteArray>("round");
        QTest::newRow("joins") << QByteArray(ownTable);
        QTest::newRow("one table") << QByteArray(
            "j%2 = JOIN r%1 BY k, shared BY k; r%2 = FOREACH j%2 GENERATE $0 AS k, $1 + $3 AS v;\n");
        QTest::newRow("several stages")
            << QByteArray("g%2 = GROUP r%1 BY k; s%2 = FOREACH g%2 GENERATE group AS k, SUM(r%1.v) AS v;"
                          "r%2 = ORDER s%2 BY v;\n");
    }

    void chainIsDrawnAsOneRound() {
        QFETCH(QByteArray, round);
        for (const Engine engine : {Engine::MapReduce, Engine::Tez}) {
            const Plan plan = traceOf(chainScript(round, 20), engine).result();
            const Picture picture = pictureOf(m_graphviz, {.before = plan, .after = plan});
            const Pane& pane = picture.panes.before;
            QVERIFY2(pane.boxes.size() <= 12, qPrintable(toText(pane.boxes.size())));
            QCOMPARE(illegibleText(pane, picture.size), "");
            for (const Stage* stage : plan.stages())
                QVERIFY(pane.boxOf(stage->id));
            for (const Link& link : pane.links)
                QVERIFY(pane.boxOf(link.from)->rect.bottom() < pane.boxOf(link.to)->rect.top());
        }
    }

    void stageLeavesItsChainAndSplitsIt() {
        const Plan plan = traceOf(chainScript(ownTable, 20), Engine::MapReduce).result();
        const StageId wanted = plan.stages().at(9)->id;
        const Pane pane =
            pictureOf(m_graphviz, {.before = plan, .after = plan}, {.unfolded = {{wanted}}}).panes.before;
        QVERIFY(!pane.boxOf(wanted)->isFold());
        QCOMPARE(std::ranges::count_if(pane.boxes, &Box::isFold), 2);
    }

    void foldingMakesNoCycleAndMixesNoShapes() {
        QRandomGenerator random(16);
        qsizetype chained = 0;
        for (int trial = 0; trial < 300; ++trial) {
            const int round = random.bounded(1, 4);
            QStringList shapes;
            QList<std::pair<qsizetype, qsizetype>> arrows;
            for (int box = 0; box < 40; ++box) {
                shapes << (random.bounded(30) == 0 ? QString() : toText(box % round));
                if (box > 0 && random.bounded(20) > 0)
                    arrows.emplace_back(box - 1, box);
                if (box > 1 && (random.bounded(25) == 0 || (trial % 2 == 0 && box % round == 0)))
                    arrows.emplace_back(trial % 4 == 0 ? box - 2 : random.bounded(1 + box / 30), box);
            }
            const QList<ChainPlace> places = repeatsOf(shapes, arrows);
            for (int box = 0; box < shapes.size(); ++box) {
                QCOMPARE(shapes[places[box].first], shapes[box]);
                QVERIFY(places[box].first == box || !shapes[box].isEmpty());
                chained += places[box].round;
            }
            QVERIFY2(!drawsCycle(places, arrows), qPrintable(toText(trial)));
        }
        QVERIFY(chained > 0);
    }
};

PIGSCOPE_TEST(ChainPictureTest)

} // namespace pigscope::test

#include "chain_picture_test.moc"
