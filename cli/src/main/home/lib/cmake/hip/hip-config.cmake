# find_package(hip): the targets and variables that ROCm's package has.
get_filename_component(HIP_PACKAGE_PREFIX_DIR "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
set(HIP_PLATFORM amd)
set(HIP_COMPILER clang)
set(HIP_RUNTIME rocclr)
foreach(_prefix hip HIP)
  set(${_prefix}_INCLUDE_DIR "${HIP_PACKAGE_PREFIX_DIR}/include")
  set(${_prefix}_INCLUDE_DIRS "${HIP_PACKAGE_PREFIX_DIR}/include")
  set(${_prefix}_LIB_INSTALL_DIR "${HIP_PACKAGE_PREFIX_DIR}/lib")
  set(${_prefix}_BIN_INSTALL_DIR "${HIP_PACKAGE_PREFIX_DIR}/bin")
  set(${_prefix}_HIPCC_EXECUTABLE "${HIP_PACKAGE_PREFIX_DIR}/bin/gpucc")
  set(${_prefix}_LIBRARY hip::host hip::device)
  set(${_prefix}_LIBRARIES hip::host hip::device)
endforeach()
if(TARGET hip::host)
  return()
endif()

add_library(hip::amdhip64 SHARED IMPORTED)
set_target_properties(hip::amdhip64 PROPERTIES
  IMPORTED_LOCATION "${hip_LIB_INSTALL_DIR}/libgpucc.so"
  INTERFACE_INCLUDE_DIRECTORIES "${hip_INCLUDE_DIR}"
  INTERFACE_COMPILE_DEFINITIONS __HIP_PLATFORM_AMD__=1)

add_library(hip::host INTERFACE IMPORTED)
set_target_properties(hip::host PROPERTIES INTERFACE_LINK_LIBRARIES hip::amdhip64)

# This makes C++ sources HIP, so the C++ compiler must be gpucc.
add_library(hip::device INTERFACE IMPORTED)
set_target_properties(hip::device PROPERTIES
  INTERFACE_LINK_LIBRARIES hip::host
  INTERFACE_COMPILE_OPTIONS "$<$<COMPILE_LANGUAGE:CXX>:SHELL:-x hip>")
set(GPU_TARGETS "${AMDGPU_TARGETS}" CACHE STRING "The GPUs to compile for; empty for this machine's")
foreach(_gpu IN LISTS GPU_TARGETS)
  set_property(TARGET hip::device APPEND PROPERTY
    INTERFACE_COMPILE_OPTIONS "$<$<COMPILE_LANGUAGE:CXX>:--offload-arch=${_gpu}>")
endforeach()
