package gpucc.ir.lower;

import gpucc.ir.AddressSpace;
import gpucc.ir.Allocation;
import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Intrinsic;
import gpucc.ir.Op;
import gpucc.ir.Use;
import gpucc.ir.Value;
import java.util.List;

/**
 * Removes the instructions that only speak to an optimiser, and settles those that ask it
 * something.
 */
public final class Hints {
  private Hints() {}

  /** What is of no use to this optimiser. {@code waveSize} may be 0 for unknown. */
  public static void dropUnused(Function function, int waveSize) {
    for (Block block : function.blocks()) {
      for (Instruction i : block) {
        if (i.is(Op.ALLOCA) && i.type().addressSpace() != AddressSpace.PRIVATE) makePrivate(i);
        if (!i.is(Op.INTRINSIC)) continue;
        switch (i.intrinsic()) {
          case LIFETIME_START, LIFETIME_END, ASSUME -> i.erase();
          case EXPECT -> i.replaceWith(i.operand(0));
          case AMDGCN_WAVEFRONTSIZE -> {
            if (waveSize > 0) i.replaceWith(Constant.i32(waveSize));
          }
          default -> {}
        }
      }
    }
  }

  /** Text without a data layout puts its allocas in address space 0. */
  private static void makePrivate(Instruction alloca) {
    Allocation allocation = alloca.allocation();
    Builder builder = Builder.before(alloca);
    Instruction slot = builder.alloca(allocation.type(), allocation.alignment());
    List<Use> uses = alloca.uses();
    Value cast = builder.cast(Op.ADDRSPACECAST, slot, alloca.type());
    for (Use use : uses) use.set(cast);
    alloca.erase();
  }

  /** What had to stay for as long as values could still be simplified. */
  public static void dropRemaining(Function function) {
    for (Block block : function.blocks()) {
      for (Instruction i : block) {
        if (i.is(Op.FREEZE)) {
          i.replaceWith(
              i.operand(0) instanceof Constant.Undef ? Constant.zero(i.type()) : i.operand(0));
        } else if (i.is(Intrinsic.IS_CONSTANT)) {
          i.replaceWith(Constant.bool(false));
        }
      }
    }
  }
}
