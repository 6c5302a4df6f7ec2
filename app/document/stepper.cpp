#include "app/document/stepper.h"

#include "core/inspect/engines.h"

namespace pigscope {

Stepper::Stepper(const Document& document, std::optional<Engine> engine, std::optional<Bookmark> start,
                 QObject* parent)
    : QObject(parent), m_document(document), m_engine(start && start->engine ? start->engine : engine),
      m_start(std::move(start)) {
    connect(&document, &Document::planChanged, this, &Stepper::followDocument);
}

void Stepper::followDocument() {
    const Inspection* inspection = m_document.inspection();
    if (!inspection)
        return clear();
    const bool hasNewRun = inspection->isScript && inspection->run && !m_hasShownRun;
    m_hasShownRun = m_document.options().summary && (m_hasShownRun || hasNewRun);
    if (hasNewRun && m_hasPlan)
        m_engine.reset();
    const Trace* wanted = m_engine ? traceFor(*inspection, *m_engine) : nullptr;
    const Trace& trace = wanted ? *wanted : mostTellingTrace(*inspection);
    const bool stays = std::exchange(m_hasPlan, true) && trace.opened.engine() == engine() && !hasNewRun;
    m_trace = trace;
    m_engine = engine();
    if (const std::optional<Bookmark> start = std::exchange(m_start, {}))
        m_position = start->positionIn(m_trace);
    else
        m_position = stays ? counterpartOf(m_step, m_position, m_trace) : openingPosition(*inspection, m_trace);
    m_making.cancel();
    m_step = compareAt(m_trace, m_position);
    emit traceChanged();
    if (m_showsStep)
        show(m_position, m_step, stays ? ViewChange::Stay : ViewChange::Reframe);
}

void Stepper::clear() {
    if (!std::exchange(m_hasPlan, false))
        return;
    m_making.cancel();
    m_trace = Trace();
    m_position = {};
    m_comparison = m_step = Comparison();
    m_showsStep = true;
    m_other.reset();
    emit cleared();
}

void Stepper::setEngine(Engine engine) {
    if (std::exchange(m_engine, engine) != engine)
        followDocument();
}

void Stepper::goTo(const TracePosition& position) {
    // What asks may have been made for the trace before the last edit.
    const QList<PassRun>& runs = runsOf(m_trace, position.part);
    const bool hasRun =
        partsOf(m_trace).contains(position.part) && (!position.run || *position.run < runs.size());
    const bool hasStep =
        hasRun && (!position.run || !position.step || *position.step < runs[*position.run].steps.size());
    if (!m_hasPlan)
        return;
    constexpr qsizetype manyStages = 50;
    const TracePosition next = hasStep ? position : mostTelling(m_trace);
    const bool isRecorded = next.part != TracePart::Logical && !next.move;
    m_making.cancel();
    if (isRecorded || m_trace.opened.stages().size() < manyStages)
        return show(next, compareAt(m_trace, next), ViewChange::Reframe);
    m_making.start([trace = m_trace, next] { return compareAt(trace, next); },
                   [this, next](const Comparison& step) {
                       show(next, step, ViewChange::Reframe);
                       emit busyChanged();
                   });
    emit busyChanged();
}

void Stepper::showInstead(const Comparison& comparison, ViewChange change,
                          const std::optional<OtherInput>& other) {
    if (!m_hasPlan)
        return;
    m_making.cancel();
    m_showsStep = false;
    m_comparison = comparison;
    m_other = other;
    emit moved(change);
}

QStringList Stepper::comparedInputs() const {
    return m_other ? inputsOf(m_other->inspection, m_other->options) : QStringList();
}

const Step* Stepper::step() const {
    if (!m_showsStep || !m_position.run || !m_position.step)
        return nullptr;
    return &runsOf(m_trace, m_position.part)[*m_position.run].steps[*m_position.step];
}

void Stepper::show(const TracePosition& position, const Comparison& step, ViewChange change) {
    m_showsStep = true;
    m_position = position;
    m_comparison = m_step = step;
    m_other.reset();
    emit moved(change);
}

} // namespace pigscope
