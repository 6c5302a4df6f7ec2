#include "core/advice/edits/join_edits.h"

#include "core/advice/edits/written_join.h"
#include "core/advice/relation_facts.h"
#include "core/advice/workload.h"

#include <numeric>

namespace pigscope::advice {
namespace {

using latin::Relation;

/// A run of more columns than this is written as a range.
constexpr qsizetype mostSpelledOut = 5;

class JoinEditor {
public:
    JoinEditor(const Workload& workload, const Relation& relation, WrittenJoin join, JoinChange change)
        : m_workload(workload), m_relation(relation), m_join(std::move(join)), m_change(std::move(change)) {}

    [[nodiscard]] QList<Proposal> proposals(const Proposal& like) const {
        QList<Proposal> all;
        const auto add = [&](const QList<Replacement>& edits, const QString& caution = {}) {
            all << like;
            all.last().edits = edits;
            all.last().caution = (like.caution + ' ' + caution).trimmed();
        };
        const QList<Replacement> edits = reordering() + settingMethod();
        if (std::ranges::is_sorted(m_change.order)) {
            add(edits);
        } else if (knowsColumns()) {
            add(edits);
            all.last().movesColumns = true;
            add(edits + generating(oldColumns()), "A FOREACH after it puts the columns back in their order.");
        } else if (isInnerJoin() && !m_change.method) {
            add(asCogroup(), "The columns are not known, so only a COGROUP can put them back in their order.");
        } else if (isInnerJoin()) {
            add(asTuples(), "The columns are not known, so each row goes through the join as a tuple.");
        }
        return all;
    }

private:
    [[nodiscard]] const WrittenStatement& statement() const { return m_join.statement; }
    [[nodiscard]] bool isJoin() const { return m_relation.kind == latin::RelationKind::Join; }
    [[nodiscard]] bool isInnerJoin() const { return isJoin() && !m_relation.inner.contains(false); }

    [[nodiscard]] bool knowsColumns() const {
        return m_relation.width() > 0 && !anyUpstream(m_workload, m_relation, [&](const Relation& each) {
                   return (each.kind == latin::RelationKind::Load ||
                           each.kind == latin::RelationKind::ForEach) &&
                          m_workload.restsOnParameter(each);
               });
    }

    /// Comments and line breaks between the inputs keep their places.
    [[nodiscard]] QList<Replacement> reordering() const {
        QList<Replacement> edits;
        for (qsizetype place = 0; place < m_change.order.size(); ++place) {
            const WrittenJoin::Input& moved = m_join.inputs[m_change.order[place]];
            const WrittenJoin::Input& old = m_join.inputs[place];
            if (&moved == &old)
                continue;
            if (!isJoin()) {
                edits << statement().replacing(old.whole(), statement().textOf(moved.whole()));
                continue;
            }
            // The side of an outer join stays behind its first input, and turns round.
            edits << statement().replacing({old.relation.first, old.key.end},
                                           statement().textOf({moved.relation.first, moved.key.end}));
            if (const latin::Lexeme side = statement().lexemes.value(old.side.first);
                side.is(u"left") || side.is(u"right"))
                edits << statement().replacing({old.side.first, old.side.first + 1},
                                               statement().cased(side.is(u"left") ? "RIGHT" : "LEFT"));
        }
        return edits;
    }

    [[nodiscard]] QList<Replacement> settingMethod() const {
        if (!m_change.method)
            return {};
        if (m_change.method->isEmpty())
            return {statement().removing(m_join.method)};
        const QString clause = statement().cased("USING '%1'", *m_change.method);
        return {statement().replacing(m_join.method, m_join.method.isEmpty() ? ' ' + clause : clause)};
    }

    [[nodiscard]] QList<Replacement> generating(const QStringList& items) const {
        return statement().followedBy("FOREACH", statement().cased("GENERATE %1", items.join(", ")));
    }

    [[nodiscard]] qsizetype widthOf(qsizetype input) const {
        return isJoin() ? m_workload.inputOf(m_relation, input).width() : 1;
    }

    /// By name where that is sure, since it stays right when a column is added.
    [[nodiscard]] QStringList oldColumns() const {
        const Schema& schema = m_relation.op.schema;
        QSet<QString> names;
        for (const Field& field : schema)
            names << field.name;
        const bool areNamed = names.size() == schema.size() && !names.contains(QString());
        QStringList items = isJoin() ? QStringList() : QStringList{"group"};
        const qsizetype keys = items.size();
        for (qsizetype input = 0, column = keys; input < m_change.order.size(); ++input) {
            qsizetype position = keys;
            for (const qsizetype earlier : m_change.order.first(m_change.order.indexOf(input)))
                position += widthOf(earlier);
            QStringList run;
            for (qsizetype count = widthOf(input); count > 0; --count)
                run << (areNamed ? schema[column++].name : '$' + toText(position++));
            items << (run.size() > mostSpelledOut ? QStringList{run.first() + " .. " + run.last()} : run);
        }
        return items;
    }

