#include "core/base/wording.h"
#include "core/latin/highlight.h"
#include "tests/support/scripts.h"
#include "tests/support/test_registry.h"

#include <QRandomGenerator>

namespace pigscope::test {

class LanguageTest : public QObject {
    Q_OBJECT

    static QString schemaOf(const QString& script) {
        const Result<Inspection> inspection = inspectScript(sampleLoads + script + "\nDUMP x;", Engine::Tez);
        if (!inspection)
            return errorOf(inspection);
        QStringList fields;
        const Plan& plan = inspection->traces.first().opened;
        for (const Field& field : plan.stages().last()->body.first().schema)
            fields << field.name + ':' + typeText(field);
        return fields.join(' ');
    }

    static void row(const char* name, const QString& script, const QString& expected) {
        QTest::newRow(name) << script << expected;
    }

    static void twoColumns() {
        QTest::addColumn<QString>("script");
        QTest::addColumn<QString>("expected");
    }

private slots:
    void infersSchemas_data() {
        twoColumns();
        row("nested types", "x = LOAD 'f' AS (a, b:bag{t:(c:int)}, d:(e:long, f), m:map[int], g:{(h)}, n:[]);",
            "a:bytearray b:{(int)} d:(long,bytearray) m:[int] g:{(bytearray)} n:[]");
        row("numbers widen", "x = FOREACH web GENERATE uid + 1L, uid / 2, uid * 1.5f, 1e3, 3000000000L;",
            ":long :int :float :double :long");
        row("bytes take the other type",
            "r = LOAD 'f'; x = FOREACH r GENERATE $0 + 1, $1 + $2, ($3 == 'a' ? true : false), -$4;",
            ":int :double :boolean :double");
        row("aggregates",
            "x = FOREACH (GROUP web BY url) GENERATE group, SUM(web.secs), AVG(web.secs), MIN(web.url), "
            "COUNT($1);",
            "group:chararray :long :double :chararray :long");
        row("a composite key", "x = FOREACH (GROUP web BY (uid, url)) GENERATE FLATTEN(group), group.url;",
            "group::uid:int group::url:chararray url:chararray");
        row("a join", "j = JOIN web BY uid, users BY uid; x = FOREACH j GENERATE web::uid, name, $2;",
            "web::uid:int users::name:chararray web::secs:int");
        row("a name that a function may give",
            "f = FOREACH web GENERATE uid, my.F(url); x = FOREACH f GENERATE (int) given;", "given:int");
        row("one of several such",
            "f = FOREACH web GENERATE my.F(uid), my.G(url); x = FOREACH f GENERATE (int) given;", "given:int");
        row("names that builtins give",
            "f = FOREACH web GENERATE TOKENIZE(url), FLATTEN(REGEX_SEARCH(url, '(.)')); x = FOREACH f GENERATE "
            "FLATTEN(bag_of_tokenTuples_from_url), match;",
            "bag_of_tokenTuples_from_url::token:chararray null::match:chararray");
        row("a sort key in brackets", "x = ORDER web BY (secs DESC), url;", "uid:int url:chararray secs:int");
        row("ranges", "x = FOREACH users GENERATE .. name, age ..;",
            "uid:int name:chararray age:int city:chararray");
        row("union", "x = UNION web, (LOAD 'f' AS (a:long, b, c:double));",
            "uid:long url:chararray secs:double");
        row("union of other widths", "x = UNION web, users;", "");
        row("onschema", "x = UNION ONSCHEMA web, users;",
            "uid:int url:chararray secs:int name:chararray age:int city:chararray");
        row("rank", "x = RANK web BY secs DESC DENSE;", "rank_web:long uid:int url:chararray secs:int");
        row("a block",
            "x = FOREACH (GROUP web ALL) { o = ORDER web BY secs; l = LIMIT o 1; n = SIZE(l) + 1; GENERATE "
            "FLATTEN(l.url), n; }",
            "null::url:chararray :long");
        row("a reassigned alias and @",
            "web = FOREACH web GENERATE url; x = FOREACH @ GENERATE url, (url IS NULL ? null : 1) AS n:long;",
            "url:chararray n:long");
        row("fields that have only a type", "x = LOAD 'f' AS (int, n:long, (int), chararray, [], (long));",
            "val_0:int n:long tuple_0:(int) val_1:chararray map_0:[] tuple_1:(long)");
        row("constants in brackets", "x = FOREACH web GENERATE (1), (-1), (uid), (('a'));",
            ":(int) :int uid:int :((chararray))");
        row("a choice has the name of its first value",
            "x = FOREACH web GENERATE (uid > 1 ? secs : 0L), (uid > 1 ? 0 : uid);", "secs:long :int");
        row("a second alias", "w = web; x = GROUP w ALL;", "group:chararray web:{(int,chararray,int)}");
        row("AS on a range", "x = FOREACH web GENERATE * AS (a, b:bytearray);", "a:int b:chararray secs:int");
        row("a block's expression over the rows of a bag",
            "x = FOREACH (GROUP web ALL) { long_ = secs * 2; f = FILTER web BY long_ > 9; GENERATE f; }",
            "f:{(int,chararray,int)}");
        row("any letter case", "x = fOrEaCh (group web all) Generate GROUP, (LONG) COUNT(web) As n;",
            "group:chararray n:long");
        row("an opaque loader",
            "r = LOAD 't' USING a.b.Loader('x'); f = FILTER r BY day == '1' AND n > 2; x = FOREACH f GENERATE "
            "user.id, (int) m#'k' AS k;",
            "id:Unknown k:int");
        row("an opaque function",
            "DEFINE Geo a.Geo('db'); x = FOREACH web GENERATE FLATTEN(Geo(url)) AS (c:chararray, r), py.f(*) "
            "AS y;",
            "c:chararray r:Unknown y:Unknown");
        row("an opaque join",
            "r = LOAD 't' USING L; j = JOIN web BY uid LEFT, r BY id; x = FOREACH (GROUP j BY r::day) GENERATE "
            "(MAX(j.$3) == 'a' ? true : false), COUNT(j);",
            ":boolean :long");
        row("a stream",
            "DEFINE c `cut -f1` SHIP('a', 'b') INPUT(stdin USING P(',')); x = STREAM web THROUGH c AS (n:int);",
            "n:int");
        row("an argument of several lines", "x = LOAD 'f' USING Avro('{\n\"a\": 1; }') AS (n:int);", "n:int");
        row("assert", "ASSERT web BY secs > 0, 'negative'; x = web;", "uid:int url:chararray secs:int");
    }

