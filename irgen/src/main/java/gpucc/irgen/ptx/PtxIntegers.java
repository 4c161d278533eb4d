package gpucc.irgen.ptx;

import static gpucc.ir.Type.I32;
import static gpucc.ir.Type.I64;
import static gpucc.ir.Type.I8;

import gpucc.ir.Constant;
import gpucc.ir.Intrinsic;
import gpucc.ir.Op;
import gpucc.ir.Predicate;
import gpucc.ir.Type;
import gpucc.ir.Value;
import java.util.ArrayList;
import java.util.List;

/** Integer arithmetic, carries, logic, shifts and bit fields. */
final class PtxIntegers extends PtxTranslator {
  private final PtxType ptx;
  private final Type type;
  private final boolean signed;

  PtxIntegers(PtxMachine machine, PtxInstruction instruction) {
    super(machine, instruction);
    ptx = instruction.type(0);
    type = ptx.type();
    signed = ptx.isSigned();
  }

  void translate() {
    boolean acceptsType =
        switch (instruction.name) {
          case "and", "or", "xor", "not" -> type.isInt();
          case "add", "min", "max" -> type.bits() >= 16;
          case "mul24", "mad24", "lop3", "shf", "bmsk", "szext", "fns", "prmt", "dp4a", "dp2a" ->
              type.isInt(32);
          default -> type.isInt() && type.bits() >= 16 && type.bits() <= 64;
        };
    if (!acceptsType) throw instruction.unsupported();
    Value value = compute();
    String op = instruction.name.equals("lop3") ? instruction.takeAny("and", "or") : "";
    if (op.isEmpty()) {
      result(value);
    } else {
      results(value, combined(isSet(value), op, 5));
    }
  }

  private Value compute() {
    return switch (instruction.name) {
      case "add", "addc" -> sum(source(1), source(2), false);
      case "sub", "subc" -> sum(source(1), source(2), true);
      case "mul", "mul24" -> product();
      case "mad", "madc", "mad24" -> {
        Value product = product();
        yield sum(product, source(3, new PtxType(product.type(), signed)), false);
      }
      case "div" -> builder.binary(signed ? Op.SDIV : Op.UDIV, source(1), source(2));
      case "rem" -> builder.binary(signed ? Op.SREM : Op.UREM, source(1), source(2));
      case "abs" -> builder.intrinsic(Intrinsic.ABS, source(1), Constant.bool(false));
      case "neg" -> builder.negate(source(1));
      case "min", "max" -> {
        Value value =
            instruction.name.equals("min")
                ? lesser(source(1), source(2))
                : greater(source(1), source(2));
        yield instruction.take("relu") ? greater(value, Constant.zero(type)) : value;
      }
      case "sad" ->
          builder.add(
              builder.sub(greater(source(1), source(2)), lesser(source(1), source(2))), source(3));
      case "and" -> builder.and(source(1), source(2));
      case "or" -> builder.or(source(1), source(2));
      case "xor" -> builder.xor(source(1), source(2));
      case "not" -> builder.not(source(1));
      case "cnot" -> builder.zext(builder.not(isSet(source(1))), type);
      case "lop3" -> truthTable((int) PtxConstants.evaluate(instruction.operand(4)) & 0xff, 8, 1);
      case "shl" -> shift(Op.SHL, source(1), count(2));
      case "shr" -> shift(signed ? Op.ASHR : Op.LSHR, source(1), count(2));
      case "shf" -> funnel();
      case "popc" -> builder.resize(builder.intrinsic(Intrinsic.CTPOP, source(1)), I32, false);
      case "clz" -> leadingZeros(source(1));
      case "brev" -> builder.intrinsic(Intrinsic.BITREVERSE, source(1));
      case "bfind" -> findTopBit();
      case "bfe" -> extract(source(1), byteOf(2), byteOf(3));
      case "bfi" -> {
        Value mask = shift(Op.SHL, ones(byteOf(4)), byteOf(3));
        yield builder.or(
            builder.and(shift(Op.SHL, source(1), byteOf(3)), mask),
            builder.and(source(2), builder.not(mask)));
      }
      case "bmsk" -> {
        boolean wraps = instruction.takeAny("wrap", "clamp").equals("wrap");
        yield shift(Op.SHL, ones(wrapped(count(2), wraps)), wrapped(count(1), wraps));
      }
      case "szext" ->
          extract(
              source(1),
              Constant.i32(0),
              wrapped(count(2), instruction.takeAny("wrap", "clamp").equals("wrap")));
      case "fns" -> library("__fns", source(1), source(2), source(3));
      case "prmt" -> permute();
      case "dp4a" -> dotProduct(4, 0);
      case "dp2a" -> dotProduct(2, instruction.takeAny("lo", "hi").equals("hi") ? 2 : 0);
      default -> throw instruction.unsupported();
    };
  }

