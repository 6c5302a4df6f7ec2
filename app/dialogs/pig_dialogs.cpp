#include "app/dialogs/pig_dialogs.h"

#include "views/style/application_style.h"
#include "views/style/selectable_text.h"

#include <QClipboard>
#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QGuiApplication>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace pigscope {

std::optional<PigChoice> askHowToCallPig(QWidget* parent, const QString& program, Engine engine) {
    QDialog dialog(parent);
    dialog.setWindowTitle("Explain with Pig");
    dialog.setMinimumWidth(520);
    auto* path = new QLineEdit(program);
    path->setObjectName("pigProgram");
    path->setPlaceholderText("There is no pig on the PATH: give its path");
    auto* mode = new QComboBox;
    for (const PigMode each : {PigMode::Local, PigMode::TezLocal, PigMode::MapReduce, PigMode::Tez})
        mode->addItem(toText(each));
    mode->setCurrentText(toText(localModeOf(engine)));

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton* open = buttons->addButton("Open Pig's Plan", QDialogButtonBox::AcceptRole);
    QPushButton* compare = buttons->addButton("Compare with Pigscope's", QDialogButtonBox::AcceptRole);
    open->setObjectName("openPigsPlan");
    compare->setObjectName("comparePigsPlan");
    bool compares = false;
    QObject::connect(buttons, &QDialogButtonBox::clicked, &dialog,
                     [&](const QAbstractButton* button) { compares = button == compare; });
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);

    auto* form = new QFormLayout(&dialog);
    form->addRow(paragraphLabel(
        "This starts your own Pig, and has it explain the script. Unlike Pigscope, Pig loads the script's "
        "jars and runs the commands in its backticks."));
    form->addRow("&Program", path);
    form->addRow("&Mode", mode);
    form->addRow(buttons);
    if (dialog.exec() != QDialog::Accepted)
        return std::nullopt;
    return PigChoice{path->text().trimmed(), pigModeNamed(mode->currentText()).value(), compares};
}

void showPigCommand(QWidget* parent, const PigCommand& command) {
    auto* dialog = new QDialog(parent);
    dialog->setObjectName("pigCommandDialog");
    dialog->setWindowTitle("Run It on Your Cluster");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setMinimumWidth(600);
    auto* layout = new QVBoxLayout(dialog);
    layout->setSpacing(10);
    layout->addWidget(paragraphLabel("This command matches the options in force, as nearly as Pig can:"));
    layout->addWidget(new SelectableText(command.shellLine(), monoFont()));
    for (const QString& sentence : command.notInPig)
        layout->addWidget(paragraphLabel(sentence, TextRole::Muted));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QObject::connect(buttons->addButton("Copy", QDialogButtonBox::ActionRole), &QPushButton::clicked, dialog,
                     [line = command.shellLine()] { QGuiApplication::clipboard()->setText(line); });
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::close);
    layout->addStretch();
    layout->addWidget(buttons);
    dialog->show();
}

} // namespace pigscope
