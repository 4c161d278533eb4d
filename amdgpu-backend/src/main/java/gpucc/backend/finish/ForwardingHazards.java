package gpucc.backend.finish;

import gpucc.backend.finish.Code.Run;
import gpucc.isa.Feature;
import gpucc.isa.Format;
import gpucc.isa.Generation;
import gpucc.isa.Instruction;
import gpucc.isa.Opcode;
import gpucc.isa.Operand;
import gpucc.isa.OperandType;
import gpucc.isa.Register;
import gpucc.isa.Target;
import java.util.ArrayList;
import java.util.List;

/**
 * The hazards of gfx11's result forwarding, after LLVM's GCNHazardRecognizer. The two that only
 * wave64 has are answered more broadly than there. gfx1010 to gfx1013 share that of {@code
 * v_permlane}.
 */
final class ForwardingHazards implements Code.Flow<ForwardingHazards.State> {
  /** A transcendental result is safe after more than this many VALU instructions. */
  private static final int TRANSCENDENTAL_REACH = 5;

  /** A result that is at most this many VALU instructions old can be forwarded in part. */
  private static final int PARTIAL_REACH = 8;

  /** What the last few VALU instructions did, on any path. */
  static final class State implements Code.State<State> {
    /** For each VGPR, the VALU instructions until its transcendental result is safe. */
    private final byte[] unsafe = new byte[256];

    private int unsafeCount;
    private boolean wroteVgprs;
    private int sinceExecChange = PARTIAL_REACH;
    private boolean valuWroteExec;

    @Override
    public State copy() {
      State copy = new State();
      copy.merge(this);
      return copy;
    }

    @Override
    public boolean merge(State from) {
      boolean changed =
          (from.wroteVgprs && !wroteVgprs)
              || (from.valuWroteExec && !valuWroteExec)
              || from.sinceExecChange < sinceExecChange;
      wroteVgprs |= from.wroteVgprs;
      valuWroteExec |= from.valuWroteExec;
      sinceExecChange = Math.min(sinceExecChange, from.sinceExecChange);
      for (int i = 0; from.unsafeCount > 0 && i < from.unsafe.length; i++) {
        if (from.unsafe[i] <= unsafe[i]) continue;
        if (unsafe[i] == 0) unsafeCount++;
        unsafe[i] = from.unsafe[i];
        changed = true;
      }
      return changed;
    }
  }

  private final Target target;
  private final boolean gfx11Wave64;
  private final List<Register> masks = new ArrayList<>();
  private final boolean isKernel;

  private ForwardingHazards(Code code) {
    this.target = code.target;
    this.isKernel = code.isKernel;
    this.gfx11Wave64 = target.generation() == Generation.GFX11 && target.waveSize() == 64;
    for (int i = 0; gfx11Wave64 && i < code.runs.size(); i++) {
      for (Step step : code.runs.get(i).steps) noteMasks(step);
    }
  }

  static void run(Code code) {
    code.solve(new ForwardingHazards(code), new State());
  }

  private void noteMasks(Step step) {
    if (step.isCall()) masks.add(Register.sgpr(0, Register.TTMP0.index()));
    if (!step.format.isValu()) return;
    int mask = step.opcode.sources().indexOf(OperandType.MASK);
    Operand read = mask >= 0 ? step.instruction.source(mask) : Operand.OFF;
    if (!step.opcode.signature().implicitSources().isEmpty()) read = Register.VCC;
    if (read instanceof Register register && !masks.contains(register)) masks.add(register);
  }

  @Override
  public List<Step> rewrite(Run run, State state) {
    List<Step> out = new ArrayList<>(run.steps.size() + 4);
    for (Step step : run.steps) {
      if (state.valuWroteExec && permutesLanes(step.opcode)) {
        // Another VALU instruction must come first, and v_nop does not count.
        Operand source = step.instruction.source(0);
        append(out, new Step(Instruction.of(Opcode.V_MOV_B32, source, source)), state);
      }
      append(out, step, state);
      if (gfx11Wave64 && !step.format.isMemory() && overwritesMask(step)) {
        int vectorField = step.writes(Register.VCC) ? AluWait.VALU_VCC : AluWait.VALU_SGPRS;
        AluWait.append(out, step.format.isValu() ? vectorField : AluWait.SALU_SGPRS);
      }
    }
    return out;
  }

  private void append(List<Step> out, Step step, State state) {
    boolean leaves = step.isCall() || step.isReturn();
    boolean partial = state.sinceExecChange < PARTIAL_REACH && (leaves || readsTwoVgprs(step));
    if (partial || (state.unsafeCount > 0 && (leaves || readsUnsafe(step, state)))) {
      AluWait.append(out, AluWait.VALU_VGPRS);
      drain(state);
    }
    out.add(step);
    if (step.format.isValu()) {
      age(state, 1);
      state.wroteVgprs = true;
      state.sinceExecChange = Math.min(PARTIAL_REACH, state.sinceExecChange + 1);
      state.valuWroteExec = step.writes(Register.EXEC);
      if (step.isTranscendental() && target.has(Feature.TRANSCENDENTAL_USE_HAZARD)) {
        markUnsafe(step.writes[0], state);
      }
    } else if ((step.format.isMemory() && step.format != Format.SMEM)
        || AluWait.covers(step, AluWait.VALU_VGPRS)) {
      drain(state);
    } else if (gfx11Wave64 && state.wroteVgprs && step.writes(Register.EXEC)) {
      state.sinceExecChange = 0;
    }
  }

  private static void markUnsafe(Register result, State state) {
    for (int i = result.index(); i < result.index() + result.count(); i++) {
      if (state.unsafe[i] == 0) state.unsafeCount++;
      state.unsafe[i] = TRANSCENDENTAL_REACH + 1;
    }
  }

  private static void age(State state, int by) {
    for (int i = 0, left = state.unsafeCount; left > 0; i++) {
      if (state.unsafe[i] == 0) continue;
      left--;
      state.unsafe[i] = (byte) Math.max(0, state.unsafe[i] - by);
      if (state.unsafe[i] == 0) state.unsafeCount--;
    }
  }

  private static void drain(State state) {
    age(state, Byte.MAX_VALUE);
    state.wroteVgprs = false;
    state.sinceExecChange = PARTIAL_REACH;
  }

  private static boolean readsUnsafe(Step step, State state) {
    if (!step.format.isValu()) return false;
    for (Register register : step.reads) {
      for (int i = 0; !register.isScalar() && i < register.count(); i++) {
        if (state.unsafe[register.index() + i] > 0) return true;
      }
    }
    return false;
  }

  private static boolean readsTwoVgprs(Step step) {
    int count = 0;
    for (Register register : step.reads) count += register.isScalar() ? 0 : 1;
    return count > 1 && step.format.isValu();
  }

  /** Whether the step writes an SGPR that a VALU instruction may still be reading as a mask. */
  private boolean overwritesMask(Step step) {
    if (step.isCall()) return false;
    if (!isKernel) return step.writes(Register.sgpr(0, Register.TTMP0.index()));
    for (Register mask : masks) {
      if (step.writes(mask)) return true;
    }
    return false;
  }

  private static boolean permutesLanes(Opcode opcode) {
    return opcode == Opcode.V_PERMLANE16_B32
        || opcode == Opcode.V_PERMLANEX16_B32
        || opcode == Opcode.V_PERMLANE64_B32;
  }
}
