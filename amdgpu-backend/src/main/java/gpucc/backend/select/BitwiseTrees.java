package gpucc.backend.select;

import gpucc.backend.mir.Arg;
import gpucc.ir.Instruction;
import gpucc.ir.Op;
import gpucc.ir.Value;
import gpucc.isa.Opcode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Selects {@code v_bfi_b32} for a tree of bitwise operations on three words, however the choice or
 * the majority in it was written. Trees are compared by their truth tables.
 */
final class BitwiseTrees {
  private static final int[] LEAF_TABLES = {0xf0, 0xcc, 0xaa};
  private static final int ALL = 0xff;
  private static final int MOST_OPERATIONS = 6;

  private final Selection s;
  private final List<Arg> leaves = new ArrayList<>(3);
  private int visited;

  /** Those that would disappear. */
  private int operations;

  private BitwiseTrees(Selection selection) {
    this.s = selection;
  }

  /** The value of a bitwise operation, or null if the plain instructions are no worse. */
  static @Nullable Arg select(Selection selection, Instruction root) {
    BitwiseTrees tree = new BitwiseTrees(selection);
    if (!isBitwise(root)
        || (tree.inner(root.operand(0)) == null && tree.inner(root.operand(1)) == null)) {
      return null;
    }
    int table = tree.tableOf(root);
    if (table < 0 || tree.operations < 2) return null;
    Arg result = tree.choice(table, -1, 0, 0);
    for (int n = 0; result == null && tree.operations > 3 && n < tree.leaves.size(); n++) {
      int other = (n + 1) % tree.leaves.size();
      result = tree.choice(table, LEAF_TABLES[n] ^ LEAF_TABLES[other], n, other);
    }
    return result;
  }

  private static boolean isBitwise(Instruction it) {
    return it.is(Op.AND) || it.is(Op.OR) || it.is(Op.XOR);
  }

  private @Nullable Instruction inner(Value value) {
    return value instanceof Instruction it
            && isBitwise(it)
            && (it.hasOneUse() || it.is(Op.AND))
            && s.isNear(it)
            && s.word(it).isVector()
        ? it
        : null;
  }

  /** Negative if the tree is too large. */
  private int tableOf(Instruction it) {
    if (++visited > MOST_OPERATIONS) return -1;
    if (visited == 1 || it.hasOneUse()) operations++;
    int a = operandTable(it.operand(0));
    int b = a < 0 ? -1 : operandTable(it.operand(1));
    return b < 0 ? -1 : it.is(Op.AND) ? a & b : it.is(Op.OR) ? a | b : a ^ b;
  }

  private int operandTable(Value value) {
    Instruction it = inner(value);
    if (it != null) return tableOf(it);
    if (value.isConstant(-1)) return ALL;
    Arg word = s.word(value);
    int inverse = word instanceof Arg.Imm mask ? leaves.indexOf(Arg.imm(~(int) mask.bits())) : -1;
    if (inverse >= 0) return ALL ^ LEAF_TABLES[inverse];
    if (!leaves.contains(word)) leaves.add(word);
    return leaves.size() > LEAF_TABLES.length ? -1 : LEAF_TABLES[leaves.indexOf(word)];
  }

  /**
   * One instruction whose mask is a leaf, or else the exclusive or of two, with the given table.
   */
  private @Nullable Arg choice(int table, int maskTable, int first, int second) {
    int count = leaves.size();
    for (int mask = 0; mask < (maskTable < 0 ? count : 1); mask++) {
      int selector = maskTable < 0 ? LEAF_TABLES[mask] : maskTable;
      Arg ifSet = matching(table, selector);
      Arg ifClear = matching(table, ALL ^ selector);
      if (ifSet == null || ifClear == null) continue;
      Arg bits =
          maskTable < 0 ? leaves.get(mask) : s.alu.xor(leaves.get(first), leaves.get(second));
      if (s.emit.fitsBus(Opcode.V_BFI_B32, bits, ifSet, ifClear)) {
        return s.emit.valu(Opcode.V_BFI_B32, bits, ifSet, ifClear);
      }
    }
    return null;
  }

  /** An operand that agrees with the table in the given rows. */
  private @Nullable Arg matching(int table, int rows) {
    if ((table & rows) == 0) return Arg.imm(0);
    if ((table & rows) == rows) return Arg.imm(-1);
    for (int n = 0; n < leaves.size(); n++) {
      if (((table ^ LEAF_TABLES[n]) & rows) == 0) return leaves.get(n);
    }
    return null;
  }
}
