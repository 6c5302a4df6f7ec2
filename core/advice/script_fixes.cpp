#include "core/advice/script_fixes.h"

#include "core/advice/join_reordering.h"
#include "core/base/wording.h"
#include "core/facts/store_safety.h"
#include "core/inspect/engines.h"
#include "core/passes/pipeline.h"
#include "core/plan/file_links.h"
#include "core/storage/catalogue.h"

namespace pigscope {
namespace {

using latin::Lexeme;

const QString probePath = "pigscope-probe";
/// Each costs several compilations.
constexpr qsizetype mostInputsTried = 8;

/// By path, or for a DUMP by alias.
QMultiMap<QString, Schema> storedSchemasOf(const Plan& plan) {
    QMultiMap<QString, Schema> schemas;
    for (const Stage* stage : plan.stages()) {
        for (const Operator* op : operatorsOfKind<ops::Store>(*stage)) {
            const auto& store = std::get<ops::Store>(op->kind);
            if (store.shown || !isTemporaryPath(store.path))
                schemas.insert(store.shown ? op->alias : store.path, op->schema);
        }
    }
    return schemas;
}

bool blocksOn(const Decision& decision, const QString& criterion) {
    const Finding* finding = decision.finding(criterion);
    return finding && finding->blocks();
}

class FixFinder {
public:
    FixFinder(const Inspection& inspection, InspectOptions options, const Decision& decision)
        : m_inspection(inspection), m_text(inspection.source.text), m_decision(decision),
          m_trace(*traceFor(inspection, decision.engine)), m_options(std::move(options)) {}

    QList<ScriptFix> run() {
        if (blocksOn(m_decision, "no-parallel"))
            dropParallel();
        if (blocksOn(m_decision, "parallel-safe-store"))
            listStoreFunctions();
        if (m_decision.pass == &joinStreaming() && m_decision.candidate &&
            m_decision.engine == Engine::MapReduce)
            reorderJoin();
        return m_fixes;
    }

private:
    [[nodiscard]] std::optional<WrittenStatement> statementOf(const SourceLocation& place) const {
        return statementAt(m_inspection.source.name, m_text, place);
    }

    [[nodiscard]] Result<Inspection> compiled(const QString& text, InspectOptions options) const {
        options.engine = m_decision.engine;
        return inspect({m_inspection.source.name, text}, options);
    }

    /// The same decision in the edited script, if that compiles and stores what it did.
    [[nodiscard]] std::optional<Decision> decisionAfter(const QList<Replacement>& edit,
                                                        const InspectOptions& options) const {
        const Result<Inspection> edited = compiled(withReplacements(m_text, edit), options);
        if (!edited || storedSchemasOf(edited->traces.first().opened) != storedSchemasOf(m_trace.opened))
            return std::nullopt;
        // An alias may be used again, so the decisions about it are counted off from the top of the script.
        const auto namesakes = [&](const Trace& trace) {
            QList<Decision> found = trace.decisions();
            found.removeIf([&](const Decision& each) {
                return each.pass != m_decision.pass || each.subject != m_decision.subject || !each.candidate;
            });
            std::ranges::stable_sort(found, {}, [](const Decision& each) {
                return std::pair(each.source.line, each.source.column);
            });
            return found;
        };
        const QList<Decision> old = namesakes(m_trace);
        const QList<Decision> current = namesakes(edited->traces.first());
        const qsizetype index = std::ranges::find(old, m_decision.target, &Decision::target) - old.begin();
        return old.size() == current.size() && index < old.size() ? std::optional(current[index])
                                                                  : std::nullopt;
    }

    void offerIfItWorks(const ScriptFix& fix) {
        const std::optional<Decision> after = decisionAfter(fix.replacements, fix.options);
        if (after && after->finding(fix.criterion->id)->status == Status::Pass)
            m_fixes << fix;
    }

    void dropParallel() {
        const std::optional<WrittenStatement> statement = statementOf(m_decision.source);
        const qsizetype place = statement ? statement->placesOf(u"parallel").value(0) : 0;
        if (place == 0 || place + 1 == statement->lexemes.size())
            return;
        const Lexeme count = statement->lexemes[place + 1];
        const qsizetype previous = statement->lexemes[place - 1].end();
        const qsizetype keyword = statement->lexemes[place].start;
        const qsizetype start =
            QStringView(m_text).sliced(previous, keyword - previous).trimmed().isEmpty() ? previous : keyword;
        offerIfItWorks({"Drop PARALLEL " + count.text.toString(),
                        "The number of tasks, and of output files, may change.",
                        findCriterion("no-parallel"),
                        {{start, count.end() - start, {}}},
                        m_options});
    }

    /// The last SET of the property, which is the one that counts, or else the place for a first.
    [[nodiscard]] Replacement setting(const QString& property, const QString& value) const {
        const QString command = phrase("SET %1 '%2'", property, value);
        latin::Scanner scanner(m_text);
        Replacement edit{scanner.peek().start, 0, command + ';' + lineEndOf(m_text)};
        for (Lexeme word = scanner.next(); word.kind != latin::TokenKind::End; word = scanner.next()) {
            if (!word.is(u"set"))
                continue;
            if (const QStringView rest = scanner.restOfCommand(); rest.contains(property))
                edit = {word.start, rest.end() - word.text.begin(), command};
        }
        return edit;
    }

