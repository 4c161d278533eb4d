package gpucc.ir;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Runs IR for one thread, sharing no arithmetic with the optimiser. A scalar is its bits as a
 * {@link BigInteger}, and a vector or aggregate a list. All address spaces are windows on one byte
 * array.
 */
final class Interpreter {
  /** The program did something whose result is not defined. */
  static final class Undefined extends RuntimeException {
    private static final long serialVersionUID = 1;

    Undefined(String message) {
      super(message);
    }
  }

  private static final BigInteger GARBAGE = new BigInteger("a5c3b7e19d4f8627".repeat(8), 16);

  private byte[] memory = new byte[0];
  private final Map<Global, Long> addresses = new HashMap<>();
  private final boolean strict;
  private int top = 4096;
  private long steps;

  /** What was observable, in order: volatile and atomic accesses, barriers and outside calls. */
  final List<String> events = new ArrayList<>();

  /** With {@code strict}, breaking a no-wrap promise is an error even if the result is unused. */
  Interpreter(Module module, boolean strict) {
    this.strict = strict;

    List<GlobalVariable> variables = module.variables();
    for (GlobalVariable variable : variables) {
      addresses.put(variable, allocate(variable.valueType().size()));
    }
    for (GlobalVariable variable : variables) {
      if (variable.initializer() != null) {
        store(address(variable), variable.valueType(), constant(variable.initializer()));
      }
    }
  }

  long allocate(long bytes) {
    long address = top;
    top += (int) Type.alignUp(bytes + 16, 256);
    if (top > memory.length) memory = Arrays.copyOf(memory, 2 * top);
    return address;
  }

  byte[] read(long address, int length) {
    return Arrays.copyOfRange(memory, (int) address, (int) address + length);
  }

  void write(long address, byte[] bytes) {
    System.arraycopy(bytes, 0, memory, (int) address, bytes.length);
  }

  private long address(Global global) {
    return addresses.computeIfAbsent(global, unused -> (long) addresses.size() + 1);
  }

  Object call(Function function, List<Object> arguments) {
    if (function.isDeclaration()) {
      events.add(function.name() + arguments);
      return BigInteger.valueOf(events.size());
    }
    Object[] frame = new Object[function.valueCount()];
    for (int n = 0; n < arguments.size(); n++) frame[n] = arguments.get(n);
    int savedTop = top;
    Block from = null;
    for (Block block = function.entry(); ; ) {
      List<Object> incoming = new ArrayList<>();
      for (Instruction phi : block.phis()) incoming.add(value(phi.incomingValue(from), frame));
      for (Instruction i : block) {
        if (++steps > 2_000_000) throw new Undefined("too many steps");
        if (i.is(Op.PHI)) {
          frame[i.id()] = incoming.removeFirst();
        } else if (!i.op().isTerminator()) {
          frame[i.id()] = execute(i, i.operands().stream().map(v -> value(v, frame)).toList());
        }
      }
      Instruction end = block.terminator();
      if (end.is(Op.UNREACHABLE)) throw new Undefined("unreachable");
      Object operand = end.operandCount() == 0 ? BigInteger.ONE : value(end.operand(0), frame);
      if (end.is(Op.RET)) {
        top = savedTop;
        return operand;
      }
      int taken = end.is(Op.CONDBR) && operand.equals(BigInteger.ZERO) ? 1 : 0;
      for (int n = 1; n < end.operandCount(); n++) {
        taken = operand.equals(value(end.operand(n), frame)) ? n : taken;
      }
      from = block;
      block = end.successor(taken);
    }
  }

  private Object value(Value value, Object[] frame) {
    return value instanceof Local local ? frame[local.id()] : constant((Constant) value);
  }

  private Object constant(Constant constant) {
    Type type = constant.type();
    if (type.isVector() || type.isAggregate()) {
      List<Object> members = new ArrayList<>();
      for (int n = 0; n < type.memberCount(); n++) members.add(constant(constant.member(n)));
      return members;
    }
    return switch (constant) {
      case Constant.Int small -> wrap(BigInteger.valueOf(small.value()), type);
      case Constant.WideInt wide -> wide.unsigned();
      case Constant.Fp number -> wrap(BigInteger.valueOf(number.bits()), type);
      case Global global -> BigInteger.valueOf(address(global));
      case Constant.Address sum ->
          BigInteger.valueOf((sum.base() == null ? 0 : address(sum.base())) + sum.offset());
      case Constant.Undef _ -> wrap(GARBAGE, type);
      default -> BigInteger.ZERO;
    };
  }

