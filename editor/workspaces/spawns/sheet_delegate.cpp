#include "core/model/collections.h"
#include "core/model/property_editing.h"
#include "editor/charts/summary_charts.h"
#include "editor/framework/document.h"
#include "editor/widgets/string_conversion.h"
#include "editor/widgets/style.h"
#include "editor/workspaces/spawns/sheet_grid.h"

#include <QComboBox>
#include <QLineEdit>
#include <QPainter>

namespace warren {

void SheetDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
    const QVariant probability = index.data(SheetModel::probabilityRole);
    if (!probability.isValid())
        return QStyledItemDelegate::paint(painter, option, index);
    const QRect barRect = getPercentageRect(option.rect);
    const QVariant background =
        option.state & QStyle::State_Selected ? colours::selected : index.data(Qt::BackgroundRole);
    painter->fillRect(option.rect, background.isValid() ? background.value<QColor>() : colours::panel);
    QStyleOptionViewItem numberOption = option;
    numberOption.rect.setRight(barRect.left() - 1);
    QStyledItemDelegate::paint(painter, numberOption, index);

    painter->save();
    painter->fillRect(barRect, colours::canvas);
    painter->fillRect(
        QRect(barRect.topLeft(), QSize(qRound(barRect.width() * probability.toDouble()), barRect.height())),
        colours::accent.darker(190));
    painter->setPen(probability.toDouble() > 0 ? colours::text : colours::faint);
    painter->drawText(barRect.adjusted(0, 0, -3, 0), Qt::AlignRight | Qt::AlignVCenter,
                      formatPercentLabel(probability.toDouble()));
    painter->restore();
}

QWidget* SheetDelegate::createEditor(QWidget* parent, const QStyleOptionViewItem& option,
                                     const QModelIndex& index) const {
    const auto& model = static_cast<const SheetModel&>(*index.model());
    const SheetModel::Cell cell = model.getCell(index);
    if (cell.column.field != SheetField::EntryTarget && cell.column.field != SheetField::Kind)
        return QStyledItemDelegate::createEditor(parent, option, index);

    QStringList choices{"enemy", "item"};
    if (cell.column.field == SheetField::EntryTarget) {
        const Project& project = model.getDocument().getProject();
        choices = toQStringList(getIds(project, collections::entities)) << "nothing";
        QStringList tables = toQStringList(getIds(project, collections::tables));
        tables.removeAt(cell.row.item);
        for (const QString& table : tables)
            choices << "table: " + table;
    }
    auto* combo = new QComboBox(parent);
    combo->setEditable(true);
    combo->setInsertPolicy(QComboBox::NoInsert);
    combo->addItems(choices);
    auto* self = const_cast<SheetDelegate*>(this);
    connect(combo, &QComboBox::activated, self, [self, combo] { Q_EMIT self->commitData(combo); });
    return combo;
}

} // namespace warren
