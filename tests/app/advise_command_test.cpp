#include "app/cli/script_files.h"
#include "core/base/wording.h"
#include "tests/support/fixtures.h"
#include "tests/support/program.h"
#include "tests/support/test_registry.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>
#include <QTemporaryDir>

namespace pigscope::test {

class AdviseCommandTest : public QObject {
    Q_OBJECT

    const QString m_load = "clicks = LOAD 'clicks.tsv' AS (uid:int, url:chararray);\n";
    /// It gets a warning on line 2 or 3, with a fix.
    const QString m_slow = m_load + "g = GROUP clicks BY url;\n"
                                    "r = FOREACH g GENERATE group, SIZE(clicks) AS views;\n"
                                    "STORE r INTO 'out';\n";
    const QString m_good = QString(m_slow).replace("SIZE", "COUNT_STAR");
    std::optional<QTemporaryDir> m_temporary;
    QDir m_folder;

    QString write(const QString& name, const QString& text) {
        writeText(m_folder.filePath(name), text);
        return m_folder.filePath(name);
    }

    QString writeBytes(const QString& name, const QByteArray& bytes) {
        must(writeFile(m_folder.filePath(name), bytes));
        return m_folder.filePath(name);
    }

    static QByteArray bytesOf(const QString& path) {
        QFile file(path);
        return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    }

    static QJsonDocument jsonOf(const QStringList& arguments, const char* format = "json") {
        return QJsonDocument::fromJson(
            runProgram(QStringList{"advise", "--format", format} + arguments).output.toUtf8());
    }

private slots:
    void init() { m_folder.setPath(m_temporary.emplace().path()); }

    void textReadsLikeACompilers() {
        const ProgramRun run = runProgram({"advise", write("a.pig", m_slow)});
        QCOMPARE(run.status, 0);
        QVERIFY2(run.output.contains(
                     QRegularExpression(R"(\A\S+a\.pig:[23]:\d+: warning: .* \[no-combiner\]\n  \w)")),
                 qPrintable(run.output));
        VERIFY_CONTAINS(run.output, "  - r = FOREACH g GENERATE group, SIZE(clicks) AS views;\n"
                                    "  + r = FOREACH g GENERATE group, COUNT_STAR(clicks) AS views;\n  Same ");
        VERIFY_CONTAINS(run.output, "\n1 warning in 1 file; --fix would mend 1.\nData (--data-dir) would add");
        QVERIFY(!run.output.contains('\x1b'));
        QCOMPARE(run.errors, "");
    }

    void dataGivesTheCountersBeforeAndAfter() {
        write("clicks.tsv", QString("1\t/home\n2\t/shop\n").repeated(1500));
        const QString script = write("a.pig", m_slow);
        const ProgramRun run = runProgram({"advise", script});
        VERIFY_CONTAINS(run.output, "3,000 →");
        QVERIFY2(run.output.endsWith("--fix would mend 1.\n"), qPrintable(run.output));
        const QJsonValue fix = jsonOf({script})["files"][0]["findings"][0]["fix"];
        QCOMPARE(fix["verified"], "data");
        QCOMPARE(fix["script"], m_good);
        QCOMPARE(fix["before"]["rowsShuffled"], 3000);
        QCOMPARE(fix["after"]["rowsShuffled"], 2);
        QCOMPARE(jsonOf({script, "--example-data"})["files"][0]["findings"][0]["fix"]["verified"], "example");
    }

    void statusFollowsFailOn() {
        const QString slow = write("slow.pig", m_slow);
        QCOMPARE(runProgram({"advise", slow, "--fail-on", "warning"}).status, 1);
        QCOMPARE(runProgram({"advise", slow, "--fail-on", "note"}).status, 1);
        QCOMPARE(runProgram({"advise", write("good.pig", m_good), "--fail-on", "note"}).status, 0);
        const QString ignored = QString(m_slow).replace(";\n", "; -- pigscope: ignore no-combiner\n");
        const ProgramRun run = runProgram({"advise", "-", "--fail-on", "note"}, ignored.toUtf8());
        QCOMPARE(run.status, 0);
        VERIFY_CONTAINS(run.output, "No findings in 1 file; 1 ignored.");
    }

