package gpucc.isa.encoding;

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
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/** Turns machine words into instructions. It is immutable, and threads may share it. */
public final class Decoder {
  /** An instruction and its size in bytes. */
  public record Decoded(Instruction instruction, int size) {}

  /** The words are not an instruction of the table. */
  public static final class UnknownInstructionException extends RuntimeException {
    private static final long serialVersionUID = 1;

    UnknownInstructionException(int word) {
      super("unknown instruction 0x" + Integer.toHexString(word));
    }
  }

  private static final Format[] FORMATS = Format.values();

  /** ALU formats with the masks of their prefixes; a longer prefix comes before one it extends. */
  private static final Format[] ALU_FORMATS = {
    Format.SOP1, Format.SOPC, Format.SOPP, Format.SOPK, Format.SOP2,
    Format.VOP1, Format.VOPC, Format.VOP2, Format.VOP3P, Format.VOP3
  };

  private static final int[] PREFIX_BITS = {9, 9, 9, 4, 2, 7, 7, 1, 9, 6};

  private final Target target;
  private final MemoryLayout[] layouts;
  private final Opcode[][] opcodes = new Opcode[FORMATS.length][1024];
  private final Opcode[] dualOpcodes = new Opcode[32];

  public Decoder(Target target) {
    this.target = target;
    this.layouts = MemoryLayout.all(target);
    Family family = target.family();
    for (Opcode opcode : Opcode.values()) {
      int dual = DualIssue.number(opcode, target);
      if (dual >= 0) dualOpcodes[dual] = opcode;
      if (!target.has(opcode)) continue;
      Format format = opcode.format().isMatrix() ? Format.VOP3P : opcode.format(family);
      opcodes[format.ordinal()][opcode.number(family)] = opcode;
      if (format.isValu() && format != Format.VOP3P) {
        opcodes[Format.VOP3.ordinal()][AluLayout.wideNumber(opcode, target)] = opcode;
      }
    }
  }

  /**
   * The instruction at a byte offset of the code, whose byte order does not matter.
   *
   * @throws UnknownInstructionException if the table has none with these bits
   */
  public Decoded decode(ByteBuffer code, int offset) {
    int[] words = new int[5];
    for (int i = 0; i < words.length && offset + 4 * i + 4 <= code.limit(); i++) {
      int word = code.getInt(offset + 4 * i);
      words[i] = code.order() == ByteOrder.LITTLE_ENDIAN ? word : Integer.reverseBytes(word);
    }
    OperandDecoder operands = new OperandDecoder(target, words);
    Instruction instruction = instruction(words, operands);
    if (offset + operands.size() > code.limit()) throw new UnknownInstructionException(words[0]);
    return new Decoded(instruction, operands.size());
  }

  private Instruction instruction(int[] words, OperandDecoder operands) {
    for (int i = 0; i < ALU_FORMATS.length; i++) {
      Format format = ALU_FORMATS[i];
      if ((words[0] ^ AluLayout.prefix(format, target)) >>> (32 - PREFIX_BITS[i]) != 0) continue;
      Opcode opcode = find(opcodes[format.ordinal()], AluLayout.opcode(format), words);
      if (!format.isValu()) return scalar(opcode, words, operands);
      if (opcode.format().isMatrix()) return MatrixCoding.decode(opcode, words, target, operands);
      VectorDecoder vector = new VectorDecoder(target, words, operands);
      boolean wide = format == Format.VOP3 || format == Format.VOP3P;
      return wide ? vector.wideForm(opcode) : vector.shortForm(opcode);
    }
    if ((words[0] & 0xfc000000) == AluLayout.DUAL_PREFIX) {
      Opcode x = find(dualOpcodes, AluLayout.DUAL_OPCODE.get(0), words);
      Opcode y = find(dualOpcodes, AluLayout.DUAL_OPCODE.get(1), words);
      return new VectorDecoder(target, words, operands).dual(x, y);
    }
    for (Format format : FORMATS) {
      MemoryLayout layout = layouts[format.ordinal()];
      if (layout != null
          && (words[0] & layout.prefixMask) == layout.prefix
          && !layout.unsupported.isSet(words)) {
        operands.literalFollows(layout.words);
        return memory(
            find(opcodes[format.ordinal()], layout.opcode, words), layout, words, operands);
      }
    }
    throw new UnknownInstructionException(words[0]);
  }

  private static Opcode find(Opcode[] table, Field number, int[] words) {
    Opcode opcode = table[number.get(words)];
    if (opcode == null) throw new UnknownInstructionException(words[0]);
    return opcode;
  }

