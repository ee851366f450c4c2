idleglow_add_part(client GLUE
  connection.cpp file_upload.cpp
  panel/adjust_page.cpp panel/dialogs.cpp panel/edits.cpp panel/effects_page.cpp panel/file_control.cpp
  panel/layouts.cpp panel/link_dialog.cpp panel/paced_input.cpp panel/panel.cpp panel/param_controls.cpp
  panel/play_pane.cpp panel/presets_page.cpp panel/preview.cpp panel/share_page.cpp panel/show_mirror.cpp
  panel/slider_scale.cpp panel/sliders.cpp panel/theme.cpp panel/widgets.cpp panel/words.cpp)
target_link_libraries(client PUBLIC model Qt6::WebSockets Qt6::Widgets)
set_target_properties(client PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
