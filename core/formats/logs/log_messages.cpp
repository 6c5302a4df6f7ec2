#include "core/formats/logs/log_messages.h"

#include <QRegularExpression>

namespace pigscope::logs {
namespace {

/// Enough for every stage of a large run to fail.
constexpr qsizetype mostErrorsKept = 2000;
constexpr qsizetype longestErrorKept = 8000;

void readSpills(const QString& text, Spills& spills) {
    static const QRegularExpression counter(
        R"((?:PROACTIVE_SPILL_COUNT_(BAGS|RECS)|SPILLABLE_MEMORY_MANAGER_SPILL_COUNT)=(\d{1,18})\b)");
    for (const QRegularExpressionMatch& match : counter.globalMatch(text)) {
        const QString kind = match.captured(1);
        (kind == "BAGS"   ? spills.bags
         : kind == "RECS" ? spills.records
                          : spills.forced) = match.captured(2).toLongLong();
    }
}

/// Pig gives -1 as the line of an operator that it added or merged.
QList<AliasLine> aliasLinesIn(const QString& text) {
    static const QRegularExpression place(R"(([\w-]++)\[(\d{1,9}),)");
    QList<AliasLine> lines;
    QSet<QString> seen;
    for (const QRegularExpressionMatch& match : place.globalMatch(text)) {
        if (!seen.contains(match.captured()) && match.captured(1) != "null")
            lines << AliasLine{match.captured(1), match.captured(2).toInt()};
        seen << match.captured();
    }
    return lines;
}

} // namespace

bool MessageReader::take(const QString& content, int line, bool beginsMessage) {
    struct Cue {
        /// `¶` is where a message begins: after the logger's name, or with `-brief` at the start of the line.
        Cue(const char* text, void (MessageReader::*reader)(const Match&))
            : pattern(QString::fromUtf8(text).replace(u'¶', QString("(?<=^|- |: )"))), read(reader) {}

        QRegularExpression pattern;
        void (MessageReader::*read)(const Match&);
    };
    using Self = MessageReader;
    static const QList<Cue> cues = {
        {"¶Apache Pig version ", &Self::readStart},
        {"¶Pig script completed in ", &Self::readEnd},
        {"^(grunt>|Pig Stack Trace)", &Self::readPrompt},
        {R"(¶(Picked (?:TEZ|MAPREDUCE|LOCAL)|Tez staging directory|MR plan size))", &Self::readEngine},
        {"¶Pig features used in the script", &Self::readLaunch},
        {R"((?:(Tez|MapReduce)Launcher\s*+[-:] )?HadoopJobId: (job_\w+))", &Self::readJob},
        {R"(¶For vertex - ([^\s:]+):)", &Self::readVertex},
        {"¶(Processing aliases|[Dd]etailed locations|Pig features in the vertex):?(.*)",
         &Self::readDescription},
        {R"(¶(?:[Jj]ob (job_\w+) (has failed!|killed)|Received kill signal))", &Self::readFate},
        {R"((?:^|Launcher\s++- |Launcher: )(Success!$|Failed!$|Some (?:jobs|tasks) have failed!))",
         &Self::readStatus},
        {"¶(?:Unable to get job counters|Detected Local mode)", &Self::readLostCounters},
        {R"(¶Records written : (\d{1,18})$)", &Self::readRecordsWritten},
        {R"((^|(?:Grunt|GruntParser|PigStats|Main|PigServer)\s*+[-:] )(ERROR(?: \d+)?:(?: .*|$)))",
         &Self::readError},
        {R"(LocalJobRunner\s*+[-:] (job_\w+)$|¶(?:Backend error message[\w ]*+$|Cannot submit DAG))",
         &Self::readErrorTitle},
        {R"(Vertex (failed|killed), vertexName=([^\s,]+), (.*))", &Self::readVertexError},
        {R"(^java\.lang\.Exception: .*)", &Self::readLocalError},
        {R"(¶Submitting DAG (\S+))", &Self::readDagName},
        {R"(DAG Status: status=(SUCCEEDED|FAILED|KILLED|ERROR)\b(.*))", &Self::readDagStatus},
        {R"(Event:TASK_FINISHED\]: vertexName=([^\s,]+), taskId=(\w+),.*? timeTaken=(\d{1,18}), status=SUCCEEDED(.*))",
         &Self::readTezTask},
        {R"(Final Counters for attempt_(\w+?)_([mr]_\d+)_\d)", &Self::readTaskCounters},
        {R"((?<!, )\b(?:PROACTIVE_SPILL|SPILLABLE_MEMORY)_\w++=\d++$)", &Self::readSpillCounter},
        {R"((?<![\w.])TaskCounter_scope_(\d+)_OUTPUT_scope_(\d+)$)", &Self::readOutputCounters},
    };
    // Nearly all lines are noise, and one search tells so.
    static const QRegularExpression anyCue(
        "Pig [vsfS]|^java|grunt>|Picked |Tez stag|MR plan|JobId: |vertex|Processing al|iled loc|ob job_|kill "
        "sig|ss!|ed!|"
        R"(job counters|Local mode|s written|ERROR(?: \d+)?:|job_\w++$|end error| DAG|DAG St|Final Co|_SPILL_C|_OUTPUT_s)");

    m_line = line;
    bool isUsed = m_sequel && (beginsMessage || continueMessage(content));
    if (beginsMessage)
        m_sequel.reset();
    if (!content.contains(anyCue))
        return isUsed;
    for (const Cue& cue : cues) {
        if (const Match match = cue.pattern.match(content); match.hasMatch()) {
            (this->*cue.read)(match);
            isUsed = true;
        }
    }
    return isUsed;
}

bool MessageReader::continueMessage(const QString& content) {
    static const QRegularExpression output(R"(\bOUTPUT_(RECORDS|BYTES)=(\d{1,18})$)");
    const Sequel sequel = m_sequel.value_or(Sequel());
    if (sequel.isError && !m_batches.last().errors.isEmpty()) {
        LoggedError& error = m_batches.last().errors.last();
        // Some messages have their point on the line after a colon.
        if ((error.text.isEmpty() || error.text.endsWith(':')) && !content.startsWith("---") &&
            !content.startsWith("Details at"))
            error.text = (error.text + ' ' + content).left(longestErrorKept);
        else if (content.startsWith("Caused by: "))
            error.rootCause = content.left(longestErrorKept);
        else if (content.startsWith(']'))
            m_sequel.reset();
        else
            return false;
        return true;
    }
    if (sequel.sender.isEmpty())
        return false;
    if (!content.contains('=')) {
        m_sequel.reset();
    } else if (const Match match = output.match(content); match.hasMatch()) {
        Volume& sent = stage(sequel.sender).run.sent[StageId(sequel.receiver)];
        (match.captured(1) == "RECORDS" ? sent.records : sent.bytes) = match.captured(2).toLongLong();
    }
    return true;
}

LoggedStage& MessageReader::stage(const QString& id) {
    return m_batches.last().stages[StageId(id)];
}

LoggedStage& MessageReader::announce(const QString& id) {
    LoggedBatch& batch = m_batches.running(m_line);
    batch.beginsRun = std::exchange(m_hasExited, false) || batch.beginsRun;
    batch.isLaunched = m_isPigs = true;
    m_announced = StageId(id);
    LoggedStage& found = batch.stages[m_announced];
    if (found.run.source.line == 0) {
        found.run.source.line = m_line;
        batch.announced << m_announced;
    }
    return found;
}

void MessageReader::addError(const QString& id, const QString& text) {
    LoggedBatch& batch =
        m_batches.last().status == RunStatus::Success ? m_batches.begin(m_line) : m_batches.last();
    if (batch.errors.size() >= mostErrorsKept)
        return;
    batch.errors << LoggedError{StageId(id), text.left(longestErrorKept), {}, m_line};
    m_sequel = Sequel{.isError = true};
}

void MessageReader::readStart(const Match&) {
    LoggedBatch& batch = m_batches.begin(m_line);
    batch.beginsRun = m_isPigs = true;
    batch.isInteractive = batch.isLaunched = m_hasExited = false;
}

void MessageReader::readEnd(const Match&) {
    m_hasExited = m_isPigs = true;
}

void MessageReader::readPrompt(const Match& match) {
    m_isPigs = true;
    m_batches.last().isInteractive = match.captured(1) == "grunt>";
    m_sequel.reset();
}

void MessageReader::readEngine(const Match& match) {
    LoggedBatch& batch =
        match.captured(1).startsWith("Picked") ? m_batches.begin(m_line) : m_batches.running(m_line);
    batch.engine = match.captured(1).contains("tez", Qt::CaseInsensitive) ? Engine::Tez : Engine::MapReduce;
    m_isPigs = true;
}

void MessageReader::readLaunch(const Match&) {
    LoggedBatch& batch = m_batches.begin(m_line);
    batch.beginsRun = std::exchange(m_hasExited, false) || batch.beginsRun;
    batch.isLaunched = m_isPigs = true;
}

/// Tez's launcher calls its whole session a job.
void MessageReader::readJob(const Match& match) {
    const QString logger = match.captured(1);
    LoggedBatch& batch = m_batches.running(m_line);
    if (logger == "Tez" || (logger.isEmpty() && batch.engine == Engine::Tez)) {
        batch.engine = Engine::Tez;
        batch.isLaunched = true;
    } else {
        batch.engine = Engine::MapReduce;
        announce(match.captured(2));
    }
}

void MessageReader::readVertex(const Match& match) {
    announce(match.captured(1));
    m_batches.last().engine = Engine::Tez;
}

void MessageReader::readDescription(const Match& match) {
    if (!m_batches.last().stages.contains(m_announced))
        return;
    StageRun& run = stage(m_announced.text()).run;
    if (match.captured(1).endsWith("locations"))
        run.lines = aliasLinesIn(match.captured(2));
    else
        (match.captured(1).endsWith("aliases") ? run.aliases : run.features) =
            match.captured(2).trimmed().split(',', Qt::SkipEmptyParts);
}

void MessageReader::readFate(const Match& match) {
    if (m_batches.last().hasEnded())
        return;
    if (match.captured(1).isEmpty()) {
        addError({}, "Pig was told to stop, and killed its jobs");
        return;
    }
    announce(match.captured(1)).run.failure = match.captured(2) == "killed" ? "KILLED" : "FAILED";
    m_batches.last().engine = m_batches.last().engine.value_or(Engine::MapReduce);
}

/// The summary says it above its tables, and the launcher again below them.
void MessageReader::readStatus(const Match& match) {
    const RunStatus status = match.captured(1) == "Success!"  ? RunStatus::Success
                             : match.captured(1) == "Failed!" ? RunStatus::Failed
                                                              : RunStatus::Partial;
    LoggedBatch& batch = m_batches.last();
    const bool isPastTables = !batch.summary.isEmpty() && batch.summary.last().part != Part::Versions;
    if (match.capturedStart(1) == 0 && isPastTables && batch.status != status)
        m_batches.begin(m_line).status = status;
    else if (!batch.status &&
             (match.capturedStart(1) > 0 || batch.announced.isEmpty() || !batch.summary.isEmpty()))
        batch.status = status;
}

void MessageReader::readLostCounters(const Match&) {
    m_batches.running(m_line).lostCounters = true;
}

void MessageReader::readRecordsWritten(const Match& match) {
    m_batches.last().recordsWritten = match.captured(1).toLongLong();
}

void MessageReader::readError(const Match& match) {
    if (m_isPigs || match.capturedLength(1) > 0)
        addError({}, match.captured(2));
}

void MessageReader::readErrorTitle(const Match& match) {
    m_batches.running(m_line);
    addError(match.captured(1), {});
}

/// With `-brief`, nothing marks the line above it as the local runner's.
void MessageReader::readLocalError(const Match& match) {
    if (!(m_sequel && m_sequel->isError) && !m_batches.last().hasEnded() &&
        !m_batches.last().announced.isEmpty())
        addError({}, match.captured());
}

void MessageReader::readVertexError(const Match& match) {
    if (m_batches.last().status == RunStatus::Success)
        m_batches.begin(m_line);
    m_batches.last().engine = Engine::Tez;
    StageRun& run = stage(match.captured(2)).run;
    if (run.failure.isEmpty())
        addError(match.captured(2), match.captured(3));
    run.failure = match.captured(1).toUpper();
}

void MessageReader::readDagName(const Match& match) {
    m_dag = match.captured(1);
}

void MessageReader::readDagStatus(const Match& match) {
    static const QRegularExpression diagnostics(
        "diagnostics=(?!Vertex )(.*?)(?:, (?:counters|memoryUsedByAM)=|$)");
    LoggedBatch& batch = m_batches.running(m_line);
    batch.engine = Engine::Tez;
    batch.isLaunched = true;
    readSpills(match.captured(2), batch.dagSpills[m_dag]);
    if (const Match why = diagnostics.match(match.captured(2)); match.captured(1) != "SUCCEEDED" && !m_sequel)
        addError({}, why.capturedLength(1) > 0 ? why.captured(1) : "DAG did not succeed");
}

void MessageReader::readTezTask(const Match& match) {
    LoggedStage& vertex = stage(match.captured(1));
    vertex.taskMilliseconds[match.captured(2)] = match.captured(3).toLongLong();
    readSpills(match.captured(4), vertex.taskSpills[match.captured(2)]);
}

void MessageReader::readTaskCounters(const Match& match) {
    m_sequel = Sequel{.job = "job_" + match.captured(1), .task = match.captured(2)};
}

/// Without a task above it, it is one of the counters that Tez lists when a DAG ends.
void MessageReader::readSpillCounter(const Match& match) {
    if (m_sequel && !m_sequel->job.isEmpty())
        readSpills(match.captured(), stage(m_sequel->job).taskSpills[m_sequel->task]);
    else
        readSpills(match.captured(), m_batches.running(m_line).dagSpills[m_dag]);
}

void MessageReader::readOutputCounters(const Match& match) {
    m_sequel = Sequel{.sender = "scope-" + match.captured(1), .receiver = "scope-" + match.captured(2)};
}

} // namespace pigscope::logs
