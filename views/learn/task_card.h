#pragma once

#include <QWidget>

class QVBoxLayout;

namespace pigscope {

struct Term;

/// The shaded card of what a learner is asked to do, or has looked up.
class TaskCard : public QWidget {
    Q_OBJECT

public:
    /// The terms of the text above it are not linked again.
    explicit TaskCard(QString earlier);

signals:
    void termChosen(const pigscope::Term& term);
    /// Something has come that the learner should see.
    void grew();

protected:
    /// Its terms are links.
    [[nodiscard]] QWidget* prose(const QString& markdown, int pixels);
    [[nodiscard]] QVBoxLayout* column() const { return m_column; }
    void paintEvent(QPaintEvent* event) override;

private:
    QString m_earlier;
    QVBoxLayout* m_column;
};

/// What one term means.
class TermCard : public TaskCard {
    Q_OBJECT

public:
    explicit TermCard(const Term& term);

signals:
    void glossaryRequested();
};

} // namespace pigscope