    void infersSchemas() {
        QFETCH(QString, script);
        QTEST(schemaOf(script), "expected");
    }

    void aMacroReadsOnlyTheAliasesThatItIsPassed() {
        const QString macro = "DEFINE m(r) RETURNS o { $o = UNION $r, users; };";
        VERIFY_CONTAINS(schemaOf(macro + "x = m(web);"), "a macro cannot read “users”");
    }

    void aFaultStopsOnlyWhatUsesItsAlias() {
        const QString script = sampleLoads + "wrong = FOREACH web GENERATE nope; g = GROUP wrong ALL; ";
        VERIFY_CONTAINS(must(inspectScript(script + "DUMP web;")).warnings.value(0).message, "nope");
        for (const char* use : {"", "DUMP g;", "STORE g INTO 'g';", "DESCRIBE g; DUMP web;",
                                "x = FILTER web BY uid > g.$0; DUMP x;", "ASSERT g BY true; DUMP g;",
                                "SPLIT g INTO p IF true, q OTHERWISE; DUMP p;"})
            VERIFY_CONTAINS(errorOf(inspectScript(script + use)), "nope");
    }

    void anErrorShowsItsLineAndACaret() {
        QCOMPARE(inspectScript("a = LOAD 'f';\r\n\tb = FILTER c BY $0 > 1;\r\n").error().excerpt,
                 " b = FILTER c BY $0 > 1;\n            ^");
    }

