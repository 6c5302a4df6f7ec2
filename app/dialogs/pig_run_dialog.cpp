#include "app/dialogs/pig_run_dialog.h"

#include "app/dialogs/pig_dialogs.h"
#include "core/base/credentials.h"
#include "core/base/wording.h"
#include "core/pig/request_warnings.h"
#include "core/pig/running/redirection.h"
#include "views/panels/banner.h"
#include "views/style/application_style.h"

#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QDir>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>

namespace pigscope {

namespace {

QString outlookText(const RedirectedScript& script, const QList<Diagnostic>& warnings) {
    QStringList lines;
    for (const PigOutput& output : script.refusals.isEmpty() ? script.outputs : QList<PigOutput>())
        lines << phrase("%1 → %2", withoutCredentials(output.name), output.folder);
    for (Diagnostic remark : script.refusals.isEmpty() ? script.notices + warnings : script.refusals) {
        remark.location.file = QFileInfo(remark.location.file).fileName();
        lines << (script.refusals.isEmpty() ? "" : "Refused: ") + remark.toString();
    }
    return inWindowWords(lines.join('\n'));
}

} // namespace

std::optional<PigRunRequest> askHowToRunWithPig(QWidget* parent, const PigRunRequest& offered) {
    QDialog dialog(parent);
    dialog.setWindowTitle("Run with Pig");
    dialog.setMinimumWidth(680);
    auto* form = new QFormLayout(&dialog);
    form->addRow(
        paragraphLabel("This starts your own Pig, which runs the script's functions and streaming commands. "
                       "Every STORE goes under the folder, and commands that change files are left out."));
    const PigFields pig = addPigFields(form, offered.pig.program, offered.pig.mode);
    auto* folder = new QLineEdit(offered.outputFolder);
    folder->setObjectName("pigOutputFolder");
    auto* storers = new QLineEdit(offered.fileStorers.join(' '));
    storers->setObjectName("pigFileStorers");
    storers->setPlaceholderText("Classes of your own that write only files under their path");
    auto* outlook = new QPlainTextEdit;
    outlook->setObjectName("pigOutlook");
    outlook->setReadOnly(true);
    outlook->setTabChangesFocus(true);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton* run = buttons->addButton("Run", QDialogButtonBox::AcceptRole);
    run->setObjectName("startPig");
    form->addRow("Output &folder", folder);
    form->addRow("File &storers", storers);
    form->addRow(outlook);
    form->addRow(buttons);

    PigRunRequest request = offered;
    const auto follow = [&] {
        request.pig.program = pig.program->text().trimmed();
        request.pig.mode = pig.chosenMode();
        const QString typed = folder->text().trimmed();
        const bool isBesideScript = request.isLocal() && !typed.isEmpty() && !typed.contains("://");
        request.outputFolder = isBesideScript ? QDir(request.pig.folder()).absoluteFilePath(typed) : typed;
        request.fileStorers = storers->text().replace(',', ' ').split(' ', Qt::SkipEmptyParts);
        const RedirectedScript script = redirected(request);
        outlook->setPlainText(outlookText(script, warningsFor(request.pig)));
        run->setEnabled(script.refusals.isEmpty() && !request.pig.program.isEmpty());
    };
    for (const QLineEdit* field : {pig.program, folder, storers})
        QObject::connect(field, &QLineEdit::textChanged, &dialog, follow);
    QObject::connect(pig.mode, &QComboBox::currentIndexChanged, &dialog, follow);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    follow();
    return dialog.exec() == QDialog::Accepted ? std::optional(request) : std::nullopt;
}

} // namespace pigscope
