#include "app/dialogs/export_dialog.h"

#include "core/base/credentials.h"
#include "core/base/wording.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QPlainTextEdit>
#include <QPushButton>

namespace pigscope {

namespace {

QString playerText(PlayerRows rows) {
    return phrase("%1 Also the names of the file and its inputs. Anyone who gets the page can read them.",
                  rows == PlayerRows::MadeUp
                      ? "The rows that the player shows: made-up ones, and any of your data among them."
                      : "Rows of your data: each key and value that the player shows.");
}

/// Without a format, it is the player.
QString contentsText(const ExportContents& contents, std::optional<ExportFormat> format) {
    QStringList lines = {format ? "The file's name, the verdicts, and the plans with their paths and constants."
                                : playerText(contents.player.value_or(PlayerRows::UsersOwn))};
    if (contents.isOfEarlierPlan)
        lines << "The plan is the last one that had no error.";
    if (format == ExportFormat::Html)
        lines << "The line of the input behind each criterion that fails or is unknown.";
    for (const QString& option : contents.options)
        lines << "• " + option;
    if (contents.hasMasks)
        lines << phrase("Credentials are shown as %1.", credentialMask);
    if (contents.leftOut > 0)
        lines << phrase("Left out: %1.", counted(contents.leftOut, "unused parameter or property",
                                                 "unused parameters and properties"));
    return lines.join('\n');
}

} // namespace

std::optional<ExportChoice> askWhatToExport(QWidget* parent, const ExportChoice& last,
                                            const ExportContents& contents) {
    QDialog dialog(parent);
    dialog.setWindowTitle("Export");
    auto* form = new QFormLayout(&dialog);
    const auto addChoice = [&](const QString& label, const char* name, const QStringList& items, int current) {
        auto* box = new QComboBox;
        box->setObjectName(name);
        box->addItems(items);
        box->setCurrentIndex(current);
        form->addRow(label, box);
        return box;
    };
    // In the order of ExportFormat.
    QComboBox* format =
        addChoice("&Format", "format",
                  {"SVG, with real text", "PNG", "PDF", "DOT, for Graphviz", "HTML report that works offline"},
                  static_cast<int>(last.format));
    constexpr int playerItem = exportFormats.size();
    if (contents.player) {
        format->addItem("The shuffle player, as one HTML file");
        format->setCurrentIndex(playerItem);
    }
    QComboBox* steps = addChoice("S&teps", "steps", {"This step", "All steps"}, last.allSteps ? 1 : 0);
    QComboBox* side = addChoice("&Panes", "side", {"Before and after", "Before", "After"},
                                last.side ? static_cast<int>(*last.side) + 1 : 0);
    QComboBox* scale =
        addChoice("Sca&le", "scale", {"Automatic", "1×", "2×", "3×", "4×"}, qRound(last.scale.value_or(0)));
    auto* dark = new QCheckBox("&Dark");
    dark->setChecked(last.dark);
    form->addRow(QString(), dark);
    auto* included = new QPlainTextEdit;
    included->setObjectName("included");
    included->setReadOnly(true);
    included->setTabChangesFocus(true);
    included->setMinimumWidth(380);
    form->addRow("&Includes", included);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton* save = buttons->addButton("&Save As…", QDialogButtonBox::AcceptRole);
    QPushButton* copy = buttons->addButton("&Copy", QDialogButtonBox::AcceptRole);
    save->setObjectName("saveExport");
    copy->setObjectName("copyExport");
    form->addRow(buttons);
    const auto chosenFormat = [&] {
        return format->currentIndex() == playerItem
                   ? std::nullopt
                   : std::optional(static_cast<ExportFormat>(format->currentIndex()));
    };
    const auto suit = [&] {
        for (QWidget* ofPictures : QList<QWidget*>{steps, side, copy})
            ofPictures->setEnabled(chosenFormat().has_value());
        scale->setEnabled(chosenFormat() == ExportFormat::Png);
        included->setPlainText(contentsText(contents, chosenFormat()));
    };
    suit();
    bool copies = false;
    QObject::connect(format, &QComboBox::currentIndexChanged, &dialog, [&] {
        suit();
        if (chosenFormat() == ExportFormat::Html)
            steps->setCurrentIndex(1);
    });
    QObject::connect(buttons, &QDialogButtonBox::clicked, &dialog,
                     [&](const QAbstractButton* button) { copies = button == copy; });
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    if (dialog.exec() != QDialog::Accepted)
        return std::nullopt;
    return ExportChoice{
        chosenFormat().value_or(ExportFormat::Html),
        steps->currentIndex() == 1,
        side->currentIndex() == 0 ? std::nullopt : std::optional(static_cast<Side>(side->currentIndex() - 1)),
        scale->isEnabled() && scale->currentIndex() > 0 ? std::optional<qreal>(scale->currentIndex())
                                                        : std::nullopt,
        dark->isChecked(),
        copies,
        !chosenFormat()};
}

} // namespace pigscope
