// After a Tez run Pig prints, for each DAG, its edges under `DAG Plan:` and a table under `Vertex Stats:`.

#include "core/base/wording.h"
#include "core/formats/pasted_text.h"
#include "core/formats/plan_forms.h"
#include "core/formats/text/stage_blocks.h"

#include <QRegularExpression>
#include <QSet>

namespace pigscope {
namespace {

using Counter = std::optional<qint64> VertexRun::*;

Counter counterNamed(const QString& column) {
    static const QHash<QString, Counter> counters = {
        {"parallelism", &VertexRun::plannedTasks},
        {"totaltasks", &VertexRun::tasks},
        {"inputrecords", &VertexRun::inputRecords},
        {"reduceinputrecords", &VertexRun::reduceInputRecords},
        {"outputrecords", &VertexRun::outputRecords},
        {"filebytesread", &VertexRun::fileBytesRead},
        {"filebyteswritten", &VertexRun::fileBytesWritten},
        {"hdfsbytesread", &VertexRun::hdfsBytesRead},
        {"hdfsbyteswritten", &VertexRun::hdfsBytesWritten},
    };
    return counters.value(column.toLower());
}

bool isHeading(QStringView content, QStringView heading) {
    return content.compare(heading, Qt::CaseInsensitive) == 0;
}

bool isFeatureList(const QString& word) {
    static const QRegularExpression features(
        "^(?:(?:(?:HASH|MERGE|MERGE_SPARSE|REPLICATED|SKEWED|BLOOM)_JOIN|(?:MERGE_|COLLECTED_)?(?:CO)?GROUP|"
        "GROUP_BY|ORDER_BY|DISTINCT|STREAMING|SAMPLER|INDEXER|MULTI_QUERY|FILTER|MAP_ONLY|CROSS|LIMIT|UNION|"
        "COMBINER|NATIVE|MAP_PARTIALAGG|RANK|BUILD_BLOOM|FILTER_BLOOM|UNKNOWN),?)++$");
    return word.contains(features);
}

/// Tabs part the three lists, but pasting turns them into spaces, and any of the lists may be empty.
void readLists(const QString& rest, VertexRun& run) {
    const QStringList columns = rest.split('\t');
    const auto items = [](const QString& list) { return list.trimmed().split(',', Qt::SkipEmptyParts); };
    if (columns.size() >= 3) {
        run.aliases = items(columns[0]);
        run.features = items(columns[1]);
        run.outputs = items(columns.sliced(2).join(' '));
        return;
    }
    QStringList words = rest.simplified().split(' ', Qt::SkipEmptyParts);
    // Each location has a comma after it.
    if (!words.isEmpty() && !isFeatureList(words.first()) && !words.first().contains('/') &&
        !words.first().endsWith(','))
        run.aliases = items(words.takeFirst());
    if (!words.isEmpty() && !words.first().contains('/') && !words.first().endsWith(','))
        run.features = items(words.takeFirst());
    run.outputs = items(words.join(' '));
}

class SummaryReader {
public:
    explicit SummaryReader(const SourceText& source) : m_file(source.name) {
        int number = 0;
        for (const QStringView line : QStringView(source.text).tokenize(u'\n')) {
            const QStringView content = contentOf(line);
            ++number;
            if (!content.isEmpty() && !isLogMessage(content))
                m_lines << explain::Line{line.sliced(marginOf(line)).toString(), number};
        }
    }

    Result<ReadPlan> read() {
        while (m_next < m_lines.size()) {
            if (const Result<void> done = readLine(); !done)
                return tl::make_unexpected(done.error());
        }
        return planOfLists().and_then([](const Plan& plan) { return completed(plan); }).map([&](ReadPlan read) {
            read.summary = RunSummary{read.plan, m_runs};
            read.warnings << missingRows(read.plan);
            return read;
        });
    }

private:
    struct Listed {
        Stage stage;
        QStringList successors;
    };

    [[nodiscard]] SourceLocation here() const { return {m_file, m_lines[m_next - 1].number}; }
    [[nodiscard]] QString upcoming() const { return m_lines.value(m_next).text; }

