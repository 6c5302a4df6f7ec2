#include "views/results/needs_page.h"

#include "core/base/credentials.h"
#include "core/base/wording.h"
#include "core/exec/counters.h"
#include "views/panels/answer_field.h"
#include "views/panels/banner.h"
#include "views/results/lead_column.h"
#include "views/style/application_style.h"
#include "views/style/flow_layout.h"

#include <QFileDialog>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPointer>
#include <QPushButton>
#include <QRegularExpression>

#include <algorithm>

namespace pigscope {
namespace {

bool lacksFiles(const LoadResolution& load) {
    return !load.files;
}

QString atLine(const SourceLocation& place, const QString& text) {
    return place.line > 0 ? phrase("Line %1: %2", place.line, text) : text;
}

QString filesText(const QList<InputFile>& files) {
    qint64 bytes = 0;
    for (const InputFile& file : files)
        bytes += file.bytes;
    return phrase("reads %1, %2",
                  files.size() == 1 ? QFileInfo(files.first().path).fileName() : counted(files.size(), "file"),
                  quantityText(bytes, Metric::Unit::Bytes));
}

QString wayOutOf(Blocker::Kind kind) {
    switch (kind) {
    case Blocker::Kind::Loader: return "Example data makes up its rows. Run with Pig reads the real ones.";
    case Blocker::Kind::Storer: return "With example data it writes text. Run with Pig uses the real storer.";
    case Blocker::Kind::Function:
    case Blocker::Kind::Program: return "Example data has a stand-in for it. Run with Pig runs the real code.";
    case Blocker::Kind::Question: return "Example data takes a likely answer.";
    case Blocker::Kind::MissingInput: return "Example data makes up its rows.";
    case Blocker::Kind::Other: break;
    }
    return "Run with Pig may run it.";
}

/// The picture shows no operator's id, so one would name nothing.
QString reasonOf(const Blocker& blocker) {
    static const QRegularExpression id(R"( \(scope-\d+\))");
    return atLine(blocker.why.location, QString(blocker.why.message).remove(id));
}

QString titleFor(Blocker::Kind kind) {
    switch (kind) {
    case Blocker::Kind::Loader: return "A loader that only Pig has";
    case Blocker::Kind::Storer: return "A storer that only Pig has";
    case Blocker::Kind::Function: return "A function that only Pig has";
    case Blocker::Kind::Program: return "A program that only Pig runs";
    case Blocker::Kind::Question: return "A fact that plan text omits";
    case Blocker::Kind::MissingInput: return "An input";
    case Blocker::Kind::Other: break;
    }
    return "What cannot run here";
}

} // namespace

qsizetype RunNeeds::count() const {
    return parameters.size() + std::ranges::count_if(loads, lacksFiles) + facts.size() + others.size();
}

bool RunNeeds::hasStandIns() const {
    return std::ranges::any_of(loads, lacksFiles) || !facts.isEmpty() ||
           std::ranges::any_of(others, &Blocker::hasStandIn);
}

NeedsPage::NeedsPage(QWidget* parent)
    : QWidget(parent), m_lead(new LeadColumn("runMessage")), m_list(new QScrollArea) {
    auto* buttons = new QWidget;
    m_remedies = new FlowLayout(buttons);
    m_remedies->setSpacing(4);
    m_remedies->setContentsMargins(0, 2, 0, 0);
    m_lead->addPart(buttons);
    m_list->setObjectName("needs");
    m_list->setAccessibleName("What the run needs");
    m_list->setWidgetResizable(true);
    m_list->setFocusPolicy(Qt::NoFocus);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);

    auto* columns = new QHBoxLayout(this);
    columns->setContentsMargins({});
    columns->setSpacing(0);
    columns->addWidget(m_lead);
    columns->addWidget(m_list, 1);
}

void NeedsPage::setNeeds(const RunNeeds& needs, const DataSource& data, const QList<Remedy>& remedies) {
    const qsizetype count = needs.count();
    m_lead->setHeadline(count == 0 ? "Every LOAD has its data" : "The run needs " + counted(count, "thing"),
                        count == 0 ? Tone::Holds : Tone::Blocking);
    m_remedies->clear();
    for (const Remedy& remedy : remedies) {
        QPushButton* button = buttonFor(remedy);
        button->setFlat(false);
        button->setAutoDefault(false);
        button->setProperty("primary", m_remedies->count() == 0);
        m_remedies->addWidget(button);
        // Left to the layout, it would appear too late to be counted in the height.
        button->show();
    }

    m_answers = {};
    auto* page = new QWidget;
    m_rows = new QGridLayout(page);
    m_rows->setContentsMargins(14, 7, 10, 4);
    m_rows->setHorizontalSpacing(16);
    m_rows->setVerticalSpacing(7);
    m_rows->setColumnStretch(0, 3);
    m_rows->setColumnStretch(1, 2);
    QList<LoadResolution> loads = needs.loads;
    const auto firstFound = std::stable_partition(loads.begin(), loads.end(), lacksFiles);
    for (const ScriptParameter& parameter : needs.parameters)
        addParameter(parameter);
    std::for_each(loads.begin(), firstFound, [&](const LoadResolution& load) { addLoad(load, data); });
    for (const Omission& omission : needs.facts)
        addFact(omission);
    for (const Blocker& blocker : needs.others)
        addRow(titleFor(blocker.kind), reasonOf(blocker),
               paragraphLabel(wayOutOf(blocker.kind), TextRole::Muted));
    std::for_each(firstFound, loads.end(), [&](const LoadResolution& load) { addLoad(load, data); });
    m_rows->setRowStretch(m_rows->rowCount(), 1);
    replacePage(m_list, page);
    if (auto* first = page->findChild<QLineEdit*>(); first && isVisible())
        first->setFocus();
}

