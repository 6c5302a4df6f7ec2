#include "tests/agreement/case_checks.h"
#include "tests/agreement/random/compare_with_pig.h"
#include "tests/support/fixtures.h"
#include "tests/support/test_registry.h"

#include <QTemporaryDir>

namespace pigscope::test {

/// The stand-in is Pigscope itself, so it differs only where it is told to misread a script.
class CompareWithPigTest : public QObject {
    Q_OBJECT

    [[nodiscard]] QString reportWith(const QByteArray& onMapReduce, const QByteArray& onTez) const {
        qputenv("STAND_IN_PIGSCOPE", programPath().toUtf8());
        qputenv("STAND_IN_local", onMapReduce);
        qputenv("STAND_IN_tez_local", onTez);
        QString text;
        QTextStream report(&text);
        const QString error = errorOf(compareWithPig(m_comparison, report));
        return text + error;
    }

    std::unique_ptr<QTemporaryDir> m_folder;
    PigComparison m_comparison;

private slots:
    void init() {
        m_folder = std::make_unique<QTemporaryDir>();
        m_comparison = {sourcePath("tests/support/stand-in-grunt"), 1, 2, m_folder->filePath("answers"),
                        m_folder->filePath("cases")};
    }

    void aSecondRunStartsNoPig() {
        const QString shares = "stages-mr: 2 of 2 agree (100.0%)\nstages-tez: 2 of 2 agree (100.0%)\n"
                               "rows: 2 of 2 agree (100.0%)\n";
        QCOMPARE(reportWith("", ""), shares + "Pig was started 2 times.\n");
        QCOMPARE(reportWith("", ""), shares + "Pig was started 0 times.\n");
    }

    void aDifferenceIsShrunkToACaseThatFails() {
        m_comparison.count = 1;
        const QByteArray loadsNoRows = R"(s/^(\w+) = LOAD 'data.*/& \1 = LIMIT \1 0;/)";
        const QString report = reportWith(loadsNoRows, loadsNoRows);
        VERIFY_CONTAINS(report, "rows: 0 of 1 agree (0.0%)");

        const PigCase found(m_folder->filePath("cases/rows-1-0"));
        QCOMPARE(found.lines("script.pig").size(), 2);
        QCOMPARE(
            found.lines("data/" + QDir(found.folder().filePath("data")).entryList(QDir::Files).value(0)).size(),
            1);
        QCOMPARE(checksOf(found).first().name, "rows mr");
        VERIFY_CONTAINS(errorOf(checksOf(found).first().run()), "only Pigscope has");
    }

    void aDefectOfOneEngineIsNoDifferenceInRows() {
        m_comparison.shrinks = false;
        const QString report = reportWith("s/^STORE (\\w+)/none = LIMIT \\1 0; STORE none/", "");
        VERIFY_CONTAINS(report, "rows: 2 of 2 agree (100.0%), 1 of them with only one of Pig's engines");
        VERIFY_CONTAINS(report, "stages-mr: 0 of 2 agree");
        const PigCase found(m_folder->filePath("cases/stages-mr-1-0"));
        QCOMPARE(checksOf(found).first().name, "stages mr");
        QVERIFY(!checksOf(found).first().run());
    }

    void whatPigCannotDoIsCountedApart() {
        const QString report = reportWith("", "s/LOAD/LODE/");
        VERIFY_CONTAINS(report, "stages-tez-1-1: Pig fails: ERROR 1000: no plan");
        VERIFY_CONTAINS(report, "stages-tez: 0 of 0 agree (0.0%); Pig itself failed on 2 more\nrows: 2 of 2");
    }

    void aPigThatDoesNotWorkIsAnError() {
        VERIFY_CONTAINS(reportWith("s/LOAD/LODE/", "s/LOAD/LODE/"), "Pig failed on every script");
        m_comparison.pig = "false";
        VERIFY_CONTAINS(reportWith("", ""), "took no command");
        m_comparison.pig = m_folder->filePath("gone");
        VERIFY_CONTAINS(reportWith("", ""), "cannot run");
    }
};

PIGSCOPE_TEST(CompareWithPigTest)

} // namespace pigscope::test

#include "compare_with_pig_test.moc"
