package gpucc.backend.matrix;

import gpucc.ir.AddressSpace;
import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Flags;
import gpucc.ir.Instruction;
import gpucc.ir.Local;
import gpucc.ir.MemoryAccess;
import gpucc.ir.Op;
import gpucc.ir.SyncScope;
import gpucc.ir.Value;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Gives each lane the word that it picks from a pair of tiles. Shuffling is the last resort: a word
 * that was loaded is loaded by the lane that wants it, and one that was computed is computed there,
 * if the operands are cheaper to get. The shuffles that remain stand right after the values that
 * they move, and so outside the loops that do not change those.
 */
final class Gatherer {
  private static final int DEEPEST = 24;

  /** Costs are in shuffles. */
  private static final double OPERATION = 0.1;

  private static final double ROUNDS_OF_A_LOOP = 8;

  /** Beyond this, loading from global memory in each lane is dearer than shuffling. */
  private static final int MOST_COPIES = 2;

  private record Request(Pair pair, Pick pick, Block block) {}

  private record Plan(boolean recomputes, double cost) {}

  /** A word that a load has read, so many bytes from its start. */
  private record Loaded(Instruction load, long offset) {}

  private final Places places;
  private final LaneTables tables;
  private final Reach reach;
  private final @Nullable Web web;
  private final Map<Pair, Pair> registers = new LinkedHashMap<>();
  private final Map<Request, Pair> exchanged = new HashMap<>();
  private final GatheredAddresses addresses;
  private final Map<Request, Value> done = new HashMap<>();
  private final Map<Pair, Plan> plans = new HashMap<>();
  private final ArrayDeque<Runnable> openPhis = new ArrayDeque<>();

  /** A gatherer without a web leaves everything in NVIDIA's layout. */
  Gatherer(Places places, LaneTables tables, Reach reach, @Nullable Web web) {
    this.places = places;
    this.reach = reach;
    this.web = web;
    this.tables = tables;
    addresses = new GatheredAddresses(places, tables, this);
  }

  /** The picked words, for use in a block that both tiles dominate. */
  Value gather(Pair tiles, Pick wanted, Block use) {
    Pair pair = tiles.defined();
    if (pair.isOneTile() && places.isUniform(pair.upper(), use)) return pair.upper();
    Pick pick = pair.isOneTile() ? wanted.ofOneTile() : wanted;
    Block home = places.home(pair);
    Block block = places.encloses(home, use) ? home : places.firstOutside(home, use);
    Request request = new Request(pair, pick, block);
    Value value = done.get(request);
    if (value == null) {
      Builder builder = block == home ? places.after(pair) : places.atStart(block);
      value = fromWeb(builder, pair, pick);
      if (value == null) value = block == home ? atHome(pair, pick) : shuffle(builder, pair, pick);
      done.put(request, value);
    }
    return value;
  }

  /** Notes the registers that hold a pair of the web. */
  void define(Pair pair, Pair held) {
    registers.put(pair, held);
  }

  void recomputeInWeb(Pair pair) {
    Layout layout = Objects.requireNonNull(web).layout;
    define(pair, new Pair(recompute(pair, layout.first()), recompute(pair, layout.second())));
  }

  Map<Pair, Pair> registers() {
    return registers;
  }

  /** Null unless both tiles are of one pair of the web. */
  private @Nullable Value fromWeb(Builder builder, Pair pair, Pick pick) {
    Pair whole = pairInWeb(pair);
    if (whole == null) return null;
    Layout layout = Objects.requireNonNull(web).layout;
    Pick ofUpper = pair.upper().equals(whole.upper()) ? layout.upper() : layout.lower();
    Pick ofLower = pair.lower().equals(whole.upper()) ? layout.upper() : layout.lower();
    Pair held = Objects.requireNonNull(registers.get(whole));
    return tables.shuffle(builder, held, pick.through(ofUpper, ofLower));
  }

  private @Nullable Pair pairInWeb(Pair pair) {
    Pair whole = web == null ? null : web.pairOf(pair.upper());
    return whole != null && whole.contains(pair.lower()) ? whole : null;
  }

