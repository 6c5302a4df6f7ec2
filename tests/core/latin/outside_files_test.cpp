#include "core/base/wording.h"
#include "core/formats/json/plan_json_writer.h"
#include "core/formats/plan_text_writer.h"
#include "core/inspect/saved_inspection.h"
#include "tests/support/scripts.h"
#include "tests/support/test_registry.h"

#include <QBuffer>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>
#include <QTemporaryDir>

namespace pigscope::test {

/// What a script takes from outside: properties, imported files, and the bytes of its files.
class OutsideFilesTest : public QObject {
    Q_OBJECT

    static SourceText decoded(const QString& name, QByteArray bytes) {
        QBuffer buffer(&bytes);
        buffer.open(QIODevice::ReadOnly);
        return must(readText(buffer, name));
    }

    static QString macro(const QString& name, const QString& path) {
        return phrase("DEFINE %1() RETURNS r { $r = LOAD '%2'; };", name, path);
    }

    static void put(const QString& path, const QString& text) {
        QDir().mkpath(QFileInfo(path).path());
        must(writeFile(path, text.toLatin1()));
    }

    /// The warnings and the plan, or the error.
    static QString outcome(const SourceText& source, const InspectOptions& options = {}) {
        const Result<Inspection> inspection = inspect(source, options);
        if (!inspection)
            return "error: " + errorOf(inspection);
        QString text;
        for (const Diagnostic& warning : inspection->warnings)
            text += "warning: " + warning.toString() + '\n';
        return text + writePlanText(inspection->traces.first().result());
    }

    static SourceText importing(const QString& imports) {
        return {"job/s.pig", imports + " a = rd(); DUMP a;"};
    }

    static QString outcomeOfEarlierFile(const QString& imports, const QJsonObject& kept) {
        const QJsonObject file = {{"format", "pigscope-inspection"},
                                  {"version", 1},
                                  {"source", QJsonObject{{"name", "s.pig"}, {"text", importing(imports).text}}},
                                  {"options", QJsonObject{{"imports", kept}}}};
        const SavedInspection saved = must(readSavedInspection({"old.pigscope", QJsonDocument(file).toJson()}));
        return outcome(saved.source, saved.options);
    }

    std::optional<QTemporaryDir> m_folder;
    QString m_start = QDir::currentPath();

private slots:
    void init() { QVERIFY(QDir::setCurrent(m_folder.emplace().path())); }
    void cleanup() { QVERIFY(QDir::setCurrent(m_start)); }

    void planJsonKeepsTheSetsThatChangeThePlan() {
        const QString script =
            "SET pig.tez.opt.union false; SET fs.s3a.secret.key 'hunter2'; SET job.name 'x';\n" + sampleLoads +
            "u = UNION web, users; STORE u INTO 'o';";
        const QByteArray json = writePlanJson(traceOf(script, Engine::Tez).result());
        QVERIFY(!json.contains("hunter2") && !json.contains("job.name"));
        const InspectOptions against{.passes = {.properties = {{"pig.tez.opt.union", "true"}}}};
        VERIFY_CONTAINS(must(inspect({"p.json", json}, against)).traces.first().runs.last().skipped,
                        "is false");
    }

    void setWinsForTheLogicalRules() {
        const QString script = sampleLoads + "o = ORDER users BY uid; f = FILTER o BY uid > 1; DUMP f;";
        const auto planWith = [&](const QString& set, const QString& given) {
            const QString name = "pig.optimizer.rules.disabled";
            return writePlanText(traceOf(phrase("SET %1 '%2';", name, set) + script, Engine::Tez,
                                         {.properties = {{name, given}}})
                                     .result());
        };
        QCOMPARE(planWith("all", "none"), planWith("all", "all"));
        QCOMPARE(planWith("none", "all"), planWith("none", "none"));
        QVERIFY(planWith("all", "all") != planWith("none", "none"));
    }

    void importLooksFirstWherePigDoes() {
        const InspectOptions searching{.passes = {.properties = {{"pig.import.search.path", "none,given"}}}};
        for (const QString folder : {"job", "given", "set"})
            put(folder + "/m.pig", macro("rd", folder));
        const SourceText script = importing("IMPORT 'm.pig';");
        VERIFY_CONTAINS(outcome(script), "“m.pig” is read from “job/m.pig”");
        VERIFY_CONTAINS(outcome(script, searching), "Load(given:");
        QVERIFY(!outcome(script, searching).contains("warning"));
        VERIFY_CONTAINS(outcome(importing("SET pig.import.search.path 'set'; IMPORT 'm.pig';"), searching),
                        "Load(set:");
        VERIFY_CONTAINS(outcome(importing("IMPORT './m.pig';"), searching), "Load(job:");
        put("m.pig", macro("rd", "here"));
        VERIFY_CONTAINS(outcome(script, searching), "Load(here:");
    }

    void relativeImportIsMatchedWhole() {
        put("job/m.pig", macro("rd", "bare"));
        VERIFY_CONTAINS(outcome(importing("IMPORT 'jan/m.pig';")), "“jan/m.pig”, which was not found");
        VERIFY_CONTAINS(
            outcome(importing("IMPORT 'jan/m.pig';"), {.imports = {{"feb/m.pig", macro("rd", "feb")}}}),
            "which was not found");
    }