    void folderIsNotStoppedOrDrowned() {
        write("z.pig", m_slow);
        write("b/broken.pig", "a = LAOD 'x';");
        write("b/macros.pig", "DEFINE top(a) RETURNS b { $b = LIMIT $a 3; };");
        write("b/part.pig", "few = LIMIT clicks 3;");
        write("b/whole.pig", m_load + "IMPORT 'part.pig'; DUMP few;");
        write("c/key.pig", m_load + "g = GROUP clicks BY $key; DUMP g;");
        write(".hidden/a.pig", m_slow);
        write("notes.txt", m_slow);
        QVERIFY(QFile::link("..", m_folder.filePath("b/loop")) &&
                QFile::link("z.pig", m_folder.filePath("link.pig")));
        const ProgramRun run = runProgram({"advise", m_folder.path()});
        QCOMPARE(run.status, 2);
        VERIFY_CONTAINS(run.errors, "broken.pig:1:");
        QVERIFY2(!run.errors.contains("macros") && !run.errors.contains("key"), qPrintable(run.errors));
        VERIFY_CONTAINS(run.output,
                        "Not advised: 2 files with no job of their own; 1 script that needs -p or -m (");
        VERIFY_CONTAINS(run.output, "1 warning in 2 files; --fix would mend 1; 1 file could not be read.");
        QStringList states;
        const QJsonArray files = jsonOf({m_folder.path()})["files"].toArray();
        for (const auto& entry : files) {
            const QJsonObject file = entry.toObject();
            states << m_folder.relativeFilePath(file["file"].toString()) + ' ' + file["state"].toString();
        }
        QCOMPARE(states.join(", "), "b/broken.pig unreadable, b/macros.pig library, b/part.pig library, "
                                    "b/whole.pig advised, c/key.pig needs-parameters, z.pig advised");
        QCOMPARE(runProgram({"advise", m_folder.filePath("c"), m_folder.filePath("b/macros.pig")}).status, 0);
        QCOMPARE(runProgram({"advise", m_folder.filePath("c/key.pig")}).status, 2);
    }

    void placeholderIsMarkedAndWritesNothing() {
        const QString text = QString(m_slow).replace("BY url", "BY url PARALLEL $n");
        const QString script = write("a.pig", text);
        VERIFY_CONTAINS(runProgram({"advise", script, "--fix"}).output, "A placeholder stood for $n");
        QCOMPARE(fileText(script), text);
        runProgram({"advise", script, "--fix", "-p", "n=5"});
        QCOMPARE(fileText(script), QString(text).replace("SIZE", "COUNT_STAR"));
    }

    void fixKeepsAllElse_data() {
        QTest::addColumn<QByteArray>("before");
        QTest::addColumn<QByteArray>("after");
        const auto row = [&](const char* name, const auto& spell) {
            QTest::newRow(name) << spell(m_slow) << spell(m_good);
        };
        row("plain", [](const QString& text) { return text.toUtf8(); });
        row("no last line end", [](const QString& text) { return text.trimmed().toUtf8(); });
        row("Windows",
            [](const QString& text) { return "\xef\xbb\xbf" + text.toUtf8().replace("\n", "\r\n"); });
        row("mixed line ends",
            [](const QString& text) { return text.toUtf8().replace("views;\n", "views;\r\n"); });
        row("Latin-1 comment", [](const QString& text) { return "-- caf\xe9\n" + text.toUtf8(); });
        row("UTF-16", [](const QString& text) { return encoded(text, {QStringConverter::Utf16BE, true}); });
    }

    void fixKeepsAllElse() {
        QFETCH(QByteArray, before);
        QFETCH(QByteArray, after);
        const QString script = writeBytes("a.pig", before);
        const QString link = m_folder.filePath("link.pig");
        QVERIFY(QFile::link("a.pig", link) &&
                QFile::setPermissions(script, QFile::permissions(script) | QFile::ExeGroup));
        const QFile::Permissions mode = QFile::permissions(script);
        const ProgramRun run = runProgram({"advise", link, "--fix", "--fail-on", "warning"});
        QCOMPARE(run.status, 0);
        VERIFY_CONTAINS(run.output, "\n+r = FOREACH g GENERATE group, COUNT_STAR(clicks) AS views;\n");
        QCOMPARE(bytesOf(script), after);
        QCOMPARE(QFile::permissions(script), mode);
        QVERIFY(QFileInfo(link).isSymLink());
        QVERIFY(runProgram({"advise", link, "--fix"}).output.startsWith("No findings in 1 file.\n"));
        QCOMPARE(bytesOf(script), after);
    }

    void fixDoesNotTradeAwayWhatItHasGained() {
        const QString script = write("a.pig", sourceText("samples/scripts/city-report.pig"));
        const QStringList fix = {"advise", script, "--fix", "--data-dir", sourcePath("samples/scripts")};
        VERIFY_CONTAINS(runProgram(fix).output, "left to you: peak rows held for one key go from 2 to 9,018");
        const QString fixed = fileText(script);
        VERIFY_CONTAINS(fixed, "j = JOIN users BY uid, clicks BY uid;");
        VERIFY_CONTAINS(fixed, "COUNT_STAR(j)");
        runProgram(fix);
        QCOMPARE(fileText(script), fixed);
    }

    void scriptBesideItsLogGetsTheWayToJoinThem() {
        const QString name = sourcePath("samples/scripts/city-report");
        VERIFY_CONTAINS(runProgram({"advise", name + ".pig", name + ".log"}).output, "SCRIPT --summary LOG");
    }

