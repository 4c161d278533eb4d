package gpucc.ir.analysis;

import gpucc.ir.AddressSpace;
import gpucc.ir.Argument;
import gpucc.ir.Block;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Local;
import gpucc.ir.Op;
import gpucc.ir.Use;
import gpucc.ir.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * A guess at which values differ between the lanes of a wave. It follows data alone and ignores
 * divergent control flow, so it may steer costs but never decide what is correct.
 */
public final class Uniformity {
  private final BitSet varying = new BitSet();
  private final BitSet seen = new BitSet();

  public Uniformity(Function function) {
    List<Local> work = new ArrayList<>();
    if (!function.isKernel()) work.addAll(function.arguments());
    for (Block block : function.blocks()) {
      for (Instruction instruction : block) {

        if (isSource(instruction)) work.add(instruction);
      }
    }
    seen.set(0, function.valueCount());
    for (Local source : work) varying.set(source.id());
    while (!work.isEmpty()) {
      for (Use use = work.removeLast().firstUse(); use != null; use = use.next()) {
        Instruction user = use.user();
        if (!varying.get(user.id()) && !isBroadcast(user)) {
          varying.set(user.id());
          work.add(user);
        }
      }
    }
  }

  /** Instructions that were created after the analysis are judged by their operands. */
  public boolean varies(Value value) {
    if (value instanceof Argument argument) return varying.get(argument.id());
    if (!(value instanceof Instruction instruction)) return false;
    if (!seen.get(instruction.id())) {
      seen.set(instruction.id());
      boolean result = isSource(instruction);
      for (int i = 0; i < instruction.operandCount() && !result; i++) {
        result = varies(instruction.operand(i));
      }
      varying.set(instruction.id(), result);
    }
    return varying.get(instruction.id());
  }

  private static boolean isSource(Instruction i) {
    return switch (i.op()) {
      case CALL, ATOMICRMW, CMPXCHG -> true;
      case LOAD -> i.pointer().type().addressSpace() == AddressSpace.PRIVATE;
      case INTRINSIC ->
          switch (i.intrinsic()) {
            case AMDGCN_WORKITEM_ID_X,
                AMDGCN_WORKITEM_ID_Y,
                AMDGCN_WORKITEM_ID_Z,
                AMDGCN_MBCNT_LO,
                AMDGCN_MBCNT_HI ->
                true;
            default -> i.isAssembly();
          };
      default -> false;
    };
  }

  private static boolean isBroadcast(Instruction i) {
    return i.is(Op.INTRINSIC)
        && switch (i.intrinsic()) {
          case AMDGCN_BALLOT, MASKED_BALLOT, AMDGCN_READLANE, AMDGCN_READFIRSTLANE -> true;
          default -> false;
        };
  }
}
