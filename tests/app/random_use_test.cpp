#include "app/window/status_bar.h"
#include "core/formats/plan_text_writer.h"
#include "tests/driver/random_user.h"
#include "tests/support/fixtures.h"
#include "tests/support/test_registry.h"
#include "views/canvas/comparison_view.h"
#include "views/sidebar/opening_list.h"
#include "views/sidebar/problems_panel.h"
#include "views/text/source_panel.h"

#include <QDesktopServices>
#include <QTabWidget>
#include <QTest>

namespace pigscope::test {

/// `PIGSCOPE_SEEDS=200` tries more seeds, and `randomUse:17` then tries one of them.
class RandomUseTest : public QObject {
    Q_OBJECT

    struct Past {
        QString firstText;
        /// From then on its problems rest on data.
        bool hasRun = false;
    };

    QByteArray m_searchPath = qgetenv("PATH");
    QString m_workingFolder = QDir::currentPath();
    QHash<const QObject*, Past> m_tabs;
    QStringList m_moves;
    bool m_hasCancelled = false;

    static inline QtMessageHandler testHandler = nullptr;

    /// The platform for tests says what it lacks, which is no fault of the window's.
    static void handleMessage(QtMsgType type, const QMessageLogContext& context, const QString& message) {
        if (!message.startsWith("This plugin does not support"))
            testHandler(type, context, message);
    }

    /// Copies of the samples with their data, and a script with its log.
    static QStringList filesFor(const WindowDriver& user) {
        for (const QFileInfo& data : QDir(sourcePath("samples/data")).entryInfoList(QDir::Files))
            user.file("work/data/" + data.fileName(), fileText(data.filePath()));
        QStringList files;
        for (const QString name : {"samples/scripts/city-report.pig", "samples/scripts/join-streams.pig",
                                   "samples/scripts/union-group.pig", "samples/scripts/group-size.pig",
                                   "samples/scripts/join-filter-between.pig", "samples/scripts/order-top.pig",
                                   "samples/union-limit.txt", "samples/join-streams.txt",
                                   "tests/logs/mr-cluster.pig", "tests/logs/mr-cluster.log"})
            files << user.file("work/" + QFileInfo(name).fileName(), sourceText(name));
        return files;
    }

    void followTabsOf(MainWindow& window, const QObject& whileAlive) {
        connect(window.findChild<StatusBar*>(), &StatusBar::cancelRequested, this,
                [this] { m_hasCancelled = true; });
        connect(window.findChild<QTabWidget*>("documents"), &QTabWidget::currentChanged, &whileAlive,
                [this, &window] {
                    Workspace* tab = window.current();
                    if (!tab || m_tabs.contains(tab))
                        return;
                    m_tabs[tab] = {tab->document().source().text};
                    connect(tab, &Workspace::runStarted, this, [this, tab] { m_tabs[tab].hasRun = true; });
                    connect(tab, &QObject::destroyed, this, [this, tab] { m_tabs.remove(tab); });
                });
    }

    static QStringList problemsOf(const Workspace& tab) {
        QStringList problems;
        for (const ListRow& row : tab.panels().problems->findChild<OpeningList*>()->rows())
            problems << row.title;
        return problems;
    }

    static QString plansOf(const Comparison& shown) {
        return writePlanText(shown.before) + writePlanText(shown.after);
    }

    /// No late answer of a worker may have left the picture of another plan.
    static void checkPicture(Workspace& tab) {
        const Comparison& shown = tab.stepper().comparison();
        const Picture& picture = tab.panels().view->state().picture;
        for (const Side side : bothSides) {
            for (const Box& box : picture.panes[side].boxes)
                QVERIFY2(shown.before.find(box.id) || shown.after.find(box.id), qPrintable(toText(box.id)));
        }
        for (const Stage* stage : (picture.hasAfter ? shown.before : Plan(Engine::Tez)).stages())
            QVERIFY2(picture.panes.before.boxOf(stage->id), qPrintable(toText(stage->id)));
    }

