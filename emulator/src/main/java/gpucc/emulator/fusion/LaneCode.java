package gpucc.emulator.fusion;

import gpucc.emulator.lanes.Lane32;
import gpucc.emulator.lanes.Lane64;
import gpucc.emulator.lanes.Numbers;
import gpucc.emulator.scalar.ScalarSource;
import gpucc.emulator.wave.Step;
import gpucc.emulator.wave.Wave;
import gpucc.isa.Register;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * What a run of instructions does in one lane, as its steps describe it.
 *
 * <p>Scalar instructions and sources are evaluated once, before the loop. A lane changes nothing
 * until all its checks have passed, so the interpreter can take over from any lane. Lane masks are
 * gathered bit by bit and stored after the loop: until then only a lane's own bit can be read.
 */
public final class LaneCode {
  /** The memories, which cannot overlap. */
  public enum Memory {
    GLOBAL,
    LDS
  }

  /** A word of a lane mask that the run computes: the bits from {@code firstLane} on. */
  private record MaskWord(Value bit, int firstLane) {}

  /** The MODE register that the code is for. */
  public final int mode;

  final int waveSize;
  final List<Statement> before = new ArrayList<>();
  final List<Statement> eachLane = new ArrayList<>();
  final List<Statement> after = new ArrayList<>();

  private final List<Statement> stores = new ArrayList<>();
  private final Map<Integer, Value> vgprs = new HashMap<>();
  private final Map<Integer, Value> readVgprs = new HashMap<>();
  private final Map<Integer, Integer> definitionEnds = new HashMap<>();
  private final Set<Integer> cacheSlots = new TreeSet<>();
  private final Set<Integer> writtenVgprs = new TreeSet<>();
  private final Map<Integer, MaskWord> masks = new TreeMap<>();
  private final Map<Integer, Value> highWords = new HashMap<>();
  private final Set<Memory> accessed = EnumSet.noneOf(Memory.class);
  private final Set<Memory> written = EnumSet.noneOf(Memory.class);
  private int values = Value.PREDEFINED;
  private int checksEnd;
  private boolean refused;

  LaneCode(int mode, int waveSize) {
    this.mode = mode;
    this.waveSize = waveSize;
  }

  /** Says that the instruction which is being described cannot join this run. */
  public void refuse() {
    refused = true;
  }

  public void describe(Step step) {
    if (step instanceof Fusable fusable) {
      fusable.describe(this);
    } else {
      refuse();
    }
  }

  public Value constant(long bits) {
    if (bits == 0) return Value.ZERO;
    Value result = fresh(true);
    before.add(new Statement.Constant(result, bits));
    return result;
  }

  public Value narrow(Lane32 function, Value a, Value b, Value c) {
    Value result = fresh(false);
    return define(result, new Statement.Narrow(result, function, a, b, c));
  }

  public Value narrow(Lane32 function, Value a) {
    return narrow(function, a, Value.ZERO, Value.ZERO);
  }

  public Value wide(Lane64 function, Value a, Value b, Value c) {
    Value result = fresh(true);
    return define(result, new Statement.Wide(result, function, a, b, c));
  }

  public Value high(Value pair) {
    Value high = fresh(false);
    highWords.put(pair.id(), high);
    return define(high, new Statement.Wide(high, (a, _, _) -> a >> 32, pair, pair, pair));
  }

  public Value join(Value low, Value high) {
    if (high.equals(highWords.get(low.id()))) return low;
    return wide((a, b, _) -> Wave.join((int) a, (int) b), low, high, Value.ZERO);
  }

  public Value vgpr(int index) {
    Value known = vgprs.get(index);
    if (known != null) return known;
    Value result = fresh(false);
    readVgprs.put(index, result);
    vgprs.put(index, result);
    return define(result, new Statement.Read(result, index));
  }

  public void setVgpr(int index, Value word) {
    vgprs.put(index, word);
    if (index < Wave.SPARE_VGPR) writtenVgprs.add(index);
  }

  /** Calls a function once, before any lane runs. It may fault, and may be called again. */
  public Value once(WaveFunction function) {
    Value result = fresh(true);
    before.add(new Statement.OnWave(result, function, Value.ZERO, Value.ZERO));
    return result;
  }

  public Value scalar(ScalarSource source) {
    if (source.isConstant()) return constant(source.constantValue());
    noteScalarRead(source.index());
    if (source.wide()) noteScalarRead(source.index() + 1);
    int index = source.index();
    if (index > Wave.EXEC) return once((wave, _, _) -> source.read(wave));
    return once(
        source.wide()
            ? (wave, _, _) -> wave.pair(index)
            : (wave, _, _) -> Numbers.unsigned(wave.sgprs[index]));
  }

  /** This lane's bit of a mask. */
  public Value bit(ScalarSource mask) {
    MaskWord low = masks.get(mask.index());
    if (low != null && low.firstLane == 0) {
      if (waveSize == 32 || new MaskWord(low.bit, 32).equals(masks.get(mask.index() + 1))) {
        return low.bit;
      }
    }
    return wide((bits, lane, _) -> bits >>> lane & 1, scalar(mask), Value.LANE, Value.ZERO);
  }

