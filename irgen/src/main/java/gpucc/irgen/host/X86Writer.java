package gpucc.irgen.host;

import gpucc.ir.Argument;
import gpucc.ir.Constant;
import gpucc.ir.Function;
import gpucc.ir.Global;
import gpucc.ir.GlobalVariable;
import gpucc.ir.Instruction;
import gpucc.ir.Module;
import gpucc.ir.Op;
import gpucc.ir.Type;
import gpucc.ir.Value;
import gpucc.ir.Visibility;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/**
 * Writes a host module as position-independent x86-64 assembly. The module is straight-line glue,
 * so every value simply lives in a stack slot.
 */
public final class X86Writer {
  private static final List<String> ARGUMENT_REGISTERS =
      List.of("%rdi", "%rsi", "%rdx", "%rcx", "%r8", "%r9");
  private static final int BYTES_PER_LINE = 4096;

  private final StringBuilder out;
  private final IdentityHashMap<Value, Integer> slots = new IdentityHashMap<>();

  private X86Writer(StringBuilder out) {
    this.out = out;
  }

  /** The module as an assembly file of its own. */
  public static String write(Module module) {
    StringBuilder out = new StringBuilder();
    append(out, module, Set.of());
    return out.append("\t.section .note.GNU-stack,\"\",@progbits\n").toString();
  }

  /** {@code adopted} names the variables whose storage the text in {@code out} already has. */
  public static void append(StringBuilder out, Module module, Set<String> adopted) {
    X86Writer writer = new X86Writer(out);
    writer.line(".att_syntax");
    for (GlobalVariable variable : module.variables()) {
      writer.writeBinding(variable);
      if (!adopted.contains(variable.name())) writer.writeVariable(variable);
    }
    for (Function function : module.definedFunctions()) writer.writeFunction(function);
    for (Module.Constructor constructor : module.constructors()) {
      writer.line(".section .init_array.00" + constructor.priority() + ",\"aw\",@init_array");
      writer.line(".balign 8");
      writer.line(".quad " + constructor.function().name());
    }
  }

  /** Assembly that adds bytes to a section which is not loaded at run time. */
  public static String unloadedSection(String name, byte[] bytes) {
    X86Writer writer = new X86Writer(new StringBuilder());
    writer.line(".section " + name + ",\"e\",@progbits");
    writer.writeBytes(bytes);
    return writer.out.toString();
  }

  /** clang's assembler takes letters beyond ASCII only in quotes. */
  public static String quoted(String symbol) {
    for (int i = 0; i < symbol.length(); i++) {
      if (symbol.charAt(i) > '~') return '"' + symbol + '"';
    }
    return symbol;
  }

  private void line(String text) {
    out.append('\t').append(text).append('\n');
  }

  private void writeBinding(GlobalVariable variable) {
    switch (variable.linkage()) {
      case EXTERNAL -> line(".globl " + quoted(variable.name()));
      case WEAK, WEAK_ODR -> line(".weak " + quoted(variable.name()));
      default -> {}
    }
    if (variable.visibility() == Visibility.HIDDEN) line(".hidden " + quoted(variable.name()));
  }

  private void writeVariable(GlobalVariable variable) {
    Constant value = variable.initializer();
    if (value == null) return;
    String flags = variable.isReadOnly() ? ",\"a\",@progbits" : ",\"aw\",@progbits";
    String usual =
        variable.isReadOnly() ? ".rodata" : value instanceof Constant.Bytes ? ".data" : ".bss";
    line(".section " + (variable.section() == null ? usual : variable.section() + flags));
    line(".balign " + variable.alignment());
    line(".type " + quoted(variable.name()) + ",@object");
    line(".size " + quoted(variable.name()) + "," + value.type().size());
    out.append(quoted(variable.name())).append(":\n");
    writeConstant(value);
  }

  private void writeConstant(Constant value) {
    switch (value) {
      case Global global -> line(".quad " + quoted(global.name()));
      case Constant.Bytes bytes -> writeBytes(bytes.toArray());
      case Constant.Int number when !number.isZero() ->
          line("." + number.type().size() + "byte " + number.value());
      case Constant.Aggregate aggregate -> {
        for (Constant member : aggregate.members()) writeConstant(member);
      }
      default -> line(".zero " + Math.max(1, value.type().size()));
    }
  }

