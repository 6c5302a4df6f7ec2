#include "app/workspace/feature.h"
#include "core/assist/steps.h"
#include "core/base/wording.h"
#include "core/inspect/script_options.h"
#include "views/canvas/comparison_view.h"
#include "views/panels/banner.h"
#include "views/sidebar/sidebar.h"
#include "views/text/blank_canvas.h"
#include "views/text/source_panel.h"
#include "views/text/text_pane.h"

#include <QMenu>
#include <QTextBlock>

namespace pigscope {
namespace {

/// Writes Pig Latin for the user: the first LOAD, and a step on an operator of the picture or on a
/// statement.
class Building : public Feature {
public:
    explicit Building(Workspace& tab) : Feature(tab) {
        if (!document.isScript())
            return;
        m_blank = new BlankCanvas(panels.view);
        connect(m_blank, &BlankCanvas::loadWanted, this,
                [this] { apply(assist::addingLoad(panels.source->text())); });
        connect(&document, &Document::settled, this, [this] { coverPicture(); });
        coverPicture();
        if (document.isBlank())
            workspace.setFocusProxy(panels.source);
        for (PlanCanvas* canvas : panels.view->findChildren<PlanCanvas*>())
            canvas->installEventFilter(this);
    }

    void bind(Binding& binding) override {
        // What is written from nothing is drawn whole, with its problems beside it.
        if (document.isBlank() && !document.inspection() && workspace.role() == TabRole::Document)
            panels.sidebar->showList(Sidebar::List::Problems);
        if (document.isScript())
            binding.on(binding.actions.addStep, [this] { offerFromKeys(); });
    }

    [[nodiscard]] Activity activity() const override {
        return Activity::when(m_writing.isBusy(), Doing::Compiling);
    }
    void cancel() override { m_writing.cancel(); }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override {
        if (event->type() != QEvent::ContextMenu)
            return false;
        const auto* canvas = static_cast<PlanCanvas*>(watched);
        const auto* request = static_cast<QContextMenuEvent*>(event);
        if (request->reason() == QContextMenuEvent::Keyboard) {
            offerFromKeys();
        } else if (const std::optional<LinkedSpot> pointed = canvas->spotAt(request->pos())) {
            emit workspace.spotWanted(pointed->spot);
            offer(siteOf(pointed->spot), request->globalPos(), pointed->spot);
        }
        return true;
    }

private:
    void coverPicture() {
        using enum BlankCanvas::Reason;
        m_blank->setReason(document.isBlank()       ? std::optional(NothingWritten)
                           : !document.inspection() ? std::optional(NothingCompiles)
                                                    : std::nullopt);
    }

    /// On what is selected in the picture, unless the user is in the script or nothing is selected.
    void offerFromKeys() {
        const TextPane* editor = panels.source->pane();
        const std::optional<LinkedSpot>& selected = panels.view->state().emphasis.selected;
        if (selected && !editor->hasFocus()) {
            const auto* canvas = panels.view->findChild<PlanCanvas*>();
            const QRect place = canvas->rectOf(selected->spot).toRect() & canvas->rect();
            return offer(siteOf(selected->spot),
                         canvas->mapToGlobal(place.isEmpty() ? canvas->rect().center() : place.bottomLeft()),
                         selected->spot);
        }
        workspace.bringForward(panels.source);
        offer(assist::siteAt({document.source().name, editor->text()}, editor->textCursor().position()),
              editor->viewport()->mapToGlobal(editor->cursorRect().bottomLeft()));
    }

    /// A stage, and an edge that leaves it, stand for the last statement that it has a part of.
    [[nodiscard]] Result<assist::StepSite> siteOf(const Spot& spot) const {
        if (!document.inspection() || document.inspection()->source.text != panels.source->text())
            return failure({}, "the picture is of the script as it last compiled");
        if (stepper.comparesFiles())
            return failure({}, "two plans are being compared");
        // The plan with a fix has the lines of another text.
        const Comparison& shown = stepper.comparison();
        assist::StepSite site;
        for (const Plan* plan : {&shown.before, shown.twoPlans ? &shown.before : &shown.after}) {
            const Stage* stage = plan->find(spot.stage);
            for (const Operator* op :
                 stage ? operatorsOf(*stage, Reach::Everything) : QList<const Operator*>()) {
                if (op->id == spot.op && op->source.line > 0)
                    return assist::StepSite{op->source, op->alias};
                if (op->source.line > site.place.line)
                    site = {op->source, op->alias};
            }
        }
        if (site.place.line == 0)
            return failure({}, "this is not from a statement of the script");
        return site;
    }

    void offer(const Result<assist::StepSite>& site, QPoint place, const std::optional<Spot>& spot = {}) {
        using enum assist::StepKind;
        auto* menu = new QMenu(&workspace);
        menu->setObjectName("stepMenu");
        menu->setAttribute(Qt::WA_DeleteOnClose);
        if (spot)
            emit workspace.spotMenuOpening(menu, *spot);
        if (!menu->isEmpty())
            menu->addSeparator();
        menu->addAction(site ? phrase("Add a step at line %1", site->place.line)
                             : "No step can be added: " + site.error().message)
            ->setEnabled(false);
        if (site) {
            menu->addSeparator();
            for (const auto& [kind, text] :
                 {std::pair(Filter, "&Filter"), std::pair(Join, "&Join"), std::pair(Union, "&Union"),
                  std::pair(Group, "&Group"), std::pair(Order, "&Order"), std::pair(Store, "&Store")})
                menu->addAction(text, this, [this, where = *site, step = kind] { write(where, step); });
        }
        menu->popup(place);
    }

    void write(const assist::StepSite& site, assist::StepKind kind) {
        const SourceText script{document.source().name, panels.source->text()};
        m_writing.start(
            [script, site, kind, options = scriptOptionsOf(script, document.options())] {
                return assist::addingStep(script, site, kind, options);
            },
            [this, script](const Result<assist::ScriptEdit>& edit) {
                if (!edit) {
                    panels.banner->showNotice("No step was added: " + edit.error().message + '.');
                } else if (script.text != panels.source->text()) {
                    panels.banner->showNotice("No step was added: the script changed meanwhile.");
                } else {
                    apply(*edit);
                }
                emit workspace.statusChanged();
            });
        emit workspace.statusChanged();
    }

    void apply(const assist::ScriptEdit& edit) {
        TextPane* editor = panels.source->pane();
        workspace.bringForward(panels.source);
        panels.source->apply(edit.replacements);
        QTextCursor cursor(editor->document());
        cursor.setPosition(static_cast<int>(edit.selectionStart));
        cursor.setPosition(static_cast<int>(edit.selectionStart + edit.selectionLength),
                           QTextCursor::KeepAnchor);
        editor->setTextCursor(cursor);
        editor->setFocus();
        document.setText(panels.source->text());
    }

    BlankCanvas* m_blank = nullptr;
    LatestJob<Result<assist::ScriptEdit>> m_writing;
};

} // namespace

Feature* newBuilding(Workspace& workspace) {
    return new Building(workspace);
}

} // namespace pigscope