int NeedsPage::wantedHeight() const {
    return std::max(m_list->widget()->heightForWidth(width() - m_lead->width()),
                    m_lead->widget()->heightForWidth(m_lead->width()));
}

void NeedsPage::addRow(const QString& title, const QString& detail, QWidget* ways) {
    auto* words = new QVBoxLayout;
    words->setSpacing(1);
    words->addWidget(paragraphLabel(title, TextRole::Strong));
    QLabel* under = paragraphLabel(inWindowWords(detail), TextRole::Muted);
    under->setTextInteractionFlags(Qt::TextSelectableByMouse);
    words->addWidget(under);
    const int row = m_rows->count() / 2;
    m_rows->addLayout(words, row, 0);
    m_rows->addWidget(ways, row, 1);
}

QLineEdit* NeedsPage::fieldNamed(const QString& name, const QString& spoken) const {
    auto* field = new QLineEdit;
    field->setObjectName(name);
    field->setAccessibleName(spoken);
    connect(field, &QLineEdit::returnPressed, this, &NeedsPage::answered);
    return field;
}

void NeedsPage::addParameter(const ScriptParameter& parameter) {
    const bool isCredential = isCredentialName(parameter.name);
    QLineEdit* field = fieldNamed("need-" + parameter.name, "Value of the parameter " + parameter.name);
    field->setPlaceholderText("Its value");
    field->setEchoMode(isCredential ? QLineEdit::Password : QLineEdit::Normal);
    connect(field, &QLineEdit::textChanged, this,
            [this, name = parameter.name](const QString& value) { m_answers.parameters[name] = value; });
    const QString why =
        parameter.origin == ScriptParameter::Origin::Command
            ? "Pigscope never runs commands; type what this one prints: " + oneLine(parameter.value)
        : isCredential ? "a credential is never saved, so give it again"
                       : "the script gives it no value";
    addRow("A value for $" + oneLine(parameter.name, 40), atLine(parameter.location, why), field);
}

void NeedsPage::addLoad(const LoadResolution& load, const DataSource& data) {
    QLineEdit* field = fieldNamed("data-" + load.alias, "Local file for " + load.alias);
    field->setText(data.replacements.value(load.path));
    field->setPlaceholderText(load.files ? "Another file" : "File, folder or glob");
    connect(field, &QLineEdit::textChanged, this,
            [this, path = load.path](const QString& file) { m_answers.files[path] = file; });
    auto* browse = new QPushButton("Choose…");
    browse->setObjectName("choose-" + load.alias);
    connect(browse, &QPushButton::clicked, this, [this, shown = QPointer(field), folder = data.folder] {
        // The page may be made again while the dialog is up.
        if (const QString file = QFileDialog::getOpenFileName(this, "Data", folder); !file.isEmpty() && shown) {
            shown->setText(file);
            shown->setFocus();
        }
    });

    auto* ways = new QWidget;
    auto* row = new QHBoxLayout(ways);
    row->setContentsMargins({});
    row->addWidget(field, 1);
    row->addWidget(browse);
    addRow((load.files ? "✓ Data for " : "Data for ") +
               oneLine(load.alias.isEmpty() ? load.path : load.alias, 40),
           atLine(load.source, load.files ? filesText(*load.files) : load.files.error().message), ways);
}

void NeedsPage::addFact(const Omission& omission) {
    const auto supply = [this](const Fact& fact) {
        m_answers.facts << fact;
        emit answered();
    };
    auto* ways = new QWidget;
    auto* flow = new FlowLayout(ways);
    for (const Answer& answer : omission.answers) {
        QPushButton* button =
            buttonFor({"answer-" + toText(answer.value), answer.text,
                       [supply, fact = Fact{omission.subject, answer.value}] { supply(fact); }});
        button->setFlat(false);
        flow->addWidget(button);
    }
    QLineEdit* field = answerField(omission, supply);
    // Run, or Enter in another field, takes this answer along.
    connect(field, &QLineEdit::textChanged, this, [this, omission](const QString& text) {
        m_answers.facts.removeIf(
            [&](const Fact& old) { return old.kind() == omission.kind && old.subject == omission.subject; });
        if (const Result<FactValue> value = parseFactValue(omission.kind, text))
            m_answers.facts << Fact{omission.subject, *value};
    });
    flow->addWidget(field);
    addRow(omission.question, "The rows depend on it, and plan text does not say.", ways);
}

} // namespace pigscope
