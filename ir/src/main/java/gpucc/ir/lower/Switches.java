package gpucc.ir.lower;

import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Op;
import gpucc.ir.Predicate;
import gpucc.ir.Value;
import gpucc.ir.edit.Edges;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Turns each switch into a binary search over ranges of cases that ends in short chains of tests.
 */
public final class Switches {
  private static final int LONGEST_CHAIN = 4;

  private record Range(long low, long high, Block target) {}

  private final Block origin;
  private final Value value;
  private final Block otherwise;
  private final Builder builder;

  private Switches(Instruction statement) {
    origin = statement.block();
    value = statement.operand(0);
    otherwise = statement.successor(0);
    builder = Builder.before(statement);
  }

  public static void run(Function function) {
    for (Block block : function.blocks()) {
      Instruction terminator = block.terminator();
      if (terminator.is(Op.SWITCH)) {
        new Switches(terminator).lower(terminator);
      } else if (terminator.is(Op.CONDBR) && terminator.successor(0) == terminator.successor(1)) {
        Edges.keepOnly(block, terminator.successor(0));
      }
    }
  }

  private void lower(Instruction statement) {
    Map<Long, Block> cases = new TreeMap<>();
    for (int n = 1; n < statement.operandCount(); n++) {
      if (!(statement.operand(n) instanceof Constant.Int label)) {
        throw statement.error("a switch on more than 64 bits is not supported");
      }
      if (statement.successor(n) != otherwise) cases.put(label.value(), statement.successor(n));
    }
    List<Range> ranges = new ArrayList<>();
    for (Map.Entry<Long, Block> entry : cases.entrySet()) {
      long label = entry.getKey();
      boolean continues =
          !ranges.isEmpty()
              && ranges.getLast().high() == label - 1
              && ranges.getLast().target() == entry.getValue();
      ranges.add(new Range(continues ? ranges.removeLast().low() : label, label, entry.getValue()));
    }
    List<Block> targets = new ArrayList<>(new LinkedHashSet<>(statement.successors()));
    Block root = search(ranges);
    for (Block target : targets) target.removePhiPredecessor(origin);
    Edges.replaceTerminator(origin).branch(root);
  }

  private Block search(List<Range> ranges) {
    Block block = origin.function().addBlock("case");
    int count = ranges.size();
    if (count > LONGEST_CHAIN) {
      Block below = search(ranges.subList(0, count / 2));
      Block above = search(ranges.subList(count / 2, count));
      builder.positionAtEnd(block);
      builder.branch(
          builder.compare(Predicate.SLT, value, ranges.get(count / 2).low()), below, above);
      return block;
    }
    if (count == 0) {
      Builder.atEnd(block).branch(otherwise);
      Edges.copyPhiEntries(otherwise, origin, block);
      return block;
    }
    Range range = ranges.getFirst();
    Block next = count == 1 ? otherwise : search(ranges.subList(1, count));
    builder.positionAtEnd(block);
    Value matches =
        range.low() == range.high()
            ? builder.compare(Predicate.EQ, value, range.low())
            : builder.compare(
                Predicate.ULE,
                builder.binary(Op.SUB, value, range.low()),
                range.high() - range.low());
    builder.branch(matches, range.target(), next);
    Edges.copyPhiEntries(range.target(), origin, block);
    if (count == 1) Edges.copyPhiEntries(otherwise, origin, block);
    return block;
  }
}
