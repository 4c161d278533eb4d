package gpucc.irgen;

import static gpucc.ir.Type.I32;
import static gpucc.ir.Type.I64;

import gpucc.ir.AddressSpace;
import gpucc.ir.AtomicOp;
import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Flags;
import gpucc.ir.Instruction;
import gpucc.ir.Intrinsic;
import gpucc.ir.Op;
import gpucc.ir.Ordering;
import gpucc.ir.Predicate;
import gpucc.ir.SyncScope;
import gpucc.ir.Type;
import gpucc.ir.Value;
import gpucc.ir.edit.MatrixCalls;
import gpucc.sema.builtin.Builtin;
import gpucc.sema.tree.Typed;
import java.util.ArrayList;
import java.util.List;

/** Emits one call of an AMD builtin that is neither an intrinsic nor an atomic. */
final class AmdBuiltins {
  /** LLVM's numbers for the integer predicates count from here, and the others from 0. */
  private static final int FIRST_INTEGER_PREDICATE = 32;

  private final FunctionEmitter function;
  private final Builder builder;
  private final Typed.BuiltinCall call;
  private final Value[] arguments;
  private final Type result;
  private final Type mask;

  AmdBuiltins(FunctionEmitter function, Typed.BuiltinCall call, Value[] arguments) {
    this.function = function;
    this.builder = function.builder;
    this.call = call;
    this.arguments = arguments;
    result = IrTypes.value(call.type());
    mask = Type.integer(function.context.options.wavefrontSize());
  }

  Value assemble(Builtin builtin, String template) {
    GcnStatement statement = new GcnStatement(builder);
    if (!result.isVoid()) statement.bind(0, Constant.undef(result));
    String text = "; " + call.name() + "\n" + template.replace("; ", "\n");
    for (int i = 0; i < arguments.length; i++) {
      String name = "%" + (i + 1);
      if (!builtin.needsConstant(i)) {
        statement.bind(i + 1, arguments[i]);
        continue;
      }
      if (!text.contains(name) && constant(i) != 0) return function.refuse(call, "this flag");
      text = text.replace(name, "(" + constant(i) + ")");
    }
    statement.emit(text, result.isVoid() ? 0 : 1, true);
    return result.isVoid() ? Scalars.NOTHING : statement.output(0);
  }

  private long constant(int index) {
    return ((Constant.Int) arguments[index]).unsigned();
  }

  Value expand(String name) {
    if (name.startsWith("wave_reduce_")) return reduce(name.substring("wave_reduce_".length()));
    if (MatrixCalls.isMatrix(name)) {
      return MatrixCalls.build(builder, name, result, List.of(arguments));
    }
    int axis = name.charAt(name.length() - 1) - 'x';
    return switch (name) {
      case "workgroup_size_x", "workgroup_size_y", "workgroup_size_z" ->
          WorkItems.groupSize(builder, axis);
      case "grid_size_x", "grid_size_y", "grid_size_z" -> WorkItems.gridSize(builder, axis);
      case "wavefrontsize" -> Constant.i32(mask.bits());
      case "ballot_w32", "ballot_w64" -> builder.resize(ballot(arguments[0]), result, false);
      case "inverse_ballot_w32", "inverse_ballot_w64" ->
          builder.trunc(
              builder.binary(
                  Op.LSHR,
                  builder.zext(arguments[0], I64),
                  builder.zext(below(Constant.of(mask, -1)), I64)),
              result);
      case "read_exec", "read_exec_lo" -> builder.resize(active(), result, false);
      case "read_exec_hi" -> builder.trunc(builder.lshr(builder.zext(active(), I64), 32), result);
      case "mov_dpp" ->
          builder.intrinsic(
              Intrinsic.AMDGCN_UPDATE_DPP,
              Constant.undef(result),
              arguments[0],
              arguments[1],
              arguments[2],
              arguments[3],
              arguments[4]);
      case "s_waitcnt" -> builder.fence(Ordering.SEQ_CST, SyncScope.WORKGROUP);
      case "uicmp", "uicmpl", "sicmp", "sicmpl" ->
          compareLanes(Predicate.EQ, Predicate.SLE, constant(2) - FIRST_INTEGER_PREDICATE);
      case "fcmp" -> compareLanes(Predicate.FFALSE, Predicate.FTRUE, constant(2));
      case "div_scale" -> {
        Value both =
            builder.intrinsic(Intrinsic.AMDGCN_DIV_SCALE, arguments[0], arguments[1], arguments[2]);
        builder.store(arguments[3], builder.zext(builder.extractValue(both, 1), Type.I8), 1);
        yield builder.extractValue(both, 0);
      }
      case "rsq_clamp" -> {
        double most = result.bits() == 64 ? Double.MAX_VALUE : Float.MAX_VALUE;
        Value root = builder.intrinsic(Intrinsic.AMDGCN_RSQ, arguments[0]);
        yield builder.intrinsic(
            Intrinsic.MAXNUM,
            builder.intrinsic(Intrinsic.MINNUM, root, Constant.fp(result, most)),
            Constant.fp(result, -most));
      }
      case "qsad_pk_u16_u8" -> slidingDifferences("v_sad_u8");
      case "mqsad_pk_u16_u8", "mqsad_u32_u8" -> slidingDifferences("v_msad_u8");
      case "ds_append" -> countLanes(AtomicOp.ADD);
      case "ds_consume" -> countLanes(AtomicOp.SUB);
      case "make_buffer_rsrc" -> bufferResource();
      case "global_load_lds", "load_to_lds" -> loadToShared();
      default -> throw new IllegalStateException("no code for " + call.name());
    };
  }

