package gpucc.backend.matrix;

import gpucc.backend.wave.LaneValues;
import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Intrinsic;
import gpucc.ir.Op;
import gpucc.ir.Predicate;
import gpucc.ir.Type;
import gpucc.ir.Value;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Numbers that depend on the lane alone, and the shuffles that they steer. */
final class LaneTables {
  static final int WARP = 32;

  final int waveSize;
  private final Builder entry;
  private final LaneValues known;
  private final Map<LongBuffer, Value> emitted = new HashMap<>();
  private final Map<Value, Value> tests = new HashMap<>();
  private final Map<Pick, Value> addresses = new HashMap<>();

  LaneTables(Function function, int waveSize) {
    this.waveSize = waveSize;
    entry = Builder.before(function.entry().first());
    known = new LaneValues(waveSize);
  }

  /** An integer's value in each lane, or null if it depends on more. */
  long @Nullable [] read(Value value) {
    Constant[] lanes = known.of(value);
    if (lanes == null) return null;
    long[] table = new long[waveSize];
    for (int lane = 0; lane < waveSize; lane++) table[lane] = ((Constant.Int) lanes[lane]).value();
    return table;
  }

  /** What a shuffle with a fixed pattern does within each warp, or null for any other value. */
  @Nullable Pick patternOf(Value value, int tile) {
    if (!(value instanceof Instruction it) || !it.is(Intrinsic.AMDGCN_DS_BPERMUTE)) return null;
    long[] bytes = read(it.operand(0));
    if (bytes == null) return null;
    IntUnaryOperator from = lane -> (int) (bytes[lane] >> 2) & (waveSize - 1);
    for (int lane = 0; lane < waveSize; lane++) {
      if ((from.applyAsInt(lane) ^ lane) >= WARP) return null;
    }
    return Pick.of(waveSize, _ -> tile, from);
  }

  /** An i32, computed once at the function's start. */
  Value emit(IntToLongFunction function) {
    long[] table = new long[waveSize];
    Arrays.setAll(table, function);
    return emitted.computeIfAbsent(LongBuffer.wrap(table), _ -> compute(table));
  }

  /** Mostly each bit of the lane's number adds an amount of its own. The rest are looked up. */
  private Value compute(long[] table) {
    long[] rest = Arrays.stream(table).map(it -> it - table[0]).toArray();
    Map<Long, Integer> bitsByFactor = new TreeMap<>();
    for (int bit = 1; bit < waveSize; bit *= 2) {
      long amount = rest[bit];
      if (amount != 0) bitsByFactor.merge(amount * waveSize / bit, bit, Integer::sum);
      for (int lane = bit; lane < waveSize; lane++) rest[lane] -= (lane & bit) == 0 ? 0 : amount;
    }
    Value lane = LaneValues.lane(entry, waveSize);
    Value sum = Constant.i32(0);
    for (Map.Entry<Long, Integer> group : bitsByFactor.entrySet()) {
      int shift =
          Math.max(
              0,
              Integer.numberOfTrailingZeros(waveSize) - Long.numberOfTrailingZeros(group.getKey()));
      Value bits = entry.lshr(entry.binary(Op.AND, lane, group.getValue()), shift);
      sum = entry.add(sum, entry.binary(Op.MUL, bits, (group.getKey() << shift) / waveSize));
    }
    for (int bit = 0; bit < Integer.SIZE; bit++) {
      long lanes = 0;
      for (int n = 0; n < waveSize; n++) lanes |= (rest[n] >> bit & 1) << n;
      if (lanes == 0) continue;
      Value shifted = entry.binary(Op.LSHR, Constant.i64(lanes), entry.zext(lane, Type.I64));
      sum = entry.add(sum, entry.shl(entry.binary(Op.AND, entry.trunc(shifted, Type.I32), 1), bit));
    }
    return entry.binary(Op.ADD, sum, table[0]);
  }

  /** In each lane, the one of two values that a function's 0 or 1 names. */
  Value choose(Builder builder, IntUnaryOperator which, Value first, Value second) {
    int flip = which.applyAsInt(0);
    Value number = emit(lane -> which.applyAsInt(lane) ^ flip);
    Value differs = tests.computeIfAbsent(number, it -> entry.compare(Predicate.NE, it, 0));
    return flip == 0
        ? builder.select(differs, second, first)
        : builder.select(differs, first, second);
  }

  Value shuffle(Builder builder, Pair pair, Pick pick) {
    if (pair.isOneTile() || pick.isFromOneTile()) {
      return move(builder, pick.tile(0) == 0 ? pair.upper() : pair.lower(), pick);
    }
    Value upper = move(builder, pair.upper(), pick);
    return choose(builder, pick::tile, upper, move(builder, pair.lower(), pick));
  }

  /**
   * Both of two picks that take each word of a pair once. Each lane first swaps its two words if
   * need be, so that two shuffles do for four.
   */
  Pair exchange(Builder builder, Pair pair, Pick first, Pick second) {
    if (pair.isOneTile()) {
      return new Pair(shuffle(builder, pair, first), shuffle(builder, pair, second));
    }
    Pick taker = Pick.inverse(first, second, 0);
    List<Value> moved = new ArrayList<>();
    for (int crossed = 0; crossed < 2; crossed++) {
      int flip = crossed;
      Value sent = choose(builder, lane -> taker.tile(lane) ^ flip, pair.upper(), pair.lower());
      IntUnaryOperator from = lane -> (first.tile(lane) == flip ? first : second).from(lane);
      moved.add(move(builder, sent, Pick.of(waveSize, _ -> 0, from)));
    }
    return new Pair(
        choose(builder, first::tile, moved.get(0), moved.get(1)),
        choose(builder, first::tile, moved.get(1), moved.get(0)));
  }

  private Value move(Builder builder, Value value, Pick pick) {
    if (value instanceof Constant || pick.movesNothing()) return value;
    Value relative =
        addresses.computeIfAbsent(pick, _ -> emit(lane -> 4L * (pick.from(lane) - pick.from(0))));
    Value address = builder.binary(Op.ADD, relative, 4L * pick.from(0));
    return permute(builder, value, address);
  }

  /** {@code ds_bpermute} of any scalar. */
  static Value permute(Builder builder, Value value, Value address) {
    Type type = value.type();
    Type whole = Type.integer(Math.max(Integer.SIZE, type.bits()));
    Value bits = builder.zext(builder.reinterpret(value, Type.integer(type.bits())), whole);
    List<Value> words = new ArrayList<>();
    for (int bit = 0; bit < whole.bits(); bit += Integer.SIZE) {
      Value word = builder.slice(bits, bit, Type.I32);
      words.add(builder.intrinsic(Intrinsic.AMDGCN_DS_BPERMUTE, address, word));
    }
    return builder.slice(builder.concatenate(words, whole), 0, type);
  }
}
