#pragma once

#include "core/base/diagnostic.h"
#include "core/layout/layout_graph.h"

#include <QStringList>
#include <QTimer>

#include <chrono>

class QProcess;

namespace pigscope {

inline constexpr std::chrono::milliseconds graphvizTimeLimit = std::chrono::seconds(120);

/// How to start the layout helper, and how long to wait for it.
struct LayoutHelper {
    QString program;
    QStringList arguments;
    std::chrono::milliseconds timeLimit = graphvizTimeLimit;

    /// The `pigscope` program at this path, as a helper.
    static LayoutHelper of(const QString& pigscope);
};

/// Has graphs laid out by a helper process, so that a Graphviz crash or hang costs a message and no more.
/// The helper is started when it is first needed, kept for the next graph, and replaced after any trouble.
class LayoutClient : public QObject {
    Q_OBJECT

public:
    explicit LayoutClient(LayoutHelper helper, QObject* parent = nullptr);
    Q_DISABLE_COPY_MOVE(LayoutClient)
    ~LayoutClient() override;

    /// Starts the helper ahead of a request that is soon to come.
    void prepare();
    /// `finished` follows, unless another request or `cancel` comes first.
    void request(const LayoutGraph& graph);
    void cancel();
    [[nodiscard]] bool isBusy() const { return m_deadline.isActive(); }

signals:
    void finished(const pigscope::Result<pigscope::GraphLayout>& layout);

private:
    void startHelper();
    void stopHelper();
    void readAnswer();
    void fail(const QString& message);

    LayoutHelper m_helper;
    QProcess* m_process = nullptr;
    QTimer m_deadline;
    LayoutGraph m_graph;
};

} // namespace pigscope
