package gpucc.ir;

/** How a function is entered. */
public enum CallingConvention {
  C,
  KERNEL
}
