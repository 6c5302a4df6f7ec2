#include "core/inspect/options_in_force.h"

#include "core/base/credentials.h"
#include "core/base/wording.h"

namespace pigscope {
namespace {

QString shownValue(const QString& name, const QString& value) {
    return isCredentialName(name) ? credentialMask : withoutCredentials(value);
}

QString choiceText(const StreamChoice& choice) {
    switch (choice.kind) {
    case StreamChoice::Kind::Default: return {};
    case StreamChoice::Kind::First: return "Original design: joins stream their first input";
    case StreamChoice::Kind::Last: return "Joins stream their last input";
    case StreamChoice::Kind::Alias: return "Joins stream " + choice.alias;
    case StreamChoice::Kind::Auto: return "Joins stream the input that their data suggests";
    }
    Q_UNREACHABLE();
}

QString onlyText(const QList<const Pass*>& passes) {
    QStringList ids;
    for (const Pass* pass : passes)
        ids << pass->info().id;
    return ids.isEmpty() ? "No stage passes" : "Only " + listed(ids);
}

} // namespace

QList<OptionInForce> optionsInForce(const InspectOptions& options) {
    QList<OptionInForce> list;
    const auto add = [&](const QString& text) -> InspectOptions& {
        return list.emplace_back(OptionInForce{oneLine(text), options}).without;
    };
    const PassOptions& given = options.passes;
    if (given.passes)
        add(onlyText(*given.passes)).passes.passes.reset();
    for (const Pass* pass : given.switchedOn)
        add(pass->info().title + " on").passes.switchedOn.removeAll(pass);
    for (const Pass* pass : given.switchedOff)
        add(pass->info().title + " off").passes.switchedOff.removeAll(pass);
    for (const QString& rule : given.rulesOff)
        add("-t " + rule).passes.rulesOff.removeAll(rule);
    if (given.stream != StreamChoice())
        add(choiceText(given.stream)).passes.stream = {};
    for (const auto& [join, input] : given.streamedInputs.asKeyValueRange())
        add(phrase("%1 streams %2", join, input)).passes.streamedInputs.remove(join);
    for (const Criterion* criterion : given.forced)
        add("Forced past " + inQuotes(criterion->title)).passes.forced.removeAll(criterion);
    for (const Fact& fact : given.facts)
        add(statementOf(fact)).passes.facts.removeAll(fact);
    for (const auto& [name, value] : given.properties.asKeyValueRange())
        add(name + '=' + shownValue(name, value)).passes.properties.remove(name);
    for (const auto& [name, value] : options.parameters.asKeyValueRange())
        add(phrase("$%1 = %2", name, shownValue(name, value))).parameters.remove(name);
    if (options.summary)
        add("With a run's log").summary.reset();
    return list;
}

} // namespace pigscope
