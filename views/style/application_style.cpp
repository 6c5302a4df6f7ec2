#include "views/style/application_style.h"

#include <QApplication>
#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QRegularExpression>
#include <QScopedValueRollback>
#include <QScrollArea>
#include <QStyle>
#include <QTabBar>

namespace pigscope {
namespace {

constexpr auto styleSheetTemplate = R"(
QMenuBar, QMenu, QToolButton, QComboBox, QAbstractItemView, QHeaderView, QTabBar, QToolTip, QMessageBox {
    font-family: Inter, "Noto Sans", "DejaVu Sans"; font-size: 13px; }
QMainWindow::separator { background: @rule; width: 1px; height: 1px; }
QSplitter::handle { background: @rule; }
QMenuBar { background: @window; border-bottom: 1px solid @rule; padding: 2px 4px; }
QMenuBar::item { padding: 3px 8px; border-radius: 4px; }
QMenuBar::item:selected { background: @accentFill; }
QStatusBar { background: @window; border-top: 1px solid @rule; }
QStatusBar::item { border: none; }
QDialogButtonBox { dialogbuttonbox-buttons-have-icons: 0; }
QToolBar { background: @panel; border: none; border-bottom: 1px solid @rule; padding: 4px 8px; spacing: 6px; }
QToolButton, QPushButton, QComboBox, QLineEdit {
    background: @panel; border: 1px solid @rule; border-radius: 6px; padding: 4px 10px; min-height: 18px; }
QToolBar QToolButton { padding: 2px 9px; font-weight: 500; }
QFileDialog QToolButton { padding: 2px; }
#qt_toolbar_ext_button { border: none; padding: 0; }
QToolButton:hover, QPushButton:hover, QComboBox:hover { border-color: @outline; }
QToolButton:focus, QPushButton:focus, QComboBox:focus, QLineEdit:focus { border-color: @accentInk; }
QToolButton:checked { background: @accentFill; border-color: @accentInk; color: @accentInk; }
QToolButton:disabled, QPushButton:disabled { color: @outline; }
QComboBox { padding-right: 18px; }
QComboBox::drop-down { border: none; width: 22px; }
QComboBox::down-arrow { image: url(:/resources/icons/chevron-down.svg); width: 12px; height: 12px; }
QToolButton::menu-indicator { image: none; width: 0; }
QPushButton:default { background: @accentInk; border-color: @accentInk; color: @panel; }
QPushButton:default:focus { border-color: @text; }
QPushButton:flat { background: transparent; border-color: transparent; color: @accentInk; padding: 2px 6px; }
QPushButton:flat:hover, QPushButton:flat:focus { background: @accentFill; }
QListView, QTableView, QScrollArea, QPlainTextEdit, QTextEdit { border: none; outline: none; }
QHeaderView, QTableView { background: @panel; font-size: 12px; }
QHeaderView::section { background: @panel; color: @muted; border: none; padding: 1px 3px; }
QHeaderView::section:horizontal { border-bottom: 1px solid @rule; }
QHeaderView::section:vertical { padding: 0 6px 0 10px; }
QTableCornerButton::section { background: @panel; border: none; border-bottom: 1px solid @rule; }
QSlider::groove:horizontal { height: 4px; background: @rule; border-radius: 2px; }
QSlider::sub-page:horizontal { background: @accentInk; border-radius: 2px; }
QSlider::handle:horizontal { background: @accentInk; width: 14px; margin: -5px 0; border-radius: 7px; }
QSlider::handle:horizontal:focus { background: @text; }
QProgressBar { background: @rule; border: none; border-radius: 4px; }
QProgressBar::chunk { background: @accentInk; border-radius: 4px; }
QTabWidget::pane { border: none; border-top: 1px solid @rule; }
QTabBar::tab { color: @muted; background: transparent; padding: 6px 4px; margin-left: 12px;
    border-bottom: 2px solid transparent; }
QTabBar::tab:selected { color: @accentInk; border-bottom-color: @accentInk; }
QTabBar::tab:focus { background: @accentFill; }
QAbstractScrollArea::corner { border: none; }
#documents > QTabBar { background: @window; }
#documents > QTabBar::tab { margin: 0; padding: 6px 4px 6px 12px; border-right: 1px solid @rule; }
#documents > QTabBar::tab:selected { background: @panel; color: @text; }
QTabBar::close-button { image: url(:/resources/icons/close.svg); border-radius: 4px; }
QTabBar::close-button:hover { background: @greyFill; }
QFrame[strip="top"] { background: @window; border-bottom: 1px solid @rule; }
QPushButton[chip="true"] { background: @accentFill; border-radius: 10px; padding: 1px 9px; font-size: 12px; }
QPushButton[chip="true"]:focus, QPushButton[chip="true"]:hover { border-color: @accentInk; }
QPushButton[remedy="true"] { background: @panel; border-color: @rule; padding: 2px 8px; font-size: 12px; }
QPushButton[remedy="true"]:focus, QPushButton[remedy="true"]:hover { border-color: @accentInk; }
QCheckBox::indicator { width: 12px; height: 12px; border: 1px solid @outline; border-radius: 3px; }
QCheckBox::indicator:checked { background: @accentFill; border-color: @accentInk; image: url(:/resources/icons/tick.svg); }
QLineEdit[tone="red"] { border-color: @redInk; }
QLineEdit[tone="amber"] { border-color: @amberInk; background: @amberFill; }
#scriptError { background: @redFill; padding: 5px 12px; }
QScrollBar { background: transparent; }
QScrollBar:vertical { width: 10px; }
QScrollBar:horizontal { height: 10px; }
QScrollBar::handle { background: @rule; border-radius: 3px; margin: 2px; min-width: 24px; min-height: 24px; }
QScrollBar::handle:hover { background: @outline; }
QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }
QScrollBar::add-page, QScrollBar::sub-page { background: transparent; }
QToolTip { background: @panel; color: @text; border: 1px solid @outline; padding: 4px; }
QLabel[muted="true"] { color: @muted; }
QLabel[tone="amber"] { color: @amberInk; }
QLabel[tone="green"] { color: @greenInk; }
QLabel[tone="red"] { color: @redInk; }
QLabel[tone="grey"] { color: @muted; }
QTabBar[segments="true"], QFrame[segments="true"] { background: @greyFill; border-radius: 8px; }
QTabBar[segments="true"]::tab {
    margin: 2px; padding: 3px 14px; border: 1px solid transparent; border-radius: 6px; font-weight: 500;
}
QFrame[segments="true"] QToolButton { background: transparent; border-color: transparent; color: @muted; padding: 0 7px; }
#moves QToolButton { padding: 1px 0; font-size: 12px; }
QTabBar[segments="true"]::tab:selected, QFrame[segments="true"] QToolButton:checked {
    background: @raised; border: 1px solid @rule; color: @text;
}
QTabBar[segments="true"]::tab:disabled, QFrame[segments="true"] QToolButton:disabled { color: @outline; }
QTabBar[segments="true"]::tab:focus, QFrame[segments="true"] QToolButton:focus { border: 1px solid @accentInk; }
QToolButton[bare="true"] { background: transparent; border-color: transparent; padding: 1px 3px; }
QToolButton[bare="true"]:hover, QToolButton[bare="true"]:focus { background: @greyFill; }
QPushButton[primary="true"] { background: @accentInk; border-color: @accentInk; color: @panel; font-weight: 600; }
QPushButton[primary="true"]:focus, QPushButton[primary="true"]:hover { border-color: @text; }
QPushButton[primary="true"]:disabled { background: @rule; border-color: @rule; color: @muted; }
QPushButton[fold="true"], QPushButton[fold="quiet"] { text-align: left; padding: 1px 0; font-size: 12px; }
QPushButton[fold="quiet"] { color: @muted; padding-left: 20px; }
QFrame[diffLine="true"][tone="red"] { background: @redFill; }
QFrame[diffLine="true"][tone="green"] { background: @greenFill; }
#loggedCounters { background: @greyFill; border-radius: 6px; padding: 5px 6px; }
#rulePage { background: transparent; }
#presentationHint { background: @text; color: @panel; border-radius: 10px; padding: 8px 18px; }
#details { border-top: 1px solid @rule; }
#startSheet { background: @window; }
#course { background: @panel; border: 1px solid @rule; border-radius: 12px; }
QFrame[strip="foot"] { border-top: 1px solid @rule; }
#dropZone QPushButton, #learn { padding: 7px 18px; font-weight: 500; }
QPushButton[lesson] { border-radius: 13px; padding: 0; min-height: 24px; font-size: 11px; color: @muted; }
QPushButton[lesson="solved"] { background: @greenInk; border-color: @greenInk; color: @panel; }
QPushButton[lesson="next"] { border-color: @accentInk; color: @accentInk; }
#recent { text-align: left; }
#canvas, #beforePane, #afterPane { background: @canvas; }
#afterScript, #afterText, #parameters, #rows, #needs, #counters { border-left: 1px solid @rule; }
#banner { border-bottom: 1px solid @rule; background: @greyFill; }
#banner[tone="red"] { background: @redFill; }
#banner[tone="amber"] { background: @amberFill; }
)";

