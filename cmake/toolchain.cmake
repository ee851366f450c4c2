# Settings for every target.

set(CMAKE_C_STANDARD 11)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}") # as distributions do

# Qt's, Beast's and JSON's headers cost more than our own code. Compiling and linting files in batches
# reads them once a batch, which is what keeps a first build to minutes on two cores. So a file's
# private names must be unique within its target.
set(CMAKE_UNITY_BUILD ON CACHE BOOL "Compile each target's files in batches")
set(CMAKE_UNITY_BUILD_BATCH_SIZE 40)

find_program(CCACHE ccache)
if(CCACHE AND NOT DEFINED CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_C_COMPILER_LAUNCHER "${CCACHE}")
  set(CMAKE_CXX_COMPILER_LAUNCHER "${CCACHE}")
endif()

# A fused multiply-add rounds differently, and a seed must give the same state on every processor.
add_compile_options(-ffp-contract=off)

set(IDLEGLOW_SANITIZE "" CACHE STRING "address, which brings UBSan too, or thread; tools/sanitize runs the tests")
if(IDLEGLOW_SANITIZE)
  add_compile_options(-fsanitize=${IDLEGLOW_SANITIZE} -g1 -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${IDLEGLOW_SANITIZE})
endif()
if(IDLEGLOW_SANITIZE STREQUAL "address")
  # Beside AddressSanitizer, GCC's UBSan can write only to standard error. A trap gets into the reports.
  add_compile_options(-fsanitize=undefined,float-cast-overflow -fsanitize-undefined-trap-on-error)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
endif()

set(IDLEGLOW_WARNINGS -Wall -Wextra -Wshadow -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # GCC 12 reports overlapping copies inside std::string's operator+ that cannot happen.
  list(APPEND IDLEGLOW_WARNINGS -Wno-restrict)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND IDLEGLOW_SANITIZE STREQUAL "thread")
  list(APPEND IDLEGLOW_WARNINGS -Wno-tsan) # it cannot see Asio's fences, which could only add reports
endif()
if(IDLEGLOW_WERROR)
  list(APPEND IDLEGLOW_WARNINGS -Werror)
endif()
