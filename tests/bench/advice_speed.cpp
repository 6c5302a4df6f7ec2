#include "tests/bench/advice_speed.h"

#include "core/base/wording.h"
#include "tests/bench/measurement.h"
#include "tests/bench/workloads.h"
#include "tests/support/fixtures.h"
#include "tests/support/ratio_table.h"

#include <QDir>

namespace pigscope::bench {
namespace {

/// Reports of ten statements each. The first has a finding, whose fix must be tried.
QString reportsScript(int reports) {
    QString script;
    for (int report = 0; report < reports; ++report) {
        script += phrase("clicks%1 = LOAD '/logs/clicks%1' AS (uid:int, url:chararray, secs:int);\n"
                         "users%1 = LOAD '/logs/users%1' AS (uid:int, name:chararray, city:chararray);\n"
                         "slow%1 = FILTER clicks%1 BY secs > 60;\n"
                         "j%1 = JOIN users%1 BY uid, slow%1 BY uid;\n"
                         "p%1 = FOREACH j%1 GENERATE city, secs;\n"
                         "g%1 = GROUP p%1 BY city;\n"
                         "c%1 = FOREACH g%1 GENERATE group, %2(p%1) AS views, SUM(p%1.secs);\n"
                         "o%1 = ORDER c%1 BY views DESC, group;\n"
                         "t%1 = LIMIT o%1 10;\n"
                         "STORE t%1 INTO 'out%1';\n",
                         report, QString(report == 0 ? "SIZE" : "COUNT"));
    }
    return script;
}

qint64 adviceMicroseconds(const QStringList& arguments, int repeat) {
    return bestOf(QStringList{test::programPath(), "advise"} + arguments, repeat).microseconds;
}

/// Makes the table this many times as long, and gives its size.
qint64 repeatTable(const QString& path, int times) {
    QFile table(path);
    bool written = table.open(QIODevice::ReadWrite);
    const QByteArray rows = table.readAll();
    for (int copy = 1; written && copy < times; ++copy)
        written = table.write(rows) == rows.size();
    if (!written || !table.flush())
        qFatal("cannot write %s", qPrintable(path));
    return table.size();
}

} // namespace

void measureAdviceWithoutData(int repeat, double scale) {
    test::writeText("reports.pig", reportsScript(10));
    test::printRatio({"`advise`, 100 statements with one fix", adviceMicroseconds({"reports.pig"}, repeat)},
                     {"Its budget", 100'000});
    const int scripts = std::clamp(qRound(500 * scale), 1, 500);
    for (int script = 0; script < scripts; ++script)
        test::writeText(phrase("project/%1/%2.pig", script % 20, script), reportsScript(1 + script % 5));
    test::printRatio(
        {phrase("`advise`, a folder of %1 scripts of 10 to 50 statements, each with a fix", scripts),
         adviceMicroseconds({"project"}, std::min(repeat, 2))},
        {"Its budget", 10'000'000});
}

void measureAdviceOnData(int repeat, double scale) {
    test::writeText("advice/join.pig",
                    hotKeyJoinWorkload().script.replace("users BY uid, clicks", "clicks BY uid, users"));
    test::must(writeTables(QDir("advice"), scale));
    const auto timed = [&](int times) {
        const qint64 bytes = repeatTable("advice/hot.tsv", times);
        return std::pair(phrase("`advise`, hot-key-join on %1", quantityText(bytes, Metric::Unit::Bytes)),
                         adviceMicroseconds({"advice/join.pig"}, repeat));
    };
    const auto [smallName, smallTime] = timed(6);
    const auto [largeName, largeTime] = timed(20);
    test::printRatio({largeName, largeTime}, {smallName, smallTime});
    QDir("advice").removeRecursively();
}

} // namespace pigscope::bench
