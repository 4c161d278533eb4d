package gpucc.ir;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * Generates a kernel much as a C front end would: variables in allocas, flat pointers, nested loops
 * with breaks, switches, calls, copies and punned accesses. Its arguments are three buffers, of
 * which the first two may overlap, and two small integers.
 */
final class RandomProgram {
  static final int BUFFER_BYTES = 1024;

  private static final int[] WIDTHS = {32, 32, 32, 32, 32, 64, 64, 8, 16};
  private static final int[] ODD_WIDTHS = {3, 24, 33, 48, 65, 96, 128, 128};
  private static final long[] NUMBERS = {
    0,
    1,
    1,
    2,
    3,
    4,
    7,
    8,
    10,
    16,
    31,
    32,
    255,
    256,
    65535,
    1000,
    -1,
    -1,
    -2,
    -8,
    0x7fffffff,
    0x80000000L,
    0xffffffffL,
    Long.MIN_VALUE
  };
  private static final Op[] OPERATIONS = {
    Op.ADD, Op.ADD, Op.SUB, Op.MUL, Op.AND, Op.AND, Op.OR, Op.XOR
  };
  private static final Intrinsic[] CHOICES = {
    Intrinsic.SMIN, Intrinsic.SMAX, Intrinsic.UMIN, Intrinsic.UMAX
  };

  private record Region(Value pointer, int bytes, boolean writable) {}

  private record Jumps(Block onBreak, Block onContinue) {}

  private final Builder b = new Builder();

  private final Random random;
  private final Module module;
  private final Function function;
  private final List<Function> callees;
  private final List<Instruction> variables = new ArrayList<>();
  private final List<Value> indices = new ArrayList<>();
  private final List<Region> regions = new ArrayList<>();
  private final List<Jumps> jumps = new ArrayList<>();
  private final List<Value> recent = new ArrayList<>();

  private RandomProgram(Random random, Module module, Function function, List<Function> callees) {
    this.random = random;
    this.module = module;
    this.function = function;
    this.callees = callees;
  }

  static Module generate(long seed) {
    Random random = new Random(seed * 0x9E3779B97F4A7C15L);
    Module module = new Module("random", Module.AMDGCN);
    module.addFunction("observe", Signature.of(Type.I32, Type.I32));
    byte[] bytes = new byte[64];
    random.nextBytes(bytes);
    GlobalVariable table = module.addVariable("table", Type.I8, AddressSpace.CONSTANT);
    table.setInitializer(Constant.bytes(bytes));
    table.setReadOnly(true);
    table.setAlignment(16);
    GlobalVariable shared =
        module.addVariable("shared", Type.array(Type.I32, 64), AddressSpace.LOCAL);
    shared.setInitializer(Constant.zero(shared.valueType()));
    shared.setAlignment(16);
    List<Function> callees = new ArrayList<>();
    for (int n = random.nextInt(3); n > 0; n--) {
      Function helper =
          module.addFunction("helper" + n, Signature.of(Type.I32, Type.PTR, Type.I32));
      helper.setLinkage(Linkage.INTERNAL);
      if (random.nextInt(5) == 0) helper.setAttributes(Attributes.of(Attribute.NO_INLINE));
      new RandomProgram(random, module, helper, List.copyOf(callees)).body(1);
      callees.add(helper);
    }
    Function kernel =
        module.addFunction(
            "kernel",
            Signature.of(
                Type.VOID, Type.PTR, Type.GLOBAL_PTR, Type.GLOBAL_PTR, Type.I32, Type.I32));
    kernel.setConvention(CallingConvention.KERNEL);
    kernel.argument(2).setAttributes(Attributes.of(Attribute.NO_ALIAS));
    new RandomProgram(random, module, kernel, callees).body(3);
    return module;
  }

  private Value raw(Op op, Type type, int flags, Detail detail, Value... operands) {
    return b.insert(new Instruction(op, type, flags, detail, operands));
  }

  private Value raw(Op op, Value left, Value right) {
    return raw(op, left.type(), Flags.NONE, null, left, right);
  }

  private <T> T pick(List<T> options) {
    return options.get(random.nextInt(options.size()));
  }

  private boolean chance(int oneIn) {
    return random.nextInt(oneIn) == 0;
  }

