#include "tests/support/random_script.h"

#include "core/base/wording.h"
#include "tests/support/script_grammar.h"

namespace pigscope::test {
namespace {

const QStringList inputMarks = {"@a", "@b", "@c"};

QString oneStatementOnEachLine(QString text) {
    int depth = 0;
    for (qsizetype at = 0; at + 1 < text.size(); ++at) {
        depth += static_cast<int>(text[at] == '{') - static_cast<int>(text[at] == '}');
        if (depth == 0 && text[at] == ';')
            text[at + 1] = '\n';
    }
    return text + '\n';
}

QString statementsOf(QString form, qsizetype number, const QList<qsizetype>& inputs) {
    for (qsizetype place = 0; place < inputs.size(); ++place) {
        QString name = phrase("r%1", inputs[place]);
        // Pig takes no alias twice in one statement.
        if (inputs.indexOf(inputs[place]) < place) {
            form.prepend(phrase("@tcopy%1 = FOREACH %2 GENERATE *; ", place, name));
            name = phrase("@tcopy%1", place);
        }
        form.replace(inputMarks[place], name);
    }
    return oneStatementOnEachLine(
        form.replace("@out", phrase("r%1", number)).replace("@t", phrase("t%1", number)));
}

} // namespace

RandomScript::RandomScript(quint32 seed) {
    constexpr double mostRows = 400;
    QRandomGenerator random(seed);
    m_tables = randomTables(random);

    QList<double> rows;
    const auto add = [&](const ScriptForm& form) {
        const auto count = static_cast<int>(rows.size());
        QList<qsizetype> inputs;
        for (const QString& mark : inputMarks) {
            // The first is mostly the latest, so that chains grow.
            if (form.text.contains(mark))
                inputs << (inputs.isEmpty() && random.bounded(4) > 0 ? count - 1 : random.bounded(count));
        }
        double estimate = form.rows(rows.value(inputs.value(0)), rows.value(inputs.value(1)));
        if (inputs.size() > 2)
            estimate = form.rows(estimate, rows[inputs[2]]);
        if (estimate <= mostRows) {
            m_steps << Step{form.text, inputs};
            rows << estimate;
        }
    };
    for (int left = random.bounded(2, 4); left > 0; --left)
        add(randomLoad(random));
    for (const qsizetype size = rows.size() + random.bounded(2, 7); rows.size() < size;)
        add(randomTransformation(random));

    m_steps << Step{
        random.bounded(6) == 0 ? randomSortedStore(random) : randomStore(random), {rows.size() - 1}, true};
    for (int left = random.bounded(-1, 3); left > 0; --left)
        m_steps << Step{randomStore(random), {random.bounded(1, static_cast<int>(rows.size()))}, true};
}

QString RandomScript::text() const {
    const QList<qsizetype> live = liveSteps();
    QString text;
    for (const qsizetype step : live) {
        QList<qsizetype> inputs = m_steps[step].inputs;
        for (qsizetype& input : inputs)
            input = live.indexOf(input);
        text += statementsOf(m_steps[step].form, live.indexOf(step), inputs);
    }
    return text;
}

QMap<QString, QString> RandomScript::tables() const {
    const QString script = text();
    QMap<QString, QString> used;
    for (const auto& [path, lines] : m_tables.asKeyValueRange()) {
        if (script.contains(path))
            used[path] = lines.isEmpty() ? QString() : lines.join('\n') + '\n';
    }
    return used;
}

QList<RandomScript::Smaller> RandomScript::withFewerSteps() const {
    QList<qsizetype> live = liveSteps();
    std::reverse(live.begin(), live.end());
    const bool hasSeveralStores = std::ranges::count(m_steps, true, &Step::isStore) > 1;
    const QString plainStore = "STORE @a INTO 'out/@out';";
    const QString plainLoad = "@out = LOAD 'data/web.tsv' AS (k:int, s:chararray, v:long);";

    QList<Smaller> smaller;
    for (const qsizetype index : std::as_const(live)) {
        const Step& step = m_steps[index];
        const auto replaceWith = [&](const char* change, const Step& other) {
            smaller << Smaller{phrase(change, index), *this};
            smaller.last().script.m_steps[index] = other;
        };
        if (step.isStore) {
            if (hasSeveralStores)
                replaceWith("no store %1", {});
            if (step.form.count(';') > 1)
                replaceWith("a plain store %1", {plainStore, step.inputs, true});
            continue;
        }
        for (const qsizetype input : step.inputs)
            smaller << Smaller{phrase("%1 for %2", input, index), bypassing(index, input)};
        if (step.form.count(';') > 1 || !step.inputs.isEmpty())
            replaceWith("a plain load %1", {plainLoad});
    }
    return smaller;
}

QList<RandomScript::Smaller> RandomScript::withFewerRows() const {
    QList<Smaller> smaller;
    for (const QString& path : tables().keys()) {
        const QStringList lines = m_tables[path];
        if (lines.size() < 2)
            continue;
        for (const QStringList& half : {lines.first(lines.size() / 2), lines.sliced(lines.size() / 2)}) {
            smaller << Smaller{path + half.join('\n'), *this};
            smaller.last().script.m_tables[path] = half;
        }
    }
    return smaller;
}

QList<qsizetype> RandomScript::liveSteps() const {
    QList<qsizetype> live;
    QList<qsizetype> needed;
    for (qsizetype step = m_steps.size() - 1; step >= 0; --step) {
        if (m_steps[step].isStore || needed.contains(step)) {
            live.prepend(step);
            needed << m_steps[step].inputs;
        }
    }
    return live;
}

RandomScript RandomScript::bypassing(qsizetype step, qsizetype input) const {
    RandomScript result = *this;
    for (Step& reader : result.m_steps)
        std::replace(reader.inputs.begin(), reader.inputs.end(), step, input);
    return result;
}

} // namespace pigscope::test
