package gpucc.backend.finish;

import gpucc.backend.finish.Code.Run;
import gpucc.backend.mir.Convention;
import gpucc.isa.Format;
import gpucc.isa.Register;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * gfx1200's SGPR hazard, after LLVM's AMDGPUWaitSGPRHazards: once a VALU instruction has read a
 * pair of SGPRs, a later write to it must be waited for before it is read again.
 */
final class ScalarHazards implements Code.Flow<ScalarHazards.State> {
  private static final int VCC = Register.VCC.index();

  private static final int END = Register.TTMP0.index();

  /** Sets of SGPRs: those that the VALU has read, and of them those with an unfinished write. */
  record State(BitSet tracked, BitSet saluWritten, BitSet valuWritten)
      implements Code.State<State> {
    State() {
      this(new BitSet(), new BitSet(), new BitSet());
    }

    @Override
    public State copy() {
      return new State(
          (BitSet) tracked.clone(), (BitSet) saluWritten.clone(), (BitSet) valuWritten.clone());
    }

    @Override
    public boolean merge(State from) {
      int before = size();
      tracked.or(from.tracked);
      saluWritten.or(from.saluWritten);
      valuWritten.or(from.valuWritten);
      return size() != before;
    }

    private int size() {
      return tracked.cardinality() + saluWritten.cardinality() + valuWritten.cardinality();
    }
  }

  static void run(Code code) {
    State entry = new State();
    if (!code.isKernel) {
      entry.tracked.set(0, END);
      // The call has written the return address after the caller's last wait.
      Register link = Convention.RETURN_ADDRESS;
      entry.saluWritten.set(link.index(), link.index() + link.count());
    }
    code.solve(new ScalarHazards(), entry);
  }

  @Override
  public List<Step> rewrite(Run run, State state) {
    List<Step> out = new ArrayList<>(run.steps.size() + 4);
    for (Step step : run.steps) {
      if (step.format == Format.SMEM || step.format == Format.MUBUF) {
        // These wait for all SGPR writes themselves.
        finish(state, -1);
      } else if (!step.format.isMemory()) {
        int fields = fieldsFor(step, state);
        if (fields != 0) AluWait.append(out, fields);
        finish(state, fields);
        record(step, state);
      }
      out.add(step);
    }
    return out;
  }

  private static int fieldsFor(Step step, State state) {
    int fields = 0;
    if (step.isCall() || step.isReturn()) {
      return fieldsFor(Register.sgpr(0, VCC), state) | fieldsFor(Register.VCC, state);
    }
    for (Register register : step.reads) {
      if (!register.isScalar() || register.index() >= END) continue;
      int needed = fieldsFor(register, state);
      if (step.format.isValu()) {
        fields |= needed;
      } else {
        // The scalar unit waits for the VALU's write itself. LLVM takes that to finish the other
        // writes too, but a register that is tracked on some path need not be on this one.
        fields |= needed & AluWait.SALU_SGPRS;
        state.valuWritten.clear(register.index(), register.index() + register.count());
      }
    }
    return fields;
  }

  private static int fieldsFor(Register register, State state) {
    int fields = contains(state.saluWritten, register) ? AluWait.SALU_SGPRS : 0;
    if (!contains(state.valuWritten, register)) return fields;
    return fields | (register.index() >= VCC ? AluWait.VALU_VCC : AluWait.VALU_SGPRS);
  }

  private static boolean contains(BitSet set, Register register) {
    int first = set.nextSetBit(register.index());
    return first >= 0 && first < register.index() + register.count();
  }

  private static void finish(State state, int fields) {
    if ((fields & AluWait.SALU_SGPRS) != 0) state.saluWritten.clear();
    if ((fields & AluWait.VALU_SGPRS) != 0) state.valuWritten.clear(0, VCC);
    if ((fields & AluWait.VALU_VCC) != 0) state.valuWritten.clear(VCC, END);
  }

  private static void record(Step step, State state) {
    boolean vector = step.format.isValu();
    if (step.isCall()) state.tracked.set(0, END);
    for (Register register : step.reads) {
      if (vector && register.isScalar() && register.index() < END) {
        state.tracked.set(register.index() & -2, (register.index() + register.count() + 1) & -2);
      }
    }
    for (Register register : step.writes) {
      if (!register.isScalar() || !state.tracked.get(register.index())) continue;
      (vector ? state.valuWritten : state.saluWritten)
          .set(register.index(), register.index() + register.count());
    }
  }
}