    Result<void> readLine() {
        static const QRegularExpression name(R"(^Name: (\S+))");
        const QString line = m_lines[m_next++].text;
        if (const QRegularExpressionMatch match = name.match(line); match.hasMatch()) {
            m_name = match.captured(1);
        } else if (isHeading(contentOf(line), u"DAG Plan:")) {
            m_dags << Dag{m_name.isEmpty() ? phrase("DAG %1", m_dags.size()) : std::exchange(m_name, {}), {}};
            while (upcoming().startsWith("Tez vertex "))
                readListEntry();
        } else if (line.startsWith("VertexId", Qt::CaseInsensitive)) {
            return readTable(line);
        }
        return {};
    }

    void readListEntry() {
        static const QRegularExpression entry(R"(^Tez vertex (group )?(\S*+)\s*+(?:->(.*))?)");
        static const QRegularExpression noun("T ?e ?z ?v ?e ?r ?t ?e ?x ?(?:g ?r ?o ?u ?p)?| ");
        QString text = m_lines[m_next++].text.simplified();
        const SourceLocation source = here();
        // A list that was wrapped: each successor ends in a comma, and a vertex's own line has an arrow or
        // none.
        const auto goesOn = [&] {
            return text.contains("->") && !upcoming().contains("->") && !upcoming().contains(':') &&
                   (!text.endsWith(',') || upcoming().contains(','));
        };
        while (m_next < m_lines.size() && goesOn())
            text += m_lines[m_next++].text.simplified();
        const QRegularExpressionMatch match = entry.match(text);
        m_listed << Listed{{.id = StageId(match.captured(2)),
                            .kind = match.capturedLength(1) > 0 ? StageKind::VertexGroup : StageKind::Vertex,
                            .dag = static_cast<int>(m_dags.size()) - 1,
                            .source = source},
                           match.captured(3).remove(noun).split(',', Qt::SkipEmptyParts)};
        m_names << m_listed.last().stage.id.text();
    }

    Result<void> readTable(QString header) {
        static const QRegularExpression row(R"(^\S+-\d+\s++[A-Z_]*+\s*+-?\d)");
        const SourceLocation source = here();
        // The width at which a terminal broke the header, which is wider than most screens.
        const qsizetype width = header.contains("Outputs") ? 0 : header.size();
        while (!header.contains("Outputs") && m_next < m_lines.size() && !upcoming().contains(row))
            header += m_lines[m_next++].text;
        QList<Counter> counters;
        const QStringList columns = header.simplified().split(' ');
        for (qsizetype index = 1; index < columns.size() && columns[index] != "Alias"; ++index)
            counters << counterNamed(columns[index]);
        if (!columns.contains("Alias") || (width > 0 && counters.contains(nullptr)))
            return failure(source, "the table's header is cut short or wrapped; copy it from a wider window");
        while (upcoming().contains(row)) {
            if (width > 0)
                return failure({m_file, m_lines[m_next].number},
                               "the rows of this table are wrapped, so a number may be in two pieces; copy it "
                               "from a wider window or from the log file");
            if (Result<void> done = readRow(m_lines[m_next++].text, counters); !done)
                return done;
        }
        return {};
    }

    Result<void> readRow(const QString& line, const QList<Counter>& counters) {
        static const QRegularExpression start(R"(^(\S++)\s++([A-Z_]*+))");
        static const QRegularExpression number(R"(\G\s*+(-?\d{1,18})(?:$| |(?=\t)))");
        QRegularExpressionMatch match = start.match(line);
        const StageId id(match.captured(1));
        VertexRun run{.failure = match.captured(2), .source = here()};
        for (const Counter counter : counters) {
            match = number.match(line, match.capturedEnd());
            if (!match.hasMatch())
                return failure(here(),
                               phrase("the row of %1 has fewer than the %2 that the header names: it is "
                                      "cut short or wrapped",
                                      id, counted(counters.size(), "number")));
            if (const qint64 value = match.captured(1).toLongLong(); counter && value >= 0)
                run.*counter = value;
        }
        readLists(line.sliced(match.capturedEnd()), run);
        if (!m_names.contains(id.text()))
            return failure(here(), phrase("%1 is not in the “DAG Plan:” above", id));
        if (m_runs.contains(id))
            return failure(here(), phrase("%1 is here and on line %2", id, m_runs[id].source.line));
        m_runs.insert(id, run);
        return {};
    }

