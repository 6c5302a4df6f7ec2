// `explain -xml` gives each operator's class, id and alias, and the files. It omits types, columns, functions,
// constants and FLATTEN, and mixes an operator's nested plans with its inputs.

#include "core/base/wording.h"
#include "core/describe/spelling.h"
#include "core/facts/hidden_parts.h"
#include "core/facts/recovery/implied_facts.h"
#include "core/formats/pasted_text.h"
#include "core/formats/plan_forms.h"
#include "core/formats/text/operator_line.h"
#include "core/formats/text/stage_blocks.h"

#include <QXmlStreamReader>

namespace pigscope {
namespace {

const QString xmlStart = "<mapReducePlan>";
const QString xmlEnd = "</mapReducePlan>";

/// The classes that are not the `pigClass` of their kind.
const QHash<QString, OperatorKind>& rowClasses() {
    using namespace ops;
    static const QHash<QString, OperatorKind> kinds = {
        {"POOptimizedForEach", ForEach{}},
        {"POStream", Stream{"?"}},
        {"POFRJoin", Join{JoinMethod::Replicated}},
        {"POSkewedJoin", Join{JoinMethod::Skewed}},
        {"POMergeJoin", Join{JoinMethod::Merge}},
        {"POMergeCogroup", Join{JoinMethod::MergeCogroup}},
        {"POCounter", Rank{RankPhase::Counter}},
        {"POPartitionRearrange", Rearrange{.mode = RearrangeMode::Partition}},
        // Before Pig 0.13
        {"POCombinerPackage", Package{.packager = Packager::Combiner}},
        {"POJoinPackage", Package{.packager = Packager::Join}},
        {"POPackageLite", Package{.packager = Packager::Lite}},
        {"POMultiQueryPackage", Package{.packager = Packager::MultiQuery}},
    };
    return kinds;
}

/// What stands only in a nested plan.
const QHash<QString, OperatorKind>& expressionClasses() {
    using namespace ops;
    using enum BinaryOperator;
    static const QHash<QString, OperatorKind> kinds = {
        {"PORelationToExprProject", Project{.fromRelation = true}},
        {"ConstantExpression", Unknown{hiddenConstant}},
        {"Add", Binary{Add}},
        {"Subtract", Binary{Subtract}},
        {"Multiply", Binary{Multiply}},
        {"Divide", Binary{Divide}},
        {"Mod", Binary{Mod}},
        {"EqualToExpr", Binary{Equal}},
        {"NotEqualToExpr", Binary{NotEqual}},
        {"LessThanExpr", Binary{Less}},
        {"LTOrEqualToExpr", Binary{LessOrEqual}},
        {"GreaterThanExpr", Binary{Greater}},
        {"GTOrEqualToExpr", Binary{GreaterOrEqual}},
        {"PORegexp", Binary{Matches}},
        {"POAnd", Binary{And}},
        {"POOr", Binary{Or}},
        {"PONot", Unary{UnaryOperator::Not}},
        {"PONegative", Unary{UnaryOperator::Negative}},
        {"POIsNull", Unary{UnaryOperator::IsNull}},
    };
    return kinds;
}

std::optional<ops::Packager> packagerNamed(QStringView name) {
    for (int index = 0; index <= static_cast<int>(ops::Packager::Bloom); ++index) {
        if (const auto packager = static_cast<ops::Packager>(index); spelling(packager) == name)
            return packager;
    }
    return std::nullopt;
}

struct XmlOperator {
    Operator op;
    bool isExpression = false;
};

/// The nested plans come first, so the question is where the inputs begin.
bool isInputOf(const Operator& parent, const XmlOperator& child, bool isLast, bool inExpression) {
    if (parent.hasBranches()) {
        const Operator& op = child.op;
        return isLast && !op.is<ops::Store>() && !op.is<ops::Rearrange>() && !op.hasBranches();
    }
    const bool hasPlans = parent.is<ops::Sort>() || parent.is<ops::Filter>() || parent.is<ops::ForEach>();
    return (isLast || !hasPlans) && (inExpression || !child.isExpression);
}

class XmlPlanReader {
public:
    XmlPlanReader(const QString& text, QString file, int firstLine)
        : m_xml(text), m_file(std::move(file)), m_firstLine(firstLine) {}

    Result<Plan> read() {
        Plan plan(Engine::MapReduce);
        plan.setContext({.optimizedByPig = true});
        m_xml.readNextStartElement();
        while (m_xml.readNextStartElement()) {
            const Stage job = readJob();
            if (const Result<void> added = m_xml.hasError() ? Result<void>() : explain::addStage(plan, job);
                !added)
                return tl::make_unexpected(added.error());
        }
        if (m_xml.error() == QXmlStreamReader::PrematureEndOfDocumentError)
            return failure(here(), "the XML is cut short: it ends before " + xmlEnd);
        if (m_xml.hasError())
            return failure(here(), m_xml.error() == QXmlStreamReader::CustomError
                                       ? m_xml.errorString()
                                       : "the XML is damaged: " + m_xml.errorString());
        if (plan.stages().isEmpty())
            return failure(here(), "the XML holds no MapReduce job");
        explain::linkJobs(plan);
        return plan;
    }

private:
    [[nodiscard]] SourceLocation here() const {
        return {m_file, m_firstLine + static_cast<int>(m_xml.lineNumber()) - 1};
    }

