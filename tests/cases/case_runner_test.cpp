#include "tests/agreement/case_checks.h"
#include "tests/support/fixtures.h"
#include "tests/support/test_registry.h"

#include <QTemporaryDir>

namespace pigscope::test {

/// A runner that could not fail would prove nothing, so this spoils a copy of a case, one file at a time.
class CaseRunnerTest : public QObject {
    Q_OBJECT

private slots:
    void noticesAChange_data() {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("failing");
        const auto row = [](const char* name, const QString& file, const QString& text,
                            const QString& failing) { QTest::newRow(name) << file << text << failing; };
        const auto edited = [](const QString& file, const QString& from, const QString& to) {
            return sourceText("tests/cases/basics/join-two/" + file).replace(from, to);
        };
        row("other ids", "tez.txt", edited("tez.txt", "scope-", "scope-1"), "");
        row("another file", "tez.txt", edited("tez.txt", "web.tsv", "mobile.tsv"), "stages tez, operators tez");
        row("another type", "tez.txt", edited("tez.txt", "Cast[long]", "Cast[int]"), "operators tez");
        row("another row", "rows/out.txt", "1\n",
            "rows mr, rows mr --passes none, rows mr --stream first, rows tez, rows tez --passes none, "
            "rows tez --stream first");
        row("another verdict", "verdicts.txt", "script.pig: join-streaming blocked by no-combiner\n",
            "verdict join-streaming script.pig");
        row("rejected", "rejected.txt", "ERROR 1200", "rejected mr, not run mr, rejected tez, not run tez");
        row("a job that fails", "job-fails.txt", "ERROR 0", "job fails mr, job fails tez");
        row("more jobs", "mr-jobs.txt", "job_1\njob_2\n", "jobs");
        row("a difference that is gone", "differs.txt", "stages tez: It once did.\n", "stages tez");
        row("a difference of no check", "differs.txt", "stages mr: It has no plan.\n", "differs.txt stages mr");
        row("a misspelt file", "tes.txt", "", "files");
    }

    void noticesAChange() {
        QFETCH(QString, file);
        QFETCH(QString, text);
        const QTemporaryDir folder;
        for (const QString& name : QStringList{"script.pig", "tez.txt"})
            QVERIFY(QFile::copy(sourcePath("tests/cases/basics/join-two/" + name), folder.filePath(name)));
        writeText(folder.filePath(file), text);

        QStringList failing;
        for (const CaseCheck& check : checksOf(PigCase(folder.path()))) {
            // Whether this plan text runs or is refused is not the point here.
            if (check.name != "run tez.txt" && !check.run())
                failing << check.name;
        }
        QTEST(failing.join(", "), "failing");
    }

    void orderCountsOnlyInASortedStore() {
        QVERIFY(sameRows({{"out", "1\t{(a),(b)}\n2\n"}}, {{"out", "2\n1\t{(b),(a)}\n"}}));
        QVERIFY(!sameRows({{"sorted", "1\n2\n"}}, {{"sorted", "2\n1\n"}}));
        QVERIFY(!sameRows({{"out", "1\n1\n2\n"}}, {{"out", "1\n2\n2\n"}}));
        QVERIFY(!sameRows({{"out", ""}}, {}));
    }
};

PIGSCOPE_TEST(CaseRunnerTest)

} // namespace pigscope::test

#include "case_runner_test.moc"