  private Instruction scalar(Opcode opcode, int[] words, OperandDecoder operands) {
    operands.literalFollows(1);
    List<Operand> results = new ArrayList<>();
    for (OperandType type : opcode.results()) {
      results.add(operands.source(AluLayout.RESULT.get(words), type));
    }
    boolean hasImmediate = opcode.format() == Format.SOPK || opcode.format() == Format.SOPP;
    List<Operand> sources = new ArrayList<>();
    Field field = AluLayout.SOURCE0;
    for (OperandType type : opcode.sources()) {
      switch (type) {
        case IMM32 -> sources.add(operands.source(AluLayout.LITERAL, type));
        case LABEL -> sources.add(Operand.constant(AluLayout.IMMEDIATE.getSigned(words)));
        case IMM16 ->
            sources.add(Operand.constant((hasImmediate ? AluLayout.IMMEDIATE : field).get(words)));
        default -> {
          sources.add(operands.source((hasImmediate ? AluLayout.RESULT : field).get(words), type));
          field = AluLayout.SOURCE1;
        }
      }
    }
    return new Instruction(opcode, List.copyOf(results), List.copyOf(sources), Modifiers.NONE);
  }

  private Instruction memory(
      Opcode opcode, MemoryLayout layout, int[] words, OperandDecoder operands) {
    Format format = opcode.format();
    int flags = 0;
    for (MemoryLayout.Flag flag : layout.flags) flags |= flag.field().get(words) * flag.unit();
    boolean returns = !opcode.results().isEmpty();
    if (opcode.isAtomic()) {
      returns = (flags & MemoryLayout.returnFlag(target)) != 0;
      flags &= ~MemoryLayout.returnFlag(target);
    }
    int offset =
        Encoder.hasSignedOffset(format, target)
            ? layout.offset.getSigned(words)
            : layout.offset.get(words);
    Modifiers modifiers = Modifiers.NONE.withFlags(flags).withOffset(offset);
    if (opcode.hasTwoOffsets()) {
      modifiers = modifiers.withOffset(offset & 0xff).withOffset1(offset >> 8);
    }
    if (format == Format.SMEM) return scalarMemory(opcode, modifiers, layout, words, operands);
    Register.File file =
        layout.accumulator.isSet(words) ? Register.File.ACCUMULATOR : Register.File.VECTOR;
    List<Operand> results = List.of();
    if (returns) {
      results =
          List.of(
              new Register(
                  file, layout.result.get(words), opcode.results().get(0).registers(target)));
    }
    List<Operand> sources = new ArrayList<>();
    if (!opcode.sources().isEmpty()) address(opcode, flags, layout, words, operands, sources);
    Field data = layout.data;
    while (sources.size() < opcode.sources().size()) {
      sources.add(
          new Register(
              file, data.get(words), opcode.sources().get(sources.size()).registers(target)));
      data = layout.data1;
    }
    return new Instruction(opcode, results, List.copyOf(sources), modifiers);
  }

  private void address(
      Opcode opcode,
      int flags,
      MemoryLayout layout,
      int[] words,
      OperandDecoder operands,
      List<Operand> sources) {
    Format format = opcode.format();
    int base = layout.base.get(words) << layout.baseShift;
    boolean baseIsNull = AluLayout.swapScalarCode(base, target) == Register.NULL.index();
    boolean hasBase =
        format == Format.MUBUF
            || (base != 0x7f
                && !baseIsNull
                && (format != Format.FLAT || target.atLeast(Generation.GFX12)));
    int count = Encoder.addressRegisters(format, hasBase, flags);
    if (format == Format.SCRATCH) {
      boolean byBase = target.atLeast(Generation.GFX10) ? baseIsNull : !hasBase;
      if (!(layout.hasVectorAddress.exists() ? layout.hasVectorAddress.isSet(words) : byBase)) {
        count = 0;
      }
    }
    sources.add(count == 0 ? Operand.OFF : Register.vgpr(layout.vectorAddress.get(words), count));
    if (format == Format.DS) return;
    sources.add(hasBase ? operands.source(base, opcode.sources().get(1)) : Operand.OFF);
    if (format == Format.MUBUF) {
      sources.add(operands.source(layout.scalarOffset.get(words), OperandType.B32));
    }
  }

  private static Instruction scalarMemory(
      Opcode opcode,
      Modifiers modifiers,
      MemoryLayout layout,
      int[] words,
      OperandDecoder operands) {
    List<Operand> results = List.of();
    if (!opcode.results().isEmpty()) {
      results = List.of(operands.source(layout.result.get(words), opcode.results().get(0)));
    }
    if (opcode.sources().isEmpty()) {
      return new Instruction(opcode, results, List.of(), Modifiers.NONE);
    }
    Operand base = operands.source(layout.base.get(words) << layout.baseShift, OperandType.B64);
    boolean hasImmediate = !layout.hasImmediate.exists() || layout.hasImmediate.isSet(words);
    Operand offset = Operand.OFF;
    if (!layout.hasImmediate.exists() || layout.hasScalarOffset.isSet(words)) {
      offset = operands.source(layout.scalarOffset.get(words), OperandType.B32);
    } else if (!hasImmediate) {
      offset = operands.source(layout.offset.get(words) & 0x7f, OperandType.B32);
    }
    if (offset instanceof Register register && register.isNull()) offset = Operand.OFF;
    return new Instruction(
        opcode, results, List.of(base, offset), hasImmediate ? modifiers : modifiers.withOffset(0));
  }
}
