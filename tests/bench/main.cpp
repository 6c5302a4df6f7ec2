// Times the command line beside DuckDB, and beside `sort` with `join`. See docs/benchmarks.md.

#include "core/base/text_file.h"
#include "core/base/wording.h"
#include "core/exec/counters.h"
#include "tests/bench/advice_speed.h"
#include "tests/bench/growth.h"
#include "tests/bench/measurement.h"
#include "tests/bench/workloads.h"
#include "tests/support/ratio_table.h"
#include "tests/support/scripts.h"

#include <QCommandLineParser>
#include <QCoreApplication>
#include <QJsonDocument>
#include <QJsonValue>
#include <QStandardPaths>
#include <QTemporaryDir>

namespace pigscope::bench {
namespace {

using test::must;
using test::printRatio;

/// Every program writes its rows into this folder.
const QString rowsFolder = "result/out";

/// The same for the same rows in any order.
size_t digestOfRows() {
    size_t digest = 0;
    for (const QFileInfo& part : QDir(rowsFolder).entryInfoList({"part-*"})) {
        QFile file(part.filePath());
        if (!file.open(QIODevice::ReadOnly))
            qFatal("cannot read %s", qPrintable(part.filePath()));
        while (!file.atEnd())
            digest += qHash(file.readLine(), 0);
    }
    return digest;
}

/// Begins without the rows of the run before.
Measurement freshRunOf(const QStringList& command) {
    QDir("result").removeRecursively();
    return must(measure(command));
}

struct Case {
    Workload workload;
    QStringList options;

    [[nodiscard]] QString name() const { return '`' + (QStringList{workload.name} + options).join(' ') + '`'; }
    [[nodiscard]] QStringList command(const QStringList& more = {}, const QString& folder = "result") const {
        must(writeFile(workload.name + ".pig", workload.script.toUtf8()));
        return QStringList{test::programPath(), "run", workload.name + ".pig", "--out", folder} + options +
               more;
    }
};

struct Rival {
    QString name;
    QStringList command;

    [[nodiscard]] Measurement run() const {
        QDir("result").removeRecursively();
        QDir().mkpath(rowsFolder);
        return must(measure(command));
    }
};

class Benchmark {
public:
    Benchmark(QString duckDb, int repeat) : m_duckDb(std::move(duckDb)), m_repeat(repeat) {}

    void compareRuns() const {
        for (const Case& each : m_cases) {
            const QStringList command = each.command();
            freshRunOf(command);
            const size_t rows = digestOfRows();
            for (const Rival& rival : rivalsFor(each.workload)) {
                const auto [own, other] =
                    bestInTurn([&] { return freshRunOf(command); }, [&] { return rival.run(); }, m_repeat);
                if (digestOfRows() != rows)
                    qFatal("%s gave other rows than Pigscope", qPrintable(rival.name));
                printRatio({each.name(), own.microseconds}, {rival.name, other.microseconds});
            }
        }
    }

    /// Without a launcher, Pig is left out.
    void compareExplains(const QString& pigLauncher) const {
        const auto explain = [](int vertices) {
            const QString script = phrase("plan-%1.pig", vertices);
            must(writeFile(script, test::wideScript(vertices / 5).toUtf8()));
            return QStringList{test::programPath(), "explain", script, "--engine", "tez"};
        };
        const auto [large, small] = race(explain(1000), explain(100));
        printRatio({"`explain --engine tez`, plan-1000", large.microseconds}, {"plan-100", small.microseconds});
        if (pigLauncher.isEmpty())
            return;
        const auto [own, pig] = race(explain(1000), {pigLauncher, "-x", "tez_local", "-d", "ERROR", "-e",
                                                     "explain -script plan-1000.pig"});
        printRatio({"Pig's `explain` of plan-1000 on Tez", pig.microseconds},
                   {"Pigscope's, with every pass", own.microseconds});
    }

    static void compareRowsHeld() {
        const auto peak = [](const QStringList& options) {
            freshRunOf(Case{hotKeyJoinWorkload(), options}.command({"--stats", "stats.json"}));
            const QJsonDocument stats = QJsonDocument::fromJson(must(readTextFile("stats.json")).text.toUtf8());
            return stats["after"]["total"]["peakRowsHeld"].toInteger();
        };
        const qint64 plain = peak({"--passes", "none"});
        for (const QString& input : QStringList{"first", "last", "auto"}) {
            printRatio(
                {phrase("Rows held for one key, `hot-key-join --stream %1`", input), peak({"--stream", input})},
                {"`--passes none`", plain}, Metric::Unit::Count);
        }
    }

    void measureJoinChain(double scale) const {
        const auto chain = [](int joins) { return Case{joinChainWorkload(joins), {"--stream", "auto"}}; };
        const int joins = std::max(qRound(20 * scale), 2);
        const Case small = chain(joins);
        const Case large = chain(10 * joins);
        const auto [ofLarge, ofSmall] = race(large.command(), small.command());
        printRatio({large.name(), ofLarge.microseconds}, {small.name(), ofSmall.microseconds});
    }

