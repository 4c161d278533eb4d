package gpucc.ir.lower;

import gpucc.ir.Constant;
import gpucc.ir.Flags;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Intrinsic;
import gpucc.ir.Op;
import gpucc.ir.Predicate;
import gpucc.ir.Type;
import gpucc.ir.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Leaves only integers of 1, 8, 16, 32 and 64 bits. Any other becomes one i32 or some i64 limbs,
 * the lowest first, whose bits above the original width are zero.
 */
public final class IntegerLegalizer extends Splitter {
  private final Limbs limbs = new Limbs(builder);

  private IntegerLegalizer() {}

  public static void run(Function function) {
    WideOperations.expand(function);
    new IntegerLegalizer().split(function);
  }

  static boolean isIllegal(Type type) {
    return type instanceof Type.Int(int bits)
        && (bits > 64 || (bits != 1 && (bits < 8 || Integer.bitCount(bits) != 1)));
  }

  @Override
  boolean isSplit(Type type) {
    return isIllegal(type);
  }

  @Override
  List<Type> partTypes(Type type) {
    if (!isSplit(type)) return List.of(type);
    return type.bits() < 32
        ? List.of(Type.I32)
        : Collections.nCopies((type.bits() + 63) / 64, Type.I64);
  }

  @Override
  Value[] partsOf(Constant constant) {
    List<Type> types = partTypes(constant.type());
    Value[] values = new Value[types.size()];
    for (int n = 0; n < values.length; n++) {
      long bits = constant instanceof Constant.Int small ? small.unsigned() : 0;
      if (constant instanceof Constant.WideInt wide) {
        bits = wide.unsigned().shiftRight(64 * n).longValue();
      }
      values[n] = Constant.of(types.get(n), bits);
    }
    return values;
  }

  /** At calls and returns the value stays whole, and is seen as its limbs through one cast. */
  @Override
  Value[] takeApart(Value whole) {
    List<Type> types = partTypes(whole.type());
    if (types.size() == 1) return new Value[] {builder.zext(whole, types.getFirst())};
    Value padded = builder.zext(whole, Type.integer(64 * types.size()));
    Value vector = builder.bitcast(padded, Type.vector(Type.I64, types.size()));
    Value[] values = new Value[types.size()];
    for (int n = 0; n < values.length; n++) values[n] = builder.extractElement(vector, n);
    return values;
  }

  private Value whole(Value value) {
    if (!isSplit(value.type())) return value;
    Value[] values = parts(value);
    Value padded = values[0];
    if (values.length > 1) {
      padded = builder.bitcast(builder.vector(List.of(values)), Type.integer(64 * values.length));
    }
    return builder.trunc(padded, value.type());
  }

  @Override
  void rewrite(Instruction i) {
    switch (i.op()) {
      case CALL, RET, INSERTVALUE, EXTRACTVALUE, INSERTELEMENT, EXTRACTELEMENT, BITCAST -> {
        for (int n = 0; n < i.operandCount(); n++) i.setOperand(n, whole(i.operand(n)));
      }
      case LOAD -> load(i);
      case STORE -> store(i);
      case TRUNC, ZEXT -> define(i, resize(parts(i.operand(0)), i.type(), false));
      case SEXT -> define(i, resize(signed(i.operand(0)), i.type(), true));
      case ICMP -> {
        boolean isSigned = i.predicate().isSigned();
        define(i, limbs.compare(i.predicate(), operand(i, 0, isSigned), operand(i, 1, isSigned)));
      }
      case INTTOPTR -> define(i, builder.cast(Op.INTTOPTR, parts(i.operand(0))[0], i.type()));
      case PTRTOINT ->
          define(
              i,
              resize(
                  new Value[] {builder.cast(Op.PTRTOINT, i.operand(0), Type.I64)},
                  i.type(),
                  false));
      case UITOFP, SITOFP ->
          define(i, builder.cast(i.op(), operand(i, 0, i.is(Op.SITOFP))[0], i.type()));
      case FPTOUI, FPTOSI ->
          define(
              i,
              masked(i.type(), builder.cast(i.op(), i.operand(0), partTypes(i.type()).getFirst())));
      case INTRINSIC -> define(i, countBits(i));
      default -> {
        if (!i.op().isBinary()) throw unsupported(i);
        boolean isSigned = i.is(Op.SDIV) || i.is(Op.SREM);
        Value[] left = operand(i, 0, isSigned || i.is(Op.ASHR));
        define(i, masked(i.type(), limbs.binary(i.op(), left, operand(i, 1, isSigned))));
      }
    }
  }