  private Value lesser(Value a, Value b) {
    return builder.intrinsic(signed ? Intrinsic.SMIN : Intrinsic.UMIN, a, b);
  }

  private Value greater(Value a, Value b) {
    return builder.intrinsic(signed ? Intrinsic.SMAX : Intrinsic.UMAX, a, b);
  }

  private Value sum(Value a, Value b, boolean subtract) {
    if (instruction.take("sat")) {
      return builder.intrinsic(subtract ? Intrinsic.SSUB_SAT : Intrinsic.SADD_SAT, a, b);
    }
    Op op = subtract ? Op.SUB : Op.ADD;
    Value total = builder.binary(op, a, b);
    boolean setsCarry = type.isInt() && instruction.take("cc");
    Value carry = setsCarry ? carried(a, total, subtract) : Constant.bool(false);
    if (instruction.name.endsWith("c")) {
      Value partial = total;
      total = builder.binary(op, partial, builder.zext(machine.operand(machine.carry()), a.type()));
      if (setsCarry) carry = builder.or(carry, carried(partial, total, subtract));
    }
    if (setsCarry) machine.write(machine.carry(), carry, false);
    return total;
  }

  private Value carried(Value before, Value after, boolean subtract) {
    return builder.compare(subtract ? Predicate.UGT : Predicate.ULT, after, before);
  }

  private Value product() {
    String part = instruction.takeAny("lo", "hi", "wide");
    boolean is24 = instruction.name.endsWith("24");
    Value a = is24 ? extract(source(1), Constant.i32(0), Constant.i32(24)) : source(1);
    Value b = is24 ? extract(source(2), Constant.i32(0), Constant.i32(24)) : source(2);
    if (part.isEmpty() || part.equals("lo")) return builder.mul(a, b);
    Type wide = ptx.doubled().type();
    Value whole = builder.mul(builder.resize(a, wide, signed), builder.resize(b, wide, signed));
    return part.equals("wide")
        ? whole
        : builder.trunc(builder.lshr(whole, is24 ? 16 : type.bits()), type);
  }

  /**
   * Shannon's expansion of a table with {@code rows} entries, on the operands from {@code next}.
   */
  private Value truthTable(int table, int rows, int next) {
    if (table == 0 || table == (1 << rows) - 1) return Constant.of(type, table == 0 ? 0 : -1);
    int half = rows / 2;
    int low = table & ((1 << half) - 1);
    int high = table >> half;
    Value whenClear = truthTable(low, half, next + 1);
    return builder.xor(
        whenClear, builder.and(source(next), truthTable(low ^ high, half, next + 1)));
  }

  private Value count(int index) {
    return source(index, PtxType.U32);
  }

  private Value byteOf(int index) {
    return builder.binary(Op.AND, count(index), 0xff);
  }

  private Value wrapped(Value count, boolean wraps) {
    return wraps ? builder.binary(Op.AND, count, 31) : count;
  }

  /** PTX shifts everything out when the count is the width or more. */
  private Value shift(Op op, Value value, Value count) {
    Value shifted =
        builder.binary(op, value, builder.resize(minimum(count, type.bits() - 1), type, false));
    if (op == Op.ASHR) return shifted;
    return builder.select(
        builder.compare(Predicate.ULT, count, type.bits()), shifted, Constant.zero(type));
  }

