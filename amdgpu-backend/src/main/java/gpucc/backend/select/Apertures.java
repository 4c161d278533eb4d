package gpucc.backend.select;

import static gpucc.backend.mir.Arg.Imm.ZERO;
import static gpucc.backend.mir.Arg.imm;

import gpucc.backend.abi.KernelArguments;
import gpucc.backend.abi.Need;
import gpucc.backend.mir.Arg;
import gpucc.ir.AddressSpace;
import gpucc.ir.Flags;
import gpucc.ir.Global;
import gpucc.ir.Instruction;
import gpucc.ir.Op;
import gpucc.ir.Predicate;
import gpucc.ir.Value;
import gpucc.isa.Family;
import gpucc.isa.Generation;
import gpucc.isa.Opcode;
import gpucc.isa.Register;

/** Casts between flat pointers and those into LDS or scratch, where null is -1. */
final class Apertures {
  /** gfx1250 puts the lane at this bit of the high word of a flat scratch address. */
  private static final int LANE_SHIFT = 20;

  private static final int SCRATCH_WINDOW = 1 << 26;

  private final Selection s;
  private final Inputs inputs;
  private final MemoryOps memory;
  private final Conditions conditions;

  Apertures(Selection selection, Inputs inputs, MemoryOps memory, Conditions conditions) {
    this.s = selection;
    this.inputs = inputs;
    this.memory = memory;
    this.conditions = conditions;
  }

  Words cast(Instruction cast) {
    Value pointer = cast.operand(0);
    int from = pointer.type().addressSpace();
    int to = cast.type().addressSpace();
    Words value = s.get(pointer);
    if (pointer.type().bits() == 64 && cast.type().bits() == 64) return value;
    Words narrowNull = Words.of(imm(-1));
    if (from == AddressSpace.FLAT && isWindow(to)) {
      Arg low = isPerLane(to) ? s.alu.sub(value.low(), scratchBase().low()) : value.low();
      if (isNeverNull(pointer)) return Words.of(low);
      return conditions.chooseIf(Predicate.NE, Words.constant(0), value, Words.of(low), narrowNull);
    }
    if (to != AddressSpace.FLAT || !isWindow(from)) {
      throw cast.error("cannot cast a pointer from address space " + from + " to " + to);
    }
    Words flat =
        isPerLane(from) ? perLaneAddress(value.low()) : Words.of(value.low(), aperture(from));
    if (isNeverNull(pointer)) return flat;
    return conditions.chooseIf(Predicate.NE, narrowNull, value, flat, Words.constant(0));
  }

  /** The mask of the lanes whose flat pointer is into LDS or scratch. */
  Arg isIn(Value pointer, int space) {
    Arg high = s.get(pointer).high();
    if (!isPerLane(space)) return s.emit.valu(Opcode.V_CMP_EQ_U32, aperture(space), high);
    return s.emit.valu(
        Opcode.V_CMP_GT_U32, imm(SCRATCH_WINDOW), s.alu.xor(high, scratchBase().high()));
  }

  private static boolean isWindow(int space) {
    return space == AddressSpace.LOCAL || space == AddressSpace.PRIVATE;
  }

  private boolean isPerLane(int space) {
    return space == AddressSpace.PRIVATE && s.target.family() == Family.GFX1250;
  }

  private static boolean isNeverNull(Value pointer) {
    if (pointer instanceof Instruction it && it.is(Op.PTRADD) && it.has(Flags.INBOUNDS)) {
      return isNeverNull(it.operand(0));
    }
    return pointer.is(Op.ALLOCA) || pointer instanceof Global;
  }

  private Words scratchBase() {
    return Words.of(s.emit.salu(Opcode.S_MOV_B64, Arg.Fixed.of(Register.FLAT_SCRATCH_BASE)));
  }

  private Words perLaneAddress(Arg offset) {
    Arg lane = s.emit.valu(Opcode.V_MBCNT_LO_U32_B32, imm(-1), ZERO);
    return s.alu.add(Words.of(offset, s.alu.shl(lane, imm(LANE_SHIFT))), scratchBase());
  }

  private Arg aperture(int space) {
    boolean shared = space == AddressSpace.LOCAL;
    if (s.target.generation() == Generation.GFX8) {
      int offset = shared ? KernelArguments.SHARED_BASE : KernelArguments.PRIVATE_BASE;
      return memory.loadArgument(inputs.get(Need.HIDDEN_ARGUMENTS), offset, 1).low();
    }
    Register base = shared ? Register.SHARED_BASE : Register.PRIVATE_BASE;
    return s.emit.salu(Opcode.S_MOV_B64, Arg.Fixed.of(base)).word(1);
  }
}