  private void writeBytes(byte[] bytes) {
    for (int at = 0; at < bytes.length; ) {
      int end = at;
      while (end < bytes.length && bytes[end] == 0) end++;
      if (end > at) {
        line(".zero " + (end - at));
      } else {
        end = Math.min(bytes.length, at + BYTES_PER_LINE);
        out.append("\t.ascii \"");
        for (int i = at; i < end; i++) writeCharacter(bytes[i] & 0xff);
        out.append("\"\n");
      }
      at = end;
    }
  }

  private void writeCharacter(int c) {
    if (c >= ' ' && c <= '~' && c != '"' && c != '\\') {
      out.append((char) c);
    } else {
      out.append('\\').append(c >> 6).append(c >> 3 & 7).append(c & 7);
    }
  }

  private void writeFunction(Function function) {
    slots.clear();
    int frame = 0;
    for (Argument argument : function.arguments()) slots.put(argument, frame -= 8);
    for (Instruction instruction : function.entry()) {
      long size = instruction.is(Op.ALLOCA) ? instruction.allocation().size() : 8;
      if (instruction.is(Op.ALLOCA) || !instruction.isUnused()) {
        slots.put(instruction, frame -= (int) Type.alignUp(size, 8));
      }
    }
    line(".text");
    line(".type " + quoted(function.name()) + ",@function");
    out.append(quoted(function.name())).append(":\n");
    out.append(
        "\t.cfi_startproc\n\tendbr64\n\tpushq %rbp\n\t.cfi_def_cfa_offset 16\n\t.cfi_offset %rbp,-16\n");
    out.append("\tmovq %rsp,%rbp\n\t.cfi_def_cfa_register %rbp\n");
    line("subq $" + Type.alignUp(-frame, 16) + ",%rsp");
    for (int i = 0; i < function.arguments().size(); i++) {
      line("movq " + ARGUMENT_REGISTERS.get(i) + "," + slot(function.argument(i)));
    }
    for (Instruction instruction : function.entry()) writeInstruction(instruction);
    line(".cfi_endproc");
    line(".size " + quoted(function.name()) + ",.-" + quoted(function.name()));
  }

  private void writeInstruction(Instruction instruction) {
    switch (instruction.op()) {
      case ALLOCA -> {
        return;
      }
      case LOAD -> {
        fetch(instruction.pointer(), "%rax");
        line(instruction.type().size() == 4 ? "movl (%rax),%eax" : "movq (%rax),%rax");
      }
      case STORE -> {
        fetch(instruction.pointer(), "%rcx");
        fetch(instruction.operand(1), "%rax");
        line("movq %rax,(%rcx)");
      }
      case PTRADD -> {
        fetch(instruction.operand(0), "%rax");
        line("addq $" + instruction.constantOperand(1) + ",%rax");
      }
      case CALL -> writeCall(instruction);
      case RET -> out.append("\tleave\n\t.cfi_def_cfa %rsp,8\n\tret\n");
      default -> throw new IllegalArgumentException("not host glue: " + instruction);
    }
    if (slots.containsKey(instruction)) line("movq %rax," + slot(instruction));
  }

  private void writeCall(Instruction call) {
    int inRegisters = Math.min(call.argumentCount(), ARGUMENT_REGISTERS.size());
    long stackBytes = Type.alignUp(8L * (call.argumentCount() - inRegisters), 16);
    if (stackBytes > 0) line("subq $" + stackBytes + ",%rsp");
    for (int i = inRegisters; i < call.argumentCount(); i++) {
      fetch(call.operand(i), "%rax");
      line("movq %rax," + 8 * (i - inRegisters) + "(%rsp)");
    }
    for (int i = 0; i < inRegisters; i++) fetch(call.operand(i), ARGUMENT_REGISTERS.get(i));
    line("call " + quoted(((Global) call.callee()).name()) + "@PLT");
    if (stackBytes > 0) line("addq $" + stackBytes + ",%rsp");
  }

  private void fetch(Value value, String register) {
    String source =
        switch (value) {
          case Global global -> "movq " + quoted(global.name()) + "@GOTPCREL(%rip)";
          case Constant.Int number -> "movq $" + number.value();
          case Constant _ -> "movq $0";
          default -> (value.is(Op.ALLOCA) ? "leaq " : "movq ") + slot(value);
        };
    line(source + "," + register);
  }

  private String slot(Value value) {
    return slots.get(value) + "(%rbp)";
  }
}
