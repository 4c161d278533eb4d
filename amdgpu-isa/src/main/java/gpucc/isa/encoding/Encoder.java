package gpucc.isa.encoding;

import static gpucc.isa.encoding.OperandEncoder.require;

import gpucc.isa.Family;
import gpucc.isa.Format;
import gpucc.isa.Generation;
import gpucc.isa.Instruction;
import gpucc.isa.Modifiers;
import gpucc.isa.Opcode;
import gpucc.isa.Operand;
import gpucc.isa.OperandType;
import gpucc.isa.Register;
import gpucc.isa.Target;
import java.util.List;

/** Turns instructions into machine words, and refuses those that the hardware would misread. */
public final class Encoder {
  private final Target target;
  private final MemoryLayout[] layouts;

  public Encoder(Target target) {
    this.target = target;
    this.layouts = MemoryLayout.all(target);
  }

  /**
   * The instruction's words. A label leaves 0 in the low half of the first word, and a symbol or
   * label distance leaves 0 in the last word.
   *
   * @throws IllegalArgumentException if the target has no such instruction
   */
  public int[] encode(Instruction instruction) {
    Opcode opcode = instruction.opcode();
    try {
      require(target.has(opcode), "the target lacks the instruction");
      int results = instruction.results().size();
      require(
          instruction.sources().size() == opcode.sources().size()
              && (results == opcode.results().size() || (results == 0 && opcode.isAtomic())),
          "wrong number of operands");
      boolean floatAdd =
          opcode == Opcode.GLOBAL_ATOMIC_ADD_F32 || opcode == Opcode.GLOBAL_ATOMIC_PK_ADD_F16;
      require(
          results == 0 || !floatAdd || target.family() != Family.GFX908,
          "it cannot return a value");
      OperandEncoder operands = new OperandEncoder(target);
      if (opcode.format().isMemory()) return memory(instruction, operands);
      if (opcode.format().isMatrix()) return MatrixCoding.encode(instruction, target, operands);
      if (opcode.format().isValu()) return new VectorEncoder(target, operands).encode(instruction);
      return scalar(instruction, operands);
    } catch (IllegalArgumentException e) {
      String text = opcode + " " + instruction.results() + " = " + instruction.sources();
      throw new IllegalArgumentException(
          "cannot encode " + text + " for " + target + ": " + e.getMessage(), e);
    }
  }

  private int[] scalar(Instruction instruction, OperandEncoder operands) {
    Opcode opcode = instruction.opcode();
    Format format = opcode.format();
    int[] words = {AluLayout.prefix(format, target)};
    AluLayout.opcode(format).put(words, opcode.number(target.family()));
    if (!opcode.results().isEmpty()) {
      AluLayout.RESULT.put(words, operands.scalar(instruction.result(0), opcode.results().get(0)));
    }
    boolean hasImmediate = format == Format.SOPK || format == Format.SOPP;
    Field field = AluLayout.SOURCE0;
    for (int i = 0; i < opcode.sources().size(); i++) {
      Operand source = instruction.source(i);
      OperandType type = opcode.sources().get(i);
      if (type == OperandType.IMM32) {
        operands.source(source, type, Register.File.SCALAR);
      } else if (type == OperandType.IMM16 || type == OperandType.LABEL) {
        long bits = source instanceof Operand.Label ? 0 : instruction.immediate();
        require(bits >= Short.MIN_VALUE && bits <= 0xffff, "the immediate has more than 16 bits");
        (hasImmediate ? AluLayout.IMMEDIATE : field).put(words, (int) bits & 0xffff);
      } else if (hasImmediate) {
        AluLayout.RESULT.put(words, operands.scalar(source, type));
      } else {
        field.put(words, operands.source(source, type, Register.File.SCALAR));
        field = AluLayout.SOURCE1;
      }
    }
    return operands.finish(words);
  }

  private int[] memory(Instruction instruction, OperandEncoder operands) {
    Opcode opcode = instruction.opcode();
    Format format = opcode.format();
    MemoryLayout layout = layouts[format.ordinal()];
    int[] words = new int[layout.words];
    words[0] = layout.prefix;
    layout.opcode.put(words, opcode.number(target.family()));
    int flags = flagsOf(instruction, target);
    for (MemoryLayout.Flag flag : layout.flags) {
      int mask = ((1 << flag.field().width()) - 1) * flag.unit();
      flag.field().put(words, (flags & mask) / flag.unit());
      flags &= ~mask;
    }
    require(flags == 0, "the target lacks a memory flag");
    layout.offset.putTruncated(words, offset(instruction));
    if (format == Format.SMEM) {
      scalarMemory(instruction, layout, words, operands);
    } else if (!opcode.sources().isEmpty()) {
      vectorAddress(instruction, layout, words, operands);
      vectorData(instruction, layout, words, operands);
    } else if (format == Format.GLOBAL) {
      layout.base.put(words, operands.scalar(Register.NULL, OperandType.B32));
    }
    return words;
  }

  /** The memory flags, with the one that makes an atomic return set as its result demands. */
  static int flagsOf(Instruction instruction, Target target) {
    int flags = instruction.modifiers().flags();
    if (!instruction.opcode().isAtomic()) return flags;
    int returns = MemoryLayout.returnFlag(target);
    return instruction.results().isEmpty() ? flags & ~returns : flags | returns;
  }