QString styleSheetOf(const Theme& theme) {
    QString sheet = styleSheetTemplate;
    const std::initializer_list<std::pair<const char*, QColor>> colours = {
        {"@window", theme.window},
        {"@panel", theme.panel},
        {"@text", theme.text},
        {"@muted", theme.mutedText},
        {"@rule", theme.rule},
        {"@outline", theme.outline},
        {"@accentInk", theme.accent.ink},
        {"@accentFill", theme.accent.fill},
        {"@amberInk", theme.amber.ink},
        {"@amberFill", theme.amber.fill},
        {"@greenInk", theme.green.ink},
        {"@greenFill", theme.green.fill},
        {"@raised", theme.panel.lightness() < 128 ? theme.outline.darker(130) : theme.panel},
        {"@redInk", theme.red.ink},
        {"@redFill", theme.red.fill},
        {"@greyFill", theme.grey.fill},
        {"@canvas", theme.canvas},
    };
    for (const auto& [name, colour] : colours)
        sheet.replace(name, colour.name());
    static const QRegularExpression fontSize(R"(font-size: (\d+)px)");
    QString scaled;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& size : fontSize.globalMatch(sheet)) {
        scaled += sheet.sliced(done, size.capturedStart(1) - done) +
                  QString::number(qRound(size.captured(1).toInt() * uiScale()));
        done = size.capturedEnd(1);
    }
    return scaled + sheet.sliced(done);
}