    void listStoreFunctions() {
        const QList<Evidence>& evidence = m_decision.finding("parallel-safe-store")->evidence;
        PassOptions known = m_options.passes;
        known.properties = propertiesInForce(known.properties, m_inspection.outline.properties);
        QStringList unknown;
        for (const Stage* stage : m_trace.result().stages()) {
            for (const Operator* store : operatorsOfKind<ops::Store>(*stage)) {
                const FunctionSpec& function = store->as<ops::Store>()->function;
                const StoreSafety safety = storeSafety(function, known.properties, known.facts);
                if (std::ranges::count(evidence, store->source, &Evidence::source) > 0 &&
                    (safety == StoreSafety::Unknown || safety == StoreSafety::Unlisted))
                    unknown << storage::fullClassName(function);
            }
        }
        unknown.removeDuplicates();
        if (unknown.isEmpty())
            return;
        const QStringList list =
            known.properties.value(supportedStoresProperty).split(',', Qt::SkipEmptyParts) + unknown;
        offerIfItWorks({phrase("List %1 as taking parallel writers", listed(unknown)),
                        "Only if that is true: otherwise the vertices overwrite each other's output.",
                        findCriterion("parallel-safe-store"),
                        {setting(supportedStoresProperty, list.join(','))},
                        m_options});
    }

    [[nodiscard]] InspectOptions streaming(qsizetype input) const {
        InspectOptions options = m_options;
        options.passes.streamedInputs[m_decision.subject] = m_decision.inputs[input];
        return options;
    }

    /// An input that is named last streams by default, so the join then needs no choice of its own.
    [[nodiscard]] InspectOptions afterMovingLast(qsizetype input) const {
        InspectOptions options = streaming(input);
        if (options.passes.stream == StreamChoice())
            options.passes.streamedInputs.remove(m_decision.subject);
        return options;
    }

    /// The join's columns before any are pruned: those of a script that stores it straight away.
    [[nodiscard]] Schema columnsOf(const WrittenJoin& join, const QList<Replacement>& edit) const {
        const QString head = withReplacements(m_text.first(join.end()), edit);
        const Result<Inspection> probe =
            compiled(phrase("%1\n;\nSTORE %2 INTO '%3';", head, join.alias(), probePath), m_options);
        return probe ? storedSchemasOf(probe->traces.first().opened).value(probePath) : Schema();
    }

    void moveLast(const WrittenJoin& join, qsizetype input, const Schema& columns, const Criterion* criterion) {
        ScriptFix fix{phrase("Name %1 last in the %2", m_decision.inputs[input], join.verb()),
                      "Pig then streams it. The columns keep their names and their order.", criterion,
                      join.movingLast(input), afterMovingLast(input)};
        const Schema reordered = columnsOf(join, fix.replacements);
        // The parts of a COGROUP's key are named after the first input's, and a schema may be unknown.
        if (columns.isEmpty() || !std::ranges::is_permutation(columns, reordered))
            return;
        if (!join.isReadByNameOnly()) {
            const std::optional<Replacement> restoring = join.restoring(columns, reordered);
            if (!restoring)
                return;
            fix.replacements << *restoring;
            fix.caution = "Pig then streams it. A FOREACH after it puts the columns back in their order, with "
                          "their names.";
        }
        const std::optional<Decision> after = decisionAfter(fix.replacements, fix.options);
        if (after && after->outcome == Outcome::Applied &&
            after->shuffle.value().streamedInput == join.inputCount() - 1)
            m_fixes << fix;
    }

    void reorderJoin() {
        const std::optional<WrittenStatement> statement = statementOf(m_decision.source);
        const std::optional<WrittenJoin> join = statement ? WrittenJoin::in(m_text, *statement) : std::nullopt;
        if (!join || join->inputCount() != m_decision.inputs.size())
            return;
        const qsizetype last = join->inputCount() - 1;
        // The original design streams the first input of any order, so each reordering would call for the next.
        const bool isChosen = m_options.passes.stream.kind != StreamChoice::Kind::First ||
                              m_options.passes.streamedInputs.contains(m_decision.subject);
        if (isChosen && m_decision.outcome == Outcome::Applied &&
            m_decision.shuffle.value().streamedInput != last)
            return moveLast(*join, m_decision.shuffle.value().streamedInput, columnsOf(*join, {}), nullptr);
        if (!blocksOn(m_decision, "streamed-input-flattened"))
            return;
        // Where Pig streams the join as it is written, no order would be better.
        if (const std::optional<Decision> asPig = decisionAfter({}, streaming(last));
            asPig && asPig->outcome == Outcome::Applied)
            return;
        const Schema columns = columnsOf(*join, {});
        for (qsizetype input = 0; input < std::min(last, mostInputsTried); ++input)
            moveLast(*join, input, columns, findCriterion("streamed-input-flattened"));
    }

    const Inspection& m_inspection;
    const QString& m_text;
    const Decision& m_decision;
    const Trace& m_trace;
    InspectOptions m_options;
    QList<ScriptFix> m_fixes;
};

} // namespace

QList<ScriptFix> scriptFixes(const Inspection& inspection, const InspectOptions& options,
                             const Decision& decision) {
    if (!inspection.isScript || !traceFor(inspection, decision.engine))
        return {};
    return FixFinder(inspection, options, decision).run();
}

} // namespace pigscope
