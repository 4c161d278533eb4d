package gpucc.irgen;

import gpucc.frontend.source.Span;
import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Global;
import gpucc.ir.Ordering;
import gpucc.ir.SyncScope;
import gpucc.ir.Value;
import gpucc.irgen.ptx.AssemblyException;
import gpucc.irgen.ptx.GcnAssembly;
import gpucc.irgen.ptx.PtxLibrary;
import gpucc.irgen.ptx.PtxMachine;
import gpucc.sema.abi.Layouts;
import gpucc.sema.constant.Allocation;
import gpucc.sema.constant.ConstantEvaluator;
import gpucc.sema.model.Entity;
import gpucc.sema.model.Function;
import gpucc.sema.model.Type;
import gpucc.sema.model.Variable;
import gpucc.sema.tree.Statement;
import gpucc.sema.tree.Typed;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Emits a function's {@code asm} statements: it binds the operands, and has the text translated
 * into ordinary IR, so that it is optimised and runs on every target. GCN assembly that IR cannot
 * express is left to the backend.
 */
final class InlineAssembly implements PtxLibrary {
  private static final int LARGEST_CLASS = 32;

  private final FunctionEmitter function;
  private final PtxMachine machine;
  private Span span = Span.NONE;

  /** Where each text is that the machine has run. */
  private final List<Span> texts = new ArrayList<>();

  /** The first values of the current statement's operands. */
  private final Map<Integer, Value> bound = new TreeMap<>();

  InlineAssembly(FunctionEmitter function) {
    this.function = function;
    this.machine =
        new PtxMachine(
            function.context.module,
            function.builder,
            this,
            function.context.options.wavefrontSize());
  }

  void emit(Statement.Asm statement) {
    span = statement.span();
    int depth = function.cleanups.depth();
    try {
      translate(statement);
    } catch (AssemblyException failure) {
      function.error(span, IrgenMessage.ASSEMBLY, String.valueOf(failure.getMessage()));
    }
    function.cleanups.endFullExpression(depth);
  }

  /** Ends the function, and so the search for labels. */
  void finish() {
    machine.finish(
        (label, text) ->
            function.error(
                texts.get(text),
                IrgenMessage.ASSEMBLY,
                "no asm statement of this function has label '" + label + "'"));
  }

  private void translate(Statement.Asm statement) {
    Builder builder = function.builder;
    List<String> spellings = new ArrayList<>();
    List<Place> outputs = new ArrayList<>();
    bound.clear();
    for (Statement.AsmOperand output : statement.outputs()) {
      Place place = function.places.place(output.value());
      outputs.add(place);
      boolean isRead = output.constraint().contains("+");
      Value initial = isRead ? read(place) : Constant.undef(bitsOf(place.type()));
      spellings.add(bind(spellings.size(), place.type(), initial));
    }
    for (Statement.AsmOperand input : statement.inputs()) {
      spellings.add(bindInput(input, spellings));
    }
    String text = substitute(statement, spellings);
    function.locate(span);
    boolean ordersMemory = statement.clobbers().contains("memory");
    if (ordersMemory) builder.fence(Ordering.SEQ_CST, SyncScope.SINGLETHREAD);
    boolean isGcn = GcnAssembly.isGcn(text);
    String ptx = isGcn ? GcnAssembly.toPtx(text) : text;
    GcnStatement gcn = new GcnStatement(builder);
    texts.add(span);
    if (ptx != null) {
      machine.run(ptx, statement.isVolatile(), isGcn);
    } else {
      bound.forEach(gcn::bind);
      gcn.emit(text, outputs.size(), false);
    }
    if (ordersMemory && !text.isBlank()) builder.fence(Ordering.SEQ_CST, SyncScope.SINGLETHREAD);
    for (int i = 0; i < outputs.size(); i++) {
      Type type = outputs.get(i).type();
      Value result = ptx != null ? machine.operand(spellings.get(i)) : gcn.output(i);
      Place place = outputs.get(i);
      if (type.isClass()) {
        builder.store(place.pointer(), result, place.alignment());
      } else {
        Value bits = builder.reinterpret(result, IrTypes.memory(type));
        function.accesses.store(place, function.accesses.fromMemory(bits, type));
      }
    }
  }

  private String bindInput(Statement.AsmOperand input, List<String> earlier) {
    String constraint = input.constraint();
    Typed value = input.value();
    if (constraint.equals("n") || constraint.equals("i")) {
      if (ConstantEvaluator.tryEvaluate(value)
          instanceof gpucc.sema.constant.Constant.Int(long number)) {
        return Long.toString(number);
      }
      throw new AssemblyException(
          "an operand with constraint '" + constraint + "' must be an integer constant");
    }
    if (constraint.equals("C")) return text(value);
    if (constraint.contains("m")) {
      throw new AssemblyException("memory constraints are not supported in inline assembly");
    }
    boolean isTied = constraint.length() == 1 && Character.isDigit(constraint.charAt(0));
    int index = isTied ? constraint.charAt(0) - '0' : earlier.size();
    Value bits =
        value.type().isClass()
            ? read(function.objects.materialize(value, false))
            : toBits(function.scalars.value(value), value.type());
    return bind(index, value.type(), bits);
  }

