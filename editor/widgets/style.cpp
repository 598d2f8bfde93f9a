#include "editor/widgets/style.h"

#include <QApplication>
#include <QFile>
#include <QProxyStyle>

#include <array>
#include <map>

namespace warren {
namespace {

class EditorStyle : public QProxyStyle {
public:
    EditorStyle() : QProxyStyle("Fusion") {}

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* returnData) const override {
        return hint == SH_UnderlineShortcut ? 0 : QProxyStyle::styleHint(hint, option, widget, returnData);
    }

    /// For Qt's non-native file dialog.
    QIcon standardIcon(StandardPixmap pixmapId, const QStyleOption* option, const QWidget* widget) const override {
        static const std::map<StandardPixmap, const char*> iconNames{{SP_DirIcon, "open"},
                                                                     {SP_DirOpenIcon, "open"},
                                                                     {SP_DirClosedIcon, "open"},
                                                                     {SP_DirHomeIcon, "open"},
                                                                     {SP_DriveHDIcon, "save"},
                                                                     {SP_ComputerIcon, "save"},
                                                                     {SP_FileIcon, "new"},
                                                                     {SP_ArrowBack, "previous"},
                                                                     {SP_ArrowForward, "next"},
                                                                     {SP_FileDialogToParent, "up"},
                                                                     {SP_FileDialogNewFolder, "add"},
                                                                     {SP_FileDialogListView, "gallery"},
                                                                     {SP_FileDialogDetailedView, "spawns"},
                                                                     {SP_LineEditClearButton, "close"}};
        return iconNames.contains(pixmapId) ? getIcon(iconNames.at(pixmapId))
                                            : QProxyStyle::standardIcon(pixmapId, option, widget);
    }
};

QPalette makeDarkPalette() {
    using namespace colours;
    QPalette palette(text, raised, line, canvas, line, text, Qt::white, window, panel);
    palette.setColor(QPalette::AlternateBase, panel);
    palette.setColor(QPalette::Highlight, selected);
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::PlaceholderText, faint);
    palette.setColor(QPalette::Midlight, muted);
    palette.setColor(QPalette::Link, accent);
    for (const auto role : {QPalette::Text, QPalette::WindowText, QPalette::ButtonText})
        palette.setColor(QPalette::Disabled, role, faint);
    return palette;
}

} // namespace

QColor colours::getSeriesColour(int index) {
    static constexpr std::array<QRgb, 8> palette{0x56b4e9, 0xe69f00, 0x009e73, 0xcc79a7,
                                                 0xf0e442, 0x0072b2, 0xd55e00, 0x999999};
    return palette[static_cast<std::size_t>(index) % palette.size()];
}

void applyStyle() {
    QApplication::setStyle(new EditorStyle);
    QApplication::setPalette(makeDarkPalette());
    QFont font(QStringList{"Inter", QApplication::font().family()});
    font.setPixelSize(12);
    QApplication::setFont(font);
    QApplication::setWindowIcon(getIcon("warren", colours::accent));
}

QFont getCaptionFont() {
    QFont font;
    font.setPixelSize(10);
    return font;
}

void applyStyleSheet() {
    if (!qApp->styleSheet().isEmpty())
        return;
    using namespace colours;
    QFile file(":/style/dark.qss");
    file.open(QFile::ReadOnly);
    QString styleSheet = file.readAll();
    const std::initializer_list<std::pair<const char*, QColor>> placeholders{
        {"@canvas", canvas}, {"@window", window},     {"@panel", panel},     {"@raised", raised},
        {"@line", line},     {"@text", text},         {"@muted", muted},     {"@faint", faint},
        {"@accent", accent}, {"@selected", selected}, {"@warning", warning}, {"@error", error}};
    for (const auto& [name, colour] : placeholders)
        styleSheet.replace(name, colour.name());
    qApp->setStyleSheet(styleSheet);
}

} // namespace warren
