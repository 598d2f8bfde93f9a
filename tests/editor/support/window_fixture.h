#pragma once

#include "core/base/diagnostic.h"
#include "editor/framework/document.h"
#include "editor/framework/preview_model.h"
#include "editor/shell/main_window.h"

#include <gmock/gmock.h>

namespace warren {

/// Fixture with an active 1366x768 window, an empty project and default settings.
class WindowTest : public testing::Test {
protected:
    void SetUp() override;
    void TearDown() override;

    Document& getDocument() const { return window->getContext().document; }
    const Project& getProject() const { return getDocument().getProject(); }
    PreviewModel& getPreview() const { return window->getContext().preview; }

    /// Opens `project` as an untitled document and waits until idle.
    void loadDocument(Project project) const;
    void loadDocumentJson(std::string_view json) const;
    /// Waits for all jobs and visible panels.
    void waitUntilIdle() const;
    /// The action must be enabled and visible.
    void triggerAction(const QString& id) const;
    /// Activates the window, sends `keys` (such as "Ctrl+D") to it, and waits until idle.
    void sendShortcut(const char* keys) const;
    /// The diagnostics that the Problems panel lists.
    const Diagnostics& getListedDiagnostics() const;
    /// Writes `name`.png to the directory in WARREN_SCREENSHOTS, if that variable is set.
    void saveScreenshot(const QString& name) const;

    template <class Widget>
    Widget& getWidget(const QString& name = {}) const {
        auto* widget = window->findChild<Widget*>(name);
        if (!widget)
            throw std::runtime_error("The window has no child named " + name.toStdString());
        return *widget;
    }

    std::unique_ptr<MainWindow> window;
};

} // namespace warren