  private void body(int depth) {
    b.positionAtEnd(function.addBlock("entry"));
    for (Argument argument : function.arguments()) {
      if (argument.type().isPointer()) {
        regions.add(
            new Region(
                b.addressSpaceCast(argument, 0), function.isKernel() ? BUFFER_BYTES : 16, true));
      } else {
        indices.add(function.isKernel() ? argument : b.binary(Op.AND, argument, 7));
      }
    }
    indices.add(b.intrinsic(Intrinsic.AMDGCN_WORKITEM_ID_X));
    regions.add(new Region(b.addressSpaceCast(module.variable("table"), 0), 64, false));
    regions.add(new Region(b.addressSpaceCast(module.variable("shared"), 0), 256, true));
    for (int n = 0; n < 3; n++) {
      int size = 16 << random.nextInt(3);
      Value local =
          b.addressSpaceCast(
              b.alloca(Type.array(chance(2) ? Type.I32 : Type.I64, size / 4), 16), 0);
      if (chance(2)) {
        b.memset(local, Constant.of(Type.I8, random.nextInt(3)), Constant.i64(size), 16);
      } else {
        b.memcpy(local, b.addressSpaceCast(module.variable("table"), 0), Constant.i64(size), 16);
      }
      regions.add(new Region(local, size, true));
    }
    for (int n = 0; n < 5; n++) {
      Type type = n == 0 ? Type.I32 : integerType();
      Value initial = chance(3) ? constant(type) : load(regions.getFirst(), type);
      variables.add(b.alloca(type, 8));
      b.store(variables.getLast(), initial, 8);
    }
    statements(depth, 2 + random.nextInt(6));
    Value sum = Constant.i64(0);
    for (Instruction variable : variables) {
      sum =
          b.add(
              b.binary(Op.MUL, sum, 31),
              b.resize(b.load(variable.allocation().type(), variable, 8), Type.I64, false));
    }
    if (function.isKernel()) {
      b.store(function.argument(2), sum, 8);
      b.ret();
    } else {
      b.ret(b.trunc(sum, Type.I32));
    }
  }

  private Type integerType() {
    return Type.integer(WIDTHS[random.nextInt(WIDTHS.length)]);
  }

  private Value constant(Type type) {
    return Constant.of(
        type,
        chance(6)
            ? random.nextLong() >> random.nextInt(64)
            : NUMBERS[random.nextInt(NUMBERS.length)]);
  }

  private void statements(int depth, int count) {
    for (int n = 0; n < count; n++) {
      recent.clear();
      switch (random.nextInt(depth > 0 ? 16 : 9)) {
        case 0, 1, 2 -> {
          Instruction variable = pick(variables);
          b.store(variable, expression(variable.allocation().type(), 3), 8);
        }
        case 3, 4, 5 -> store();
        case 6 -> {
          if (chance(3)) guardedLoads();
          else neighbours();
        }
        case 7 -> effect();
        case 8 -> leave();
        case 9, 10, 11 -> conditional(depth - 1);
        case 12 -> choice(depth - 1);
        default -> loop(depth - 1);
      }
    }
    recent.clear();
  }

  private Region writable() {
    return pick(regions.stream().filter(Region::writable).toList());
  }

  private void store() {
    Type type =
        chance(8)
            ? Type.vector(Type.integer(8 << random.nextInt(3)), 2 + random.nextInt(3))
            : integerType();
    Value value = type.isVector() ? vector(type) : expression(type, 2);
    b.store(address(writable(), (int) type.size()), value, type.scalar().alignment());
  }

  private Value vector(Type type) {
    Value loaded =
        b.load(type, address(pick(regions), (int) type.size()), type.scalar().alignment());
    int[] mask = random.ints(type.memberCount(), 0, 2 * type.memberCount()).toArray();
    Value changed =
        b.insertElement(loaded, expression(type.scalar(), 1), b.binary(Op.AND, pick(indices), 1));
    return raw(Op.ADD, b.shuffle(loaded, changed, mask), changed);
  }

  private void neighbours() {
    Value from = address(pick(regions), 16);
    Value to = address(writable(), 16);
    for (int n = 2 + random.nextInt(5); n > 0; n--) {
      int size = 1 << random.nextInt(4);
      Value value =
          b.load(
              Type.integer(8 * size),
              b.offset(from, (long) size * random.nextInt(16 / size)),
              size);
      b.store(
          b.offset(
              chance(6) ? address(writable(), 16) : to, (long) size * random.nextInt(16 / size)),
          b.binary(Op.ADD, value, n),
          size);
    }
  }

