#include "views/start/start_page.h"

#include "core/base/wording.h"
#include "views/panels/card.h"
#include "views/start/samples.h"
#include "views/style/application_style.h"

#include <QBoxLayout>
#include <QFileInfo>
#include <QLabel>
#include <QPushButton>

namespace pigscope {

StartPage::StartPage(QWidget* parent) : QScrollArea(parent), m_recent(new QWidget) {
    setObjectName("start");
    setAccessibleName("Start page");
    setWidgetResizable(true);
    setFocusPolicy(Qt::NoFocus);

    auto* content = new QWidget;
    content->setMaximumWidth(1120);
    m_column = new QVBoxLayout(content);
    m_column->setContentsMargins(32, 28, 32, 32);
    m_column->setSpacing(8);
    addIntroduction();
    m_column->addWidget(m_recent);
    addSamples();
    m_column->addStretch();

    auto* page = new QWidget;
    auto* centred = new QHBoxLayout(page);
    centred->setContentsMargins({});
    centred->addStretch();
    centred->addWidget(content, 1000);
    centred->addStretch();
    setWidget(page);
}

void StartPage::addIntroduction() {
    m_column->addWidget(plainLabel("Pigscope", TextRole::Title));
    m_column->addWidget(paragraphLabel(
        "See why a join spills, or why a union vertex is still there. Open a Pig Latin script, or what "
        "Pig's explain printed for MapReduce or Tez."));
    auto* open = new QPushButton("Open…");
    auto* paste = new QPushButton("Paste");
    open->setObjectName("openPlan");
    paste->setObjectName("pastePlan");
    open->setDefault(true);
    paste->setAutoDefault(true);
    setFocusProxy(open);
    connect(open, &QPushButton::clicked, this, &StartPage::openRequested);
    connect(paste, &QPushButton::clicked, this, &StartPage::pasteRequested);

    QLabel* command = plainLabel("pig -x tez -e 'explain -script my.pig' > plan.txt", TextRole::Muted);
    command->setFont(monoFont());
    command->setTextInteractionFlags(Qt::TextSelectableByMouse);
    auto* ways = new QHBoxLayout;
    ways->setSpacing(8);
    ways->setContentsMargins(0, 6, 0, 0);
    ways->addWidget(open);
    ways->addWidget(paste);
    auto* learn = new QPushButton("Learn the rules");
    learn->setObjectName("learn");
    learn->setAutoDefault(true);
    connect(learn, &QPushButton::clicked, this, &StartPage::learnRequested);
    ways->addWidget(learn);
    ways->addWidget(plainLabel("or drop a file here. To get a plan:", TextRole::Muted));
    ways->addWidget(command, 1);
    m_column->addLayout(ways);
}

void StartPage::addSamples() {
    constexpr int columns = 4;
    for (const SampleGroup& group : sampleGroups()) {
        m_column->addSpacing(12);
        m_column->addWidget(plainLabel(group.title.toUpper(), TextRole::Caption));
        auto* grid = new QGridLayout;
        grid->setSpacing(8);
        m_column->addLayout(grid);
        for (int column = 0; column < columns; ++column)
            grid->setColumnStretch(column, 1);
        for (int index = 0; index < group.samples.size(); ++index) {
            const Sample& sample = group.samples[index];
            auto* card = new Card(sample.tone, sample.title, {sample.shows}, Card::Look::Outlined);
            card->setObjectName(QFileInfo(sample.path).fileName());
            connect(card, &Card::clicked, this, [this, path = sample.path] { emit fileChosen(path); });
            grid->addWidget(card, index / columns, index % columns);
        }
    }
}

void StartPage::setRecentFiles(const QStringList& paths) {
    constexpr qsizetype mostShown = 4;
    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins(0, 8, 0, 0);
    layout->addWidget(plainLabel("RECENT", TextRole::Caption));
    for (const QString& path : paths.mid(0, mostShown)) {
        // Plans often have the same name in different folders.
        auto* button = new QPushButton(withoutMnemonics(oneLine(path.section('/', -2), 32)));
        button->setObjectName("recent");
        button->setFlat(true);
        button->setAutoDefault(true);
        button->setToolTip(plainToolTip(path));
        connect(button, &QPushButton::clicked, this, [this, path] { emit fileChosen(path); });
        layout->addWidget(button);
    }
    layout->addStretch();
    delete m_column->replaceWidget(m_recent, row);
    delete std::exchange(m_recent, row);
    row->setVisible(!paths.isEmpty());
}

} // namespace pigscope
