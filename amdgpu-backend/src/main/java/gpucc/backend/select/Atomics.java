package gpucc.backend.select;

import gpucc.backend.mir.Arg;
import gpucc.backend.mir.Bank;
import gpucc.backend.mir.Inst;
import gpucc.backend.mir.Slice;
import gpucc.ir.AddressSpace;
import gpucc.ir.AtomicOp;
import gpucc.ir.Instruction;
import gpucc.ir.Op;
import gpucc.ir.Type;
import gpucc.isa.Format;
import gpucc.isa.Opcode;

/** Read-modify-write instructions. Those that a target lacks were expanded into loops before. */
final class Atomics {
  private final Selection s;
  private final Addresses addresses;
  private final MemoryModel model;

  Atomics(Selection selection, Addresses addresses, MemoryModel model) {
    this.s = selection;
    this.addresses = addresses;
    this.model = model;
  }

  void select(Instruction atomic) {
    Type type = atomic.accessType();
    int space = atomic.pointer().type().addressSpace();
    if (type.bits() < 32 || type.bits() > 64 || space == AddressSpace.PRIVATE) {
      throw Selector.unsupported(atomic);
    }
    boolean lds = space == AddressSpace.LOCAL;
    boolean swap = atomic.is(Op.CMPXCHG);
    boolean returns =
        !atomic.isUnused() || (lds && !swap && atomic.access().operation() == AtomicOp.XCHG);
    Address address = addresses.vector(atomic.pointer(), 0, true);
    Opcode opcode =
        opcode(atomic, lds ? ldsName(atomic, returns) : vectorName(atomic, address.format()));
    Arg[] sources = address.with(data(atomic, opcode));
    Slice old = s.emit.temp(Bank.VECTOR, type.bits() / 32);
    model.before(atomic);
    s.emit.add(
        Inst.of(opcode, returns ? new Arg[] {old} : Inst.NONE, sources)
            .with(address.modifiers(lds ? 0 : model.cacheFlags(atomic)))
            .accessing(MemoryOperands.of(atomic, 0, type.bits() / 8)));
    model.after(atomic, lds);
    if (!returns) return;
    if (swap) {
      Opcode equal = old.size() == 1 ? Opcode.V_CMP_EQ_U32 : Opcode.V_CMP_EQ_U64;
      s.setWithFlag(atomic, Words.of(old), s.emit.valu(equal, s.tuple(atomic.operand(1)), old));
    } else {
      s.set(atomic, old);
    }
  }

  private Arg[] data(Instruction atomic, Opcode opcode) {
    Words first = s.get(atomic.operand(1));
    if (!atomic.is(Op.CMPXCHG)) return new Arg[] {s.emit.in(Bank.VECTOR, first)};
    Words replacement = s.get(atomic.operand(2));
    if (opcode.format() != Format.DS) {
      return new Arg[] {s.emit.in(Bank.VECTOR, replacement.concat(first))};
    }
    Arg expected = s.emit.in(Bank.VECTOR, first);
    Arg stored = s.emit.in(Bank.VECTOR, replacement);
    return s.target.has(Opcode.DS_CMPST_B32)
        ? new Arg[] {expected, stored}
        : new Arg[] {stored, expected};
  }

  private Opcode opcode(Instruction atomic, String name) {
    try {
      Opcode opcode = Opcode.valueOf(name);
      if (s.target.has(opcode)) return opcode;
    } catch (IllegalArgumentException absent) {
      throw Selector.unsupported(atomic);
    }
    throw Selector.unsupported(atomic);
  }

  private String ldsName(Instruction atomic, boolean returns) {
    String compare = s.target.has(Opcode.DS_CMPST_B32) ? "CMPST_B" : "CMPSTORE_B";
    String name =
        atomic.is(Op.CMPXCHG)
            ? compare
            : switch (atomic.access().operation()) {
              case XCHG -> "WRXCHG_B";
              case ADD -> "ADD_U";
              case SUB -> "SUB_U";
              case AND -> "AND_B";
              case OR -> "OR_B";
              case XOR -> "XOR_B";
              case MAX -> "MAX_I";
              case MIN -> "MIN_I";
              case UMAX -> "MAX_U";
              case UMIN -> "MIN_U";
              case UINC_WRAP -> "INC_U";
              case UDEC_WRAP -> "DEC_U";
              case FADD -> atomic.type().isVector() ? "PK_ADD_F" : "ADD_F";
              case FMAX -> "MAX_F";
              case FMIN -> "MIN_F";
              case NAND, FSUB -> throw Selector.unsupported(atomic);
            };
    int split = name.length() - 1;
    String bits = Integer.toString(floatBits(atomic));
    return String.join(
        "", "DS_", name.substring(0, split), returns ? "RTN_" : "", name.substring(split), bits);
  }

  /** The width in an instruction's name: that of a lane for packed additions. */
  private static int floatBits(Instruction atomic) {
    Type type = atomic.accessType();
    if (!atomic.is(Op.ATOMICRMW) || atomic.access().operation() != AtomicOp.FADD) {
      return type.bits();
    }
    if (type.scalar().equals(Type.BFLOAT)) throw Selector.unsupported(atomic);
    return type.scalar().bits();
  }

  private static String vectorName(Instruction atomic, Format format) {
    String name =
        atomic.is(Op.CMPXCHG)
            ? "CMPSWAP"
            : switch (atomic.access().operation()) {
              case XCHG -> "SWAP";
              case ADD, SUB, AND, OR, XOR, UMAX, UMIN -> atomic.access().operation().name();
              case MAX -> "SMAX";
              case MIN -> "SMIN";
              case UINC_WRAP -> "INC";
              case UDEC_WRAP -> "DEC";
              case FADD -> atomic.type().isVector() ? "PK_ADD_F" : "ADD_F";
              case FMAX -> "MAX_F";
              case FMIN -> "MIN_F";
              case NAND, FSUB -> throw Selector.unsupported(atomic);
            };
    String wide = atomic.accessType().bits() == 64 ? "_X2" : "";
    String suffix = name.endsWith("_F") ? Integer.toString(floatBits(atomic)) : wide;
    return String.join("", format.name(), "_ATOMIC_", name, suffix);
  }
}
