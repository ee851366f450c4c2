# Box2D 3 has another interface, and is another baseline.
find_package(box2d 2.4 QUIET CONFIG)
if(NOT box2d_FOUND OR box2d_VERSION VERSION_GREATER_EQUAL 3)
  message(STATUS "Skipping the benchmark ball-pile: it needs Box2D 2.4 (libbox2d-dev)")
  return()
endif()

idleglow_add_benchmark(ball-pile SOURCES main.cpp box2d_pile.cpp LINK ball_game ball_paint box2d::box2d)
