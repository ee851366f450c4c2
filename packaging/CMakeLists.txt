add_subdirectory(saver)
