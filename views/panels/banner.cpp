#include "views/panels/banner.h"

#include "core/base/wording.h"
#include "views/style/application_style.h"

#include <QGridLayout>
#include <QLabel>
#include <QMessageBox>
#include <QPushButton>
#include <QRegularExpression>

namespace pigscope {

namespace {

Remedy showingAll(QWidget* parent, const QList<Diagnostic>& messages, const QString& noun) {
    return {"allWarnings", "Show all…", [=] {
                QStringList all;
                for (const Diagnostic& message : messages)
                    all << message.toString();
                QMessageBox box(QMessageBox::NoIcon, "Messages", counted(all.size(), noun), QMessageBox::Close,
                                parent);
                box.setDetailedText(inWindowWords(all.join('\n')));
                box.exec();
            }};
}

} // namespace

QString inWindowWords(QString message) {
    static const QList<std::pair<QRegularExpression, QString>> rewordings = {
        {QRegularExpression(R"(\((on the command line, )?-p [^()]*\))"), "beside the script"},
        {QRegularExpression(R"( \(--pig-storer [^()]*\))"), ""},
        {QRegularExpression("Raise --memory, put"), "Put"},
        {QRegularExpression("leave it out with --passes"), "switch it off under What if"},
        {QRegularExpression(R"((?<=\n  )--(?=plan \d))"), ""},
    };
    for (const auto& [flag, words] : rewordings)
        message.replace(flag, words);
    return message;
}

Banner::Banner(Shape shape, QWidget* parent)
    : QFrame(parent), m_heading(plainLabel({}, TextRole::Strong)), m_text(paragraphLabel({})),
      m_remedyButton(new QPushButton) {
    setObjectName("banner");
    setAccessibleName("Messages");
    m_text->setObjectName("message");
    m_text->setTextInteractionFlags(Qt::TextSelectableByMouse);
    QPushButton* dismiss = linkButton("Dismiss", "dismiss");

    auto* grid = new QGridLayout(this);
    grid->setHorizontalSpacing(10);
    grid->setVerticalSpacing(4);
    grid->setColumnStretch(1, 1);
    grid->addWidget(m_heading, 0, 0);
    grid->addWidget(dismiss, 0, 3);
    if (shape == Shape::Strip) {
        grid->setContentsMargins(12, 6, 8, 6);
        grid->addWidget(m_text, 0, 1);
        grid->addWidget(m_remedyButton, 0, 2);
    } else {
        grid->setContentsMargins(20, 6, 10, 10);
        grid->addWidget(m_text, 1, 0, 1, 4);
        grid->addWidget(m_remedyButton, 2, 0, 1, 4, Qt::AlignLeft);
    }
    connect(dismiss, &QPushButton::clicked, this, &QWidget::hide);
    connect(m_remedyButton, &QPushButton::clicked, this, [this] {
        hide();
        if (const std::optional<Remedy> remedy = std::exchange(m_remedy, {}))
            remedy->act();
    });
    hide();
}

void Banner::showError(const Diagnostic& error, const std::optional<Remedy>& remedy) {
    display(Tone::Error, "Error", error.toString(), remedy);
}

void Banner::showFaults(const QList<Diagnostic>& errors) {
    constexpr qsizetype mostShown = 6;
    QStringList lines;
    for (const Diagnostic& error : errors.mid(0, mostShown))
        lines << error.toString();
    if (errors.size() > mostShown)
        lines << phrase("And %1 more.", errors.size() - mostShown);
    display(Tone::Error, "Error", lines.join('\n'),
            errors.size() > mostShown ? std::optional(showingAll(this, errors, "error")) : std::nullopt);
}

void Banner::showNotice(const QString& text, const std::optional<Remedy>& remedy) {
    display(Tone::Unknown, "Note", text, remedy);
}

void Banner::showWarnings(const QList<Diagnostic>& warnings) {
    constexpr qsizetype mostShown = 3;
    QStringList lines;
    for (const Diagnostic& warning : warnings.mid(0, mostShown))
        lines << (warning.location.line > 0 ? phrase("Line %1: %2", warning.location.line, warning.message)
                                            : warning.message);
    if (warnings.size() > mostShown)
        lines << phrase("And %1 more.", warnings.size() - mostShown);
    display(Tone::Blocking, warnings.size() == 1 ? "Warning" : "Warnings", lines.join('\n'),
            warnings.size() > mostShown ? std::optional(showingAll(this, warnings, "warning")) : std::nullopt);
}

void Banner::display(Tone tone, const QString& heading, const QString& text,
                     const std::optional<Remedy>& remedy) {
    setTone(this, tone);
    setTone(m_heading, tone);
    m_heading->setText(heading);
    m_text->setText(inWindowWords(text));
    m_remedy = remedy;
    m_remedyButton->setObjectName(remedy ? remedy->name : QString());
    m_remedyButton->setText(remedy ? remedy->text : QString());
    m_remedyButton->setVisible(remedy.has_value());
    setAccessibleDescription(m_text->text());
    setVisible(!text.isEmpty());
}

} // namespace pigscope