    void measureGrowth(double scale) const {
        constexpr qint64 budget = 128;
        QList<Case> cases = m_cases;
        for (const Workload& workload : growthWorkloads())
            cases << Case{workload, {}};
        const QString largeData = "large";
        QDir().mkdir(largeData);
        must(writeTables(largeData, 10 * scale));
        for (const QString& data : QStringList{".", largeData})
            must(measure(Case{formatsWorkload(), {}}.command({"--data-dir", data}, data + "/formats")));
        test::Figure peak;
        for (const Case& each : std::as_const(cases)) {
            const QStringList command = each.command({"--memory", toText(budget)});
            const auto [small, large] = race(command, command + QStringList{"--data-dir", largeData});
            printRatio({each.name() + ", ten times the data", large.microseconds},
                       {"The usual data", small.microseconds});
            if (large.residentBytes > peak.value)
                peak = {"Peak resident memory of those, in " + each.name(), large.residentBytes};
        }
        printRatio(peak, {phrase("`--memory %1`", budget), budget << 20}, Metric::Unit::Bytes);
    }

private:
    [[nodiscard]] QList<Rival> rivalsFor(const Workload& workload) const {
        const QString output = rowsFolder + "/part-0";
        QList<Rival> rivals;
        if (!m_duckDb.isEmpty()) {
            rivals << Rival{"DuckDB",
                            {m_duckDb, "-c",
                             phrase("COPY (%1) TO '%2' (FORMAT csv, DELIMITER '\t', HEADER false)",
                                    workload.query, output)}};
        }
        if (!workload.pipeline.isEmpty())
            rivals << Rival{"`sort` and `join`", {"bash", "-c", workload.pipeline + " > " + output}};
        return rivals;
    }

    [[nodiscard]] std::pair<Measurement, Measurement> race(const QStringList& first,
                                                           const QStringList& second) const {
        return bestInTurn([&] { return freshRunOf(first); }, [&] { return freshRunOf(second); }, m_repeat);
    }

    QString m_duckDb;
    int m_repeat;
    const QList<Case> m_cases = {
        {joinWorkload(), {}},
        {joinWorkload(), {"--stream", "first"}},
        {hotKeyJoinWorkload(), {}},
        {hotKeyJoinWorkload(), {"--stream", "first"}},
        {unionGroupWorkload(), {}},
        {unionGroupWorkload(), {"--engine", "tez"}},
        {gzipCsvJoinWorkload(), {}},
        {orderWorkload(), {}},
        {orderWorkload(), {"--engine", "tez"}},
        {distinctWorkload(), {}},
        {distinctUsersWorkload(), {}},
    };
};

int runBenchmark(const QCommandLineParser& parser) {
    const QString duckDb = QStandardPaths::findExecutable(parser.value("duckdb"));
    if (duckDb.isEmpty())
        QTextStream(stderr) << "bench: there is no " << parser.value("duckdb")
                            << ", so its rows are left out\n";
    const double scale = parser.value("scale").toDouble();
    const QTemporaryDir folder;
    if (!(scale > 0 && scale <= 100) || !QDir::setCurrent(folder.path())) {
        QTextStream(stderr) << "bench: it needs a temporary folder, and a --scale above 0 and up to 100\n";
        return 2;
    }
    must(writeTables({}, scale));
    const int repeat = std::max(parser.value("repeat").toInt(), 1);
    const Benchmark benchmark(duckDb, repeat);
    test::printRatioHead();
    benchmark.compareRuns();
    benchmark.compareExplains(parser.value("pig"));
    Benchmark::compareRowsHeld();
    benchmark.measureJoinChain(scale);
    measureAdviceWithoutData(repeat, scale);
    if (!parser.isSet("quick")) {
        measureAdviceOnData(repeat, scale);
        compareScriptSizes(repeat, scale);
        benchmark.measureGrowth(scale);
    }
    // A smaller scale only shows that the benchmark runs, so no time may fail it.
    if (scale >= 1 && !compileTimeGrowsWithTheScript()) {
        QTextStream(stderr) << "bench: ten times the script took over fifteen times as long to compile\n";
        return 1;
    }
    return 0;
}

} // namespace
} // namespace pigscope::bench

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    QCommandLineParser parser;
    parser.addHelpOption();
    parser.addOptions(
        {{"scale", "1 is a million rows in each table of clicks.", "NUMBER", "1"},
         {"repeat", "How often each command is run.", "COUNT", "5"},
         {"duckdb", "DuckDB's command line, on the PATH or by its absolute path.", "PROGRAM", "duckdb"},
         {"pig", "Pig's launcher, on the PATH or by its absolute path, to compare `explain` with.", "LAUNCHER"},
         {"quick", "Leave out the runs at ten times the data."}});
    parser.process(application);
    return pigscope::bench::runBenchmark(parser);
}