    QString scope() {
        bool isNumber = false;
        const uint number = m_xml.attributes().value("scope").toUInt(&isNumber);
        if (!isNumber)
            m_xml.raiseError(phrase("<%1> has no scope number", oneLine(m_xml.name().toString())));
        return "scope-" + toText(number);
    }

    Stage readJob() {
        Stage job{.id = StageId(scope()), .kind = StageKind::Job, .source = here()};
        const QHash<QString, Pipeline*> phases = {
            {"map", &job.map}, {"combine", &job.combiner.plan}, {"reduce", &job.body}};
        while (m_xml.readNextStartElement()) {
            if (Pipeline* phase = phases.value(m_xml.name().toString())) {
                while (m_xml.readNextStartElement())
                    *phase << readOperator(1, false).op;
            } else if (m_xml.name() == u"nativeMapReduce") {
                job.nativeJob = "Native MapReduce - jar " + m_xml.readElementText().simplified();
            } else {
                m_xml.raiseError(phrase("<%1> is no part of a job", oneLine(m_xml.name().toString())));
            }
        }
        if (!m_xml.hasError() && job.map.isEmpty() && job.nativeJob.isEmpty())
            m_xml.raiseError(phrase("job %1 has no map plan", job.id));
        // Only a global sort has this package.
        const Operator* package = packageOf(job);
        job.globalSort = package && package->isPackage(ops::Packager::Lite);
        return job;
    }

    XmlOperator readOperator(int depth, bool underExpression) {
        const QString name = m_xml.name().toString();
        const OperatorKind kind = explain::kindOfPigClass(name).value_or(
            expressionClasses().value(name, rowClasses().value(name, ops::Unknown{name})));
        const bool isExpression = expressionClasses().contains(name) ||
                                  aboutOf(kind).role == ops::Role::Expression ||
                                  aboutOf(kind).role == ops::Role::InBlock;
        Operator op{.kind = kind, .id = OperatorId(scope()), .source = here()};
        if (depth > maxOperatorDepth)
            m_xml.raiseError(nestedTooDeep({}).value().message);
        QList<XmlOperator> children;
        while (!m_xml.hasError() && m_xml.readNextStartElement()) {
            if (!readDetail(op))
                children << readOperator(depth + 1, underExpression || isExpression);
        }
        for (const XmlOperator& child : std::as_const(children)) {
            const bool isLast = &child == &children.constLast();
            (isInputOf(op, child, isLast, underExpression || isExpression) ? op.inputs : op.nested) << child.op;
        }
        return {op, isExpression};
    }

    bool readDetail(Operator& op) {
        const QString name = m_xml.name().toString();
        auto* package = op.as<ops::Package>();
        if (name == "alias") {
            op.alias = m_xml.readElementText();
        } else if (auto* load = op.as<ops::Load>(); load && name == "loadFile") {
            load->path = m_xml.readElementText();
        } else if (auto* store = op.as<ops::Store>(); store && name == "storeFile") {
            store->path = m_xml.readElementText();
        } else if (package || name == "isTmpLoad" || name == "isTmpStore") {
            if (package && package->packager == ops::Packager::Plain)
                package->packager = packagerNamed(name).value_or(ops::Packager::Plain);
            m_xml.skipCurrentElement();
        } else {
            return false;
        }
        return true;
    }

    QXmlStreamReader m_xml;
    QString m_file;
    int m_firstLine;
};

QList<FoundPlan> findXmlPlans(const QString& text) {
    QList<FoundPlan> plans;
    int number = 0;
    for (const QStringView line :
         text.contains(xmlStart) ? text.tokenize(u'\n').toContainer() : QList<QStringView>()) {
        ++number;
        if (const QStringView content = contentOf(line);
            content.startsWith('<') && content.contains(xmlStart)) {
            if (!plans.isEmpty())
                plans.last().lastLine = number - 1;
            plans << FoundPlan{Engine::MapReduce, number};
        }
        if (!plans.isEmpty())
            plans.last().stages += line.count(u"<mapReduceNode");
    }
    return plans;
}

Result<ReadPlan> readXmlPlan(const SourceText& source) {
    const QString text = bareLines(source.text);
    constexpr qsizetype mostTagsOfOperator = 8;
    if (text.count(u" scope=") > maxPlanOperators || text.count('<') > mostTagsOfOperator * maxPlanOperators)
        return tooManyOperators({source.name});
    const qsizetype start = std::max<qsizetype>(text.indexOf(xmlStart), 0);
    return XmlPlanReader(text.sliced(start), source.name, lineAt(text, start))
        .read()
        .and_then([](const Plan& plan) { return completed(plan); });
}

} // namespace

const PlanForm& explainXmlForm() {
    static const PlanForm form{"explain -xml", findXmlPlans, readXmlPlan};
    return form;
}

} // namespace pigscope