  /** Gives this lane's bit of a mask, as 0 or 1 in all 64 bits. Inactive lanes get 0. */
  public void setBit(int mask, Value bit) {
    if (mask == Wave.DISCARD) return;
    for (int lane = 0; lane < waveSize; lane += 32) {
      noteScalarWrite(mask + lane / 32);
      masks.put(mask + lane / 32, new MaskWord(bit, lane));
    }
  }

  /** Leaves the lane to the interpreter unless {@code a < b}, unsigned. */
  public void requireBelow(Value a, Value b) {
    eachLane.add(new Statement.RequireBelow(a, b));
    checksEnd = eachLane.size();
  }

  public void requireZero(Value value) {
    requireBelow(value, constant(1));
  }

  /** Reads memory. An index outside an array leaves the lane to the interpreter. */
  public Value load(WaveFunction function, Value address, boolean isPair) {
    Value result = fresh(isPair);
    checksEnd = eachLane.size() + 1;
    return define(result, new Statement.OnWave(result, function, address, Value.ZERO));
  }

  public void store(WaveFunction function, Value address, Value data) {
    stores.add(new Statement.OnWave(fresh(true), function, address, data));
  }

  /** The lane's access must lie in the allocation at this place of the workspace's cache. */
  public void noteCacheSlot(int slot) {
    cacheSlots.add(slot);
  }

  /**
   * Each instruction that accesses memory says so once. Lanes run one after the other here, so a
   * store must be the only access to its memory: lanes could see each other's in the wrong order.
   */
  public void noteAccess(Memory memory, boolean writes) {
    if ((writes ? accessed : written).contains(memory)) refuse();
    accessed.add(memory);
    if (!writes) return;
    written.add(memory);
    once(
        (wave, _, _) -> {
          wave.hadEffect |= wave.exec() != 0;
          return 0;
        });
  }

  void noteScalarRead(int index) {
    boolean testsMask = index == Register.VCCZ.index() || index == Register.EXECZ.index();
    if (testsMask || isExec(index) || masks.containsKey(index)) refuse();
  }

  void noteScalarWrite(int index) {
    if (isExec(index)) refuse();
    masks.remove(index);
  }

  private static boolean isExec(int index) {
    return index == Wave.EXEC || index == Wave.EXEC + 1;
  }

  /** Adds the statements that store the results. */
  void finish() {
    eachLane.addAll(stores);
    if (!stores.isEmpty()) checksEnd = eachLane.size();
    addWrites();
    Set<Value> bits = new LinkedHashSet<>();
    for (MaskWord word : masks.values()) bits.add(word.bit);
    for (Value bit : bits) gather(bit);
  }

  /**
   * A register is written as soon as its last value is known, which frees the host's. One that the
   * run also reads must wait for the last check, as the interpreter may need the old value.
   */
  private void addWrites() {
    List<Statement> statements = new ArrayList<>(eachLane);
    eachLane.clear();
    for (int position = 0; position <= statements.size(); position++) {
      for (int vgpr : writtenVgprs) {
        Value value = vgpr(vgpr);
        int known = definitionEnds.getOrDefault(value.id(), 0);
        Value old = readVgprs.get(vgpr);
        if (old != null) {
          known = Math.max(known, Math.max(checksEnd, definitionEnds.getOrDefault(old.id(), 0)));
        }
        if (known == position) eachLane.add(new Statement.Write(vgpr, value));
      }
      if (position < statements.size()) eachLane.add(statements.get(position));
    }
  }

  private void gather(Value bit) {
    Value mask = fresh(true);
    before.add(new Statement.Constant(mask, 0));
    eachLane.add(new Statement.Wide(mask, (a, b, lane) -> a | b << lane, mask, bit, Value.LANE));
    masks.forEach(
        (index, word) -> {
          int register = index;
          int shift = word.firstLane;
          WaveFunction store = (wave, a, _) -> wave.sgprs[register] = (int) (a >>> shift);
          if (word.bit.equals(bit)) {
            after.add(new Statement.OnWave(fresh(true), store, mask, Value.ZERO));
          }
        });
  }

  /** The scalar registers that hold lane masks after the run. */
  int[] maskRegisters() {
    return toArray(masks.keySet());
  }

  int[] cacheSlots() {
    return toArray(cacheSlots);
  }

  private static int[] toArray(Set<Integer> numbers) {
    return numbers.stream().mapToInt(Integer::intValue).toArray();
  }

  boolean isRefused() {
    return refused;
  }

  /** The number of statements that the code will have, roughly. */
  int size() {
    return values + writtenVgprs.size() + 2 * masks.size();
  }

  int valueCount() {
    return values;
  }

  private Value define(Value result, Statement statement) {
    eachLane.add(statement);
    definitionEnds.put(result.id(), eachLane.size());
    return result;
  }

  private Value fresh(boolean isPair) {
    return new Value(values++, isPair);
  }
}
