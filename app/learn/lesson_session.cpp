#include "app/learn/lesson_session.h"

#include "app/learn/scenery.h"
#include "app/window/main_window.h"
#include "core/base/line_ends.h"
#include "core/base/wording.h"
#include "views/learn/challenge_card.h"
#include "views/learn/lesson_panel.h"
#include "views/learn/question_card.h"
#include "views/panels/banner.h"
#include "views/shuffle/shuffle_player.h"
#include "views/sidebar/sidebar.h"
#include "views/style/application_style.h"

#include <QLabel>
#include <QPushButton>

namespace pigscope {
namespace {

Goal runsAtAll(const Diagnostic& error) {
    const QString line = error.location.line > 0 ? phrase(" at line %1", error.location.line) : QString();
    return {false, phrase("It does not run%1: %2", line, inWindowWords(error.message))};
}

} // namespace

LessonSession::LessonSession(MainWindow& window, Preferences& preferences)
    : m_window(window), m_preferences(preferences) {}

LessonProgress& LessonSession::progress() {
    return m_sitting.lesson.path.isEmpty() ? m_scratch : m_preferences.lessons[m_sitting.lesson.path];
}

void LessonSession::start(const Sitting& sitting) {
    const LessonProgress earlier = m_preferences.lessons.value(sitting.lesson.path);
    goTo(sitting,
         earlier.isSolved ? 0 : std::clamp<qsizetype>(earlier.step, 0, sitting.lesson.steps.size() - 1),
         [this] { m_answers.clear(); });
}

void LessonSession::page(int by) {
    if (by > 0 && m_question)
        answer(std::nullopt);
    else if (m_step + by >= 0 && m_step + by < m_sitting.lesson.steps.size())
        turn(by);
}

void LessonSession::turn(int by) {
    const QList<LessonStep>& steps = m_sitting.lesson.steps;
    if (m_step + by < steps.size()) {
        return goTo(m_sitting, std::max<qsizetype>(m_step + by, 0), [this] {
            progress().step = static_cast<int>(m_step);
            emit progressed();
        });
    }
    if (std::ranges::none_of(steps, [](const LessonStep& each) { return each.challenge.has_value(); })) {
        progress().isSolved = true;
        emit progressed();
    }
    emit finished();
}

void LessonSession::goTo(const Sitting& sitting, qsizetype index, const std::function<void()>& arrived) {
    m_preparing.start(
        [next = sitting.lesson.steps[index]](JobControl& control) {
            return pageOf(next, &control.cancelled).map([&](const LessonPage& page) {
                InspectOptions everyEngine = next.scene.options;
                everyEngine.engine.reset();
                return Prepared{page,
                                inspect(next.scene.sample, everyEngine).value_or(page.staging.inspection)};
            });
        },
        [this, sitting, index, arrived](const Result<Prepared>& prepared) {
            if (!prepared) {
                emit failed(prepared.error());
            } else if (!m_tab || m_tab->mayClose()) {
                m_sitting = sitting;
                m_step = index;
                arrived();
                show(*prepared);
            }
            emit busyChanged();
        });
    emit busyChanged();
}

void LessonSession::show(const Prepared& prepared) {
    m_judging.cancel();
    m_page = prepared.page;
    const qsizetype steps = m_sitting.lesson.steps.size();
    m_panel = new LessonPanel({m_sitting.name, m_step, steps, m_step + 1 < steps ? "Next" : m_sitting.onward},
                              step().heading, prepared.page.text);
    // These may delete the panel, which must first be out of its click.
    connect(m_panel, &LessonPanel::turned, this, &LessonSession::turn, Qt::QueuedConnection);
    connect(m_panel, &LessonPanel::closeRequested, this, &LessonSession::close, Qt::QueuedConnection);
    connect(m_panel, &LessonPanel::glossaryRequested, this, [this] { showGlossary(&m_window); });
    setUpTab(prepared.everyEngine);
    if (prepared.page.question) {
        setUpQuestion();
    } else {
        showScene(*m_tab, step().scene, prepared.page.staging);
        offerLinks();
    }
    followEdits();
    if (step().challenge)
        setUpChallenge();
    m_panel->setFocus();
}

void LessonSession::setUpTab(const Inspection& everyEngine) {
    const Scene& scene = step().scene;
    const Staging& staging = m_page.value().staging;
    Workspace* last = m_tab;
    m_tab = m_window.addWorkspace({scene.sample,
                                   {},
                                   scene.options,
                                   everyEngine,
                                   staging.inspection.isScript,
                                   Bookmark::at(staging.trace(), staging.position)},
                                  TabRole::Lesson);
    m_tab->panels().sidebar->setLesson(m_panel);
    if (last)
        m_window.removeWorkspace(last);
}

void LessonSession::setUpQuestion() {
    m_question = new QuestionCard(m_page.value().question.value(), m_page.value().text);
    connect(m_question, &QuestionCard::answered, this, [this](const QString& given) { answer(given); });
    m_panel->addTask(m_question);
    if (step().scene.pass && !step().prediction.value().showsScene) {
        // Else the picture seems to answer that nothing changes.
        QLabel* note = paragraphLabel("The picture shows the plan before the rule.", TextRole::Muted);
        note->setObjectName("beforeTheRule");
        note->setAlignment(Qt::AlignHCenter);
        m_panel->addFigure(note);
        connect(m_question, &TaskCard::grew, note, &QWidget::hide);
    }
    m_panel->setCanGoOn(false);
    showQuestionScene(*m_tab, step(), m_page.value().staging);
    if (m_answers.contains(m_step))
        answer(m_answers.value(m_step));
}

void LessonSession::answer(const std::optional<QString>& given) {
    m_answers[m_step] = given;
    std::exchange(m_question, nullptr)->showAnswer(given);
    m_panel->setAfterwards(m_page.value().afterwards);
    if (!step().prediction.value().showsScene)
        showScene(*m_tab, step().scene, m_page.value().staging);
    playerOf(*m_tab)->revealOutcome();
    offerLinks();
    m_panel->setCanGoOn(true);
    m_panel->setFocus();
}

void LessonSession::offerLinks() {
    const Scene& scene = step().scene;
    const auto offerList = [this](const QString& text, const QString& name, Sidebar::List list) {
        connect(m_panel->addLink(text, name), &QPushButton::clicked, m_tab, [this, list] {
            Sidebar* sidebar = m_tab->panels().sidebar;
            sidebar->uncover(m_panel);
            sidebar->showList(list);
            sidebar->setFocus();
        });
    };
    if (scene.cue.fault != ShuffleFault::None) {
        connect(m_panel->addLink("Break it and watch ›", "watchBroken"), &QPushButton::clicked, m_tab,
                [this] { playBrokenShuffle(*m_tab, step().scene, m_page.value().staging); });
    } else if (scene.tab == SceneTab::Problems) {
        offerList("Open Problems ›", "lessonProblems", Sidebar::List::Problems);
    } else if (scene.pass && scene.tab != SceneTab::Shuffle) {
        offerList("See the rule's reasons ›", "lessonPasses", Sidebar::List::Passes);
    }
}

void LessonSession::followEdits() {
    // A fix that is applied one step early goes along into the challenge.
    const qsizetype keeper = step().challenge ? m_step : m_step + 1;
    const LessonStep challenge = m_sitting.lesson.steps.value(keeper);
    const bool isAttempt = challenge.challenge && challenge.scene.sample.name == step().scene.sample.name;
    Document& document = m_tab->document();
    connect(&document, &Document::textChanged, m_panel, [this, keeper, isAttempt, &document] {
        // The log is of the sample, and would blame a mended script for its faults.
        if (const Scene& scene = step().scene; scene.options.summary) {
            const bool isSample = document.source().text == withLineFeeds(scene.sample.text);
            document.changeOptions([&](InspectOptions& options) {
                options.summary = isSample ? scene.options.summary : std::nullopt;
            });
        }
        if (!isAttempt)
            return;
        // The lesson keeps the attempt, so there is never anything unsaved to ask about.
        progress().attempt = document.source().text;
        progress().attemptStep = static_cast<int>(keeper);
        emit progressed();
        document.setFileText(document.source());
    });
}

void LessonSession::setUpChallenge() {
    Document& document = m_tab->document();
    auto* card = new ChallengeCard(m_page.value().hint, document.source().text,
                                   withLineFeeds(step().challenge.value().solution));
    m_panel->addTask(card);
    connect(card, &ChallengeCard::checkRequested, this, [this, card] { check(card); });
    connect(card, &ChallengeCard::scriptWanted, &document, &Document::setText);
    connect(&document, &Document::textChanged, card, [this, card] {
        // The verdict, and one that is on its way, are of another text.
        m_judging.cancel();
        card->showGoals({});
        m_panel->setAfterwards({});
    });
    // The lesson may have gained or lost a step since the attempt was made.
    const LessonProgress earlier = progress();
    if (!earlier.attempt.isEmpty() &&
        (earlier.attemptStep == m_step || !m_sitting.lesson.steps.value(earlier.attemptStep).challenge))
        document.setText(earlier.attempt);
}

void LessonSession::check(ChallengeCard* card) {
    m_judging.start(
        [current = step(), script = m_tab->document().source().text](JobControl& control) {
            return judgeChallenge(current.challenge.value(), current.scene, script, &control.cancelled);
        },
        [this, shown = QPointer(card)](const Result<QList<Goal>>& judged) {
            emit busyChanged();
            if (!shown)
                return;
            const QList<Goal> goals = judged ? *judged : QList{runsAtAll(judged.error())};
            const bool isSolved = std::ranges::all_of(goals, &Goal::isMet);
            shown->showGoals(goals);
            m_panel->setAfterwards(isSolved ? "**Solved.** " + m_page.value().afterwards : QString());
            progress().isSolved = progress().isSolved || isSolved;
            emit progressed();
        });
    emit busyChanged();
}

void LessonSession::close() {
    if (!m_tab || !m_tab->mayClose())
        return;
    cancel();
    m_window.removeWorkspace(m_tab);
    emit closed();
}

void LessonSession::cancel() {
    m_preparing.cancel();
    m_judging.cancel();
    emit busyChanged();
}

} // namespace pigscope
