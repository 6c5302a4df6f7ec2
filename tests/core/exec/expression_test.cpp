#include "core/base/wording.h"
#include "tests/core/exec/sandbox.h"
#include "tests/support/test_registry.h"

namespace pigscope::test {

class ExpressionTest : public QObject {
    Q_OBJECT

    Sandbox m_sandbox;

    static void addCases(std::initializer_list<std::pair<const char*, const char*>> cases) {
        QTest::addColumn<QString>("given");
        QTest::addColumn<QString>("expected");
        for (const auto& [given, expected] : cases)
            QTest::newRow(given) << given << expected;
    }

private slots:
    void expression_data() {
        addCases({
            {"i + 2147483647, -i % 4, i / 2, i / 0, d / 0.0", "-2147483642|-3|3||"},
            {"9223372036854775807L + 1L, (int) 4294967297L, (int) 1e30, (long) -2.9",
             "-9223372036854775808|1|2147483647|-2"},
            {"d * 1e7, d / 1e4, d * 4, 1.0 / 3, 1.0f / 3, 0.001, -0.0 * d",
             "2.5E7|2.5E-4|10.0|0.3333333333333333|0.33333334|0.001|-0.0"},
            {"none + 1, (none == 1 ? true : false), (none IS NULL ? true : false), (none > 1 ? 1 : 2)",
             "||true|"},
            {"(none > 1 AND i < 0 ? 1 : 2), (none > 1 OR i > 0 ? 1 : 2), (none > 1 OR i < 0 ? 1 : 2)", "2|1|"},
            {"raw + 1, raw * 1.5, (chararray) d, (boolean) 'TRUE', (int) '5.9'", "13|18.0|2.5|true|5"},
            {"t.x + t.y, m#'os', m#'gone', b.n, m", "3|linux||{(3),(1),(),(3)}|[os#linux,v#6]"},
            {"FLATTEN(t), FLATTEN(noBag)", "1|2||"},
            {"COUNT(b), COUNT_STAR(b), SUM(b.n), AVG(b.n), MIN(b.n), MAX(b.s), COUNT(noBag)",
             "3|4|7|2.3333333333333335|1|z|"},
            {"TOP(1, 0, b), SIZE(b), SIZE(s), SIZE(m), IsEmpty(b)", "{(3,z)}|4|10|2|false"},
            {"UPPER(s), LOWER(s), UCFIRST('ab'), LCFIRST(s), CONCAT(s, '!'), CONCAT(s, noText)",
             "ZÜRICH SEE|zürich see|Ab|zürich See|Zürich See!|"},
            {"SUBSTRING(s, 1, 3), SUBSTRING(s, 7, 99), SUBSTRING(s, 11, 12), INDEXOF(s, 'e', 9), "
             "LAST_INDEX_OF(s, 'x')",
             "ür|See||9|-1"},
            {"TRIM(' a '), LTRIM(' a '), RTRIM(' a '), STARTSWITH(s, 'Zü'), ENDSWITH(s, 'x'), "
             "EqualsIgnoreCase(s, 'zÜrich see')",
             "a|a | a|true|false|true"},
            {"REPLACE(s, '(.)e+', '<$1>'), REGEX_EXTRACT(s, ' (S)(x)?', 1), REGEX_EXTRACT(s, 'x', 0), "
             "REGEX_EXTRACT_ALL(s, '(.+) (.+)')",
             "Zürich <S>|S||(Zürich,See)"},
            {"STRSPLIT('a,,b,,', ','), STRSPLIT('a,b,c', ',', 2), STRSPLIT('a,,', ',', -1), "
             "STRSPLITTOBAG('ab', '')",
             "(a,,b)|(a,b,c)|(a,,)|{(a),(b)}"},
            {"TOKENIZE('a, (b)*\"c\"'), TOKENIZE(s, 'ü'), REGEX_SEARCH('a=1 b=2', '=(.)')",
             "{(a),(b),(c)}|{(Z),(rich See)}|{(1),(2)}"},
            {"(s MATCHES 'See' ? 1 : 0), (s MATCHES '.*See' ? 1 : 0), (s MATCHES 'Z|.*e' ? 1 : 0)", "0|1|1"},
            {"SPRINTF('%03d %-4.2s|%+,.1f %5x %2$S %%', i, s, 1234.25, 255)",
             "007 Zü  |+1,234.3    ff ZÜRICH SEE %"},
            {"ABS(-i), ABS(-d), ROUND(d), ROUND(-d), CEIL(d), FLOOR(d), SQRT(16), LOG10(1000)",
             "7|2.5|3|-2|3.0|2.0|4.0|3.0"},
            {"ROUND_TO(2.675, 2), ROUND_TO(d, 0), ROUND_TO(d, 0, 4), ROUND_TO(-995.0, -1), ROUND_TO(0.004, 2)",
             "2.68|2.0|3.0|-1000.0|0.0"},
            {"TOTUPLE(i, s), TOBAG(i, t), TOMAP('b', 1, 'a', 2, 'b', 3), KEYSET(m), VALUELIST(m)",
             "(7,Zürich See)|{(7),(1,2)}|[a#2,b#3]|{(os),(v)}|{(linux),(6)}"},
            {"BagToString(b.s, '-'), BagToTuple(b.n), SUBTRACT(b.n, TOBAG(3)), DIFF(TOBAG(1, 2), TOBAG(2, 3))",
             "a-b-c-z|(3,1,,3)|{(),(1)}|{(1),(3)}"},
            {"BagToString(TOBAG('', 'a', ''), '-')", "a-"},
        });
    }

