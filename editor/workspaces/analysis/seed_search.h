#pragma once

#include "editor/framework/background_job.h"
#include "editor/framework/document.h"

#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QTreeWidget>

namespace warren {

/// Lists the seeds whose levels satisfy the typed conditions. Selecting a seed opens its level.
class SeedSearchWidget : public QFrame {
public:
    explicit SeedSearchWidget(Document& document);

private:
    void startSearch();
    void stopSearch(const QString& status);

    Document& document_;
    GenerationRequest request_;
    QLineEdit* conditionsEdit_ = new QLineEdit;
    QPushButton* searchButton_;
    QTreeWidget* resultList_ = new QTreeWidget;
    QLabel* statusLabel_;
    BackgroundJob job_;
};

} // namespace warren
