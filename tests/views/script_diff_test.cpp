#include "core/base/wording.h"
#include "tests/support/test_registry.h"
#include "views/compare/script_diff.h"

namespace pigscope::test {

class ScriptDiffTest : public QObject {
    Q_OBJECT

private slots:
    void sharedLinesAreLevelAndKeepTheirOwnNumbers() {
        const ScriptDiff diff = scriptDiffOf({"a\nb\nc", "a\r\nnew\r\nb\r\nc\r\n"});
        QCOMPARE(diff.columns.before.lines, (QStringList{"a", "", "b", "c"}));
        QCOMPARE(diff.columns.before.numbers, (QList{1, 0, 2, 3}));
        QVERIFY(diff.columns.before.tones.isEmpty());
        QCOMPARE(diff.columns.after.tones.keys(), QList{2});
        QCOMPARE(diff.firstChangedRow, 2);
    }

    void middleOfALongStretchIsLeftOut() {
        QString same;
        for (int line = 1; line <= 1000; ++line)
            same += toText(line) + '\n';
        const ScriptDiff diff = scriptDiffOf({same + "old\n", same + "new\n"});
        QCOMPARE(diff.columns.after.lines.size(), 102);
        QCOMPARE(diff.columns.after.lines.last(), "new");
        QCOMPARE(diff.columns.after.numbers.last(), 1001);
        QVERIFY(diff.columns.before.lines[50].contains("900 lines"));
    }
};

PIGSCOPE_TEST(ScriptDiffTest)

} // namespace pigscope::test

#include "script_diff_test.moc"
