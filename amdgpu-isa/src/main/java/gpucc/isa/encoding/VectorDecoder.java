package gpucc.isa.encoding;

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
import java.util.ArrayList;
import java.util.List;

/** Decodes one VALU instruction. */
final class VectorDecoder {
  private final Target target;
  private final int[] words;
  private final OperandDecoder operands;
  private Modifiers modifiers = Modifiers.NONE;

  VectorDecoder(Target target, int[] words, OperandDecoder operands) {
    this.target = target;
    this.words = words;
    this.operands = operands;
  }

  Instruction shortForm(Opcode opcode) {
    int source0 = AluLayout.SHORT_SOURCE0.get(words);
    int source1 = AluLayout.FIRST_VGPR + AluLayout.SHORT_SOURCE1.get(words);
    boolean sdwa = source0 == AluLayout.SDWA && target.has(Feature.SDWA);
    operands.literalFollows(sdwa || isDpp(source0) ? 2 : 1);
    int[] extension = {words[1]};
    Operand mask = VectorForms.writesOnlyExec(opcode, target) ? target.exec() : target.vcc();
    if (sdwa) {
      int scalars = gather(AluLayout.SDWA_SCALAR, extension);
      source0 =
          AluLayout.EXTENSION_SOURCE0.get(extension)
              + ((scalars & 1) == 0 ? AluLayout.FIRST_VGPR : 0);
      if ((scalars & 2) != 0) source1 -= AluLayout.FIRST_VGPR;
      readSdwa(opcode, extension);
      if (opcode.format() == Format.VOPC && AluLayout.SDWA_HAS_MASK.isSet(extension)) {
        mask = operands.source(AluLayout.SDWA_MASK.get(extension), OperandType.MASK);
      }
    } else if (isDpp(source0)) {
      if (source0 == AluLayout.DPP) {
        modifiers =
            modifiers
                .withNeg(gather(AluLayout.DPP_NEG, extension))
                .withAbs(gather(AluLayout.DPP_ABS, extension));
      }
      source0 = readDpp(source0, extension);
    }
    return shortOperands(opcode, AluLayout.SHORT_RESULT.get(words), mask, source0, source1);
  }

  private Instruction shortOperands(
      Opcode opcode, int result, Operand mask, int source0, int source1) {
    List<Operand> results = new ArrayList<>();
    for (OperandType type : opcode.results()) {
      if (type == OperandType.MASK) {
        results.add(mask);
      } else if (results.isEmpty()) {
        results.add(half(result(opcode, result), type, AluLayout.RESULT_HALF));
      } else {
        results.add(operands.source(source0, type));
      }
    }
    List<Operand> sources = new ArrayList<>();
    for (OperandType type : opcode.sources()) {
      int index = sources.size();
      int code = type == OperandType.IMM32 ? AluLayout.LITERAL : index == 0 ? source0 : source1;
      sources.add(type == OperandType.MASK ? mask : half(source(opcode, code, type), type, index));
    }
    return new Instruction(opcode, List.copyOf(results), List.copyOf(sources), modifiers);
  }

  /** Moves the bit that picks a half from the register's number to {@code op_sel}. */
  private Operand half(Operand operand, OperandType type, int opSelBit) {
    if (!VectorForms.namesHalf(type, operand, target)) return operand;
    int index = ((Register) operand).index();
    if (index < AluLayout.HIGH_HALF) return operand;
    modifiers = modifiers.withOpSel(modifiers.opSel() | 1 << opSelBit);
    return Register.vgpr(index - AluLayout.HIGH_HALF);
  }

  private Operand result(Opcode opcode, int code) {
    OperandType type = opcode.results().get(0);
    Register.File file = VectorForms.resultFile(opcode);
    return file == Register.File.SCALAR
        ? operands.source(code, type)
        : new Register(file, code, type.registers(target));
  }

  private Operand source(Opcode opcode, int code, OperandType type) {
    if (code < AluLayout.FIRST_VGPR) return operands.source(code, type);
    return new Register(
        VectorForms.sourceFile(opcode), code - AluLayout.FIRST_VGPR, type.registers(target));
  }

  private static int gather(List<Field> fields, int[] word) {
    return fields.get(0).get(word) | fields.get(1).get(word) << 1;
  }

  private void readSdwa(Opcode opcode, int[] word) {
    boolean compare = opcode.format() == Format.VOPC;
    int unused = compare ? 0 : AluLayout.SDWA_UNUSED.get(word);
    if (unused >= Sdwa.Unused.values().length) {
      throw new Decoder.UnknownInstructionException(words[0]);
    }
    Sdwa sdwa =
        new Sdwa(
            compare ? Sdwa.Select.DWORD : select(AluLayout.SDWA_RESULT, word),
            Sdwa.Unused.values()[unused],
            select(AluLayout.SDWA_SELECT.get(0), word),
            opcode.sources().size() > 1
                ? select(AluLayout.SDWA_SELECT.get(1), word)
                : Sdwa.Select.DWORD,
            gather(AluLayout.SDWA_SEXT, word));
    modifiers =
        modifiers
            .withSdwa(sdwa)
            .withNeg(gather(AluLayout.SDWA_NEG, word))
            .withAbs(gather(AluLayout.SDWA_ABS, word))
            .withClamp(!compare && AluLayout.SDWA_CLAMP.isSet(word))
            .withOutputScale(compare ? 0 : AluLayout.SDWA_SCALE.get(word));
  }

