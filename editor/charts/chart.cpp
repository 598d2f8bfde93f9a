#include "editor/charts/chart.h"

#include "core/base/diagnostic.h"
#include "core/model/recipe.h"
#include "editor/framework/dialogs.h"
#include "editor/framework/document_output.h"
#include "editor/widgets/string_conversion.h"

#include <QBuffer>
#include <QMenu>

namespace warren {
namespace {

QString formatLegendHtml(const ChartData& data) {
    QStringList entries;
    const auto addEntry = [&entries](const QString& name, const QString& symbol, const QColor& colour) {
        if (!name.isEmpty())
            entries << QString("<span style='color:%1'>%2</span>&nbsp;%3")
                           .arg(colour.name(), symbol, name.toHtmlEscaped().replace(' ', "&nbsp;"));
    };
    for (const ChartSeries& series : data.series)
        if (series.kind != ChartSeries::Kind::Cells)
            addEntry(series.name,
                     series.kind == ChartSeries::Kind::Bars      ? "■"
                     : series.kind == ChartSeries::Kind::Outline ? "□"
                     : series.kind == ChartSeries::Kind::Dashed  ? "╌"
                                                                 : "━",
                     series.colour);
    for (const ChartGuide& guide : data.guides)
        addEntry(guide.name,
                 guide.from != guide.to              ? "▒"
                 : guide.orientation == Qt::Vertical ? "┆"
                                                     : "╌",
                 guide.colour);
    return entries.join(" &nbsp; ");
}

} // namespace

void openChartLink(Document& document, const ChartLink& link) {
    // A sweep's request has its defaults resolved; clear them so that they keep tracking the project.
    const Project& project = document.getProject();
    GenerationRequest request = link.request;
    request.loadout = document.getRequest().loadout;
    const Recipe* recipe = findById(project.recipes, request.recipe);
    if (!request.size.empty() || (recipe && request.roomCount == recipe->grow.roomCount))
        request.roomCount.reset();
    if (document.getRequest().recipe.empty() && recipe && recipe == &*project.recipes.front())
        request.recipe.clear();
    if (document.getRequest().difficulty.empty() && !project.difficulties.empty() &&
        request.difficulty == project.difficulties.front())
        request.difficulty.clear();
    document.setRequest(request);
    document.setSeed(link.seed);
    Q_EMIT document.messagePosted(
        Tr::tr("Opened seed %1. Double-click to see it in the Level workspace.").arg(link.seed));
}

Chart::Chart(Document& document, const QString& name, const QString& title, Size size) : document_(document) {
    plot_ = PlotView::create(size == Size::Compact, [this](const ChartLink& link, bool isDoubleClick) {
        if (isDoubleClick)
            Q_EMIT document_.workspaceRequested("Level");
        else
            openChartLink(document_, link);
    });
    setObjectName(name);
    setAccessibleName(title);
    setProperty("role", "card");
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    legendLabel_->setTextFormat(Qt::RichText);
    messageLabel_->setAlignment(Qt::AlignCenter);
    messageLabel_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    for (QLabel* label : {detailLabel_, legendLabel_})
        label->setStyleSheet("font-size: 11px");

    auto* menu = new QMenu(this);
    menu->addAction(Tr::tr("Save as PNG…"), this, [this] { saveWithDialog("png"); });
    menu->addAction(Tr::tr("Save as CSV…"), this, [this] { saveWithDialog("csv"); });
    setContextMenuPolicy(Qt::CustomContextMenu);
    connect(this, &QWidget::customContextMenuRequested, menu,
            [this, menu](QPoint position) { menu->popup(mapToGlobal(position)); });
    titleRow_->addWidget(makeHeading(title));
    titleRow_->addStretch();
    titleRow_->setSpacing(6);
    titleRow_->addWidget(headlineLabel_);
    if (size == Size::Full) {
        auto* button = new QToolButton;
        button->setIcon(getIcon("export"));
        button->setIconSize({14, 14});
        button->setToolTip(Tr::tr("Save this chart"));
        button->setMenu(menu);
        button->setPopupMode(QToolButton::InstantPopup);
        titleRow_->addWidget(button);
    }

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(9, 5, 7, 3);
    column->setSpacing(1);
    column->addLayout(titleRow_);
    column->addWidget(detailLabel_);
    column->addWidget(plot_->getWidget(), 1);
    column->addWidget(messageLabel_, 1);
    column->addWidget(legendLabel_);
    if (size == Size::Compact)
        legendLabel_->hide();
    setMessage(Tr::tr("Measuring…"));
}

void Chart::setData(ChartData chart) {
    const bool isEmpty = chart.series.empty();
    headlineLabel_->setText(chart.headline);
    detailLabel_->setText(isEmpty ? "" : chart.detail);
    detailLabel_->setVisible(!isEmpty && !chart.detail.isEmpty());
    legendLabel_->setText(formatLegendHtml(chart));
    messageLabel_->setText(isEmpty ? chart.detail : "");
    messageLabel_->setVisible(isEmpty);
    plot_->getWidget()->setVisible(!isEmpty);
    plot_->setData(std::move(chart));
}

void Chart::saveToFile(const std::filesystem::path& file) {
    if (pathToQString(file.extension()).toLower() != ".png")
        return writeDocumentOutput(document_, file, formatChartCsv(getData()));
    QImage image(size() * 2, QImage::Format_RGB32);
    image.setDevicePixelRatio(2);
    render(&image);
    QBuffer buffer;
    image.save(&buffer, "PNG");
    writeDocumentOutput(document_, file, buffer.data().toStdString());
}

void Chart::saveWithDialog(const QString& extension) {
    const QString initialPath = pathToQString(document_.getDirectory() / toFilePath(objectName() + "." + extension));
    const QString filter = QString("%1 (*.%2)").arg(extension.toUpper(), extension);
    const QString file = showSaveFileDialog(*this, Tr::tr("Save chart"), initialPath, filter, extension);
    if (file.isEmpty())
        return;
    try {
        saveToFile(toFilePath(file));
        Q_EMIT document_.messagePosted(Tr::tr("Saved %1").arg(file));
    } catch (const JobError& error) {
        Q_EMIT document_.errorReported(error.what());
    }
}

} // namespace warren
