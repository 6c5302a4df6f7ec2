#pragma once

#include "core/inspect/history.h"
#include "views/panels/remedy.h"
#include "views/picture/picture.h"

#include <QScrollArea>

class QVBoxLayout;

namespace pigscope {

/// All that is known of the selected operator, stage or edge.
class DetailsPanel : public QScrollArea {
    Q_OBJECT

public:
    explicit DetailsPanel(QWidget* parent = nullptr);

    /// `plan` is the one that shows the spot. It has a history if it comes from a trace.
    void setSpot(const Spot& spot, const Plan& plan, const Trace* trace);
    /// Puts a button under the heading, until the next spot.
    void addRemedy(const Remedy& remedy);

signals:
    void planTextRequested();
    void closeRequested();
    void stepRequested(const pigscope::TracePosition& position);

private:
    void addOperator(const Plan& plan, const Stage& stage, const Operator& op);
    void addStage(const Plan& plan, const Stage& stage);
    void addHoldings(const Plan& plan, const Stage& stage);
    void addEdge(const Plan& plan, const Spot& spot);
    void addHistory(const QList<Event>& events, Provenance provenance);
    void addHeading(const QString& title, const QString& context);
    void addSection(const QString& caption, const QStringList& lines, const QFont& font);

    QVBoxLayout* m_column = nullptr;
};

} // namespace pigscope
