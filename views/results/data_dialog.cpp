#include "views/results/data_dialog.h"

#include "core/base/wording.h"
#include "core/exec/counters.h"
#include "views/style/application_style.h"

#include <QDialogButtonBox>
#include <QFileDialog>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>

namespace pigscope {

DataDialog::DataDialog(const Plan& plan, DataSource data, QWidget* parent)
    : QDialog(parent), m_plan(plan), m_data(std::move(data)) {
    setWindowTitle("Data for the LOADs");
    auto* page = new QWidget;
    auto* rows = new QVBoxLayout(page);
    rows->setSpacing(14);
    const QList<LoadResolution> loads = resolveLoads(plan, m_data);
    for (const LoadResolution& load : loads)
        rows->addLayout(rowFor(load));
    rows->addStretch();
    showFiles();
    auto* area = new QScrollArea;
    area->setWidgetResizable(true);
    area->setFocusPolicy(Qt::NoFocus);
    area->setWidget(page);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton("Run", QDialogButtonBox::AcceptRole)->setDefault(true);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(area);
    layout->addWidget(buttons);
    // The first LOAD that finds nothing is the one that the user came for.
    const auto missing = std::ranges::find_if(loads, [](const LoadResolution& load) { return !load.files; });
    if (missing != loads.end())
        page->findChildren<QLineEdit*>().at(missing - loads.begin())->setFocus();
    resize(640, std::min(page->sizeHint().height() + 90, 560));
}

QLayout* DataDialog::rowFor(const LoadResolution& load) {
    QLabel* status = m_statuses[load.path] = paragraphLabel({}, TextRole::Muted);
    auto* local = new QLineEdit(m_data.replacements.value(load.path));
    local->setObjectName("data-" + load.alias);
    local->setAccessibleName("Local file for " + load.path);
    local->setPlaceholderText("A local file, folder or glob to read instead");
    connect(local, &QLineEdit::textChanged, this, [this, path = load.path](const QString& text) {
        if (text.isEmpty())
            m_data.replacements.remove(path);
        else
            m_data.replacements[path] = text;
        showFiles();
    });
    auto* browse = new QPushButton("Choose…");
    browse->setAutoDefault(false);
    connect(browse, &QPushButton::clicked, this, [this, local] {
        if (const QString path = QFileDialog::getOpenFileName(this, "Data", m_data.folder); !path.isEmpty())
            local->setText(path);
    });

    auto* grid = new QGridLayout;
    grid->setSpacing(4);
    grid->addWidget(paragraphLabel(phrase("%1 · %2", load.alias, oneLine(load.path, 200)), TextRole::Strong), 0,
                    0, 1, 2);
    grid->addWidget(local, 1, 0);
    grid->addWidget(browse, 1, 1);
    grid->addWidget(status, 2, 0, 1, 2);
    return grid;
}

void DataDialog::showFiles() const {
    for (const LoadResolution& load : resolveLoads(m_plan, m_data)) {
        const Result<QList<InputFile>>& files = load.files;
        qint64 bytes = 0;
        for (const InputFile& file : files.value_or(QList<InputFile>()))
            bytes += file.bytes;
        QLabel* status = m_statuses[load.path];
        setTone(status, files ? Tone::Plain : Tone::Error);
        status->setText(!files
                            ? files.error().message
                            : phrase("Reads %1, %2",
                                     files->size() == 1 ? files->first().path : counted(files->size(), "file"),
                                     quantityText(bytes, Metric::Unit::Bytes)));
    }
}

} // namespace pigscope
