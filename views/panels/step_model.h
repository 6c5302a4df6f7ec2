#pragma once

#include "core/inspect/comparison.h"
#include "views/style/theme.h"

#include <QAbstractListModel>

namespace pigscope {

/// Whether to list the passes that had no candidate.
enum class IdlePasses { Shown, Hidden };

/// The steps of a trace as a list: for each part its plan, then each pass followed by its decisions.
class StepModel : public QAbstractListModel {
    Q_OBJECT

public:
    struct Entry {
        TracePosition position;
        QString title;
        QString outcome;
        Tone tone = Tone::Plain;
        QString description;
    };

    using QAbstractListModel::QAbstractListModel;

    void setTrace(const Trace& trace, IdlePasses idle = IdlePasses::Shown);

    [[nodiscard]] const Entry& entry(int row) const { return m_entries[row]; }
    /// -1 if the trace has no such position.
    [[nodiscard]] int rowOf(const TracePosition& position) const;

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;

private:
    void addRun(const PassRun& run, const TracePosition& whole);

    QList<Entry> m_entries;
};

} // namespace pigscope
