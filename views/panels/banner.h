#pragma once

#include "core/base/diagnostic.h"
#include "views/panels/remedy.h"
#include "views/style/theme.h"

#include <QFrame>

class QLabel;
class QPushButton;

namespace pigscope {

/// A message of the core, with the window's way to give a parameter in place of the command line's.
QString inWindowWords(QString message);

/// Errors and warnings, shown in place and never in a box that interrupts.
class Banner : public QFrame {
    Q_OBJECT

public:
    enum class Shape {
        /// Across the top of something wide.
        Strip,
        /// At the foot of the sidebar, where it takes no room from the plan.
        Column,
    };
    explicit Banner(Shape shape = Shape::Strip, QWidget* parent = nullptr);

    void showError(const Diagnostic& error, const std::optional<Remedy>& remedy = {});
    /// With none, it hides.
    void showWarnings(const QList<Diagnostic>& warnings);
    /// Errors in several files, none of which stops the others.
    void showFaults(const QList<Diagnostic>& errors);
    void showNotice(const QString& text, const std::optional<Remedy>& remedy = {});

private:
    void display(Tone tone, const QString& heading, const QString& text, const std::optional<Remedy>& remedy);

    QLabel* m_heading;
    QLabel* m_text;
    QPushButton* m_remedyButton;
    std::optional<Remedy> m_remedy;
};

} // namespace pigscope
