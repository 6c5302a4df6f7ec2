#include "views/text/parameters_panel.h"

#include "core/base/credentials.h"
#include "core/base/wording.h"
#include "views/style/application_style.h"

#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>

namespace pigscope {

ParametersPanel::ParametersPanel(QWidget* parent) : QScrollArea(parent) {
    setObjectName("parameters");
    setAccessibleName("Parameters");
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFocusPolicy(Qt::NoFocus);
    setFixedWidth(280);
    hide();
}

void ParametersPanel::setParameters(const QList<ScriptParameter>& parameters) {
    using Origin = ScriptParameter::Origin;
    QStringList names;
    for (const ScriptParameter& parameter : parameters)
        names << parameter.name;
    // The fields stay while the user types in one.
    if (std::exchange(m_names, names) != names)
        makeFields(names);
    setVisible(!names.isEmpty());

    for (qsizetype index = 0; index < parameters.size(); ++index) {
        const ScriptParameter& parameter = parameters[index];
        QLineEdit* field = m_fields[index];
        if (!field->hasFocus()) {
            field->setText(parameter.origin == Origin::Given ? parameter.value : QString());
            field->setCursorPosition(0);
        }
        field->setPlaceholderText(parameter.hasValue() ? parameter.value : "needs a value");
        field->setEnabled(parameter.origin != Origin::Declared);
        field->setToolTip(
            parameter.origin == Origin::Command
                ? plainToolTip("Pigscope never runs commands. Type what this one prints: " + parameter.value)
            : parameter.origin == Origin::Declared ? "The script sets it with %declare"
                                                   : "");
        setTone(field, parameter.hasValue() ? Tone::Plain : Tone::Blocking);
    }
}

void ParametersPanel::makeFields(const QStringList& names) {
    auto* page = new QWidget;
    auto* form = new QFormLayout(page);
    form->setContentsMargins(12, 8, 12, 8);
    form->setVerticalSpacing(4);
    form->setRowWrapPolicy(QFormLayout::WrapLongRows);
    form->addRow(plainLabel("PARAMETERS", TextRole::Caption));
    m_fields.clear();
    for (const QString& name : names) {
        QLineEdit* field = m_fields.emplace_back(new QLineEdit);
        field->setObjectName("parameter-" + name);
        field->setAccessibleName("Parameter " + name);
        field->setMinimumWidth(130);
        field->setEchoMode(isCredentialName(name) ? QLineEdit::Password : QLineEdit::Normal);
        connect(field, &QLineEdit::textEdited, this,
                [this, name](const QString& value) { emit valueGiven(name, value); });
        form->addRow(plainLabel('$' + oneLine(name, 28)), field);
    }
    replacePage(this, page);
}

} // namespace pigscope
