#include "editor/workspaces/spawns/sheet_import_dialog.h"

#include "core/base/diagnostic.h"
#include "core/formats/csv/sheet_import.h"
#include "editor/framework/document.h"
#include "editor/widgets/string_conversion.h"
#include "editor/widgets/style.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>
#include <QTableWidget>

namespace warren {
namespace {

constexpr std::size_t maxPreviewRows = 100;

class SheetImportDialog : public QDialog {
public:
    SheetImportDialog(QWidget* parent, Document& document, CsvTable csv, const QString& defaultTable)
        : QDialog(parent), document_(document), csv_(std::move(csv)), tableEdit_(new QLineEdit(defaultTable)) {
        setObjectName("sheet-dialog");
        setWindowTitle(Tr::tr("Import a sheet"));
        setAttribute(Qt::WA_DeleteOnClose);
        resize(880, 480);
        sheetCombo_->addItems({Tr::tr("Spawn tables"), Tr::tr("Entities"), Tr::tr("Weapons")});
        separatorCombo_->addItems({Tr::tr("As the numbers show"), Tr::tr("Point"), Tr::tr("Comma")});
        headerRowSpin_->setRange(1, std::max(1, static_cast<int>(csv_.rows.size())));
        previewTable_->setEditTriggers(QAbstractItemView::NoEditTriggers);
        previewTable_->horizontalHeader()->setDefaultSectionSize(125);
        statusLabel_->setObjectName("verdict");
        buttons_->button(QDialogButtonBox::Ok)->setText(Tr::tr("Import"));

        auto* settingsLayout = new QHBoxLayout;
        for (const auto& [label, control] :
             std::initializer_list<std::pair<QString, QWidget*>>{{Tr::tr("It holds"), sheetCombo_},
                                                                 {Tr::tr("Header row"), headerRowSpin_},
                                                                 {Tr::tr("Decimal mark"), separatorCombo_},
                                                                 {Tr::tr("Into table"), tableEdit_}}) {
            settingsLayout->addWidget(new QLabel(label));
            settingsLayout->addWidget(control);
            settingsLayout->addSpacing(10);
        }
        auto* layout = new QVBoxLayout(this);
        layout->addLayout(settingsLayout);
        layout->addWidget(previewTable_, 1);
        layout->addWidget(statusLabel_);
        layout->addWidget(buttons_);

        detectMapping({}, {});
        connect(sheetCombo_, &QComboBox::activated, this,
                [this](int sheet) { detectMapping(static_cast<Sheet>(sheet), {}); });
        connect(headerRowSpin_, &QSpinBox::valueChanged, this,
                [this](int row) { detectMapping(mapping_.sheet, row - 1); });
        connect(separatorCombo_, &QComboBox::activated, this, &SheetImportDialog::validateImport);
        connect(tableEdit_, &QLineEdit::textEdited, this, &SheetImportDialog::validateImport);
        connect(buttons_, &QDialogButtonBox::rejected, this, &QDialog::reject);
        connect(buttons_, &QDialogButtonBox::accepted, this, [this] {
            QStringList messages;
            const QString label = Tr::tr("Import %1").arg(toQString(getCollectionKey(mapping_.sheet)));
            if (!document_.applyEdit(
                    label, [&](Project& project) { messages = toQStringList(importSheet(project, csv_, mapping_)); }))
                return;
            document_.revealPath(PropertyPath{} / getCollectionKey(mapping_.sheet));
            Q_EMIT document_.messagePosted(messages.join(' '));
            accept();
        });
    }

private:
    void detectMapping(std::optional<Sheet> sheet, std::optional<std::size_t> headerRow) {
        mapping_ = inferSheetMapping(document_.getProject(), csv_, sheet, headerRow);
        const QSignalBlocker blocker(headerRowSpin_);
        sheetCombo_->setCurrentIndex(static_cast<int>(mapping_.sheet));
        headerRowSpin_->setValue(static_cast<int>(mapping_.headerRow) + 1);

        const auto previewRowCount = static_cast<int>(std::min(csv_.rows.size() - mapping_.headerRow, maxPreviewRows));
        previewTable_->clear();
        previewTable_->setRowCount(previewRowCount + 1);
        previewTable_->setColumnCount(static_cast<int>(mapping_.columns.size()));
        previewTable_->setVerticalHeaderItem(0, new QTableWidgetItem(Tr::tr("Means")));
        for (int row = 0; row < previewRowCount; ++row)
            previewTable_->setVerticalHeaderItem(row + 1,
                                                 new QTableWidgetItem(QString::number(mapping_.headerRow + row + 1)));
        for (int column = 0; column < previewTable_->columnCount(); ++column) {
            previewTable_->setHorizontalHeaderItem(
                column, new QTableWidgetItem(toQString(formatCellAddress(0, column)).chopped(1)));
            previewTable_->setCellWidget(0, column, makeColumnCombo(column));
            for (int row = 0; row < previewRowCount; ++row)
                previewTable_->setItem(row + 1, column,
                                       new QTableWidgetItem(toQString(csv_.getCell(mapping_.headerRow + row, column))));
            if (previewRowCount > 0)
                previewTable_->item(1, column)->setBackground(colours::raised);
        }
        validateImport();
    }

