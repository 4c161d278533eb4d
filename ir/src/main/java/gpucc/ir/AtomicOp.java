package gpucc.ir;

/** The operation of an {@link Op#ATOMICRMW}. In lower case, the names are LLVM's. */
public enum AtomicOp {
  XCHG,
  ADD,
  SUB,
  AND,
  NAND,
  OR,
  XOR,
  MAX,
  MIN,
  UMAX,
  UMIN,
  FADD,
  FSUB,
  FMAX,
  FMIN,
  UINC_WRAP,
  UDEC_WRAP
}
