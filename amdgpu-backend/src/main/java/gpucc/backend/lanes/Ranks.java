package gpucc.backend.lanes;

import gpucc.ir.Constant;
import gpucc.ir.Flags;
import gpucc.ir.Instruction;
import gpucc.ir.Intrinsic;
import gpucc.ir.Local;
import gpucc.ir.Op;
import gpucc.ir.Predicate;
import gpucc.ir.Value;
import gpucc.ir.analysis.Pointers;
import gpucc.ir.analysis.Polynomial;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Knows the number of a warp or a wave when it sees it. A thread's <em>rank</em> in its block is
 * {@code x + blockDim.x * (y + blockDim.y * z)}, and the ranks of an aligned group of lanes differ
 * only in their low bits. So does {@code x} alone, if no group lies across two rows.
 */
final class Ranks {
  /** Where the hidden arguments have {@code blockDim}, in 16 bits for each dimension. */
  static final int BLOCK_DIM = 12;

  private static final int DEEPEST = 6;

  private enum Factor {
    X,
    Y,
    Z,
    WIDTH,
    HEIGHT
  }

  private static final Set<List<Factor>> COLUMN = Set.of(List.of(Factor.X));
  private static final Set<List<Factor>> RANK =
      Set.of(
          List.of(Factor.X),
          List.of(Factor.Y, Factor.WIDTH),
          List.of(Factor.Z, Factor.WIDTH, Factor.HEIGHT));

  private final int lanes;
  private final boolean withinRows;

  /** For groups of so many lanes, which may be known to lie within rows. */
  Ranks(int lanes, boolean withinRows) {
    this.lanes = lanes;
    this.withinRows = withinRows;
  }

  /** Whether an instruction's result depends on a rank, but not on its low bits. */
  boolean ignoresLane(Instruction it) {
    if (it.is(Intrinsic.AMDGCN_WORKITEM_ID_Y) || it.is(Intrinsic.AMDGCN_WORKITEM_ID_Z)) {
      return withinRows;
    }
    if (it.operandCount() != 2 || !(it.operand(1) instanceof Constant.Int constant)) return false;
    long number = constant.value();
    boolean ignores =
        switch (it.op()) {
          case LSHR, ASHR -> number >= Integer.numberOfTrailingZeros(lanes);
          case AND, UDIV -> number % lanes == 0;
          case ICMP ->
              !it.predicate().isEquality() && firstAbove(it.predicate(), number) % lanes == 0;
          default -> false;
        };
    return ignores && isRank(it.operand(0));
  }

  /** The lowest number on the upper side of a comparison. */
  private static long firstAbove(Predicate predicate, long bound) {
    int outcomes = predicate.outcomes();
    return outcomes == Predicate.LESS || outcomes == (Predicate.GREATER | Predicate.EQUAL)
        ? bound
        : bound + 1;
  }

  /** Whole groups may have been added to it: a constant, or a multiple of the block's index. */
  private boolean isRank(Value value) {
    Polynomial sum = expand(value, DEEPEST);
    Set<List<Factor>> products = new HashSet<>();
    for (Polynomial.Term term : sum.terms()) {
      if (term.coefficient() % lanes == 0 && isBlockIndex(term)) continue;
      List<Factor> factors = new ArrayList<>();
      for (Polynomial.Atom atom : term.atoms()) {
        Factor factor = factorOf(atom.value());
        if (factor == null) return false;
        factors.add(factor);
      }
      factors.sort(null);
      if (term.coefficient() != 1 || !products.add(factors)) return false;
    }
    return sum.constant() % lanes == 0
        && (products.equals(RANK) || (withinRows && products.equals(COLUMN)));
  }

  private static boolean isBlockIndex(Polynomial.Term term) {
    return term.atoms().size() == 1
        && term.atoms().getFirst().value().is(Intrinsic.AMDGCN_WORKGROUP_ID_X);
  }

  private static Polynomial expand(Value value, int depth) {
    if (value instanceof Constant.Int known) return Polynomial.of(known.value());
    if (!(value instanceof Local local)) {
      return Polynomial.of(0); // It is undefined.
    }
    if (depth == 0 || !(local instanceof Instruction it) || factorOf(it) != null) {
      return Polynomial.of(local, false);
    }
    if (it.is(Op.ZEXT) && (it.operand(0).is(Op.INTRINSIC) || it.operand(0).is(Op.LOAD))) {
      return expand(it.operand(0), depth);
    }
    boolean adds = it.is(Op.ADD) || (it.is(Op.OR) && it.has(Flags.DISJOINT));
    boolean shifts = it.is(Op.SHL) && it.operand(1) instanceof Constant.Int;
    if (!adds && !shifts && !it.is(Op.MUL)) return Polynomial.of(it, false);
    Polynomial left = expand(it.operand(0), depth - 1);
    if (shifts) return left.times(1L << it.constantOperand(1));
    Polynomial right = expand(it.operand(1), depth - 1);
    if (adds) return left.plus(right);
    return left.terms().size() * right.terms().size() > RANK.size()
        ? Polynomial.of(it, false)
        : left.times(right);
  }

  private static @Nullable Factor factorOf(Value value) {
    if (!(value instanceof Instruction it)) return null;
    if (it.is(Intrinsic.AMDGCN_WORKITEM_ID_X)) return Factor.X;
    if (it.is(Intrinsic.AMDGCN_WORKITEM_ID_Y)) return Factor.Y;
    if (it.is(Intrinsic.AMDGCN_WORKITEM_ID_Z)) return Factor.Z;
    if (readsHidden(it, BLOCK_DIM, 16) || isHalfOfBoth(it, Op.AND, 0xffff)) return Factor.WIDTH;
    return readsHidden(it, BLOCK_DIM + 2, 16) || isHalfOfBoth(it, Op.LSHR, 16)
        ? Factor.HEIGHT
        : null;
  }

  private static boolean isHalfOfBoth(Instruction it, Op op, long operand) {
    return it.is(op)
        && it.operand(1).isConstant(operand)
        && readsHidden(it.operand(0), BLOCK_DIM, 32);
  }

  private static boolean readsHidden(Value value, int offset, int bits) {
    if (!(value instanceof Instruction load && load.is(Op.LOAD) && load.type().isInt(bits))) {
      return false;
    }
    Pointers.Offset address = Pointers.constantOffset(load.pointer());
    return address.base().is(Intrinsic.AMDGCN_IMPLICITARG_PTR) && address.bytes() == offset;
  }
}
