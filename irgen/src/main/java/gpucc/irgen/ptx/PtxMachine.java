package gpucc.irgen.ptx;

import static gpucc.ir.Type.I1;
import static gpucc.ir.Type.I8;

import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Module;
import gpucc.ir.Type;
import gpucc.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The PTX state of one function: its registers, which live in private memory until the optimiser
 * promotes them, and the carry flag. It runs directives, labels, guards and branches itself.
 */
public final class PtxMachine {
  private static final int MAX_REGISTER_RANGE = 4096;

  final Module module;
  final Builder builder;
  final PtxLibrary library;
  final int wavefrontSize;
  private final List<Map<String, Register>> scopes = new ArrayList<>();
  private final Map<String, Block> forwardLabels = new LinkedHashMap<>();
  private final Map<String, Block> labels = new HashMap<>();

  /** Whether the statement being translated is {@code asm volatile}. */
  boolean isVolatile;

  /** Whether the text is from {@link GcnAssembly}, and not the user's. */
  boolean allowsIntrinsics;

  private record Register(Value slot, Type type, boolean isSigned) {}

  public PtxMachine(Module module, Builder builder, PtxLibrary library, int wavefrontSize) {
    this.module = module;
    this.builder = builder;
    this.library = library;
    this.wavefrontSize = wavefrontSize;
    scopes.add(new HashMap<>());
  }

  /** Gives a C++ operand a register, which starts with an integer of its width. */
  public void bindOperand(String name, Value bits, boolean isSigned) {
    scopes.getFirst().put(name, newRegister(bits.type(), isSigned));
    write(name, bits, false);
  }

  public Value operand(String name) {
    return load(register(name));
  }

  /** Translates the text of one statement. Registers and open braces last until a later one. */
  public void run(String source, boolean volatileStatement, boolean fromGcn) {
    allowsIntrinsics = fromGcn;
    isVolatile = volatileStatement;
    labels.clear();
    try {
      String text = withoutComments(source).strip();
      for (int at = 0; at < text.length(); ) at += step(text, at);
      if (!forwardLabels.isEmpty()) {
        throw new AssemblyException(
            "label '"
                + forwardLabels.keySet().iterator().next()
                + "' is not in this asm statement");
      }
    } finally {
      for (Block missing : forwardLabels.values()) Builder.atEnd(missing).unreachable();
      forwardLabels.clear();
    }
  }

  private static String withoutComments(String source) {
    StringBuilder text = new StringBuilder();
    for (int at = 0; at < source.length(); ) {
      String closer = source.startsWith("//", at) ? "\n" : source.startsWith("/*", at) ? "*/" : "";
      int end = source.indexOf(closer, at + closer.length());
      text.append(closer.isEmpty() ? source.charAt(at) : ' ');
      at = closer.isEmpty() ? at + 1 : end < 0 ? source.length() : end + closer.length();
    }
    return text.toString();
  }

  /** Translates what starts at an offset, and gives its length. */
  private int step(String source, int offset) {
    char first = source.charAt(offset);
    if (first == '{') scopes.add(new HashMap<>());
    if (first == '}' && scopes.size() > 1) scopes.removeLast();
    if (first == '{' || first == '}' || first == ';' || Character.isWhitespace(first)) return 1;
    int semicolon = source.indexOf(';', offset);
    String text = source.substring(offset, semicolon < 0 ? source.length() : semicolon);
    int word = 0;
    while (word < text.length() && Character.isJavaIdentifierPart(text.charAt(word))) word++;
    if (word > 0 && text.startsWith(":", word)) {
      Block block = forwardLabels.remove(text.substring(0, word));
      if (block == null) block = builder.function().addBlock("asm");
      labels.put(text.substring(0, word), block);
      builder.branch(block);
      builder.positionAtEnd(block);
      return word + 1;
    }
    String statement = text.strip();
    if (statement.startsWith(".reg")) declare(statement.substring(".reg".length()).strip());
    else if (first == '@') {
      guarded(statement);
    } else if (!statement.startsWith(".pragma")) {
      execute(new PtxInstruction(statement));
    }
    return text.length();
  }

