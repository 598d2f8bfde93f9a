#include "editor/shell/files/export_dialog.h"

#include "core/formats/format_registry.h"
#include "core/model/property_editing.h"
#include "core/model/recipe.h"
#include "core/model/room.h"
#include "core/project/links.h"
#include "editor/widgets/string_conversion.h"
#include "editor/widgets/style.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>

namespace warren {
namespace {

/// Rooms imported from tile maps default to the format of their source editor.
QString getDefaultExtension(const Project& project) {
    for (const auto& room : project.rooms)
        if (room->map)
            return !room->map->level.empty()                                          ? ".ldtk"
                   : toQString(room->map->file).endsWith(".tmx", Qt::CaseInsensitive) ? ".tmx"
                                                                                      : ".tmj";
    return ".glb";
}

class ExportDialog : public QDialog {
public:
    ExportDialog(QWidget& window, const Document& document) : QDialog(&window), document_(document) {
        setWindowTitle(Tr::tr("Export"));
        setMinimumWidth(500);
        createWidgets();
        connect(formatBox_, &QComboBox::activated, this,
                [this] { setExtension(formatBox_->currentData().toString()); });
        connect(fileEdit_, &QLineEdit::textChanged, this, &ExportDialog::updateWidgets);
        connect(seedRangeBox_, &QCheckBox::toggled, this, &ExportDialog::updateWidgets);
        connect(firstSeed_, &QSpinBox::valueChanged, lastSeed_, &QSpinBox::setMinimum);
        const int currentIndex = document.getCurrentIndex(collections::exportTargets);
        ExportTarget defaultTarget;
        const QString name = "level" + getDefaultExtension(document.getProject());
        defaultTarget.file = (document.getFilePath().empty() ? QDir::home().filePath(name) : name).toStdString();
        loadTarget(currentIndex < 0 ? defaultTarget : *document.getProject().exportTargets[currentIndex]);
    }

