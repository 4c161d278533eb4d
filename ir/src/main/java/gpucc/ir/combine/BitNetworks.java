package gpucc.ir.combine;

import gpucc.ir.AddressSpace;
import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Flags;
import gpucc.ir.Function;
import gpucc.ir.GlobalVariable;
import gpucc.ir.Instruction;
import gpucc.ir.Intrinsic;
import gpucc.ir.Linkage;
import gpucc.ir.Module;
import gpucc.ir.Op;
import gpucc.ir.Type;
import gpucc.ir.Value;
import gpucc.ir.analysis.ValueFacts;
import gpucc.ir.edit.DeadCode;
import gpucc.ir.pass.PassFailure;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Replaces long chains of shifts, masks and exclusive ors on one value. Reversals of bits or bytes
 * become one instruction, and the eight steps of a bitwise CRC one look-up in a table.
 */
public final class BitNetworks {
  /** The instructions that a table, or a shift with its mask, has to save. */
  private static final int TABLE_COST = 20;

  private static final int MOVE_COST = 4;

  private final Module module;
  private final Map<List<Integer>, GlobalVariable> tables = new HashMap<>();
  private final Builder builder = new Builder();

  private BitNetworks(Module module) {
    this.module = module;
  }

  public static void run(Module module) {
    BitNetworks pass = new BitNetworks(module);
    for (Function function : module.definedFunctions()) PassFailure.guard(function, pass::rewrite);
  }

  private void rewrite(Function function) {
    ValueFacts facts = new ValueFacts(function);
    for (Block block : function.blocks()) {
      if (isPromising(block)) rewrite(block, facts);
    }
  }

  private static boolean isPromising(Block block) {
    int joins = 0;
    for (Instruction i = block.first(); i != null; i = i.next()) {
      if ((i.is(Op.XOR) || i.is(Op.OR) || i.is(Intrinsic.FSHR)) && !i.type().isInt(1)) joins++;
    }
    return joins >= 2;
  }

  private void rewrite(Block block, ValueFacts facts) {
    Map<Value, BitMatrix> matrices = new HashMap<>();
    List<Instruction> linear = new ArrayList<>();
    for (Instruction i = block.first(); i != null; i = i.next()) {
      if (!isCandidate(i)) continue;
      BitMatrix[] operands = new BitMatrix[i.operandCount()];
      for (int n = 0; n < operands.length; n++) {
        BitMatrix known = matrices.get(i.operand(n));
        operands[n] = known != null ? known : BitMatrix.of(i.operand(n), facts.of(i.operand(n)));
      }
      BitMatrix matrix = BitMatrix.of(i, operands);
      if (matrix == null || matrix.source() == null) continue;
      matrices.put(i, matrix);
      linear.add(i);
    }
    Set<Instruction> inner = new HashSet<>();
    for (Instruction root : linear.reversed()) {
      if (inner.contains(root)) continue;
      BitMatrix matrix = Objects.requireNonNull(matrices.get(root));
      List<Instruction> network = networkOf(root, matrices);
      inner.addAll(network);
      if (network.size() <= MOVE_COST) continue;
      builder.positionBefore(root);
      Value word = cheaper(matrix, network.size());
      if (word == null) continue;
      root.replaceUsesWith(builder.resize(word, root.type(), false));
      DeadCode.eraseUnused(network);
    }
  }

  private static boolean isCandidate(Instruction i) {
    boolean possible =
        switch (i.op()) {
          case XOR, AND, OR, ADD, SUB, MUL, SHL, LSHR, ASHR, ZEXT, SEXT, TRUNC, SELECT, ICMP ->
              true;
          default -> i.is(Intrinsic.FSHR);
        };
    return possible && isWord(i.type()) && isWord(i.operand(0).type());
  }

  private static boolean isWord(Type type) {
    return type.isInt() && type.bits() <= 32;
  }

  /** The root and the linear instructions that serve it alone, each after all its users. */
  private static List<Instruction> networkOf(Instruction root, Map<Value, BitMatrix> matrices) {
    List<Instruction> network = new ArrayList<>(List.of(root));
    Map<Instruction, Integer> usesLeft = new HashMap<>();
    for (int n = 0; n < network.size(); n++) {
      for (Value operand : network.get(n).operandArray()) {
        if (!(operand instanceof Instruction i) || !matrices.containsKey(i)) continue;
        Integer known = usesLeft.get(i);
        int left = (known == null ? i.uses().size() : known) - 1;
        usesLeft.put(i, left);
        if (left == 0) network.add(i);
      }
    }
    return network;
  }