    QComboBox* makeColumnCombo(int index) {
        std::vector<SheetColumn> choices;
        for (const SheetFieldInfo& info : getSheetFields()) {
            if (!isFieldAllowed(mapping_.sheet, info.field))
                continue;
            choices.push_back({info.field});
            if (info.qualifier > SheetFieldInfo::Qualifier::Difficulty)
                choices.back().qualifier = normalizeCaseAndPunctuation(csv_.getCell(mapping_.headerRow, index));
            if (info.qualifier > SheetFieldInfo::Qualifier::Difficulty && choices.back().qualifier.empty())
                choices.pop_back();
            for (const SheetColumn& column : getColumns(document_.getProject(), info.field))
                if (!column.qualifier.empty() && !std::ranges::contains(choices, column))
                    choices.push_back(column);
        }
        if (!std::ranges::contains(choices, mapping_.columns[index]))
            choices.push_back(mapping_.columns[index]);
        auto* combo = new QComboBox;
        combo->setMaxVisibleItems(20);
        for (const SheetColumn& choice : choices)
            combo->addItem(toQString(choice.getHeader()));
        combo->setCurrentIndex(static_cast<int>(std::ranges::find(choices, mapping_.columns[index]) - choices.begin()));
        connect(combo, &QComboBox::currentIndexChanged, this, [this, index, choices](int choiceIndex) {
            mapping_.columns[index] = choices[choiceIndex];
            validateImport();
        });
        return combo;
    }

    /// Dry run: imports into a copy of the project, and displays the result or the error.
    void validateImport() {
        mapping_.decimalSeparator = static_cast<DecimalSeparator>(separatorCombo_->currentIndex());
        mapping_.defaultTable = tableEdit_->text().trimmed().toStdString();
        tableEdit_->setEnabled(mapping_.sheet == Sheet::Tables &&
                               !std::ranges::contains(mapping_.columns, SheetColumn{SheetField::Table}));
        bool isValid = true;
        try {
            Project projectCopy = document_.getProject();
            statusLabel_->setText(toQStringList(importSheet(projectCopy, csv_, mapping_)).join(' '));
        } catch (const InputError& error) {
            statusLabel_->setText(error.what());
            isValid = false;
        }
        statusLabel_->setStyleSheet(Tr::tr("color: ") + (isValid ? colours::muted : colours::error).name());
        buttons_->button(QDialogButtonBox::Ok)->setEnabled(isValid);
    }

    Document& document_;
    CsvTable csv_;
    SheetMapping mapping_;
    QLineEdit* tableEdit_;
    QComboBox* sheetCombo_ = new QComboBox;
    QComboBox* separatorCombo_ = new QComboBox;
    QSpinBox* headerRowSpin_ = new QSpinBox;
    QTableWidget* previewTable_ = new QTableWidget;
    QLabel* statusLabel_ = makeNoteLabel();
    QDialogButtonBox* buttons_ = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
};

} // namespace

void openSheetImportDialog(QWidget* parent, Document& document, CsvTable csv, const QString& defaultTable) {
    (new SheetImportDialog(parent, document, std::move(csv), defaultTable))->open();
}

void importSheetWithDialog(QWidget* parent, Document& document, const std::filesystem::path& file) {
    try {
        openSheetImportDialog(parent, document, readSheetFile(file), pathToQString(file.stem()));
    } catch (const InputError& error) {
        Q_EMIT document.errorReported(error.what());
    }
}

} // namespace warren