/// Enlarges the font that a widget was given, now and for each widget that is made later.
class FontScaler : public QObject {
public:
    using QObject::QObject;

    static void scale(QWidget* widget) {
        if (!widget->property(baseSize).isValid() && widget->testAttribute(Qt::WA_SetFont) &&
            widget->font().pixelSize() > 0)
            widget->setProperty(baseSize, widget->font().pixelSize());
        QFont font = widget->font();
        const int wanted = qRound(widget->property(baseSize).toInt() * uiScale());
        if (wanted > 0 && wanted != font.pixelSize()) {
            font.setPixelSize(wanted);
            widget->setFont(font);
        }
    }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override {
        // A style sheet puts a widget's first font back whenever it polishes the widget.
        const bool isUndone = event->type() == QEvent::FontChange && watched->property(baseSize).isValid();
        if ((event->type() == QEvent::Polish || isUndone) && watched->isWidgetType() && !m_isScaling) {
            const QScopedValueRollback guard(m_isScaling, true);
            scale(static_cast<QWidget*>(watched));
        }
        return false;
    }

private:
    static constexpr const char* baseSize = "basePixelSize";
    bool m_isScaling = false;
};

QPalette paletteOf(const Theme& theme) {
    QPalette palette(theme.panel, theme.panel);
    for (const auto role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::HighlightedText}) {
        palette.setColor(role, theme.text);
        palette.setColor(QPalette::Disabled, role, theme.outline);
    }
    palette.setColor(QPalette::Base, theme.panel);
    palette.setColor(QPalette::AlternateBase, theme.window);
    palette.setColor(QPalette::Highlight, theme.accent.fill);
    palette.setColor(QPalette::PlaceholderText, theme.mutedText);
    palette.setColor(QPalette::Link, theme.accent.ink);
    return palette;
}

