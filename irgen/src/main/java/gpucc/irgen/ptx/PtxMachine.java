package gpucc.irgen.ptx;

import static gpucc.ir.Type.I1;
import static gpucc.ir.Type.I8;

import gpucc.ir.AddressSpace;
import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Flags;
import gpucc.ir.GlobalVariable;
import gpucc.ir.Module;
import gpucc.ir.Op;
import gpucc.ir.Type;
import gpucc.ir.Value;
import gpucc.irgen.ptx.PtxScopes.Register;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.ObjIntConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The PTX state of one function: its registers, which live in private memory until the optimiser
 * promotes them, and the carry flag. It reads labels, braces and guards itself.
 */
public final class PtxMachine {
  private static final Pattern LABEL =
      Pattern.compile("([%$\\w]+)\\s*:(?!:)\\s*(\\.branchtargets\\b)?");
  private static final Pattern OFFSET =
      Pattern.compile("(?s)\\s*([%$_a-zA-Z][$\\w.]*)\\s*([-+].*)?\\s*");

  final Module module;
  final Builder builder;
  final PtxLibrary library;
  final int wavefrontSize;
  final PtxScopes scopes = new PtxScopes();

  /** How many texts have been run before the present one. */
  private int texts = -1;

  /** Whether the statement being translated is {@code asm volatile}. */
  boolean isVolatile;

  /** Whether the text is from {@link GcnAssembly}, and not the user's. */
  boolean allowsIntrinsics;

  public PtxMachine(Module module, Builder builder, PtxLibrary library, int wavefrontSize) {
    this.module = module;
    this.builder = builder;
    this.library = library;
    this.wavefrontSize = wavefrontSize;
  }

  /** Gives a C++ operand a register, which starts with an integer of its width. */
  public void bindOperand(String name, Value bits, boolean isSigned) {
    scopes.declareForFunction(name, newRegister(bits.type(), isSigned));
    write(name, bits, false);
  }

  public Value operand(String name) {
    return load(register(name));
  }

  /** Translates the text of one statement. Names and open braces last until a later one. */
  public void run(String source, boolean volatileStatement, boolean fromGcn) {
    allowsIntrinsics = fromGcn;
    isVolatile = volatileStatement;
    texts++;
    String text = withoutComments(source).strip();
    for (int at = 0; at < text.length(); ) at += step(text, at);
  }

  /**
   * Ends the function. Each label that it lacks is reported with the number of a text that uses it.
   */
  public void finish(ObjIntConsumer<String> missing) {
    for (PtxScopes.Jump jump : scopes.finish()) missing.accept(jump.label(), jump.text());
  }

