package gpucc.ir.combine;

import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Flags;
import gpucc.ir.Instruction;
import gpucc.ir.Op;
import gpucc.ir.Predicate;
import gpucc.ir.Type;
import gpucc.ir.Value;
import gpucc.ir.analysis.KnownBits;
import gpucc.ir.analysis.ValueFacts;
import org.jspecify.annotations.Nullable;

/** Rules for casts of integers and of bits. Arithmetic moves toward 32 bits, the register width. */
final class CastRules extends Rules {
  CastRules(Builder builder, ValueFacts facts) {
    super(builder, facts);
  }

  @Nullable Value apply(Instruction i) {
    Value source = i.operand(0);
    Type type = i.type();
    return switch (i.op()) {
      case TRUNC -> truncate(source, type);
      case ZEXT, SEXT -> extend(i, source, type);
      case BITCAST ->
          source instanceof Instruction inner && inner.is(Op.BITCAST)
              ? builder.bitcast(inner.operand(0), type)
              : null;
      case PTRTOINT -> {
        Type natural = Type.integer(source.type().bits());
        yield natural.equals(type)
            ? null
            : builder.resize(builder.cast(Op.PTRTOINT, source, natural), type, false);
      }
      default -> toPointer(source, type);
    };
  }

  private @Nullable Value toPointer(Value source, Type type) {
    if (source.type().bits() != type.bits()) {
      return builder.cast(
          Op.INTTOPTR, builder.resize(source, Type.integer(type.bits()), false), type);
    }
    Value original = inside(source, Op.PTRTOINT);
    boolean sameBits = original != null && original.type().bits() == 64 && type.bits() == 64;
    if (original != null && sameBits) return builder.cast(Op.ADDRSPACECAST, original, type);
    // Arithmetic on an address stays in the same object, and so in its address space.
    if (source instanceof Instruction sum && sum.is(Op.ADD) && sum.operand(1) instanceof Constant) {
      original = inside(sum.operand(0), Op.PTRTOINT);
      if (original != null && original.type().equals(type)) {
        return builder.ptrAdd(original, sum.operand(1), Flags.NONE);
      }
    }
    return null;
  }

  private @Nullable Value truncate(Value source, Type type) {
    if (!(source instanceof Instruction inner)) return null;
    if (inner.is(Op.TRUNC) || isExtension(inner)) {
      return builder.resize(inner.operand(0), type, inner.is(Op.SEXT));
    }
    if (!ValueFacts.isTracked(source)) return null;
    Value simpler = demanded(source, KnownBits.lowMask(type.bits()));
    if (simpler != source) return builder.trunc(simpler, type);
    if (type.isInt(1) && source.type().isInt(32) && facts.of(source).fitsUnsigned(1)) {
      return builder.compare(Predicate.NE, source, 0);
    }
    Value field = type.bits() < 32 ? lowBits(source, type.bits()) : null;
    if (field != null) return builder.trunc(field, type);
    if (!source.type().isInt(64) || type.bits() > 32 || !inner.hasOneUse()) return null;
    Value narrow =
        switch (inner.op()) {
          case ADD, SUB, MUL, AND, OR, XOR ->
              builder.binary(inner.op(), low(inner.operand(0)), low(inner.operand(1)));
          case SHL ->
              facts.of(inner.operand(1)).fitsUnsigned(5)
                  ? builder.binary(Op.SHL, low(inner.operand(0)), low(inner.operand(1)))
                  : null;
          case SELECT ->
              builder.select(inner.operand(0), low(inner.operand(1)), low(inner.operand(2)));
          default -> null;
        };
    return narrow == null ? null : builder.trunc(narrow, type);
  }

  /** A choice among bytes or shorts that are computed in 32 bits anyway. */
  private static boolean choosesAmongWords(Instruction choice) {
    if (!choice.is(Op.PHI) && !(choice.is(Op.SELECT) && choice.hasOneUse())) return false;
    boolean truncated = false;
    for (int n = choice.is(Op.SELECT) ? 1 : 0; n < choice.operandCount(); n++) {
      Value input = choice.operand(n);
      truncated |= input.is(Op.TRUNC);
      boolean nested = input.is(Op.PHI) || input.is(Op.SELECT);
      if (!(input instanceof Constant || input.is(Op.TRUNC) || input.is(Op.LOAD) || nested)) {
        return false;
      }
    }
    return truncated;
  }

  private Value widened(Instruction choice, Op extension) {
    if (choice.is(Op.SELECT)) {
      return builder.select(
          choice.operand(0),
          builder.cast(extension, choice.operand(1), Type.I32),
          builder.cast(extension, choice.operand(2), Type.I32));
    }
    builder.positionBefore(choice);
    Instruction wide = builder.insert(new Instruction(Op.PHI, Type.I32, Flags.NONE, null));
    for (int n = 0; n < choice.operandCount(); n++) {
      builder.positionBefore(choice.incomingBlock(n).terminator());
      wide.addIncoming(
          builder.cast(extension, choice.operand(n), Type.I32), choice.incomingBlock(n));
    }
    builder.positionAfter(choice);
    choice.replaceUsesWith(builder.trunc(wide, choice.type()));
    return wide;
  }

  private Value low(Value value) {
    return builder.trunc(value, Type.I32);
  }

  private @Nullable Value extend(Instruction i, Value source, Type type) {
    boolean signed = i.is(Op.SEXT);
    if (source.is(Op.ZEXT) || source.is(i.op())) {
      Instruction inner = (Instruction) source;
      return builder.emit(inner.op(), type, inner.flags(), null, inner.operand(0));
    }
    if (!ValueFacts.isTracked(source)) return null;
    if (isNonNegative(source)) {
      if (signed) return builder.emit(Op.ZEXT, type, Flags.NNEG, null, source);
      i.setFlags(Flags.NNEG);
    }
    if (type.isInt(32)
        && !source.type().isInt(1)
        && source instanceof Instruction choice
        && choosesAmongWords(choice)) {
      return widened(choice, i.op());
    }
    Value original = inside(source, Op.TRUNC);
    if (original == null || !ValueFacts.isTracked(original)) return null;
    int kept = source.type().bits();
    KnownBits known = facts.of(original);
    if (signed ? known.fitsSigned(kept) : known.fitsUnsigned(kept)) {
      return builder.resize(original, type, signed);
    }
    if (signed || kept >= 32 || !original.type().equals(type)) return null;
    return builder.and(original, Constant.of(type, KnownBits.lowMask(kept)));
  }
}
