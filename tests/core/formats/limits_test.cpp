#include "core/base/wording.h"
#include "core/formats/json/plan_json_writer.h"
#include "core/plan/builder.h"
#include "tests/core/formats/pasted.h"
#include "tests/support/limit_table.h"
#include "tests/support/program.h"

#include <QBuffer>

namespace pigscope::test {

class PlanLimitsTest : public QObject {
    Q_OBJECT

    static QString job(qsizetype number, const QString& operators) {
        return phrase("MapReduce node job-%1\nMap Plan\n%2Global sort: false\n", number, operators);
    }

    static QString chainOf(int length) {
        QString text = "Store(out:PigStorage) - op-0\n";
        for (int depth = 1; depth < length; ++depth)
            text += QString(qsizetype{4} * (depth - 1), ' ') +
                    phrase("|---%1 - op-%2\n", depth + 1 < length ? "Limit" : "Load(in:PigStorage)", depth);
        return job(1, text);
    }

    static QString errorOfText(const QString& text) { return errorOf(readPasted(text)); }

    /// Spaces and line ends make a sample as large as it is to be.
    static void addPaddedPlans() {
        addLimit("bytes", 64 << 20, "limit of 64 MB", [](qsizetype size) {
            QBuffer file;
            file.setData(QByteArray(size, ' '));
            file.open(QIODevice::ReadOnly);
            return errorOf(readText(file, "big"));
        });
        addPastLimit("lines", 2'000'000, "limit of 2000000",
                     [](qsizetype size) { return errorOfText(QString(size, '\n')); });
        const QString dot = sourceText("tests/cases/forms/split.mr.dot").trimmed().chopped(1);
        addPastLimit("characters of DOT", 8 << 20, "limit of 8 MB",
                     [=](qsizetype size) { return errorOfText(dot.leftJustified(size - 1) + '}'); });
        addLimit("subgraphs", 64, "limit of 64", [=](qsizetype size) {
            return errorOfText(dot + nested("subgraph a {\n", "", "};\n", size - 1) + '}');
        });
    }

private slots:
    void limit_data() {
        addLimitColumns();
        addPaddedPlans();
        addLimit("chain", 1'000, "limit of 1000", [](qsizetype size) {
            return errorOf(inspect({"plan", chainOf(static_cast<int>(size))}));
        });
        addPastLimit("stages of JSON", 20'000, "limit of 20000", [](qsizetype size) {
            return errorOfText(
                R"({"format": "pigscope-plan", "version": 1, "engine": "mr", "edges": [], "stages": [)" +
                numbered("{}", size, ",") + "]}");
        });
        addLimit("chain of JSON", 1'000, "limit of 1000", [](qsizetype size) {
            auto rows = build::load("in");
            for (qsizetype count = 2; count < size; ++count)
                rows = rows.limit(1);
            build::PlanBuilder tez(Engine::Tez);
            tez.vertex("v", rows.store("out"));
            return errorOfText(writePlanJson(must(tez.build())));
        });
        addPastLimit("jobs", 20'000, "limit of 20000", [](qsizetype size) {
            return errorOfText(numbered("MapReduce node job-#\nMap Plan\nGlobal sort: false\n", size));
        });
        addPastLimit("operators", 400'000, "limit of 400000",
                     [](qsizetype size) { return errorOfText(job(1, QString(" - ").repeated(size))); });
        addPastLimit("nested XML", 50'000, "limit of 1000", [](qsizetype size) {
            return errorOfText("<mapReducePlan><mapReduceNode scope='1'><map>" +
                               QString("<POLimit scope='2'>").repeated(size));
        });
    }

    void limit() { checkLimit(); }
    void aPipeIsReadToItsEnd() {
        const QByteArray log = QByteArray("a line of the log\n").repeated(100'000);
        const ProgramRun run =
            runProgram({"check", "-"}, log + sourceText("samples/join-streams.txt").toUtf8());
        VERIFY_CONTAINS(run.output + run.errors, "MapReduce, 1 job");
    }
};

PIGSCOPE_TEST(PlanLimitsTest)

} // namespace pigscope::test

#include "core/formats/json/plan_json_writer.h"
#include "core/plan/builder.h"
#include "limits_test.moc"
#include "tests/support/limit_table.h"

#include <QBuffer>
