package gpucc.backend.flow;

import gpucc.ir.Block;
import gpucc.ir.Constant;
import gpucc.ir.Flags;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Intrinsic;
import gpucc.ir.Module;
import gpucc.ir.Op;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What instructions mean to other lanes. Calls are summarised beforehand, so that a pass never
 * reads a callee that another thread is changing.
 */
public final class Effects {
  /** Needs the lanes of its warp. */
  static final int WARP = 1;

  /** Needs the lanes of its wave: a barrier. */
  static final int WAVE = 2;

  /** Its result or effect shows which lanes are active, so more of them may not join in. */
  static final int SEES_LANES = 4;

  /** An atomic or volatile write, which may end another lane's wait. */
  static final int SIGNAL = 8;

  /** An atomic or volatile access. */
  static final int SHARED = 16;

  /** Names the lanes that take part; see {@link SyncMasks}. */
  static final int MASK = 32;

  /** Asks which lanes are active. Where a function names its masks, that waits for nobody. */
  private static final int ROLL_CALL = 64;

  private final Map<Function, Integer> summaries = new HashMap<>();

  /** Must be called before {@link #of}. */
  public void summarize(Module module) {
    List<Function> functions = module.definedFunctions();
    for (boolean changed = true; changed; ) {
      changed = false;
      for (Function function : functions) {
        int all = 0;
        for (Block block : function.blocks()) {
          for (Instruction it : block) all |= of(it);
        }
        changed |= all != of(function);
        summaries.put(function, all);
      }
    }
  }

  int of(Function function) {
    return summaries.getOrDefault(function, 0);
  }

  int of(Instruction it) {
    if (it.is(Op.CALL)) {
      Function callee = it.calledFunction();
      return callee == null ? SEES_LANES : of(callee);
    }
    if (it.op().isMemoryAccess()) {
      if (!it.has(Flags.VOLATILE) && !it.access().isAtomic()) return 0;
      return it.is(Op.LOAD) ? SHARED : SHARED | SIGNAL;
    }
    if (it.is(Intrinsic.FAKE_USE)) return MASK;
    if (!it.isConvergent()) return 0;
    return switch (it.intrinsic()) {
      case AMDGCN_S_BARRIER -> WAVE;
      case AMDGCN_WAVE_BARRIER, AMDGCN_DS_BPERMUTE -> WARP;
      case AMDGCN_S_BARRIER_SIGNAL,
          AMDGCN_S_BARRIER_SIGNAL_VAR,
          AMDGCN_S_BARRIER_SIGNAL_ISFIRST,
          AMDGCN_S_BARRIER_WAIT ->
          WAVE | SEES_LANES;
      case AMDGCN_BALLOT -> {
        if (it.operand(0) instanceof Constant) yield ROLL_CALL | SEES_LANES;
        yield hasCudaWarps(it.function()) ? WARP : WARP | SEES_LANES;
      }
      default -> WARP | SEES_LANES;
    };
  }

  /** In CUDA's headers every vote is masked, so more lanes may join it. */
  static boolean hasCudaWarps(Function function) {
    return function.attributes().string(Function.CUDA_WARPS) != null;
  }

  /** Whether lanes that wait at the two could run one copy of the operation together. */
  boolean canJoin(Instruction one, Instruction other) {
    return ((of(one) | of(other)) & SEES_LANES) == 0 && isSameKind(one, other);
  }

  static boolean isSameKind(Instruction one, Instruction other) {
    if (one.op() != other.op()) return false;
    if (one.is(Op.INTRINSIC)) return other.is(one.intrinsic()) && one.type().equals(other.type());
    return one.callee() == other.callee() && one.operandCount() == other.operandCount();
  }

  List<Instruction> barriers(Block block) {
    List<Instruction> found = new ArrayList<>();
    for (Instruction it : block) {
      if ((of(it) & WAVE) != 0) found.add(it);
    }
    return found;
  }

  /** {@link #WARP}, {@link #WAVE}, both or neither. */
  int meeting(Instruction it) {
    int effects = of(it);
    boolean waits = (effects & ROLL_CALL) != 0 && (of(it.function()) & MASK) == 0;
    return (effects & (WARP | WAVE)) | (waits ? WARP : 0);
  }
}