  private void guardedLoads() {
    for (int n = 2 + random.nextInt(3); n > 0; n--) {
      recent.clear();
      Block arm = function.addBlock("guarded");
      Block join = function.addBlock("join");
      Value index =
          chance(4)
              ? b.load(Type.I32, variables.getFirst(), 8)
              : b.intrinsic(Intrinsic.AMDGCN_WORKITEM_ID_X);
      b.branch(b.compare(Predicate.SLT, b.binary(Op.ADD, index, n), indices.getFirst()), arm, join);
      b.positionAtEnd(arm);
      Instruction variable = pick(variables);
      Type type = variable.allocation().type();
      Value loaded = load(regions.getFirst(), type);
      b.store(
          variable,
          chance(3)
              ? loaded
              : raw(OPERATIONS[random.nextInt(OPERATIONS.length)], loaded, leaf(type)),
          8);
      b.branch(join);
      b.positionAtEnd(join);
    }
  }

  private void effect() {
    Value result = Constant.i32(0);
    switch (random.nextInt(8)) {
      case 0 -> b.intrinsic(Intrinsic.AMDGCN_S_BARRIER);
      case 1 -> result = b.call(module.function("observe"), expression(Type.I32, 1));
      case 2 ->
          result =
              b.atomicRmw(
                  AtomicOp.ADD,
                  address(regions.getFirst(), 4),
                  expression(Type.I32, 1),
                  Ordering.MONOTONIC,
                  SyncScope.AGENT);
      case 3 ->
          result =
              b.load(Type.I32, address(pick(regions), 4), MemoryAccess.plain(4), Flags.VOLATILE);
      case 4 ->
          b.memmove(
              address(writable(), 16),
              address(pick(regions), 16),
              chance(3) ? b.binary(Op.AND, pick(indices), 15) : Constant.i64(random.nextInt(17)),
              1 << random.nextInt(4));
      default ->
          result =
              callees.isEmpty()
                  ? result
                  : b.call(pick(callees), address(writable(), 16), expression(Type.I32, 1));
    }
    b.store(variables.getFirst(), b.add(result, b.load(Type.I32, variables.getFirst(), 8)), 8);
  }

  private void leave() {
    if (jumps.isEmpty()) return;
    Jumps target = chance(4) ? pick(jumps) : jumps.getLast();
    Block next = function.addBlock("stay");
    b.branch(condition(1), chance(2) ? target.onBreak() : target.onContinue(), next);
    b.positionAtEnd(next);
  }

  private void conditional(int depth) {
    List<Block> arms = List.of(function.addBlock("then"), function.addBlock("else"));
    Block join = function.addBlock("join");
    b.branch(condition(2), arms.get(0), arms.get(1));
    for (Block arm : arms) {
      b.positionAtEnd(arm);
      statements(depth, random.nextInt(3));
      b.branch(join);
    }
    b.positionAtEnd(join);
  }

  private void choice(int depth) {
    List<Block> arms = new ArrayList<>();
    for (int n = 0; n < 4; n++) arms.add(function.addBlock("case"));
    List<Constant> labels = new ArrayList<>();
    List<Block> targets = new ArrayList<>();
    for (int label = -3; label < 10; label += 1 + random.nextInt(2)) {
      labels.add(Constant.i32(label));
      targets.add(pick(arms));
    }
    b.switchOn(b.binary(Op.SREM, expression(Type.I32, 1), 11), pick(arms), labels, targets);
    for (int n = 0; n < 3; n++) {
      b.positionAtEnd(arms.get(n));
      statements(depth, 1);
      b.branch(arms.get(chance(3) ? n + 1 : 3));
    }
    b.positionAtEnd(arms.getLast());
  }

