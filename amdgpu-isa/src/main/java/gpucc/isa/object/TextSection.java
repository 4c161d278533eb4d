package gpucc.isa.object;

import gpucc.isa.Feature;
import gpucc.isa.Generation;
import gpucc.isa.Instruction;
import gpucc.isa.Opcode;
import gpucc.isa.Operand;
import gpucc.isa.SourceLine;
import gpucc.isa.Target;
import gpucc.isa.encoding.Encoder;
import gpucc.isa.program.Block;
import gpucc.isa.program.Function;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;

/** Lays out and encodes functions, then fills in their labels and symbols. */
final class TextSection {
  static final int KERNEL_ALIGNMENT = 256;

  /** What follows the last instruction, so that prefetch stays within the code. */
  record Padding(int word, int alignment, int words) {
    static Padding of(Target target) {
      if (target.atLeast(Generation.GFX10)) {
        int line = target.atLeast(Generation.GFX11) ? 128 : 64;
        return new Padding(encoded(Instruction.of(Opcode.S_CODE_END), target), line, 3 * line / 4);
      }
      return new Padding(nop(target), 64, target.has(Feature.UNIFIED_AGPRS) ? 256 : 48);
    }
  }

  /** An operand that is known only later, in the instruction that ends at {@code end}. */
  private record Fixup(int end, Operand operand, Map<Integer, Integer> labels) {}

  private final Target target;
  private final Encoder encoder;
  private final Bytes code = new Bytes();
  private final List<Fixup> fixups = new ArrayList<>();
  private final List<LineTable.Row> lines = new ArrayList<>();

  TextSection(Target target) {
    this.target = target;
    this.encoder = new Encoder(target);
  }

  private static int nop(Target target) {
    return encoded(Instruction.of(Opcode.S_NOP, 0), target);
  }

  private static int encoded(Instruction instruction, Target target) {
    return new Encoder(target).encode(instruction)[0];
  }

  int size() {
    return code.size();
  }

  /** Where the source line changes, by offset in the section. */
  List<LineTable.Row> lines() {
    return lines;
  }

  /** Appends a function and returns its offset. */
  int add(Function function) {
    if (function.kernel() != null) fill(nop(target), KERNEL_ALIGNMENT);
    int start = code.size();
    Map<Integer, Integer> labels = new HashMap<>();
    SourceLine current = null;
    for (Block block : function.blocks()) {
      labels.put(block.label(), code.size());
      for (Instruction instruction : block.instructions()) {
        SourceLine line = instruction.line();
        if (line != null && !line.equals(current)) {
          lines.add(new LineTable.Row(current == null ? start : code.size(), line));
          current = line;
        }
        for (int word : encoder.encode(instruction)) code.u32(word);
        for (Operand source : instruction.sources()) {
          if (source instanceof Operand.Label
              || source instanceof Operand.Symbol
              || source instanceof Operand.LabelDistance) {
            fixups.add(new Fixup(code.size(), source, labels));
          }
        }
      }
    }
    if (current != null) lines.add(new LineTable.Row(code.size(), null));
    return start;
  }

  void pad() {
    Padding padding = Padding.of(target);
    fill(padding.word(), padding.alignment());
    for (int i = 0; i < padding.words(); i++) code.u32(padding.word());
  }

  private void fill(int word, int alignment) {
    while (code.size() % alignment != 0) code.u32(word);
  }

  /** The final bytes, for a section at this address. */
  byte[] link(long address, ToLongFunction<String> symbols) {
    ByteBuffer out = ByteBuffer.wrap(code.toArray()).order(ByteOrder.LITTLE_ENDIAN);
    for (Fixup fixup : fixups) {
      int last = fixup.end() - 4;
      if (fixup.operand() instanceof Operand.Label(int id)) {
        int words = (offset(fixup, id) - fixup.end()) / 4;
        if (words != (short) words) {
          throw new IllegalArgumentException("a branch is out of range");
        }
        out.putShort(last, (short) words);
      } else if (fixup.operand()
          instanceof Operand.Symbol(String name, long addend, boolean high)) {
        out.putInt(last, half(symbols.applyAsLong(name) + addend - (address + last), high));
      } else if (fixup.operand() instanceof Operand.LabelDistance(int to, int from, boolean high)) {
        out.putInt(last, half(offset(fixup, to) - offset(fixup, from), high));
      }
    }
    return out.array();
  }

  private static int half(long value, boolean high) {
    return (int) (high ? value >> 32 : value);
  }

  private static int offset(Fixup fixup, int label) {
    Integer offset = fixup.labels().get(label);
    if (offset == null) throw new IllegalArgumentException("no block has the label " + label);
    return offset;
  }
}
