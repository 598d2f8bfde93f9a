# Install rules for everything but the game library, and the Debian package.
include(GNUInstallDirs)
set(desktop ${PROJECT_SOURCE_DIR}/resources/desktop)

install(TARGETS warren)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/resources/samples ${PROJECT_SOURCE_DIR}/resources/schemas
  DESTINATION ${CMAKE_INSTALL_DATADIR}/warren)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/warren)
install(FILES ${desktop}/warren.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
if(NOT WARREN_EDITOR)
  return()
endif()

install(TARGETS warren-editor)
install(FILES ${desktop}/warren.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 RENAME warren-editor.1)
install(FILES ${desktop}/warren.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES ${desktop}/warren.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
install(FILES ${desktop}/warren.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME warren)
set(CPACK_PACKAGE_CONTACT "The Warren project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "level-design editor and generator for games")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Author room prefabs, preview generated mazes in 3D, balance their spawns\nand export them.")
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# dpkg-shlibdeps cannot detect these.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgl1-mesa-dri, fonts-dejavu-core, fonts-inter")
# Glyphs of non-Latin scripts in PNG plans.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS fonts-unifont)
set(CPACK_STRIP_FILES ON)
include(CPack)