  private void declare(String text) {
    PtxInstruction declaration = new PtxInstruction("reg" + text);
    declaration.checkAllTaken();
    PtxType type = declaration.type(0);
    for (String name : declaration.operands) {
      if (name.length() > 1 && name.charAt(0) == '%' && Character.isDigit(name.charAt(1))) {
        throw new AssemblyException(
            "inline assembly declares its operand '" + name + "' as a register");
      }
      int open = name.indexOf('<');
      long count =
          open < 0 || !name.endsWith(">")
              ? -1
              : integer(name.substring(open + 1, name.length() - 1));
      if (count > MAX_REGISTER_RANGE) {
        throw new AssemblyException("inline assembly declares too many registers");
      }
      if (count < 0) scopes.getLast().put(name, newRegister(Type.integer(type.bits()), false));
      for (int i = 0; i < count; i++) {
        scopes
            .getLast()
            .put(name.substring(0, open) + i, newRegister(Type.integer(type.bits()), false));
      }
    }
  }

  private void guarded(String statement) {
    int end = 0;
    while (end < statement.length() && !Character.isWhitespace(statement.charAt(end))) end++;
    Value guard = read(statement.substring(1, end), PtxType.PREDICATE);
    Block then = builder.function().addBlock("asm.then");
    Block after = builder.function().addBlock("asm.end");
    builder.branch(guard, then, after);
    builder.positionAtEnd(then);
    try {
      execute(new PtxInstruction(statement.substring(end).strip()));
    } finally {
      builder.branch(after);
      builder.positionAtEnd(after);
    }
  }

  private void execute(PtxInstruction instruction) {
    if (instruction.name.equals("bra")) {
      instruction.take("uni");
      String name = instruction.operand(0);
      Block target = labels.getOrDefault(name, forwardLabels.get(name));
      if (target == null) {
        target = builder.function().addBlock("asm");
        forwardLabels.put(name, target);
      }
      builder.branch(target);
      builder.positionAtEnd(builder.function().addBlock("dead"));
    } else if (!new PtxMovement(this, instruction).translate()
        && !new PtxThreads(this, instruction).translate()
        && !new PtxComparisons(this, instruction).translate()) {
      PtxType type = instruction.type(0);
      if (instruction.name.equals("cvt")) new PtxConversions(this, instruction).translate();
      else if (type.isFloat()) {
        new PtxFloats(this, instruction).translate();
      } else {
        new PtxIntegers(this, instruction).translate();
      }
    }
    instruction.checkAllTaken();
  }

  /** The name of the carry flag's register. */
  String carry() {
    String name = "%carry flag";
    if (find(name) == null) scopes.getFirst().put(name, newRegister(I1, false));
    return name;
  }

  private Register newRegister(Type type, boolean isSigned) {
    return new Register(
        builder.alloca(type.isInt(1) ? I8 : type, type.alignment()), type, isSigned);
  }

  private @Nullable Register find(String name) {
    for (Map<String, Register> scope : scopes.reversed()) {
      Register register = scope.get(name);
      if (register != null) return register;
    }
    return null;
  }

  private Register register(String name) {
    Register register = find(name);
    if (register == null) {
      throw new AssemblyException(
          "unknown or unsupported register '" + name + "' in inline assembly");
    }
    return register;
  }

  private Value load(Register register) {
    Type type = register.type();
    return builder.trunc(
        builder.load(type.isInt(1) ? I8 : type, register.slot(), type.alignment()), type);
  }

  /** A register, a special register, an immediate, or several of them in braces. */
  Value read(String operand, PtxType type) {
    if (operand.isEmpty()) throw new AssemblyException("an operand is missing in inline assembly");
    Type bits = Type.integer(type.bits());
    char first = operand.charAt(0);
    if (first == '!' && type.bits() == 1) {
      return builder.not(read(operand.substring(1).strip(), type));
    }
    if (first == '{') {
      List<String> parts = parts(operand);
      List<Value> lanes = new ArrayList<>();
      PtxType partType = partType(type, parts);
      for (String part : parts) lanes.add(read(part, partType));
      return builder.bitcast(builder.vector(lanes), type.type());
    }
    if (Character.isDigit(first) || first == '-' || first == '+' || first == '(') {
      return immediate(operand, type);
    }
    Value special = find(operand) == null ? PtxThreads.specialRegister(this, operand) : null;
    if (special != null) return builder.bitcast(builder.resize(special, bits, false), type.type());
    Register register = register(operand);
    return builder.bitcast(builder.resize(load(register), bits, register.isSigned()), type.type());
  }

