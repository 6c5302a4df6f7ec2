#include "app/window/status_bar.h"

#include "views/style/application_style.h"

#include <QBoxLayout>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>

namespace pigscope {

StatusBar::StatusBar(QWidget* parent)
    : QStatusBar(parent), m_summary(plainLabel({}, TextRole::Muted)),
      m_workText(plainLabel({}, TextRole::Muted)), m_work(new QWidget), m_progress(new QProgressBar) {
    setSizeGripEnabled(false);
    setFixedHeight(28);
    m_summary->setObjectName("summary");
    m_summary->setContentsMargins(10, 0, 0, 0);
    m_summary->setMinimumWidth(1);
    addWidget(m_summary, 1);

    m_progress->setTextVisible(false);
    m_progress->setFixedSize(120, 8);
    m_progress->setAccessibleName("Progress");
    auto* cancel = new QPushButton("Cancel");
    cancel->setObjectName("cancel");
    cancel->setFlat(true);
    auto* layout = new QHBoxLayout(m_work);
    layout->setContentsMargins(0, 0, 6, 0);
    layout->addWidget(m_workText);
    layout->addWidget(m_progress);
    layout->addWidget(cancel);
    addPermanentWidget(m_work);
    m_work->hide();

    m_showWork.setInterval(200);
    connect(&m_showWork, &QTimer::timeout, m_work, &QWidget::show);
    connect(&m_showWork, &QTimer::timeout, this, &StatusBar::progressWanted);
    connect(cancel, &QPushButton::clicked, this, &StatusBar::cancelRequested);
}

void StatusBar::setSummary(const QString& text) {
    m_summary->setText(text);
}

void StatusBar::setActivity(const Activity& activity) {
    m_workText->setText(activity.text());
    m_progress->setRange(0, activity.progress ? 100 : 0);
    m_progress->setValue(qRound(100 * activity.progress.value_or(0)));
    if (!activity) {
        m_showWork.stop();
        m_work->hide();
    } else if (!m_showWork.isActive()) {
        m_showWork.start();
    }
}

} // namespace pigscope