    void checkAgainstFreshTab(const WindowDriver& user, Workspace& tab) const {
        const Document& document = tab.document();
        QCOMPARE(tab.panels().source->text(), document.source().text);
        const Result<Inspection> inspection = inspect(document.source(), document.options());
        QCOMPARE(document.error().has_value(), !inspection);
        if (!inspection)
            return;
        checkPicture(tab);
        user.choose("showProblems");
        const QStringList problems = problemsOf(tab);
        user.choose("showPasses");
        const QString plans = plansOf(tab.stepper().comparison());
        checkPicture(tab);

        Workspace* fresh = user.window().addWorkspace(
            {document.source(), {}, document.options(), inspection, document.isScript()});
        fresh->stepper().setEngine(tab.stepper().engine());
        user.choose("showProblems");
        if (!m_tabs[&tab].hasRun)
            QCOMPARE(problems, problemsOf(*fresh));
        user.choose("showPasses");
        fresh->stepper().goTo(tab.stepper().position());
        user.settle();
        if (!tab.stepper().other())
            QCOMPARE(plans, plansOf(fresh->stepper().comparison()));
        user.window().removeWorkspace(fresh);
    }

    void checkUndo(const WindowDriver& user, Workspace& tab) const {
        const QString edited = tab.document().source().text;
        const QAction* undo = user.window().findChild<QAction*>("undo");
        int steps = 0;
        for (; undo->isEnabled(); ++steps)
            user.window().findChild<QAction*>("undo")->trigger();
        user.settle();
        QCOMPARE(tab.document().source().text, m_tabs[&tab].firstText);
        for (; steps > 0; --steps)
            user.window().findChild<QAction*>("redo")->trigger();
        user.settle();
        QCOMPARE(tab.document().source().text, edited);
    }

    void checkTab(const WindowDriver& user, Workspace& tab) const {
        auto* tabs = user.window().findChild<QTabWidget*>("documents");
        tabs->setCurrentWidget(&tab);
        // What was cancelled rightly stays undone.
        if (m_hasCancelled)
            tab.document().inspectAgain();
        user.settle();
        if (tab.role() != TabRole::Document)
            return;
        checkAgainstFreshTab(user, tab);
        tabs->setCurrentWidget(&tab);
        checkUndo(user, tab);
    }

public slots:
    void refuseUrl(const QUrl& url) { qWarning() << "the window would open" << url; }

private slots:
    void init() {
        QTest::failOnWarning(QRegularExpression(".?"));
        testHandler = qInstallMessageHandler(handleMessage);
        qputenv("PATH", "/nonexistent");
        for (const char* scheme : {"http", "https", "file", "mailto"})
            QDesktopServices::setUrlHandler(scheme, this, "refuseUrl");
        m_hasCancelled = false;
    }

    void cleanup() {
        qInstallMessageHandler(testHandler);
        qputenv("PATH", m_searchPath);
        QDir::setCurrent(m_workingFolder);
        for (const char* scheme : {"http", "https", "file", "mailto"})
            QDesktopServices::unsetUrlHandler(scheme);
        if (QTest::currentTestFailed())
            qCritical().noquote() << "seed" << QTest::currentDataTag() << "made these moves:\n"
                                  << m_moves.join('\n');
    }

    void randomUse_data() {
        QTest::addColumn<quint32>("seed");
        for (int seed = 1; seed <= seedCount(2); ++seed)
            QTest::addRow("%d", seed) << static_cast<quint32>(seed);
    }

    void randomUse() {
        constexpr int moveCount = 100 / PIGSCOPE_SLOWDOWN;
        QFETCH(quint32, seed);
        const WindowDriver user;
        const QStringList files = filesFor(user);
        QDir::setCurrent(QFileInfo(files.first()).path());
        const QObject following;
        followTabsOf(user.window(), following);
        RandomUser hands(user, files, seed);
        user.window().openFile(files[seed % files.size()]);
        for (int move = 0; move < moveCount; ++move)
            hands.move();
        m_moves = hands.moves();
        hands.letGo();
        QTRY_VERIFY_WITH_TIMEOUT(!user.window().isBusy(), 60'000);

        for (const QPointer<Workspace> tab : user.window().findChildren<Workspace*>()) {
            if (tab && !QTest::currentTestFailed())
                checkTab(user, *tab);
        }

        // The window then goes while work is in flight.
        for (int move = 0; move < moveCount / 10; ++move)
            hands.move();
        hands.letGo();
        m_moves = hands.moves();
    }
};

PIGSCOPE_TEST(RandomUseTest)

} // namespace pigscope::test

#include "random_use_test.moc"
