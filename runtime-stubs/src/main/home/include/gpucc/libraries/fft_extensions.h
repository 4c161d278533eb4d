/* The types of callbacks and of transforms on several GPUs, whose functions are not supported. */
typedef enum __GPUCC_FFT(XtSubFormat_t) {
  __GPUCC_WORD(_XT_FORMAT_INPUT),
  __GPUCC_WORD(_XT_FORMAT_OUTPUT),
  __GPUCC_WORD(_XT_FORMAT_INPLACE),
  __GPUCC_WORD(_XT_FORMAT_INPLACE_SHUFFLED),
  __GPUCC_WORD(_XT_FORMAT_1D_INPUT_SHUFFLED),
  __GPUCC_LAST_FORMATS
} __GPUCC_FFT(XtSubFormat);

typedef enum __GPUCC_FFT(XtCopyType_t) {
  __GPUCC_WORD(_COPY_HOST_TO_DEVICE), __GPUCC_WORD(_COPY_DEVICE_TO_HOST), __GPUCC_WORD(_COPY_DEVICE_TO_DEVICE), __GPUCC_WORD(_COPY_UNDEFINED)
} __GPUCC_FFT(XtCopyType);

typedef enum __GPUCC_FFT(XtCallbackType_t) {
  __GPUCC_WORD(_CB_LD_COMPLEX),
  __GPUCC_WORD(_CB_LD_COMPLEX_DOUBLE),
  __GPUCC_WORD(_CB_LD_REAL),
  __GPUCC_WORD(_CB_LD_REAL_DOUBLE),
  __GPUCC_WORD(_CB_ST_COMPLEX),
  __GPUCC_WORD(_CB_ST_COMPLEX_DOUBLE),
  __GPUCC_WORD(_CB_ST_REAL),
  __GPUCC_WORD(_CB_ST_REAL_DOUBLE),
  __GPUCC_WORD(_CB_UNDEFINED)
} __GPUCC_FFT(XtCallbackType);

#define __GPUCC_CALLBACKS(Load, Store, T)                                          \
  typedef T (*__GPUCC_FFT(Load))(void *data, size_t offset, void *own, void *shared); \
  typedef void (*__GPUCC_FFT(Store))(void *data, size_t offset, T element, void *own, void *shared);
__GPUCC_CALLBACKS(CallbackLoadC, CallbackStoreC, float2)
__GPUCC_CALLBACKS(CallbackLoadZ, CallbackStoreZ, double2)
__GPUCC_CALLBACKS(CallbackLoadR, CallbackStoreR, float)
__GPUCC_CALLBACKS(CallbackLoadD, CallbackStoreD, double)

#undef __GPUCC_CALLBACKS
#undef __GPUCC_FFT
#undef __GPUCC_WORD
#undef __GPUCC_LAST_FORMATS
