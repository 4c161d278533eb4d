package gpucc.backend.finish;

import gpucc.isa.Generation;
import gpucc.isa.Instruction;
import gpucc.isa.Opcode;
import gpucc.isa.Operand;
import gpucc.isa.Register;
import gpucc.isa.Target;
import gpucc.isa.WaitCounts;
import java.util.Arrays;
import java.util.List;

/** How far each counter has to fall, and the instructions that say so on each generation. */
final class Wait {
  static final int NONE = Integer.MAX_VALUE;

  private final Target target;
  private final int[] counts = new int[Counter.COUNT];
  private boolean empty;

  Wait(Target target) {
    this.target = target;
    clear();
  }

  void clear() {
    Arrays.fill(counts, NONE);
    empty = true;
  }

  boolean isEmpty() {
    return empty;
  }

  int count(Counter counter) {
    return counts[counter.ordinal()];
  }

  void require(Counter counter, int count) {
    if (count >= counter.limit(target) || count >= count(counter)) return;
    counts[counter.ordinal()] = count;
    empty = false;
  }

  void drop(Counter counter) {
    counts[counter.ordinal()] = NONE;
  }

  /** Takes in what an instruction waits for, and says whether it is a wait. */
  boolean absorb(Instruction instruction) {
    switch (instruction.opcode()) {
      case S_WAITCNT -> {
        WaitCounts fields = WaitCounts.decode(instruction.immediate(), target);
        require(Counter.LOAD, fields.vm());
        require(Counter.DS, fields.lgkm());
        require(Counter.ofScalars(target), fields.lgkm());
      }
      case S_WAITCNT_VSCNT, S_WAIT_STORECNT -> require(Counter.STORE, instruction.immediate());
      case S_WAIT_LOADCNT -> require(Counter.LOAD, instruction.immediate());
      case S_WAIT_DSCNT -> require(Counter.DS, instruction.immediate());
      case S_WAIT_KMCNT -> require(Counter.KM, instruction.immediate());
      case S_WAIT_XCNT -> require(Counter.X, instruction.immediate());
      case S_WAIT_LOADCNT_DSCNT, S_WAIT_STORECNT_DSCNT -> {
        boolean loads = instruction.opcode() == Opcode.S_WAIT_LOADCNT_DSCNT;
        require(loads ? Counter.LOAD : Counter.STORE, instruction.immediate() >> 8 & 63);
        require(Counter.DS, instruction.immediate() & 63);
      }
      default -> {
        return false;
      }
    }
    return true;
  }

  /** Appends the instructions, and clears this wait. */
  void emit(List<Step> out) {
    if (target.atLeast(Generation.GFX12)) {
      emitWithDs(out, Counter.LOAD, Opcode.S_WAIT_LOADCNT_DSCNT);
      emitWithDs(out, Counter.STORE, Opcode.S_WAIT_STORECNT_DSCNT);
      emitAlone(out, Counter.LOAD, Opcode.S_WAIT_LOADCNT);
      emitAlone(out, Counter.STORE, Opcode.S_WAIT_STORECNT);
      emitAlone(out, Counter.DS, Opcode.S_WAIT_DSCNT);
      emitAlone(out, Counter.KM, Opcode.S_WAIT_KMCNT);
      emitAlone(out, Counter.X, Opcode.S_WAIT_XCNT);
    } else {
      if (waits(Counter.LOAD) || waits(Counter.DS)) {
        out.add(
            Step.of(
                Opcode.S_WAITCNT,
                new WaitCounts(count(Counter.LOAD), NONE, count(Counter.DS)).encode(target)));
      }
      if (waits(Counter.STORE)) {
        out.add(
            new Step(
                Instruction.of(
                    Opcode.S_WAITCNT_VSCNT,
                    Register.NULL,
                    Operand.constant(count(Counter.STORE)))));
      }
    }
    clear();
  }

  boolean waits(Counter counter) {
    return count(counter) != NONE;
  }

  private void emitWithDs(List<Step> out, Counter counter, Opcode opcode) {
    if (!waits(counter) || !waits(Counter.DS)) return;
    out.add(Step.of(opcode, count(counter) << 8 | count(Counter.DS)));
    drop(counter);
    drop(Counter.DS);
  }

  private void emitAlone(List<Step> out, Counter counter, Opcode opcode) {
    if (waits(counter)) out.add(Step.of(opcode, count(counter)));
  }
}
