#pragma once

#include "core/example/example_data.h"

#include <QObject>

namespace pigscope {

class Document;
class Workspace;

/// Of these folders, the first in which most of the plan's LOADs find their files, if that is more than find
/// them in `data`. It looks at the disk.
std::optional<QString> betterFolder(const Plan& plan, const DataSource& data, const QStringList& folders);

/// Which data a tab runs on: the Data button and its menu.
class DataChoice : public QObject {
    Q_OBJECT

public:
    explicit DataChoice(Workspace& workspace);

    /// "./sample", "example rows".
    [[nodiscard]] QString text() const;
    /// "./sample + 2 files".
    [[nodiscard]] QString filesText(const DataSource& data) const;
    /// Where a run may look for what is missing. Nowhere, once a folder has been named.
    [[nodiscard]] QStringList foldersToTry() const;
    /// A relative path that the user has typed is in the data's folder, or else beside the script.
    [[nodiscard]] QString located(const QString& typed) const;
    void adoptFound(const QString& folder);
    void askForFolder();
    /// Those of the last run, for the menu to offer saving.
    void setExamples(const std::optional<ExampleData>& examples) { m_examples = examples; }

signals:
    void filesRequested();

private:
    [[nodiscard]] QString ownFolder() const;
    [[nodiscard]] QString nameOf(const QString& folder) const;
    void showText();
    void showMenu();
    void useFolder(const QString& folder);
    void saveExamples();

    Workspace& m_workspace;
    Document& m_document;
    /// The folder that a run found for itself, and may leave again.
    QString m_found;
    std::optional<ExampleData> m_examples;
};

} // namespace pigscope
