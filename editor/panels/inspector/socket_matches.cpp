
#include "core/analysis/checks/socket_compatibility.h"
#include "core/model/room.h"
#include "editor/panels/inspector/fields.h"

namespace warren {
namespace {

constexpr int maxListedMatches = 60;

QString formatSocketMatches(const Project& project, const PropertyPath& path) {
    const Room& sourceRoom = *project.rooms[path.getIndex(1)];
    const Socket& socket = sourceRoom.sockets[path.getIndex(3)];
    QStringList links;
    int matchCount = 0;
    for (std::size_t index = 0; index < project.rooms.size(); ++index) {
        const Room& room = *project.rooms[index];
        const auto match = std::ranges::find_if(room.sockets, [&](const Socket& candidate) {
            return canConnectSockets(sourceRoom, socket, room, candidate);
        });
        if (match != room.sockets.end() && ++matchCount <= maxListedMatches)
            links << QString("<a style='text-decoration: none' href='%1 %2'>%3</a>")
                         .arg(QString::number(index), QString::number(match - room.sockets.begin()),
                              toQString(room.id).toHtmlEscaped());
    }
    if (matchCount == 0)
        return Tr::tr("None. A room needs a socket of the same type and size that can face this one.");
    const int omittedCount = matchCount - maxListedMatches;
    return omittedCount > 0 ? Tr::tr("%1 and %2 more").arg(links.join(", "), QString::number(omittedCount))
                            : links.join(", ");
}

} // namespace

QWidget* makeSocketMatchList(PropertyForm& form) {
    QLabel* label = makeNoteLabel();
    label->setObjectName("socket.matches");
    label->setTextFormat(Qt::RichText);
    form.addRefreshHandler(
        [&form, label] { label->setText(formatSocketMatches(form.getProject(), form.getTargets().front())); });
    QObject::connect(label, &QLabel::linkActivated, label, [&form](const QString& link) {
        form.getDocument().revealPath(PropertyPath{} / collections::rooms / link.section(' ', 0, 0).toStdString() /
                                      "sockets" / link.section(' ', 1).toStdString());
    });

    auto* section = new QWidget;
    auto* column = new QVBoxLayout(section);
    column->setContentsMargins(0, 10, 0, 0);
    column->addWidget(makeHeading(Tr::tr("Rooms that can join here")));
    column->addWidget(label);
    return section;
}

} // namespace warren
