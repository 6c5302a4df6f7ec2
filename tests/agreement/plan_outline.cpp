#include "tests/agreement/plan_outline.h"

#include <QRegularExpression>

namespace pigscope::test {
namespace {

QStringList allMatches(const QRegularExpression& pattern, const QString& text, int group = 0) {
    QStringList found;
    for (const QRegularExpressionMatch& match : pattern.globalMatch(text))
        found << match.captured(group);
    return found;
}

class OutlineReader {
public:
    Result<PlanOutline> read(const QString& text) {
        static const QRegularExpression endings(R"((?:-{8}|[ \t\r])[ \t\r]*+(?=\n|$))");
        const QStringList lines = QString(text).remove(endings).split('\n');
        for (const QString& line : lines) {
            if (!readLine(line))
                return failure({}, "this line is not indented like Pig's plan text: " + line);
        }
        if (text.contains("MapReduce node"))
            addFileEdges();
        static const QRegularExpression namesAStage("->|<-|^# Combine");
        for (const QString& line : lines.filter(namesAStage)) {
            if (isStale(line))
                m_outline.staleReferences << line;
        }
        return m_outline;
    }

private:
    bool readLine(const QString& line) {
        static const QRegularExpression head(R"(^(?:MapReduce node|Tez vertex( group)?) (\S+)\s*(->.*)?)");
        static const QRegularExpression successor(R"(Tez vertex(?: group)? ([^,\s]+))");
        static const QRegularExpression section(
            R"(^((?:Map|Combine|Reduce) Plan$|# Plan on vertex|# Combine plan on edge))");
        static const QRegularExpression operatorMark(R"( \S*scope-\d+|\|---)");

        if (const QRegularExpressionMatch stage = head.match(line); stage.hasMatch()) {
            m_stage = &m_outline.stages[stage.captured(2)];
            m_stage->isGroup = stage.capturedLength(1) > 0;
            for (const QString& to : allMatches(successor, stage.captured(3), 1))
                m_outline.edges.insert({stage.captured(2), to});
        } else if (!m_stage) {
            return true;
        } else if (line == "Global sort: true") {
            m_stage->globalSort = true;
        } else if (const QRegularExpressionMatch title = section.match(line); title.hasMatch()) {
            m_stage->sections << PlanOutline::Section{title.captured(1)};
            m_atColumn.clear();
        } else if (!m_stage->sections.isEmpty() && line.contains(operatorMark)) {
            return readOperator(line);
        }
        return true;
    }

    bool readOperator(const QString& line) {
        static const QRegularExpression indented(R"(^[| ]*?(\|---)?([^| ].*)$)");
        constexpr qsizetype indent = 4;
        const QRegularExpressionMatch parts = indented.match(line);
        const qsizetype column = parts.capturedStart(2);
        const qsizetype position = m_atColumn[column] = m_stage->lines.size();
        m_stage->lines << PlanOutline::Line{parts.captured(2)};
        if (column == 0) {
            m_stage->sections.last().leaves << position;
            return true;
        }
        if (!m_atColumn.contains(column - indent))
            return false;
        PlanOutline::Line& parent = m_stage->lines[m_atColumn[column - indent]];
        (parts.capturedLength(1) > 0 ? parent.inputs : parent.nested) << position;
        return true;
    }

    /// Pig prints no edges between jobs.
    void addFileEdges() {
        const auto stagesByFile = [&](const QString& verb) {
            QMultiHash<QString, QString> found;
            for (const auto& [name, stage] : m_outline.stages.asKeyValueRange()) {
                for (const PlanOutline::Line& line : std::as_const(stage.lines)) {
                    if (line.text.contains(verb) && line.text.contains(temporaryPath()))
                        found.insert(temporaryPath().match(line.text).captured(), name);
                }
            }
            return found;
        };
        const QMultiHash<QString, QString> writers = stagesByFile("Store(");
        const QMultiHash<QString, QString> readers = stagesByFile("Load(");
        for (const auto& [file, writer] : writers.asKeyValueRange()) {
            for (const QString& reader : readers.values(file)) {
                if (reader != writer)
                    m_outline.edges.insert({writer, reader});
            }
        }
    }

    [[nodiscard]] bool isStale(const QString& line) const {
        static const QRegularExpression id(R"(scope-\d+)");
        static const QRegularExpression references(R"(\s(?:->|<-)\s.*|^# Combine plan on edge .*)");
        static const QRegularExpression group(R"(^Tez vertex group (\S+)\s+<-\s+\[(.*?)\])");
        if (line.contains("Store(") || line.startsWith("Tez DAG"))
            return false;
        for (const QString& name : allMatches(id, references.match(line).captured())) {
            if (!m_outline.stages.contains(name))
                return true;
        }
        const QRegularExpressionMatch head = group.match(line);
        if (!head.hasMatch())
            return false;
        QSet<QString> senders;
        for (const auto& [from, to] : m_outline.edges) {
            if (to == head.captured(1))
                senders << from;
        }
        const QStringList members = allMatches(id, head.captured(2));
        return senders != QSet<QString>(members.begin(), members.end());
    }

    PlanOutline m_outline;
    PlanOutline::Stage* m_stage = nullptr;
    /// The last operator that began in each column.
    QHash<qsizetype, qsizetype> m_atColumn;
};

} // namespace

Result<PlanOutline> outlineOf(const QString& planText) {
    return OutlineReader().read(planText);
}

const QRegularExpression& temporaryPath() {
    static const QRegularExpression path(R"((?:/[\w.+-]+)*/temp-?\d+/[^:,)'\s]*)");
    return path;
}

} // namespace pigscope::test
