package gpucc.emulator.lanes;

/** What an instruction computes in one lane, from sources of up to 32 bits. */
@FunctionalInterface
public interface Lane32 {
  int apply(int a, int b, int c);

  /** The same on floats. */
  interface Floats extends Lane32 {
    float compute(float a, float b, float c);

    @Override
    default int apply(int a, int b, int c) {
      return Numbers.bits(compute(Numbers.f32(a), Numbers.f32(b), Numbers.f32(c)));
    }
  }

  /** The same on the halves in the low 16 bits. Doubles make the one rounding to half the only. */
  interface Halves extends Lane32 {
    double compute(double a, double b, double c);

    @Override
    default int apply(int a, int b, int c) {
      return Numbers.half(compute(Numbers.f16(a), Numbers.f16(b), Numbers.f16(c)));
    }
  }
}