    void wholePathMapsByItsTailUnlessTwoMeet() {
        put("job/m.pig", macro("rd", "tail"));
        VERIFY_CONTAINS(outcome(importing("IMPORT 'hdfs://nn/jan/m.pig';")), "is read from “job/m.pig”");
        for (const QString imports :
             {"IMPORT '/jan/m.pig'; IMPORT '/feb/m.pig';", "IMPORT '/jan/m.pig'; IMPORT 'm.pig';",
              "IMPORT 'm.pig'; IMPORT '/jan/m.pig';"})
            VERIFY_CONTAINS(outcome(importing(imports)), "would both read “job/m.pig”");
        put("job/feb/m.pig", macro("other", "feb"));
        VERIFY_CONTAINS(outcome(importing("IMPORT '/jan/m.pig'; IMPORT '/feb/m.pig';")), "Load(tail:");
    }

    void savedFileKeepsNamesakesApart() {
        put("job/jan/m.pig", macro("other", "jan"));
        put("job/feb/m.pig", macro("rd", "feb"));
        must(saveInspection({importing("IMPORT 'jan/m.pig'; IMPORT 'feb/m.pig'; IMPORT './feb/m.pig';")},
                            "a.pigscope"));
        QVERIFY(QDir("job").removeRecursively());
        const SavedInspection saved = must(readTextFile("a.pigscope").and_then(readSavedInspection));
        VERIFY_CONTAINS(outcome(saved.source, saved.options), "Load(feb:");
        QVERIFY(!outcome(saved.source, saved.options).contains("warning"));
    }

    void earlierSavedFilesKeepTheirImports() {
        const QString kept = macro("rd", "kept");
        for (const auto& [path, place] :
             QList<std::pair<QString, QString>>{{"lib/m.pig", "lib/m.pig"},
                                                {"lib/m.pig", "../../lib/m.pig"},
                                                {"lib/m.pig", "m.pig"},
                                                {"m.pig", "../searched/m.pig"},
                                                {"/opt/lib/m.pig", "../../opt/lib/m.pig"}})
            VERIFY_CONTAINS(outcomeOfEarlierFile("IMPORT '" + path + "';", {{place, kept}}), "Load(kept:");
        VERIFY_CONTAINS(outcomeOfEarlierFile("IMPORT 'lib/a.pig';",
                                             {{"lib/a.pig", "IMPORT 'b.pig';"}, {"lib/b.pig", kept}}),
                        "Load(kept:");
        VERIFY_CONTAINS(outcomeOfEarlierFile("IMPORT 'feb/m.pig';", {{"jan/m.pig", kept}}), "was not found");
        VERIFY_CONTAINS(outcomeOfEarlierFile("IMPORT 'jan/m.pig'; IMPORT 'feb/m.pig';", {{"m.pig", kept}}),
                        "was not found");
    }

    void badByteIsNamedWhereItMatters() {
        const auto latin1 = [](const QString& text) { return outcome(decoded("s.pig", text.toLatin1())); };
        const QString rest = "a = LOAD '$city'; DUMP a;";
        VERIFY_CONTAINS(latin1("-- für\n%default city 'Zürich'\n" + rest),
                        "error: s.pig:2:17: this line has bytes that are not UTF-8");
        VERIFY_CONTAINS(latin1("a = LOAD 'f';\r\nb = FILTER a BY $0 == 'ü';"),
                        "error: s.pig:2:24: this line has bytes");
        QVERIFY(latin1("/* ü */ sh echo ü\n%default city Bern -- ü\n" + rest + " -- ü").startsWith('#'));
        QVERIFY(outcome(decoded("s.pig", "a = LOAD '\xef\xbf\xbd'; DUMP a;")).startsWith('#'));
        put("job/m.pig", '\n' + macro("rd", "ü"));
        VERIFY_CONTAINS(outcome(importing("IMPORT 'm.pig';")), "error: job/m.pig:2:");

        ParameterValues values;
        QCOMPARE(errorOf(addParameterFile(values, decoded("p", "# \xfc\na=x # \xfc\n"))), "");
        VERIFY_CONTAINS(errorOf(addParameterFile(values, decoded("p", "a=1\nb=Z\xfc"))),
                        "p:2:4: this line has bytes");
    }

    void badByteInALogIsPassedOver() {
        const QString plan = outcome({"s.pig", "a = LOAD 'Zürich'; DUMP a;"});
        QVERIFY(outcome(decoded("log", "Gr\xfc\xdf Gott\n" + plan.toUtf8())).startsWith('#'));
        VERIFY_CONTAINS(outcome(decoded("log", plan.toLatin1())), "bytes that are not UTF-8");
    }

    void typesetQuotesAreNamed() {
        for (const QString line : {"%default c ‘Zürich’", "%declare c “New York”;", "%default c ‘a;b’",
                                   "%default c 'a’", "SET opt.multiquery ‘false’;"})
            QVERIFY2(outcome({"s.pig", '\n' + line})
                         .contains(QRegularExpression("^error: s.pig:2:.* is in typeset quotes")),
                     qPrintable(line));
        VERIFY_CONTAINS(outcome({"s.pig", "SET job.name “x”; a = LOAD 'f'; DUMP a;"}),
                        "warning: s.pig:1:1: the value of job.name");
        ParameterValues values;
        VERIFY_CONTAINS(errorOf(addParameter(values, "c=“x”")), "typeset quotes");
        VERIFY_CONTAINS(errorOf(addParameterFile(values, {"p", "\nc = ‘x’ # y"})), "p:2:1: the value of c");
        for (const QString fine : {"c='“x”'", "c=’s-Hertogenbosch", "c=O’Brien"})
            QCOMPARE(errorOf(addParameter(values, fine)), "");
    }
};

PIGSCOPE_TEST(OutsideFilesTest)

} // namespace pigscope::test

#include "outside_files_test.moc"