    void fileThatCannotBeKeptIsLeftAlone() {
        const SourceText read = must(readTextFile(write("a.pig", m_slow)));
        write("a.pig", m_slow + "-- more");
        VERIFY_CONTAINS(errorOf(cli::rewriteScript(read, m_good)), "has changed");
        QCOMPARE(fileText(read.name), m_slow + "-- more");

        const QByteArray latin = m_slow.toUtf8().replace("views;", "views; -- caf\xe9");
        const ProgramRun run = runProgram({"advise", writeBytes("b.pig", latin), "--fix"});
        QCOMPARE(run.status, 2);
        VERIFY_CONTAINS(run.errors, "not UTF-8");
        VERIFY_CONTAINS(run.output, "[no-combiner]");
        QCOMPARE(bytesOf(m_folder.filePath("b.pig")), latin);
    }

    void sarifHasRulesFixesAndLastingFingerprints() {
        const auto runOf = [&](const QString& text) {
            return jsonOf({write("a b.pig", text)}, "sarif")["runs"][0];
        };
        const QJsonValue run = runOf(m_slow);
        const QJsonValue result = run["results"][0];
        QCOMPARE(result["level"], "warning");
        const QJsonValue rule = run["tool"]["driver"]["rules"][result["ruleIndex"].toInt()];
        QCOMPARE(rule["id"], "no-combiner");
        VERIFY_CONTAINS(rule["help"]["markdown"].toString(), "combiner");
        const QJsonValue change = result["fixes"][0]["artifactChanges"][0];
        VERIFY_CONTAINS(change["artifactLocation"]["uri"].toString(), "/a%20b.pig");
        QCOMPARE(change["replacements"][0]["insertedContent"]["text"], "COUNT_STAR");
        QCOMPARE(change["replacements"][0]["deletedRegion"].toObject(),
                 (QJsonObject{{"startLine", 3}, {"startColumn", 31}, {"endLine", 3}, {"endColumn", 35}}));
        QCOMPARE(runOf("\n\n" + m_slow)["results"][0]["partialFingerprints"], result["partialFingerprints"]);
        const QJsonValue place = jsonOf({sourcePath("samples/scripts/union-parallel.pig"), "--engine", "tez"},
                                        "sarif")["runs"][0]["results"][0]["locations"][0]["physicalLocation"];
        QCOMPARE(place["artifactLocation"]["uri"], "samples/scripts/union-parallel.pig");
    }

    void reportsSpellNoCredentialAndNoEscapeCode() {
        const QString text =
            QString(m_slow).replace("clicks.tsv", "ftp://me:hunter22@host/c").replace(";\n", "; ") +
            "-- \x1b[2J\n";
        for (const QStringList& options : {QStringList{"--format", "text"}, {"--format", "sarif"}, {"--fix"}}) {
            const ProgramRun run = runProgram(QStringList{"advise", write("a.pig", text)} + options);
            VERIFY_CONTAINS(run.output, "COUNT_STAR");
            QVERIFY2(!(run.output + run.errors).contains(QRegularExpression("hunter22|\x1b")),
                     qPrintable(run.output));
        }
        VERIFY_CONTAINS(fileText(m_folder.filePath("a.pig")), "hunter22");
        const ProgramRun broken = runProgram({"advise", "-"}, QString(text).replace("GROUP", "GRUOP").toUtf8());
        QCOMPARE(broken.status, 2);
        QVERIFY2(!broken.errors.contains("hunter22"), qPrintable(broken.errors));
    }

    void diffListsTheFindingsThatCameOrWent() {
        const QString slow = write("slow.pig", m_slow);
        const QString good = write("good.pig", m_good);
        QVERIFY(runProgram({"diff", good, slow})
                    .output.contains(QRegularExpression(R"(Findings:\n  \+ .*\[no-combiner\])")));
        const ProgramRun run = runProgram({"diff", slow, good, "--format", "json"});
        QCOMPARE(QJsonDocument::fromJson(run.output.toUtf8())["findings"][0]["first"]["id"], "no-combiner");
        const QString moved = write("moved.pig", "\n" + QString(m_slow).replace("BY url", "BY uid"));
        QVERIFY(!runProgram({"diff", slow, moved}).output.contains("Findings"));
    }

    void mistakeGetsStatusTwoAndItsCause() {
        const QList<std::pair<QStringList, QString>> mistakes = {
            {{}, "takes a file or a folder"},
            {{"gone.pig"}, "gone.pig: cannot read"},
            {{m_folder.path()}, "there is no .pig file"},
            {{"-", "--fix"}, "needs a file"},
            {{"-", "--summary", "-"}, "only one"},
            {{"-", "--format", "xml"}, "text, json or sarif"},
            {{"-", "--fail-on", "all"}, "error, warning or note"},
            {{"samples/scripts", "--summary", "run.log"}, "is for one script"}};
        for (const auto& [arguments, cause] : mistakes) {
            const ProgramRun run = runProgram(QStringList{"advise"} + arguments);
            QCOMPARE(run.status, 2);
            QCOMPARE(run.output, "");
            VERIFY_CONTAINS(run.errors, cause);
        }
    }
};

PIGSCOPE_TEST(AdviseCommandTest)

} // namespace pigscope::test

#include "advise_command_test.moc"