  private int offset(Instruction instruction) {
    Modifiers modifiers = instruction.modifiers();
    Format format = instruction.opcode().format();
    int offset = modifiers.offset();
    if (instruction.opcode().hasTwoOffsets()) {
      require((offset | modifiers.offset1()) >>> 8 == 0, "an offset has more than 8 bits");
      return offset | modifiers.offset1() << 8;
    }
    int max = target.maxOffset(format);
    int min = hasSignedOffset(format, target) ? -max - 1 : 0;
    require(offset >= min && offset <= max, "the offset is out of range");
    return offset;
  }

  static boolean hasSignedOffset(Format format, Target target) {
    return switch (format) {
      case SMEM, GLOBAL, SCRATCH -> target.atLeast(Generation.GFX9);
      case FLAT -> target.atLeast(Generation.GFX12);
      default -> false;
    };
  }

  private void scalarMemory(
      Instruction instruction, MemoryLayout layout, int[] words, OperandEncoder operands) {
    Opcode opcode = instruction.opcode();
    if (!opcode.results().isEmpty()) {
      layout.result.put(words, operands.scalar(instruction.result(0), opcode.results().get(0)));
    }
    if (opcode.sources().isEmpty()) return;
    layout.base.put(
        words, operands.scalar(instruction.source(0), OperandType.B64) >> layout.baseShift);
    Operand offset = instruction.source(1);
    if (!layout.hasImmediate.exists()) {
      layout.scalarOffset.put(words, operands.scalar(orNull(offset), OperandType.B32));
    } else if (offset instanceof Operand.Off) {
      layout.hasImmediate.put(words, true);
    } else if (instruction.modifiers().offset() == 0) {
      layout.offset.put(words, operands.scalar(offset, OperandType.B32));
    } else {
      layout.hasImmediate.put(words, true);
      layout.hasScalarOffset.put(words, true);
      layout.scalarOffset.put(words, operands.scalar(offset, OperandType.B32));
    }
  }

  private static Operand orNull(Operand operand) {
    return operand instanceof Operand.Off ? Register.NULL : operand;
  }

  private void vectorAddress(
      Instruction instruction, MemoryLayout layout, int[] words, OperandEncoder operands) {
    Format format = instruction.opcode().format();
    Operand address = instruction.source(0);
    boolean hasAddress = !(address instanceof Operand.Off);
    boolean hasBase = format != Format.DS && !(instruction.source(1) instanceof Operand.Off);
    int count = addressRegisters(format, hasBase, instruction.modifiers().flags());
    if (hasAddress || (count > 0 && format != Format.SCRATCH)) {
      layout.vectorAddress.put(words, operands.register(address, Register.File.VECTOR, count));
    }
    if (format == Format.DS) return;
    if (hasBase) {
      boolean allowed = format != Format.FLAT || target.family() == Family.GFX1250;
      require(allowed, "a flat address has no scalar base");
      int base = operands.scalar(instruction.source(1), instruction.opcode().sources().get(1));
      layout.base.put(words, base >> layout.baseShift);
    } else if (target.atLeast(Generation.GFX11)
        || (target.atLeast(Generation.GFX10) && hasAddress)) {
      layout.base.put(words, operands.scalar(Register.NULL, OperandType.B32));
    } else if (format != Format.FLAT) {
      layout.base.put(words, 0x7f);
    }
    if (format == Format.MUBUF) {
      int offset = operands.source(instruction.source(2), OperandType.B32, Register.File.SCALAR);
      require(!operands.hasLiteral(), "the scalar offset cannot be a literal");
      layout.scalarOffset.put(words, offset);
    } else if (layout.hasVectorAddress.exists()) {
      layout.hasVectorAddress.put(words, hasAddress);
    } else if (format == Format.SCRATCH) {
      boolean neither = !hasAddress && !hasBase && target.atLeast(Generation.GFX10);
      require(hasAddress != hasBase || neither, "a scratch address has exactly one register");
    }
  }

  /** The VGPRs of a vector address. That of a scratch instruction may also be absent. */
  static int addressRegisters(Format format, boolean hasBase, int flags) {
    return switch (format) {
      case MUBUF -> Integer.bitCount(flags & (Modifiers.OFFEN | Modifiers.IDXEN));
      case FLAT, GLOBAL -> hasBase ? 1 : 2;
      default -> 1;
    };
  }

  /** The index of a vector memory or DS instruction's first data source. */
  static int firstData(Format format) {
    return format == Format.DS ? 1 : format == Format.MUBUF ? 3 : 2;
  }

  private void vectorData(
      Instruction instruction, MemoryLayout layout, int[] words, OperandEncoder operands) {
    List<OperandType> types = instruction.opcode().sources();
    int first = firstData(instruction.opcode().format());
    boolean returns = !instruction.results().isEmpty();
    if (!returns && types.size() == first) return; // A prefetch has no data.
    Operand any = returns ? instruction.result(0) : instruction.source(first);
    boolean agprs = any instanceof Register r && r.file() == Register.File.ACCUMULATOR;
    Register.File file = agprs ? Register.File.ACCUMULATOR : Register.File.VECTOR;
    layout.accumulator.put(words, agprs);
    if (returns) {
      int count = instruction.opcode().results().get(0).registers(target);
      layout.result.put(words, operands.register(any, file, count));
    }
    for (int i = first; i < types.size(); i++) {
      int code = operands.register(instruction.source(i), file, types.get(i).registers(target));
      (i == first ? layout.data : layout.data1).put(words, code);
    }
  }
}
