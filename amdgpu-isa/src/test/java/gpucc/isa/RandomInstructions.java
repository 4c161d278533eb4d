package gpucc.isa;

import gpucc.isa.encoding.VectorForms;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;

/** Instructions with random operands and modifiers. Not all of them are valid. */
final class RandomInstructions {
  private static final int[] DPP_CONTROLS = {
    0x1b, 0xe4, 0x101, 0x11f, 0x123, 0x130, 0x134, 0x138, 0x13c, 0x140, 0x141, 0x142, 0x143, 0x155,
    0x162
  };

  private final Target target;
  private final Random random;

  RandomInstructions(Target target, long seed) {
    this.target = target;
    this.random = new Random(seed);
  }

  /** With {@code plain}, there are only registers and no modifiers that an opcode might lack. */
  Instruction next(Opcode opcode, boolean plain) {
    if (opcode.format().isMemory()) return memory(opcode, plain);
    if (opcode.format().isMatrix()) return matrix(opcode, plain);
    boolean vector = opcode.format().isValu();
    List<Operand> results = new ArrayList<>();
    for (OperandType type : opcode.results()) {
      if (type == OperandType.MASK) {
        boolean onlyExec = opcode.signature().writesExec() && target.atLeast(Generation.GFX10);
        results.add(onlyExec ? target.exec() : mask(plain));
      } else {
        results.add(register(vector ? VectorForms.resultFile(opcode) : Register.File.SCALAR, type));
      }
    }
    List<Operand> sources = new ArrayList<>();
    for (OperandType type : opcode.sources()) {
      sources.add(source(opcode, type, sources.size(), plain));
    }
    Modifiers base =
        opcode.format() == Format.VOP3P && opcode.sources().get(0).name().startsWith("PK")
            ? Modifiers.PACKED
            : Modifiers.NONE;
    return new Instruction(
        opcode, results, sources, vector && !plain ? modifiers(opcode, base) : base);
  }

  private Instruction matrix(Opcode opcode, boolean plain) {
    boolean mfma = opcode.format() == Format.MFMA;
    boolean sparse = opcode.signature().accumulates();
    List<OperandType> types = opcode.sources();
    Register.File sums =
        mfma && !target.has(Feature.UNIFIED_AGPRS) ? Register.File.ACCUMULATOR : file(mfma);
    Register result =
        new Register(sums, 2 * random.nextInt(50), opcode.results().get(0).registers(target));
    Operand third =
        sparse ? register(Register.File.VECTOR, 1) : plain ? result : register(sums, types.get(2));
    if (!plain && !sparse && random.nextInt(3) == 0) {
      int code =
          random.nextBoolean()
              ? 128 + random.nextInt(81)
              : InlineConstants.FIRST_FLOAT + random.nextInt(8);
      third = Operand.constant(InlineConstants.value(code, types.get(2)));
    }
    List<Operand> sources =
        List.of(register(file(mfma), types.get(0)), register(file(mfma), types.get(1)), third);
    return new Instruction(
        opcode, List.of(result), sources, plain ? Modifiers.NONE : matrixModifiers(opcode));
  }

  private Register.File file(boolean mayBeAgprs) {
    return mayBeAgprs && random.nextBoolean() ? Register.File.ACCUMULATOR : Register.File.VECTOR;
  }

  private Modifiers matrixModifiers(Opcode opcode) {
    boolean sparse = opcode.signature().accumulates();
    if (opcode.format() == Format.MFMA) {
      return Modifiers.NONE.withBroadcast(
          new Broadcast(random.nextInt(8), random.nextInt(16), sparse ? 0 : random.nextInt(8)));
    }
    Matrix matrix = opcode.matrix();
    boolean picksHalf = matrix.result().bits() == 16 && target.generation() == Generation.GFX11;
    Modifiers picked =
        Modifiers.NONE.withOpSel(random.nextInt(2) * (sparse ? 1 : picksHalf ? 4 : 0));
    if (matrix.result() == Matrix.Element.I32) {
      return picked.withNeg(random.nextInt(4)).withClamp(random.nextBoolean());
    }
    int signs = (matrix.a().bits() == 16 ? 3 : 0) | (sparse ? 0 : 4);
    return picked.withNeg(random.nextInt(8) & signs).withNegHigh(random.nextInt(8) & signs);
  }

  Instruction pair(Opcode x, Opcode y) {
    return next(x, true).with(Modifiers.NONE.withDual(next(y, true)));
  }

  private Operand mask(boolean plain) {
    return plain || random.nextBoolean()
        ? target.vcc()
        : register(Register.File.SCALAR, OperandType.MASK);
  }

