#pragma once

#include "editor/framework/workspace.h"

namespace warren {

class ProjectFileController;

/// The page shown before a project is open: new, open, recent files and samples.
QWidget* makeWelcomePage(const EditorContext& context, ProjectFileController& files);

} // namespace warren
