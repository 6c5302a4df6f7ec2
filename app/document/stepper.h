#pragma once

#include "app/document/document.h"
#include "core/inspect/comparison.h"
#include "views/canvas/view_change.h"
#include "views/latest_job.h"
#include "views/picture/picture.h"

namespace pigscope {

/// Another input, which a document's plan is set beside.
struct OtherInput {
    Inspection inspection;
    InspectOptions options;
    /// It is the document itself with a problem's fix, and stands second.
    bool isFix = false;
    /// Another file stands first, until the user swaps the two.
    bool standsSecond = false;
};

/// Where in a document the user is: the engine, the step, and the two plans that go with them.
class Stepper : public QObject {
    Q_OBJECT

public:
    /// With no engine, it takes the one that has most to show.
    Stepper(const Document& document, std::optional<Engine> engine, std::optional<Bookmark> start,
            QObject* parent = nullptr);

    /// Empty while the document has no plan.
    [[nodiscard]] const Trace& trace() const { return m_trace; }
    [[nodiscard]] Engine engine() const { return m_trace.opened.engine(); }
    [[nodiscard]] const TracePosition& position() const { return m_position; }
    [[nodiscard]] const Comparison& comparison() const { return m_comparison; }

    /// Takes up the document's plan, and stays at the same decision if it is still there.
    void followDocument();
    void setEngine(Engine engine);
    /// Where the plans of the position must first be made, and are large, `moved` comes later.
    void goTo(const TracePosition& position);
    [[nodiscard]] bool isBusy() const { return m_making.isBusy(); }
    /// Shows two plans, or one alone, in place of a step, until the next `goTo`.
    /// The step stays chosen meanwhile.
    void showInstead(const Comparison& comparison, ViewChange change,
                     const std::optional<OtherInput>& other = {});
    /// While two plans are shown.
    [[nodiscard]] const std::optional<OtherInput>& other() const { return m_other; }
    [[nodiscard]] bool showsFix() const { return m_other && m_other->isFix; }
    [[nodiscard]] bool comparesFiles() const { return m_other && !m_other->isFix; }
    /// Of two plans, the one that is of the document's own text.
    [[nodiscard]] Side ownSide() const {
        return comparesFiles() && !m_other->standsSecond ? Side::After : Side::Before;
    }
    [[nodiscard]] QStringList comparedInputs() const;
    /// The current decision. Null for a whole pass, and while something else is shown in its place.
    [[nodiscard]] const Step* step() const;

signals:
    void traceChanged();
    /// The script was emptied, so that there is no trace and nothing to show.
    void cleared();
    void busyChanged();
    void moved(pigscope::ViewChange change);

private:
    void clear();
    void show(const TracePosition& position, const Comparison& step, ViewChange change);

    const Document& m_document;
    std::optional<Engine> m_engine;
    std::optional<Bookmark> m_start;
    bool m_hasPlan = false;
    /// The document's log has been shown, so an edit that hides it for a while does not lead there again.
    bool m_hasShownRun = false;
    bool m_showsStep = true;
    Trace m_trace;
    TracePosition m_position;
    /// Of `m_position`, whatever is shown.
    Comparison m_step;
    Comparison m_comparison;
    LatestJob<Comparison> m_making;
    std::optional<OtherInput> m_other;
};

} // namespace pigscope
