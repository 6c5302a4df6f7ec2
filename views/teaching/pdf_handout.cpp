#include "core/base/wording.h"
#include "views/picture/pane_painter.h"
#include "views/style/text_wrap.h"
#include "views/teaching/slices.h"

#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>

namespace pigscope::handout {
namespace {

struct Sheet {
    QString footer;
    QList<Slice> slices;
};

void paintFooter(QPainter& painter, const QString& title, const QString& number, QSizeF room) {
    const QFont font = sansFont(10);
    const QPointF left(0, room.height() + 30);
    const QColor colour = Theme::light().mutedText;
    paintText(painter, left, QFontMetricsF(font).elidedText(title, Qt::ElideMiddle, room.width() - 90), font,
              colour);
    paintText(painter, left + QPointF(room.width() - textWidth(number, font), 0), number, font, colour);
}

} // namespace

QByteArray pdfOf(const Handout& handout, Paper paper) {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter pdf(&buffer);
    pdf.setCreator("Pigscope");
    pdf.setTitle(handout.title());
    pdf.setResolution(96);
    pdf.setPageLayout(
        {QPageSize(paper == Paper::A4 ? QPageSize::A4 : QPageSize::Letter), QPageLayout::Portrait, {}});
    const QRectF room = QRectF(0, 0, pdf.width(), pdf.height()).marginsRemoved({68, 58, 68, 76});

    QList<Sheet> sheets;
    for (const Part& part : handout.parts) {
        const QString footer = sheets.isEmpty() ? part.title : handout.title() + " · " + part.title;
        for (const QList<Slice>& slices : pagesOf(slicesOf(part, room.size()), room.height()))
            sheets << Sheet{footer, slices};
    }
    QPainter painter(&pdf);
    painter.setRenderHint(QPainter::Antialiasing);
    for (qsizetype page = 0; page < sheets.size(); ++page) {
        if (page > 0)
            pdf.newPage();
        QPointF corner = room.topLeft();
        for (const Slice& slice : std::as_const(sheets[page].slices)) {
            painter.setTransform(QTransform::fromTranslate(corner.x(), corner.y() + slice.spaceAbove));
            slice.paint(painter);
            corner.ry() += slice.spaceAbove + slice.height;
        }
        painter.setTransform(QTransform::fromTranslate(room.left(), room.top()));
        paintFooter(painter, sheets[page].footer, phrase("%1 of %2", page + 1, sheets.size()), room.size());
    }
    painter.end();
    return buffer.data();
}

} // namespace pigscope::handout
