include("${CMAKE_CURRENT_LIST_DIR}/../hip/math-library.cmake")
gpucc_math_library(hiprand hip)
