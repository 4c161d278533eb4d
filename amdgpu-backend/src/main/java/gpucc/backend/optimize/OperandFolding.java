package gpucc.backend.optimize;

import gpucc.backend.mir.Arg;
import gpucc.backend.mir.Inst;
import gpucc.backend.mir.MachineBlock;
import gpucc.backend.mir.MachineFunction;
import gpucc.backend.mir.MachinePhi;
import gpucc.backend.mir.Slice;
import gpucc.isa.Dpp;
import gpucc.isa.Feature;
import gpucc.isa.Format;
import gpucc.isa.Generation;
import gpucc.isa.InlineConstants;
import gpucc.isa.Modifiers;
import gpucc.isa.Opcode;
import gpucc.isa.OperandType;
import gpucc.isa.Sdwa;
import gpucc.isa.Sdwa.Select;
import gpucc.isa.Target;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Lets an instruction read a byte or half of a register (SDWA), or another lane (DPP), by itself,
 * so that the instruction which prepared the operand becomes dead.
 */
public final class OperandFolding {
  private static final int MOST_SHARED = 3;
  private static final int ALL_FOUR = 0xf;

  private static final List<Opcode> BYTE_CONVERSIONS =
      List.of(
          Opcode.V_CVT_F32_UBYTE0,
          Opcode.V_CVT_F32_UBYTE1,
          Opcode.V_CVT_F32_UBYTE2,
          Opcode.V_CVT_F32_UBYTE3);

  private static final List<Opcode> COMMUTATIVE =
      List.of(
          Opcode.V_ADD_F32,
          Opcode.V_MUL_F32,
          Opcode.V_MIN_F32,
          Opcode.V_MAX_F32,
          Opcode.V_ADD_U32,
          Opcode.V_MIN_I32,
          Opcode.V_MAX_I32,
          Opcode.V_MIN_U32,
          Opcode.V_MAX_U32,
          Opcode.V_AND_B32,
          Opcode.V_OR_B32,
          Opcode.V_XOR_B32);

  /** A byte or a half of a VGPR. */
  private record Field(Arg word, Select select, boolean signed) {}

  private final Target target;
  private final int[] uses;
  private final @Nullable Inst[] definitions;
  private final int[] definedIn;

  private OperandFolding(MachineFunction function) {
    target = function.target();
    uses = new int[function.temps().size()];
    definitions = new Inst[uses.length];
    definedIn = new int[uses.length];
  }

  public static void run(MachineFunction function) {
    OperandFolding pass = new OperandFolding(function);
    for (MachineBlock block : function.blocks()) {
      for (MachinePhi phi : block.phis()) phi.inputs().forEach(pass::count);
      for (Inst inst : block.insts()) {
        for (Arg source : inst.sources()) pass.count(source);
      }
    }
    for (MachineBlock block : function.blocks()) {
      for (Inst inst : block.insts()) {
        if (inst.isValu()) pass.visit(inst, block.index());
      }
    }
  }

  private void count(Arg arg) {
    if (arg instanceof Slice slice) uses[slice.temp().id()]++;
  }

  private void visit(Inst inst, int block) {
    if (hasExtensions(inst)) {
      for (int i = 0; i < inst.sources().length; i++) {
        if (!(inst.sources()[i] instanceof Slice slice) || definedIn[slice.temp().id()] != block) {
          continue;
        }
        Inst definition = definitions[slice.temp().id()];
        if (definition == null || uses[slice.temp().id()] > MOST_SHARED) continue;
        Field field = fieldOf(definition);
        if (field != null) {
          foldField(inst, i, field);
        } else if (uses[slice.temp().id()] == 1) {
          foldLane(inst, i, definition);
        }
      }
    }
    if (inst.results()[0] instanceof Slice result) {
      definitions[result.temp().id()] = inst;
      definedIn[result.temp().id()] = block;
    }
  }

  /** Whether the instruction has SDWA and DPP forms that need no vcc. */
  private boolean hasExtensions(Inst inst) {
    Format format = inst.opcode().format(target.family());
    if (format != Format.VOP1 && format != Format.VOP2 && format != Format.VOPC) return false;
    if (inst.isCrossLane() || inst.results().length > 1 || inst.sources().length > 2) return false;
    for (Arg source : inst.sources()) {
      if (source.size() > 1) return false;
    }
    return format == Format.VOPC ? target.atLeast(Generation.GFX9) : inst.results()[0].size() == 1;
  }