  /** The unit's layout is cheaper to reach at once than register by register. */
  private Value shuffle(Builder builder, Pair pair, Pick pick) {
    if (web == null || pair.isOneTile()) return tables.shuffle(builder, pair, pick);
    Layout layout = web.layout;
    Pick ofRegisters = pick.through(layout.upper(), layout.lower());
    if (!ofRegisters.isFromOneTile()) return tables.shuffle(builder, pair, pick);
    Pair held =
        exchanged.computeIfAbsent(
            new Request(pair, layout.first(), builder.block()),
            _ -> tables.exchange(builder, pair, layout.first(), layout.second()));
    return tables.shuffle(builder, held, ofRegisters);
  }

  /** Fills in the phis, once all else has been gathered. */
  void finish() {
    while (!openPhis.isEmpty()) openPhis.pop().run();
  }

  private Value atHome(Pair pair, Pick pick) {
    Builder builder = places.after(pair);
    if (isUniform(pair, places.home(pair))) {
      return tables.choose(builder, pick::tile, pair.upper(), pair.lower());
    }
    long[] upper = tables.read(pair.upper());
    long[] lower = tables.read(pair.lower());
    if (upper != null && lower != null && pair.type().bits() <= Integer.SIZE) {
      Value number = tables.emit(lane -> (pick.tile(lane) == 0 ? upper : lower)[pick.from(lane)]);
      return builder.trunc(number, pair.type());
    }
    Value loaded = reload(pair, pick);
    if (loaded != null) return loaded;
    return plan(pair, DEEPEST).recomputes ? recompute(pair, pick) : shuffle(builder, pair, pick);
  }

  private boolean isUniform(Pair pair, Block use) {
    return places.isUniform(pair.upper(), use) && places.isUniform(pair.lower(), use);
  }

  /** A pair of like instructions, done once on the gathered operands. */
  private Value recompute(Pair pair, Pick pick) {
    Instruction upper = (Instruction) pair.upper();
    Instruction lower = (Instruction) pair.lower();
    if (upper.is(Op.PHI)) {
      Instruction phi = Builder.phi(upper.block(), upper.type());
      openPhis.add(
          () -> {
            for (int i = 0; i < upper.operandCount(); i++) {
              Block source = upper.incomingBlock(i);
              phi.addIncoming(gather(operands(upper, lower, i), pick, source), source);
            }
          });
      return phi;
    }
    Pick ofUpper = tables.patternOf(upper, 0);
    Pick ofLower = tables.patternOf(lower, 1);
    if (ofUpper != null && ofLower != null) {
      return gather(Pair.operands(upper, lower, 1), pick.through(ofUpper, ofLower), upper.block());
    }
    Value[] operands = new Value[upper.operandCount()];
    for (int i = 0; i < operands.length; i++) {
      operands[i] = gather(operands(upper, lower, i), pick, places.home(pair));
    }
    int flags = upper.flags() & lower.flags();
    return places.after(pair).emit(upper.op(), upper.type(), flags, upper.detail(), operands);
  }

  private static Pair operands(Instruction upper, Instruction lower, int index) {
    return upper.is(Op.PHI)
        ? new Pair(upper.operand(index), lower.incomingValue(upper.incomingBlock(index)))
        : Pair.operands(upper, lower, index);
  }

