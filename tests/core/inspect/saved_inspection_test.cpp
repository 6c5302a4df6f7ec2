#include "core/inspect/options_in_force.h"
#include "core/inspect/saved_inspection.h"
#include "core/passes/pipeline.h"
#include "tests/support/fixtures.h"
#include "tests/support/test_registry.h"

#include <QDir>
#include <QTemporaryDir>

namespace pigscope::test {

// NOLINTBEGIN(modernize-raw-string-literal): moc misreads quotes in raw strings.
class SavedInspectionTest : public QObject {
    Q_OBJECT

    static SavedInspection everything() {
        SavedInspection saved{{"/home/someone/<b>数据.txt", "a\r\n\"b\"\t\\N\n"}, {.engine = Engine::Tez}};
        saved.options.plan = 2;
        saved.options.parameters = {{"day", "2024-01-01"}};
        PassOptions& options = saved.options.passes;
        options.passes.emplace();
        options.switchedOn = {&joinStreaming()};
        options.switchedOff = {&orderStreaming()};
        options.stream = {StreamChoice::Kind::Alias, "first"};
        options.streamedInputs = {{"j", "users"}};
        options.facts = {{"u", facts::Parallel{0}}, {"", facts::Limit{qint64{1} << 60}}};
        options.reconstruct = true;
        options.forced = {findCriterion("no-limit")};
        options.properties = {{"pig.tez.opt.union", "false"}, {"empty", ""}};
        saved.bookmark = {Engine::Tez, &unionElimination(), 0, "u", 0};
        return saved;
    }

    static QStringList textsOf(const InspectOptions& options) {
        QStringList texts;
        for (const OptionInForce& option : optionsInForce(options))
            texts << option.text;
        return texts;
    }

    static SavedInspection reopened(const QString& path) {
        return must(readTextFile(path).and_then(readSavedInspection));
    }
    static QString versionOne() { return sourceText("tests/cases/saved/version-1.pigscope"); }

    QTemporaryDir m_folder;

private slots:
    void everythingComesBack() {
        const QString path = m_folder.filePath("all.pigscope");
        const SavedInspection saved = everything();
        QCOMPARE(errorOf(saveInspection(saved, path)), "");
        const SavedInspection again = reopened(path);
        QCOMPARE(again.source.name, "<b>数据.txt");
        QCOMPARE(again.source.text, saved.source.text);
        QStringList kept = textsOf(saved.options);
        QVERIFY(kept.removeOne("empty=") && kept.removeOne("$day = 2024-01-01"));
        QCOMPARE(textsOf(again.options), kept);
        QCOMPARE(again.options.engine, Engine::Tez);
        QCOMPARE(again.options.plan, 2);
        QVERIFY(again.options.passes.reconstruct);
        QCOMPARE(again.bookmark, saved.bookmark);
    }

    void dataBesideTheFileMovesWithIt() {
        QVERIFY(QDir(m_folder.path()).mkdir("old"));
        SavedInspection saved{.source = {"a.pig", ""}, .options = {.data = {m_folder.filePath("old")}}};
        saved.options.data.replacements = {{"hdfs://nn/a", m_folder.filePath("old/data/a-*.tsv")},
                                           {"b", m_folder.filePath("b.tsv")}};
        QVERIFY(saveInspection(saved, m_folder.filePath("old/a.pigscope")));
        QVERIFY(QDir(m_folder.path()).rename("old", "new"));
        const SavedInspection again = reopened(m_folder.filePath("new/a.pigscope"));
        QCOMPARE(again.options.data.folder, m_folder.filePath("new"));
        QCOMPARE(again.options.data.replacements["hdfs://nn/a"], m_folder.filePath("new/data/a-*.tsv"));
        QCOMPARE(again.options.data.replacements["b"], m_folder.filePath("b.tsv"));
    }

