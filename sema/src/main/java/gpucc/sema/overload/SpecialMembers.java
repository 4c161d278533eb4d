package gpucc.sema.overload;

import gpucc.frontend.ast.BinaryOperator;
import gpucc.frontend.source.Span;
import gpucc.sema.model.ArrayType;
import gpucc.sema.model.ClassType;
import gpucc.sema.model.Field;
import gpucc.sema.model.Function;
import gpucc.sema.model.FunctionType;
import gpucc.sema.model.Linkage;
import gpucc.sema.model.Meaning;
import gpucc.sema.model.Primitive;
import gpucc.sema.model.Qualifier;
import gpucc.sema.model.ReferenceType;
import gpucc.sema.model.Type;
import gpucc.sema.model.Variable;
import gpucc.sema.scope.Problem;
import gpucc.sema.scope.SourceClass;
import gpucc.sema.scope.SourceFunction;
import gpucc.sema.scope.Trees;
import gpucc.sema.scope.Written;
import gpucc.sema.tree.FunctionBody;
import gpucc.sema.tree.Operand;
import gpucc.sema.tree.Statement;
import gpucc.sema.tree.Typed;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Implicit and defaulted constructors, assignments and destructors. One is defined by doing its job
 * for each part of the class: it is deleted if that fails, and trivial if that only copies bytes.
 */
public final class SpecialMembers {
  private final OverloadContext sema;

  SpecialMembers(OverloadContext sema) {
    this.sema = sema;
  }

  public static SourceFunction.Special classify(SourceFunction function) {
    if (function.kind == Function.Kind.DESTRUCTOR) return SourceFunction.Special.DESTRUCTOR;
    boolean isConstructor = function.kind == Function.Kind.CONSTRUCTOR;
    if (!isConstructor && !(function.hasThis() && function.name.equals("operator="))) {
      return SourceFunction.Special.NONE;
    }
    List<Type> parameters = function.type.parameters();
    if (parameters.isEmpty()) {
      return isConstructor
          ? SourceFunction.Special.DEFAULT_CONSTRUCTOR
          : SourceFunction.Special.NONE;
    }
    Type first = parameters.getFirst();
    if (first.nonReference().unqualified() != function.parent
        || (parameters.size() > 1 && function.defaultArgument(1) == null)) {
      return SourceFunction.Special.NONE;
    }
    if (first instanceof ReferenceType reference && reference.isRvalue()) {
      return isConstructor
          ? SourceFunction.Special.MOVE_CONSTRUCTOR
          : SourceFunction.Special.MOVE_ASSIGNMENT;
    }
    return isConstructor
        ? SourceFunction.Special.COPY_CONSTRUCTOR
        : SourceFunction.Special.COPY_ASSIGNMENT;
  }

  public void makeDefaulted(SourceFunction function) {
    if (function.special == SourceFunction.Special.NONE && comparisonOf(function) == null) {
      throw Problem.CANNOT_DEFAULT.at(function.span);
    }
    function.isDefaulted = true;
    function.isConstexpr = true;
    function.synthesizer = () -> synthesize(function);
  }

  /** The operator of a comparison function that could be defaulted, or null. */
  public static @Nullable BinaryOperator comparisonOf(Function function) {
    List<Type> parameters = function.type.parameters();
    if (parameters.size() != (function.hasThis() ? 1 : 2)
        || !parameters.getFirst().nonReference().isClass()) {
      return null;
    }
    for (BinaryOperator operator : BinaryOperator.values()) {
      if (operator.isComparison() && function.name.equals("operator" + operator.symbol())) {
        return operator;
      }
    }
    return null;
  }

