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
};

class Benchmark {
public:
    Benchmark(QString duckDb, int repeat) : m_duckDb(std::move(duckDb)), m_repeat(repeat) {}

    void compareRuns() const {
        for (const Case& each : m_cases) {
            for (const Rival& rival : rivalsFor(each.workload)) {
                const auto [own, other] = race(each.command(), rival.command, true);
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
        const auto [large, small] = race(explain(1000), explain(100), false);
        printRatio({"`explain --engine tez`, plan-1000", large.microseconds}, {"plan-100", small.microseconds});
        if (pigLauncher.isEmpty())
            return;
        const auto [own, pig] =
            race(explain(1000),
                 {pigLauncher, "-x", "tez_local", "-d", "ERROR", "-e", "explain -script plan-1000.pig"}, false);
        printRatio({"Pig's `explain` of plan-1000 on Tez", pig.microseconds},
                   {"Pigscope's, with every pass", own.microseconds});
    }

    static void compareRowsHeld() {
        const auto peak = [](const QStringList& options) {
            QDir("result").removeRecursively();
            must(measure(Case{hotKeyJoinWorkload(), options}.command({"--stats", "stats.json"})));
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
        printRatio({large.name(), bestRunOf(large.command()).microseconds},
                   {small.name(), bestRunOf(small.command()).microseconds});
    }

    void measureGrowth(double scale) const {
        constexpr qint64 budget = 128;
        QList<Case> cases = m_cases;
        for (const Workload& workload : growthWorkloads())
            cases << Case{workload, {}};
        const auto measureAll = [&] {
            QDir("formats").removeRecursively();
            must(measure(Case{formatsWorkload(), {}}.command({}, "formats")));
            QList<Measurement> all;
            for (const Case& each : std::as_const(cases))
                all << bestRunOf(each.command({"--memory", toText(budget)}));
            return all;
        };
        const QList<Measurement> small = measureAll();
        must(writeTables({}, 10 * scale));
        const QList<Measurement> large = measureAll();
        for (qsizetype index = 0; index < cases.size(); ++index) {
            printRatio({cases[index].name() + ", ten times the data", large[index].microseconds},
                       {"The usual data", small[index].microseconds});
        }
        const auto largest = std::ranges::max_element(large, {}, &Measurement::residentBytes);
        printRatio({"Peak resident memory of those, in " + cases[largest - large.begin()].name(),
                    largest->residentBytes},
                   {phrase("`--memory %1`", budget), budget << 20}, Metric::Unit::Bytes);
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

    /// Each run begins without the rows of the one before.
    [[nodiscard]] Measurement bestRunOf(const QStringList& command) const {
        return race(command, {}, false).first;
    }

    /// Runs the two in turn, so that a busy spell falls on both.
    [[nodiscard]] std::pair<Measurement, Measurement> race(const QStringList& own, const QStringList& other,
                                                           bool mustAgree) const {
        Measurement ownBest{.microseconds = std::numeric_limits<qint64>::max()};
        Measurement otherBest = ownBest;
        for (int turn = 0; turn < m_repeat; ++turn) {
            const bool checks = mustAgree && turn == 0;
            QDir("result").removeRecursively();
            ownBest = ownBest.with(must(measure(own)));
            if (other.isEmpty())
                continue;
            const size_t rows = checks ? digestOfRows() : 0;
            QDir("result").removeRecursively();
            QDir().mkpath(rowsFolder);
            otherBest = otherBest.with(must(measure(other)));
            if (checks && digestOfRows() != rows)
                qFatal("%s gave other rows than Pigscope", qPrintable(other.first()));
        }
        return {ownBest, otherBest};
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
