idleglow_add_tests(show SOURCES live_test.cpp players_test.cpp render_scale_test.cpp LINK show)
