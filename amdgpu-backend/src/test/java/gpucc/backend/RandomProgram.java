package gpucc.backend;

import gpucc.ir.AddressSpace;
import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.CallSite;
import gpucc.ir.CallingConvention;
import gpucc.ir.Constant;
import gpucc.ir.Function;
import gpucc.ir.GlobalVariable;
import gpucc.ir.Instruction;
import gpucc.ir.Intrinsic;
import gpucc.ir.Module;
import gpucc.ir.Op;
import gpucc.ir.Predicate;
import gpucc.ir.Signature;
import gpucc.ir.Type;
import gpucc.ir.Value;
import gpucc.isa.Dpp;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/**
 * A kernel {@code k(out, table, seed)} with a random CFG, often irreducible, over uniform and
 * divergent variables, with memory of every kind and calls. Fuel bounds the backward jumps.
 */
final class RandomProgram {
  static final int THREADS = 96;

  /** The bytes that each thread owns in each memory, and the size of the table. */
  static final int BYTES = 64;

  private static final Type LIMBS = Type.vector(Type.I64, 2);

  /** How large a program is. */
  record Shape(int blocks, int variables, int statements, int callees) {}

  final Module module = new Module("random", Module.AMDGCN);
  final Function kernel;

  private final Random random;
  private final Shape shape;
  private final Builder builder = new Builder();
  private final RandomExpressions expressions;
  private final List<Function> callees = new ArrayList<>();
  private final List<Value> buffers = new ArrayList<>();

  RandomProgram(Random random, Shape shape) {
    this.random = random;
    this.shape = shape;
    expressions = new RandomExpressions(random, builder);
    List<Type> parameters = new ArrayList<>();
    for (int i = expressions.pick(List.of(0, 3, 3, 34)); i > 0; i--) {
      parameters.add(random.nextInt(6) == 0 ? Type.I128 : anyType());
    }
    Signature signature = new Signature(Type.I64, parameters, false);
    for (int i = 0; i < shape.callees(); i++) {
      Function callee = module.addFunction("f" + i, signature);
      begin(callee);
      builder.ret(body(callee, inputs(callee), List.of(), 1 + shape.blocks() / 3));
      callees.add(callee);
    }
    kernel =
        module.addFunction(
            "k", Signature.of(Type.VOID, Type.GLOBAL_PTR, Type.CONSTANT_PTR, Type.I64));
    kernel.setConvention(CallingConvention.KERNEL);
    if (shape.variables() > 256) {
      kernel.setAttributes(kernel.attributes().with(Function.FLAT_WORK_GROUP_SIZE, "1,128"));
    }
    fillKernel();
  }

  private List<Value> inputs(Function callee) {
    List<Value> inputs = new ArrayList<>();
    for (Value argument : callee.arguments()) {
      boolean wide = argument.type().equals(Type.I128);
      inputs.add(
          wide
              ? builder.extractElement(builder.bitcast(argument, LIMBS), random.nextInt(2))
              : argument);
    }
    return inputs.isEmpty() ? List.of(Constant.i64(random.nextLong())) : inputs;
  }

  private void begin(Function function) {
    builder.positionAtEnd(function.addBlock("entry"));
    buffers.clear();
    // A large frame puts spill slots out of the reach of an immediate offset.
    if (random.nextInt(4) == 0) clear(builder.alloca(Type.array(Type.I8, 5000), 16));
    Value own = builder.alloca(Type.array(Type.I8, BYTES), 16);
    clear(own);
    buffers.addAll(List.of(own, builder.addressSpaceCast(own, AddressSpace.FLAT)));
  }

  private void clear(Value buffer) {
    Type wide = Type.vector(Type.I32, 4);
    Constant zero =
        Constant.aggregate(
            wide, List.of(Constant.i32(0), Constant.i32(1), Constant.i32(2), Constant.i32(3)));
    for (int at = 0; at < BYTES; at += 16) builder.store(builder.offset(buffer, at), zero, 16);
  }

  private void fillKernel() {
    begin(kernel);
    GlobalVariable shared =
        module.addVariable("shared", Type.array(Type.I8, THREADS * BYTES), AddressSpace.LOCAL);
    shared.setInitializer(Constant.undef(shared.valueType()));
    shared.setAlignment(16);
    Value thread = builder.intrinsic(Intrinsic.AMDGCN_WORKITEM_ID_X);
    Value lds = builder.element(shared, thread, BYTES, 0);
    Value out = builder.element(kernel.argument(0), builder.zext(thread, Type.I64), BYTES, 0);
    clear(lds);
    buffers.addAll(List.of(lds, lds, out, out, builder.addressSpaceCast(out, AddressSpace.FLAT)));
    Value result =
        body(
            kernel,
            List.of(thread, neighbour(thread)),
            List.of(kernel.argument(2)),
            shape.blocks());
    builder.store(out, result, 8);
    builder.ret();
  }