  public static boolean hasUsableCopyOrMove(SourceClass type) {
    for (Meaning meaning : type.constructors) {
      if (meaning instanceof SourceFunction function
          && !function.isDeleted
          && (function.special == SourceFunction.Special.COPY_CONSTRUCTOR
              || function.special == SourceFunction.Special.MOVE_CONSTRUCTOR)) {
        return true;
      }
    }
    return !type.declaredSpecials.contains(SourceFunction.Special.COPY_CONSTRUCTOR)
        && !declaresMove(type);
  }

  private static boolean declaresMove(SourceClass type) {
    return type.declaredSpecials.contains(SourceFunction.Special.MOVE_CONSTRUCTOR)
        || type.declaredSpecials.contains(SourceFunction.Special.MOVE_ASSIGNMENT);
  }

  /** All of a class's own constructors. */
  public List<Meaning> constructors(SourceClass type) {
    if (type.hasImplicitConstructors) return type.constructors;
    type.hasImplicitConstructors = true;
    if (!type.hasDeclaredConstructor) {
      type.constructors.add(
          implicit(type, Function.Kind.CONSTRUCTOR, type.name, Primitive.VOID, List.of()));
    }
    declareCopyAndMove(type, SourceFunction.Special.COPY_CONSTRUCTOR, type.constructors::add);
    return type.constructors;
  }

  public void declareAssignments(SourceClass type) {
    declareCopyAndMove(
        type,
        SourceFunction.Special.COPY_ASSIGNMENT,
        function -> type.scope().add(function.name, function));
  }

  private void declareCopyAndMove(
      SourceClass type, SourceFunction.Special copy, Consumer<SourceFunction> declare) {
    boolean constructs = copy == SourceFunction.Special.COPY_CONSTRUCTOR;
    Function.Kind kind = constructs ? Function.Kind.CONSTRUCTOR : Function.Kind.METHOD;
    String name = constructs ? type.name : "operator=";
    Type result = constructs ? Primitive.VOID : new ReferenceType(type, false);
    if (!type.declaredSpecials.contains(copy)) {
      SourceFunction function =
          implicit(
              type,
              kind,
              name,
              result,
              List.of(
                  new ReferenceType(
                      copiesConst(type, copy) ? type.qualified(Qualifier.CONST) : type, false)));
      function.isDeleted = declaresMove(type);
      declare.accept(function);
    }
    if (type.declaredSpecials.isEmpty()) {
      declare.accept(implicit(type, kind, name, result, List.of(new ReferenceType(type, true))));
    }
  }

  /**
   * Whether the class, or each part that its implicit member would copy, can be copied from a
   * constant.
   */
  private static boolean copiesConst(SourceClass type, SourceFunction.Special copy) {
    if (type.isPlain) return true;
    if (type.declaredSpecials.contains(copy)) return type.constCopies.contains(copy);
    for (ClassType.Base base : type.bases) {
      if (!copiesConst((SourceClass) base.type(), copy)) return false;
    }
    for (Field field : type.fields) {
      if (field.type.innermostElement().unqualified() instanceof SourceClass part
          && !copiesConst(part, copy)) {
        return false;
      }
    }
    return true;
  }

  public SourceFunction destructor(SourceClass type) {
    if (type.declaredDestructor == null) {
      type.declaredDestructor =
          implicit(type, Function.Kind.DESTRUCTOR, "~" + type.name, Primitive.VOID, List.of());
    }
    return type.declaredDestructor;
  }

  private SourceFunction implicit(
      SourceClass type, Function.Kind kind, String name, Type result, List<Type> parameters) {
    SourceFunction function = generated(type, kind, name, new FunctionType(result, parameters));
    function.special = classify(function);
    makeDefaulted(function);
    return function;
  }

  /** A member function that has no declaration in the source. */
  public SourceFunction generated(
      SourceClass owner, Function.Kind kind, String name, FunctionType type) {
    SourceFunction function =
        new SourceFunction(sema, kind, name, owner, owner.scope(), owner.span, type);
    function.target = Function.Target.HOST_DEVICE;
    function.isConstexpr = true;
    function.linkage =
        Written.isLocal(owner) || owner.isInUnnamedNamespace() ? Linkage.INTERNAL : Linkage.INLINE;
    return function;
  }