    /// FLATTEN of what each input has become, in the old order.
    [[nodiscard]] QList<Replacement> flattening(const QStringList& columns) const {
        QStringList items;
        for (const QString& column : columns)
            items << statement().cased("FLATTEN(%1)", column);
        return generating(items);
    }

    /// This is what Pig makes of a JOIN, so it streams the same.
    [[nodiscard]] QList<Replacement> asCogroup() const {
        QStringList bags = m_relation.inputNames;
        for (qsizetype input = 0; input < bags.size(); ++input)
            bags[input] = bags[input].isEmpty() ? '$' + toText(m_change.order.indexOf(input) + 1) : bags[input];
        const qsizetype verb = statement().verb();
        return flattening(bags) + reordering() +
               QList{statement().replacing({verb, verb + 1}, statement().cased("COGROUP"))};
    }

    [[nodiscard]] QList<Replacement> asTuples() const {
        QList<Replacement> edits = settingMethod();
        QStringList steps;
        QStringList rows;
        for (qsizetype input = 0; input < m_join.inputs.size(); ++input) {
            const QString name = m_workload.script.unusedName(m_relation.inputNames[input] + "_rows");
            const QStringList key = m_join.keyParts(input);
            steps << statement().cased("%1 = FOREACH %2 GENERATE %3, %4(*) AS fields", name,
                                       statement().textOf(m_join.inputs[input].relation), key.join(", "),
                                       QString("TOTUPLE"));
            rows << name + "::fields";
            QStringList positions;
            for (qsizetype part = 0; part < key.size(); ++part)
                positions << '$' + toText(part);
            edits << statement().replacing(m_join.inputs[m_change.order.indexOf(input)].whole(),
                                           statement().cased("%1 BY %2", name, keyText(positions)));
        }
        return QList{statement().precededBy(steps)} + edits + flattening(rows);
    }

    const Workload& m_workload;
    const Relation& m_relation;
    WrittenJoin m_join;
    JoinChange m_change;
};

QList<Proposal> withInputFirst(const Workload& workload, const Relation& join, qsizetype input,
                               const QString& method, Proposal like) {
    JoinChange change = JoinChange::moving(input, 0, join.inputs.size());
    change.method = method;
    like.summary = phrase("Join USING '%1'", method) +
                   (input == 0 ? QString() : phrase(", with %1 first", join.inputNames[input]));
    return joinProposals(workload, join, change, like);
}

} // namespace

JoinChange JoinChange::moving(qsizetype input, qsizetype to, qsizetype inputCount) {
    JoinChange change{QList<qsizetype>(inputCount)};
    std::iota(change.order.begin(), change.order.end(), 0);
    change.order.move(input, to);
    return change;
}

QList<Proposal> joinProposals(const Workload& workload, const Relation& join, const JoinChange& change,
                              const Proposal& like) {
    const std::optional<WrittenStatement> statement = workload.script.statementAt(join.op.source);
    if (!statement || WrittenJoin(*statement).inputs.size() != join.inputs.size())
        return {};
    Proposal model = like;
    if (change.method && !std::ranges::all_of(join.expressions(), equalsExactly))
        model.askConsent(
            "Pig's kinds of join differ on keys such as NaN, 1.0 and 1.00, or one time in two zones.");
    return JoinEditor(workload, join, WrittenJoin(*statement), change).proposals(model);
}

QList<Proposal> streamingProposals(const Workload& workload, const Relation& join, qsizetype input) {
    return joinProposals(
        workload, join, JoinChange::moving(input, join.inputs.size() - 1, join.inputs.size()),
        {.summary = phrase("Put %1 last", join.inputNames[input]), .improves = &Work::peakRowsHeld});
}

QList<Proposal> skewedProposals(const Workload& workload, const Relation& join, qsizetype input) {
    if (join.kind != latin::RelationKind::Join || join.inputs.size() != 2 || !join.partitioner.isEmpty())
        return {};
    return withInputFirst(
        workload, join, input, "skewed",
        {.improves = &Work::peakRowsHeld, .caution = "Pig first samples the keys, in a job of its own."});
}

bool canReplicateAllBut(const Relation& join, qsizetype input) {
    return join.kind == latin::RelationKind::Join && join.inner[input] && join.partitioner.isEmpty();
}

QList<Proposal> replicatedProposals(const Workload& workload, const Relation& join, qsizetype input) {
    if (!canReplicateAllBut(join, input))
        return {};
    QStringList tables = join.inputNames;
    tables.removeAt(input);
    return withInputFirst(
        workload, join, input, "replicated",
        {.improves = &Work::rowsShuffled,
         .caution = phrase("Each task holds all of %1, so the job fails if that outgrows its memory.",
                           listed(tables))});
}

} // namespace pigscope::advice
