# One library per directory. Each may use only the layers that are declared before it.
function(warren_add_editor_layer name)
  set(target warren_editor_${name})
  add_library(${target} STATIC)
  warren_add_sources(${target} ${name}/*.cpp ${name}/*.h)
  set_target_properties(${target} PROPERTIES AUTOMOC ON)
  target_link_libraries(${target} PUBLIC ${ARGN})
  # Widget code spends its time inside Qt, and compiles much faster at this level.
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
  if(name STREQUAL widgets)
    # oneTBB and Boost use "emit" and "signals" as identifiers.
    target_compile_definitions(${target} PUBLIC QT_NO_KEYWORDS)
    target_precompile_headers(${target} PRIVATE
      <QAction> <QApplication> <QBoxLayout> <QComboBox> <QLabel> <QMouseEvent> <QPainter> <QPushButton> <QTimer>
      <QAbstractItemView> <format> <glm/glm.hpp> <filesystem> <functional> <map> <memory> <optional> <span>)
  else()
    warren_reuse_precompiled_header(${target} warren_editor_widgets)
  endif()
endfunction()

warren_add_editor_layer(widgets warren_analysis Qt6::Widgets Qt6::Svg)
warren_add_editor_layer(framework warren_editor_widgets)
warren_add_editor_layer(viewport warren_editor_framework PRIVATE Qt6::3DCore Qt6::3DRender)
warren_add_editor_layer(charts warren_editor_viewport PRIVATE Qt6::Charts)
warren_add_editor_layer(panels warren_editor_charts)
warren_add_editor_layer(workspaces warren_editor_panels)
warren_add_editor_layer(shell warren_editor_workspaces)
add_library(warren_editor ALIAS warren_editor_shell)

file(GLOB resources CONFIGURE_DEPENDS ../resources/icons/* ../resources/style/* ../resources/shaders/*)
qt_add_resources(warren_editor_widgets resources PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${resources})
