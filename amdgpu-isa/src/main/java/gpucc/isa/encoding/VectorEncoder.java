package gpucc.isa.encoding;

import static gpucc.isa.encoding.OperandEncoder.require;

import gpucc.isa.Dpp;
import gpucc.isa.Feature;
import gpucc.isa.Format;
import gpucc.isa.Generation;
import gpucc.isa.Instruction;
import gpucc.isa.Modifiers;
import gpucc.isa.Opcode;
import gpucc.isa.Operand;
import gpucc.isa.OperandType;
import gpucc.isa.Register;
import gpucc.isa.Sdwa;
import gpucc.isa.Target;
import java.util.Arrays;
import java.util.List;

/** Encodes one VALU instruction: short, wide or dual, with an SDWA or DPP word if it has one. */
final class VectorEncoder {
  private final Target target;
  private final OperandEncoder operands;

  VectorEncoder(Target target, OperandEncoder operands) {
    this.target = target;
    this.operands = operands;
  }

  int[] encode(Instruction instruction) {
    Instruction second = instruction.modifiers().dual();
    if (second != null) return operands.finish(dual(instruction, second));
    boolean isShort = VectorForms.isShort(instruction, target);
    int[] words = isShort ? shortForm(instruction) : wideForm(instruction);
    Modifiers modifiers = instruction.modifiers();
    boolean extended = modifiers.sdwa() != null || modifiers.dpp() != null;
    boolean takesLiteral = !extended && (isShort || target.has(Feature.VOP3_LITERALS));
    require(takesLiteral || !operands.hasLiteral(), "this form takes no literal");
    require(!extended || !hasWideOperand(instruction.opcode()), "SDWA and DPP move only 32 bits");
    checkConstantBus(instruction);
    return operands.finish(words);
  }

  private static boolean hasWideOperand(Opcode opcode) {
    for (OperandType type : opcode.sources()) {
      if (type.bits() > 32) return true;
    }
    return opcode.results().get(0).bits() > 32;
  }

  private void checkConstantBus(Instruction instruction) {
    Opcode opcode = instruction.opcode();
    int reads = operands.hasLiteral() ? 1 : 0;
    reads += opcode.signature().implicitSources().size();
    List<Operand> sources = instruction.sources();
    for (int i = 0; i < sources.size(); i++) {
      if (!(sources.get(i) instanceof Register register) || !register.isScalar()) continue;
      // The lane of v_writelane has a path of its own when it is in m0.
      boolean free = opcode == Opcode.V_WRITELANE_B32 && register.overlaps(Register.M0);
      for (int j = 0; j < i; j++) {
        free |=
            sources.get(j) instanceof Register other
                && other.overlaps(register)
                && other.count() == register.count();
      }
      if (!free && !register.isNull()) reads++;
    }
    require(reads <= target.constantBusLimit(opcode), "it reads too many scalar values");
  }

  private int source(Instruction instruction, int index) {
    Opcode opcode = instruction.opcode();
    OperandType type = opcode.sources().get(index);
    if (type == OperandType.MASK) return operands.scalar(instruction.source(index), type);
    return operands.source(instruction.source(index), type, VectorForms.sourceFile(opcode));
  }

  private int result(Instruction instruction) {
    Opcode opcode = instruction.opcode();
    int count = opcode.results().get(0).registers(target);
    return operands.register(instruction.result(0), VectorForms.resultFile(opcode), count);
  }

  private static int vgpr(int code) {
    require(code >= AluLayout.FIRST_VGPR, "a source must be a VGPR");
    return code - AluLayout.FIRST_VGPR;
  }

  private static int half(Modifiers modifiers, int operand) {
    return (modifiers.opSel() >> operand & 1) * AluLayout.HIGH_HALF;
  }

