package gpucc.sema.expression;

import gpucc.frontend.ast.Access;
import gpucc.frontend.ast.BinaryOperator;
import gpucc.frontend.ast.Expr;
import gpucc.frontend.ast.Name;
import gpucc.frontend.ast.TemplateArgument;
import gpucc.frontend.ast.TypeExpr;
import gpucc.frontend.source.Span;
import gpucc.sema.abi.Layouts;
import gpucc.sema.lookup.Lookup;
import gpucc.sema.model.ArrayType;
import gpucc.sema.model.ClassType;
import gpucc.sema.model.EnumType;
import gpucc.sema.model.Field;
import gpucc.sema.model.Function;
import gpucc.sema.model.FunctionType;
import gpucc.sema.model.Meaning;
import gpucc.sema.model.Primitive;
import gpucc.sema.model.ReferenceType;
import gpucc.sema.model.TemplateArg;
import gpucc.sema.model.Type;
import gpucc.sema.model.VectorType;
import gpucc.sema.scope.Classes;
import gpucc.sema.scope.Dependent;
import gpucc.sema.scope.Meanings;
import gpucc.sema.scope.Patterns;
import gpucc.sema.scope.Problem;
import gpucc.sema.scope.Scope;
import gpucc.sema.scope.SemanticError;
import gpucc.sema.scope.SourceClass;
import gpucc.sema.scope.SourceFunction;
import gpucc.sema.scope.TreeWalker;
import gpucc.sema.scope.Trees;
import gpucc.sema.scope.Untyped;
import gpucc.sema.scope.WrittenArgument;
import gpucc.sema.tree.CastKind;
import gpucc.sema.tree.Operand;
import gpucc.sema.tree.Typed;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Questions about types: {@code sizeof} and its kin, and the builtins behind {@code <type_traits>}.
 */
public final class Traits {
  private static final String KNOWN =
      """
       __has_trivial_constructor __has_trivial_destructor __has_virtual_destructor \
      __is_abstract __is_aggregate __is_assignable __is_base_of __is_class __is_constructible \
      __is_convertible __is_convertible_to __is_destructible __is_empty __is_enum __is_final \
      __is_function __is_nothrow_assignable __is_nothrow_constructible \
      __is_nothrow_convertible __is_nothrow_destructible __is_pod __is_polymorphic __is_same \
      __is_same_as __is_scoped_enum __is_standard_layout __is_trivial \
      __is_trivially_assignable __is_trivially_constructible __is_trivially_copyable \
      __is_trivially_destructible __is_union __builtin_bit_cast __builtin_convertvector \
      __builtin_offsetof __underlying_type \
      """;

  private final ExpressionContext sema;

  Traits(ExpressionContext sema) {
    this.sema = sema;
  }

  public static boolean isKnown(String name) {
    return KNOWN.contains(" " + name + " ");
  }

  Typed query(Expr.TypeQuery syntax, Scope scope) {
    Span span = syntax.span();
    if (syntax.query() == Expr.Query.TYPEID) throw Problem.RUN_TIME_TYPES.at(span, "typeid");
    WrittenArgument operand = sema.templateArguments.analyseOne(syntax.operand(), scope);
    Typed value =
        operand instanceof WrittenArgument.Expression(_, Operand written)
            ? sema.addresses.resolve(written)
            : null;
    if (syntax.query() == Expr.Query.NOEXCEPT) {
      return Trees.bool(
          span,
          value == null
              ? typeOf(operand).isVoid()
              : sema.exceptions.isNothrow(sema.values.discard(value)));
    }
    Type type = (value != null ? value.type() : typeOf(operand)).nonReference();
    boolean isSize = syntax.query() == Expr.Query.SIZEOF;
    if (type instanceof FunctionType) throw Problem.INCOMPLETE_TYPE.at(span, type);
    sema.classes.requireDefinedBefore(type, scope, span);
    sema.classes.requireComplete(isSize ? type : type.innermostElement(), span);
    if (isSize) return Trees.integer(span, Primitive.SIZE, Layouts.sizeOf(type));
    int ofTypedef =
        syntax.operand() instanceof TypeExpr named && value == null
            ? sema.attributes.typedefAlignment(named, scope)
            : 0;
    return Trees.integer(span, Primitive.SIZE, ofTypedef != 0 ? ofTypedef : alignment(value, type));
  }

