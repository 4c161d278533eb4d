package gpucc.emulator.check;

import gpucc.emulator.decode.Category;
import gpucc.emulator.decode.Located;
import gpucc.emulator.decode.RegisterSet;
import gpucc.isa.Family;
import gpucc.isa.Matrix;
import gpucc.isa.Opcode;
import gpucc.isa.Operand;
import gpucc.isa.Register;
import gpucc.isa.Target;
import java.util.ArrayList;
import java.util.List;

/**
 * The wait states after an MFMA, whose registers no interlock guards: the tables of "Dependency
 * Resolution" in the manuals of CDNA 1 to 4. Where LLVM leaves fewer, this asks for those.
 */
final class MatrixHazards implements Tracker {
  private static final int LONGEST = 20;

  /** An MFMA, and the wait states since. */
  private record Running(Located mfma, int age) {}

  private final Family family;
  private final List<Running> running = new ArrayList<>();

  MatrixHazards(Target target) {
    this(target.family());
  }

  private MatrixHazards(Family family) {
    this.family = family;
  }

  @Override
  public Tracker copy() {
    MatrixHazards copy = new MatrixHazards(family);
    copy.running.addAll(running);
    return copy;
  }

  @Override
  public void describe(List<Object> key) {
    key.add(running);
  }

  @Override
  public void issue(Located next) {
    if (!running.isEmpty()) {
      for (Running earlier : running) check(earlier, next);
      int duration = WaitStates.duration(next);
      running.replaceAll(it -> new Running(it.mfma(), it.age() + duration));
      running.removeIf(it -> it.age() >= LONGEST);
    }
    if (!next.isMatrix()) return;
    // What waits for the later of two writers of the same registers has waited for both.
    running.removeIf(it -> it.mfma().instruction.results().equals(next.instruction.results()));
    running.add(new Running(next, 0));
  }

  private void check(Running earlier, Located next) {
    Located first = earlier.mfma();
    Matrix matrix = first.opcode.matrix();
    if (next.isMatrix()) {
      Operand addend = next.instruction.addend();
      for (int i = 0; i < (next.opcode.signature().accumulates() ? 3 : 2); i++) {
        if (names(next.instruction.source(i), first.writes)) {
          require(
              earlier,
              family == Family.GFX908 ? 4 : untilWritten(matrix),
              "its result as a factor");
        }
      }
      if (addend.equals(first.instruction.result(0))) {
        require(
            earlier, beforeSameAddend(matrix, next.opcode.matrix()), "its result as the next C");
      } else if (names(addend, first.writes)) {
        require(
            earlier, beforeOverlap(matrix, next.opcode.matrix()), "a C that overlaps its result");
      }
      return;
    }
    if (first.writes.sharesVector(next.reads)) {
      boolean stored = matrix.isDouble() && !next.is(Category.VALU);
      require(
          earlier,
          stored ? (matrix.size() == 4 ? 9 : 18) : untilWritten(matrix),
          "a read of its result");
    }
    int passes = matrix.passes(family);
    if (first.writes.sharesVector(next.writes)) {
      int states = matrix.isDouble() ? (matrix.size() == 4 ? 6 : 11) : untilWritten(matrix);
      require(earlier, family == Family.GFX908 ? passes - 1 : states, "a write of its result");
    }
    if (matrix.isXdl(family) && names(first.instruction.addend(), next.writes)) {
      require(earlier, passes - (family == Family.GFX908 ? 3 : 1), "a write of its C");
    }
    if (matrix.isDouble()
        && (next.opcode == Opcode.V_FMA_F64 || next.opcode == Opcode.V_FMAC_F64)) {
      require(earlier, 2, "v_fma_f64");
    }
  }

  private int untilWritten(Matrix matrix) {
    int passes = matrix.passes(family);
    if (matrix.isDouble()) return matrix.size() == 4 ? 6 : passes + 3;
    if (family == Family.GFX908 || !matrix.isXdl(family)) return passes + 2;
    return passes + (family == Family.GFX950 && passes > 2 ? 4 : 3);
  }

  private int beforeSameAddend(Matrix first, Matrix second) {
    if (first.isDouble()) return first.size() == 4 && second.isDouble() ? 4 : 0;
    return family.compareTo(Family.GFX942) >= 0 && first.passes(family) == 2 ? 2 : 0;
  }

  private int beforeOverlap(Matrix first, Matrix second) {
    int passes = first.passes(family);
    if (family == Family.GFX908) return 2;
    if (!first.isXdl(family) && second.isXdl(family)) return 0;
    if (first.isDouble()) return first.size() == 4 ? 4 : passes + 1;
    if (family == Family.GFX90A) return second.isDouble() ? passes + 1 : passes;
    if (!first.isXdl(family)) return passes;
    return passes + (family == Family.GFX950 && (passes > 2 || second.isXdl(family)) ? 2 : 1);
  }

  private static void require(Running earlier, int waitStates, String then) {
    if (earlier.age() < waitStates) {
      throw WaitStates.violation(
          "an MFMA, then " + then + ",", waitStates, earlier.age(), earlier.mfma());
    }
  }

  private static boolean names(Operand operand, RegisterSet set) {
    return operand instanceof Register register && RegisterSet.of(register).sharesVector(set);
  }
}
