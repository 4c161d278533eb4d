package gpucc.backend.emit;

import gpucc.backend.mir.Arg;
import gpucc.backend.mir.Bank;
import gpucc.backend.mir.Convention;
import gpucc.backend.mir.Frame;
import gpucc.backend.mir.Slice;
import gpucc.isa.InlineConstants;
import gpucc.isa.Opcode;
import gpucc.isa.Operand;
import gpucc.isa.OperandType;
import gpucc.isa.Register;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Moves one or two words between any two places, without changing SCC. */
final class Moves {
  private static final Register SPARE_LOW = Convention.SPARE.part(0);
  private static final Register SPARE_HIGH = Convention.SPARE.part(1);

  /** A register or slot; with no bank, a constant. */
  record Place(@Nullable Bank bank, int index) {
    static Place of(Arg word) {
      return switch (word) {
        case Slice slice -> new Place(slice.bank(), slice.register());
        case Arg.Fixed fixed -> new Place(Bank.SCALAR, ((Register) fixed.operand()).index());
        case Arg.Imm imm -> new Place(null, (int) imm.bits());
        case Arg.Undef _ -> new Place(null, 0);
      };
    }

    boolean isAt(Place other, int distance) {
      return bank == other.bank && index == other.index + distance;
    }

    Operand operand(int words) {
      if (bank == null) return Operand.constant(index);
      return Output.register(bank, index, words);
    }
  }

  private final Output out;
  private final Frame frame;
  private final FrameLayout layout;

  Moves(Output out, Frame frame, FrameLayout layout) {
    this.out = out;
    this.frame = frame;
    this.layout = layout;
  }

  /** A free register for breaking a cycle of moves in a bank. */
  Place spare(Bank bank) {
    return bank.isLinear() ? new Place(Bank.SCALAR, SPARE_LOW.index()) : shuttle(1);
  }

  private Place shuttle(int index) {
    return new Place(Bank.VECTOR, Objects.requireNonNull(frame.shuttle()).register() + index);
  }

  void move(Place to, Place from) {
    Bank bank = Objects.requireNonNull(to.bank());
    if (from.bank() == Bank.SCALAR_SLOT) {
      Place register = bank == Bank.SCALAR ? to : new Place(Bank.SCALAR, SPARE_HIGH.index());
      lane(Opcode.V_READLANE_B32, register.operand(1), from.index());
      if (bank != Bank.SCALAR) move(to, register);
    } else if (bank == Bank.SCALAR_SLOT) {
      boolean literal =
          from.bank() == null && !InlineConstants.isInline(from.index(), OperandType.B32);
      boolean special = from.bank() != null && from.index() > Register.VCC_HI.index();
      if (literal || special) out.add(Opcode.S_MOV_B32, SPARE_HIGH, from.operand(1));
      lane(Opcode.V_WRITELANE_B32, literal || special ? SPARE_HIGH : from.operand(1), to.index());
    } else if (bank == Bank.VECTOR_SLOT) {
      Place register = from.bank() == Bank.VECTOR ? from : shuttle(0);
      if (from.bank() != Bank.VECTOR) move(register, from);
      slot(true, Register.vgpr(register.index()), to.index());
    } else if (bank == Bank.ACCUMULATOR) {
      moveToAccumulator(to, from);
    } else if (from.bank() == Bank.ACCUMULATOR) {
      out.add(Opcode.V_ACCVGPR_READ_B32, to.operand(1), from.operand(1));
    } else if (from.bank() == Bank.VECTOR_SLOT) {
      slot(false, Register.vgpr(to.index()), from.index());
    } else {
      out.add(
          bank == Bank.SCALAR ? Opcode.S_MOV_B32 : Opcode.V_MOV_B32,
          to.operand(1),
          from.operand(1));
    }
  }

  private void moveToAccumulator(Place to, Place from) {
    if (from.bank() == Bank.ACCUMULATOR && out.target.has(Opcode.V_ACCVGPR_MOV_B32)) {
      out.add(Opcode.V_ACCVGPR_MOV_B32, to.operand(1), from.operand(1));
      return;
    }
    boolean direct =
        from.bank() == null
            ? InlineConstants.isInline(from.index(), OperandType.B32)
            : from.bank() == Bank.VECTOR;
    if (!direct) move(shuttle(0), from);
    out.add(Opcode.V_ACCVGPR_WRITE_B32, to.operand(1), (direct ? from : shuttle(0)).operand(1));
  }