  /** The value as a word, if that takes less than so many instructions. */
  private @Nullable Value cheaper(BitMatrix matrix, int cost) {
    int[] columns = new int[32];
    int[] reversed = new int[32];
    int[] swapped = new int[32];
    for (int bit = 0; bit < 32; bit++) {
      columns[bit] = matrix.column(bit);
      reversed[31 - bit] = columns[bit];
      swapped[bit ^ 24] = columns[bit];
    }
    Value source = Objects.requireNonNull(matrix.source());
    Value result;
    if (isMove(columns, 0, 32)) {
      result = move(word(source), columns, 0, 32);
    } else if (isMove(reversed, 0, 32)) {
      result = move(builder.intrinsic(Intrinsic.BITREVERSE, word(source)), reversed, 0, 32);
    } else if (isMove(swapped, 0, 32)) {
      result = move(builder.intrinsic(Intrinsic.BSWAP, word(source)), swapped, 0, 32);
    } else {
      int needed = 0;
      for (int bit = 0; bit < 32; bit += 8) {
        needed += isMove(columns, bit, bit + 8) ? 1 : TABLE_COST;
      }
      if (needed < TABLE_COST || cost < needed) return null;
      result = byBytes(word(source), columns);
    }
    return builder.binary(Op.XOR, result, matrix.column(32));
  }

  private Value word(Value value) {
    return builder.resize(value, Type.I32, false);
  }

  private Value byBytes(Value source, int[] columns) {
    Value result = Constant.i32(0);
    for (int start = 0, end; start < 32; start = end) {
      end = start + 8;
      while (end < 32 && isMove(columns, start, end + 8)) end += 8;
      boolean moves = isMove(columns, start, end);
      result =
          builder.xor(
              result, moves ? move(source, columns, start, end) : lookUp(source, columns, start));
    }
    return result;
  }

  /** Whether the source's bits in a range are dropped, or all move by the same distance. */
  private static boolean isMove(int[] columns, int start, int end) {
    int distance = distance(columns, start, end);
    for (int bit = start; bit < end; bit++) {
      if (columns[bit] == 0) continue;
      if (Integer.bitCount(columns[bit]) > 1
          || Integer.numberOfTrailingZeros(columns[bit]) != bit + distance) {
        return false;
      }
    }
    return true;
  }

  private static int distance(int[] columns, int start, int end) {
    for (int bit = start; bit < end; bit++) {
      if (columns[bit] != 0) return Integer.numberOfTrailingZeros(columns[bit]) - bit;
    }
    return 0;
  }

  private Value move(Value source, int[] columns, int start, int end) {
    int mask = 0;
    for (int bit = start; bit < end; bit++) mask |= columns[bit];
    int distance = distance(columns, start, end);
    return builder.binary(
        Op.AND,
        distance < 0 ? builder.lshr(source, -distance) : builder.shl(source, distance),
        mask);
  }

  private Value lookUp(Value source, int[] columns, int start) {
    List<Integer> key = new ArrayList<>();
    for (int bit = start; bit < start + 8; bit++) key.add(columns[bit]);
    Value index = builder.binary(Op.AND, builder.lshr(source, start), 255);
    Value table = tables.computeIfAbsent(key, this::createTable);
    return builder.load(
        Type.I32, builder.element(table, builder.zext(index, Type.I64), 4, Flags.INBOUNDS), 4);
  }

  private GlobalVariable createTable(List<Integer> columns) {
    int[] words = new int[256];
    List<Constant> members = new ArrayList<>(List.of(Constant.i32(0)));
    for (int n = 1; n < words.length; n++) {
      words[n] = words[n & (n - 1)] ^ columns.get(Integer.numberOfTrailingZeros(n));
      members.add(Constant.i32(words[n]));
    }
    Type type = Type.array(Type.I32, words.length);
    GlobalVariable table =
        module.addVariable(module.uniqueName("bit.table"), type, AddressSpace.CONSTANT);
    table.setInitializer(Constant.aggregate(type, members));
    table.setLinkage(Linkage.PRIVATE);
    table.setReadOnly(true);
    table.setAlignment(4);
    return table;
  }
}
