package gpucc.sema.scope;

import gpucc.frontend.source.Span;
import gpucc.sema.model.ClassType;
import gpucc.sema.model.Field;
import gpucc.sema.model.Function;
import gpucc.sema.model.FunctionType;
import gpucc.sema.model.Type;
import gpucc.sema.model.Variable;
import gpucc.sema.tree.FunctionBody;
import gpucc.sema.tree.Statement;
import gpucc.sema.tree.Typed;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Visits a typed tree and tells a subclass which functions and static variables it uses. */
public abstract class TreeWalker {
  public abstract void use(Function function, Span span);

  public void use(Variable variable, Span span) {}

  public void use(Typed.BuiltinCall call) {}

  /**
   * A call of a {@code consteval} function, of which only the result is left when the program runs.
   */
  public void evaluate(Typed call, Function function) {
    use(function, call.span());
  }

  public void useAddress(Function function, Span span) {
    use(function, span);
  }

  /** A function of this type is called through a pointer. */
  public void callThrough(FunctionType signature) {}

  /** What a destructor does after its block. */
  public final void destroyParts(ClassType type, Span span) {
    if (type.isUnion) return;
    for (ClassType.Base base : type.bases) destroy(base.type(), span);
    for (Field field : type.fields) destroy(field.type, span);
  }

  /** An object of this type dies: a variable, a temporary or an argument. */
  public void destroy(Type type, Span span) {
    Function destructor = type.destructor();
    if (destructor != null) use(destructor, span);
  }

  private static final class Collector extends TreeWalker {
    final List<Function> functions = new ArrayList<>();

    @Override
    public void use(Function function, Span span) {
      functions.add(function);
    }

    @Override
    public void useAddress(Function function, Span span) {}
  }

  public static List<Function> callees(Typed value) {
    Collector collector = new Collector();
    collector.walk(value);
    return collector.functions;
  }

  public final void walk(FunctionBody body) {
    walkAll(body.baseInitializers());
    for (Typed.FieldInit field : body.fieldInitializers()) walk(field.value());
    walk(body.block());
  }

  public final void walk(@Nullable Statement statement) {
    switch (statement) {
      case Statement.Evaluate it -> walk(it.expression());
      case Statement.Declare it -> {
        if (!it.variable().isConstexpr || it.variable().type.isReference()) {
          walk(it.variable().initializer());
        }
        destroy(it.variable().type, it.span());
      }
      case Statement.Block it -> {
        for (Statement inner : it.statements()) walk(inner);
      }
      case Statement.If it -> {
        walk(it.condition());
        walk(it.then());
        walk(it.otherwise());
      }
      case Statement.Loop it -> {
        walk(it.condition(), it.step());
        walk(it.body());
      }
      case Statement.Return it -> walk(it.value());
      case Statement.Switch it -> {
        walk(it.value());
        walk(it.body());
      }
      case Statement.Asm it -> {
        for (Statement.AsmOperand operand : it.outputs()) walk(operand.value());
        for (Statement.AsmOperand operand : it.inputs()) walk(operand.value());
      }
      case Statement.Labeled _, Statement.Goto _, Statement.Break _, Statement.Continue _ -> {}
      case null -> {}
    }
  }

  private void walk(@Nullable Typed first, @Nullable Typed second) {
    walk(first);
    walk(second);
  }

  private void walkAll(List<Typed> values) {
    for (Typed value : values) walk(value);
  }

  private void walkArguments(List<Typed> arguments) {
    for (Typed argument : arguments) {
      walk(argument);
      if (!argument.isGlvalue()) destroy(argument.type(), argument.span());
    }
  }

  public final void walk(@Nullable Typed value) {
    switch (value) {
      case Typed.Cast it -> walk(it.operand());
      case Typed.VariableRef it -> {
        if (it.variable().storage == Variable.Storage.STATIC) use(it.variable(), it.span());
      }
      case Typed.IntegerConstant _,
          Typed.FloatConstant _,
          Typed.StringConstant _,
          Typed.Zero _,
          Typed.Uninitialized _,
          Typed.This _ -> {}
      case Typed.Binary it -> walk(it.left(), it.right());
      case Typed.Dereference it -> walk(it.pointer());
      case Typed.PointerOffset it -> walk(it.pointer(), it.index());
      case Typed.Member it -> walk(it.object());
      case Typed.Assign it -> walk(it.target(), it.value());
      case Typed.Compare it -> walk(it.left(), it.right());
      case Typed.Call it when it.function().isConsteval -> evaluate(it, it.function());
      case Typed.Construct it when it.constructor().isConsteval -> evaluate(it, it.constructor());
      case Typed.Call it -> {
        use(it.function(), it.span());
        walk(it.object());
        walkArguments(it.arguments());
      }
      case Typed.CompoundAssign it -> walk(it.target(), it.value());
      case Typed.Increment it -> walk(it.target());
      case Typed.Logical it -> walk(it.left(), it.right());
      case Typed.AddressOf it -> walk(it.operand());
      case Typed.PointerDifference it -> walk(it.left(), it.right());
      case Typed.Negate it -> walk(it.operand());
      case Typed.Not it -> walk(it.operand());
      case Typed.Conditional it -> {
        walk(it.condition());
        walk(it.whenTrue(), it.whenFalse());
      }
      case Typed.Comma it -> walk(it.left(), it.right());
      case Typed.BaseCast it -> walk(it.operand());
      case Typed.FunctionRef it -> useAddress(it.function(), it.span());
      case Typed.IndirectCall it -> {
        callThrough(it.signature());
        walk(it.callee(), it.object());
        walkArguments(it.arguments());
      }
      case Typed.BuiltinCall it -> {
        use(it);
        walkAll(it.arguments());
      }
      case Typed.Construct it -> {
        use(it.constructor(), it.span());
        walkArguments(it.arguments());
      }
      case Typed.ClassInit it -> {
        walkAll(it.bases());
        for (Typed.FieldInit field : it.fields()) walk(field.value());
      }
      case Typed.DefaultMemberInit it -> walk(it.value());
      case Typed.ArrayInit it -> {
        walkAll(it.elements());
        walk(it.filler());
      }
      case Typed.VectorInit it -> walkAll(it.parts());
      case Typed.Swizzle it -> walk(it.vector());
      case Typed.VectorElement it -> walk(it.vector(), it.index());
      case Typed.Temporary it -> {
        walk(it.value());
        destroy(it.type(), it.span());
      }
      case Typed.MemberPointer it -> {
        if (it.member() instanceof Function function) useAddress(function, it.span());
      }
      case Typed.MemberPointerAccess it -> walk(it.object(), it.pointer());
      case Typed.ConstructAt it -> walk(it.address(), it.value());
      case Typed.Let it -> walk(it.variable().initializer(), it.result());
      case Typed.Statements it -> {
        for (Statement statement : it.statements()) walk(statement);
        walk(it.result());
      }
      case null -> {}
    }
  }
}
