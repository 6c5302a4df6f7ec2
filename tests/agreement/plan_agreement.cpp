#include "tests/agreement/plan_agreement.h"

#include "core/base/wording.h"
#include "tests/agreement/plan_outline.h"
#include "tests/agreement/text_difference.h"

#include <QRegularExpression>

namespace pigscope::test {
namespace {

using OutlinedStage = PlanOutline::Stage;

const QRegularExpression& fileOperator() {
    static const QRegularExpression verbAndName(R"(\b(Load|Store)\((?:[a-z]+:(?=/))?(?:[^:]*/)?([^:/]*))");
    return verbAndName;
}

QString stageLabel(const OutlinedStage& stage) {
    QStringList parts;
    for (const PlanOutline::Line& line : stage.lines) {
        if (const QRegularExpressionMatch file = fileOperator().match(line.text);
            file.hasMatch() && !line.text.contains(temporaryPath()))
            parts << file.captured(1) + ' ' + file.captured(2);
        if (line.text.contains("JoinPackager"))
            parts << "streaming join";
    }
    for (const PlanOutline::Section& section : stage.sections) {
        if (section.title.contains("Combine") && !section.leaves.isEmpty())
            parts << "combiner";
    }
    return phrase("%1 [%2]", QString(stage.isGroup ? "group" : "stage"), setText(parts).replace('\n', ", "));
}

QString withoutIds(const QString& line) {
    static const QRegularExpression ownId(R"( - \S*scope-\d+.*)");
    static const QRegularExpression anyId(R"(scope-\d+)");
    static const QRegularExpression arrow(R"(\s(->|<-)\s)");
    // Pig gives this loader its plans as serialized Java objects.
    static const QRegularExpression indexerArguments(R"((?<=MergeJoinIndexer)\(.*)");
    QString text = QString(line).remove(indexerArguments);
    text.remove(ownId)
        .replace(temporaryPath(), "/TEMP")
        .replace(fileOperator(), R"(\1(\2)")
        .replace(anyId, "ID");
    for (const QRegularExpressionMatch& match : arrow.globalMatch(line.contains("Store(") ? QString() : line))
        text += ' ' + match.captured(1);
    return text;
}

QStringList treesOf(const OutlinedStage& stage, const QList<qsizetype>& positions) {
    QStringList trees;
    for (const qsizetype position : positions) {
        const PlanOutline::Line& line = stage.lines[position];
        const QString text = withoutIds(line.text);
        QStringList nested = treesOf(stage, line.nested);
        if (text.contains("Split") || text.contains("Demux"))
            nested.sort();
        trees << phrase("%1{%2}{%3}", text, nested.join('\n'), treesOf(stage, line.inputs).join('\n'));
    }
    return trees;
}

QString operatorsLabel(const OutlinedStage& stage) {
    QStringList parts = {stage.isGroup ? "group" : "stage", stage.globalSort ? "sorts" : ""};
    for (const PlanOutline::Section& section : stage.sections) {
        QStringList trees = treesOf(stage, section.leaves);
        trees.sort();
        if (!trees.isEmpty())
            parts << section.title + trees.join('\n');
    }
    parts.sort();
    return parts.join('\n');
}

/// Equal for two plans whose labelled graphs are the same but for the names of their stages.
QList<size_t> fingerprintOf(const PlanOutline& plan, Detail detail) {
    constexpr int rounds = 8;
    QHash<QString, size_t> colours;
    for (const auto& [name, stage] : plan.stages.asKeyValueRange())
        colours[name] = qHash(detail == Detail::Stages ? stageLabel(stage) : operatorsLabel(stage));
    for (int round = 0; round < rounds; ++round) {
        QHash<QString, size_t> next = colours;
        for (const auto& [from, to] : plan.edges) {
            next[from] += qHash(phrase("to %1", colours.value(to)));
            next[to] += qHash(phrase("from %1", colours.value(from)));
        }
        colours = next;
    }
    QList<size_t> sorted = colours.values();
    std::sort(sorted.begin(), sorted.end());
    return sorted;
}

QStringList partsOf(const PlanOutline& plan, Detail detail) {
    QStringList parts;
    for (const OutlinedStage& stage : plan.stages) {
        if (detail == Detail::Stages) {
            parts << stageLabel(stage);
            continue;
        }
        for (const PlanOutline::Line& line : stage.lines)
            parts << withoutIds(line.text);
    }
    return parts;
}

Result<void> sameOutline(const PlanOutline& pigs, const PlanOutline& ours, Detail detail) {
    if (!ours.staleReferences.isEmpty() && pigs.staleReferences.isEmpty())
        return failure({}, "a stale reference: " + ours.staleReferences.first());
    if (fingerprintOf(pigs, detail) == fingerprintOf(ours, detail))
        return {};
    const auto size = [](const PlanOutline& plan) {
        return counted(plan.stages.size(), "stage") + " and " + counted(plan.edges.size(), "edge");
    };
    QStringList differences = unmatched(partsOf(pigs, detail), partsOf(ours, detail));
    if (size(pigs) != size(ours))
        differences.prepend(phrase("Pig has %1, Pigscope %2", size(pigs), size(ours)));
    return failure({}, differences.isEmpty() ? "the same parts are connected in another way"
                                             : differences.join("; "));
}

} // namespace

Result<void> samePlan(const QString& pigs, const QString& ours, Detail detail) {
    return outlineOf(pigs).and_then([&](const PlanOutline& expected) {
        return outlineOf(ours).and_then(
            [&](const PlanOutline& got) { return sameOutline(expected, got, detail); });
    });
}

} // namespace pigscope::test
