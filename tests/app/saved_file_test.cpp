#include "tests/support/fixtures.h"
#include "tests/support/program.h"
#include "tests/support/test_registry.h"

#include <QTemporaryDir>

namespace pigscope::test {

class SavedFileTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;

private slots:
    void savedOptionsHoldUntilTheCommandLineSaysOtherwise() {
        const QString saved = m_folder.filePath("kept.pigscope");
        QCOMPARE(runProgram({"save", "samples/union-kept.txt", "--fact", "parallel:u=4", "-o", saved}).status,
                 0);
        VERIFY_CONTAINS(runProgram({"check", saved}).output, "PARALLEL 4");
        QCOMPARE(runProgram({"check", "--strict", saved}).status, 1);
        QCOMPARE(runProgram({"check", "--strict", saved, "--fact", "parallel:u=none"}).status, 0);
        QCOMPARE(runProgram({"diff", saved, "samples/union-kept.txt"}).status, 0);
        QCOMPARE(runProgram({"explain", saved}).output,
                 runProgram({"explain", "samples/union-kept.txt", "--passes", "none"}).output);
    }

    void runThatTheFirstReleaseSavedKeepsItsFigures() {
        const ProgramRun run = runProgram({"check", "tests/cases/saved/version-1-with-summary.pigscope"});
        QCOMPARE(run.errors, "");
        VERIFY_CONTAINS(run.output.simplified(), "scope-0 1 42 0 36 known, longest, people, web");
        VERIFY_CONTAINS(run.output.simplified(), "scope-0 → scope-1 36 10");
    }

    void savedScriptRunsWithItsParametersOnItsData() {
        const QString script = m_folder.filePath("a.pig");
        const QString saved = m_folder.filePath("a.pigscope");
        QVERIFY(writeFile(m_folder.filePath("in.tsv"), "1\n2\n"));
        QVERIFY(
            writeFile(script, "a = LOAD 'in.tsv' AS (n:int); b = FILTER a BY n > $least; STORE b INTO 'o';"));
        QCOMPARE(runProgram({"save", script, "-p", "least=1", "-o", saved}).status, 0);
        QVERIFY(QFile::remove(script));
        QCOMPARE(runProgram({"run", saved}).output, "2\n");
        QCOMPARE(runProgram({"run", saved, "-p", "least=0"}).output, "1\n2\n");
    }

    void exportDrawsTheStepThatWasOnShow() {
        const QString svg = m_folder.filePath("step.svg");
        QCOMPARE(runProgram({"export", "tests/cases/saved/version-1.pigscope", "-o", svg}).status, 0);
        VERIFY_CONTAINS(must(readTextFile(svg)).text, "each get their own copy");
        VERIFY_CONTAINS(must(readTextFile(svg)).text, "u has no PARALLEL");
    }

    void explainReadsItsOwnJson() {
        const QStringList sample = {"explain", "samples/union-group.txt"};
        const QByteArray json = runProgram(sample + QStringList{"--format", "json"}).output.toUtf8();
        QCOMPARE(runProgram({"explain", "-"}, json).output, runProgram(sample).output);
        VERIFY_CONTAINS(runProgram({"check", "-", "--reconstruct"}, json).output, "Union “u” needs no vertex");
    }

    void exportTakesEveryOptionAndRefusesNonsense() {
        const auto run = [&](const QString& name, const QStringList& options) {
            return runProgram(QStringList{"export", "samples/union-kept.txt", "-o", m_folder.filePath(name)} +
                              options);
        };
        QCOMPARE(run("a.html", {"--dark", "--side", "after"}).status, 0);
        QCOMPARE(run("a.pdf", {"--step", "all"}).status, 0);
        QCOMPARE(run("a.dot", {"--against", "samples/union-store.txt"}).status, 0);
        VERIFY_CONTAINS(run("b.png", {"--scale", "big"}).errors, "from 0.25 to 8");
        VERIFY_CONTAINS(run("b.svg", {"--scale", "2"}).errors, "is for PNG");
        VERIFY_CONTAINS(run("b.svg", {"--side", "left"}).errors, "before, after or both");
        VERIFY_CONTAINS(run("a.dot", {"--against", m_folder.filePath("a.dot")}).errors, "would overwrite it");
    }
};

PIGSCOPE_TEST(SavedFileTest)

} // namespace pigscope::test

#include "saved_file_test.moc"
