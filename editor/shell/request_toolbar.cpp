#include "editor/shell/request_toolbar.h"

#include "core/base/random.h"
#include "core/model/property_editing.h"
#include "core/model/recipe.h"
#include "core/model/stored_layout.h"
#include "editor/framework/action_registry.h"
#include "editor/framework/document.h"
#include "editor/widgets/string_conversion.h"
#include "editor/widgets/style.h"

#include <QAbstractItemView>
#include <QRandomGenerator>

namespace warren {
namespace {

/// The first character of `value` is its type: "=" an id, "*" a saved level, "!" an action.
struct ComboEntry {
    QString text;
    QString value;
};

void setComboEntries(QComboBox& box, const std::vector<ComboEntry>& entries, const QString& selectedValue) {
    QStringList signature;
    for (const ComboEntry& entry : entries)
        signature << entry.text << entry.value;
    if (box.property("entries").toStringList() != signature) {
        box.setProperty("entries", signature);
        box.clear();
        for (const ComboEntry& entry : entries) {
            if (entry.value.startsWith('!') && box.count() > 0)
                box.insertSeparator(box.count());
            box.addItem(entry.value.startsWith('*') ? getIcon("star") : QIcon(), entry.text, entry.value);
        }
        box.view()->setMinimumWidth(box.view()->sizeHintForColumn(0) + 16);
    }
    const int fallbackIndex = entries.front().value.startsWith('!') ? -1 : 0;
    box.setCurrentIndex(std::max(fallbackIndex, box.findData(selectedValue)));
}

std::vector<ComboEntry> makeComboEntries(const Project& project, const char* collection, const char* prefix = "=") {
    std::vector<ComboEntry> entries;
    for (const QString& id : toQStringList(getIds(project, collection)))
        entries.push_back({id, prefix + id});
    return entries;
}

} // namespace

RequestToolBar::RequestToolBar(const EditorContext& context)
    : context_(context), recipeBox_(addComboBox("recipe", Tr::tr("Recipe"), 150)),
      sizeBox_(addComboBox("size", Tr::tr("Size"), 140)),
      difficultyBox_(addComboBox("difficulty", Tr::tr("Difficulty"), 100)),
      playersBox_(addComboBox("players", Tr::tr("Players"), 46)) {
    setObjectName("request");
    setMovable(false);
    setIconSize({17, 17});
    toggleViewAction()->setVisible(false);
    playersBox_->addItems({"1", "2", "3", "4"});
    addSeparator();
    addSeedControls();

    auto* spacer = new QWidget;
    spacer->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    addWidget(spacer);
    for (const QString id : {"edit.undo", "edit.redo", "project.settings", "", "level.walk", "file.export"}) {
        QAction* action = context.actions.findAction(id);
        if (!action) {
            addSeparator();
            continue;
        }
        addAction(action);
        if (id == "level.walk" || id == "file.export") {
            action->setIconText(id == "level.walk" ? Tr::tr("Walk") : Tr::tr("Export"));
            auto* button = static_cast<QToolButton*>(widgetForAction(action));
            button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
            button->setProperty("role", id == "file.export" ? "primary" : "");
        }
    }
    for (const auto signal : {&Document::changed, &Document::requestChanged, &Document::seedChanged})
        connect(&context.document, signal, this, &RequestToolBar::updateControls);
    updateControls();
}

QComboBox* RequestToolBar::addComboBox(const QString& id, const QString& label, int width) {
    auto* box = new QComboBox;
    box->setObjectName("request." + id);
    box->setAccessibleName(label);
    box->setFixedWidth(width);
    box->setFocusPolicy(Qt::TabFocus);
    box->setPlaceholderText(Tr::tr("none"));
    box->setMaxVisibleItems(24);
    connect(box, &QComboBox::activated, this, [this, box] { applyComboBoxValue(*box); });
    addWidget(new QLabel(label));
    addWidget(box);
    return box;
}

void RequestToolBar::addSeedControls() {
    Document& document = context_.document;
    const auto applySeed = [&document](std::uint64_t seed) {
        GenerationRequest request = document.getRequest();
        request.savedLevel.clear();
        document.setRequest(request);
        document.setSeed(seed);
    };
    seedEdit_->setObjectName("request.seed");
    seedEdit_->setFixedWidth(110);
    seedEdit_->setFocusPolicy(Qt::ClickFocus);
    seedEdit_->setToolTip(Tr::tr("A number, or any text"));
    connect(seedEdit_, &QLineEdit::editingFinished, this, [this, applySeed] {
        if (seedEdit_->isModified() && !seedEdit_->text().trimmed().isEmpty())
            applySeed(parseSeed(seedEdit_->text().trimmed().toStdString()));
        seedEdit_->setModified(false);
        updateControls();
        seedEdit_->clearFocus();
    });
    addWidget(new QLabel(Tr::tr("Seed")));
    addWidget(seedEdit_);
    ActionRegistry& actions = context_.actions;
    addAction(actions.addAction(
        {"seed.previous", Tr::tr("Previous seed"), "Level", "Ctrl+Left", "previous", nullptr, false, true},
        [&document, applySeed] { applySeed(std::max<std::uint64_t>(document.getSeed(), 1) - 1); }));
    addAction(actions.addAction({"seed.next", Tr::tr("Next seed"), "Level", "Ctrl+Right", "next"},
                                [&document, applySeed] { applySeed(document.getSeed() + 1); }));
    addAction(actions.addAction({"seed.random", Tr::tr("Random seed"), "Level", "Ctrl+R", "dice"},
                                [applySeed] { applySeed(QRandomGenerator::global()->bounded(1'000'000)); }));
}

void RequestToolBar::updateControls() {
    const Document& document = context_.document;
    const Project& project = document.getProject();
    const GenerationRequest& request = document.getRequest();
    const SavedLevel* savedLevel = findById(project.savedLevels, request.savedLevel);
    const Recipe* recipe =
        document.getCurrentRecipeIndex() < 0 ? nullptr : &*project.recipes[document.getCurrentRecipeIndex()];

    std::vector<ComboEntry> entries = makeComboEntries(project, collections::recipes);
    std::ranges::move(makeComboEntries(project, collections::savedLevels, "*"), std::back_inserter(entries));
    entries.push_back({Tr::tr("New recipe"), "!recipe.new"});
    setComboEntries(*recipeBox_, entries,
                    savedLevel ? "*" + toQString(savedLevel->id) : "=" + toQString(request.recipe));

    const bool hasRoomCount = recipe && recipe->hasCapability(capability::RoomCount) && !savedLevel;
    QString defaultSize = savedLevel ? Tr::tr("As saved") : Tr::tr("As drawn");
    if (hasRoomCount)
        defaultSize = formatPlural(recipe->grow.roomCount, Tr::tr("%1 room"), Tr::tr("%1 rooms"));
    else if (!savedLevel && recipe && !recipe->hasCapability(capability::PrefabPlacement))
        defaultSize = QString("%1 × %2").arg(recipe->mapSize.x).arg(recipe->mapSize.y);
    entries = {{defaultSize, "="}};
    for (const auto& size : project.sizes)
        entries.push_back({toQString(size->id) + QString(" (%1)").arg(size->roomCount), "=" + toQString(size->id)});
    entries.push_back({Tr::tr("New size"), "!size.new"});
    setComboEntries(*sizeBox_, entries, hasRoomCount ? "=" + toQString(request.size) : "=");
    sizeBox_->setEnabled(hasRoomCount);

    entries = makeComboEntries(project, collections::difficulties);
    entries.push_back({Tr::tr("Edit difficulties…"), "!project.settings"});
    const std::string& difficulty =
        request.difficulty.empty() && savedLevel ? savedLevel->difficulty : request.difficulty;
    setComboEntries(*difficultyBox_, entries, "=" + toQString(difficulty));
    playersBox_->setCurrentIndex(request.playerCount - 1);

    // A seed entered as text keeps displaying that text.
    const std::uint64_t seed = savedLevel ? parseSeed(savedLevel->seed) : document.getSeed();
    if (!seedEdit_->isModified() && parseSeed(seedEdit_->text().trimmed().toStdString()) != seed)
        seedEdit_->setText(QString::number(seed));
}

void RequestToolBar::applyComboBoxValue(QComboBox& box) {
    const QString value = box.currentData().toString();
    const std::string name = value.mid(1).toStdString();
    Document& document = context_.document;
    GenerationRequest request = document.getRequest();
    if (value.startsWith('!')) {
        context_.actions.findAction(value.mid(1))->trigger();
        return updateControls();
    }
    if (&box == recipeBox_) {
        request.savedLevel = value.startsWith('*') ? name : "";
        if (request.savedLevel.empty())
            request.recipe = name;
        // Otherwise the inspector would keep showing the previous recipe.
        const Selection& selection = document.getSelection();
        if (!selection.empty() && (selection[0].startsWith(PropertyPath{} / collections::recipes) ||
                                   selection[0].startsWith(PropertyPath{} / collections::savedLevels)))
            document.setSelection({});
    } else if (&box == playersBox_) {
        request.playerCount = box.currentIndex() + 1;
    } else {
        (&box == sizeBox_ ? request.size : request.difficulty) = name;
    }
    document.setRequest(request);
}

} // namespace warren