  public static List<Variable> parametersOf(Function function) {
    List<Variable> parameters = new ArrayList<>();
    for (Type type : function.type.parameters()) {
      parameters.add(new Variable("", function, function.span, type, Variable.Storage.PARAMETER));
    }
    return parameters;
  }

  /** Parameters as the arguments of a call that passes them on. */
  public static List<Typed> forwarded(List<Variable> parameters, Span span) {
    List<Typed> arguments = new ArrayList<>();
    for (Variable parameter : parameters) {
      Typed value = Trees.reference(parameter, span);
      arguments.add(
          parameter.type instanceof ReferenceType reference && !reference.isRvalue()
              ? value
              : Trees.moved(value));
    }
    return arguments;
  }

  /** The constructor through which {@code type} inherits one of a base. */
  SourceFunction inherited(SourceClass type, SourceFunction original) {
    SourceFunction known = type.inheritedConstructors.get(original);
    if (known != null) return known;
    SourceFunction function = generated(type, Function.Kind.CONSTRUCTOR, type.name, original.type);
    function.declarations.addAll(original.declarations);
    function.isConsteval = original.isConsteval;
    function.synthesizer = () -> within(type).defineInherited(function, original);
    type.inheritedConstructors.put(original, function);
    return function;
  }

  private FunctionBody defineInherited(SourceFunction function, SourceFunction original) {
    SourceClass type = (SourceClass) function.owner();
    List<Variable> parameters = parametersOf(function);
    MemberInitializers initializers = new MemberInitializers(sema, type, type.span);
    if (original.type.variadic()) {
      throw Problem.UNSUPPORTED.at(
          type.span, "inheriting a constructor with C's variable arguments");
    }
    List<Typed> arguments = new ArrayList<>();
    for (Variable parameter : parameters) {
      Typed value = Trees.reference(parameter, type.span);
      arguments.add(
          parameter.type.isReference() || parameter.type.isClass() ? value : Trees.load(value));
    }
    // A virtual base on the way gets the arguments from the complete object.
    for (ClassType base : MemberInitializers.basesToConstruct(type)) {
      if (!inheritsConstructors(type, base)
          || (base != original.parent
              && !inheritsConstructors((SourceClass) base, original.owner()))) {
        continue;
      }
      SourceFunction target =
          base == original.parent ? original : inherited((SourceClass) base, original);
      initializers.setBase(base, new Typed.Construct(type.span, base, target, arguments, false));
    }
    return initializers.body(parameters, Trees.emptyBlock(type.span));
  }

  private static boolean inheritsConstructors(SourceClass type, ClassType from) {
    for (SourceClass base : type.inheritsConstructorsFrom) {
      if (base == from || inheritsConstructors(base, from)) return true;
    }
    return false;
  }

  /** What a class's generated members do is tried, with the access of the class itself. */
  private SpecialMembers within(SourceClass type) {
    return sema.viewedFrom(type.scope().trial()).specialMembers;
  }

  public FunctionBody synthesize(SourceFunction function) {
    if (function.special == SourceFunction.Special.NONE) {
      return sema.extensions().defineComparison(function);
    }
    return within((SourceClass) function.owner()).define(function);
  }

