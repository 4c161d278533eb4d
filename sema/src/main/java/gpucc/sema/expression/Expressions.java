package gpucc.sema.expression;

import gpucc.frontend.ast.BuiltinType;
import gpucc.frontend.ast.Expr;
import gpucc.frontend.source.Span;
import gpucc.sema.builtin.Builtins;
import gpucc.sema.lookup.Lookup;
import gpucc.sema.model.ArrayType;
import gpucc.sema.model.Meaning;
import gpucc.sema.model.Primitive;
import gpucc.sema.model.Qualifier;
import gpucc.sema.model.TemplateArg;
import gpucc.sema.scope.Dependent;
import gpucc.sema.scope.FunctionContext;
import gpucc.sema.scope.Meanings;
import gpucc.sema.scope.Packs;
import gpucc.sema.scope.Problem;
import gpucc.sema.scope.Scope;
import gpucc.sema.scope.SemanticError;
import gpucc.sema.scope.Trees;
import gpucc.sema.scope.Untyped;
import gpucc.sema.template.TypeResolver;
import gpucc.sema.tree.CastKind;
import gpucc.sema.tree.Operand;
import gpucc.sema.tree.Typed;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The entry for expressions: it dispatches on their syntax and holds the simplest kinds. */
public final class Expressions {
  private final ExpressionContext sema;

  Expressions(ExpressionContext sema) {
    this.sema = sema;
  }

  public Typed analyse(Expr syntax, Scope scope) {
    return Untyped.typed(operand(syntax, scope));
  }

  /** Analyses a list of expressions, expanding its packs. */
  public List<Operand> operands(List<Expr> syntax, Scope scope) {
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

  public Operand operand(Expr syntax, Scope scope) {
    return sema.viewedFrom(scope).expressions.dispatch(syntax, scope);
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
      case Expr.Doubtful doubtful -> settle(doubtful, scope);
      case Expr.Requires it -> Trees.bool(span, sema.constraints.holds(it, scope));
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
      case Expr.StatementExpr statements -> sema.reader().statements(statements, scope);
      case Expr.PackExpansion _ -> throw Problem.MISPLACED_EXPANSION.at(span);
      case Expr.Launch launch -> ChildLaunches.analyse(sema, launch, scope);
      case Expr.Suspension it -> throw Problem.COROUTINES.at(span, it.keyword());
      case Expr.Throw _ -> {
        requireConstexpr(scope, span, "throw");
        yield new Typed.BuiltinCall(span, Primitive.VOID, Builtins.THROW, List.of());
      }
    };
  }

  /** Takes the parser's reading, unless its error comes from a guess that the names disprove. */
  private Operand settle(Expr.Doubtful syntax, Scope scope) {
    try {
      return operand(syntax.reading(), scope);
    } catch (SemanticError error) {
      for (Expr.Doubt doubt : syntax.doubts()) {
        Expr other = isWrong(doubt, scope) ? syntax.reader().without(doubt) : null;
        if (other != null) return operand(other, scope);
      }
      throw error;
    }
  }

  private boolean isWrong(Expr.Doubt doubt, Scope scope) {
    try {
      Operand meaning = operand(doubt.name(), scope.unevaluated());
      return switch (doubt.guess()) {
        case TYPE -> !(meaning instanceof Untyped.TypeName);
        case VALUE -> meaning instanceof Untyped.TypeName;
        case TEMPLATE -> meaning instanceof Typed;
      };
    } catch (SemanticError unknown) {
      return false;
    }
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

  /**
   * A constexpr function may mention exceptions, since it may only run while compiling. In the
   * library, a throw traps.
   */
  public static void requireConstexpr(Scope scope, Span span, String keyword) {
    FunctionContext context = scope.function;
    if (!span.isBundled() && (context == null || !context.function.isConstexpr)) {
      throw Problem.EXCEPTIONS.at(span, keyword);
    }
  }
}
