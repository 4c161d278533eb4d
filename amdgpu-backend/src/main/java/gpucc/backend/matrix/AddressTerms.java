package gpucc.backend.matrix;

import gpucc.ir.AddressSpace;
import gpucc.ir.Constant;
import gpucc.ir.Flags;
import gpucc.ir.Instruction;
import gpucc.ir.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;

/** An address as a sum: of a number for each lane, of uniform terms, and of the others. */
final class AddressTerms {
  private static final int MOST_PARTS = 64;
  private static final int LARGEST_OFFSET = 1 << 24;

  record Term(Value value, long factor) {}

  final long[] byLane;
  final List<Term> uniform = new ArrayList<>();
  final List<Term> varying = new ArrayList<>();
  private final LaneTables tables;
  private final Predicate<Value> isUniform;

  /** Shared memory's addresses are the low words of whatever they are converted from. */
  private final boolean isNarrow;

  private int budget = MOST_PARTS;

  AddressTerms(Value address, LaneTables tables, Predicate<Value> isUniform, boolean isNarrow) {
    this.tables = tables;
    this.isUniform = isUniform;
    this.isNarrow = isNarrow;
    byLane = new long[tables.waveSize];
    add(address, 1);
  }

  private void add(Value term, long factor) {
    long[] table = tables.read(term);
    if (table != null && isSmall(table, factor)) {
      Arrays.setAll(byLane, lane -> byLane[lane] + table[lane] * factor);
    } else if (budget-- <= 0 || !(term instanceof Instruction it) || !addParts(it, factor)) {
      (isUniform.test(term) ? uniform : varying).add(new Term(term, factor));
    }
  }

  private static boolean isSmall(long[] table, long factor) {
    for (long number : table) {
      if (!isSmall(number) || !isSmall(number * factor)) return false;
    }
    return true;
  }

  private static boolean isSmall(long number) {
    return -LARGEST_OFFSET < number && number < LARGEST_OFFSET;
  }

  private boolean addParts(Instruction it, long factor) {
    long multiplier = multiplier(it);
    if (multiplier != 0 && isSmall(multiplier) && isSmall(multiplier * factor)) {
      add(it.operand(0), multiplier * factor);
      return true;
    }
    if (!isSum(it)) return false;
    for (Value operand : it.operands()) add(operand, factor);
    return true;
  }

  /** Zero unless the instruction multiplies by a constant. */
  private static long multiplier(Instruction it) {
    if (it.operandCount() != 2 || !(it.operand(1) instanceof Constant.Int constant)) return 0;
    return switch (it.op()) {
      case MUL -> constant.value();
      case SHL -> constant.unsigned() < Integer.SIZE ? 1L << constant.value() : 0;
      default -> 0;
    };
  }

  private boolean isSum(Instruction it) {
    return switch (it.op()) {
      case ADD, PTRADD -> true;
      case OR -> it.has(Flags.DISJOINT);
      case TRUNC, PTRTOINT, INTTOPTR, ZEXT, SEXT ->
          isNarrow && it.operand(0).type().bits() >= Integer.SIZE;
      case ADDRSPACECAST -> isNarrow && it.operand(0).type().addressSpace() == AddressSpace.LOCAL;
      default -> false;
    };
  }
}
