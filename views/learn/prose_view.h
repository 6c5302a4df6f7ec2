#pragma once

#include "views/style/selectable_text.h"

namespace pigscope {

struct Term;

/// Markdown that is as high as it needs. The first use of each term of the glossary is a link.
class ProseView : public SelectableText {
    Q_OBJECT

public:
    /// The terms of `earlier`, a text that stands above it, are not linked again.
    ProseView(const QString& markdown, int pixels, const QString& earlier = {});

signals:
    void termChosen(const pigscope::Term& term);

protected:
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
};

} // namespace pigscope
