package gpucc.emulator.lanes;

/** What an instruction with a 64-bit operand computes in one lane. Others are zero-extended. */
@FunctionalInterface
public interface Lane64 {
  long apply(long a, long b, long c);

  /** The same on doubles. */
  interface Doubles extends Lane64 {
    double compute(double a, double b, double c);

    @Override
    default long apply(long a, long b, long c) {
      return Numbers.bits(compute(Numbers.f64(a), Numbers.f64(b), Numbers.f64(c)));
    }
  }
}