  /** The id of an earlier thread of the row, by DPP, and 0 in the lanes that do not get one. */
  private Value neighbour(Value thread) {
    int distance = 1 + random.nextInt(15);
    int rows = expressions.pick(List.of(0xf, 0xf, 0x5, 0xa));
    int banks = random.nextBoolean() ? 0xf : random.nextInt(16);
    Value old = random.nextInt(4) == 0 ? Constant.i32(7) : Constant.undef(Type.I32);
    Value moved =
        builder.intrinsic(
            Intrinsic.AMDGCN_UPDATE_DPP,
            old,
            thread,
            Constant.i32(Dpp.ROW_SHR + distance),
            Constant.i32(rows),
            Constant.i32(banks),
            Constant.bool(random.nextBoolean()));
    int served = 0;
    for (int lane = 0; lane < 32; lane++) {
      if (lane % 16 >= distance) {
        served |= (rows >> lane / 16 & banks >> lane / 4 % 4 & 1) << (31 - lane);
      }
    }
    Value bit = builder.binary(Op.SHL, Constant.i32(served), builder.binary(Op.AND, thread, 31));
    return builder.and(moved, builder.ashr(bit, 31));
  }

  private Type anyType() {
    int kind = random.nextInt(8);
    return kind == 0
        ? Type.I1
        : expressions.pick(kind == 1 ? RandomExpressions.FLOATS : RandomExpressions.INTEGERS);
  }

  /** Builds the CFG and gives a hash of all variables. The first ones use only uniform values. */
  private Value body(
      Function function, List<Value> divergent, List<Value> uniform, int blockCount) {
    int uniformCount = uniform.isEmpty() ? 0 : random.nextInt(Math.min(shape.variables(), 160));
    List<Value> initial = new ArrayList<>();
    for (int i = 0; i < shape.variables(); i++) {
      Value seed =
          expressions.convert(expressions.pick(i < uniformCount ? uniform : divergent), Type.I64);
      initial.add(
          expressions.convert(
              builder.lshr(builder.binary(Op.MUL, seed, random.nextLong()), 20), anyType()));
    }
    initial.add(Constant.i32(5 + random.nextInt(8)));
    List<Block> blocks = new ArrayList<>();
    List<List<Instruction>> phis = new ArrayList<>();
    for (int i = 0; i <= blockCount; i++) {
      blocks.add(function.addBlock("b"));
      phis.add(new ArrayList<>());
      for (Value variable : initial) phis.get(i).add(Builder.phi(blocks.get(i), variable.type()));
    }
    builder.branch(blocks.getFirst());
    connect(phis.getFirst(), initial);
    int uniformBranches = random.nextInt(5);
    for (int i = 0; i < blockCount; i++) {
      builder.positionAtEnd(blocks.get(i));
      List<Value> variables = new ArrayList<>(phis.get(i));
      for (int n = random.nextInt(shape.statements() + 1); n > 0; n--) {
        statement(variables, uniformCount);
      }
      if (random.nextInt(3) == 0) rotate(variables.subList(0, uniformCount));
      if (random.nextInt(3) == 0) rotate(variables.subList(uniformCount, shape.variables()));
      expressions.use(
          variables.subList(
              0,
              random.nextInt(4) < uniformBranches && uniformCount > 0
                  ? uniformCount
                  : shape.variables()));
      for (int target : terminate(i, blocks, variables)) connect(phis.get(target), variables);
    }
    builder.positionAtEnd(blocks.getLast());
    Value hash = Constant.i64(0);
    for (Value variable : phis.getLast()) {
      hash =
          builder.add(
              builder.binary(Op.MUL, hash, 1000003), expressions.convert(variable, Type.I64));
    }
    removeTrivialPhis(blocks);
    return hash;
  }

  /** Passes on the values of the variables of one type in a ring, so that phis make long cycles. */
  private void rotate(List<Value> variables) {
    Type type = anyType();
    int previous = -1;
    for (int i = 0; i < variables.size(); i++) {
      if (!variables.get(i).type().equals(type)) continue;
      if (previous >= 0) Collections.swap(variables, previous, i);
      previous = i;
    }
  }

  private void connect(List<Instruction> phis, List<Value> variables) {
    for (int i = 0; i < phis.size(); i++) {
      phis.get(i).addIncoming(variables.get(i), builder.block());
    }
  }

