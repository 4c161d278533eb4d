cmake_minimum_required(VERSION 3.18)
project(example LANGUAGES CXX CUDA)
find_package(CUDAToolkit REQUIRED)

add_library(parts STATIC ../relocatable/library.cu)
add_executable(separate ../relocatable/main.cu)
set_target_properties(parts separate PROPERTIES CUDA_SEPARABLE_COMPILATION ON)
target_link_libraries(separate PRIVATE parts)

set_target_properties(parts separate PROPERTIES CUDA_ARCHITECTURES native)

add_executable(query query.cpp)
target_link_libraries(query PRIVATE CUDA::cudart)

add_executable(lacking EXCLUDE_FROM_ALL query.cpp)
target_link_libraries(lacking PRIVATE CUDA::cudart CUDA::nppc)