    void limits_data() {
        twoColumns();
        const auto times = [](const char* text, int count) { return QString(text).repeated(count); };
        row("brackets", "x = FILTER web BY " + times("(", 100'000), "nests deeper than the limit");
        row("negations", "x = FILTER web BY " + times("NOT (", 100'000), "nests deeper than the limit");
        row("types", "x = LOAD 'f' AS " + times("a:(", 100'000), "nests deeper than the limit");
        row("subqueries", "x = " + times("DISTINCT (", 100'000), "nests deeper than the limit");
        row("a sum", "x = FOREACH web GENERATE 1" + times("+1", 100'000), "deeper than the limit");
        row("a chain", times("web = DISTINCT web;", 1000), "longer than the limit");
        row("aliases that double", "x = FOREACH web { a = uid;" + times("a = a + a;", 60) + "GENERATE a; }",
            "limit of 300000 operators");
        row("schemas that double", times("b = LIMIT web 1; web = COGROUP web ALL, b ALL;", 60),
            "limit of 3000000 fields");
        row("joins that double", times("b = LIMIT web 1; web = CROSS web, b;", 60), "the limit");
        row("a range", "r = LOAD 'f'; x = FOREACH r GENERATE $0 .. $2000000000;", "past the limit");
        row("parameters that double", "%declare A x\n" + times("%declare A $A$A\n", 60),
            "limit of 8000000 characters");
        row("unions that double", times("b = FILTER web BY true; web = UNION web, b;", 40) + "x = web;",
            "would copy more than the limit of 300000");
        QString macros = "DEFINE m0() RETURNS void { };";
        for (int level = 1; level < 40; ++level)
            macros += phrase("DEFINE m%1() RETURNS void { m%2(); m%2(); };", level, level - 1);
        row("macros that double", macros + "m39();", "limit of 8000000 characters");
    }

    void limits() {
        QFETCH(QString, script);
        QFETCH(QString, expected);
        VERIFY_CONTAINS(schemaOf(script), expected);
    }

    void aLongListCostsNoDepth() {
        QCOMPARE(schemaOf("x = FILTER web BY uid IN (0" + QString(", 1").repeated(5000) + ')' +
                          QString(" OR uid == 2").repeated(5000) + ';'),
                 "uid:int url:chararray secs:int");
    }

    void aDamagedScriptCompilesOrHasALocatedError() {
        for (quint32 seed = 0; seed < 400; ++seed) {
            QRandomGenerator random(seed);
            QStringList words = randomScript(seed).split(QRegularExpression(R"(\b)"));
            const auto anyWord = [&] { return random.bounded(words.size()); };
            words[anyWord()] = seed % 2 == 0 ? QString() : words.at(anyWord());
            const Result<Inspection> inspection = inspectScript(words.join(QString()));
            QVERIFY2(inspection || inspection.error().excerpt.contains('^'), qPrintable(errorOf(inspection)));
        }
    }

    void tellsAScriptByItsContent() {
        QVERIFY(must(inspect({"pasted", sampleLoads})).isScript);
        QCOMPARE(must(inspect({"pasted", sampleLoads})).traces.size(), 2);
        QVERIFY(isScript({"pasted", "a = LOAD 'f' AS ("}));
        QVERIFY(!isScript({"plan.pig", sourceText("samples/join-streams.txt")}));
        VERIFY_CONTAINS(errorOf(inspect({"notes.txt", "Buy milk.\n"})), "not a Pig plan");
    }

    void highlightsALine() {
        using enum SyntaxKind;
        QCOMPARE(highlightLine(u"a = load '$in' AS (n:int); /* why", false).spans,
                 (QList<SyntaxSpan>{{4, 4, Keyword},
                                    {9, 5, String},
                                    {10, 3, Parameter},
                                    {15, 2, Keyword},
                                    {21, 3, Type},
                                    {27, 6, Comment}}));
        QVERIFY(highlightLine(u"a /* why", false).endsInComment);
        QVERIFY(highlightLine(u"", true).endsInComment);
        QVERIFY(!highlightLine(u"rmf /logs/*", false).endsInComment);
        QCOMPARE(highlightLine(u"x */ SUM($0) + 1 -- c", true).spans,
                 (QList<SyntaxSpan>{
                     {0, 4, Comment}, {5, 3, Builtin}, {9, 2, Position}, {15, 1, Number}, {17, 4, Comment}}));
    }
};

PIGSCOPE_TEST(LanguageTest)

} // namespace pigscope::test

#include "language_test.moc"
