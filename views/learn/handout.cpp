#include "views/learn/handout.h"

#include "core/base/output_guard.h"
#include "core/base/wording.h"
#include "core/inspect/sharing.h"
#include "core/learn/judge.h"
#include "core/learn/markdown.h"
#include "views/export/export.h"
#include "views/learn/prose.h"
#include "views/shuffle/shuffle_still.h"

#include <QAbstractTextDocumentLayout>
#include <QBuffer>
#include <QFileInfo>
#include <QPainter>
#include <QPdfWriter>
#include <QTextBlock>

namespace pigscope {
namespace {

constexpr qreal handoutWidth = 660;
constexpr qreal highestPicture = 430;

class HandoutWriter {
public:
    HandoutWriter(const Lesson& lesson, const LayoutHelper& helper, const std::atomic<bool>* cancel)
        : m_helper(helper), m_cancel(cancel),
          m_text(phrase("# %1\n\n%2\n\n", markdown::escaped(lesson.title), lesson.summary)) {}

    Result<void> add(const LessonStep& step) {
        return stage(step.scene, m_cancel).and_then([&](const Staging& staging) {
            const bool isNewSample = std::exchange(m_sample, step.scene.sample.text) != step.scene.sample.text;
            // What goes on about the sample of a question would give its answer away.
            m_followsQuestion = step.prediction || (m_followsQuestion && !isNewSample);
            QString& part = m_followsQuestion && !step.prediction && !step.challenge ? m_answers : m_text;
            return append(part, headingOf(step) + step.text + "\n\n", staging).and_then([&] {
                if (staging.inspection.isScript && isNewSample)
                    part += markdown::fenced(m_sample);
                return step.prediction                       ? addQuestion(step, staging)
                       : step.challenge                      ? addChallenge(step, staging)
                       : step.scene.tab == SceneTab::Shuffle ? addShuffle(part, step, staging)
                                                             : addPicture(part, staging, staging.comparison);
            });
        });
    }

    /// Pictures go in by `embed`, which gives the name that the document is to know each by.
    std::unique_ptr<Prose> finish(const std::function<QString(Prose&, const QImage&)>& embed) const {
        auto prose = std::make_unique<Prose>(
            m_text + (m_answers.isEmpty() ? "" : "\n\n# Answers\n\n" + m_answers), sansFont(13));
        for (QTextBlock block = prose->begin().next(); block.isValid(); block = block.next()) {
            QTextBlockFormat format = block.blockFormat();
            if (format.headingLevel() == 1)
                format.setPageBreakPolicy(QTextFormat::PageBreak_AlwaysBefore);
            QTextCursor(block).setBlockFormat(format);
        }
        for (const auto& [mark, picture] : m_pictures) {
            QTextCursor cursor = prose->find(mark);
            const QSizeF natural = picture.size() / 2;
            const QSizeF size =
                natural.scaled(natural.boundedTo({handoutWidth, highestPicture}), Qt::KeepAspectRatio);
            QTextImageFormat format;
            format.setName(embed(*prose, picture));
            format.setWidth(size.width());
            format.setHeight(size.height());
            QTextBlockFormat tight = cursor.blockFormat();
            tight.setLineHeight(100, QTextBlockFormat::ProportionalHeight);
            cursor.setBlockFormat(tight);
            cursor.insertImage(format);
        }
        return prose;
    }

private:
    static Result<void> append(QString& to, const QString& text, const Staging& staging) {
        return staging.filledIn(text).map([&](const QString& filled) { to += filled; });
    }

    static QString headingOf(const LessonStep& step) {
        return "\n\n## " + markdown::escaped(step.heading) + "\n\n";
    }

    Result<void> addChallenge(const LessonStep& step, const Staging& staging) {
        return addPicture(m_text, staging, staging.comparison).and_then([&] {
            return append(m_answers, headingOf(step) + step.afterwards, staging);
        });
    }

    Result<void> addShuffle(QString& to, const LessonStep& step, const Staging& staging) {
        const std::optional<StageId> traced = stageToTrace(staging.comparison);
        if (!traced)
            return {};
        const RunOptions options{.data = {QFileInfo(step.scene.sample.name).path()},
                                 .trace = ShuffleTraceRequest{*traced, {}, aHandfulOfRows},
                                 .cancel = m_cancel};
        return runStep(staging.comparison, options).map([&](const StepRun& run) {
            if (run.before.trace)
                place(to, stillOf(filmOf(run, staging.comparison)));
        });
    }

    Result<void> addQuestion(const LessonStep& step, const Staging& staging) {
        const Plan& before = staging.comparison.before;
        return questionFor(step.prediction.value(), staging).and_then([&](const Question& question) {
            m_text += "**" + markdown::escaped(question.text) + "**";
            for (QString choice : question.choices)
                m_text += "\u2003 ○\u00a0" + markdown::escaped(choice.replace(' ', QChar::Nbsp));
            const QString answer =
                headingOf(step) + phrase("**%1**\n\n", markdown::escaped(listed(question.rightAnswers)));
            return addPicture(m_text, staging, {nullptr, before, before})
                .and_then([&] { return append(m_answers, answer + step.afterwards, staging); })
                .and_then([&] {
                    return staging.comparison.hasAfter() ? addPicture(m_answers, staging, staging.comparison)
                                                         : Result<void>();
                });
        });
    }