  private List<Integer> terminate(int index, List<Block> blocks, List<Value> variables) {
    int other =
        random.nextInt(3) == 0
            ? random.nextInt(index + 1)
            : index + 1 + random.nextInt(Math.min(4, blocks.size() - index - 1));
    int next = index + 1;
    boolean nextIsReached = next < blocks.size() - 1 && !blocks.get(next).predecessors().isEmpty();
    if (nextIsReached && random.nextBoolean()) {
      next += 1 + random.nextInt(Math.min(3, blocks.size() - next - 1));
    }
    if (other == next || random.nextInt(6) == 0) {
      builder.branch(blocks.get(next));
      return List.of(next);
    }
    Value condition = expressions.of(Type.I1, 2);
    if (other <= index) {
      Value fuel = builder.binary(Op.SUB, variables.getLast(), 1);
      variables.set(variables.size() - 1, fuel);
      Value left = builder.compare(Predicate.SGT, fuel, 0);
      condition = random.nextInt(3) == 0 ? left : builder.and(left, condition);
    }
    if (random.nextBoolean()) builder.branch(condition, blocks.get(other), blocks.get(next));
    else builder.branch(builder.not(condition), blocks.get(next), blocks.get(other));
    return List.of(other, next);
  }

  private void statement(List<Value> variables, int uniformCount) {
    int target = random.nextInt(shape.variables());
    Type type = variables.get(target).type();
    boolean uniform = target < uniformCount;
    expressions.use(variables.subList(0, uniform ? uniformCount : shape.variables()));
    Value value =
        switch (random.nextInt(8)) {
          case 0 ->
              access(uniform ? builder.function().argument(1) : expressions.pick(buffers), false);
          case 1 -> uniform ? expressions.of(type, 1) : access(expressions.pick(buffers), true);
          case 2 ->
              uniform || callees.isEmpty()
                  ? expressions.pick(variables.subList(0, target + 1))
                  : call();
          default -> expressions.of(type, 3);
        };
    variables.set(target, value.type().equals(type) ? value : expressions.convert(value, type));
  }

  private Value access(Value buffer, boolean store) {
    Type scalar = expressions.pick(RandomExpressions.INTEGERS);
    int lanes = random.nextBoolean() ? 1 : 2 + random.nextInt(scalar.bits() == 64 ? 1 : 3);
    Type type = lanes == 1 ? scalar : Type.vector(scalar, lanes);
    int alignment = 1 << random.nextInt(5);
    Value index =
        random.nextBoolean()
            ? Constant.i32(0)
            : builder.binary(Op.AND, expressions.of(Type.I32, 1), 31 & -alignment);
    Value pointer =
        builder.offset(builder.element(buffer, index, 1, 0), random.nextInt(17) & -alignment);
    if (!store) {
      Value loaded = builder.load(type, pointer, alignment);
      return lanes == 1 ? loaded : builder.extractElement(loaded, random.nextInt(lanes));
    }
    List<Value> values = new ArrayList<>();
    for (int i = 0; i < lanes; i++) values.add(expressions.of(scalar, 1));
    builder.store(pointer, lanes == 1 ? values.getFirst() : builder.vector(values), alignment);
    return values.getFirst();
  }

  private Value call() {
    Signature signature = callees.getFirst().signature();
    List<Value> arguments = new ArrayList<>();
    for (Type type : signature.parameters()) {
      arguments.add(type.equals(Type.I128) ? wideArgument() : expressions.of(type, 0));
    }
    Value callee =
        builder.select(
            expressions.of(Type.I1, 1), expressions.pick(callees), expressions.pick(callees));
    return builder.call(signature.result(), callee, arguments, CallSite.PLAIN);
  }

  private Value wideArgument() {
    if (random.nextBoolean()) return Constant.of(Type.I128, new BigInteger(128, random));
    List<Value> limbs = List.of(expressions.of(Type.I64, 0), expressions.of(Type.I64, 0));
    return builder.bitcast(builder.vector(limbs), Type.I128);
  }

  /** Without this, every value would cross every edge through a phi. */
  private static void removeTrivialPhis(List<Block> blocks) {
    for (boolean changed = true; changed; ) {
      changed = false;
      for (Block block : blocks.subList(0, blocks.size() - 1)) {
        for (Instruction phi : block.phis()) {
          List<Value> inputs = new ArrayList<>(phi.operands());
          inputs.removeIf(input -> input == phi);
          if (!inputs.stream().allMatch(inputs.getFirst()::equals)) continue;
          phi.replaceWith(inputs.getFirst());
          changed = true;
        }
      }
    }
  }
}