  /** GNU's {@code __alignof__} of a variable or field is what it was declared with. */
  private static int alignment(@Nullable Typed value, Type type) {
    if (value instanceof Typed.VariableRef reference) {
      return Math.max(reference.variable().alignment, Layouts.alignOf(type));
    }
    if (!(value instanceof Typed.Member(_, _, _, _, Field field))) return Layouts.alignOf(type);
    int own =
        Math.max(
            field.alignment, field.isPacked || field.owner.isPacked ? 1 : Layouts.alignOf(type));
    return field.owner.maxFieldAlignment == 0 ? own : Math.min(own, field.owner.maxFieldAlignment);
  }

  private static Type typeOf(WrittenArgument written) {
    if (written instanceof WrittenArgument.Known(_, TemplateArg known)) {
      if (Patterns.isDependent(known)) throw new Dependent();
      if (known instanceof TemplateArg.OfType(Type type)) return type;
    }
    throw Problem.TEMPLATE_ARGUMENT_KIND.at(written.span(), "a type");
  }

  private List<Type> typesOf(List<? extends TemplateArgument> syntax, Scope scope) {
    List<Type> types = new ArrayList<>();
    for (WrittenArgument written : sema.templateArguments.analyse(syntax, scope)) {
      types.add(typeOf(written));
    }
    return types;
  }

  public Type type(TypeExpr.Trait syntax, Scope scope) {
    List<Type> types = typesOf(syntax.arguments(), scope);
    if (!syntax.name().equals("__underlying_type") || types.size() != 1) {
      throw Problem.UNSUPPORTED.at(syntax.span(), syntax.name());
    }
    if (types.getFirst().unqualified() instanceof EnumType enumeration) {
      return enumeration.underlying;
    }
    throw Problem.INVALID_TYPE.at(syntax.span(), "the underlying type of", types.getFirst());
  }

  Typed expression(Expr.Trait syntax, Scope scope) {
    Span span = syntax.span();
    List<TemplateArgument> arguments = syntax.arguments();
    if (syntax.name().equals("vec_step") && arguments.size() == 1) {
      WrittenArgument operand = sema.templateArguments.analyseOne(arguments.getFirst(), scope);
      Type type =
          operand instanceof WrittenArgument.Expression(_, Operand value)
              ? Untyped.typed(value).type()
              : typeOf(operand);
      return Trees.integer(
          span,
          Primitive.INT,
          type.unqualified() instanceof VectorType vector
              ? Layouts.sizeOf(vector) / vector.element().bytes()
              : 1);
    }
    if (syntax.name().startsWith("__builtin_")
        && !syntax.name().equals("__builtin_types_compatible_p")) {
      boolean typeFirst =
          syntax.name().equals("__builtin_bit_cast") || syntax.name().equals("__builtin_offsetof");
      if (arguments.size() != 2 || !(arguments.get(typeFirst ? 1 : 0) instanceof Expr operand)) {
        throw Problem.BUILTIN_ARGUMENTS.at(span, syntax.name());
      }
      Type type =
          typeOf(sema.templateArguments.analyseOne(arguments.get(typeFirst ? 0 : 1), scope))
              .unqualified();
      return switch (syntax.name()) {
        case "__builtin_offsetof" ->
            Trees.integer(span, Primitive.SIZE, offset(type, operand, scope).bytes());
        case "__builtin_bit_cast", "__builtin_astype" ->
            bitCast(type, sema.expressions.analyse(operand, scope), span);
        case "__builtin_convertvector" ->
            sema.vectors.convertElements(
                sema.values.rvalue(sema.expressions.analyse(operand, scope)), type);
        default -> throw Problem.UNSUPPORTED.at(span, syntax.name());
      };
    }
    List<Type> types = typesOf(arguments, scope);
    if (types.isEmpty()) throw Problem.BUILTIN_ARGUMENTS.at(span, syntax.name());
    return Trees.bool(
        span, holds(syntax.name(), types.getFirst(), types.subList(1, types.size()), span));
  }

  Typed bitCast(Type type, Typed value, Span span) {
    sema.classes.requireComplete(type, span);
    sema.classes.requireComplete(value.type(), span);
    if (Layouts.sizeOf(type) != Layouts.sizeOf(value.type())) {
      throw Problem.INVALID_CAST.at(span, value.type(), type);
    }
    return Trees.cast(CastKind.BIT_CAST, type, value.isGlvalue() ? Trees.load(value) : value);
  }

