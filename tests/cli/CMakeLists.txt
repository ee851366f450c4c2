idleglow_add_tests(cli SOURCES ctl_test.cpp render_test.cpp)
