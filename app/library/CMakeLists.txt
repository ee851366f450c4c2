find_package(OpenSSL 3 REQUIRED)
find_package(tomlplusplus 3 REQUIRED)

idleglow_add_part(library GLUE)
target_link_libraries(library PUBLIC model PRIVATE Qt6::Core OpenSSL::Crypto tomlplusplus::tomlplusplus)
