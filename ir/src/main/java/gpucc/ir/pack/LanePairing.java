package gpucc.ir.pack;

import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Flags;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Intrinsic;
import gpucc.ir.Op;
import gpucc.ir.Type;
import gpucc.ir.Value;
import gpucc.ir.analysis.Cfg;
import gpucc.ir.analysis.Uniformity;
import gpucc.ir.edit.DeadCode;
import gpucc.ir.pack.Lanes.Place;
import gpucc.ir.pack.Operation.Source;
import gpucc.ir.pack.PairSearch.Pack;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Joins independent half-precision operations of the same kind into operations on {@code <2 x
 * half>}: sums, products, fused ones, minima, maxima, negations and phis. It runs after everything
 * that expects scalars.
 */
public final class LanePairing {
  private final Function function;
  private final Builder builder = new Builder();
  private final Map<Value, Value> partners = new HashMap<>();
  private final Map<List<Value>, Value> gathered = new HashMap<>();

  private boolean changed;
  private @Nullable Uniformity uniformity;

  private LanePairing(Function function) {
    this.function = function;
  }

  public static void run(Function function) {
    LanePairing pass = new LanePairing(function);
    List<Block> blocks = Cfg.reversePostOrder(function);
    for (Block block : blocks) pass.pair(block);
    if (!pass.changed) return;
    for (Block block : blocks) pass.pairPhis(block);
    pass.gatherAll(blocks);
    for (Block block : blocks) pass.joinWords(block);
    DeadCode.run(function);
  }

  private void pair(Block block) {
    Map<Instruction, Operation> operations = new HashMap<>();
    for (Instruction i = block.first(); i != null; i = i.next()) {
      Operation operation = i.type().equals(Type.HALF) ? Operation.of(i) : null;
      if (operation == null) continue;
      operations.put(i, operation);
      for (int n = 0;
          operation.kind() == Operation.Kind.FUSED && i.operandCount() == 2 && n < 2;
          n++) {
        Source term = Source.of(i.operand(n), false);
        if (!term.value().equals(operation.sources().getLast().value())) {
          operations.remove(term.value());
        }
      }
    }
    if (operations.size() < 2) return;
    if (uniformity == null) uniformity = new Uniformity(function);
    Precedence precedence = new Precedence(block);
    List<Pack> packs =
        new PairSearch(operations, precedence.levels(operations), uniformity, partners)
            .search(precedence.instructions());
    if (packs.isEmpty()) return;
    Map<Instruction, Instruction> pairs = new HashMap<>();
    for (Pack pack : packs) {
      pairs.put(pack.low().result(), pack.high().result());
      pairs.put(pack.high().result(), pack.low().result());
    }
    precedence.reorder(pairs, block.terminator());
    List<Instruction> results = new ArrayList<>();
    for (Pack pack : packs) results.add(create(pack));
    for (int n = 0; n < packs.size(); n++) {
      builder.positionAfter(results.get(n));
      packs.get(n).low().result().replaceUsesWith(builder.extractElement(results.get(n), 0));
      packs.get(n).high().result().replaceUsesWith(builder.extractElement(results.get(n), 1));
    }
  }

  private Instruction create(Pack pack) {
    Instruction low = pack.low().result();
    builder.positionBefore(low);
    Type type = Type.vector(low.type(), 2);
    int count = pack.low().sources().size();
    Value[] operands = new Value[count];
    for (int n = 0; n < count; n++) {
      Source a = pack.low().sources().get(n);
      Source b = pack.high().sources().get(n);
      boolean both = a.negated() && b.negated();
      Instruction lanes = placeholder(type, signed(a, both), signed(b, both));
      operands[n] =
          both ? builder.insert(new Instruction(Op.FNEG, type, Flags.NONE, null, lanes)) : lanes;
    }
    // What is left of "contract" would let the backend fuse again, which it cannot do for pairs.
    int flags = low.flags() & pack.high().result().flags() & ~Flags.CONTRACT;
    return builder.insert(
        switch (pack.low().kind()) {
          case ADD -> new Instruction(Op.FADD, type, flags, null, operands);
          case MULTIPLY -> new Instruction(Op.FMUL, type, flags, null, operands);
          case FUSED -> new Instruction(Op.INTRINSIC, type, flags, Intrinsic.FMA, operands);
          case MINIMUM -> new Instruction(Op.INTRINSIC, type, flags, Intrinsic.MINNUM, operands);
          case MAXIMUM -> new Instruction(Op.INTRINSIC, type, flags, Intrinsic.MAXNUM, operands);
        });
  }