  private record Offset(Type type, long bytes) {}

  private Offset offset(Type root, Expr designator, Scope scope) {
    Span span = designator.span();
    if (designator instanceof Expr.Subscript(_, Expr base, Expr index)
        && offset(root, base, scope) instanceof Offset(ArrayType array, long start)) {
      return new Offset(
          array.element(),
          start
              + sema.constants.integer(index, scope, "a subscript in 'offsetof'")
                  * Layouts.sizeOf(array.element()));
    }
    Offset outer =
        designator instanceof Expr.Member member
            ? offset(root, member.object(), scope)
            : new Offset(root, 0);
    Name name =
        designator instanceof Expr.Member member
            ? member.member()
            : designator instanceof Expr.Id id ? id.name() : null;
    if (name == null || !(outer.type().unqualified() instanceof SourceClass owner)) {
      throw Problem.NOT_A_CLASS.at(span, outer.type());
    }
    sema.classes.requireComplete(owner, span);
    List<Field> path =
        Meanings.fieldPath(
            sema.lookup.require(owner, name.last(), scope, Lookup.Want.ANY).getFirst());
    if (path == null || path.getLast().isBitField()) throw Problem.NO_ADDRESS.at(span);
    long bytes =
        outer.bytes()
            + (owner == path.getFirst().owner
                ? 0
                : Layouts.offsetAlong(sema.classes.path(owner, path.getFirst().owner, span)));
    for (Field field : path) bytes += Layouts.of(field.owner).offsetOf(field);
    return new Offset(path.getLast().type, bytes);
  }

  private boolean holds(String trait, Type type, List<Type> others, Span span) {
    Type bare = type.unqualified();
    Type second = others.isEmpty() ? type : others.getFirst();
    return switch (trait) {
      case "__is_same", "__is_same_as" -> type.equals(second);
      case "__builtin_types_compatible_p" -> bare.equals(second.unqualified());
      case "__is_class" -> bare instanceof ClassType record && !record.isUnion;
      case "__is_union" -> bare instanceof ClassType record && record.isUnion;
      case "__is_enum" -> bare instanceof EnumType;
      case "__is_scoped_enum" -> bare instanceof EnumType enumeration && enumeration.isScoped;
      case "__is_function" -> type instanceof FunctionType;
      case "__is_base_of" ->
          bare instanceof ClassType record
              && !record.isUnion
              && second.isClass()
              && (bare == second.unqualified()
                  || sema.classes.distance(complete(second, span), type) >= 0);
      case "__is_empty" ->
          complete(type, span) instanceof ClassType record
              && !record.isUnion
              && Layouts.of(record).isEmpty();
      case "__is_polymorphic" ->
          complete(type, span) instanceof ClassType record && record.isPolymorphic;
      case "__is_abstract" ->
          complete(type, span) instanceof ClassType record && Classes.isAbstract(record);
      case "__is_final" -> complete(type, span) instanceof ClassType record && record.isFinal;
      case "__is_aggregate" ->
          type instanceof ArrayType
              || (complete(type, span) instanceof SourceClass record && record.isAggregate);
      case "__has_virtual_destructor" ->
          complete(type, span).destructor() instanceof SourceFunction destructor
              && destructor.isVirtual;
      case "__is_trivially_copyable" -> isTriviallyCopyable(type, span);
      case "__is_trivial" ->
          isTriviallyCopyable(type, span)
              && holds("__is_trivially_constructible", type, List.of(), span);
      case "__has_trivial_constructor" ->
          holds("__is_trivially_constructible", type, List.of(), span);
      case "__is_standard_layout" -> isStandardLayout(complete(type.innermostElement(), span));
      case "__is_pod" ->
          holds("__is_trivial", type, others, span)
              && holds("__is_standard_layout", type, others, span);
      case "__is_destructible", "__is_nothrow_destructible" ->
          isObject(type)
              && (type.isReference()
                  || qualifies(
                      trait,
                      trial ->
                          trial.invocations.destroy(
                              declared(type.innermostElement(), span), false, span)));
      case "__is_trivially_destructible", "__has_trivial_destructor" ->
          isObject(type) && complete(type.innermostElement(), span).destructor() == null;
      case "__is_constructible", "__is_trivially_constructible", "__is_nothrow_constructible" ->
          isObject(type)
              && qualifies(trait, trial -> trial.traits.construction(type, others, span));
      case "__is_assignable", "__is_trivially_assignable", "__is_nothrow_assignable" ->
          qualifies(
              trait,
              trial ->
                  Untyped.typed(
                      trial.operators.binary(
                          BinaryOperator.ASSIGN,
                          declared(type, span),
                          declared(second, span),
                          sema.global.unevaluated(),
                          span)));
      case "__is_convertible", "__is_convertible_to", "__is_nothrow_convertible" ->
          second.isVoid()
              ? type.isVoid()
              : !(second instanceof ArrayType || second instanceof FunctionType)
                  && qualifies(
                      trait, trial -> trial.initialization.copy(second, declared(type, span)));
      default -> throw Problem.UNSUPPORTED.at(span, trait);
    };
  }

