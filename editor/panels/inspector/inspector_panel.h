#pragma once

#include "editor/panels/inspector/property_form.h"
#include "editor/panels/library/thumbnail_cache.h"
#include "editor/widgets/style.h"

#include <QSet>
#include <QTimer>

namespace warren {

/// Edits the selection's properties in a form built from their descriptors.
class InspectorPanel : public Panel {
public:
    explicit InspectorPanel(const EditorContext& context);
    ~InspectorPanel() override;

    /// With no selection, the panel shows the current item of `collection` (such as "rooms").
    void setFallbackCollection(const std::string& collection);
    /// Focuses the selection's name field.
    void beginRename();
    bool isIdle() const override { return !syncTimer_.isActive(); }

private:
    Selection computeTargets() const;
    void syncWithDocument();
    void updateTitle();
    void updateThumbnail();
    void rebuildForm();
    void scrollToRevealedField();
    void showError(const QString& message);

    PropertyForm form_;
    std::string fallbackCollection_ = collections::rooms;
    std::shared_ptr<const Project> displayedProject_;
    QSet<QString> toggledSections_;
    /// Path of a field that still has to be scrolled into view.
    std::optional<PropertyPath> pendingReveal_;
    QTimer syncTimer_;
    QLabel* iconLabel_ = new QLabel;
    QLabel* titleLabel_ = makeStyledLabel("title");
    QLabel* typeLabel_ = makeStyledLabel("note");
    QToolButton* parentButton_ = nullptr;
    QLabel* errorLabel_ = makeNoteLabel();
    QScrollArea* scrollArea_ = makeVerticalScrollArea();
    QLabel* thumbnailLabel_ = makeStyledLabel("bar");
    ThumbnailCache thumbnails_{getContext(), [this] { updateThumbnail(); }, QSize(240, 130)};
};

} // namespace warren
