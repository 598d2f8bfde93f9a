#include "editor/panels/inspector/inspector_panel.h"

#include "core/editing/project_items.h"
#include "editor/panels/inspector/fields.h"
#include "editor/panels/inspector/form_builder.h"

#include <QApplication>
#include <QLineEdit>
#include <QScrollBar>

#include <ranges>

namespace warren {

static QString getIconNameForPath(const PropertyPath& path) {
    static const NameMap<QString> nestedIcons{
        {"sockets", "socket"}, {"props", "piece"}, {"spawns", "entity"}, {"edges", "arrow"}};
    if (path.segments.size() > 2 && nestedIcons.contains(path.segments[2]))
        return nestedIcons.at(path.segments[2]);
    const CollectionInfo* collection = path.segments.empty() ? nullptr : findCollection(path.segments[0]);
    return collection ? collection->iconName : "settings";
}

InspectorPanel::InspectorPanel(const EditorContext& context) : Panel(context), form_(context.document) {
    thumbnailLabel_->setAlignment(Qt::AlignCenter);
    thumbnailLabel_->setFixedHeight(136);
    setObjectName("inspector");
    titleLabel_->setObjectName("inspector.title");
    titleLabel_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    parentButton_ = makeIconButton("up", Tr::tr("Select the parent"),
                                   [this] { getDocument().setSelection({form_.getTargets().front().getPrefix(2)}); });
    errorLabel_->setObjectName("inspector.error");
    errorLabel_->setProperty("role", "errorBanner");
    errorLabel_->hide();
    QWidget* header = makeHeaderBar({iconLabel_, titleLabel_, typeLabel_, parentButton_}, titleLabel_);
    layOutVertically(*this, {header, thumbnailLabel_, scrollArea_, errorLabel_}, scrollArea_);

    syncTimer_.setSingleShot(true);
    connect(&syncTimer_, &QTimer::timeout, this, &InspectorPanel::syncWithDocument);
    for (const auto signal : {&Document::changed, &Document::selectionChanged, &Document::requestChanged})
        connect(&getDocument(), signal, this, [this] { errorLabel_->hide(); });
    for (const auto signal : {&Document::statusChanged, &Document::selectionChanged, &Document::requestChanged})
        connect(&getDocument(), signal, this, [this] { syncTimer_.start(); });
    connect(&getDocument(), &Document::revealRequested, this, [this](const PropertyPath& path) {
        pendingReveal_ = path;
        syncTimer_.start();
    });
    connect(&getDocument(), &Document::errorReported, this, &InspectorPanel::showError);
    syncTimer_.start();
}

// Fields commit on focus loss, which requires `form_` to be alive.
InspectorPanel::~InspectorPanel() {
    form_.clearFields();
    delete scrollArea_;
}

void InspectorPanel::setFallbackCollection(const std::string& collection) {
    fallbackCollection_ = collection;
    syncTimer_.start();
}

void InspectorPanel::beginRename() {
    syncWithDocument();
    if (auto* nameEdit = scrollArea_->widget()->findChild<QLineEdit*>("id")) {
        nameEdit->setFocus();
        nameEdit->selectAll();
    }
}

Selection InspectorPanel::computeTargets() const {
    const Project& project = getDocument().getProject();
    Selection targets;
    for (const PropertyPath& path : getDocument().getSelection()) {
        const ValueRef ref = resolvePath(project, path);
        if (ref.type->kind == TypeDescriptor::Kind::Record &&
            (targets.empty() || resolvePath(project, targets[0]).type == ref.type))
            targets.push_back(path);
    }
    if (!targets.empty())
        return targets;
    const int index = fallbackCollection_ == collections::recipes ? getDocument().getCurrentRecipeIndex()
                                                                  : getDocument().getCurrentIndex(fallbackCollection_);
    return {index < 0 ? PropertyPath{} : PropertyPath{} / fallbackCollection_ / static_cast<std::size_t>(index)};
}

void InspectorPanel::syncWithDocument() {
    // Commit pending input to the previous target, unless the project has changed since it was displayed.
    QWidget* focused = QApplication::focusWidget();
    if (isAncestorOf(focused) && displayedProject_ == getDocument().getSnapshot() &&
        computeTargets() != form_.getTargets())
        focused->clearFocus();
    syncTimer_.stop();
    displayedProject_ = getDocument().getSnapshot();
    form_.setTargets(computeTargets());
    updateTitle();
    updateThumbnail();
    if (!form_.tryRefreshFields())
        rebuildForm();
    if (pendingReveal_)
        scrollToRevealedField();
}

/// Expanding a section rebuilds the form, after which this is called again.
void InspectorPanel::scrollToRevealedField() {
    const QWidget* page = scrollArea_->widget();
    PropertyPath relativePath;
    for (const std::string& segment :
         pendingReveal_->segments | std::views::drop(form_.getTargets().front().segments.size())) {
        relativePath = relativePath / segment;
        auto* row = page->findChild<QWidget*>(toQString(relativePath.toString()));
        if (!row)
            continue;
        if (row->property("collapsed").toBool())
            return static_cast<QAbstractButton*>(row)->click();
        scrollArea_->verticalScrollBar()->setValue(row->mapTo(page, QPoint()).y() - row->height());
    }
    pendingReveal_.reset();
}

void InspectorPanel::updateTitle() {
    const PropertyPath& path = form_.getTargets().front();
    const QString typeName = keyToLabel(form_.findValue({}).type->name);
    const QString name =
        form_.findValue(PropertyPath{} / "id") ? toQString(form_.getText(PropertyPath{} / "id")) : QString();
    const bool isMultiple = form_.getTargets().size() > 1;
    // Zero-based, as in diagnostics and exports.
    const int index = path.getIndex(path.segments.size() - 1);
    if (isMultiple)
        titleLabel_->setText(Tr::tr("%1 selected").arg(form_.getTargets().size()));
    else if (path.segments.empty())
        titleLabel_->setText(Tr::tr("Project settings"));
    else if (name.isEmpty())
        titleLabel_->setText(index < 0 ? typeName : typeName + " " + QString::number(index));
    else
        titleLabel_->setText(name);
    typeLabel_->setText(path.segments.empty() || (name.isEmpty() && !isMultiple) ? "" : typeName.toLower());
    setLabelIcon(*iconLabel_, getIconNameForPath(path), colours::accent, 16);
    parentButton_->setVisible(path.segments.size() > 2);
}

/// The previewed level may contain no room that uses the edited theme or piece.
void InspectorPanel::updateThumbnail() {
    const PropertyPath path = form_.getTargets().empty() ? PropertyPath{} : form_.getTargets().front();
    const std::string collection = path.segments.size() == 2 && form_.getTargets().size() == 1 ? path.segments[0] : "";
    thumbnailLabel_->setVisible(collection == collections::themes || collection == collections::pieces);
    if (collection == collections::themes)
        thumbnailLabel_->setPixmap(thumbnails_.getThemeImage(path.getIndex(1), devicePixelRatio()));
    else if (collection == collections::pieces)
        thumbnailLabel_->setPixmap(thumbnails_.getPieceImage(form_.getText(PropertyPath{} / "id"), devicePixelRatio()));
}

void InspectorPanel::rebuildForm() {
    QWidget* focused = QApplication::focusWidget();
    const QString focusedName = isAncestorOf(focused) ? focused->objectName() : QString();
    const QString typeName = toQString(form_.findValue({}).type->name);
    form_.clearFields();
    if (QWidget* oldPage = scrollArea_->widget()) {
        if (oldPage->property("kind") != typeName)
            scrollArea_->verticalScrollBar()->setValue(0);
        for (QObject* child : oldPage->findChildren<QObject*>())
            child->blockSignals(true);
    }

    auto* page = new QWidget;
    page->setProperty("kind", typeName);
    FormBuilder builder(form_, *page, toggledSections_, [this] {
        form_.clearFields();
        syncTimer_.start();
    });
    builder.addRecord({}, *form_.findValue({}).type);
    if (typeName == "socket" && form_.getTargets().size() == 1)
        builder.addSpanningRow(makeSocketMatchList(form_));
    replaceScrollPage(*scrollArea_, page);
    if (auto* focusTarget = focusedName.isEmpty() ? nullptr : page->findChild<QWidget*>(focusedName))
        focusTarget->setFocus();
}

void InspectorPanel::showError(const QString& message) {
    if (!underMouse() && !isAncestorOf(QApplication::focusWidget()))
        return;
    // Strip the path prefix: the field already identifies the value.
    const QString expected = message.section(": expected ", 1);
    errorLabel_->setText(expected.isEmpty() ? message : Tr::tr("Expected %1.").arg(expected));
    errorLabel_->show();
    syncTimer_.start();
}

} // namespace warren