  /** The counter stays between 0 and 40. */
  private void loop(int depth) {
    Value low = chance(2) ? Constant.i32(random.nextInt(4)) : b.binary(Op.AND, pick(indices), 15);
    Value high =
        chance(3)
            ? b.binary(Op.ADD, low, Constant.i32(random.nextInt(9)), Flags.NSW)
            : chance(2) ? Constant.i32(random.nextInt(25)) : b.binary(Op.AND, pick(indices), 31);
    boolean down = chance(4);
    Instruction counter = b.alloca(Type.I32, 4);
    b.store(counter, down ? high : low, 4);
    Block test = function.addBlock("test");
    Block body = function.addBlock("body");
    Jumps exits = new Jumps(function.addBlock("done"), function.addBlock("step"));
    b.branch(test);
    b.positionAtEnd(test);
    Value current = b.load(Type.I32, counter, 4);
    Predicate goesOn =
        pick(
            down
                ? List.of(Predicate.SGT, Predicate.SGE)
                : List.of(
                    Predicate.SLT, Predicate.SLT, Predicate.SLE, Predicate.ULT, Predicate.ULE));
    boolean exact = !down && low.isConstant(0) && chance(2);
    b.branch(
        b.compare(exact ? Predicate.NE : goesOn, current, down ? low : high),
        body,
        exits.onBreak());
    b.positionAtEnd(body);
    indices.add(current);
    jumps.add(exits);
    statements(depth, 1 + random.nextInt(3));
    jumps.removeLast();
    indices.removeLast();
    b.branch(exits.onContinue());
    b.positionAtEnd(exits.onContinue());
    int step = exact || chance(2) ? 1 : 1 + random.nextInt(3);
    b.store(
        counter,
        b.binary(
            Op.ADD, current, Constant.i32(down ? -step : step), chance(4) ? Flags.NONE : Flags.NSW),
        4);
    b.branch(test).setDetail(chance(3) ? new LoopHint(random.nextInt(5)) : null);
    b.positionAtEnd(exits.onBreak());
  }

  /** An aligned place for {@code size} bytes. Indices are below 41. */
  private Value address(Region region, int size) {
    int slots = region.bytes() / size;
    Value index = Constant.i32(random.nextInt(Math.min(slots, 4)));
    if (slots >= 128 && !chance(4)) {
      Value scale =
          chance(3) ? b.binary(Op.AND, indices.getFirst(), 1) : Constant.i32(1 + random.nextInt(2));
      index =
          b.binary(Op.ADD, b.binary(Op.MUL, indices.getLast(), scale, Flags.NSW), index, Flags.NSW);
      if (chance(2)) index = b.binary(Op.ADD, index, pick(indices), Flags.NSW);
    } else if (slots >= 64 && chance(2)) {
      index =
          chance(2)
              ? b.binary(Op.ADD, pick(indices), index, Flags.NSW)
              : b.binary(Op.SUB, Constant.i32(50), pick(indices), Flags.NSW);
    } else if (chance(4)) {
      index = b.binary(Op.AND, pick(indices), slots - 1);
    }
    return b.element(region.pointer(), b.resize(index, Type.I64, !chance(4)), size, Flags.INBOUNDS);
  }

  private Value load(Region region, Type type) {
    int size = (int) Math.min(16, Long.highestOneBit(2 * type.storeSize() - 1));
    Value pointer = address(region, size);
    if (!variables.isEmpty() && chance(8)) {
      pointer =
          raw(Op.SELECT, Type.PTR, 0, null, condition(0), pointer, address(pick(regions), size));
    }
    return b.load(type, pointer, Math.min(size, 8));
  }

  private Value condition(int depth) {
    if (depth > 0 && chance(4)) {
      return raw(
          pick(List.of(Op.AND, Op.OR, Op.XOR)),
          condition(depth - 1),
          chance(4) ? Constant.bool(true) : condition(depth - 1));
    }
    if (depth > 0 && chance(10)) {
      return raw(
          Op.FCMP,
          Type.I1,
          0,
          Predicate.values()[11 + random.nextInt(14)],
          real(Type.DOUBLE, 1),
          real(Type.DOUBLE, 1));
    }
    Type type = integerType();
    return raw(
        Op.ICMP,
        Type.I1,
        0,
        Predicate.values()[random.nextInt(10)],
        expression(type, depth),
        expression(type, chance(2) ? 0 : depth));
  }

