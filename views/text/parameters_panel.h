#pragma once

#include "core/latin/source/parameters.h"

#include <QScrollArea>

class QLineEdit;

namespace pigscope {

/// A field for each parameter of a script. With none, it takes no room.
class ParametersPanel : public QScrollArea {
    Q_OBJECT

public:
    explicit ParametersPanel(QWidget* parent = nullptr);

    void setParameters(const QList<ScriptParameter>& parameters);

signals:
    /// An empty value leaves the parameter to the script.
    void valueGiven(const QString& name, const QString& value);

private:
    void makeFields(const QStringList& names);

    QStringList m_names;
    QList<QLineEdit*> m_fields;
};

} // namespace pigscope