  private static @Nullable Field fieldOf(Inst inst) {
    Arg[] sources = inst.sources();
    if (inst.modifiers() != Modifiers.NONE || sources.length < 2) return null;
    int first = sources[0] instanceof Arg.Imm imm ? (int) imm.bits() : -1;
    return switch (inst.opcode()) {
      case V_AND_B32 -> field(sources[1], 0, first == 0xff ? 8 : first == 0xffff ? 16 : 0, false);
      case V_LSHRREV_B32, V_ASHRREV_I32 ->
          field(sources[1], first, 32 - first, inst.is(Opcode.V_ASHRREV_I32));
      case V_BFE_U32, V_BFE_I32 ->
          sources[1] instanceof Arg.Imm offset && sources[2] instanceof Arg.Imm width
              ? field(
                  sources[0], (int) offset.bits(), (int) width.bits(), inst.is(Opcode.V_BFE_I32))
              : null;
      default -> null;
    };
  }

  private static @Nullable Field field(Arg word, int offset, int width, boolean signed) {
    if (!word.isVector()
        || (width != 8 && width != 16)
        || offset % width != 0
        || offset >>> 5 != 0) {
      return null;
    }
    return new Field(word, Select.values()[(width == 8 ? 0 : 4) + offset / width], signed);
  }

  /**
   * Lets an instruction read a byte or a half of a word itself: by a form of its own, or by SDWA.
   */
  private void foldField(Inst inst, int index, Field field) {
    boolean unsignedByte = !field.signed() && field.select().compareTo(Select.BYTE_3) <= 0;
    boolean converts =
        inst.is(Opcode.V_CVT_F32_U32)
            || inst.is(Opcode.V_CVT_F32_I32)
            || inst.is(Opcode.V_CVT_F32_UBYTE0);
    if (unsignedByte && converts) {
      inst.replace(BYTE_CONVERSIONS.get(field.select().ordinal()), field.word());
      return;
    }
    if (!target.has(Feature.SDWA) || inst.modifiers().dpp() != null) return;
    List<OperandType> types = inst.opcode().sources();
    if (field.signed() && types.get(index).isFloat()) return;
    for (int i = 0; i < types.size(); i++) {
      Arg source = inst.sources()[i];
      boolean literal =
          source instanceof Arg.Imm imm && !InlineConstants.isInline(imm.bits(), types.get(i));
      if (literal || (!source.isVector() && !target.atLeast(Generation.GFX9))) return;
    }
    Sdwa old = inst.modifiers().sdwa();
    Select first = index == 0 ? field.select() : old == null ? Select.DWORD : old.source0();
    Select second = index == 1 ? field.select() : Select.DWORD;
    int signs = (old == null ? 0 : old.signExtend()) | (field.signed() ? 1 << index : 0);
    inst.sources()[index] = field.word();
    inst.with(
        inst.modifiers().withSdwa(new Sdwa(Select.DWORD, Sdwa.Unused.PAD, first, second, signs)));
  }

  /**
   * DPP skips the whole operation in a lane that it disables. That is not the same as an
   * unspecified operand, since {@code x & 0} is 0 for any x. So all lanes must be enabled, and
   * those that have no source read 0.
   */
  private void foldLane(Inst inst, int index, Inst move) {
    Dpp dpp = move.modifiers().dpp();
    if (!move.is(Opcode.V_MOV_B32) || dpp == null || move.isTied()) return;
    if (dpp.rowMask() != ALL_FOUR || dpp.bankMask() != ALL_FOUR) return;
    if (!COMMUTATIVE.contains(inst.opcode()) || inst.modifiers() != Modifiers.NONE) return;
    Arg other = inst.sources()[1 - index];
    if (!other.isVector()) return;
    inst.replace(inst.opcode(), move.sources()[0], other);
    inst.with(Modifiers.NONE.withDpp(new Dpp(dpp.control(), ALL_FOUR, ALL_FOUR, true))).crossLane();
  }
}
