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
import java.util.Map;
import java.util.function.IntConsumer;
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
      Pattern.compile(
          "([%$\\w]++)\\s*+:(?!:)\\s*+(?:\\.(branchtargets|callprototype|calltargets)\\b)?");
  private static final Pattern OFFSET =
      Pattern.compile("(?s)\\s*+([%$_a-zA-Z][$\\w.]*+)\\s*+([-+].*+)?");

  final Module module;
  final Builder builder;
  final PtxLibrary library;
  final int wavefrontSize;
  final PtxScopes scopes;

  /** Null for inline assembly, whose function has C++'s parameters. */
  @Nullable PtxFrame frame;

  /** How many texts have been run before the present one, or in a module the statement's offset. */
  private int texts = -1;

  /** Whether the statement being translated is {@code asm volatile}. */
  boolean isVolatile;

  /** Whether the module is for a GPU before sm_20, which flushed all single floats. */
  boolean lacksDenormals;

  /** Whether the text is from {@link GcnAssembly}, and not the user's. */
  boolean allowsIntrinsics;

  public PtxMachine(Module module, Builder builder, PtxLibrary library, int wavefrontSize) {
    this(module, builder, library, wavefrontSize, Map.of());
  }

  PtxMachine(
      Module module,
      Builder builder,
      PtxLibrary library,
      int wavefrontSize,
      Map<String, PtxScopes.Symbol> ofModule) {
    this.scopes = new PtxScopes(ofModule);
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
    String text = PtxComments.blanked(source);
    for (int at = 0; at < text.length(); ) at = step(text, at, text.length());
  }

  /** Translates a part of a module that has no comments, and tells where each statement starts. */
  void runBody(String text, int start, int end, IntConsumer reached) {
    for (int at = start; at < end; at = step(text, at, end)) {
      texts = at;
      if (text.charAt(at) > ' ' && text.charAt(at) != ';') reached.accept(at);
    }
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

  /** Translates what starts at an offset, and gives the offset after it. */
  private int step(String source, int offset, int limit) {
    char first = source.charAt(offset);
    if (first == '{') scopes.open();
    if (first == '}') scopes.close();
    if (first == '{' || first == '}' || first == ';' || Character.isWhitespace(first)) {
      return offset + 1;
    }
    if (source.startsWith(".loc", offset) && !source.startsWith(".local", offset)) {
      return PtxComments.endOfLine(source, offset);
    }
    Matcher label = LABEL.matcher(source).region(offset, limit);
    boolean isLabelled = label.lookingAt();
    if (isLabelled && label.group(2) == null) {
      Block block = builder.function().addBlock("asm");
      builder.branch(block);
      builder.positionAtEnd(block);
      scopes.addLabel(label.group(1), block);
      return label.end();
    }
    int end = offset;
    while (end < limit && source.charAt(end) != ';') end++;
    if (end == limit && frame != null) {
      throw new AssemblyException("expected ';' after a statement");
    }
    String statement = source.substring(isLabelled ? label.end() : offset, end).strip();
    if (isLabelled) {
      scopes.declare(label.group(1), targets(label.group(2), statement));
    } else if (first == '@') {
      guarded(statement);
    } else if (first != '.') {
      execute(new PtxInstruction(statement));
    } else if (!statement.startsWith(".pragma")) {
      PtxDeclarations.declare(this, statement);
    }
    return end;
  }

  private PtxScopes.Symbol targets(String directive, String text) {
    if (directive.equals("callprototype")) {
      return new PtxScopes.Prototype(PtxHeading.parse(text).signature());
    }
    List<String> names = PtxInstruction.split(text);
    if (directive.equals("branchtargets")) return new PtxScopes.BranchTargets(names);
    if (!names.isEmpty() && scopes.find(names.getFirst()) instanceof PtxScopes.Callee callee) {
      return new PtxScopes.Prototype(callee.signature());
    }
    throw new AssemblyException("'.calltargets' needs the names of functions");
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
    if (lacksDenormals) instruction.implyFlush();
    if (!new PtxControl(this, instruction).translate()
        && !PtxVideo.translate(this, instruction)
        && !new PtxMovement(this, instruction).translate()
        && !new PtxThreads(this, instruction).translate()
        && !PtxMatrices.translate(this, instruction)
        && !new PtxTextures(this, instruction).translate()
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
    throw new AssemblyException("unknown or unsupported register '" + name + "'");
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
    return switch (symbol) {
      case PtxScopes.Variable(Value address) -> address;
      case PtxScopes.Managed(Value pointer) -> builder.load(Type.GLOBAL_PTR, pointer, Long.BYTES);
      case PtxScopes.Callee callee -> {
        if (!callee.function().isKernel()) yield callee.function();
        throw new AssemblyException("the address of kernel '" + name + "' is not supported");
      }
      case null ->
          !name.startsWith("%") && library.symbol(name) instanceof GlobalVariable global
              ? global
              : null;
      default -> null;
    };
  }

  Value load(Register register) {
    Type type = register.type();
    return builder.trunc(
        builder.load(type.isInt(1) ? I8 : type, register.slot(), type.alignment()), type);
  }

  /** A register, a special register, an immediate, or several of them in braces. */
  Value read(String operand, PtxType type) {
    if (operand.isEmpty()) throw new AssemblyException("an operand is missing");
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
      return builder.bitcast(Constant.of(bits, PtxConstants.bitsOf(operand, type)), type.type());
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
    if (scopes.find(operand) instanceof PtxScopes.Vector(List<String> elements, var _)) {
      return elements;
    }
    boolean hasBraces = operand.startsWith("{") && operand.endsWith("}");
    return hasBraces
        ? PtxInstruction.split(operand.substring(1, operand.length() - 1))
        : List.of(operand);
  }

  private static PtxType partType(PtxType whole, List<String> parts) {
    if ((parts.size() != 2 && parts.size() != 4) || whole.bits() < 8 * parts.size()) {
      throw new AssemblyException("a list of operands does not fit its type");
    }
    return new PtxType(Type.integer(whole.bits() / parts.size()), false);
  }
}
