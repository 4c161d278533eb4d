package gpucc.ir.lower;

import gpucc.ir.Argument;
import gpucc.ir.Constant;
import gpucc.ir.Function;
import gpucc.ir.Indices;
import gpucc.ir.Instruction;
import gpucc.ir.MemoryAccess;
import gpucc.ir.Op;
import gpucc.ir.Predicate;
import gpucc.ir.Type;
import gpucc.ir.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Replaces vectors, structs and arrays with their scalars. They remain only where an instruction
 * needs them whole: in calls, returns, atomics, and volatile accesses of vectors. Other loads and
 * stores are split too, since the merging pass joins them again once the dead lanes are gone.
 */
public final class Scalarizer extends Splitter {
  private Scalarizer() {}

  public static void run(Function function) {
    new Scalarizer().split(function);
  }

  @Override
  boolean isSplit(Type type) {
    return type.isVector() || type.isAggregate();
  }

  @Override
  List<Type> partTypes(Type type) {
    if (!isSplit(type)) return List.of(type);
    List<Type> types = new ArrayList<>();
    for (int n = 0; n < type.memberCount(); n++) types.addAll(partTypes(type.member(n)));
    return types;
  }

  private int partCount(Type type) {
    if (!isSplit(type)) return 1;
    return type instanceof Type.Struct
        ? partsBefore(type, type.memberCount())
        : type.memberCount() * partCount(type.member(0));
  }

  private int partsBefore(Type type, int member) {
    if (!(type instanceof Type.Struct)) return member * partCount(type.member(0));
    int count = 0;
    for (int n = 0; n < member; n++) count += partCount(type.member(n));
    return count;
  }

  @Override
  Value[] partsOf(Constant constant) {
    return takeApart(constant);
  }

  @Override
  Value[] takeApart(Value whole) {
    List<Value> scalars = new ArrayList<>();
    collect(whole, whole.type(), new int[0], scalars);
    return scalars.toArray(new Value[0]);
  }

  private void collect(Value root, Type type, int[] path, List<Value> scalars) {
    if (type.isAggregate()) {
      for (int n = 0; n < type.memberCount(); n++) {
        collect(root, type.member(n), extended(path, n), scalars);
      }
      return;
    }
    Value leaf = path.length == 0 ? root : builder.extractValue(root, path);
    if (!type.isVector()) scalars.add(leaf);
    for (int n = 0; n < type.memberCount(); n++) scalars.add(builder.extractElement(leaf, n));
  }

  private static int[] extended(int[] path, int index) {
    int[] longer = Arrays.copyOf(path, path.length + 1);
    longer[path.length] = index;
    return longer;
  }

  private Value whole(Value value) {
    boolean stays = value instanceof Constant || value instanceof Argument || isSource(value);
    if (stays || !isSplit(value.type())) return value;
    List<Value> remaining = new ArrayList<>(Arrays.asList(parts(value)).reversed());
    return assemble(Constant.undef(value.type()), value.type(), new int[0], remaining);
  }

  /** Whether an instruction stays, and yields its result whole. */
  private static boolean isSource(Value value) {
    if (!(value instanceof Instruction i)) return false;
    return switch (i.op()) {
      case CALL, ATOMICRMW, CMPXCHG -> true;
      case INTRINSIC -> !isLanewise(i);
      case LOAD -> keepsWhole(i, i.type());
      default -> false;
    };
  }

  private Value assemble(Value root, Type type, int[] path, List<Value> remaining) {
    if (type.isAggregate()) {
      Value result = root;
      for (int n = 0; n < type.memberCount(); n++) {
        result = assemble(result, type.member(n), extended(path, n), remaining);
      }
      return result;
    }
    Value leaf = type.isVector() ? Constant.undef(type) : remaining.removeLast();
    for (int n = 0; n < type.memberCount(); n++) {
      leaf = builder.insertElement(leaf, remaining.removeLast(), n);
    }
    return path.length == 0 ? leaf : builder.insertValue(root, leaf, path);
  }

  private static boolean isLanewise(Instruction i) {
    return i.intrinsic().isElementwise() && i.operand(0).type().isVector();
  }

  private static boolean keepsWhole(Instruction access, Type type) {
    return type.isVector() && type.scalar().bits() % 8 == 0 && !access.isSimpleAccess();
  }

  @Override
  void rewrite(Instruction i) {
    if (isSource(i) || i.is(Op.RET) || (i.is(Op.STORE) && keepsWhole(i, i.accessType()))) {
      for (int n = 0; n < i.operandCount(); n++) i.setOperand(n, whole(i.operand(n)));
      return;
    }
    switch (i.op()) {
      case LOAD -> {
        List<Value> scalars = new ArrayList<>();
        load(i, i.type(), 0, scalars);
        define(i, scalars.toArray(new Value[0]));
        i.setFlags(0);
        i.setDetail(MemoryAccess.plain(1));
      }
      case STORE -> {
        store(i, i.accessType(), 0, new ArrayList<>(Arrays.asList(parts(i.operand(1))).reversed()));
        i.erase();
      }
      case BITCAST -> define(i, regroup(parts(i.operand(0)), i.type()));
      case EXTRACTELEMENT -> define(i, extract(parts(i.operand(0)), i.operand(1)));
      case INSERTELEMENT -> {
        Value[] lanes = parts(i.operand(0)).clone();
        for (int n = 0; n < lanes.length; n++) {
          lanes[n] = builder.select(isLane(i.operand(2), n), i.operand(1), lanes[n]);
        }
        define(i, lanes);
      }
      case SHUFFLEVECTOR -> define(i, shuffle(i));
      case EXTRACTVALUE -> {
        int start = firstPart(i.operand(0).type(), i.indices());
        define(i, Arrays.copyOfRange(parts(i.operand(0)), start, start + partCount(i.type())));
      }
      case INSERTVALUE -> {
        Value[] scalars = parts(i.operand(0)).clone();
        Value[] member = parts(i.operand(1));
        System.arraycopy(member, 0, scalars, firstPart(i.type(), i.indices()), member.length);
        define(i, scalars);
      }
      default -> define(i, lanewise(i));
    }
  }