    void scriptTakesItsMacrosAlong() {
        const QString macros = m_folder.filePath("macros.pig");
        QVERIFY(writeFile(macros, "DEFINE top(rows) RETURNS few { $few = LIMIT $rows 3; };"));
        for (const QString& path : {macros, QString("macros.pig")}) {
            const SourceText script{m_folder.filePath("a.pig"),
                                    "IMPORT '" + path + "'; a = LOAD 'a'; b = top(a); DUMP b;"};
            QVERIFY(saveInspection({script},
                                   m_folder.filePath(path == macros ? "whole.pigscope" : "near.pigscope")));
        }
        QVERIFY(QFile::remove(macros));
        for (const char* name : {"whole.pigscope", "near.pigscope"}) {
            const SavedInspection again = reopened(m_folder.filePath(name));
            QCOMPARE(errorOf(inspect(again.source, again.options)), "");
        }
    }

    void versionOneOpensWhereItWasLeft() {
        const SavedInspection saved = must(readSavedInspection({"version-1.pigscope", versionOne()}));
        const Trace trace = must(inspect(saved.source, saved.options)).traces.first();
        const TracePosition position = saved.bookmark.value().positionIn(trace);
        const Comparison shown = compareAt(trace, position);
        QCOMPARE(shown.verdict.value().headline, "Union “u” needs no vertex");
        QCOMPARE(shown.move.value().move.name, "Clone");
        QCOMPARE(Bookmark::at(trace, position), saved.bookmark);
    }

    void pastedFileMayHaveAFenceOrARemark() {
        for (const QString& text : {"```json\n" + versionOne() + "```\n", "// for Monday\n" + versionOne()}) {
            QVERIFY(isSavedInspection(text));
            QCOMPARE(must(readSavedInspection({"pasted", text})).source.name, "union-kept.txt");
        }
    }

    void bookmarkThatLeadsNowhereTakesTheNearestPlace() {
        const Trace trace = must(optimize(readPlan("samples/union-kept.txt")));
        const qsizetype last = trace.runs.size() - 1;
        QCOMPARE((Bookmark{{}, &unionElimination(), 7, "u", 9}.positionIn(trace)), (TracePosition{last, 0}));
        QCOMPARE((Bookmark{{}, &joinStreaming(), 0, "j", {}}.positionIn(trace)), TracePosition());
    }

    void faultIsNamed_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("cause");
        const auto row = [](const char* from, const char* to, const char* cause) {
            QTest::newRow(cause) << versionOne().replace(from, to) << QString(cause);
        };
        row("\"version\": 1", "\"future\": [], \"version\": 2",
            "a newer Pigscope wrote this file, in version 2");
        row("\"version\"", "\"edition\"", "version is missing");
        row("\"text\"", "\"txt\"", "source.text is missing");
        row("\"facts\"", "\"fax\"", "options.fax is not a key");
        row("u=none", "u=some", "options.facts[0] cannot be “parallel:u=some”");
        row("\"move\": 1", "\"move\": \"1\"", "step.move must be a whole number");
        row("\"union-elimination\"", "\"unions\"", "step.pass cannot be “unions”");
        QTest::newRow("cut") << versionOne().chopped(200) << "damaged or cut short";
    }

    void faultIsNamed() {
        QFETCH(QString, text);
        QFETCH(QString, cause);
        QVERIFY(isSavedInspection(text));
        VERIFY_CONTAINS(errorOf(readSavedInspection({"a.pigscope", text})), cause);
    }

    void inspectionTooLargeToOpenAgainLeavesTheOldFile() {
        const QString path = m_folder.filePath("kept.pigscope");
        QVERIFY(saveInspection(everything(), path));
        VERIFY_CONTAINS(errorOf(saveInspection({{"huge", QString(maxInputBytes / 6, QChar(1))}}, path)),
                        "larger than");
        QCOMPARE(reopened(path).source.text, everything().source.text);
    }
};

// NOLINTEND(modernize-raw-string-literal)

PIGSCOPE_TEST(SavedInspectionTest)

} // namespace pigscope::test

#include "saved_inspection_test.moc"