  private int[] shortForm(Instruction instruction) {
    Opcode opcode = instruction.opcode();
    Modifiers modifiers = instruction.modifiers();
    Format format = opcode.format(target.family());
    int[] words = {AluLayout.prefix(format, target)};
    AluLayout.opcode(format).put(words, opcode.number(target.family()));
    if (opcode.results().isEmpty()) return words;
    if (format != Format.VOPC) {
      AluLayout.SHORT_RESULT.put(
          words, result(instruction) | half(modifiers, AluLayout.RESULT_HALF));
    }
    if (opcode.sources().isEmpty()) {
      int other = operands.source(instruction.result(1), OperandType.B32, Register.File.VECTOR);
      AluLayout.SHORT_SOURCE0.put(words, AluLayout.FIRST_VGPR + vgpr(other));
      return words;
    }
    int source0 = source(instruction, 0) | half(modifiers, 0);
    int second = VectorForms.secondSource(opcode);
    int source1 =
        second < 0 ? AluLayout.FIRST_VGPR : source(instruction, second) | half(modifiers, second);
    int constant = opcode.sources().indexOf(OperandType.IMM32);
    if (constant >= 0) source(instruction, constant);
    Sdwa sdwa = modifiers.sdwa();
    Dpp dpp = modifiers.dpp();
    if (second >= 0) {
      AluLayout.SHORT_SOURCE1.put(words, sdwa == null ? vgpr(source1) : source1 & 0xff);
    }
    if (sdwa != null) {
      return new int[] {words[0] | AluLayout.SDWA, sdwaWord(instruction, sdwa, source0, source1)};
    }
    if (dpp == null) {
      require(
          VectorForms.hasWideForm(opcode) || (modifiers.neg() | modifiers.abs()) == 0,
          "it takes no modifiers");
      AluLayout.SHORT_SOURCE0.put(words, source0);
      return words;
    }
    int[] extension = {dppWord(dpp, source0)};
    spread(AluLayout.DPP_NEG, extension, modifiers.neg());
    spread(AluLayout.DPP_ABS, extension, modifiers.abs());
    return new int[] {words[0] | dppCode(dpp), extension[0]};
  }

  private static void spread(List<Field> fields, int[] words, int bits) {
    fields.get(0).put(words, bits & 1);
    fields.get(1).put(words, bits >> 1);
  }

  private int sdwaWord(Instruction instruction, Sdwa sdwa, int source0, int source1) {
    require(target.has(Feature.SDWA), "the target has no SDWA");
    Opcode opcode = instruction.opcode();
    Modifiers modifiers = instruction.modifiers();
    boolean gfx8 = target.generation() == Generation.GFX8;
    int[] word = {source0 & 0xff};
    boolean compare = opcode.format() == Format.VOPC;
    if (!compare) {
      AluLayout.SDWA_RESULT.put(word, sdwa.result().ordinal());
      AluLayout.SDWA_UNUSED.put(word, sdwa.unused().ordinal());
      AluLayout.SDWA_SCALE.put(word, modifiers.outputScale());
      boolean carriesInVcc =
          (opcode.results().size() < 2 || VectorForms.isVcc(instruction.result(1)))
              && (opcode.sources().size() < 3 || VectorForms.isVcc(instruction.source(2)));
      require(carriesInVcc, "an SDWA carry must be vcc");
    } else if (!VectorForms.isVcc(instruction.result(0))
        && !VectorForms.writesOnlyExec(opcode, target)) {
      require(!gfx8, "an SDWA comparison writes vcc");
      AluLayout.SDWA_MASK.put(word, result(instruction));
      AluLayout.SDWA_HAS_MASK.put(word, true);
    }
    AluLayout.SDWA_CLAMP.put(word, modifiers.clamp());
    AluLayout.SDWA_SELECT.get(0).put(word, sdwa.source0().ordinal());
    if (opcode.sources().size() > 1) {
      AluLayout.SDWA_SELECT.get(1).put(word, sdwa.source1().ordinal());
    }
    int scalars =
        (source0 < AluLayout.FIRST_VGPR ? 1 : 0) | (source1 < AluLayout.FIRST_VGPR ? 2 : 0);
    require(scalars == 0 || !gfx8, "SDWA sources must be VGPRs");
    spread(AluLayout.SDWA_SCALAR, word, scalars);
    spread(AluLayout.SDWA_SEXT, word, sdwa.signExtend());
    spread(AluLayout.SDWA_NEG, word, modifiers.neg());
    spread(AluLayout.SDWA_ABS, word, modifiers.abs());
    return word[0];
  }

  private static int dppCode(Dpp dpp) {
    if (!dpp.eightLanes()) return AluLayout.DPP;
    return dpp.fetchInactive() ? AluLayout.DPP8_FETCH_INACTIVE : AluLayout.DPP8;
  }