  private Value isLane(Value index, int lane) {
    boolean representable = index.type().bits() >= 31 || lane >> index.type().bits() == 0;
    return representable ? builder.compare(Predicate.EQ, index, lane) : Constant.bool(false);
  }

  private Value extract(Value[] lanes, Value index) {
    Value chosen = lanes[0];
    for (int n = 1; n < lanes.length; n++) {
      chosen = builder.select(isLane(index, n), lanes[n], chosen);
    }
    return chosen;
  }

  private Value[] shuffle(Instruction i) {
    Value[] first = parts(i.operand(0));
    Value[] second = parts(i.operand(1));
    Value[] lanes = new Value[i.indices().size()];
    for (int n = 0; n < lanes.length; n++) {
      int source = i.indices().get(n);
      if (source < 0) lanes[n] = Constant.undef(i.type().scalar());
      else lanes[n] = source < first.length ? first[source] : second[source - first.length];
    }
    return lanes;
  }

  private int firstPart(Type aggregate, Indices path) {
    Type type = aggregate;
    int start = 0;
    for (int index : path.toArray()) {
      start += partsBefore(type, index);
      type = type.member(index);
    }
    return start;
  }

  private Value[] lanewise(Instruction i) {
    int count = i.operand(0).type().memberCount();
    boolean pair = i.type().isAggregate();
    Type type =
        pair
            ? Type.struct(i.type().member(0).scalar(), i.type().member(1).scalar())
            : i.type().scalar();
    Value[] results = new Value[pair ? 2 * count : count];
    for (int lane = 0; lane < count; lane++) {
      Value[] operands = i.operandArray();
      for (int n = 0; n < operands.length; n++) {
        if (operands[n].type().isVector()) operands[n] = parts(operands[n])[lane];
      }
      Value result = builder.emit(i.op(), type, i.flags(), i.detail(), operands);
      results[lane] = pair ? builder.extractValue(result, 0) : result;
      if (pair) results[count + lane] = builder.extractValue(result, 1);
    }
    return results;
  }

  /** The same bits cut into lanes of another width. */
  private Value[] regroup(Value[] sources, Type type) {
    Type lane = type.scalar();
    int from = sources[0].type().bits();
    Value[] lanes = new Value[Math.max(1, type.memberCount())];
    for (int n = 0; n < lanes.length; n++) {
      List<Value> pieces = new ArrayList<>();
      for (int bit = n * lane.bits(), end = bit + lane.bits(); bit < end; ) {
        int width = Math.min(end - bit, from - bit % from);
        pieces.add(
            builder.slice(
                sources[bit / from],
                bit % from,
                width == lane.bits() ? lane : Type.integer(width)));
        bit += width;
      }
      Value bits =
          pieces.size() == 1
              ? pieces.getFirst()
              : builder.concatenate(pieces, Type.integer(lane.bits()));
      lanes[n] = builder.bitcast(bits, lane);
    }
    return lanes;
  }

  private static boolean isBitVector(Type type) {
    return type.isVector() && type.scalar().bits() % 8 != 0;
  }

  private static long offsetOf(Type type, int member) {
    return type.isVector() ? member * type.scalar().storeSize() : type.memberOffset(member);
  }

  private void load(Instruction model, Type type, long offset, List<Value> scalars) {
    if (isBitVector(type)) {
      Value[] bits = {builder.loadPart(model, offset, Type.integer(type.bits()))};
      scalars.addAll(Arrays.asList(regroup(bits, type)));
    } else if (!isSplit(type)) {
      scalars.add(builder.loadPart(model, offset, type));
    } else {
      for (int n = 0; n < type.memberCount(); n++) {
        load(model, type.member(n), offset + offsetOf(type, n), scalars);
      }
    }
  }

  private void store(Instruction model, Type type, long offset, List<Value> remaining) {
    if (isBitVector(type)) {
      List<Value> lanes = new ArrayList<>();
      for (int n = 0; n < type.memberCount(); n++) lanes.add(remaining.removeLast());
      builder.storePart(model, offset, builder.concatenate(lanes, Type.integer(type.bits())));
    } else if (!isSplit(type)) {
      builder.storePart(model, offset, remaining.removeLast());
    } else {
      for (int n = 0; n < type.memberCount(); n++) {
        store(model, type.member(n), offset + offsetOf(type, n), remaining);
      }
    }
  }
}
