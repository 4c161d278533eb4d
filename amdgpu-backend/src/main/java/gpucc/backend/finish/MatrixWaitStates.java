package gpucc.backend.finish;

import gpucc.isa.Family;
import gpucc.isa.Matrix;
import gpucc.isa.Opcode;
import gpucc.isa.Operand;

/**
 * How many instructions must lie between an MFMA and a later one: "Dependency Resolution" in the
 * manuals of CDNA 1 to 4, and LLVM's GCNHazardRecognizer. Where they differ, this takes the more.
 */
final class MatrixWaitStates {
  static final int MOST = 20;

  private final Family family;

  MatrixWaitStates(Family family) {
    this.family = family;
  }

  int after(Step mfma, Step second) {
    if (second.format.isMatrix()) return beforeMatrix(mfma, second);
    Matrix matrix = mfma.opcode.matrix();
    // The other function may use any register in any way.
    boolean leaves = second.isCall() || second.isReturn();
    if (!leaves && !second.format.isValu() && !second.format.isMemory()) return 0;
    if (leaves || mfma.feeds(second, false)) {
      int untilStored =
          !matrix.isDouble() || second.format.isValu() ? 0 : matrix.size() == 4 ? 9 : 18;
      return Math.max(untilStored, untilWritten(matrix));
    }
    int passes = matrix.passes(family);
    if (mfma.sharesResultWith(second)) {
      return family == Family.GFX908 ? passes - 1 : untilWritten(matrix);
    }
    if (matrix.isXdl(family) && second.writes(mfma.instruction.addend())) {
      return passes - (family == Family.GFX908 ? 3 : 1);
    }
    // On gfx90a doubles also cancel the wait between an earlier VALU write and a memory
    // instruction.
    boolean disturbed =
        second.opcode == Opcode.V_FMA_F64
            || second.opcode == Opcode.V_FMAC_F64
            || (family == Family.GFX90A && second.format.isMemory());
    return matrix.isDouble() && disturbed ? 2 : 0;
  }

  private int beforeMatrix(Step first, Step second) {
    Matrix matrix = first.opcode.matrix();
    int passes = matrix.passes(family);
    int factors = second.opcode.signature().accumulates() ? 3 : 2;
    for (int i = 0; i < factors; i++) {
      if (first.writes(second.instruction.source(i))) {
        return family == Family.GFX908 ? 4 : untilWritten(matrix);
      }
    }
    Operand addend = second.instruction.addend();
    if (!first.writes(addend)) return 0;
    // A sum is forwarded between instructions that take equally long, in the same registers.
    Matrix next = second.opcode.matrix();
    boolean alike =
        passes == next.passes(family)
            && matrix.isXdl(family) == next.isXdl(family)
            && matrix.isDouble() == next.isDouble();
    if (alike && addend.equals(first.instruction.result(0))) {
      if (matrix.isDouble()) return matrix.size() == 4 ? 4 : 0;
      return passes == 2 && family.compareTo(Family.GFX942) >= 0 ? 2 : 0;
    }
    if (family == Family.GFX908) return 2;
    if (matrix.isDouble()) return matrix.size() == 4 ? 4 : passes + 1;
    if (family == Family.GFX90A) return next.isDouble() ? passes + 1 : passes;
    return passes + (!matrix.isXdl(family) ? 0 : family == Family.GFX950 ? 2 : 1);
  }

  private int untilWritten(Matrix matrix) {
    int passes = matrix.passes(family);
    if (matrix.isDouble()) return matrix.size() == 4 ? 6 : passes + 3;
    if (family == Family.GFX908 || !matrix.isXdl(family)) return passes + 2;
    return passes + (family == Family.GFX950 && passes > 2 ? 4 : 3);
  }
}