  /** A block that leads to a label, which may come later. */
  Block jumpTo(String label) {
    Block block = builder.function().addBlock("asm.jump");
    scopes.add(new PtxScopes.Jump(label, block, texts));
    return block;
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
    if (first == '{') scopes.open();
    if (first == '}') scopes.close();
    if (first == '{' || first == '}' || first == ';' || Character.isWhitespace(first)) return 1;
    int semicolon = source.indexOf(';', offset);
    String text = source.substring(offset, semicolon < 0 ? source.length() : semicolon);
    Matcher label = LABEL.matcher(text);
    if (!label.lookingAt()) {
      String statement = text.strip();
      if (first == '@') {
        guarded(statement);
      } else if (first != '.') {
        execute(new PtxInstruction(statement));
      } else if (!statement.startsWith(".pragma")) {
        PtxDeclarations.declare(this, statement);
      }
    } else if (label.group(2) != null) {
      scopes.declare(
          label.group(1),
          new PtxScopes.BranchTargets(PtxInstruction.split(text.substring(label.end()))));
    } else {
      Block block = builder.function().addBlock("asm");
      builder.branch(block);
      builder.positionAtEnd(block);
      scopes.addLabel(label.group(1), block);
      return label.end();
    }
    return text.length();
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
    if (!new PtxControl(this, instruction).translate()
        && !PtxVideo.translate(this, instruction)
        && !new PtxMovement(this, instruction).translate()
        && !new PtxThreads(this, instruction).translate()
        && !new PtxComparisons(this, instruction).translate()) {
      if (instruction.name.equals("cvt")) {
        if (!new PtxPackedConversions(this, instruction).translate()) {
          new PtxConversions(this, instruction).translate();
        }
      } else if (instruction.type(0).isFloat()) {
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
    if (scopes.find(name) == null) scopes.declareForFunction(name, newRegister(I1, false));
    return name;
  }

  Register newRegister(Type type, boolean isSigned) {
    return new Register(
        builder.alloca(type.isInt(1) ? I8 : type, type.alignment()), type, isSigned);
  }

  private Register register(String name) {
    if (scopes.find(name) instanceof Register register) return register;
    throw new AssemblyException(
        "unknown or unsupported register '" + name + "' in inline assembly");
  }

  boolean isPredicate(String operand) {
    return operand.startsWith("!")
        || (scopes.find(operand) instanceof Register register && register.type().isInt(1));
  }

  /** A variable or a register, with an offset, or a number. */
  Value address(String text, Type pointer) {
    Matcher parts = OFFSET.matcher(text);
    boolean isNamed = parts.matches();
    String name = isNamed ? parts.group(1) : text.strip();
    Value base = variable(name);
    if (base == null) {
      // The low half of a flat address of shared or private memory is its offset there.
      base =
          builder.cast(
              Op.INTTOPTR,
              builder.trunc(read(name, PtxType.U64), Type.integer(pointer.bits())),
              pointer);
    } else if (!base.type().equals(pointer) && pointer.equals(Type.PTR)) {
      base = builder.addressSpaceCast(base, AddressSpace.FLAT);
    } else if (base.type().bits() != pointer.bits()
        || (pointer.bits() == 32 && !base.type().equals(pointer))) {
      throw new AssemblyException("variable '" + name + "' is in another state space");
    }
    if (!isNamed || parts.group(2) == null) return base;
    return builder.ptrAdd(base, Constant.i64(PtxConstants.evaluate(parts.group(2))), Flags.NONE);
  }

  private @Nullable Value variable(String name) {
    PtxScopes.Symbol symbol = scopes.find(name);
    if (symbol != null) return symbol instanceof PtxScopes.Variable(Value address) ? address : null;
    return !name.startsWith("%") && library.symbol(name) instanceof GlobalVariable global
        ? global
        : null;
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
    if (isList(operand)) {
      List<String> parts = parts(operand);
      if (parts.size() == 1 && !parts.getFirst().equals(operand)) {
        return read(parts.getFirst(), type);
      }
      List<Value> lanes = new ArrayList<>();
      PtxType partType = partType(type, parts);
      for (String part : parts) lanes.add(read(part, partType));
      return builder.bitcast(builder.vector(lanes), type.type());
    }
    if (Character.isDigit(first) || "-+(~.".indexOf(first) >= 0 || operand.startsWith("WARP_SZ")) {
      return immediate(operand, type);
    }
    Value special = scopes.find(operand) instanceof Register ? null : specialOrAddress(operand);
    if (special != null) return builder.bitcast(builder.resize(special, bits, false), type.type());
    Register register = register(operand);
    return builder.bitcast(builder.resize(load(register), bits, register.isSigned()), type.type());
  }

  private @Nullable Value specialOrAddress(String operand) {
    Matcher parts = OFFSET.matcher(operand);
    Value variable = parts.matches() ? variable(parts.group(1)) : null;
    if (variable == null) return PtxThreads.specialRegister(this, operand);
    return builder.reinterpret(
        address(operand, variable.type()), Type.integer(variable.type().bits()));
  }

  /** Stores a result, extended to the register's width as {@code signed} says. */
  void write(String operand, Value value, boolean signed) {
    if (operand.equals("_")) return;
    if (isList(operand)) {
      List<String> parts = parts(operand);
      if (parts.size() == 1 && !parts.getFirst().equals(operand)) {
        write(parts.getFirst(), value, signed);
        return;
      }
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

  private boolean isList(String operand) {
    return operand.startsWith("{") || scopes.find(operand) instanceof PtxScopes.Vector;
  }

  /** The operands in braces or the elements of a vector register, or else the operand alone. */
  List<String> parts(String operand) {
    if (scopes.find(operand) instanceof PtxScopes.Vector(List<String> elements)) return elements;
    boolean hasBraces = operand.startsWith("{") && operand.endsWith("}");
    return hasBraces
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
              lower.startsWith("0f") ? Type.FLOAT : Type.DOUBLE,
              PtxConstants.evaluate("0x" + text.substring(2)));
      return number.type().bits() == type.bits()
          ? builder.bitcast(number, type.type())
          : real(number.value(), type, text);
    }
    if (lower.contains("0x") || lower.contains("64)") || !(type.isFloat() || lower.contains("."))) {
      return builder.bitcast(
          Constant.of(Type.integer(type.bits()), PtxConstants.evaluate(text)), type.type());
    }
    try {
      return real(Double.parseDouble(text), type, text);
    } catch (NumberFormatException _) {
      throw PtxConstants.invalid(text);
    }
  }

  private Value real(double value, PtxType type, String text) {
    if (type.isFloat()) return Constant.fp(type.type(), value);
    if (type.bits() < 32) throw PtxConstants.invalid(text);
    return builder.bitcast(
        Constant.fp(type.bits() == 32 ? Type.FLOAT : Type.DOUBLE, value), type.type());
  }
}
