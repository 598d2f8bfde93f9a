#pragma once

#include "editor/charts/plot_view.h"
#include "editor/framework/document.h"

namespace warren {

/// A titled chart with a headline value and legend. Clicking a point opens its level; the menu saves PNG or CSV.
class Chart : public QFrame {
    Q_OBJECT
public:
    enum class Size { Compact, Full };

    Chart(Document& document, const QString& name, const QString& title, Size size);

    void setData(ChartData chart);
    /// Shows `message` instead of a plot.
    void setMessage(const QString& message) { setData({.detail = message}); }
    const ChartData& getData() const { return plot_->getData(); }
    PlotView& getPlot() const { return *plot_; }
    /// Inserts `control` beside the title.
    void addControl(QWidget* control) { titleRow_->insertWidget(titleRow_->indexOf(headlineLabel_), control); }

    /// Writes an image if the extension is .png, and CSV otherwise. Throws JobError.
    void saveToFile(const std::filesystem::path& file);

private:
    void saveWithDialog(const QString& extension);

    Document& document_;
    PlotView* plot_;
    QHBoxLayout* titleRow_ = new QHBoxLayout;
    QLabel* headlineLabel_ = makeStyledLabel("title");
    QLabel* detailLabel_ = makeNoteLabel();
    QLabel* legendLabel_ = makeNoteLabel();
    QLabel* messageLabel_ = makeNoteLabel();
};

/// Sets the document's request and seed to those of `link`.
void openChartLink(Document& document, const ChartLink& link);

} // namespace warren