  /** Stores a result, extended to the register's width as {@code signed} says. */
  void write(String operand, Value value, boolean signed) {
    if (operand.equals("_")) return;
    if (operand.startsWith("{")) {
      List<String> parts = parts(operand);
      Type part = partType(new PtxType(value.type(), false), parts).type();
      Value lanes = builder.bitcast(value, Type.vector(part, parts.size()));
      for (int i = 0; i < parts.size(); i++) {
        write(parts.get(i), builder.extractElement(lanes, i), false);
      }
      return;
    }
    Register register = register(operand);
    Value bits =
        builder.resize(
            builder.bitcast(value, Type.integer(value.type().bits())), register.type(), signed);
    builder.store(
        register.slot(),
        register.type().isInt(1) ? builder.zext(bits, I8) : bits,
        register.type().alignment());
  }

  /** The operands in braces, or the operand alone. */
  static List<String> parts(String operand) {
    boolean isList = operand.startsWith("{") && operand.endsWith("}");
    return isList
        ? PtxInstruction.split(operand.substring(1, operand.length() - 1))
        : List.of(operand);
  }

  private static PtxType partType(PtxType whole, List<String> parts) {
    if ((parts.size() != 2 && parts.size() != 4) || whole.bits() < 8 * parts.size()) {
      throw new AssemblyException("a list of operands does not fit its type in inline assembly");
    }
    return new PtxType(Type.integer(whole.bits() / parts.size()), false);
  }

  private Value immediate(String text, PtxType type) {
    String lower = text.toLowerCase(Locale.ROOT);
    if (lower.startsWith("0f") || lower.startsWith("0d")) {
      Constant.Fp number =
          Constant.fpBits(
              lower.startsWith("0f") ? Type.FLOAT : Type.DOUBLE, integer("0x" + text.substring(2)));
      return number.type().bits() == type.bits()
          ? builder.bitcast(number, type.type())
          : real(number.value(), type, text);
    }
    if (lower.contains("0x") || !(type.isFloat() || lower.contains("."))) {
      return builder.bitcast(Constant.of(Type.integer(type.bits()), integer(text)), type.type());
    }
    try {
      return real(Double.parseDouble(text), type, text);
    } catch (NumberFormatException _) {
      throw badNumber(text);
    }
  }

  private Value real(double value, PtxType type, String text) {
    if (type.isFloat()) return Constant.fp(type.type(), value);
    if (type.bits() < 32) throw badNumber(text);
    return builder.bitcast(
        Constant.fp(type.bits() == 32 ? Type.FLOAT : Type.DOUBLE, value), type.type());
  }

  /** A literal, or a sum of products of literals. */
  static long integer(String source) {
    String text = source.strip().toLowerCase(Locale.ROOT);
    if (text.startsWith("(") && text.indexOf(')') == text.length() - 1) {
      return integer(text.substring(1, text.length() - 1));
    }
    int plus = text.lastIndexOf('+');
    if (plus >= 0) {
      return (plus == 0 ? 0 : integer(text.substring(0, plus))) + integer(text.substring(plus + 1));
    }
    int times = text.lastIndexOf('*');
    if (times >= 0) return integer(text.substring(0, times)) * integer(text.substring(times + 1));
    if (text.startsWith("-")) return -integer(text.substring(1));
    if (text.endsWith("u")) text = text.substring(0, text.length() - 1);
    int radix =
        text.startsWith("0x") ? 16 : text.startsWith("0b") ? 2 : text.startsWith("0") ? 8 : 10;
    try {
      return Long.parseUnsignedLong(radix == 16 || radix == 2 ? text.substring(2) : text, radix);
    } catch (NumberFormatException _) {
      throw badNumber(source);
    }
  }

  private static AssemblyException badNumber(String text) {
    return new AssemblyException("invalid number '" + text.strip() + "' in inline assembly");
  }
}