  private static RuntimeException unsupported(Instruction i) {
    Type type = isIllegal(i.type()) ? i.type() : i.operand(i.operandCount() - 1).type();
    return i.error("this operation on a " + type.bits() + "-bit integer is not supported");
  }

  private Value[] operand(Instruction i, int index, boolean isSigned) {
    return isSigned ? signed(i.operand(index)) : parts(i.operand(index));
  }

  /** The limbs with the sign copied into the spare bits. */
  private Value[] signed(Value value) {
    Value[] values = parts(value).clone();
    Value top = values[values.length - 1];
    int spare = values.length * top.type().bits() - value.type().bits();
    values[values.length - 1] = builder.ashr(builder.shl(top, spare), spare);
    return values;
  }

  private Value[] masked(Type type, Value... values) {
    Value top = values[values.length - 1];
    int spare = values.length * top.type().bits() - type.bits();
    Value[] result = values.clone();
    if (spare > 0) {
      result[values.length - 1] =
          builder.binary(Op.AND, top, -1L >>> (64 - top.type().bits() + spare));
    }
    return result;
  }

  private Value[] resize(Value[] source, Type type, boolean isSigned) {
    List<Type> types = partTypes(type);
    Value[] values = new Value[types.size()];
    for (int n = 0; n < values.length; n++) {
      if (n < source.length) values[n] = builder.resize(source[n], types.get(n), isSigned);
      else values[n] = isSigned ? builder.ashr(values[source.length - 1], 63) : Constant.i64(0);
    }
    return masked(type, values);
  }

  private static int pieceBytes(long remaining) {
    return (int) Math.min(8, Long.highestOneBit(remaining));
  }

  private void load(Instruction load) {
    if (load.access().isAtomic()) throw unsupported(load);
    List<Type> types = partTypes(load.type());
    Value[] values = new Value[types.size()];
    long size = load.type().storeSize();
    for (int n = 0; n < values.length; n++) {
      List<Value> pieces = new ArrayList<>();
      for (long at = 8L * n; at < Math.min(size, 8L * n + 8); at += pieceBytes(size - at)) {
        pieces.add(builder.loadPart(load, at, Type.integer(8 * pieceBytes(size - at))));
      }
      values[n] = builder.concatenate(pieces, types.get(n));
    }
    define(load, masked(load.type(), values));
    load.setFlags(Flags.NONE);
  }

  private void store(Instruction store) {
    if (store.access().isAtomic()) throw unsupported(store);
    Value[] values = parts(store.operand(1));
    long size = store.accessType().storeSize();
    for (long at = 0; at < size; at += pieceBytes(size - at)) {
      Type piece = Type.integer(8 * pieceBytes(size - at));
      builder.storePart(
          store, at, builder.slice(values[(int) (at / 8)], (int) (at % 8) * 8, piece));
    }
    store.erase();
  }

  /** The intrinsics that {@link WideOperations} has not rewritten as plain arithmetic. */
  private Value[] countBits(Instruction i) {
    Intrinsic kind = i.intrinsic();
    if (kind != Intrinsic.CTPOP && kind != Intrinsic.CTLZ && kind != Intrinsic.CTTZ) {
      throw unsupported(i);
    }
    Value[] values = parts(i.operand(0));
    Type limb = values[0].type();
    Value total = Constant.zero(limb);
    for (int n = 0; n < values.length; n++) {
      Value part = values[kind == Intrinsic.CTTZ ? values.length - 1 - n : n];
      if (kind == Intrinsic.CTPOP) {
        total = builder.add(total, builder.intrinsic(kind, part));
      } else {
        Value further =
            builder.select(builder.compare(Predicate.EQ, part, 0), total, Constant.zero(limb));
        total = builder.add(further, builder.intrinsic(kind, part, Constant.bool(false)));
      }
    }
    int bits = i.type().bits();
    if (kind == Intrinsic.CTLZ) {
      total = builder.binary(Op.SUB, total, values.length * limb.bits() - bits);
    }
    if (kind == Intrinsic.CTTZ) {
      total = builder.intrinsic(Intrinsic.UMIN, total, Constant.of(limb, bits));
    }
    return resize(new Value[] {total}, i.type(), false);
  }
}
