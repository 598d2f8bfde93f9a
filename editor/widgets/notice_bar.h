#pragma once

#include <QLabel>
#include <QProgressBar>
#include <QPushButton>

#include <functional>

namespace warren {

enum class NoticeKind { Success, Warning };

/// A bar above the workspace that shows a task's progress and result. It never takes the focus.
class NoticeBar : public QFrame {
public:
    NoticeBar();

    /// A `total` of 0 shows an indeterminate progress bar.
    void showProgress(const QString& text, qint64 done, qint64 total, std::function<void()> onCancel);
    /// Stays until closed or replaced. Shows the first lines of `details`, and a button for the rest.
    void showResult(NoticeKind kind, const QString& text, const QStringList& details = {});

private:
    QLabel* iconLabel_ = new QLabel;
    QLabel* textLabel_ = new QLabel;
    QProgressBar* progressBar_ = new QProgressBar;
    QPushButton* detailsButton_ = new QPushButton;
    QPushButton* dismissButton_ = new QPushButton;
    QStringList lines_;
    std::function<void()> onCancel_;
};

} // namespace warren
