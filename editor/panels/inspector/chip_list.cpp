#include "editor/panels/inspector/fields.h"
#include "editor/widgets/name_picker.h"

#include <QLineEdit>
#include <QMouseEvent>
#include <QPainter>

namespace warren {
namespace {

/// A wrapping row of labelled chips, each with a remove button.
class ChipList : public QWidget {
public:
    std::function<void(const QString&)> onRemove;

    void setLabels(const QStringList& labels) {
        labels_ = labels;
        layOutChips();
    }

protected:
    void resizeEvent(QResizeEvent*) override { layOutChips(); }

    void paintEvent(QPaintEvent*) override {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        for (int index = 0; index < labels_.size(); ++index) {
            const QRect chipRect = chipRects_[index];
            painter.setPen(Qt::NoPen);
            painter.setBrush(colours::selected);
            painter.drawRoundedRect(chipRect, 10, 10);
            painter.setPen(colours::text);
            const QRect textRect = chipRect.adjusted(8, 0, -18, 0);
            painter.drawText(textRect, Qt::AlignVCenter,
                             fontMetrics().elidedText(labels_[index], Qt::ElideRight, textRect.width()));
            getIcon("close", colours::muted).paint(&painter, getCloseButtonRect(chipRect).adjusted(3, 4, -5, -4));
        }
    }

    void mousePressEvent(QMouseEvent* event) override {
        for (int index = 0; index < labels_.size(); ++index)
            if (getCloseButtonRect(chipRects_[index]).contains(event->pos()))
                return onRemove(QString(labels_[index]));
    }

private:
    static QRect getCloseButtonRect(const QRect& chipRect) { return {chipRect.right() - 19, chipRect.top(), 20, 20}; }

    void layOutChips() {
        chipRects_.clear();
        QPoint position;
        for (const QString& label : labels_) {
            const int chipWidth = std::min(fontMetrics().horizontalAdvance(label) + 28, width());
            if (position.x() + chipWidth > width())
                position = {0, position.y() + 23};
            chipRects_ << QRect(position, QSize(chipWidth, 20));
            position.rx() += chipWidth + 3;
        }
        setFixedHeight(labels_.isEmpty() ? 0 : position.y() + 23);
        update();
    }

    QStringList labels_;
    QList<QRect> chipRects_;
};

using StringList = std::vector<std::string>;

StringList getStringList(const ValueRef& ref) {
    return ref ? *static_cast<const StringList*>(ref.value) : StringList();
}

} // namespace

QWidget* makeStringListField(PropertyForm& form, const FieldBinding& binding) {
    auto* chips = new ChipList;
    chips->setObjectName(binding.getObjectName() + ".chips");
    chips->onRemove = [&form, binding](const QString& value) {
        const QString label = Tr::tr("Remove from %1").arg(binding.getLowerCaseLabel());
        form.editTargets(label, binding.path, [&value](Project& project, const PropertyPath& listPath) {
            const StringList values = getStringList(resolvePath(project, listPath));
            if (const auto found = std::ranges::find(values, value.toStdString()); found != values.end())
                removeValue(project, listPath / static_cast<std::size_t>(found - values.begin()));
        });
    };
    form.addRefreshHandler(
        [&form, binding, chips] { chips->setLabels(toQStringList(getStringList(form.findValue(binding.path)))); });

    const auto getUnusedNames = [&form, binding] {
        StringList names = form.findSuggestions(binding).value_or(FieldSuggestions{}).names;
        for (const std::string& used : getStringList(form.findValue(binding.path)))
            std::erase(names, used);
        return toQStringList(names);
    };
    const auto addValue = [&form, binding](const QString& value) {
        const QString label = Tr::tr("Add to %1").arg(binding.getLowerCaseLabel());
        form.editTargets(label, binding.path, [&value](Project& project, const PropertyPath& listPath) {
            const StringList values = getStringList(resolvePath(project, listPath));
            if (!std::ranges::contains(values, value.toStdString()))
                insertValue(project, listPath / values.size(), toJsonLiteral(value));
        });
    };
    auto* picker = new NamePicker(binding.field->referencedList.empty() || binding.field->allowsUnknownId,
                                  getUnusedNames, addValue);
    picker->setObjectName(binding.getObjectName());
    picker->setPlaceholder(Tr::tr("Add…"));

    auto* container = new QWidget;
    layOutVertically(*container, {chips, picker});
    return container;
}

} // namespace warren