    Result<void> addPicture(QString& to, const Staging& staging, const Comparison& comparison) {
        const ExportRequest request{.format = ExportFormat::Png,
                                    .steps = {comparison},
                                    .scale = 2,
                                    .source = staging.inspection.source,
                                    .layoutHelper = m_helper};
        return runExport(request, [this](qsizetype, qsizetype) { return !m_cancel || !*m_cancel; })
            .map([&](const Exported& exported) { place(to, exported.image); });
    }

    /// Each picture is printed once.
    void place(QString& to, const QImage& image) {
        if (std::ranges::count(m_pictures, image, &std::pair<QString, QImage>::second) > 0)
            return;
        m_pictures.emplace_back(phrase("⟦picture %1⟧", m_pictures.size()), image);
        to += "\n\n" + m_pictures.last().first + "\n\n";
    }

    const LayoutHelper& m_helper;
    const std::atomic<bool>* m_cancel;
    QString m_text;
    QString m_answers;
    QString m_sample;
    bool m_followsQuestion = false;
    QList<std::pair<QString, QImage>> m_pictures;
};

QByteArray htmlHandout(const HandoutWriter& writer, const QString& title) {
    const std::unique_ptr<Prose> prose = writer.finish([](Prose&, const QImage& picture) {
        QBuffer png;
        picture.save(&png, "PNG");
        return "data:image/png;base64," + QString::fromLatin1(png.data().toBase64());
    });
    prose->setMetaInformation(QTextDocument::DocumentTitle, title);
    return prose->toHtml()
        .replace("</style>",
                 phrase("body { max-width: %1px; margin: 2em auto; }\n</style>", qRound(handoutWidth)))
        .toUtf8();
}

QByteArray pdfHandout(const HandoutWriter& writer, const QString& title) {
    const std::unique_ptr<Prose> prose = writer.finish([](Prose& document, const QImage& picture) {
        QString name = phrase("picture:%1", picture.cacheKey());
        document.addResource(QTextDocument::ImageResource, QUrl(name), picture);
        return name;
    });
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter pdf(&buffer);
    pdf.setTitle(title);
    pdf.setResolution(96);
    pdf.setPageMargins({17, 15, 17, 15}, QPageLayout::Millimeter);
    constexpr int footer = 28;
    const int height = pdf.height() - footer;
    prose->setPageSize(QSizeF(pdf.width(), height));
    QPainter painter(&pdf);
    painter.setFont(sansFont(11));
    painter.setPen(Theme::light().mutedText);
    for (int page = 0; page < prose->pageCount(); ++page) {
        if (page > 0)
            pdf.newPage();
        painter.drawText(QRect(0, height, pdf.width(), footer), Qt::AlignRight | Qt::AlignBottom,
                         phrase("%1 · %2 of %3", title, page + 1, prose->pageCount()));
        QAbstractTextDocumentLayout::PaintContext context;
        context.palette.setColor(QPalette::Text, Theme::light().text);
        context.clip = QRectF(0, page * height, pdf.width(), height);
        painter.save();
        painter.translate(0, -context.clip.top());
        painter.setClipRect(context.clip);
        prose->documentLayout()->draw(&painter, context);
        painter.restore();
    }
    painter.end();
    return buffer.data();
}

QStringList inputsOf(const Lesson& lesson) {
    QStringList files = {lesson.path};
    for (const LessonStep& step : lesson.steps) {
        const Scene& scene = step.scene;
        if (files.contains(scene.sample.name))
            continue;
        const Result<Inspection> inspection = inspect(scene.sample, scene.options);
        files << (inspection ? inputsOf(*inspection, scene.options) : QStringList{scene.sample.name});
    }
    return files;
}

} // namespace

Result<void> writeHandout(const Lesson& lesson, const QString& path, const LayoutHelper& helper,
                          const std::atomic<bool>* cancel) {
    const QString ending = QFileInfo(path).suffix().toLower();
    if (ending != "html" && ending != "pdf")
        return failure({path}, "the name of a handout must end in .html or .pdf");
    HandoutWriter writer(lesson, helper, cancel);
    if (const Result<void> spared = checkSparesInputs(path, inputsOf(lesson)); !spared)
        return spared;
    for (LessonStep step : lesson.steps) {
        step.scene.sample = maskedSource(step.scene.sample);
        if (const Result<void> added = writer.add(step); !added)
            return failure(step.source, added.error().toString());
    }
    return writeFile(path, (ending == "pdf" ? pdfHandout : htmlHandout)(writer, lesson.title));
}

} // namespace pigscope
