package gpucc.irgen.ptx;

import static gpucc.ir.Type.I16;
import static gpucc.ir.Type.I32;

import gpucc.ir.Constant;
import gpucc.ir.Op;
import gpucc.ir.Predicate;
import gpucc.ir.Type;
import gpucc.ir.Value;
import java.util.List;

/** The forms of {@code cvt} for types that exist only as bits: packed integers, TF32 and FP8. */
final class PtxPackedConversions extends PtxTranslator {
  private static final int TF32_DROPPED_BITS = 13;
  private static final int SIGN = 0x8000_0000;
  private static final int INFINITY = 0x7f80_0000;

  PtxPackedConversions(PtxMachine machine, PtxInstruction instruction) {
    super(machine, instruction);
  }

  /** False if the conversion is an ordinary one. */
  boolean translate() {
    String format = instruction.takeAny("pack", "tf32", "e4m3x2", "e5m2x2");
    if (format.isEmpty()) return false;
    Value value =
        switch (format) {
          case "pack" -> packed();
          case "tf32" -> tensorFloat();
          default -> {
            Value number = Constant.i32(format.equals("e4m3x2") ? 0 : 1);
            instruction.take("rn");
            yield instruction.take("satfinite") ? toBytes(number) : fromBytes(number);
          }
        };
    machine.write(instruction.operand(0), value, false);
    return true;
  }

  /** Two clamped integers, the first above the second, below the bits of the third. */
  private Value packed() {
    instruction.take("sat");
    String small = instruction.takeAny("u2", "s2", "u4", "s4");
    int bits = small.isEmpty() ? instruction.type(0).bits() : small.charAt(1) - '0';
    boolean signed = small.isEmpty() ? instruction.type(0).isSigned() : small.startsWith("s");
    if (bits > 16) throw instruction.unsupported();
    Value all = bits == 16 ? Constant.i32(0) : source(3, PtxType.U32);
    for (int index = 1; index <= 2; index++) {
      Value part = clamped(source(index, PtxType.U32), bits, signed);
      all = builder.or(builder.shl(all, bits), builder.binary(Op.AND, part, (1 << bits) - 1));
    }
    return all;
  }

  /** Rounds half away from zero. */
  private Value tensorFloat() {
    if (!instruction.take("rna")) throw instruction.unsupported();
    int unit = 1 << TF32_DROPPED_BITS;
    Value bits = source(1, PtxType.U32);
    Value size = builder.binary(Op.AND, bits, ~SIGN);
    Value rounded = builder.binary(Op.AND, builder.binary(Op.ADD, size, unit / 2), -unit);
    if (instruction.take("satfinite")) rounded = minimum(rounded, INFINITY - unit);
    return builder.select(
        builder.compare(Predicate.UGT, size, INFINITY),
        Constant.i32(~SIGN & -unit),
        builder.or(builder.binary(Op.AND, bits, SIGN), rounded));
  }

  private Value toBytes(Value format) {
    PtxType from = instruction.type(0);
    if (!from.isFloat() || from.bits() != 32) throw instruction.unsupported();
    boolean isPair = from.type().isVector();
    boolean rectifies = instruction.take("relu");
    Value both = Constant.i32(0);
    for (int index = 1; index <= 2; index++) {
      Value value =
          isPair
              ? builder.cast(Op.FPEXT, builder.extractElement(source(1), 2 - index), Type.FLOAT)
              : source(index);
      both =
          builder.or(
              builder.shl(both, 8),
              library("__gpucc_to_fp8", rectifies ? rectified(value) : value, format));
    }
    return builder.trunc(both, I16);
  }

  private Value fromBytes(Value format) {
    if (!instruction.type(0).type().equals(Type.vector(Type.HALF, 2))) {
      throw instruction.unsupported();
    }
    Value both = builder.zext(source(1, new PtxType(I16, false)), I32);
    Value pair =
        builder.vector(
            List.of(
                half(builder.binary(Op.AND, both, 0xff), format),
                half(builder.lshr(both, 8), format)));
    return instruction.take("relu") ? rectified(pair) : pair;
  }

  private Value half(Value bits, Value format) {
    return builder.cast(Op.FPTRUNC, library("__gpucc_from_fp8", bits, format), Type.HALF);
  }
}
