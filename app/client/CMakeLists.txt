idleglow_add_part(client GLUE connection.cpp file_upload.cpp)
target_link_libraries(client PUBLIC model Qt6::WebSockets Qt6::Widgets)
