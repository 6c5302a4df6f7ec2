#pragma once

#include "views/export/figure_file.h"

#include <variant>

/// A lesson for paper, before it is set as PDF or HTML.
namespace pigscope::handout {

struct Heading {
    /// The step's number, which ties an answer to its question. 0 is none.
    qsizetype number = 0;
    QString text;
};

struct Text {
    QString markdown;
    bool isSmall = false;
};

struct Script {
    QString title;
    QString text;
};

/// What stands out from the text, on a tint.
struct Callout {
    enum class Kind { Question, Answer, Finding };

    Kind kind = Kind::Question;
    QString label;
    QString markdown;
    QStringList choices;
    /// A line to write on.
    bool hasBlank = false;
};

/// One picture in a frame. The drawing's description is its alternative text.
struct Plate {
    QString title;
    Drawing drawing;
};

struct Illustration {
    /// Side by side where they can then be read.
    QList<Plate> plates;
    /// "Figure 2".
    QString label;
    /// What it shows, so that the pictures are not needed.
    QString caption;
};

using Block = std::variant<Heading, Text, Script, Callout, Illustration>;

/// It begins a page, so that it can be handed out or held back.
struct Part {
    QString title;
    QString lead;
    QList<Block> blocks;
};

struct Handout {
    /// The first is the lesson itself, and has its title.
    QList<Part> parts;

    [[nodiscard]] const QString& title() const { return parts.first().title; }
};

enum class Paper { A4, Letter };

/// What printers hold in the user's country.
Paper localPaper();

/// Pictures are vectors, and no page break cuts one, or a line of text.
QByteArray pdfOf(const Handout& handout, Paper paper);
QString htmlOf(const Handout& handout, Paper paper);

} // namespace pigscope::handout