  private Sdwa.Select select(Field field, int[] word) {
    if (field.get(word) > Sdwa.Select.DWORD.ordinal()) {
      throw new Decoder.UnknownInstructionException(words[0]);
    }
    return Sdwa.Select.values()[field.get(word)];
  }

  private boolean isDpp(int code) {
    boolean eightLanes = code == AluLayout.DPP8 || code == AluLayout.DPP8_FETCH_INACTIVE;
    return code == AluLayout.DPP || (eightLanes && target.atLeast(Generation.GFX10));
  }

  /** Reads a DPP word, and returns the code of source 0. */
  private int readDpp(int code, int[] word) {
    Dpp dpp =
        code == AluLayout.DPP
            ? new Dpp(
                AluLayout.DPP_CONTROL.get(word),
                AluLayout.DPP_ROW_MASK.get(word),
                AluLayout.DPP_BANK_MASK.get(word),
                AluLayout.DPP_BOUND_CONTROL.isSet(word),
                AluLayout.DPP_FETCH_INACTIVE.isSet(word),
                false)
            : new Dpp(
                AluLayout.DPP8_SELECTORS.get(word), 15, 15, false, code != AluLayout.DPP8, true);
    modifiers = modifiers.withDpp(dpp);
    return AluLayout.FIRST_VGPR + AluLayout.EXTENSION_SOURCE0.get(word);
  }

  Instruction wideForm(Opcode opcode) {
    int source0 = AluLayout.WIDE_SOURCES.get(0).get(words);
    boolean dpp = isDpp(source0) && target.atLeast(Generation.GFX11);
    operands.literalFollows(dpp ? 3 : 2);
    if (dpp) source0 = readDpp(source0, new int[] {words[2]});
    List<Operand> results = new ArrayList<>();
    for (OperandType type : opcode.results()) {
      if (VectorForms.writesOnlyExec(opcode, target)) {
        results.add(target.exec());
      } else if (results.isEmpty()) {
        results.add(result(opcode, AluLayout.WIDE_RESULT.get(words)));
      } else {
        results.add(
            operands.source(
                type == OperandType.MASK ? AluLayout.WIDE_CARRY.get(words) : source0, type));
      }
    }
    List<Operand> sources = new ArrayList<>();
    for (OperandType type : opcode.sources()) {
      int code =
          sources.isEmpty() ? source0 : AluLayout.WIDE_SOURCES.get(sources.size()).get(words);
      sources.add(source(opcode, code, type));
    }
    readWideModifiers(opcode);
    Instruction instruction =
        new Instruction(opcode, List.copyOf(results), List.copyOf(sources), modifiers);
    return VectorForms.isShort(instruction, target)
        ? instruction.with(modifiers.withWide(true))
        : instruction;
  }

  private void readWideModifiers(Opcode opcode) {
    int neg = AluLayout.WIDE_NEG.get(words);
    int abs = AluLayout.WIDE_ABS.get(words);
    int opSel = AluLayout.WIDE_OP_SEL.get(words);
    int scale = AluLayout.WIDE_SCALE.get(words);
    modifiers = modifiers.withClamp(AluLayout.WIDE_CLAMP.isSet(words));
    if (opcode.format() == Format.VOP3P) {
      int high =
          VectorEncoder.hasOpSelHigh(opcode)
              ? (scale | (opSel & 8) >> 1 | -1 << opcode.sources().size()) & 7
              : 0;
      modifiers = modifiers.withNeg(neg).withOpSel(opSel & 7).withOpSelHigh(high);
      modifiers =
          opcode.sources().get(0) == OperandType.F32
              ? modifiers.withAbs(abs)
              : modifiers.withNegHigh(abs);
    } else if (opcode == Opcode.V_BITOP3_B32 || opcode == Opcode.V_BITOP3_B16) {
      modifiers = modifiers.withOpSel(opSel).withTruthTable(scale << 6 | abs << 3 | neg);
    } else {
      modifiers = modifiers.withNeg(neg).withOutputScale(scale);
      if (opcode == Opcode.V_FMAC_F16) opSel &= ~4;
      if (opcode.results().size() < 2) modifiers = modifiers.withAbs(abs).withOpSel(opSel);
    }
  }

  Instruction dual(Opcode x, Opcode y) {
    operands.literalFollows(2);
    int resultX = AluLayout.DUAL_RESULT.get(0).get(words);
    int resultY = AluLayout.DUAL_RESULT.get(1).get(words) << 1 | (~resultX & 1);
    return dualHalf(x, 0, resultX).with(Modifiers.NONE.withDual(dualHalf(y, 1, resultY)));
  }

  private Instruction dualHalf(Opcode opcode, int half, int result) {
    int source1 = AluLayout.FIRST_VGPR + AluLayout.DUAL_SOURCE1.get(half).get(words);
    return shortOperands(
        opcode, result, target.vcc(), AluLayout.DUAL_SOURCE0.get(half).get(words), source1);
  }
}
