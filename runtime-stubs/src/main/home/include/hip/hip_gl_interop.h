#error gpucc does not provide sharing with OpenGL