  private Plan plan(Pair pair, int depth) {
    Plan plan = plans.get(pair);
    if (plan != null) return plan;
    Block home = places.home(pair);
    double often = Math.pow(ROUNDS_OF_A_LOOP, places.loopDepth(home));
    plan = new Plan(false, often * Math.ceilDiv(pair.type().bits(), Integer.SIZE));
    if (isUniform(pair, home)
        || pairInWeb(pair) != null
        || (tables.read(pair.upper()) != null && tables.read(pair.lower()) != null)) {
      plan = new Plan(false, 0);
    } else if (canReload(pair)) {
      plan = new Plan(false, often * OPERATION);
    } else if (depth > 0
        && pair.upper() instanceof Instruction upper
        && pair.lower() instanceof Instruction lower
        && (Likeness.areAlike(upper, lower) || areLikePhis(upper, lower))) {
      // A cycle costs nothing more for being followed twice.
      plans.put(pair, new Plan(true, 0));
      double cost = upper.is(Op.PHI) ? 0 : often * OPERATION;
      for (int i = 0; i < upper.operandCount(); i++) {
        Pair operands = operands(upper, lower, i).defined();
        cost += plan(operands, depth - 1).cost / sharers(operands);
      }
      if (cost <= plan.cost) plan = new Plan(true, cost);
    }
    plans.put(pair, plan);
    return plan;
  }

  private static int sharers(Pair pair) {
    return Math.max(1, Math.min(uses(pair.upper()), uses(pair.lower())));
  }

  private static int uses(Value value) {
    return value instanceof Local local ? local.uses().size() : 1;
  }

  private boolean areLikePhis(Instruction upper, Instruction lower) {
    Block block = upper.block();
    return upper.is(Op.PHI)
        && lower.is(Op.PHI)
        && block == lower.block()
        && reach.arrivesTogether(block);
  }

  private static @Nullable Loaded loaded(Value value) {
    if (!(value instanceof Instruction it)) return null;
    if (it.is(Op.EXTRACTELEMENT) && it.operand(1) instanceof Constant.Int index) {
      Loaded whole = loaded(it.operand(0));
      return whole == null || it.type().bits() % Byte.SIZE != 0
          ? null
          : new Loaded(whole.load, index.value() * it.type().storeSize());
    }
    if (!it.is(Op.LOAD) || !it.isSimpleAccess()) return null;
    int space = it.pointer().type().addressSpace();
    return AddressSpace.overlap(space, AddressSpace.PRIVATE) ? null : new Loaded(it, 0);
  }

  /** A lane may load in another's place only if that one is there, and has an address. */
  private boolean canReload(Pair pair) {
    Loaded upper = loaded(pair.upper());
    Loaded lower = loaded(pair.lower());
    if (upper == null
        || lower == null
        || upper.load.block() != lower.load.block()
        || !upper.load.pointer().type().equals(lower.load.pointer().type())
        || !reach.attends(upper.load.block())) {
      return false;
    }
    Instruction last = (Instruction) places.later(new Pair(upper.load, lower.load));
    Instruction it = last == upper.load ? lower.load : upper.load;
    for (; it != null && it != last; it = it.next()) {
      boolean onlyHints = it.is(Op.FENCE) && it.access().scope() == SyncScope.SINGLETHREAD;
      if (it.mayWriteMemory() && !onlyHints) return false;
    }
    return true;
  }

  private @Nullable Value reload(Pair pair, Pick pick) {
    Loaded upper = loaded(pair.upper());
    Loaded lower = loaded(pair.lower());
    if (upper == null || lower == null || !canReload(pair)) return null;
    boolean isShared = upper.load.pointer().type().addressSpace() == AddressSpace.LOCAL;
    if (!isShared && pick.copies() > MOST_COPIES) return null;
    Builder builder = places.after(new Pair(upper.load, lower.load));
    Pair pointers = new Pair(upper.load.pointer(), lower.load.pointer());
    Value address = addresses.gather(builder, pointers, pick, upper.offset, lower.offset);
    int alignment =
        Math.min(
            upper.load.access().at(upper.offset).alignment(),
            lower.load.access().at(lower.offset).alignment());
    int common = upper.load.flags() & lower.load.flags();
    if ((common & Flags.QUAD_ALIGNED) != 0
        && upper.load == pair.upper()
        && lower.load == pair.lower()) {
      alignment = 4 * Integer.lowestOneBit(pick.bitsOfLanes() | 4);
    }
    int flags = common & (Flags.INVARIANT | Flags.NONTEMPORAL);
    return builder.load(pair.type(), address, MemoryAccess.plain(alignment), flags);
  }
}
