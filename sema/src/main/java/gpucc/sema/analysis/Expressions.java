package gpucc.sema.analysis;

import gpucc.frontend.ast.BuiltinType;
import gpucc.frontend.ast.Expr;
import gpucc.frontend.source.Span;
import gpucc.sema.model.ArrayType;
import gpucc.sema.model.FunctionType;
import gpucc.sema.model.Meaning;
import gpucc.sema.model.Primitive;
import gpucc.sema.model.Qualifier;
import gpucc.sema.model.TemplateArg;
import gpucc.sema.model.Type;
import gpucc.sema.tree.CastKind;
import gpucc.sema.tree.Category;
import gpucc.sema.tree.Operand;
import gpucc.sema.tree.Typed;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The entry for expressions: it dispatches on their syntax and holds the simplest kinds. */
final class Expressions {
  private final Analyzer sema;

  Expressions(Analyzer sema) {
    this.sema = sema;
  }

  Typed analyse(Expr syntax, Scope scope) {
    return typed(operand(syntax, scope));
  }

  /** Insists that an operand has a type of its own. */
  Typed typed(Operand operand) {
    if (operand instanceof Typed typed) return typed;
    Span span = operand.span();
    throw switch ((Untyped) operand) {
      case Untyped.Overloads overloads -> Problem.UNRESOLVED_OVERLOAD.at(span, overloads.name());
      case Untyped.TypeName(_, Type type) -> Problem.NOT_A_VALUE.at(span, type);
      case Untyped.TemplateName(_, SourceTemplate template) ->
          Problem.MISSING_TEMPLATE_ARGUMENTS.at(span, template);
      case Untyped.Braced _, Untyped.Designated _ -> Problem.MISPLACED_LIST.at(span);
      case Untyped.BoundMember _, Untyped.Destructor _ ->
          Problem.MEMBER_NOT_CALLED.at(span, "this member function");
    };
  }

  /** Analyses a list of expressions, expanding its packs. */
  List<Operand> operands(List<Expr> syntax, Scope scope) {
    List<Operand> operands = new ArrayList<>(syntax.size());
    for (Expr expression : syntax) {
      if (expression instanceof Expr.PackExpansion(Span span, Expr pattern)) {
        operands.addAll(expand(pattern, scope, span));
      } else {
        operands.add(operand(expression, scope));
      }
    }
    return operands;
  }

  private List<Operand> expand(Expr pattern, Scope scope, Span span) {
    return Packs.expand(
        scope,
        span,
        element -> {
          Operand operand = operand(pattern, element);
          if (Packs.staysExpansion(element)) throw new Dependent();
          return operand;
        });
  }

  Operand operand(Expr syntax, Scope scope) {
    return sema.viewer == scope
        ? dispatch(syntax, scope)
        : sema.viewedFrom(scope, () -> dispatch(syntax, scope));
  }