  private static BigInteger wrap(BigInteger value, Type type) {
    if (value.signum() >= 0 && value.bitLength() <= type.bits()) return value;
    return value.and(BigInteger.ONE.shiftLeft(type.bits()).subtract(BigInteger.ONE));
  }

  private static BigInteger signed(BigInteger value, Type type) {
    return value.testBit(type.bits() - 1)
        ? value.subtract(BigInteger.ONE.shiftLeft(type.bits()))
        : value;
  }

  private static BigInteger bool(boolean value) {
    return value ? BigInteger.ONE : BigInteger.ZERO;
  }

  private static List<Object> list(Object value) {
    return new ArrayList<>((List<?>) value);
  }

  private Object execute(Instruction i, List<Object> in) {
    Object first = in.isEmpty() ? BigInteger.ZERO : in.getFirst();
    if (i.op().isMemoryAccess()) return access(i, ((BigInteger) first).longValue(), in);
    switch (i.op()) {
      case ALLOCA -> {
        return BigInteger.valueOf(allocate(i.allocation().size()));
      }
      case FENCE -> {
        return events.add("fence");
      }
      case CALL -> {
        return call((Function) i.callee(), in.subList(0, in.size() - 1));
      }
      case BITCAST -> {
        return fromBits(toBits(first, i.operand(0).type()), i.type());
      }
      case EXTRACTELEMENT -> {
        return list(first).get(((BigInteger) in.get(1)).intValue());
      }
      case INSERTELEMENT -> {
        return replaced(first, new int[] {((BigInteger) in.get(2)).intValue()}, 0, in.get(1));
      }
      case SHUFFLEVECTOR -> {
        List<Object> both = list(first);
        both.addAll(list(in.get(1)));
        return Arrays.stream(i.indices().toArray())
            .mapToObj(lane -> both.get(Math.max(0, lane)))
            .toList();
      }
      case EXTRACTVALUE -> {
        Object member = first;
        for (int index : i.indices().toArray()) member = list(member).get(index);
        return member;
      }
      case INSERTVALUE -> {
        return replaced(first, i.indices().toArray(), 0, in.get(1));
      }
      default -> {
        if (i.is(Op.FREEZE)) return first;
        if (i.is(Op.SELECT) && first instanceof BigInteger flag) {
          return in.get(flag.signum() != 0 ? 1 : 2);
        }
        if (!i.type().isVector()) return scalar(i, in.toArray(new BigInteger[0]));
        List<Object> lanes = new ArrayList<>();
        for (int n = 0; n < i.type().memberCount(); n++) {
          int lane = n;
          lanes.add(
              scalar(
                  i,
                  in.stream()
                      .map(v -> v instanceof List<?> all ? all.get(lane) : v)
                      .toArray(BigInteger[]::new)));
        }
        return lanes;
      }
    }
  }

  private static Object replaced(Object whole, int[] path, int depth, Object member) {
    if (depth == path.length) return member;
    List<Object> members = list(whole);
    members.set(path[depth], replaced(members.get(path[depth]), path, depth + 1, member));
    return members;
  }

  private static BigInteger toBits(Object value, Type type) {
    if (value instanceof BigInteger bits) return bits;
    BigInteger bits = BigInteger.ZERO;
    for (Object lane : list(value).reversed()) {
      bits = bits.shiftLeft(type.scalar().bits()).or((BigInteger) lane);
    }
    return bits;
  }

  private static Object fromBits(BigInteger bits, Type type) {
    if (!type.isVector()) return wrap(bits, type);
    List<Object> lanes = new ArrayList<>();
    for (int n = 0; n < type.memberCount(); n++) {
      lanes.add(wrap(bits.shiftRight(n * type.scalar().bits()), type.scalar()));
    }
    return lanes;
  }

  private Object access(Instruction i, long address, List<Object> in) {
    Type type = i.accessType();
    if (address < 4096 || address + type.storeSize() > memory.length) {
      throw new Undefined("wild access " + i);
    }
    if (address % i.access().alignment() != 0) throw new Undefined("misaligned " + i);
    Object old = load(address, type);
    if (!i.isSimpleAccess()) events.add(i.op() + " " + (i.is(Op.STORE) ? in.get(1) : old));
    if (i.is(Op.STORE)) store(address, type, in.get(1));
    if (i.is(Op.ATOMICRMW)) {
      boolean adds = i.access().operation() == AtomicOp.ADD;
      store(
          address,
          type,
          adds ? wrap(((BigInteger) old).add((BigInteger) in.get(1)), type) : in.get(1));
    }
    if (!i.is(Op.CMPXCHG)) return old;
    if (old.equals(in.get(1))) store(address, type, in.get(2));
    return List.of(old, bool(old.equals(in.get(1))));
  }

