package gpucc.runtime;

import gpucc.emulator.memory.NativeMemory;
import org.jtransforms.fft.DoubleFFT_1D;
import org.visnow.jlargearrays.ConcurrencyUtils;

/** JTransforms on native memory. */
final class Fourier {
  private static final int COMPLEX_BYTES = 2 * Double.BYTES;

  static {
    ConcurrencyUtils.setNumberOfThreads(1);
  }

  private Fourier() {}

  /** Along the middle dimension of {@code outer * length * inner} complex doubles. */
  static void transform(long values, long outer, int length, long inner, boolean isInverse) {
    DoubleFFT_1D plan = new DoubleFFT_1D(length);
    double[] line = new double[2 * length];
    long pitch = inner * COMPLEX_BYTES;
    for (long index = 0; index < outer * inner; index++) {
      long start = values + index / inner * length * pitch + index % inner * COMPLEX_BYTES;
      for (int i = 0; i < length; i++) read(start + i * pitch, line, 2 * i);
      if (isInverse) plan.complexInverse(line, false);
      else plan.complexForward(line);
      for (int i = 0; i < length; i++) write(start + i * pitch, line, 2 * i);
    }
  }

  private static void read(long address, double[] line, int at) {
    line[at] = Double.longBitsToDouble(NativeMemory.getLong(address));
    line[at + 1] = Double.longBitsToDouble(NativeMemory.getLong(address + Double.BYTES));
  }

  private static void write(long address, double[] line, int at) {
    NativeMemory.putLong(address, Double.doubleToRawLongBits(line[at]));
    NativeMemory.putLong(address + Double.BYTES, Double.doubleToRawLongBits(line[at + 1]));
  }
}
