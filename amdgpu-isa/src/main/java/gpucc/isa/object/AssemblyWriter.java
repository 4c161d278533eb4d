package gpucc.isa.object;

import gpucc.isa.Instruction;
import gpucc.isa.SourceLine;
import gpucc.isa.Target;
import gpucc.isa.encoding.OperandPrinter;
import gpucc.isa.encoding.Printer;
import gpucc.isa.program.Block;
import gpucc.isa.program.Function;
import gpucc.isa.program.Kernel;
import gpucc.isa.program.Program;
import gpucc.isa.program.Variable;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/** Prints a program as assembly from which LLVM's tools build the same code object. */
public final class AssemblyWriter {
  private final StringBuilder out = new StringBuilder();
  private final Target target;
  private final Map<String, Integer> files = new HashMap<>();

  private AssemblyWriter(Target target) {
    this.target = target;
  }

  /** The text, with one character for each byte. */
  public static String write(Program program) {
    AssemblyWriter writer = new AssemblyWriter(program.target());
    writer.program(program);
    return writer.out.toString();
  }

  private void line(String directive, Object operands) {
    out.append('\t').append(directive).append(' ').append(operands).append('\n');
  }

  private void program(Program program) {
    line(".amdgcn_target", '"' + Metadata.targetName(target) + '"');
    line(".amdhsa_code_object_version", target.codeObjectVersion());
    line(".ident", '"' + CodeObject.PRODUCER + '"');
    for (int i = 0; i < program.functions().size(); i++) function(program.functions().get(i), i);
    TextSection.Padding padding = TextSection.Padding.of(target);
    String word = "0x" + Integer.toHexString(padding.word());
    out.append("\n\t.text\n");
    line(".balignl", padding.alignment() + ", " + word);
    line(".fill", padding.words() + ", 4, " + word);
    for (Variable variable : program.variables()) variable(variable);
    out.append("\n\t.amdgpu_metadata\n---\n");
    MetadataFormats.printYaml(out, Metadata.of(program), 0);
    out.append("...\n\t.end_amdgpu_metadata\n");
  }

  private void label(String symbol, String type, boolean exported, int alignment) {
    if (exported) {
      line(".protected", symbol);
      line(".globl", symbol);
    }
    line(".p2align", Integer.numberOfTrailingZeros(alignment));
    line(".type", symbol + ",@" + type);
    out.append(symbol).append(":\n");
  }

  private void function(Function function, int number) {
    String symbol = OperandPrinter.symbol(function.name());
    Kernel kernel = function.kernel();
    out.append("\n\t.text\n");
    label(
        symbol, "function", function.exported(), kernel != null ? TextSection.KERNEL_ALIGNMENT : 4);
    String labelPrefix = ".LBB" + number + "_";
    SourceLine current = null;
    for (Block block : function.blocks()) {
      out.append(labelPrefix).append(block.label()).append(":\n");
      for (Instruction instruction : block.instructions()) {
        SourceLine line = instruction.line();
        if (line != null && !line.equals(current)) {
          line(".loc", file(line.file()) + " " + line.line() + " " + line.column());
          current = line;
        }
        Printer.print(out.append('\t'), instruction, target, labelPrefix);
        out.append('\n');
      }
    }
    out.append(".Lfunc_end").append(number).append(":\n");
    line(".size", symbol + ", .Lfunc_end" + number + "-" + symbol);
    if (kernel == null) return;
    line(".section", ".rodata,\"a\",@progbits");
    line(".p2align", Integer.numberOfTrailingZeros(Descriptors.SIZE));
    line(".amdhsa_kernel", symbol);
    Descriptors.print(out, kernel.descriptor(), target);
    out.append("\t.end_amdhsa_kernel\n");
  }

  private int file(String path) {
    Integer number = files.get(path);
    if (number != null) return number;
    files.put(path, files.size() + 1);
    line(".file", files.size() + " " + OperandPrinter.quoted(path));
    return files.size();
  }

  private void variable(Variable variable) {
    String symbol = OperandPrinter.symbol(variable.name());
    out.append('\n');
    line(
        ".section",
        switch (Placement.of(variable)) {
          case READ_ONLY -> ".rodata,\"a\",@progbits";
          case DATA -> ".data,\"aw\",@progbits";
          case ZEROS -> ".bss,\"aw\",@nobits";
        });
    label(symbol, "object", variable.exported(), variable.alignment());
    long offset = 0;
    Map<Long, Variable.Pointer> pointers = new TreeMap<>();
    for (Variable.Pointer pointer : variable.pointers()) pointers.put(pointer.offset(), pointer);
    for (Variable.Pointer pointer : pointers.values()) {
      bytes(variable.data(), offset, pointer.offset());
      line(
          ".quad",
          OperandPrinter.symbol(pointer.symbol())
              + (pointer.addend() < 0 ? "" : "+")
              + pointer.addend());
      offset = pointer.offset() + 8;
    }
    bytes(variable.data(), offset, variable.size());
    line(".size", symbol + ", " + variable.size());
  }

  private void bytes(ByteBuffer data, long start, long end) {
    long used = Math.max(start, Math.min(end, data.limit()));
    while (used > start && data.get((int) used - 1) == 0) used--;
    for (long i = start; i < used; i++) {
      out.append((i - start) % 16 == 0 ? "\t.byte " : ", ").append(data.get((int) i) & 0xff);
      if ((i - start) % 16 == 15 || i == used - 1) out.append('\n');
    }
    if (used < end) line(".zero", end - used);
  }
}
