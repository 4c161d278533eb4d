package gpucc.backend.select;

import gpucc.backend.expand.LdsLowering;
import gpucc.backend.mir.Arg;
import gpucc.backend.mir.Bank;
import gpucc.backend.mir.Inst;
import gpucc.backend.mir.MaskOps;
import gpucc.backend.mir.Slice;
import gpucc.ir.AddressSpace;
import gpucc.ir.CompileException;
import gpucc.ir.Constant;
import gpucc.ir.Function;
import gpucc.ir.Global;
import gpucc.ir.GlobalVariable;
import gpucc.ir.Type;
import java.math.BigInteger;

/** The words of IR constants and of the addresses of symbols. */
final class Constants {
  private final Emitter emit;
  private final MaskOps masks;
  private final Function user;

  Constants(Emitter emit, MaskOps masks, Function user) {
    this.emit = emit;
    this.masks = masks;
    this.user = user;
  }

  Words of(Constant constant) {
    if (constant.type().isInt(1)) {
      return Words.of(constant.isConstant(1) ? masks.all() : masks.none());
    }
    return member(constant);
  }

  private Words member(Constant constant) {
    Type type = constant.type();
    if (constant instanceof Constant.Undef) return Words.of(new Arg.Undef(Words.count(type)));
    if (constant instanceof Global global) return address(global);
    if (type.isVector() && type.scalar().bits() < 32) return packed(constant);
    if (type.isAggregate() || type.isVector()) {
      Words all = Words.of();
      for (int i = 0; i < type.memberCount(); i++) all = all.concat(member(constant.member(i)));
      return all;
    }
    if (type.bits() > Long.SIZE) return wide(constant);
    long bits = type.isInt(1) ? bits(constant) & 1 : bits(constant);
    return type.bits() > 32 ? Words.constant(bits) : Words.of(Arg.imm((int) bits));
  }

  /** An integer of more than 64 bits stays whole at calls and returns. */
  private static Words wide(Constant integer) {
    BigInteger bits = integer instanceof Constant.WideInt wide ? wide.unsigned() : BigInteger.ZERO;
    Arg[] words = new Arg[Words.count(integer.type())];
    for (int i = 0; i < words.length; i++) words[i] = Arg.imm(bits.shiftRight(32 * i).intValue());
    return Words.of(words);
  }

  private Words packed(Constant vector) {
    int width = vector.type().scalar().bits();
    int[] bits = new int[Words.count(vector.type())];
    for (int i = 0; i < vector.type().memberCount(); i++) {
      bits[i * width / 32] |= ((int) bits(vector.member(i)) & ((1 << width) - 1)) << (i * width);
    }
    Arg[] words = new Arg[bits.length];
    for (int i = 0; i < bits.length; i++) words[i] = Arg.imm(bits[i]);
    return Words.of(words);
  }

  private long bits(Constant scalar) {
    return switch (scalar) {
      case Constant.Int integer -> integer.value();
      case Constant.Fp number -> number.bits();
      case Constant.Zero _, Constant.Undef _ -> 0;
      case Constant.Address address when address.base() == null -> address.offset();
      default -> throw new CompileException(user.location(), "unsupported constant " + scalar);
    };
  }

  private Words address(Global global) {
    if (global instanceof GlobalVariable variable
        && variable.addressSpace() == AddressSpace.LOCAL) {
      return Words.of(Arg.imm(LdsLowering.address(variable)));
    }
    Slice result = emit.temp(Bank.SCALAR, 2);
    emit.add(new Inst(Inst.Kind.ADDRESS, new Arg[] {result}).naming(global.name()));
    return Words.of(result);
  }
}