  private FunctionBody define(SourceFunction function) {
    SourceClass type = (SourceClass) function.owner();
    Span span = function.span;
    sema.classes.requireComplete(type, span);
    List<Variable> parameters = parametersOf(function);
    if (function.special == SourceFunction.Special.DESTRUCTOR) {
      for (ClassType.Base base : type.bases) sema.invocations.checkDestructible(base.type(), span);
      for (Field field : type.fields) {
        sema.invocations.checkDestructible(field.type, field.span);
        if (type.isUnion && !type.name.isEmpty() && field.type.destructor() != null) {
          throw Problem.UNION_MEMBER.at(field.span, field.name);
        }
      }
      return new FunctionBody(parameters, List.of(), List.of(), Trees.emptyBlock(span));
    }
    MemberInitializers initializers = new MemberInitializers(sema, type, span);
    if (function.special == SourceFunction.Special.DEFAULT_CONSTRUCTOR) {
      for (Field field : type.isUnion ? List.<Field>of() : type.fields) {
        if (field.type.isConst()
            && field.type.innermostElement().isScalar()
            && !type.defaultInitializers.containsKey(field)
            && !field.isPadding()) {
          throw Problem.NEEDS_INITIALIZER.at(field.span, field.name, field.type);
        }
      }
      return initializers.body(parameters, Trees.emptyBlock(span));
    }
    Typed source = forwarded(parameters, span).getFirst();
    if (function.kind == Function.Kind.METHOD) {
      return new FunctionBody(parameters, List.of(), List.of(), assignment(type, source, span));
    }
    if (type.isUnion) {
      for (Field field : type.fields) {
        if (field.type.innermostElement().isClass()
            && !Trees.isLoad(
                sema.initialization.memberwise(field.type, Trees.member(source, field, span)))) {
          throw Problem.UNION_MEMBER.at(field.span, field.name);
        }
      }
      return new FunctionBody(
          parameters,
          List.of(),
          List.of(),
          new Statement.Block(span, List.of(assignBytes(type, source, span))));
    }
    for (ClassType base : MemberInitializers.basesToConstruct(type)) {
      initializers.setBase(
          base,
          sema.initialization.direct(base, List.of(sema.classes.toOwnBase(source, base)), span));
    }
    for (Field field : type.fields) {
      if (field.isPadding()) continue;
      Typed value = Trees.member(source, field, span);
      initializers.setField(
          List.of(field),
          field.type.isReference() ? value : sema.initialization.memberwise(field.type, value));
    }
    return initializers.body(parameters, Trees.emptyBlock(span));
  }

  private static Statement assignBytes(SourceClass type, Typed source, Span span) {
    return new Statement.Evaluate(
        span, new Typed.Assign(span, type, Trees.self(type, span), Trees.load(source)));
  }

  private Statement.Block assignment(SourceClass type, Typed source, Span span) {
    Typed self = Trees.self(type, span);
    List<Statement> steps = new ArrayList<>();
    if (type.isUnion) steps.add(assignBytes(type, source, span));
    for (ClassType.Base base : type.bases) {
      assign(
          sema.classes.toOwnBase(self, base.type()),
          sema.classes.toOwnBase(source, base.type()),
          steps);
    }
    for (Field field : type.isUnion ? List.<Field>of() : type.fields) {
      if (field.type.isReference()) throw Problem.NOT_ASSIGNABLE.at(field.span);
      if (!field.isPadding()) {
        assign(Trees.member(self, field, span), Trees.member(source, field, span), steps);
      }
    }
    steps.add(new Statement.Return(span, self));
    return new Statement.Block(span, steps);
  }

  private void assign(Typed target, Typed source, List<Statement> steps) {
    Span span = target.span();
    if (!(target.type() instanceof ArrayType array)) {
      Operand step = sema.extensions().assignment(target, source);
      // A base's own operator is meant, even if the class overrides it.
      if (step instanceof Typed.Call call) step = call.withoutDispatch();
      steps.add(new Statement.Evaluate(span, sema.values.discard(step)));
      return;
    }
    for (long i = 0; i < array.length(); i++) {
      assign(Trees.element(target, i), Trees.element(source, i), steps);
      if (i == 0 && Trees.isByteCopy(steps.getLast())) {
        steps.set(
            steps.size() - 1,
            new Statement.Evaluate(
                span, new Typed.Assign(span, array, target, Trees.load(source))));
        return;
      }
    }
  }
}
