idleglow_add_tests(display SOURCES compositor_test.cpp touch_test.cpp window_test.cpp LINK display)
