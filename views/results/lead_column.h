#pragma once

#include "views/style/theme.h"

#include <QScrollArea>

class QLabel;
class QVBoxLayout;

namespace pigscope {

/// The left of a page of the Rows tab: a mark and a headline, and under them the words and buttons that go
/// with it. The drawer is low and wide, so nothing stands above what is beside it.
class LeadColumn : public QScrollArea {
public:
    /// The name is the headline's.
    explicit LeadColumn(const QString& name, QWidget* parent = nullptr);

    void setHeadline(const QString& text, Tone tone);
    /// Puts it under the parts that are there.
    void addPart(QWidget* part);

protected:
    void changeEvent(QEvent* event) override;

private:
    class Mark;

    Mark* m_mark;
    QLabel* m_headline;
    QVBoxLayout* m_parts;
};

} // namespace pigscope
