#include "views/panels/answer_field.h"

#include "core/base/wording.h"
#include "views/style/application_style.h"

#include <QLineEdit>
#include <QToolTip>

namespace pigscope {
namespace {

QString exampleFor(const Omission& omission) {
    QStringList likely;
    for (const Answer& answer : omission.answers)
        likely << toText(answer.value);
    return likely.size() > 1 ? listed(likely, "or") : valuesOf(omission.kind);
}

} // namespace

QLineEdit* answerField(const Omission& omission, const std::function<void(const Fact&)>& supply) {
    auto* field = new QLineEdit;
    field->setObjectName(phrase("fact-%1", omission.kind));
    field->setAccessibleName(omission.question);
    field->setPlaceholderText(exampleFor(omission));
    field->setToolTip(plainToolTip(phrase("Type %1, and press Enter", valuesOf(omission.kind))));
    field->setFixedWidth(
        std::clamp(field->fontMetrics().horizontalAdvance(field->placeholderText()) + 34, 130, 400));
    QObject::connect(field, &QLineEdit::returnPressed, field, [field, omission, supply] {
        const Result<FactValue> value = parseFactValue(omission.kind, field->text());
        if (value)
            return supply({omission.subject, *value});
        setTone(field, Tone::Error);
        QToolTip::showText(field->mapToGlobal(field->rect().bottomLeft()), plainToolTip(value.error().message),
                           field);
    });
    return field;
}

} // namespace pigscope