  private Value real(Type type, int depth) {
    if (depth == 0) {
      return chance(2)
          ? Constant.fp(type, pick(List.of(0.0, -0.0, 1.0, -1.0, 0.5, 3.0, 0.1)))
          : raw(
              chance(2) ? Op.SITOFP : Op.UITOFP,
              type,
              0,
              null,
              expression(chance(8) ? Type.I128 : integerType(), 0));
    }
    if (chance(3)) {
      return raw(
          type.bits() == 32 ? Op.FPTRUNC : Op.FPEXT,
          type,
          0,
          null,
          real(type.bits() == 32 ? Type.DOUBLE : Type.FLOAT, depth - random.nextInt(2)));
    }
    if (chance(5)) return raw(Op.FNEG, type, 0, null, real(type, depth - 1));
    return raw(
        pick(List.of(Op.FADD, Op.FSUB, Op.FMUL, Op.FDIV)),
        real(type, depth - 1),
        real(type, depth - 1));
  }

  private Value expression(Type type, int depth) {
    List<Value> reusable = recent.stream().filter(value -> value.type().equals(type)).toList();
    if (!reusable.isEmpty() && chance(3)) return pick(reusable);
    recent.add(depth == 0 ? leaf(type) : operation(type, depth - 1));
    return recent.getLast();
  }

  private Value leaf(Type type) {
    return switch (random.nextInt(8)) {
      case 0, 1, 2 -> constant(type);
      case 3 -> b.resize(pick(indices), type, chance(2));
      case 4 -> load(pick(regions), type);
      default -> {
        Instruction variable = pick(variables);
        yield b.resize(b.load(variable.allocation().type(), variable, 8), type, chance(2));
      }
    };
  }

  private Value operation(Type type, int depth) {
    Value left = expression(type, depth);
    Value right = expression(type, chance(2) ? 0 : depth);
    return switch (random.nextInt(16)) {
      case 0, 1, 2 -> {
        Value amount =
            chance(3)
                ? raw(Op.AND, right, Constant.of(type, Integer.highestOneBit(type.bits()) - 1))
                : Constant.of(
                    type,
                    chance(2) ? random.nextInt(type.bits()) : random.nextInt(8) * 8 % type.bits());
        yield raw(pick(List.of(Op.SHL, Op.LSHR, Op.ASHR)), left, amount);
      }
      case 3 -> {
        Value divisor = chance(3) ? b.binary(Op.OR, b.lshr(right, 1), 1) : constant(type);
        boolean risky =
            divisor.isConstant(-1)
                || (divisor instanceof Constant zero && zero.isZero())
                || (type.bits() > 64 && divisor instanceof Constant);
        yield raw(
            pick(List.of(Op.UDIV, Op.SDIV, Op.UREM, Op.SREM)),
            left,
            risky ? Constant.of(type, 3) : divisor);
      }
      case 4, 5 -> {
        Type other =
            chance(6) ? Type.integer(ODD_WIDTHS[random.nextInt(ODD_WIDTHS.length)]) : integerType();
        yield b.resize(expression(other, depth + (chance(2) ? 1 : 0)), type, chance(2));
      }
      case 6 -> raw(Op.SELECT, type, 0, null, condition(depth), left, right);
      case 7 ->
          raw(
              Op.SELECT,
              type,
              0,
              null,
              raw(Op.ICMP, Type.I1, 0, Predicate.values()[random.nextInt(10)], left, right),
              chance(4) ? b.negate(left) : right,
              left);
      case 8 -> {
        Value bit =
            b.compare(Predicate.NE, b.binary(Op.AND, right, 1L << random.nextInt(type.bits())), 0);
        yield chance(3)
            ? b.select(bit, raw(Op.XOR, left, constant(type)), left)
            : b.resize(condition(depth), type, chance(3));
      }
      case 9 ->
          chance(3)
              ? b.intrinsic(
                  pick(List.of(Intrinsic.CTLZ, Intrinsic.CTTZ, Intrinsic.ABS)),
                  left,
                  Constant.bool(false))
              : b.intrinsic(CHOICES[random.nextInt(4)], left, right);
      case 10 -> {
        Value number = real(Type.FLOAT, 2);
        yield b.resize(
            b.bitcast(
                b.select(
                    b.compare(Predicate.FORD, number, number), number, Constant.zero(Type.FLOAT)),
                Type.I32),
            type,
            false);
      }
      default -> raw(OPERATIONS[random.nextInt(OPERATIONS.length)], left, right);
    };
  }
}
