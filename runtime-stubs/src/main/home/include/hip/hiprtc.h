#error gpucc does not provide hipRTC