  private Type complete(Type type, Span span) {
    if (type.isClass()) sema.classes.requireComplete(type, span);
    return type.unqualified();
  }

  private static boolean isObject(Type type) {
    return !type.isVoid()
        && !(type instanceof FunctionType)
        && !(type instanceof ArrayType array && array.length() < 0);
  }

  /** What {@code std::declval} gives. */
  private static Typed declared(Type type, Span span) {
    if (type.isVoid()) throw Problem.INCOMPLETE_TYPE.at(span, type);
    return Trees.imagined(ReferenceType.to(type, true), span);
  }

  private Typed construction(Type type, List<Type> arguments, Span span) {
    List<Typed> values = new ArrayList<>();
    for (Type argument : arguments) values.add(declared(argument, span));
    if (type.isReference()) return sema.initialization.direct(type, values, span);
    sema.classes.requireConcrete(type, span);
    sema.invocations.checkDestructible(type, span);
    return sema.values.discard(sema.initialization.direct(type, values, span));
  }

  private interface Operation {
    Typed tryIn(ExpressionContext trial);
  }

  /** Whether an operation is valid, and trivial or free of exceptions if the trait asks that. */
  private boolean qualifies(String trait, Operation operation) {
    Typed result;
    try {
      result = operation.tryIn(sema.viewedFrom(sema.global.trial()));
    } catch (SemanticError invalid) {
      invalid.rethrowIfHard();
      return false;
    }
    for (Function function : TreeWalker.callees(result)) {
      if (function.isDeleted || trait.contains("trivially")) return false;
    }
    return !trait.contains("nothrow") || sema.exceptions.isNothrow(result);
  }

  private boolean isTriviallyCopyable(Type type, Span span) {
    Type element = complete(type.innermostElement(), span);
    if (!(element instanceof SourceClass record)) {
      return element.isScalar() || element instanceof VectorType;
    }
    if (record.isPlain) return true;
    for (Meaning meaning :
        Lookup.union(
            sema.specialMembers.constructors(record),
            record.scope().find("operator=", Scope.EVERYWHERE))) {
      if (meaning instanceof SourceFunction function
          && function.parent == record
          && function.special != SourceFunction.Special.NONE
          && function.special != SourceFunction.Special.DEFAULT_CONSTRUCTOR
          && !function.isUnusable()
          && !function.isTrivial()) {
        return false;
      }
    }
    return record.destructor() == null;
  }

  private static boolean isStandardLayout(Type type) {
    if (!(type instanceof SourceClass record)) return type.isScalar() || type instanceof VectorType;
    int holders = record.fields.isEmpty() ? 0 : 1;
    for (ClassType.Base base : record.bases) {
      if (!isStandardLayout(base.type())) return false;
      if (!record.fields.isEmpty()
          && record.fields.getFirst().type.innermostElement().unqualified().equals(base.type())) {
        return false;
      }
      if (!Layouts.of(base.type()).isEmpty()) holders++;
    }
    Set<Access> accesses = new HashSet<>();
    for (Field field : record.fields) {
      if (!isStandardLayout(field.type.innermostElement().unqualified())) return false;
      accesses.add(record.accessAt(Scope.position(field.span)));
    }
    return holders <= 1 && accesses.size() <= 1 && !record.isPolymorphic && !record.hasVirtualBases;
  }
}