  private Value signed(Source source, boolean negatedLater) {
    return source.negated() && !negatedLater
        ? builder.fneg(source.value(), Flags.NONE)
        : source.value();
  }

  /** Stands for the vector of two scalars, and follows them as they are replaced. */
  private Instruction placeholder(Type type, Value low, Value high) {
    changed = true;
    return builder.insert(new Instruction(Op.FREEZE, type, Flags.NONE, null, low, high));
  }

  private void pairPhis(Block block) {
    for (Instruction phi : block.phis()) {
      if (phi.isErased()
          || !(partners.get(phi) instanceof Instruction other)
          || !other.is(Op.PHI)
          || other.isErased()
          || other.block() != block) {
        continue;
      }
      boolean reversed = isUsedAsHighLane(phi, other);
      Instruction low = reversed ? other : phi;
      Instruction high = reversed ? phi : other;
      Instruction both = Builder.phi(block, Type.vector(phi.type(), 2));
      for (Block from : block.predecessors()) {
        builder.positionBefore(from.terminator());
        both.addIncoming(
            placeholder(both.type(), low.incomingValue(from), high.incomingValue(from)), from);
      }
      builder.positionAfter(both);
      low.replaceWith(builder.extractElement(both, 0));
      high.replaceWith(builder.extractElement(both, 1));
    }
  }

  private static boolean isUsedAsHighLane(Instruction value, Instruction other) {
    for (Instruction user : value.users()) {
      if (user.is(Op.FREEZE) && user.operandCount() == 2 && user.operand(0) == other) return true;
    }
    return false;
  }

  private void gatherAll(List<Block> blocks) {
    for (Block block : blocks) {
      gathered.clear();
      for (Instruction i : block) {
        if (!i.is(Op.FREEZE) || i.operandCount() != 2) continue;
        builder.positionBefore(i);
        Value vector = gathered.get(i.operands());
        if (vector == null) vector = gather(i.operand(0), i.operand(1), i.type());
        gathered.put(i.operands(), vector);
        i.replaceWith(vector);
      }
    }
  }

  private Value gather(Value low, Value high, Type type) {
    Place a = Lanes.origin(low);
    Place b = Lanes.origin(high);
    boolean whole =
        a != null && b != null && a.sharesPairWith(b) && a.index() == 0 && b.index() == 1;
    if (a != null && whole && a.container().type().bits() == type.bits()) {
      return builder.bitcast(a.container(), type);
    }
    return builder.vector(List.of(asLane(low, a, type), asLane(high, b, type)));
  }

  /** A packed instruction can read either half of a word, if it is told which. */
  private Value asLane(Value half, @Nullable Place place, Type pair) {
    if (place == null || !place.container().type().isInt(32)) return half;
    return builder.extractElement(builder.bitcast(place.container(), pair), place.index());
  }

  /** A word that is concatenated from the two halves of one result is that result. */
  private void joinWords(Block block) {
    for (Instruction i : block) {
      Value low = Lanes.half(i, 0);
      Value high = Lanes.half(i, 1);
      if (low == null
          || high == null
          || !low.is(Op.EXTRACTELEMENT)
          || !high.is(Op.EXTRACTELEMENT)
          || !low.type().equals(high.type())) {
        continue;
      }
      builder.positionBefore(i);
      i.replaceWith(builder.bitcast(gather(low, high, Type.vector(low.type(), 2)), i.type()));
    }
  }
}
