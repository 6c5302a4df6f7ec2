#pragma once

#include "core/exec/blockers.h"
#include "core/facts/omissions.h"
#include "core/latin/source/parameters.h"
#include "views/panels/remedy.h"

#include <QWidget>

class QGridLayout;
class QLineEdit;
class QScrollArea;

namespace pigscope {

class FlowLayout;
class LeadColumn;

/// All that a run lacks.
struct RunNeeds {
    QList<ScriptParameter> parameters;
    /// Those that find their files are listed too, so that they can be pointed elsewhere.
    QList<LoadResolution> loads;
    QList<Omission> facts;
    /// What no field can supply: functions, loaders and the like.
    QList<Blocker> others;
    /// The outputs that need none of it.
    QStringList runnable;

    [[nodiscard]] qsizetype count() const;
    /// Whether example data gets a run past any of it.
    [[nodiscard]] bool hasStandIns() const;
};

/// What the user has typed. An empty text takes back what was given before.
struct RunAnswers {
    ParameterValues parameters;
    /// By the LOAD's path.
    QMap<QString, QString> files;
    QList<Fact> facts;

    [[nodiscard]] bool isEmpty() const { return parameters.isEmpty() && files.isEmpty() && facts.isEmpty(); }
};

/// The one place where a run asks for what it lacks.
class NeedsPage : public QWidget {
    Q_OBJECT

public:
    explicit NeedsPage(QWidget* parent = nullptr);

    /// The first remedy is the likeliest way on.
    void setNeeds(const RunNeeds& needs, const DataSource& data, const QList<Remedy>& remedies);
    /// Those that have changed since they were last taken.
    RunAnswers takeAnswers() { return std::exchange(m_answers, {}); }
    /// How high it must be to show all without scrolling.
    [[nodiscard]] int wantedHeight() const;

signals:
    /// The user has answered a question, or pressed Enter in a field.
    void answered();

private:
    void addRow(const QString& title, const QString& detail, QWidget* ways);
    [[nodiscard]] QLineEdit* fieldNamed(const QString& name, const QString& spoken) const;
    void addParameter(const ScriptParameter& parameter);
    void addLoad(const LoadResolution& load, const DataSource& data);
    void addFact(const Omission& omission);

    RunAnswers m_answers;
    LeadColumn* m_lead;
    FlowLayout* m_remedies = nullptr;
    QScrollArea* m_list;
    QGridLayout* m_rows = nullptr;
};

} // namespace pigscope