    ExportDialogResult getResult() const {
        const Project& project = document_.getProject();
        ExportTarget target;
        target.file = makeRelativeLink(resolveLink(getFileName().toStdString(), document_.getDirectory()),
                                       document_.getDirectory());
        const auto existing = std::ranges::find(project.exportTargets, target.file,
                                                [](const auto& candidate) { return candidate->file; });
        if (existing != project.exportTargets.end())
            target = **existing;
        else
            target.id = makeUniqueId(project, collections::exportTargets,
                                     QFileInfo(getFileName()).fileName().remove("_{seed}").toStdString());
        target.seeds =
            seedRangeBox_->isChecked() ? std::optional(Range{firstSeed_->value(), lastSeed_->value()}) : std::nullopt;
        const std::string savedLevel = target.seeds ? "" : document_.getRequest().savedLevel;
        if (!savedLevel.empty() || !target.savedLevel.empty())
            target.difficulty = savedLevel.empty() ? "" : document_.getRequest().difficulty;
        target.savedLevel = savedLevel;
        target.engine = static_cast<TargetEngine>(engineBox_->currentIndex());
        target.collision = collisionBox_->isChecked();
        target.navmesh = navmeshBox_->isChecked();
        target.mergeMeshes = mergeBox_->isChecked();
        return {target, saveTargetBox_->isChecked()};
    }

private:
    void createWidgets() {
        const bool hasTerrain = std::ranges::any_of(document_.getProject().recipes, [](const auto& recipe) {
            return recipe->hasCapability(capability::HeightField);
        });
        for (const ExportFormat& format : getExportFormats())
            if (hasTerrain || format.extension != ".raw")
                formatBox_->addItem(toQString(format.name) + "  (" + toQString(format.extension) + ")",
                                    toQString(format.extension));
        formatBox_->setPlaceholderText(Tr::tr("Choose a format"));
        engineBox_->addItems({Tr::tr("Any"), "Godot", "Unity", "Unreal", "Blender"});
        for (QSpinBox* spinBox : {firstSeed_, lastSeed_})
            spinBox->setRange(0, 2'000'000'000);
        saveTargetBox_->setChecked(true);
        const QList<std::pair<QWidget*, QString>> objectNames{
            {fileEdit_, "file"}, {formatBox_, "format"}, {seedRangeBox_, "range"},    {firstSeed_, "first"},
            {lastSeed_, "last"}, {engineBox_, "engine"}, {saveTargetBox_, "remember"}};
        for (const auto& [widget, name] : objectNames)
            widget->setObjectName("export." + name);

        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
        exportButton_ = buttons->addButton(Tr::tr("Export"), QDialogButtonBox::AcceptRole);
        exportButton_->setDefault(true);
        connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        auto* toLabel = new QLabel(Tr::tr("to"));
        toLabel->setAlignment(Qt::AlignCenter);

        auto* form = new QFormLayout(this);
        form->setContentsMargins(18, 16, 18, 14);
        form->setHorizontalSpacing(16);
        form->setVerticalSpacing(8);
        form->addRow(Tr::tr("Format"), formatBox_);
        form->addRow(Tr::tr("File"),
                     makeRowWidget({fileEdit_, makeIconButton("open", Tr::tr("Browse"), [this] { browseForFile(); })}));
        form->addRow("", pathLabel_);
        form->addRow(Tr::tr("Seeds"), makeRowWidget({seedRangeBox_, firstSeed_, toLabel, lastSeed_}));
        form->addRow(Tr::tr("Engine"), engineBox_);
        for (QCheckBox* option : {collisionBox_, navmeshBox_, mergeBox_})
            form->addRow("", option);
        form->addRow(Tr::tr("Again"), saveTargetBox_);
        form->addRow(buttons);
    }

    void loadTarget(const ExportTarget& target) {
        fileEdit_->setText(toQString(target.file));
        seedRangeBox_->setChecked(target.seeds.has_value());
        firstSeed_->setValue(target.seeds ? target.seeds->min : 1);
        lastSeed_->setValue(target.seeds ? target.seeds->max : 10);
        engineBox_->setCurrentIndex(static_cast<int>(target.engine));
        collisionBox_->setChecked(target.collision);
        navmeshBox_->setChecked(target.navmesh);
        mergeBox_->setChecked(target.mergeMeshes);
        updateWidgets();
    }

    QString getExtension() const { return pathToQString(toFilePath(fileEdit_->text().trimmed()).extension()); }

    void setExtension(const QString& extension) {
        fileEdit_->setText(
            pathToQString(toFilePath(fileEdit_->text().trimmed()).replace_extension(toFilePath(extension))));
    }

    /// A seed range needs a `{seed}` placeholder, to give one file per seed.
    QString getFileName() const {
        QString name = fileEdit_->text().trimmed();
        if (seedRangeBox_->isChecked() && !name.contains("{seed}"))
            name.insert(name.size() - getExtension().size(), "_{seed}");
        return name;
    }

    void updateWidgets() {
        const int formatIndex = formatBox_->findData(getExtension().toLower());
        formatBox_->setCurrentIndex(formatIndex);
        exportButton_->setEnabled(formatIndex >= 0);
        const QString absolutePath = pathToQString(resolveLink(getFileName().toStdString(), document_.getDirectory()));
        pathLabel_->setText(formatIndex < 0 ? Tr::tr("The file extension is not a supported format.")
                            : absolutePath == fileEdit_->text() ? ""
                                                                : absolutePath);
        for (QWidget* option : std::initializer_list<QWidget*>{engineBox_, collisionBox_, navmeshBox_, mergeBox_})
            option->setEnabled(formatIndex >= 0 && resolveExportFormat(toFilePath("level" + getExtension())).hasMeshes);
        firstSeed_->setEnabled(seedRangeBox_->isChecked());
        lastSeed_->setEnabled(seedRangeBox_->isChecked());
    }

    void browseForFile() {
        const QString initialPath =
            pathToQString(resolveLink(fileEdit_->text().toStdString(), document_.getDirectory()));
        const QString currentExtension = getExtension();
        const QString selectedPath = QFileDialog::getSaveFileName(this, Tr::tr("Export to"), initialPath, {}, nullptr,
                                                                  QFileDialog::DontConfirmOverwrite);
        if (!selectedPath.isEmpty())
            fileEdit_->setText(QFileInfo(selectedPath).suffix().isEmpty() ? selectedPath + currentExtension
                                                                          : selectedPath);
    }

    const Document& document_;
    QComboBox* formatBox_ = new QComboBox;
    QLineEdit* fileEdit_ = new QLineEdit;
    QLabel* pathLabel_ = makeNoteLabel();
    QCheckBox* seedRangeBox_ = new QCheckBox(Tr::tr("A range, from"));
    QSpinBox* firstSeed_ = new QSpinBox;
    QSpinBox* lastSeed_ = new QSpinBox;
    QComboBox* engineBox_ = new QComboBox;
    QCheckBox* collisionBox_ = new QCheckBox(Tr::tr("Collision meshes"));
    QCheckBox* navmeshBox_ = new QCheckBox(Tr::tr("Navigation mesh"));
    QCheckBox* mergeBox_ = new QCheckBox(Tr::tr("Merge each room into one mesh"));
    QCheckBox* saveTargetBox_ = new QCheckBox(Tr::tr("Remember it in the project, for Export again"));
    QPushButton* exportButton_ = nullptr;
};

} // namespace

std::optional<ExportDialogResult> showExportDialog(QWidget& window, const Document& document) {
    ExportDialog dialog(window, document);
    return dialog.exec() == QDialog::Accepted ? std::optional(dialog.getResult()) : std::nullopt;
}

} // namespace warren