  private Value ballot(Value condition) {
    return builder.intrinsic(Intrinsic.AMDGCN_BALLOT, mask, Flags.NONE, condition);
  }

  private Value active() {
    return ballot(Constant.bool(true));
  }

  /** How many of some lanes are below the running one. */
  private Value below(Value lanes) {
    Value low =
        builder.intrinsic(Intrinsic.AMDGCN_MBCNT_LO, builder.trunc(lanes, I32), Constant.i32(0));
    return mask.bits() == 32
        ? low
        : builder.intrinsic(Intrinsic.AMDGCN_MBCNT_HI, builder.slice(lanes, 32, I32), low);
  }

  private Value compareLanes(Predicate first, Predicate last, long index) {
    if (index < 0 || index > last.ordinal() - first.ordinal()) {
      return function.refuse(call, "this condition code");
    }
    Predicate predicate = Predicate.values()[first.ordinal() + (int) index];
    return builder.zext(ballot(builder.compare(predicate, arguments[0], arguments[1])), result);
  }

  /** Takes the active lanes one after another, from the lowest. */
  private Value reduce(String operation) {
    Value lanes = active();
    Block before = builder.block();
    Block loop = builder.function().addBlock("reduce");
    Block done = builder.function().addBlock("reduced");
    builder.branch(loop);
    builder.positionAtEnd(loop);
    Instruction left = builder.phi(mask);
    Instruction total = builder.phi(result);
    Value lane = builder.trunc(builder.intrinsic(Intrinsic.CTTZ, left, Constant.bool(true)), I32);
    Value value = builder.intrinsic(Intrinsic.AMDGCN_READLANE, arguments[0], lane);
    Value next = combine(operation, total, value);
    Value rest = builder.and(left, builder.binary(Op.ADD, left, -1));
    builder.branch(builder.compare(Predicate.EQ, rest, 0), done, loop);
    left.addIncoming(lanes, before);
    left.addIncoming(rest, loop);
    total.addIncoming(identity(operation), before);
    total.addIncoming(next, loop);
    builder.positionAtEnd(done);
    return next;
  }

  private Value identity(String operation) {
    long lowest = 1L << (result.bits() - 1);
    return switch (operation.substring(0, operation.length() - 2)) {
      case "fadd_f" -> Constant.fp(result, -0.0);
      case "fmin_f", "fmax_f" -> Constant.fp(result, Double.NaN);
      case "and_b", "min_u" -> Constant.of(result, -1);
      case "min_i" -> Constant.of(result, lowest - 1);
      case "max_i" -> Constant.of(result, lowest);
      default -> Constant.zero(result);
    };
  }