    Result<Plan> planOfLists() {
        Plan plan(Engine::Tez);
        plan.setContext({.optimizedByPig = true, .dags = m_dags});
        for (const Listed& entry : std::as_const(m_listed))
            plan.ids().skipPast(entry.stage.id);
        for (Listed entry : std::as_const(m_listed)) {
            if (entry.stage.id.isEmpty())
                return failure(entry.stage.source, "the text is cut short: this line names no vertex");
            if (!entry.stage.isGroup() && m_runs.value(entry.stage.id).features.contains("UNION"))
                entry.stage.body << Operator{.kind = ops::UnionInput{}, .lineage = {{}, Provenance::Inferred}};
            if (const Result<void> added = explain::addStage(plan, entry.stage); !added)
                return tl::make_unexpected(added.error());
        }
        for (const Listed& entry : std::as_const(m_listed)) {
            for (const QString& successor : entry.successors) {
                if (!plan.find(StageId(successor)))
                    return failure(
                        entry.stage.source,
                        phrase("%1 has no line of its own: the list is cut short", oneLine(successor)));
                plan.connect({entry.stage.id, StageId(successor)});
            }
        }
        if (m_listed.isEmpty())
            return failure(here(), "the text is cut short: no vertex follows “DAG Plan:”");
        return plan;
    }

    [[nodiscard]] QList<Diagnostic> missingRows(const Plan& plan) const {
        QList<StageId> missing;
        for (const Stage* stage : plan.stages()) {
            if (!stage->isGroup() && !m_runs.contains(stage->id))
                missing << stage->id;
        }
        if (missing.isEmpty())
            return {};
        return {{here(), phrase("“Vertex Stats:” has no row for %1", listed(toTexts(missing)))}};
    }

    QString m_file;
    QList<explain::Line> m_lines;
    qsizetype m_next = 0;
    QString m_name;
    QList<Dag> m_dags;
    QList<Listed> m_listed;
    QSet<QString> m_names;
    QHash<StageId, VertexRun> m_runs;
};

void beginSummary(QList<FoundPlan>& plans, int line) {
    if (!plans.isEmpty())
        plans.last().lastLine = line - 1;
    plans << FoundPlan{Engine::Tez, line};
}

/// The DAGs of one run are numbered from 0, and no vertex is in two of them.
QList<FoundPlan> findSummaries(const QString& text) {
    QList<FoundPlan> plans;
    if (!text.contains(u"DAG Plan:"))
        return plans;
    static const QRegularExpression laterDag(R"(^DAG [1-9]\d*:$)");
    int titleLine = 0;
    bool goesOn = false;
    bool isInList = false;
    int number = 0;
    for (const QStringView line : QStringView(text).tokenize(u'\n')) {
        const QStringView content = contentOf(line);
        ++number;
        if (content == u"DAG Plan:") {
            if (plans.isEmpty() || !goesOn)
                beginSummary(plans, titleLine > 0 ? titleLine : number);
            titleLine = 0;
            goesOn = false;
            isInList = true;
        } else if (content.startsWith(u"DAG ") && content.endsWith(':')) {
            titleLine = number;
            goesOn = content.toString().contains(laterDag);
        } else if (content.startsWith(u"Tez vertex ")) {
            if (isInList && !content.startsWith(u"Tez vertex group"))
                ++plans.last().stages;
        } else if (content.endsWith(':') || content.startsWith('#')) {
            isInList = false;
        }
    }
    return plans;
}

} // namespace

const PlanForm& runSummaryForm() {
    static const PlanForm form{"run summary", findSummaries,
                               [](const SourceText& source) { return SummaryReader(source).read(); }};
    return form;
}

} // namespace pigscope
