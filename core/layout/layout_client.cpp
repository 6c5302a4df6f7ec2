#include "core/layout/layout_client.h"

#include "core/base/wording.h"
#include "core/layout/layout_helper.h"

#include <QProcess>

namespace pigscope {

LayoutHelper LayoutHelper::of(const QString& pigscope) {
    return {pigscope, {layoutHelperArgument}};
}

LayoutClient::LayoutClient(LayoutHelper helper, QObject* parent)
    : QObject(parent), m_helper(std::move(helper)) {
    m_deadline.setSingleShot(true);
    connect(&m_deadline, &QTimer::timeout, this, [this] {
        const auto seconds = std::chrono::ceil<std::chrono::seconds>(m_helper.timeLimit).count();
        stopHelper();
        emit finished(
            failure({}, phrase("Graphviz did not finish the layout in %1", counted(seconds, "second"))));
    });
}

LayoutClient::~LayoutClient() {
    stopHelper();
}

void LayoutClient::prepare() {
    if (!m_process)
        startHelper();
}

void LayoutClient::request(const LayoutGraph& graph) {
    cancel();
    m_graph = graph;
    m_deadline.start(m_helper.timeLimit);
    prepare();
    if (!m_process)
        return;
    QDataStream toHelper(m_process);
    toHelper << graph;
}

void LayoutClient::cancel() {
    // Graphviz cannot be interrupted, only killed.
    if (isBusy())
        stopHelper();
}

void LayoutClient::startHelper() {
    m_process = new QProcess(this);
    m_process->setStandardErrorFile(QProcess::nullDevice());
    connect(m_process, &QProcess::readyReadStandardOutput, this, &LayoutClient::readAnswer);
    connect(m_process, &QProcess::finished, this,
            [this] { fail("Graphviz stopped before it had laid out the plan"); });
    connect(m_process, &QProcess::errorOccurred, this, [this](QProcess::ProcessError error) {
        if (error == QProcess::FailedToStart)
            fail("the layout helper cannot be started: " + m_process->errorString());
    });
    m_process->start(m_helper.program, m_helper.arguments);
}

void LayoutClient::stopHelper() {
    m_deadline.stop();
    if (QProcess* process = std::exchange(m_process, nullptr)) {
        process->disconnect(this);
        process->kill();
        process->waitForFinished(1000);
        process->deleteLater();
    }
}

void LayoutClient::readAnswer() {
    QDataStream answers(m_process);
    QString error;
    GraphLayout layout;
    answers.startTransaction();
    answers >> error >> layout;
    if (!answers.commitTransaction())
        return;
    const bool fits = layout.ranks.size() == m_graph.widths.size() &&
                      layout.centres.size() == m_graph.widths.size() &&
                      layout.lanes.size() == m_graph.arrows.size();
    if (!error.isEmpty() || !fits)
        return fail(error.isEmpty() ? "the layout helper's answer does not fit the plan" : error);
    m_deadline.stop();
    emit finished(layout);
}

void LayoutClient::fail(const QString& message) {
    const bool awaited = isBusy();
    stopHelper();
    if (awaited)
        emit finished(failure({}, message));
}

} // namespace pigscope
