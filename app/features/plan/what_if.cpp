#include "app/workspace/feature.h"
#include "core/base/wording.h"
#include "core/facts/hidden_parts.h"
#include "core/inspect/options_in_force.h"
#include "core/passes/logical/pig_rules.h"
#include "core/passes/pipeline.h"
#include "views/panels/option_chips.h"
#include "views/panels/what_if_panel.h"
#include "views/sidebar/sidebar.h"
#include "views/sidebar/step_card.h"

#include <QLineEdit>

namespace pigscope {
namespace {

/// Changes the options in force, and keeps them in sight.
class WhatIf : public Feature {
public:
    explicit WhatIf(Workspace& tab) : Feature(tab) {
        workspace.addPage(Page::WhatIf, m_panel, "What if");
        connect(m_panel, &WhatIfPanel::streamRuleChosen, this, [this](const StreamChoice& choice) {
            change([&](PassOptions& options) {
                options.stream = choice;
                options.streamedInputs.clear();
            });
        });
        connect(m_panel, &WhatIfPanel::passSwitched, this,
                [this](const Pass* pass, bool runs) { switchPass(pass, runs); });
        connect(m_panel, &WhatIfPanel::streamChosen, this,
                [this](const QString& join, const QString& input) { stream(join, input); });
        connect(m_panel, &WhatIfPanel::factSupplied, this, [this](const Fact& fact) {
            change([&](PassOptions& options) { supply(options.facts, fact); });
        });
        connect(&stepper, &Stepper::traceChanged, this,
                [this] { m_panel->setTrace(stepper.trace(), document.options().passes); });
        connect(&stepper, &Stepper::cleared, this,
                [this] { m_panel->setTrace(stepper.trace(), document.options().passes); });
        connect(&document, &Document::settled, this, [this] { showChips(); });
        workspace.addRemedies(RemedyKind::WhatIf, [this](const Decision& decision, const Finding* finding) {
            return finding ? waysToAnswer(*finding) : otherInputs(decision);
        });
        showChips();
    }

    void bind(Binding& binding) override {
        QAction* reconstruct = binding.actions.reconstruct;
        binding.on(binding.actions.whatIf, [this] { workspace.bringForward(m_panel); });
        binding.on(reconstruct, [this](bool checked) {
            change([&](PassOptions& options) { options.reconstruct = checked; });
        });
        reconstruct->setChecked(document.options().passes.reconstruct);
        // A log by itself shows no rewrite that could be taken back.
        const bool isLog =
            document.inspection() && document.inspection()->run && whatIsHidden(stepper.trace().opened);
        reconstruct->setVisible(!document.isScript() && !isLog);
    }

private:
    void change(const std::function<void(PassOptions&)>& edit) {
        // The problems are those of what Pig does, so the answer is among the passes.
        if (panels.sidebar->list() == Sidebar::List::Problems)
            stepper.goTo(stepper.position());
        document.changeOptions([&](InspectOptions& options) { edit(options.passes); });
    }

    void switchPass(const Pass* pass, bool runs) {
        change([&](PassOptions& options) {
            const bool isExtension = pass->info().on(stepper.engine()) == Availability::OnRequest;
            options.switchedOff.removeAll(pass);
            options.switchedOn.removeAll(pass);
            switchRulesOn(*pass, options);
            if (runs == isExtension)
                (runs ? options.switchedOn : options.switchedOff) << pass;
        });
    }

    void stream(const QString& join, const QString& input) {
        change([&](PassOptions& options) { options.streamedInputs[join] = input; });
    }

    QList<Remedy> otherInputs(const Decision& decision) {
        constexpr qsizetype mostOffered = 6;
        const auto blocksEveryInput = [](const Finding& finding) {
            return finding.status == Status::Fail &&
                   finding.criterion != findCriterion("streamed-input-flattened");
        };
        if (decision.outcome == Outcome::Blocked && std::ranges::any_of(decision.findings, blocksEveryInput))
            return {};
        QList<Remedy> remedies;
        for (qsizetype index = 0; decision.shuffle && index < std::min(decision.inputs.size(), mostOffered);
             ++index) {
            const QString input = decision.inputs[index];
            if (index != decision.shuffle->streamedInput && decision.outcome != Outcome::AlreadyApplied)
                remedies << Remedy{"stream-" + input, phrase("Try streaming %1", oneLine(input, 20)),
                                   [this, join = decision.subject, input] { stream(join, input); }};
        }
        return remedies;
    }

    QList<Remedy> waysToAnswer(const Finding& finding) {
        const auto answersIt = [&](const Omission& omission) {
            const auto place = [](const Evidence& evidence) { return std::pair(evidence.stage, evidence.op); };
            return std::ranges::find_first_of(omission.evidence, finding.evidence, {}, place, place) !=
                   omission.evidence.end();
        };
        if (finding.status != Status::Unknown ||
            std::ranges::none_of(omissionsOf(stepper.trace().opened, document.options().passes.facts,
                                             document.options().passes.properties),
                                 answersIt))
            return {};
        return {{"supplyFact", "Supply the fact", [this] {
                     workspace.bringForward(m_panel);
                     if (auto* first = m_panel->findChild<QLineEdit*>())
                         first->setFocus();
                 }}};
    }

    void showChips() {
        QList<Remedy> chips;
        for (const OptionInForce& option : optionsInForce(document.options())) {
            chips << Remedy{"option", option.text,
                            [this, without = option.without] { document.adoptOptions(without); }};
        }
        panels.chips->setOptions(chips);
    }

    WhatIfPanel* m_panel = new WhatIfPanel;
};

} // namespace

Feature* newWhatIf(Workspace& workspace) {
    return new WhatIf(workspace);
}

} // namespace pigscope