QFont fontOf(TextRole role) {
    switch (role) {
    case TextRole::Body: return sansFont();
    case TextRole::Muted: return sansFont(12);
    case TextRole::Caption: return sansFont(11, QFont::DemiBold);
    case TextRole::Strong: return sansFont(13, QFont::DemiBold);
    case TextRole::Lead: return sansFont(14, QFont::DemiBold);
    case TextRole::Headline: return sansFont(15, QFont::Bold);
    case TextRole::Title: return sansFont(26, QFont::Bold);
    }
    Q_UNREACHABLE();
}

} // namespace

void applyTheme(const Theme& theme) {
    const QString sheet = styleSheetOf(theme);
    if (qApp->styleSheet() == sheet)
        return;
    if (qApp->styleSheet().isEmpty()) {
        QApplication::setStyle("Fusion");
        qApp->installEventFilter(new FontScaler(qApp));
    }
    // A style sheet copies the palette when it polishes a widget, so it goes and comes back around the change.
    qApp->setStyleSheet({});
    QApplication::setFont(sansFont(qRound(13 * uiScale())));
    QApplication::setPalette(paletteOf(theme));
    qApp->setStyleSheet(sheet);
    for (QWidget* widget : QApplication::allWidgets())
        FontScaler::scale(widget);
}

QLabel* plainLabel(const QString& text, TextRole role, QWidget* parent) {
    auto* label = new QLabel(parent);
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setFont(fontOf(role));
    label->setProperty("muted", role == TextRole::Muted || role == TextRole::Caption);
    return label;
}

QLabel* paragraphLabel(const QString& text, TextRole role, QWidget* parent) {
    QLabel* label = plainLabel(text, role, parent);
    label->setWordWrap(true);
    // Otherwise one long word, such as a path, would widen its panel.
    label->setMinimumWidth(1);
    return label;
}

QPushButton* linkButton(const QString& text, const QString& name) {
    auto* button = new QPushButton(withoutMnemonics(text));
    button->setObjectName(name);
    button->setFlat(true);
    button->setAutoDefault(true);
    button->setCursor(Qt::PointingHandCursor);
    return button;
}

QTabBar* segmentBar(const QStringList& titles) {
    auto* bar = new QTabBar;
    bar->setProperty("segments", true);
    bar->setDrawBase(false);
    bar->setUsesScrollButtons(false);
    bar->setAttribute(Qt::WA_StyledBackground);
    for (const QString& title : titles)
        bar->addTab(title);
    return bar;
}

QFrame* segmentFrame() {
    auto* frame = new QFrame;
    frame->setProperty("segments", true);
    auto* row = new QHBoxLayout(frame);
    row->setContentsMargins(2, 2, 2, 2);
    row->setSpacing(0);
    return frame;
}

void replacePage(QScrollArea* area, QWidget* page) {
    if (QWidget* old = area->takeWidget())
        old->deleteLater();
    area->setWidget(page);
}

void setTone(QWidget* widget, Tone tone) {
    const char* name = tone == Tone::Blocking                         ? "amber"
                       : tone == Tone::Removed || tone == Tone::Error ? "red"
                       : tone == Tone::Holds || tone == Tone::Added   ? "green"
                       : tone == Tone::Plain                          ? ""
                                                                      : "grey";
    widget->setProperty("tone", name);
    widget->style()->polish(widget);
}

QString plainToolTip(const QString& text) {
    return "<p style='white-space:pre-wrap'>" + text.toHtmlEscaped() + "</p>";
}

QString withoutMnemonics(QString text) {
    return text.replace('&', "&&");
}

} // namespace pigscope