  private Value ones(Value count) {
    return builder.not(shift(Op.SHL, Constant.of(type, -1), count));
  }

  private Value funnel() {
    boolean left = instruction.takeAny("l", "r").equals("l");
    Value shifted =
        builder.intrinsic(left ? Intrinsic.FSHL : Intrinsic.FSHR, source(2), source(1), source(3));
    if (instruction.takeAny("wrap", "clamp").equals("wrap")) return shifted;
    return builder.select(
        builder.compare(Predicate.ULT, source(3), 32), shifted, source(left ? 1 : 2));
  }

  private Value leadingZeros(Value value) {
    return builder.resize(
        builder.intrinsic(Intrinsic.CTLZ, value, Constant.bool(false)), I32, false);
  }

  private Value findTopBit() {
    Value value = source(1);
    if (signed) value = builder.xor(value, builder.ashr(value, type.bits() - 1));
    Value zeros = leadingZeros(value);
    if (instruction.take("shiftamt")) return builder.select(isSet(value), zeros, Constant.i32(-1));
    return builder.sub(Constant.i32(type.bits() - 1), zeros);
  }

  private Value extract(Value value, Value position, Value length) {
    Value moved = shift(signed ? Op.ASHR : Op.LSHR, value, position);
    if (!signed) return builder.and(moved, ones(length));
    Value unused = builder.sub(Constant.i32(type.bits()), minimum(length, type.bits()));
    return shift(Op.ASHR, shift(Op.SHL, moved, unused), unused);
  }

  private Value permute() {
    Value bytes =
        builder.or(builder.zext(source(1), I64), builder.shl(builder.zext(source(2), I64), 32));
    Value selectors = selectors(source(3));
    if (selectors instanceof Constant.Int known && (known.value() & 0x8888) == 0) {
      long spread = 0;
      for (int i = 0; i < 4; i++) spread |= (known.value() >> (4 * i) & 7) << (8 * i);
      return builder.intrinsic(Intrinsic.AMDGCN_PERM, source(2), source(1), Constant.i32(spread));
    }
    List<Value> lanes = new ArrayList<>();
    for (int i = 0; i < 4; i++) {
      Value selector = builder.lshr(selectors, 4L * i);
      Value position = builder.zext(builder.shl(builder.binary(Op.AND, selector, 7), 3), I64);
      Value chosen = builder.trunc(builder.binary(Op.LSHR, bytes, position), I8);
      lanes.add(
          builder.select(
              isSet(builder.binary(Op.AND, selector, 8)), builder.ashr(chosen, 7), chosen));
    }
    return builder.bitcast(builder.vector(lanes), I32);
  }

  /** A mode is a table of four selectors, which the operand's low two bits choose from. */
  private Value selectors(Value operand) {
    long table =
        switch (instruction.takeAny("f4e", "b4e", "rc8", "ecl", "ecr", "rc16")) {
          case "f4e" -> 0x6543_5432_4321_3210L;
          case "b4e" -> 0x0123_7012_6701_5670L;
          case "rc8" -> 0x3333_2222_1111_0000L;
          case "ecl" -> 0x3333_3222_3211_3210L;
          case "ecr" -> 0x3210_2210_1110_0000L;
          case "rc16" -> 0x3232_1010_3232_1010L;
          default -> 0;
        };
    if (table == 0) return operand;
    Value position = builder.zext(builder.shl(builder.binary(Op.AND, operand, 3), 4), I64);
    return builder.trunc(builder.binary(Op.LSHR, Constant.i64(table), position), I32);
  }

  private Value dotProduct(int terms, int firstByte) {
    Value a = builder.bitcast(source(1), Type.vector(Type.integer(32 / terms), terms));
    Value b = builder.bitcast(source(2), Type.vector(I8, 4));
    Value total = source(3);
    for (int i = 0; i < terms; i++) {
      Value x = builder.resize(builder.extractElement(a, i), I32, signed);
      Value y =
          builder.resize(
              builder.extractElement(b, firstByte + i), I32, instruction.type(1).isSigned());
      total = builder.add(total, builder.mul(x, y));
    }
    return total;
  }
}
