# CMake loads this when it enables its HIP language.
get_filename_component(_gpucc_home "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
if(NOT TARGET hip-lang::device)
  add_library(hip-lang::device SHARED IMPORTED)
  set_target_properties(hip-lang::device PROPERTIES IMPORTED_LOCATION "${_gpucc_home}/lib/libgpucc.so")
endif()
set(_CMAKE_HIP_DEVICE_RUNTIME_TARGET hip-lang::device)

# What gpucc compiles needs gpucc's headers and runtime, whatever other HIP the machine has.
set(hip_DIR "${_gpucc_home}/lib/cmake/hip" CACHE PATH "The directory of the hip package")
set(HIP_DIR "${_gpucc_home}/lib/cmake/hip" CACHE PATH "The directory of the hip package")
file(GLOB _gpucc_packages RELATIVE "${_gpucc_home}/lib/cmake" "${_gpucc_home}/lib/cmake/hip[a-z]*" "${_gpucc_home}/lib/cmake/roc*")
foreach(_package IN LISTS _gpucc_packages)
  set(${_package}_DIR "${_gpucc_home}/lib/cmake/${_package}" CACHE PATH "The directory of the ${_package} package")
endforeach()
list(APPEND CMAKE_LIBRARY_PATH "${_gpucc_home}/lib")
