#include "editor/widgets/notice_bar.h"

#include "editor/widgets/string_conversion.h"
#include "editor/widgets/style.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QPlainTextEdit>

namespace warren {
namespace {

void showDetailsDialog(QWidget& window, const QStringList& lines) {
    QDialog dialog(&window);
    dialog.setWindowTitle(Tr::tr("Details"));
    dialog.resize(640, 400);
    auto* textEdit = new QPlainTextEdit(lines.join('\n'));
    textEdit->setReadOnly(true);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    auto* column = new QVBoxLayout(&dialog);
    column->addWidget(textEdit);
    column->addWidget(buttons);
    dialog.exec();
}

} // namespace

NoticeBar::NoticeBar() {
    setObjectName("notice");
    setProperty("role", "notice");
    textLabel_->setObjectName("notice.text");
    textLabel_->setTextFormat(Qt::PlainText);
    textLabel_->setWordWrap(true);
    textLabel_->setMinimumWidth(1);
    progressBar_->setFixedWidth(160);
    progressBar_->setTextVisible(false);
    dismissButton_->setObjectName("notice.button");
    dismissButton_->setFocusPolicy(Qt::NoFocus);
    detailsButton_->setText(Tr::tr("Details…"));
    detailsButton_->setObjectName("notice.details");
    detailsButton_->setFocusPolicy(Qt::NoFocus);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(10, 5, 8, 5);
    row->addWidget(iconLabel_);
    row->addWidget(textLabel_, 1);
    row->addWidget(progressBar_);
    row->addWidget(detailsButton_);
    row->addWidget(dismissButton_);
    connect(detailsButton_, &QPushButton::clicked, this, [this] { showDetailsDialog(*window(), lines_); });
    connect(dismissButton_, &QPushButton::clicked, this, [this] {
        hide();
        if (const auto onCancel = std::exchange(onCancel_, {}))
            onCancel();
    });
    hide();
}

void NoticeBar::showProgress(const QString& text, qint64 done, qint64 total, std::function<void()> onCancel) {
    showResult(NoticeKind::Success, text);
    onCancel_ = std::move(onCancel);
    setLabelIcon(*iconLabel_, "refresh", colours::accent, 16);
    progressBar_->setRange(0, total > 0 ? 1000 : 0);
    progressBar_->setValue(total > 0 ? static_cast<int>(done * 1000 / total) : 0);
    progressBar_->show();
    dismissButton_->setText(Tr::tr("Cancel"));
}

void NoticeBar::showResult(NoticeKind kind, const QString& text, const QStringList& details) {
    onCancel_ = {};
    const bool isSuccess = kind == NoticeKind::Success;
    setLabelIcon(*iconLabel_, isSuccess ? "ok" : "warning", isSuccess ? colours::success : colours::warning, 16);
    lines_ = QStringList{text} + details;
    const qsizetype visibleLineCount = isSuccess ? 2 : 3;
    textLabel_->setText(lines_.mid(0, visibleLineCount).join('\n'));
    detailsButton_->setVisible(lines_.size() > visibleLineCount);
    progressBar_->hide();
    dismissButton_->setText(Tr::tr("Close"));
    show();
}

} // namespace warren
