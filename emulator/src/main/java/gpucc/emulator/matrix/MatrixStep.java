package gpucc.emulator.matrix;

import gpucc.emulator.wave.Step;
import gpucc.emulator.wave.Wave;
import gpucc.isa.Instruction;
import gpucc.isa.Matrix;
import gpucc.isa.Target;

/**
 * An MFMA or WMMA, which works in all lanes whatever {@code exec} is. Floats and doubles are summed
 * by one fused multiply-add after another. Narrower factors are summed in doubles, and rounded
 * once.
 */
public final class MatrixStep implements Step {
  private static final int DENSE = -1;

  private final Matrix matrix;
  private final Factor left;
  private final Factor right;
  private final Sums sums;
  private final int indices;
  private final int indexSet;

  public MatrixStep(Instruction instruction, Target target) {
    matrix = instruction.opcode().matrix();
    left = new Factor(instruction, 0, target);
    right = new Factor(instruction, 1, target);
    sums = new Sums(instruction, target, left.flushes());
    indices =
        instruction.opcode().signature().accumulates()
            ? Wave.indexOf(instruction.source(2))
            : DENSE;
    indexSet = Layout.indexSet(instruction);
  }

  @Override
  public void run(Wave wave) {
    double[][] matrices = wave.workspace.matrices();
    double[] a = matrices[0];
    double[] b = matrices[1];
    double[] d = matrices[2];
    left.read(wave, a);
    if (indices != DENSE) left.spread(wave.vgprs[indices], indexSet, a);
    right.read(wave, b);
    sums.read(wave, d);
    int size = matrix.size();
    int depth = matrix.depth();
    boolean fused = matrix.a() == matrix.result() && matrix.a().bits() >= 32;
    for (int row = 0; row < size * matrix.blocks(); row += 2) {
      int firstColumn = row / size * size;
      for (int column = 0; column < size; column += 4) {
        if (fused) {
          addFused(a, row * depth, b, (firstColumn + column) * depth, d, row * size + column);
        } else {
          addTile(a, row * depth, b, (firstColumn + column) * depth, d, row * size + column);
        }
      }
    }
    sums.write(wave, d);
  }

  /** Two rows by four columns, whose sums stay in the processor's registers. */
  private void addTile(double[] a, int row, double[] b, int column, double[] d, int at) {
    int depth = matrix.depth();
    int below = at + matrix.size();
    double d00 = d[at];
    double d01 = d[at + 1];
    double d02 = d[at + 2];
    double d03 = d[at + 3];
    double d10 = d[below];
    double d11 = d[below + 1];
    double d12 = d[below + 2];
    double d13 = d[below + 3];
    for (int k = 0; k < depth; k++) {
      double a0 = a[row + k];
      double a1 = a[row + depth + k];
      double b0 = b[column + k];
      double b1 = b[column + depth + k];
      double b2 = b[column + 2 * depth + k];
      double b3 = b[column + 3 * depth + k];
      d00 += a0 * b0;
      d01 += a0 * b1;
      d02 += a0 * b2;
      d03 += a0 * b3;
      d10 += a1 * b0;
      d11 += a1 * b1;
      d12 += a1 * b2;
      d13 += a1 * b3;
    }
    d[at] = d00;
    d[at + 1] = d01;
    d[at + 2] = d02;
    d[at + 3] = d03;
    d[below] = d10;
    d[below + 1] = d11;
    d[below + 2] = d12;
    d[below + 3] = d13;
  }

  /** The same tile, rounded after each product. */
  private void addFused(double[] a, int row, double[] b, int column, double[] d, int at) {
    int depth = matrix.depth();
    for (int n = 0; n < 8; n++) {
      int place = at + n / 4 * matrix.size() + n % 4;
      double sum = d[place];
      for (int k = 0; k < depth; k++) {
        double x = a[row + n / 4 * depth + k];
        double y = b[column + n % 4 * depth + k];
        sum = matrix.isDouble() ? Math.fma(x, y, sum) : Math.fma((float) x, (float) y, (float) sum);
      }
      d[place] = sum;
    }
  }
}
