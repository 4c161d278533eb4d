package gpucc.backend.select;

import static gpucc.backend.mir.Arg.Imm.ZERO;
import static gpucc.backend.mir.Arg.imm;

import gpucc.backend.mir.Arg;
import gpucc.backend.mir.Bank;
import gpucc.backend.mir.Inst;
import gpucc.backend.mir.Slice;
import gpucc.ir.Instruction;
import gpucc.isa.Dpp;
import gpucc.isa.Feature;
import gpucc.isa.Modifiers;
import gpucc.isa.Opcode;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The intrinsics that move data between the lanes of a wave. */
final class WaveOps {
  private final Selection s;
  private final Emitter emit;
  private final Conditions conditions;

  WaveOps(Selection selection, Conditions conditions) {
    this.s = selection;
    this.emit = selection.emit;
    this.conditions = conditions;
  }

  /** The value of a cross-lane intrinsic, or null if the call is none. */
  @Nullable Words intrinsic(Instruction call) {
    return switch (call.intrinsic()) {
      case AMDGCN_BALLOT -> {
        Words mask = Words.of(conditions.activeLanes(call.operand(0)), ZERO);
        yield mask.range(0, Words.count(call.type()));
      }
      case AMDGCN_READFIRSTLANE -> eachWord(call, i -> emit.scalar(word(call, 0, i)));
      case AMDGCN_READLANE -> eachWord(call, i -> readLane(word(call, 0, i), lane(call, 1)));
      case AMDGCN_WRITELANE -> eachWord(call, i -> writeLane(call, i));
      case AMDGCN_DS_BPERMUTE -> permute(call, Opcode.DS_BPERMUTE_B32);
      case AMDGCN_DS_PERMUTE -> permute(call, Opcode.DS_PERMUTE_B32);
      case AMDGCN_DS_SWIZZLE -> {
        Modifiers pattern = Modifiers.NONE.withOffset((int) call.constantOperand(1) & 0xffff);
        yield Words.of(across(call, Opcode.DS_SWIZZLE_B32, pattern, vgpr(call, 0, 0)));
      }
      case AMDGCN_UPDATE_DPP -> eachWord(call, i -> moveWithDpp(call, i));
      case AMDGCN_PERMLANE16 -> eachWord(call, i -> permuteRows(call, Opcode.V_PERMLANE16_B32, i));
      case AMDGCN_PERMLANEX16 ->
          eachWord(call, i -> permuteRows(call, Opcode.V_PERMLANEX16_B32, i));
      case AMDGCN_PERMLANE64 ->
          eachWord(
              call, i -> across(call, Opcode.V_PERMLANE64_B32, Modifiers.NONE, vgpr(call, 0, i)));
      default -> null;
    };
  }

  private static Words eachWord(Instruction call, IntFunction<Arg> operation) {
    if (call.type().isInt(1)) throw Selector.unsupported(call);
    Arg[] words = new Arg[Words.count(call.type())];
    for (int i = 0; i < words.length; i++) words[i] = operation.apply(i);
    return Words.of(words);
  }

  private Arg word(Instruction call, int operand, int index) {
    return s.get(call.operand(operand)).get(index);
  }

  private Slice vgpr(Instruction call, int operand, int index) {
    return emit.vgpr(word(call, operand, index));
  }

  private Arg lane(Instruction call, int operand) {
    Arg lane = emit.scalar(word(call, operand, 0));
    if (lane instanceof Arg.Imm constant) {
      return imm((int) constant.bits() & (s.target.waveSize() - 1));
    }
    return emit.in(Bank.SCALAR, Words.of(lane));
  }

  private Arg readLane(Arg word, Arg lane) {
    if (!word.isVector()) return word;
    Slice result = emit.temp(Bank.SCALAR, 1);
    emit.add(Inst.of(Opcode.V_READLANE_B32, result, word, lane).crossLane());
    return result;
  }

  /** A select rather than {@code v_writelane}, which would also write an inactive lane. */
  private Arg writeLane(Instruction call, int index) {
    Arg own = emit.valu(Opcode.V_MBCNT_LO_U32_B32, imm(-1), ZERO);
    if (s.target.waveSize() == 64) own = emit.valu(Opcode.V_MBCNT_HI_U32_B32, imm(-1), own);
    Arg chosen = emit.valu(Opcode.V_CMP_EQ_U32, lane(call, 1), own);
    return emit.valu(Opcode.V_CNDMASK_B32, word(call, 2, index), word(call, 0, index), chosen);
  }

  private Words permute(Instruction call, Opcode opcode) {
    return Words.of(across(call, opcode, Modifiers.NONE, vgpr(call, 0, 0), vgpr(call, 1, 0)));
  }

  private Slice across(Instruction call, Opcode opcode, Modifiers modifiers, Arg... sources) {
    if (!s.target.has(opcode)) throw Selector.unsupported(call);
    Slice result = emit.temp(Bank.VECTOR, 1);
    emit.add(Inst.of(opcode, result, sources).with(modifiers).crossLane());
    return result;
  }

  private Arg moveWithDpp(Instruction call, int index) {
    int control = (int) call.constantOperand(2);
    boolean broadcast =
        control >= Dpp.WAVE_SHL && control <= Dpp.ROW_BCAST31 && (control & ~1) != Dpp.ROW_MIRROR;
    if (broadcast && !s.target.has(Feature.DPP_BROADCASTS)) throw Selector.unsupported(call);
    int rows = (int) call.constantOperand(3) & 15;
    int banks = (int) call.constantOperand(4) & 15;
    Dpp dpp = new Dpp(control, rows, banks, call.constantOperand(5) != 0);
    Modifiers modifiers = Modifiers.NONE.withDpp(dpp);
    boolean writesAll = dpp.boundControl() && rows == 15 && banks == 15;
    if (writesAll || word(call, 0, index) instanceof Arg.Undef) {
      return across(call, Opcode.V_MOV_B32, modifiers, vgpr(call, 1, index));
    }
    Slice result =
        across(call, Opcode.V_MOV_B32, modifiers, vgpr(call, 1, index), word(call, 0, index));
    emit.last().tied();
    return result;
  }

  private Arg permuteRows(Instruction call, Opcode opcode, int index) {
    int selects = (call.constantOperand(4) != 0 ? 1 : 0) | (call.constantOperand(5) != 0 ? 2 : 0);
    Arg low = emit.in(Bank.SCALAR, s.get(call.operand(2)));
    Arg high = emit.in(Bank.SCALAR, s.get(call.operand(3)));
    Modifiers modifiers = Modifiers.NONE.withOpSel(selects);
    Slice result =
        across(call, opcode, modifiers, vgpr(call, 1, index), low, high, word(call, 0, index));
    emit.last().tied();
    return result;
  }
}