  private Object load(long address, Type type) {
    if (type.isAggregate()) {
      List<Object> members = new ArrayList<>();
      for (int n = 0; n < type.memberCount(); n++) {
        members.add(load(address + type.memberOffset(n), type.member(n)));
      }
      return members;
    }
    byte[] bigEndian = new byte[(int) type.storeSize()];
    for (int n = 0; n < bigEndian.length; n++) {
      bigEndian[bigEndian.length - 1 - n] = memory[(int) address + n];
    }
    return fromBits(new BigInteger(1, bigEndian), type);
  }

  private void store(long address, Type type, Object value) {
    for (int n = 0; type.isAggregate() && n < type.memberCount(); n++) {
      store(address + type.memberOffset(n), type.member(n), list(value).get(n));
    }
    if (type.isAggregate()) return;
    BigInteger bits = toBits(value, type);
    for (int n = 0; n < type.storeSize(); n++) {
      memory[(int) address + n] = bits.shiftRight(8 * n).byteValue();
    }
  }

  private Object scalar(Instruction i, BigInteger[] in) {
    Type type = i.type().scalar();
    if (i.is(Op.INTRINSIC)) return intrinsic(i, type, in);
    Type from = i.operand(0).type().scalar();
    BigInteger a = in[0];
    BigInteger b = in[in.length - 1];
    if (from.isFloat() || (type.isFloat() && !i.is(Op.SELECT))) {
      return floatingPoint(i, from, type, a, b);
    }
    return switch (i.op()) {
      case SELECT -> in[a.signum() != 0 ? 1 : 2];
      case ICMP -> {
        int order =
            i.predicate().isSigned() ? signed(a, from).compareTo(signed(b, from)) : a.compareTo(b);
        yield bool(holds(i.predicate().keyword(), order));
      }
      case SEXT -> wrap(signed(a, from), type);
      case ZEXT -> promised(!i.has(Flags.NNEG) || !a.testBit(from.bits() - 1), a, type, i);
      case TRUNC, PTRTOINT, INTTOPTR, ADDRSPACECAST -> wrap(a, type);
      case AND -> a.and(b);
      case OR -> promised(!i.has(Flags.DISJOINT) || a.and(b).signum() == 0, a.or(b), type, i);
      case XOR -> a.xor(b);
      case PTRADD -> wrap(a.add(b), type);
      case LSHR, ASHR, SHL -> {
        if (b.compareTo(BigInteger.valueOf(type.bits())) >= 0) yield promised(false, a, type, i);
        if (i.is(Op.SHL)) {
          yield arithmetic(
              i, type, a.shiftLeft(b.intValue()), signed(a, type).shiftLeft(b.intValue()));
        }
        yield wrap((i.is(Op.ASHR) ? signed(a, type) : a).shiftRight(b.intValue()), type);
      }
      case ADD -> arithmetic(i, type, a.add(b), signed(a, type).add(signed(b, type)));
      case SUB -> arithmetic(i, type, a.subtract(b), signed(a, type).subtract(signed(b, type)));
      case MUL -> arithmetic(i, type, a.multiply(b), signed(a, type).multiply(signed(b, type)));
      default -> {
        if (b.signum() == 0) yield promised(false, a, type, i);
        boolean isSigned = i.is(Op.SDIV) || i.is(Op.SREM);
        BigInteger[] results =
            (isSigned ? signed(a, type) : a).divideAndRemainder(isSigned ? signed(b, type) : b);
        yield promised(
            !isSigned || results[0].bitLength() < type.bits(),
            wrap(results[i.is(Op.SDIV) || i.is(Op.UDIV) ? 0 : 1], type),
            type,
            i);
      }
    };
  }

  private static boolean holds(String relation, int order) {
    return switch (relation.substring(relation.length() - 2)) {
      case "eq" -> order == 0;
      case "ne" -> order != 0;
      case "lt" -> order < 0;
      case "le" -> order <= 0;
      case "gt" -> order > 0;
      default -> order >= 0;
    };
  }

  private BigInteger arithmetic(Instruction i, Type type, BigInteger unsigned, BigInteger signed) {
    boolean kept =
        (!i.has(Flags.NUW) || wrap(unsigned, type).equals(unsigned))
            && (!i.has(Flags.NSW) || signed.bitLength() < type.bits());
    return promised(kept, wrap(unsigned, type), type, i);
  }

  /** A broken promise gives garbage, which shows if the optimiser made the promise wrongly. */
  private BigInteger promised(boolean kept, BigInteger result, Type type, Instruction i) {
    if (!kept && strict) throw new Undefined("broken promise in " + i);
    return kept ? result : wrap(GARBAGE, type);
  }

