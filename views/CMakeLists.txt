file(GLOB_RECURSE views_sources CONFIGURE_DEPENDS *.cpp *.h)
add_library(pigscope_views STATIC ${views_sources})

pigscope_set_up(pigscope_views)
pigscope_use_moc(pigscope_views)
target_link_libraries(pigscope_views PUBLIC Pigscope::core Qt6::Concurrent Qt6::Widgets Qt6::Svg)
target_precompile_headers(pigscope_views PRIVATE <QBoxLayout> <QDir> <QLabel> <QMainWindow> <QPainter> <QPainterPath>
    <QPushButton> <QRegularExpression> <QtConcurrentRun> <span> <tl/expected.hpp>)

file(GLOB_RECURSE built_in CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/samples/* ${PROJECT_SOURCE_DIR}/resources/icons/*
    ${PROJECT_SOURCE_DIR}/resources/lessons/* ${PROJECT_SOURCE_DIR}/resources/web/*)
qt_add_resources(pigscope_views built_in BASE ${PROJECT_SOURCE_DIR} PREFIX / FILES ${built_in})