  private Value combine(String operation, Value a, Value b) {
    return switch (operation.substring(0, operation.length() - 2)) {
      case "add_u" -> builder.add(a, b);
      case "sub_u" -> builder.sub(a, b);
      case "and_b" -> builder.and(a, b);
      case "or_b" -> builder.or(a, b);
      case "xor_b" -> builder.xor(a, b);
      case "min_i" -> builder.intrinsic(Intrinsic.SMIN, a, b);
      case "max_i" -> builder.intrinsic(Intrinsic.SMAX, a, b);
      case "min_u" -> builder.intrinsic(Intrinsic.UMIN, a, b);
      case "max_u" -> builder.intrinsic(Intrinsic.UMAX, a, b);
      case "fmin_f" -> builder.intrinsic(Intrinsic.MINNUM, a, b);
      case "fmax_f" -> builder.intrinsic(Intrinsic.MAXNUM, a, b);
      case "fadd_f" -> builder.binary(Op.FADD, a, b);
      default -> builder.binary(Op.FSUB, a, b);
    };
  }

  /** Four sums, for the windows that start at the first four bytes of the first argument. */
  private Value slidingDifferences(String instruction) {
    Type sums = result.isVector() ? result : Type.vector(Type.I16, 4);
    Value addends = builder.bitcast(arguments[2], sums);
    List<Value> parts = new ArrayList<>();
    for (int i = 0; i < 4; i++) {
      Value addend = builder.zext(builder.extractElement(addends, i), I32);
      List<Value> words = List.of(builder.slice(arguments[0], 8 * i, I32), arguments[1], addend);
      parts.add(
          builder.trunc(
              builder.assembly(
                  Intrinsic.GCN_STATEMENT_PURE, instruction + " $0, $0, $1, $2", 1, words),
              sums.scalar()));
    }
    return builder.bitcast(builder.vector(parts), result);
  }

  /** The first lane changes a counter by the number of active lanes, and all get its old value. */
  private Value countLanes(AtomicOp operation) {
    Value lanes = active();
    Value count = builder.trunc(builder.intrinsic(Intrinsic.CTPOP, lanes), I32);
    Block before = builder.block();
    Block first = builder.function().addBlock("first");
    Block done = builder.function().addBlock("counted");
    builder.branch(builder.compare(Predicate.EQ, below(lanes), 0), first, done);
    builder.positionAtEnd(first);
    Value seen =
        builder.atomicRmw(operation, arguments[0], count, Ordering.MONOTONIC, SyncScope.WORKGROUP);
    builder.branch(done);
    builder.positionAtEnd(done);
    Instruction old = builder.phi(I32);
    old.addIncoming(Constant.i32(0), before);
    old.addIncoming(seen, first);
    return builder.intrinsic(Intrinsic.AMDGCN_READFIRSTLANE, old);
  }

  /** 48 bits of address, the stride, the number of records and the flags. */
  private Value bufferResource() {
    Value address = builder.cast(Op.PTRTOINT, arguments[0], I64);
    Value high =
        builder.concatenate(List.of(builder.slice(address, 32, Type.I16), arguments[1]), I32);
    return builder.vector(
        List.of(builder.trunc(address, I32), high, builder.trunc(arguments[2], I32), arguments[3]));
  }

  /** Each lane fills a slot of its own after the first lane's shared address. */
  private Value loadToShared() {
    int size = (int) constant(2);
    if (!List.of(1, 2, 4, 12, 16).contains(size)) return function.refuse(call, "this size");
    long offset = ((Constant.Int) arguments[3]).value();
    Type type = size > 4 ? Type.vector(I32, size / 4) : Type.integer(8 * size);
    Value value = builder.load(type, builder.offset(arguments[0], offset), Math.min(size, 4));
    Value shared = builder.addressSpaceCast(arguments[1], AddressSpace.LOCAL);
    Value start = builder.offset(builder.intrinsic(Intrinsic.AMDGCN_READFIRSTLANE, shared), offset);
    Value slot =
        builder.element(start, below(Constant.of(mask, -1)), size > 4 ? 16 : 4, Flags.NONE);
    builder.store(slot, size < 4 ? builder.zext(value, I32) : value, 4);
    return Scalars.NOTHING;
  }
}