  private static int dppWord(Dpp dpp, int source0) {
    int[] word = {vgpr(source0)};
    if (dpp.eightLanes()) {
      AluLayout.DPP8_SELECTORS.put(word, dpp.control());
    } else {
      AluLayout.DPP_CONTROL.put(word, dpp.control());
      AluLayout.DPP_FETCH_INACTIVE.put(word, dpp.fetchInactive());
      AluLayout.DPP_BOUND_CONTROL.put(word, dpp.boundControl());
      AluLayout.DPP_BANK_MASK.put(word, dpp.bankMask());
      AluLayout.DPP_ROW_MASK.put(word, dpp.rowMask());
    }
    return word[0];
  }

  private int[] wideForm(Instruction instruction) {
    Opcode opcode = instruction.opcode();
    Modifiers modifiers = instruction.modifiers();
    require(modifiers.sdwa() == null, "the instruction has no SDWA form");
    Format format = opcode.format() == Format.VOP3P ? Format.VOP3P : Format.VOP3;
    int[] words = {AluLayout.prefix(format, target), 0};
    AluLayout.opcode(format).put(words, AluLayout.wideNumber(opcode, target));
    AluLayout.WIDE_RESULT.put(words, result(instruction));
    AluLayout.WIDE_CLAMP.put(words, modifiers.clamp());
    int count = opcode.sources().size();
    if (format == Format.VOP3P) {
      // The bits of absent sources are set.
      int high = hasOpSelHigh(opcode) ? (modifiers.opSelHigh() | -1 << count) & 7 : 7;
      AluLayout.WIDE_ABS.put(words, modifiers.negHigh() | modifiers.abs());
      AluLayout.WIDE_OP_SEL.put(words, modifiers.opSel() | (high & 4) << 1);
      AluLayout.WIDE_SCALE.put(words, high & 3);
      AluLayout.WIDE_NEG.put(words, modifiers.neg());
    } else if (opcode.results().size() == 2) {
      require((modifiers.abs() | modifiers.opSel()) == 0, "with a carry there is no abs or op_sel");
      AluLayout.WIDE_CARRY.put(words, operands.scalar(instruction.result(1), OperandType.MASK));
      AluLayout.WIDE_SCALE.put(words, modifiers.outputScale());
      AluLayout.WIDE_NEG.put(words, modifiers.neg());
    } else {
      int table = modifiers.truthTable();
      AluLayout.WIDE_ABS.put(words, modifiers.abs() | (table >> 3 & 7));
      AluLayout.WIDE_OP_SEL.put(words, modifiers.opSel());
      AluLayout.WIDE_SCALE.put(words, modifiers.outputScale() | table >> 6);
      AluLayout.WIDE_NEG.put(words, modifiers.neg() | (table & 7));
    }
    Dpp dpp = modifiers.dpp();
    for (int i = 0; i < count; i++) {
      AluLayout.WIDE_SOURCES
          .get(i)
          .put(words, i == 0 && dpp != null ? dppCode(dpp) : source(instruction, i));
    }
    if (dpp == null) return words;
    require(target.atLeast(Generation.GFX11), "DPP needs the short form");
    int[] extended = Arrays.copyOf(words, 3);
    extended[2] = dppWord(dpp, source(instruction, 0));
    return extended;
  }

  static boolean hasOpSelHigh(Opcode opcode) {
    return opcode.sources().getFirst() != OperandType.B32;
  }

  private int[] dual(Instruction x, Instruction y) {
    require(
        DualIssue.canPair(x.with(x.modifiers().withDual(null)), y, target),
        "the halves cannot pair");
    int[] words = {AluLayout.DUAL_PREFIX, 0};
    for (int half = 0; half < 2; half++) {
      Instruction part = half == 0 ? x : y;
      Opcode opcode = part.opcode();

      AluLayout.DUAL_OPCODE.get(half).put(words, DualIssue.number(opcode, target));
      AluLayout.DUAL_RESULT.get(half).put(words, result(part) >> half);
      AluLayout.DUAL_SOURCE0.get(half).put(words, source(part, 0));
      int second = VectorForms.secondSource(opcode);
      if (second >= 0) AluLayout.DUAL_SOURCE1.get(half).put(words, vgpr(source(part, second)));
      int constant = opcode.sources().indexOf(OperandType.IMM32);
      if (constant >= 0) source(part, constant);
    }

    return words;
  }
}
