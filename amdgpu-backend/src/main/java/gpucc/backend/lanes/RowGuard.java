package gpucc.backend.lanes;

import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Flags;
import gpucc.ir.Function;
import gpucc.ir.Intrinsic;
import gpucc.ir.Location;
import gpucc.ir.MemoryAccess;
import gpucc.ir.Op;
import gpucc.ir.Predicate;
import gpucc.ir.Type;
import gpucc.ir.Value;

/**
 * Lets a kernel that never reads {@code threadIdx.y} or {@code .z} count on {@code threadIdx.x /
 * 32} being the same in a warp, or the like in a wave. That is false only in a block of several
 * long rows that end inside such a group, whose threads this kernel could not tell apart. There it
 * traps.
 */
final class RowGuard {
  private static final int SHORTEST_GROUP = 32;

  private RowGuard() {}

  static void insert(Function kernel, int lanes, Location cause) {
    Block entry = kernel.entry();
    Block body = entry.splitAt(entry.terminator(), "rows");
    Block uneven = kernel.addBlock("uneven");
    Block refused = kernel.addBlock("refused");
    Builder builder = Builder.atEnd(entry);
    builder.setLocation(cause);
    Value sizes = hidden(builder, Ranks.BLOCK_DIM);
    builder.branch(
        builder.compare(Predicate.EQ, builder.binary(Op.AND, sizes, lanes - 1), 0), body, uneven);
    builder.positionAtEnd(uneven);
    Value depth = builder.slice(hidden(builder, Ranks.BLOCK_DIM + 4), 0, Type.I16);
    Value hasRows =
        builder.compare(Predicate.UGT, builder.or(builder.slice(sizes, 16, Type.I16), depth), 1);
    Value isLong =
        builder.compare(Predicate.UGT, builder.slice(sizes, 0, Type.I16), SHORTEST_GROUP);
    builder.branch(builder.and(hasRows, isLong), refused, body);
    builder.positionAtEnd(refused);
    builder.intrinsic(Intrinsic.TRAP);
    builder.branch(body);
  }

  private static Value hidden(Builder builder, int offset) {
    Value address = builder.offset(builder.intrinsic(Intrinsic.AMDGCN_IMPLICITARG_PTR), offset);
    return builder.load(
        Type.I32, address, MemoryAccess.plain(4), Flags.INVARIANT | Flags.NO_CLOBBER);
  }
}