  /** Moves two words to consecutive places in one instruction, if there is one for it. */
  boolean movePair(Place to, Place low, Place high) {
    boolean constant = low.bank() == null && high.bank() == null;
    if (!constant && (!high.isAt(low, 1) || low.bank() == null)) return false;
    if (to.bank() == Bank.ACCUMULATOR || low.bank() == Bank.ACCUMULATOR) return false;
    if (to.bank() == Bank.VECTOR_SLOT || low.bank() == Bank.VECTOR_SLOT) return spillPair(to, low);
    if (to.bank() == Bank.SCALAR_SLOT || low.bank() == Bank.SCALAR_SLOT || to.index() % 2 != 0) {
      return false;
    }
    Opcode opcode = to.bank() == Bank.SCALAR ? Opcode.S_MOV_B64 : Opcode.V_MOV_B64;
    long bits = (long) high.index() << 32 | Integer.toUnsignedLong(low.index());
    boolean encodable =
        constant ? InlineConstants.isInline(bits, OperandType.B64) : low.index() % 2 == 0;
    if (!encodable || !out.target.has(opcode)) return false;
    out.add(opcode, to.operand(2), constant ? Operand.constant(bits) : low.operand(2));
    return true;
  }

  private boolean spillPair(Place to, Place from) {
    boolean store = to.bank() == Bank.VECTOR_SLOT;
    Place register = store ? from : to;
    int slot = (store ? to : from).index();
    int alignment = Convention.alignment(out.target, Bank.VECTOR, 2);
    if (register.bank() != Bank.VECTOR || register.index() % alignment != 0) return false;
    if (slot < frame.slotsInAgprs() || Convention.usesScratchBuffer(out.target)) return false;
    slot(store, Register.vgpr(register.index(), 2), slot);
    return true;
  }

  void swap(Place first, Place second) {
    Operand a = first.operand(1);
    Operand b = second.operand(1);
    if (out.target.has(Opcode.V_SWAP_B32)) {
      out.add(Opcode.V_SWAP_B32, a, b);
    } else {
      out.add(Opcode.V_XOR_B32, a, a, b);
      out.add(Opcode.V_XOR_B32, b, a, b);
      out.add(Opcode.V_XOR_B32, a, a, b);
    }
  }

  private void lane(Opcode opcode, Operand scalar, int slot) {
    Register vector = Register.vgpr(frame.lanes().get(slot / out.target.waveSize()).register());
    Operand lane = Operand.constant(slot % out.target.waveSize());
    if (opcode == Opcode.V_READLANE_B32) out.add(opcode, scalar, vector, lane);
    else out.add(opcode, vector, scalar, lane);
  }

  private void slot(boolean store, Register register, int slot) {
    int agprs = frame.slotsInAgprs();
    if (slot < agprs) {
      Register agpr = Register.agpr(frame.accumulators() + slot, 1);
      if (store) out.add(Opcode.V_ACCVGPR_WRITE_B32, agpr, register);
      else out.add(Opcode.V_ACCVGPR_READ_B32, register, agpr);
      return;
    }
    int offset = layout.slotsStart() + 4 * (slot - agprs);
    Register base = frame.base();
    if (offset <= out.largestScratchOffset()) {
      out.scratch(store, register, base, offset);
      return;
    }
    Operand distance = Operand.constant((long) offset * Convention.stackScale(out.target));
    if (base == null) {
      out.add(Opcode.S_MOV_B32, SPARE_LOW, distance);
    } else {
      out.add(Opcode.S_CSELECT_B32, SPARE_HIGH, Operand.constant(1), Operand.constant(0));
      out.add(Opcode.S_ADD_I32, SPARE_LOW, base, distance);
      out.add(Opcode.S_CMP_LG_U32, SPARE_HIGH, Operand.constant(0));
    }
    out.scratch(store, register, SPARE_LOW, 0);
  }
}