  private static double number(BigInteger bits, Type type) {
    if (type.bits() == 16) return Float.float16ToFloat(bits.shortValue());
    return type.bits() == 32
        ? Float.intBitsToFloat(bits.intValue())
        : Double.longBitsToDouble(bits.longValue());
  }

  private static BigInteger encode(double value, Type type) {
    if (type.bits() == 16) {
      return wrap(BigInteger.valueOf(Float.floatToFloat16((float) value)), type);
    }
    return wrap(
        BigInteger.valueOf(
            type.bits() == 32
                ? Float.floatToIntBits((float) value)
                : Double.doubleToLongBits(value)),
        type);
  }

  private BigInteger floatingPoint(
      Instruction i, Type from, Type type, BigInteger a, BigInteger b) {
    if (!from.isFloat()) {
      BigInteger integer = i.is(Op.SITOFP) ? signed(a, from) : a;
      return encode(type.bits() == 32 ? integer.floatValue() : integer.doubleValue(), type);
    }
    double x = number(a, from);
    double y = number(b, from);
    return switch (i.op()) {
      case FADD -> encode(x + y, type);
      case FSUB -> encode(x - y, type);
      case FMUL -> encode(x * y, type);
      case FDIV -> encode(x / y, type);
      case FNEG -> encode(-x, type);
      case FCMP -> {
        String relation = i.predicate().keyword();
        if (Double.isNaN(x) || Double.isNaN(y)) yield bool(relation.startsWith("u"));
        yield bool(
            relation.equals("ord")
                || (!relation.equals("uno") && holds(relation, x == y ? 0 : Double.compare(x, y))));
      }
      case FPTOSI, FPTOUI -> {
        BigInteger whole =
            Double.isFinite(x) ? new java.math.BigDecimal(x).toBigInteger() : GARBAGE;
        boolean fits =
            i.is(Op.FPTOSI) ? whole.bitLength() < type.bits() : wrap(whole, type).equals(whole);
        yield promised(fits, wrap(whole, type), type, i);
      }
      default -> encode(x, type);
    };
  }

  private Object intrinsic(Instruction i, Type type, BigInteger[] in) {
    BigInteger a = in.length > 0 ? in[0] : BigInteger.ZERO;
    BigInteger b = in.length > 1 ? in[1] : a;
    int bits = type.bits();
    return switch (i.intrinsic()) {
      case SMIN -> wrap(signed(a, type).min(signed(b, type)), type);
      case SMAX -> wrap(signed(a, type).max(signed(b, type)), type);
      case UMIN -> a.min(b);
      case UMAX -> a.max(b);
      case ABS ->
          promised(
              b.signum() == 0 || signed(a, type).abs().bitLength() < bits,
              signed(a, type).abs(),
              type,
              i);
      case CTPOP -> wrap(BigInteger.valueOf(a.bitCount()), type);
      case CTLZ ->
          promised(
              b.signum() == 0 || a.signum() != 0,
              BigInteger.valueOf(bits - a.bitLength()),
              type,
              i);
      case CTTZ ->
          promised(
              b.signum() == 0 || a.signum() != 0,
              BigInteger.valueOf(a.signum() == 0 ? bits : a.getLowestSetBit()),
              type,
              i);
      case FSHL, FSHR -> {
        int amount = in[2].mod(BigInteger.valueOf(bits)).intValue();
        yield wrap(
            a.shiftLeft(bits).or(b).shiftRight(i.is(Intrinsic.FSHL) ? bits - amount : amount),
            type);
      }
      case BITREVERSE ->
          wrap(BigInteger.valueOf(Long.reverse(a.longValue()) >>> (64 - bits)), type);
      case BSWAP ->
          wrap(BigInteger.valueOf(Long.reverseBytes(a.longValue()) >>> (64 - bits)), type);
      case LDEXP -> encode(Math.scalb(number(a, type), b.intValue()), type);
      case LIFETIME_START, LIFETIME_END -> a;
      case FABS -> a.clearBit(bits - 1);
      case MEMCPY, MEMMOVE, MEMSET -> {
        byte[] bytes =
            i.is(Intrinsic.MEMSET)
                ? new byte[in[2].intValue()]
                : read(b.longValue(), in[2].intValue());
        if (i.is(Intrinsic.MEMSET)) Arrays.fill(bytes, b.byteValue());
        write(a.longValue(), bytes);
        yield a;
      }
      case AMDGCN_WORKITEM_ID_X -> BigInteger.valueOf(5);
      case AMDGCN_S_BARRIER -> events.add("barrier");
      default -> throw new IllegalArgumentException("not interpreted: " + i);
    };
  }
}