  private Register register(Register.File file, OperandType type) {
    // Short forms reach only the halves of the first 128 VGPRs.
    boolean low = type.isHalf() && file == Register.File.VECTOR && random.nextInt(8) > 0;
    return low ? Register.vgpr(random.nextInt(128)) : register(file, type.registers(target));
  }

  private Register register(Register.File file, int count) {
    int index =
        random.nextInt(file == Register.File.SCALAR ? 80 : random.nextBoolean() ? 120 : 250);
    if (file == Register.File.SCALAR) return Register.sgpr(index & -(count > 2 ? 4 : count), count);
    boolean even = count > 1 && target.has(Feature.ALIGNED_VGPR_TUPLES);
    return new Register(file, even ? index & -2 : index, count);
  }

  private Operand source(Opcode opcode, OperandType type, int index, boolean plain) {
    String name = opcode.name();
    switch (type) {
      case IMM16, LABEL -> {
        return Operand.constant(plain ? 1 : random.nextInt(random.nextBoolean() ? 16 : 0x8000));
      }
      case IMM32 -> {
        return Operand.constant(0x100 + random.nextInt(0x2000));
      }
      case MASK -> {
        return mask(plain);
      }
      default -> {}
    }
    if (name.contains("BARRIER")) {
      return random.nextBoolean() ? Register.M0 : Operand.constant(random.nextInt(16));
    }
    if (name.startsWith("S_WAITCNT_")) return Register.NULL;
    if (opcode == Opcode.V_WRITELANE_B32 && index == 1) return Operand.constant(random.nextInt(32));
    boolean lane = index > 0 && (name.contains("PERMLANE") || opcode == Opcode.V_READLANE_B32);
    boolean scalar =
        !opcode.format().isValu()
            || lane
            || name.startsWith("V_S_")
            || opcode == Opcode.V_WRITELANE_B32;
    int choice = plain ? 0 : random.nextInt(12);
    return switch (choice) {
      case 1 -> register(Register.File.SCALAR, type);
      case 2 -> Operand.constant(InlineConstants.value(128 + random.nextInt(81), type));
      case 3 ->
          Operand.constant(
              InlineConstants.value(InlineConstants.FIRST_FLOAT + random.nextInt(9), type));
      case 4 ->
          Operand.constant(
              InlineConstants.truncate(
                  random.nextLong() >> 32 << (type == OperandType.F64 ? 32 : 0), type));
      case 5 -> special(type);
      default -> register(scalar ? Register.File.SCALAR : VectorForms.sourceFile(opcode), type);
    };
  }

  private Register special(OperandType type) {
    List<Register> choices =
        type.registers(target) == 2
            ? List.of(Register.VCC, Register.EXEC, Register.SHARED_BASE, Register.PRIVATE_BASE)
            : List.of(
                Register.M0,
                Register.VCC_HI,
                Register.EXEC_LO,
                Register.NULL,
                Register.ttmp(9),
                Register.SCC);
    return choices.get(random.nextInt(choices.size()));
  }

  /** Random bits for the sources whose type passes the test. */
  private int sourceBits(Opcode opcode, Predicate<OperandType> test) {
    int bits = 0;
    for (int i = 0; i < opcode.sources().size(); i++) {
      if (test.test(opcode.sources().get(i)) && random.nextBoolean()) bits |= 1 << i;
    }
    return bits;
  }

  private Modifiers modifiers(Opcode opcode, Modifiers base) {
    if (opcode.sources().isEmpty() || !VectorForms.hasWideForm(opcode)) return base;
    if (opcode.name().startsWith("V_BITOP3")) return base.withTruthTable(random.nextInt(256));
    Modifiers signs = base.withNeg(sourceBits(opcode, OperandType::isFloat));
    if (opcode.format() == Format.VOP3P) {
      if (opcode.sources().get(0) == OperandType.B32) return base;
      int absent = -1 << opcode.sources().size() & 7;
      int high = sourceBits(opcode, OperandType::isFloat);
      signs = base.opSelHigh() == 0 ? signs.withAbs(high) : signs.withNegHigh(high);
      return signs
          .withOpSel(sourceBits(opcode, _ -> true))
          .withOpSelHigh(sourceBits(opcode, _ -> true) | absent);
    }
    signs = signs.withAbs(sourceBits(opcode, OperandType::isFloat));
    boolean halfResult = opcode.results().get(0).isHalf() && random.nextBoolean();
    return switch (random.nextInt(9)) {
      case 0 -> base.withWide(true);
      case 1 -> signs;
      case 2 ->
          signs
              .withClamp(true)
              .withOutputScale(opcode.results().get(0).isFloat() ? random.nextInt(4) : 0);
      case 3 -> base.withOpSel(sourceBits(opcode, OperandType::isHalf) | (halfResult ? 8 : 0));
      case 4 ->
          signs.withSdwa(
              new Sdwa(
                  select(),
                  Sdwa.Unused.values()[random.nextInt(3)],
                  select(),
                  select(),
                  sourceBits(opcode, type -> type == OperandType.B32)));
      case 5 ->
          signs.withDpp(
              new Dpp(
                  DPP_CONTROLS[random.nextInt(DPP_CONTROLS.length)],
                  random.nextInt(16),
                  random.nextInt(16),
                  random.nextBoolean()));
      case 6 ->
          target.atLeast(Generation.GFX10)
              ? base.withDpp(
                  new Dpp(random.nextInt(1 << 24), 15, 15, false, random.nextBoolean(), true))
              : base;
      default -> base;
    };
  }