    void expression() {
        QFETCH(QString, given);
        QFETCH(QString, expected);
        m_sandbox.write("row", "7\t2.5\tZürich See\t12\t(1,2)\t{(3,a),(1,b),(,c),(3,z)}\t[v#6,os#linux]\n");
        QCOMPARE(m_sandbox.rows(phrase(
                     "r = LOAD 'row' AS (i:int, d:double, s:chararray, raw, t:(x:int, y:int), "
                     "b:{(n:int, s:chararray)}, m:map[], none:int, noText:chararray, noBag:{(p:int, q:int)});"
                     "p = FOREACH r GENERATE %1; DUMP p;",
                     given)),
                 QStringList{expected});
    }

    void fieldConverts_data() {
        addCases({
            {"int: +42 ", "42"},
            {"int:-2147483648", "-2147483648"},
            {"int:2147483648", ""},
            {"int:1e2", "100"},
            {"int:--1", ""},
            {"int:0x10", ""},
            {"long:12L", "12"},
            {"long:9223372036854775807", "9223372036854775807"},
            {"double:1.5f", "1.5"},
            {"double:1e999", "Infinity"},
            {"double:-1e-999", "-0.0"},
            {"double:NaN", "NaN"},
            {"double:nan", ""},
            {"double:1,5", ""},
            {"float:0.1", "0.1"},
            {"boolean:False", "false"},
            {"boolean:1", ""},
            {"(a:int, b:int):(1)", ""},
            {"(a:int, b:int):1,2", ""},
            {"{(a:int)}:{(1),(x)}", "{(1),()}"},
            {"{(a:int)}:{1}", "{}"},
            {"map[int]:[a#1,b#]", "[a#1,b#]"},
        });
    }

    void fieldConverts() {
        QFETCH(QString, given);
        QFETCH(QString, expected);
        m_sandbox.write("field", given.section(':', -1).toUtf8());
        QCOMPARE(m_sandbox.rows(phrase("r = LOAD 'field' AS (f:%1); DUMP r;", given.section(':', 0, -2))),
                 QStringList{expected});
    }

    void brokenUtf8IsReplacedInTextAndKeptInBytes() {
        m_sandbox.write("latin1", "caf\xe9\tcaf\xe9\n");
        QByteArray printed;
        const RunResult result = must(m_sandbox.run("r = LOAD 'latin1' AS (text:chararray, bytes); DUMP r;"));
        QVERIFY(printRows(result.outputs.first(),
                          [&](const QByteArray& piece) { return printed += piece, Result<void>(); }));
        QCOMPARE(printed, "caf\xef\xbf\xbd\tcaf\xe9\n");
    }
};

PIGSCOPE_TEST(ExpressionTest)

} // namespace pigscope::test

#include "expression_test.moc"
