#include "editor/widgets/string_conversion.h"

#include "core/reflection/json_writing.h"

namespace warren {

QStringList toQStringList(const std::vector<std::string>& strings) {
    QStringList list;
    std::ranges::transform(strings, std::back_inserter(list), toQString);
    return list;
}

QString keyToLabel(std::string_view key) {
    const QString label = toQString(key).replace('_', ' ');
    return label.left(1).toUpper() + label.mid(1);
}

std::string toJsonLiteral(const QString& text) {
    return toJsonString(text.toStdString());
}

QString escapeAsRichText(const QString& plainText) {
    return "<span>" + plainText.toHtmlEscaped().replace('\n', "<br>") + "</span>";
}

} // namespace warren