  /** nvcc's constraint {@code C} pastes a constant string into the statement. */
  private static String text(Typed value) {
    Allocation characters = null;
    long start = 0;
    if (ConstantEvaluator.tryEvaluate(value)
            instanceof gpucc.sema.constant.Constant.Address(Allocation target, long offset)
        && target != null) {
      characters =
          target.origin() instanceof Variable variable
              ? ConstantEvaluator.readableValueOf(variable)
              : target;
      start = offset;
    }
    if (characters == null || start < 0) {
      throw new AssemblyException("an operand with constraint 'C' must be a constant string");
    }
    StringBuilder text = new StringBuilder();
    for (long at = start; at < characters.size() && characters.bits(at, 1) != 0; at++) {
      text.append((char) characters.bits(at, 1));
    }
    return text.toString();
  }

  /** A small class, such as {@code __half2}, is its bytes. */
  private static gpucc.ir.Type bitsOf(Type type) {
    if (!type.isClassOrArray()) return gpucc.ir.Type.integer(IrTypes.memory(type).bits());
    long size = Layouts.sizeOf(type);
    if (!type.isClass() || size > LARGEST_CLASS || Long.bitCount(size) != 1) {
      throw new AssemblyException("an operand of inline assembly has type '" + type + "'");
    }
    return gpucc.ir.Type.integer(8 * (int) size);
  }

  private Value read(Place place) {
    if (!place.type().isClassOrArray()) return toBits(function.accesses.load(place), place.type());
    return function.builder.load(bitsOf(place.type()), place.pointer(), place.alignment());
  }

  private Value toBits(Value value, Type type) {
    return function.builder.reinterpret(function.accesses.toMemory(value), bitsOf(type));
  }

  private String bind(int index, Type type, Value initial) {
    String name = "%" + index;
    bound.put(index, initial);
    machine.bindOperand(name, initial, type.isSigned());
    return name;
  }

  /** Replaces {@code %0}, {@code %[name]}, {@code %=} and {@code %%}. */
  private String substitute(Statement.Asm statement, List<String> spellings) {
    List<String> names = new ArrayList<>();
    for (Statement.AsmOperand operand : statement.outputs()) names.add(operand.name());
    for (Statement.AsmOperand operand : statement.inputs()) names.add(operand.name());
    String text = statement.text() + " ";
    // In PTX, %c0 may be a register. In GCN it is operand 0, as a bare constant.
    if (GcnAssembly.isGcn(text)) text = text.replaceAll("%c(?=[\\d\\[])", "%");
    StringBuilder out = new StringBuilder();
    for (int at = 0; at < text.length(); ) {
      char c = text.charAt(at++);
      char next = c == '%' ? text.charAt(at) : 0;
      if (next == '[' || Character.isDigit(next)) {
        int start = at;
        while (Character.isDigit(text.charAt(at)) && at - start < 4) at++;
        if (next == '[') at = Math.max(text.indexOf(']', at), at + 1) + 1;
        int index =
            next == '['
                ? names.indexOf(text.substring(start + 1, at - 1))
                : Integer.parseInt(text, start, at, 10);
        if (index < 0 || index >= spellings.size()) {
          throw new AssemblyException(
              "inline assembly has no operand '%"
                  + text.substring(start, Math.min(at, text.length()))
                  + "'");
        }
        out.append(spellings.get(index));
      } else {
        if (next == '=') {
          out.append(texts.size());
        } else {
          out.append(c);
        }
        if (next == '%' || next == '=') at++;
      }
    }
    return out.toString();
  }

  @Override
  public @Nullable Value call(String name, Value... arguments) {
    return function.calls.library(name, span, arguments);
  }

  @Override
  public @Nullable Global symbol(String name) {
    ModuleContext context = function.context;
    for (Entity entity : context.unit.lookup(context.unit.globalNamespace(), name)) {
      if (entity instanceof Function callee
          && callee.isExternC
          && callee.target != Function.Target.HOST
          && callee.target != Function.Target.KERNEL
          && callee.type.parameters().stream().noneMatch(Type::isClass)
          && !callee.type.result().isClass()) {
        return context.functions.get(callee, span);
      }
      if (entity instanceof Variable variable
          && variable.memory != Variable.Memory.HOST
          && variable.memory != Variable.Memory.MANAGED) {
        return context.variables.get(variable);
      }
    }
    return null;
  }
}
