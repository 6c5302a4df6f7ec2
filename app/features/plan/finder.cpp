#include "app/workspace/feature.h"
#include "app/workspace/tool_bar.h"
#include "core/inspect/search.h"
#include "views/canvas/comparison_view.h"
#include "views/panels/find_field.h"

namespace pigscope {
namespace {

/// Finds stages and operators in the step that is shown.
class Finder : public Feature {
public:
    explicit Finder(Workspace& tab) : Feature(tab) {
        connect(m_field, &FindField::textChanged, this, [this] { search(Jump::ToFirst); });
        connect(m_field, &FindField::advanced, this, [this](int by) { advance(by); });
        connect(&workspace, &Workspace::stepShown, this, [this] {
            if (!m_field->text().isEmpty())
                search(Jump::Nowhere);
        });
    }

    void bind(Binding& binding) override {
        binding.on(binding.actions.find, [this] {
            m_field->setFocus(Qt::ShortcutFocusReason);
            m_field->selectAll();
        });
        binding.on(binding.actions.findNext, [this] { advance(1); });
        binding.on(binding.actions.findPrevious, [this] { advance(-1); });
    }

    [[nodiscard]] Activity activity() const override {
        return Activity::when(m_job.isBusy(), Doing::Searching);
    }
    void cancel() override { m_job.cancel(); }

private:
    enum class Jump { ToFirst, Nowhere };

    void search(Jump jump) {
        m_job.start([comparison = stepper.comparison(),
                     words = m_field->text()] { return findInPlans(comparison, words); },
                    [this, jump](const QList<Evidence>& matches) {
                        m_matches = matches;
                        m_current = 0;
                        m_field->setMatches(0, matches.size());
                        if (jump == Jump::ToFirst) {
                            panels.view->lightEvidence(matches, Tone::Plain, Opening::Never);
                            advance(0);
                        }
                        emit workspace.statusChanged();
                    });
    }

    void advance(int by) {
        if (m_matches.isEmpty())
            return panels.view->select(std::nullopt);
        m_current = (m_current + by + m_matches.size()) % m_matches.size();
        m_field->setMatches(m_current, m_matches.size());
        emit workspace.spotWanted({m_matches[m_current].stage, m_matches[m_current].op});
    }

    FindField* m_field = panels.toolBar->findField();
    LatestJob<QList<Evidence>> m_job;
    QList<Evidence> m_matches;
    qsizetype m_current = 0;
};

} // namespace

Feature* newFinder(Workspace& workspace) {
    return new Finder(workspace);
}

} // namespace pigscope
