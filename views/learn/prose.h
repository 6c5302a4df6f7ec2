#pragma once

#include <QTextDocument>

namespace pigscope {

/// Markdown as lessons may use it. HTML in it stays text, and it loads no image or other file of its own
/// accord.
class Prose : public QTextDocument {
public:
    explicit Prose(const QString& markdown, const QFont& font, QObject* parent = nullptr);

protected:
    QVariant loadResource(int type, const QUrl& name) override;
};

} // namespace pigscope
