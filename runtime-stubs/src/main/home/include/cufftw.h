#error gpucc does not provide cuFFT's FFTW interface; use cufft.h