  private Sdwa.Select select() {
    return Sdwa.Select.values()[random.nextInt(Sdwa.Select.values().length)];
  }

  private Instruction memory(Opcode opcode, boolean plain) {
    Format format = opcode.format();
    // LLVM drops sc1 from an f64 atomic on AGPRs.
    boolean agprs =
        !plain && !opcode.isAtomic() && target.has(Feature.UNIFIED_AGPRS) && random.nextInt(4) == 0;
    Register.File file =
        format == Format.SMEM
            ? Register.File.SCALAR
            : agprs ? Register.File.ACCUMULATOR : Register.File.VECTOR;
    List<Operand> results = new ArrayList<>();
    if (!opcode.results().isEmpty() && (!opcode.isAtomic() || random.nextBoolean())) {
      results.add(register(file, opcode.results().get(0)));
    }
    int flags = plain || format == Format.DS ? 0 : cacheFlags(opcode);
    if (opcode.sources().isEmpty()) {
      return new Instruction(opcode, results, List.of(), Modifiers.NONE.withFlags(flags));
    }
    List<Operand> sources = new ArrayList<>();
    boolean scalarPart = !plain && random.nextBoolean();
    switch (format) {
      case SMEM ->
          sources.addAll(List.of(register(Register.File.SCALAR, 2), scalarOrOff(scalarPart, 1)));
      case DS -> sources.add(register(Register.File.VECTOR, 1));
      case FLAT, GLOBAL ->
          sources.addAll(
              List.of(
                  register(Register.File.VECTOR, scalarPart ? 1 : 2), scalarOrOff(scalarPart, 2)));
      case SCRATCH ->
          sources.addAll(
              List.of(
                  plain || random.nextBoolean() ? register(Register.File.VECTOR, 1) : Operand.OFF,
                  scalarOrOff(scalarPart, 1)));
      default -> {
        int parts = random.nextInt(4);
        flags |= parts * Modifiers.OFFEN;
        sources.add(
            parts == 0 ? Operand.OFF : register(Register.File.VECTOR, Integer.bitCount(parts)));
        sources.add(register(Register.File.SCALAR, 4));
        sources.add(scalarPart ? register(Register.File.SCALAR, 1) : Operand.constant(0));
      }
    }
    while (sources.size() < opcode.sources().size()) {
      sources.add(register(file, opcode.sources().get(sources.size())));
    }
    Modifiers modifiers = Modifiers.NONE.withFlags(flags);
    if (opcode.hasTwoOffsets()) {
      modifiers = modifiers.withOffset(random.nextInt(256)).withOffset1(random.nextInt(256));
    } else if (!plain && random.nextInt(4) > 0) {
      modifiers =
          modifiers.withOffset(
              random.nextInt(target.minOffset(format), target.maxOffset(format) + 1));
    }
    return new Instruction(opcode, results, sources, modifiers);
  }

  private Operand scalarOrOff(boolean present, int count) {
    return present ? register(Register.File.SCALAR, count) : Operand.OFF;
  }

  private int cacheFlags(Opcode opcode) {
    int possible = opcode.sources().isEmpty() ? ~Modifiers.NT : -1;
    if (!target.atLeast(Generation.GFX12)) {
      return random.nextInt(16) & random.nextInt(16) & possible;
    }
    int hint = opcode.sources().isEmpty() ? 0 : random.nextInt(opcode.isAtomic() ? 4 : 7);
    return random.nextInt(4) * Modifiers.SCOPE_SE | hint << Modifiers.HINT_SHIFT;
  }
}
