#pragma once

#include <QCoreApplication>

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

// Translation, and conversions between the core's UTF-8 strings and QString.
namespace warren {

/// `Tr::tr` translates the editor's text, in one context for member and free functions alike.
struct Tr {
    Q_DECLARE_TR_FUNCTIONS(Tr)
};

inline QString toQString(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}
inline QString pathToQString(const std::filesystem::path& path) {
    return QString::fromStdU16String(path.u16string());
}
inline std::filesystem::path toFilePath(const QString& text) {
    return text.toStdU16String();
}
QStringList toQStringList(const std::vector<std::string>& strings);

/// Translates a name that is also an identifier, such as that of a menu or a workspace.
inline QString translateIdentifier(const QString& name) {
    return Tr::tr(qUtf8Printable(name));
}
/// Substitutes `count` for %1 in `singular` or `plural`.
inline QString formatPlural(qint64 count, const QString& singular, const QString& plural) {
    return (count == 1 ? singular : plural).arg(count);
}
/// "main_path_weight" becomes "Main path weight".
QString keyToLabel(std::string_view key);
/// Quotes and escapes `text` as a JSON string.
std::string toJsonLiteral(const QString& text);
/// Escapes `plainText` for a tooltip or label that would otherwise parse user text as HTML.
QString escapeAsRichText(const QString& plainText);

} // namespace warren