  private Operand dispatch(Expr syntax, Scope scope) {
    Span span = syntax.span();
    return switch (syntax) {
      case Expr.Id id -> sema.names.resolve(id.name(), scope, false);
      case Expr.IntegerLiteral literal ->
          Trees.integer(
              span,
              literal.type() == BuiltinType.CHAR && sema.openCl.isC(span)
                  ? Primitive.INT
                  : TypeResolver.primitive(literal.type()),
              literal.value());
      case Expr.Binary binary -> sema.operators.binary(binary, scope);
      case Expr.Call call -> sema.calls.analyse(call, scope);
      case Expr.Member member -> sema.names.member(member, scope);
      case Expr.Subscript subscript ->
          sema.operators.subscript(
              analyse(subscript.base(), scope), operand(subscript.index(), scope), scope, span);
      case Expr.Paren paren -> operand(paren.inner(), scope);
      case Expr.Unary unary -> computed(sema.operators.unary(unary, scope), span);
      case Expr.FloatLiteral literal ->
          new Typed.FloatConstant(span, TypeResolver.primitive(literal.type()), literal.value());
      case Expr.Cast cast -> computed(Trees.detached(sema.casts.analyse(cast, scope)), span);
      case Expr.Conditional conditional -> sema.conditionals.analyse(conditional, scope);
      case Expr.BoolLiteral literal -> Trees.bool(span, literal.value());
      case Expr.NullLiteral _ -> new Typed.Zero(span, Primitive.NULLPTR);
      case Expr.StringLiteral literal ->
          string(span, literal.units(), TypeResolver.primitive(literal.elementType()));
      case Expr.This _ -> sema.names.thisPointer(scope, span);
      case Expr.Construct construct -> computed(sema.casts.construct(construct, scope), span);
      case Expr.InitList list -> new Untyped.Braced(span, operands(list.elements(), scope));
      case Expr.FieldDesignator it ->
          new Untyped.Designated(span, it.field(), 0, operand(it.value(), scope));
      case Expr.IndexDesignator it ->
          new Untyped.Designated(
              span,
              null,
              sema.constants.integer(it.index(), scope, "a designator"),
              operand(it.value(), scope));
      case Expr.TypeQuery query -> sema.traits.query(query, scope);
      case Expr.SizeofPack query -> packSize(query, scope);
      case Expr.Trait trait -> sema.traits.expression(trait, scope);
      case Expr.Fold fold -> fold(fold, scope);
      case Expr.Lambda lambda -> Closure.analyse(sema, lambda, scope);
      case Expr.New allocation -> sema.allocations.create(allocation, scope);
      case Expr.Delete deletion -> sema.allocations.delete(deletion, scope);
      case Expr.StatementExpr statements -> sema.statements.expression(statements, scope);
      case Expr.PackExpansion _ -> throw Problem.MISPLACED_EXPANSION.at(span);
      case Expr.Launch _ -> throw Problem.UNSUPPORTED.at(span, "launching a kernel");
      case Expr.Throw _ -> throw Problem.EXCEPTIONS.at(span, "throw");
    };
  }

  /**
   * Keeps {@code +0} and {@code int(0)} from passing for the literal, which is a null pointer. For
   * g++, {@code (long) 0} is one too.
   */
  private Operand computed(Operand result, Span span) {
    return result instanceof Typed.IntegerConstant constant
            && constant.type() == Primitive.INT
            && Trees.isNullConstant(constant)
            && !sema.openCl.isC(span)
        ? new Typed.IntegerConstant(span, Primitive.INT, 0)
        : result;
  }

  static Typed string(Span span, String units, Primitive element) {
    int width = element.bytes();
    StringBuilder bytes = new StringBuilder();
    for (int i = 0; i < units.length(); i++) {
      int unit = width == 4 ? units.codePointAt(i) : units.charAt(i);
      if (unit > Character.MAX_VALUE) i++;
      for (int b = 0; b < width; b++) bytes.append((char) ((unit >> (8 * b)) & 0xff));
    }
    return new Typed.StringConstant(
        span,
        new ArrayType(element.qualified(Qualifier.CONST), bytes.length() / width + 1),
        bytes.toString());
  }

  private Typed packSize(Expr.SizeofPack syntax, Scope scope) {
    List<Meaning> found =
        sema.lookup.unqualified(
            syntax.pack().text(), scope, Scope.position(syntax.span()), false, Lookup.Want.ANY);
    if (found.isEmpty()
        || !(found.getFirst() instanceof TemplateArg.Pack
            || found.getFirst() instanceof Meanings.VariablePack)) {
      throw Problem.NO_PACKS.at(syntax.span());
    }
    List<? extends Meaning> elements = Packs.elements(found.getFirst());
    for (Meaning element : elements) {
      if (Packs.isUnexpanded(element)) throw new Dependent();
    }
    return Trees.integer(syntax.span(), Primitive.SIZE, elements.size());
  }

  private Operand fold(Expr.Fold syntax, Scope scope) {
    Span span = syntax.span();
    Expr left = syntax.left();
    Expr right = syntax.right();
    Operand initial = null;
    boolean foldsLeft = left == null;
    if (left != null && right != null) {
      foldsLeft =
          !sema.names.mentionsPack(left.span(), scope)
              || (sema.names.mentionsPack(right.span(), scope) && isFreeOfPacks(left, scope));
      initial = operand(foldsLeft ? left : right, scope);
    }
    List<Operand> operands =
        new ArrayList<>(expand(Objects.requireNonNull(foldsLeft ? right : left), scope, span));
    if (initial != null) operands.add(foldsLeft ? 0 : operands.size(), initial);
    if (operands.isEmpty()) {
      return switch (syntax.operator()) {
        case LOGICAL_AND -> Trees.bool(span, true);
        case LOGICAL_OR -> Trees.bool(span, false);
        case COMMA -> nothing(span);
        default -> throw Problem.EMPTY_FOLD.at(span, syntax.operator().symbol());
      };
    }
    List<Operand> ordered = foldsLeft ? operands : operands.reversed();
    Operand result = ordered.getFirst();
    for (Operand next : ordered.subList(1, ordered.size())) {
      result =
          sema.operators.binary(
              syntax.operator(), foldsLeft ? result : next, foldsLeft ? next : result, scope, span);
    }
    return result;
  }

