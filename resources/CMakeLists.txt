# What is installed beside the program, and the Debian package.
install(FILES desktop/pigscope.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES desktop/pigscope.metainfo.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/metainfo)
install(FILES desktop/mime.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages RENAME pigscope.xml)
install(FILES desktop/completion.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME pigscope)
install(FILES desktop/pigscope.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES icons/pigscope.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(DIRECTORY lessons ../samples DESTINATION ${CMAKE_INSTALL_DATADIR}/pigscope)
install(DIRECTORY ../docs DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/pigscope)
install(FILES ../README.md ../CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/pigscope)
install(FILES ../LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/pigscope RENAME copyright)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME pigscope)
set(CPACK_PACKAGE_CONTACT "The Pigscope project")
set(CPACK_PACKAGE_DESCRIPTION "Pigscope says why an Apache Pig job is slow, and offers a fix that it has tried.
It opens scripts, logs and the plans that Pig's explain prints, steps through
the optimizer's passes, and runs both plans on small data.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Plugins, fonts and time zones are loaded at run time, so the linker does not know of them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, fonts-inter, fonts-dejavu-core, tzdata")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "qt6-base-dev, libgraphviz-dev, libexpected-dev, zlib1g-dev, libbz2-dev, libsimdjson-dev, fonts-wqy-microhei")
include(CPack)
