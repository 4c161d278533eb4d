package gpucc.backend.expand;

import gpucc.backend.wave.LaneValues;
import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Flags;
import gpucc.ir.Function;
import gpucc.ir.GlobalVariable;
import gpucc.ir.Instruction;
import gpucc.ir.Intrinsic;
import gpucc.ir.MemoryAccess;
import gpucc.ir.Module;
import gpucc.ir.Op;
import gpucc.ir.Ordering;
import gpucc.ir.Predicate;
import gpucc.ir.SyncScope;
import gpucc.ir.Type;
import gpucc.ir.Value;
import gpucc.isa.Target;

/**
 * Clears the shared counters with which {@code gpucc/block_parts.h} makes barriers for a part of a
 * block. Shared memory starts as garbage, so each kernel that reaches them does that first.
 */
public final class BarrierCounters {
  private static final String NAME = "__gpucc_barrier_counters";
  private static final int WORD = 4;

  private BarrierCounters() {}

  public static void run(Module module, Target target) {
    GlobalVariable counters = module.variable(NAME);
    NumberedBarriers.run(module, target, counters);
    if (counters == null) return;
    LdsUses uses = new LdsUses(module);
    for (Function function : module.definedFunctions()) {
      if (!function.isKernel()) continue;
      if (uses.namedBy(function).contains(counters)
          || uses.reachedByCalls(function).contains(counters)) {
        clear(function, counters, target.waveSize());
      }
    }
  }

  /** Each wave clears all words, so that none needs to know its place in the block. */
  private static void clear(Function kernel, GlobalVariable counters, int waveSize) {
    Block entry = kernel.entry();
    Block body = entry.splitAt(entry.first(), "cleared");
    for (Instruction it : body) {
      if (it.is(Op.ALLOCA)) entry.append(it);
    }
    Block loop = kernel.addBlock("clear");
    Builder builder = Builder.atEnd(entry);
    Value lane = LaneValues.lane(builder, waveSize);
    Value active =
        builder.intrinsic(
            Intrinsic.AMDGCN_BALLOT, Type.integer(waveSize), Flags.NONE, Constant.bool(true));
    Value lanes = builder.trunc(builder.intrinsic(Intrinsic.CTPOP, active), Type.I32);
    builder.branch(loop);
    builder.positionAtEnd(loop);
    Instruction word = builder.phi(Type.I32);
    MemoryAccess access = MemoryAccess.atomic(WORD, Ordering.MONOTONIC, SyncScope.WORKGROUP);
    Value address = builder.element(counters, word, WORD, Flags.INBOUNDS);
    builder.store(address, Constant.i32(0), access, Flags.NONE);
    Value next = builder.add(word, lanes);
    word.addIncoming(lane, entry);
    word.addIncoming(next, loop);
    builder.branch(
        builder.compare(Predicate.ULT, next, counters.valueType().size() / WORD), loop, body);
    builder.positionBefore(body.first());
    builder.fence(Ordering.RELEASE, SyncScope.WORKGROUP);
    builder.intrinsic(Intrinsic.AMDGCN_S_BARRIER);
    builder.fence(Ordering.ACQUIRE, SyncScope.WORKGROUP);
  }
}