  /** Whether the packs that an expression mentions are all expanded inside it. */
  private boolean isFreeOfPacks(Expr syntax, Scope scope) {
    Scope outside = scope.unevaluated().child(Scope.Kind.PARAMETERS);
    outside.expansion = null;
    try {
      operand(syntax, outside);
      return true;
    } catch (SemanticError unexpanded) {
      return false;
    }
  }

  static Typed nothing(Span span) {
    return Trees.cast(CastKind.TO_VOID, Primitive.VOID, Trees.integer(span, Primitive.INT, 0));
  }

  /** The value of an expression: arrays and functions decay, and other glvalues are read. */
  Typed rvalue(Typed value) {
    Type type = value.type();
    if (type instanceof ArrayType) {
      return Trees.cast(CastKind.ARRAY_TO_POINTER, Trees.decayed(type), Trees.materialize(value));
    }
    if (type instanceof FunctionType) {
      return Trees.cast(CastKind.FUNCTION_TO_POINTER, Trees.decayed(type), value);
    }
    if (!value.isGlvalue()) return value;
    if (type.isClass()) return sema.initialization.copy(type, value);
    if (type.isVoid()) throw Problem.INCOMPLETE_TYPE.at(value.span(), type);
    if (value instanceof Typed.Conditional it) {
      return new Typed.Conditional(
          it.span(),
          type.unqualified(),
          Category.PRVALUE,
          it.condition(),
          rvalue(it.whenTrue()),
          rvalue(it.whenFalse()));
    }
    if (value instanceof Typed.Comma comma && !Trees.isAddressable(comma)) {
      Typed right = rvalue(comma.right());
      return new Typed.Comma(comma.span(), right.type(), Category.PRVALUE, comma.left(), right);
    }
    Typed constant =
        value instanceof Typed.VariableRef reference
            ? Constants.fold(reference.variable(), value.span())
            : null;
    return constant != null ? constant : Trees.load(value);
  }

  /** Converts to bool where a condition is expected. */
  Typed condition(Typed value) {
    return sema.initialization.direct(Primitive.BOOL, List.of(value), value.span());
  }

  /** The value of what must be an integer or an enumeration. */
  Typed integral(Typed expression, String what) {
    Typed value =
        rvalue(expression.type().isClass() ? sema.operators.toIntegral(expression) : expression);
    if (!value.type().isIntegerOrEnum()) {
      throw Problem.NOT_AN_INTEGER.at(value.span(), what, value.type());
    }
    return value;
  }

  /** An expression whose result is dropped. */
  Typed discard(Operand operand) {
    Typed value = sema.addresses.resolve(operand);
    if (value instanceof Typed.Conditional && !Trees.isAddressable(value)) return rvalue(value);
    if (value.isGlvalue()) {
      boolean isRead =
          value.type().isVolatile()
              && value.type().isScalar()
              && (value instanceof Typed.VariableRef
                  || value instanceof Typed.Dereference
                  || value instanceof Typed.Member);
      return isRead ? Trees.load(value) : value;
    }
    return value.type().isClassOrArray() ? Trees.materialize(value) : value;
  }

  Typed toVoid(Operand operand) {
    Typed value = discard(operand);
    return value.type().isVoid() ? value : Trees.cast(CastKind.TO_VOID, Primitive.VOID, value);
  }

  /** {@code result}, after the object through which a static member was named. */
  Typed afterEvaluating(Typed object, Typed result) {
    Typed source = object instanceof Typed.Dereference dereference ? dereference.pointer() : object;
    if (source instanceof Typed.Cast cast && Trees.isLoad(cast)) source = cast.operand();
    while (source instanceof Typed.Member member) {
      source =
          member.object() instanceof Typed.Dereference inner ? inner.pointer() : member.object();
    }
    if (source instanceof Typed.VariableRef || source instanceof Typed.This) return result;
    return new Typed.Comma(result.span(), result.type(), result.category(), toVoid(object), result);
  }
}
