package gpucc.backend.lanes;

import gpucc.ir.Argument;
import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Flags;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Intrinsic;
import gpucc.ir.MemoryAccess;
import gpucc.ir.Module;
import gpucc.ir.Op;
import gpucc.ir.Predicate;
import gpucc.ir.Type;
import gpucc.ir.Value;
import gpucc.ir.analysis.Cfg;
import gpucc.ir.edit.Cloner;
import gpucc.ir.edit.Inlining;
import java.util.function.Consumer;

/**
 * Lets a kernel count on {@code threadIdx.x / 32} and {@code threadIdx.y} being the same in a warp,
 * or the like in a wave. That is false only in a block whose rows end inside such a group, and such
 * a block runs a second version of the kernel.
 */
public final class UnevenRows {
  private UnevenRows() {}

  /** Adds the version for rows that are no multiple of so many lanes: a copy, once it is mended. */
  static void addVersion(Module module, Function kernel, int lanes, Consumer<Function> mend) {
    Function version = copy(module, kernel);
    mend.accept(version);
    Block uneven = kernel.addBlock("uneven");
    Builder builder = Builder.atEnd(uneven);
    builder.intrinsic(Intrinsic.GPUCC_RARELY);
    Instruction call = builder.call(version, kernel.arguments());
    builder.ret();
    branchOnRows(kernel, lanes, uneven);
    Inlining.inline(call, version);
    version.eraseBody();
    module.remove(version);
  }

  private static Function copy(Module module, Function kernel) {
    Function copy = module.addFunction(module.uniqueName(kernel.name()), kernel.signature());
    copy.setConvention(kernel.convention());
    copy.setAttributes(kernel.attributes());
    copy.setLocation(kernel.location());
    Cloner cloner = new Cloner();
    for (Argument argument : kernel.arguments()) {
      cloner.map(argument, copy.argument(argument.index()));
    }
    cloner.copy(Cfg.reversePostOrder(kernel), copy);
    return copy;
  }

  private static void branchOnRows(Function kernel, int lanes, Block uneven) {
    Block entry = kernel.entry();
    Block body = entry.splitAt(entry.first(), "rows");
    for (Instruction it : body) {
      if (it.is(Op.ALLOCA)) entry.append(it);
    }
    Block odd = kernel.addBlock("odd");
    Builder builder = Builder.atEnd(entry);
    Value sizes = hidden(builder, Ranks.BLOCK_DIM);
    builder.branch(
        builder.compare(Predicate.EQ, builder.binary(Op.AND, sizes, lanes - 1), 0), body, odd);
    builder.positionAtEnd(odd);
    Value depth = builder.slice(hidden(builder, Ranks.BLOCK_DIM + 4), 0, Type.I16);
    Value hasRows =
        builder.compare(Predicate.UGT, builder.or(builder.slice(sizes, 16, Type.I16), depth), 1);
    builder.branch(builder.not(hasRows), body, uneven);
  }

  /** {@code blockDim} along an axis. */
  public static Value blockSize(Builder builder, int axis) {
    Value sizes = hidden(builder, Ranks.BLOCK_DIM + axis / 2 * 4);
    return builder.zext(builder.slice(sizes, axis % 2 * 16, Type.I16), Type.I32);
  }

  private static Value hidden(Builder builder, int offset) {
    Value address = builder.offset(builder.intrinsic(Intrinsic.AMDGCN_IMPLICITARG_PTR), offset);
    return builder.load(
        Type.I32, address, MemoryAccess.plain(4), Flags.INVARIANT | Flags.NO_CLOBBER);
  }
}
