#include "tests/support/script_grammar.h"

#include <QMap>
#include <QRegularExpression>

namespace pigscope::test {
namespace {

template <typename Choice>
Choice pickFrom(const QList<Choice>& choices, QRandomGenerator& random) {
    return choices[random.bounded(static_cast<int>(choices.size()))];
}

const QMap<QString, QStringList>& grammarWords() {
    static const QMap<QString, QStringList> words = {
        {"columns", {"(k:int, s:chararray, v:long)"}},
        {"parallel", {"", "", "", "", "", " PARALLEL 2", " PARALLEL 3"}},
        {"test",
         {"v % 2 == 0", "k [>|<=|!=] [1|3]", "v [<|>=] [9|20]", "k IS [|NOT ]NULL", "s != '/help'",
          "s MATCHES '.*[a|e].*'", "k IN (1, 2, 5)", "SIZE(s) > 3", "k * 4 < v", "UPPER(s) >= 'B'", "k < 2 + 2",
          "s != LOWER('B')"}},
        {"condition", {"<test>", "<test>", "<test>", "<test> AND <test>", "(<test> OR <test>)", "NOT <test>"}},
        {"int", {"k", "k", "k % 4", "k + 1", "(k IS NULL ? 0 : k)", "(int) SIZE(s)", "(int) (v / 3)"}},
        {"text",
         {"s", "s", "UPPER(s)", "CONCAT(s, '!')", "TRIM(s)", "(chararray) k", "REPLACE(s, 'a', 'o')",
          "(CASE WHEN v > 20 THEN 'many' WHEN v > 5 THEN 'some' ELSE s END)"}},
        {"long",
         {"v", "v", "v + 1", "v * 2 - k", "(long) k", "(v > 10 ? v : -v)", "(long) (v * 1.5)", "v + 2 * 3"}},
        {"aggregate",
         {"[SUM|MIN|MAX](@a.v)", "[COUNT|COUNT_STAR](@a)", "(long) AVG(@a.v)", "SUM(@a.v) + COUNT(@a)",
          "SIZE(@a)"}},
        {"order", {"v[| DESC], k, s", "s[| DESC], v, k[| DESC]", "k[| DESC], s, v"}},
        {"pair",
         {"@out = FOREACH @t GENERATE @a::k AS k, @b::s AS s, [@a::v + @b::v|@a::v|@b::v] AS v;",
          "@out = FOREACH @t GENERATE $3 AS k, $1 AS s, $5 AS v;",
          ("@tf = FILTER @t BY [@a::k < 5|@b::v > 4|@a::v <= @b::v|@b::k IS NULL OR @a::k > 1]; "
           "@out = FOREACH @tf GENERATE @a::k AS k, @a::s AS s, @b::v AS v;")}},
        {"group", {"@t = GROUP @a BY k<parallel>;"}},
    };
    return words;
}

/// Puts a word of the grammar in place of each `<name>`, and one of its choices in place of each `[a|b]`.
QString expandedForm(QString text, QRandomGenerator& random) {
    static const QRegularExpression choice(R"(<([a-z]+)>|\[([^\[\]]*\|[^\[\]]*)\])");
    for (QRegularExpressionMatch at = choice.match(text); at.hasMatch(); at = choice.match(text)) {
        const QStringList choices =
            at.capturedLength(1) > 0 ? grammarWords()[at.captured(1)] : at.captured(2).split('|');
        text.replace(at.capturedStart(), at.capturedLength(), pickFrom(choices, random));
    }
    return text;
}

/// A family of forms is as likely as its weight, however many forms it has.
struct FormFamily {
    int weight = 1;
    decltype(ScriptForm::rows) rows = nullptr;
    QStringList forms;
};

constexpr int mostTableRows = 24;

double asMany(double a, double /*b*/) {
    return a;
}
double twiceAsMany(double a, double /*b*/) {
    return 2 * a;
}
double aFew(double a, double /*b*/) {
    return std::min(a, 12.0);
}
double ofBoth(double a, double b) {
    return a + b;
}
double pairsByKey(double a, double b) {
    return a + b + a * b / 6;
}

QList<FormFamily> rowFamilies() {
    return {
        {3, asMany, {"@out = FILTER @a BY <condition>;"}},
        {3,
         asMany,
         {"@out = FOREACH @a GENERATE <int> AS k, <text> AS s, <long> AS v;",
          "@out = FOREACH @a GENERATE <int> AS k, s ..;",
          "@out = FOREACH @a { n = <long>; GENERATE k, s, n + n AS v; };",
          ("@t = FOREACH @a GENERATE TOTUPLE(k, s) AS p, TOMAP('n', v) AS m; "
           "@out = FOREACH @t GENERATE p.$0 AS k, p.$1 AS s, (long) m#'n' AS v;")}},
        {1, twiceAsMany, {"@out = FOREACH @a GENERATE k, FLATTEN([TOBAG(s, 'x')|TOKENIZE(s)]) AS s, v;"}},
        {4,
         ofBoth,
         {"@out = UNION @a, @b[|||, @c];", "@out = UNION @a, @b[|||, @c];", "@out = UNION @a, @b<parallel>;",
          ("@tn = FOREACH @b GENERATE v, k; @out = UNION ONSCHEMA @a, @tn;")}},
        {1,
         ofBoth,
         {"SPLIT @a INTO @tx IF <condition>, @ty [OTHERWISE|IF <test>]; @out = UNION @tx, @ty;",
          "SPLIT @a INTO @tx IF <condition>, @out OTHERWISE; STORE @tx INTO 'out/@t';"}},
        {1, asMany, {"@out = DISTINCT @a<parallel>;"}},
        {1,
         asMany,
         {"@out = ORDER @a BY <order><parallel>;", "@out = LIMIT @a 100000;",
          "@t = RANK @a BY [v DESC|k, s DESC][| DENSE]; @out = FOREACH @t GENERATE k, s, $0 AS v;"}},
        {1, aFew, {"@t = ORDER @a BY <order><parallel>; @out = LIMIT @t [1|6|9];"}},
        {1,
         asMany,
         {("@tg = GROUP @b ALL; @t = FOREACH @tg GENERATE [MAX(@b.v)|COUNT_STAR(@b)] AS n; "
           "@out = [FILTER @a BY v < @t.n|FOREACH @a GENERATE k, s, @t.n - v AS v];"),
          "STORE @a INTO 'out/@t'; @out = LOAD 'out/@t' AS <columns>;"}},
    };
}

QList<FormFamily> groupFamilies() {
    return {
        {3,
         aFew,
         {"<group> @out = FOREACH @t GENERATE group AS k, [MIN|MAX](@a.s) AS s, <aggregate> AS v;",
          "@t = GROUP @a BY (k, s)<parallel>; @out = FOREACH @t GENERATE FLATTEN(group) AS (k, s), <aggregate> "
          "AS v;",
          "@t = GROUP @a [ALL|BY UPPER(s)]; @out = FOREACH @t GENERATE MAX(@a.k) AS k, group AS s, <aggregate> "
          "AS v;",
          ("<group> @tf = FILTER @t BY [group > 1|COUNT(@a) > 1]; "
           "@out = FOREACH @tf GENERATE group AS k, 'kept' AS s, <aggregate> AS v;")}},
        {4,
         asMany,
         {("<group> @out = FOREACH @t { d = DISTINCT @a[.s|.v|]; GENERATE group AS k, MAX(@a.s) AS s, COUNT(d) "
           "AS v; };"),
          ("<group> @out = FOREACH @t { o = ORDER @a BY <order>; l = LIMIT o 2; GENERATE FLATTEN(l) AS (k, s, "
           "v); };"),
          ("<group> @out = FOREACH @t { f = FILTER @a BY <condition>; GENERATE group AS k, MIN(f.s) AS s, "
           "[COUNT_STAR(f)|SUM(f.v)] AS v; };"),
          ("<group> @out = FOREACH @t { o = ORDER @a BY <order>; GENERATE group AS k, BagToString(o.s, '+') AS "
           "s, "
           "COUNT_STAR(@a) AS v; };"),
          ("<group> @out = FOREACH @t { e = FOREACH @a GENERATE v * 2 AS w; GENERATE group AS k, 'each' AS s, "
           "SUM(e.w) AS v; };"),
          ("<group> @out = FOREACH @t { f = FILTER @a BY <test>; p = f.s; d = DISTINCT p; GENERATE group AS k, "
           "FLATTEN(d) AS s, COUNT(f) AS v; };"),
          "<group> @out = FOREACH @t GENERATE group AS k, FLATTEN(@a.s) AS s, <aggregate> AS v;"}},
        {2,
         pairsByKey,
         {("@t = COGROUP @a BY k[|| INNER], @b BY k[|| INNER]<parallel>; @out = FOREACH @t GENERATE group AS "
           "k, "
           "[MAX|FLATTEN](@a.s) AS s, [COUNT(@b)|SUM(@b.v)|FLATTEN(@b.v)] AS v;"),
          ("@t = COGROUP @a BY [k, @b BY k|v, @b BY v]; @tf = FILTER @t BY [|NOT ]IsEmpty(@b); "
           "@out = FOREACH @tf GENERATE FLATTEN(@a) AS (k, s, v);"),
          ("@t = COGROUP @a BY k, @b BY k; @out = FOREACH @t { c = CROSS @a, @b; GENERATE group AS k, 'pairs' "
           "AS s, "
           "COUNT_STAR(c) AS v; };")}},
    };
}

QList<FormFamily> joinFamilies() {
    return {
        {3,
         pairsByKey,
         {"@t = JOIN @a BY [k, @b BY k|v, @b BY v|(k, s), @b BY (k, s)|k + 1, @b BY k]<parallel>; <pair>",
          "@t = JOIN @a BY k [LEFT|RIGHT|FULL][| OUTER], @b BY k<parallel>; <pair>",
          "@t = JOIN @a BY (k, s) [LEFT|RIGHT|FULL], @b BY (k, s); <pair>",
          "@t = JOIN @a BY v, @b BY v, @c BY v<parallel>; <pair>"}},
        {3,
         pairsByKey,
         {"@t = JOIN @a BY k[| LEFT], @b BY k USING 'replicated'; <pair>",
          "@t = JOIN @a BY [(k, v), @b BY (k, v)|v, @b BY v, @c BY v] USING 'replicated'; <pair>",
          "@t = JOIN @a BY k[||| LEFT| RIGHT| FULL], @b BY k USING 'skewed'<parallel>; <pair>",
          "@t = JOIN @a BY k[|| LEFT], @b BY k USING 'bloom'; <pair>",
          ("@tk = FILTER @b BY v < 4; @t = CROSS @a, @tk<parallel>; "
           "@out = FOREACH @t GENERATE $0 AS k, $4 AS s, $2 + $5 AS v;")}},
    };
}

/// These give the logical rules something to move.
QList<FormFamily> rewriteFamilies() {
    return {
        {2,
         asMany,
         {"@t = FOREACH @a GENERATE v, k, s, k + 1, 7; @out = FOREACH @t GENERATE k, s, v;",
          ("<group> @tf = FOREACH @t GENERATE group, FLATTEN(@a); @to = ORDER @tf BY group; "
           "@out = FOREACH @to GENERATE $1 AS k, $2 AS s, $3 AS v;"),
          "<group> @tf = FOREACH @t GENERATE FLATTEN(@a) AS (k, s, v); @out = FILTER @tf BY <test>;",
          ("@tu = UNION @a, @b; @tl = LIMIT @tu 7; @t = GROUP @tl ALL; "
           "@out = FOREACH @t GENERATE 1 AS k, 'a' AS s, COUNT_STAR($1) AS v;")}},
        {1,
         pairsByKey,
         {("@tw = FOREACH @a GENERATE k, FLATTEN(TOKENIZE(s)) AS s, v; @tj = JOIN @tw BY v[|| LEFT| RIGHT], @b "
           "BY v; "
           "@t = FILTER @tj BY $0 != 2 AND ($3 IS NULL OR $3 > 0); @out = FOREACH @t GENERATE $3 AS k, $1 AS "
           "s, $5 AS v;"),
          ("@tg = COGROUP @a BY k + 1, @b BY k; @t = FILTER @tg BY group > 1; "
           "@out = FOREACH @t GENERATE group AS k, FLATTEN(@a.s) AS s, COUNT(@b) AS v;")}},
    };
}

QList<FormFamily> macroFamilies() {
    return {
        {1,
         asMany,
         {("DEFINE keep@t(rows, least) RETURNS kept { $kept = FILTER $rows BY v >= $least OR <test>; }; "
           "@out = keep@t(@a, [3|12]);"),
          ("DEFINE total@t(rows, pick) RETURNS totals { g = GROUP $rows BY k; $totals = FOREACH g GENERATE "
           "group AS k, "
           "MAX($rows.s) AS s, $pick($rows.v) AS v; }; @tx = total@t(@a, 'SUM'); @out = total@t(@tx, "
           "'MAX');")}},
        {1,
         pairsByKey,
         {("DEFINE part@t(rows) RETURNS low, high { SPLIT $rows INTO $low IF <test>, $high OTHERWISE; }; "
           "@tx, @ty = part@t(@a); @out = UNION @ty, @b;"),
          ("DEFINE match@t(one, two) RETURNS both { j = JOIN $one BY k[| LEFT], $two BY k; $both = FOREACH j "
           "GENERATE "
           "$0 AS k, $4 AS s, $2 AS v; }; @out = match@t(@a, @b);")}},
    };
}

QString tableField(const QString& clean, const QStringList& dirty, QRandomGenerator& random) {
    return random.bounded(7) == 0 ? pickFrom(dirty, random) : clean;
}

QString tableText(QRandomGenerator& random) {
    return tableField(
        pickFrom<QString>({"/home", "/help", "a", "b", "Oslo", "a longer text than a prefix"}, random),
        {"", "", "é", " padded ", "7", "null", "a,b"}, random);
}

QString tableNumber(int clean, QRandomGenerator& random) {
    return tableField(QString::number(clean),
                      {"", "", "", "x", " 2", "3.0", "4.7", "+1", "-0", "007", "1e1", "99999999999"}, random);
}

/// Some lines are cut short, and some have a field too many.
QString raggedLine(QStringList fields, QRandomGenerator& random) {
    if (const int chance = random.bounded(16); chance == 0)
        fields.removeLast();
    else if (chance == 1)
        fields << "extra";
    return fields.join('\t');
}

} // namespace

ScriptForm randomLoad(QRandomGenerator& random) {
    static const QStringList loads = {
        "@out = LOAD 'data/web.tsv' AS <columns>;",
        "@out = LOAD 'data/mobile.tsv' AS <columns>;",
        "@out = LOAD 'data/[web|mobile].tsv' USING PigStorage('\\t') AS <columns>;",
        "@t = LOAD 'data/orders.tsv' AS (o, k:int, s:chararray, v:long); @out = FOREACH @t GENERATE k, s, v;",
        "@t = LOAD 'data/orders.tsv' AS (o:int, k:int, s:chararray, v:long); @out = FOREACH @t GENERATE k ..;",
        ("@t = LOAD 'data/mobile.tsv'; "
         "@out = FOREACH @t GENERATE (int) $0 AS k, (chararray) $1 AS s, (long) $2 AS v;"),
        ("@t = LOAD 'data/users.tsv' AS (k:int, name:chararray, age:int, city:chararray); "
         "@out = FOREACH @t GENERATE k, [name|city] AS s, (long) age AS v;"),
    };
    static const QString merge =
        "@tw = LOAD 'data/web.tsv' AS <columns>; @tu = LOAD 'data/users.tsv' AS (k:int, name:chararray); "
        "@t = JOIN @tw BY k, @tu BY k USING 'merge'; @out = FOREACH @t GENERATE $0 AS k, name AS s, v AS v;";
    return {expandedForm(random.bounded(24) == 0 ? merge : pickFrom(loads, random), random),
            [](double, double) { return mostTableRows * 0.7; }};
}

ScriptForm randomTransformation(QRandomGenerator& random) {
    static const QList<FormFamily> byWeight = [] {
        QList<FormFamily> repeated;
        for (const FormFamily& family :
             rowFamilies() + groupFamilies() + joinFamilies() + rewriteFamilies() + macroFamilies())
            repeated << QList<FormFamily>(family.weight, family);
        return repeated;
    }();
    const FormFamily family = pickFrom(byWeight, random);
    return {expandedForm(pickFrom(family.forms, random), random), family.rows};
}

QString randomStore(QRandomGenerator& random) {
    static const QStringList stores = {
        "STORE @a INTO 'out/@out';",
        "STORE @a INTO 'out/@out';",
        "STORE @a INTO 'out/@out'[| USING PigStorage(',')];",
        "@t = FOREACH @a GENERATE [s|v, k|k, <long> AS n]; STORE @t INTO 'out/@out';",
        "@t = FOREACH @a GENERATE [s|v, k|<text>, v / 4.0]; STORE @t INTO 'out/@out';",
        "@t = GROUP @a BY [k|s]; STORE @t INTO 'out/@out';",
    };
    return expandedForm(pickFrom(stores, random), random);
}

QString randomSortedStore(QRandomGenerator& random) {
    return expandedForm("@t = ORDER @a BY <order><parallel>; STORE @t INTO 'out/sorted';", random);
}

QMap<QString, QStringList> randomTables(QRandomGenerator& random) {
    const auto rowCount = [&] { return random.bounded(6, mostTableRows); };
    const auto key = [&] { return tableNumber(random.bounded(3) == 0 ? 1 : random.bounded(-1, 7), random); };
    const auto value = [&] { return tableNumber(random.bounded(30), random); };
    QMap<QString, QStringList> tables;
    // A merge join reads these two, so their keys are clean and in order.
    for (int left = rowCount(), uid = 0; left > 0; --left, uid += random.bounded(3) / 2)
        tables["data/web.tsv"] << raggedLine({QString::number(uid), tableText(random), value()}, random);
    for (int uid = 0; uid < 8; uid += random.bounded(1, 3))
        tables["data/users.tsv"] << raggedLine(
            {QString::number(uid), tableText(random), value(), tableText(random)}, random);
    tables["data/mobile.tsv"] = {};
    for (int left = random.bounded(20) == 0 ? 0 : rowCount(); left > 0; --left)
        tables["data/mobile.tsv"] << raggedLine({key(), tableText(random), value()}, random);
    for (int left = rowCount(); left > 0; --left)
        tables["data/orders.tsv"] << raggedLine(
            {QString::number(100 + left), key(), tableText(random), value()}, random);
    return tables;
}

} // namespace pigscope::test
