#include "core/passes/join_streaming/join_criteria.h"

#include "core/base/wording.h"
#include "core/describe/expression_text.h"
#include "core/describe/label.h"
#include "core/plan/vertex_groups.h"

namespace pigscope {
namespace {

const QString notAJoin = "Nothing to fix: this is not a join.";

QString quotedLabel(const JoinStage& join, const Operator& op) {
    return inQuotes(label(join.plan, join.stage, op));
}

Finding packageForEachRoot(const JoinStage& join) {
    const StageId& id = join.stage.id;
    if (!join.package) {
        const Operator& root = rootOf(join.stage.body.first());
        return fails(phrase("The reduce plan begins with %1, not with a Package.", quotedLabel(join, root)),
                     notAJoin, {{id, root}});
    }
    if (join.isFused())
        return holds("The Package and its ForEach are already one join package.", {{id, *join.package}});
    if (join.forEach)
        return holds("A ForEach directly follows the Package.", {{id, *join.package}, {id, *join.forEach}});

    const Operator& next = join.next ? *join.next : *join.package;
    const QString reason = phrase("%1 follows the Package, and gets whole bags of %2.", quotedLabel(join, next),
                                  listed(join.inputNames()));
    const QString fix = !join.hasSeveralInputs() ? notAJoin
                        : next.is<ops::Filter>()
                            ? "Filter after the FOREACH that flattens the bags. A test for empty bags can "
                              "simply go, as FLATTEN drops those. Any other test of a whole bag needs that bag."
                        : next.hasBranches()
                            ? "Flatten the bags in one FOREACH first, and branch after it."
                            : "If flat rows will do, put a FOREACH that flattens the bags directly "
                              "after the COGROUP. Otherwise there is nothing to fix.";
    return fails(reason, fix, {{id, next}});
}

Finding unionMapLeaf(const JoinStage& join) {
    const bool isJob = join.stage.kind == StageKind::Job;
    const Operator& witness = isJob ? join.stage.map.last() : *join.package;
    const QList<Evidence> evidence = {{join.stage.id, witness}};
    if (join.hasSeveralInputs())
        return holds(phrase("%1 meet in the shuffle: %2.", counted(join.inputs.size(), "input"),
                            listed(join.inputNames())),
                     evidence);
    if (!isJob)
        return fails("The vertex has one shuffle input, so there is no other to hold.", notAJoin, evidence);
    return fails(
        phrase("The map plan ends in %1, not in a Union of several inputs.", quotedLabel(join, witness)),
        notAJoin, evidence);
}

Finding noCombiner(const JoinStage& join) {
    QList<Evidence> evidence;
    for (const Operator& leaf : join.stage.combiner.plan)
        evidence << Evidence(join.stage.id, leaf.inputs.isEmpty() ? leaf : leaf.inputs.first());
    for (const StageId& sender : verticesOf(join.plan, join.plan.predecessors(join.stage.id))) {
        for (const StageId& route : routesTo(join.plan, sender, join.stage.id)) {
            if (!join.plan.edge(sender, route).value().combiner.isEmpty())
                evidence << Evidence(join.plan.stage(sender), route);
        }
    }
    if (evidence.isEmpty())
        return holds("No combiner repackages the rows on their way.");
    return fails(
        phrase("A combiner has already folded the rows of %1 into partial results.", listed(join.inputNames())),
        "Nothing to fix: the combiner already keeps the bags small.", evidence);
}

/// What to say when the ForEach's nested plans cannot be looked at.
std::optional<Finding> withoutProjections(const JoinStage& join) {
    if (!join.forEach && join.isFused())
        return holds("It held, or the package would not be fused. The text omits the projections.");
    if (!join.forEach)
        return doesNotApply("No ForEach follows the Package.");
    if (!join.forEach->nested.isEmpty() &&
        join.forEach->nested.size() == join.forEach->as<ops::ForEach>()->flattens.size())
        return std::nullopt;
    return isUnknown(
        "The text does not say what the ForEach generates.",
        "Open the whole output of explain, without -brief or -xml and with its Physical Plan section.",
        {{join.stage.id, *join.forEach}});
}

bool isOneColumn(const Operator& op) {
    const auto* project = op.as<ops::Project>();
    return project && project->form == ops::ProjectForm::Columns && project->columns.size() == 1;
}

bool onlyProjects(const Operator& item) {
    return std::ranges::all_of(operatorsOf(item, Reach::Everything), &Operator::is<ops::Project>);
}

bool isPlainProjection(const Operator& item) {
    return std::ranges::all_of(operatorsOf(item, Reach::Everything), [](const Operator* op) {
        return op->is<ops::Project>() && (!op->inputs.isEmpty() || isOneColumn(*op));
    });
}

bool holdsKind(const QList<const Operator*>& items, bool (*test)(const Operator&)) {
    return std::ranges::any_of(items, [&](const Operator* item) {
        return std::ranges::any_of(operatorsOf(*item), [&](const Operator* op) { return test(*op); });
    });
}

/// Whether the ForEach asks if the input's bag is empty, as an outer join does to fill in nulls.
bool testsEmptiness(const Operator& forEach, int input) {
    return std::ranges::any_of(operatorsOfKind<ops::Conditional>(forEach.nested), [&](const Operator* choice) {
        const Operator test = choice->inputs.value(choice->as<ops::Conditional>()->condition);
        const auto* call = test.as<ops::Call>();
        const auto* bag = test.inputs.isEmpty() ? nullptr : test.inputs.first().as<ops::Project>();
        return call && call->function.className.endsWith(".IsEmpty") && bag && bag->columns == QList{input + 1};
    });
}

Finding projectionsOnly(const JoinStage& join) {
    // Even where the columns are not shown, a function is.
    const std::optional<Finding> unseen = withoutProjections(join);
    if (unseen && (!join.forEach || std::ranges::all_of(join.forEach->nested, onlyProjects)))
        return *unseen;
    QList<const Operator*> offenders;
    QStringList texts;
    for (const Operator& item : join.forEach->nested) {
        if (!(unseen ? onlyProjects(item) : isPlainProjection(item))) {
            offenders << &item;
            texts << oneLine(expressionText(item), 60);
        }
    }
    if (offenders.isEmpty())
        return holds("The ForEach only picks columns and bags.", {{join.stage.id, *join.forEach}});

    const QList<Evidence> evidence = evidenceIn(join.stage.id, offenders);
    const auto readsBag = [](const Operator& op) {
        return !op.is<ops::Project>() && !op.inputs.isEmpty() && op.inputs.first().type == DataType::Bag;
    };
    const QString computes = phrase("The ForEach computes %1.", listed(texts));
    if (!join.hasSeveralInputs())
        return fails(computes, notAJoin, evidence);
    QStringList tests;
    for (int input = 0; input < join.inputs.size(); ++input) {
        if (testsEmptiness(*join.forEach, input))
            tests << phrase("IsEmpty(%1)", join.inputs[input].name());
    }
    if (!tests.isEmpty()) {
        // Pig replicates only the right side of a LEFT OUTER join.
        const bool isLeftOuter = join.inputs.size() == 2 && !testsEmptiness(*join.forEach, 0);
        return fails(phrase("This is an outer join. It tests %1, which needs the whole bag.", listed(tests)),
                     "If rows without a match are not needed, make it an inner join." +
                         (isLeftOuter
                              ? phrase(" If %1 is small, try USING 'replicated'.", join.inputs.last().name())
                              : QString()),
                     evidence);
    }
    if (holdsKind(offenders, readsBag)) {
        return fails(computes + " That needs the whole bag, and a streamed one comes a row at a time.",
                     "Aggregate, filter or sort that input in a step of its own, then JOIN the result.",
                     evidence);
    }
    return fails(computes + " The rule takes only projections of single columns.",
                 "Name each column and flatten the bags in this FOREACH; compute the rest in a later step.",
                 evidence);
}

/// The ForEach's items that read an input's bag, once for each time that they do.
QList<qsizetype> usesOfBag(const Operator& forEach, int input) {
    const int column = input + 1;
    QList<qsizetype> uses;
    for (qsizetype item = 0; item < forEach.nested.size(); ++item) {
        for (const Operator* op : operatorsOfKind<ops::Project>(forEach.nested[item])) {
            const auto& project = std::get<ops::Project>(op->kind);
            const bool covers = project.form == ops::ProjectForm::Star || project.columns.contains(column) ||
                                (project.form == ops::ProjectForm::ToEnd && project.columns.value(0) < column);
            if (covers && op->inputs.isEmpty())
                uses << item;
        }
    }
    return uses;
}

/// Another input is worth naming only where nothing else blocks the rule.
QString howToStream(const JoinStage& join, const QString& otherwise) {
    const bool couldApply = std::ranges::all_of(join.forEach->nested, isPlainProjection);
    const int last = static_cast<int>(join.inputs.size()) - 1;
    for (int input = last; couldApply && input >= 0; --input) {
        if (canStream(join, input))
            return phrase(input == last ? "Stream %1 instead, as Pig does. %2"
                                        : "Stream %1 instead: for Pig, name it last in the COGROUP. %2",
                          join.inputs[input].name(), otherwise);
    }
    return otherwise;
}

Finding streamedInputFlattened(const JoinStage& join) {
    if (!join.hasSeveralInputs())
        return doesNotApply("There is only one input.");
    if (const std::optional<Finding> finding = withoutProjections(join))
        return *finding;
    const QString name = join.inputs[join.streamed].name();
    QList<Evidence> evidence;
    for (const qsizetype item : usesOfBag(*join.forEach, join.streamed))
        evidence << Evidence(join.stage.id, join.forEach->nested[item]);

    if (canStream(join, join.streamed))
        return holds(phrase("The bag of %1 is used once, and flattened.", name), evidence);
    if (evidence.isEmpty()) {
        return fails(
            phrase(
                "The ForEach does not use the bag of %1, so streaming it would repeat the output for each of "
                "its rows.",
                name),
            howToStream(join, phrase("If %1 is not needed, leave it out of the COGROUP.", name)),
            {{join.stage.id, *join.forEach}});
    }
    if (testsEmptiness(*join.forEach, join.streamed)) {
        return fails(phrase("The outer join reads the bag of %1 twice: to test it, and to flatten it.", name),
                     "This goes away with the outer join.", evidence);
    }
    if (evidence.size() > 1) {
        return fails(
            phrase("The bag of %1 is used %2 times. Streamed, each of its rows would meet only itself.", name,
                   evidence.size()),
            howToStream(
                join,
                phrase("If one flattening will do, pick all the columns of %1 inside one FLATTEN.", name)),
            evidence);
    }
    return fails(
        phrase("The bag of %1 is not flattened. Streamed, it would come out as one bag for each row.", name),
        howToStream(join, phrase("If flat rows will do, write FLATTEN(%1).", name)), evidence);
}

} // namespace

JoinStage::JoinStage(const Plan& in, const Stage& target)
    : plan(in), stage(target), package(packageOf(target)),
      next(package ? consumerOf(target.body, *package) : nullptr), inputs(shuffleInputs(in, target)) {
    if (isFused())
        forEach = package->nested.isEmpty() ? nullptr : &package->nested.first();
    else if (next && next->is<ops::ForEach>())
        forEach = next;
}

bool JoinStage::hasSeveralInputs() const {
    const bool endsInUnion = stage.map.size() == 1 && stage.map.first().is<ops::Union>();
    return inputs.size() > 1 && (endsInUnion || stage.kind != StageKind::Job);
}

bool canStream(const JoinStage& join, int input) {
    const QList<qsizetype> uses = join.forEach ? usesOfBag(*join.forEach, input) : QList<qsizetype>();
    return uses.size() == 1 && join.forEach->as<ops::ForEach>()->flattens.value(uses.first());
}

const Checks<JoinStage>& joinChecks() {
    static const Checks<JoinStage> checks = {
        {{"package-foreach-root", "A ForEach follows the Package", "Anything between them needs whole bags."},
         packageForEachRoot},
        {{"union-map-leaf", "Several inputs", "GROUP, DISTINCT and ORDER have one input, and are not joins."},
         unionMapLeaf},
        {{"no-combiner", "No combiner", "A combiner has repackaged the rows."}, noCombiner},
        {{"projections-only", "The ForEach only projects",
          "COUNT(bag) or IsEmpty(bag) would see one row at a time.", Forcing::Possible},
         projectionsOnly},
        {{"streamed-input-flattened", "The streamed bag is flattened once",
          "Unflattened, it would come out in pieces; used twice, its product with itself would be lost.",
          Forcing::Possible},
         streamedInputFlattened},
    };
    return checks;
}

} // namespace pigscope
