package gpucc.sema.template;

import gpucc.frontend.ast.Expr;
import gpucc.frontend.ast.Initializer;
import gpucc.frontend.ast.Name;
import gpucc.frontend.ast.TemplateArgument;
import gpucc.frontend.ast.TypeExpr;
import gpucc.frontend.ast.UnaryOperator;
import gpucc.frontend.source.Span;
import gpucc.sema.abi.Operators;
import gpucc.sema.lookup.Lookup;
import gpucc.sema.model.DependentType;
import gpucc.sema.model.Enumerator;
import gpucc.sema.model.Meaning;
import gpucc.sema.model.Namespace;
import gpucc.sema.model.Primitive;
import gpucc.sema.model.Qualifier;
import gpucc.sema.model.ReferenceType;
import gpucc.sema.model.Template;
import gpucc.sema.model.TemplateArg;
import gpucc.sema.model.Term;
import gpucc.sema.model.Type;
import gpucc.sema.model.Variable;
import gpucc.sema.scope.Dependent;
import gpucc.sema.scope.Packs;
import gpucc.sema.scope.Scope;
import gpucc.sema.scope.SemanticError;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes the trees of expressions that depend on template parameters. */
public final class Terms {
  private final TemplateContext sema;

  Terms(TemplateContext sema) {
    this.sema = sema;
  }

  /** A type that its pattern cannot tell. */
  DependentType opaque(TypeExpr syntax, Scope scope) {
    if (!(syntax instanceof TypeExpr.Decltype(_, Expr operand, boolean isTypeof)) || isTypeof) {
      return new DependentType.Opaque(spelled(syntax.span(), scope));
    }
    return decltype(operand, scope);
  }

  DependentType decltype(Expr operand, Scope scope) {
    boolean isName = operand instanceof Expr.Id || operand instanceof Expr.Member;
    return new DependentType.Opaque(
        open(isName ? "Dt" : "DT", "decltype", List.of(of(operand, scope))));
  }

  public Term spelled(Span span, Scope scope) {
    return new Term.Spelled(sema.unit.textOf(span, scope));
  }

  Term of(TemplateArgument syntax, Scope scope) {
    try {
      return syntax instanceof TypeExpr type ? type(type, scope) : build((Expr) syntax, scope);
    } catch (SemanticError | Dependent unknown) {
      return spelled(syntax.span(), scope);
    }
  }

  private Term build(Expr syntax, Scope scope) {
    return switch (syntax) {
      case Expr.Paren it -> of(it.inner(), scope);
      case Expr.Doubtful it -> of(it.reading(), scope);
      case Expr.Id it -> name(it.name(), scope);
      case Expr.IntegerLiteral it -> constant(TypeResolver.primitive(it.type()), it.value());
      case Expr.BoolLiteral it -> constant(Primitive.BOOL, it.value() ? 1 : 0);
      case Expr.NullLiteral _ -> constant(Primitive.NULLPTR, 0);
      case Expr.FloatLiteral it ->
          constant(TypeResolver.primitive(it.type()), Double.doubleToLongBits(it.value()));
      case Expr.This _ -> closed("fpT", "this");
      case Expr.Unary it -> {
        String symbol = it.operator().symbol();
        boolean isPrefix =
            it.operator() == UnaryOperator.PRE_INCREMENT
                || it.operator() == UnaryOperator.PRE_DECREMENT;
        yield closed(code(symbol, true) + (isPrefix ? "_" : ""), symbol, of(it.operand(), scope));
      }
      case Expr.Binary it -> {
        String symbol = it.operator().symbol();
        yield closed(code(symbol, false), symbol, of(it.left(), scope), of(it.right(), scope));
      }
      case Expr.Conditional(_, Expr test, Expr first, Expr second) when first != null ->
          closed("qu", "?:", of(test, scope), of(first, scope), of(second, scope));
      case Expr.Subscript it -> closed("ix", "[]", of(it.base(), scope), of(it.index(), scope));
      case Expr.Member it when !it.member().isQualified() ->
          closed(
              it.isArrow() ? "pt" : "dt",
              it.isArrow() ? "->" : ".",
              of(it.object(), scope),
              unresolved(null, it.member().last(), scope));
      case Expr.Call it -> open("cl", "call", with(of(it.callee(), scope), it.arguments(), scope));
      case Expr.InitList it -> open("il", "", all(it.elements(), scope));
      case Expr.Construct it -> construction(it, scope);
      case Expr.Cast it -> {
        String code =
            switch (it.kind()) {
              case C_STYLE -> "cv";
              case STATIC -> "sc";
              case DYNAMIC -> "dc";
              case CONST -> "cc";
              case REINTERPRET -> "rc";
            };
        yield closed(code, "cast", type(it.type(), scope), of(it.operand(), scope));
      }
      case Expr.TypeQuery it -> query(it, scope);
      case Expr.SizeofPack it -> packSize(it, scope);
      case Expr.Fold it -> fold(it, scope);
      case Expr.Trait it ->
          open("u" + it.name().length() + it.name(), it.name(), all(it.arguments(), scope));
      default -> spelled(syntax.span(), scope);
    };
  }

  private Term type(TypeExpr syntax, Scope scope) {
    return new Term.Argument(new TemplateArg.OfType(sema.types.pattern(syntax, scope)));
  }

  private static Term constant(Type type, long value) {
    return new Term.Argument(new TemplateArg.Value(type, value));
  }

  private static String code(String symbol, boolean isUnary) {
    return Objects.requireNonNull(Operators.code(symbol, isUnary));
  }

  private static Term closed(String code, String spelling, Term... operands) {
    return new Term.Operation(code, spelling, List.of(operands), false);
  }

  private static Term open(String code, String spelling, List<Term> operands) {
    return new Term.Operation(code, spelling, operands, true);
  }

  private Term name(Name name, Scope scope) {
    Meaning qualifier = sema.lookup.qualifier(name, scope);
    if (qualifier instanceof TemplateArg) {
      return unresolved(qualifier, name.last(), scope);
    }
    List<Meaning> found = sema.lookup.find(qualifier, name.last(), scope, Lookup.Want.ANY);
    Meaning meaning = found.isEmpty() ? null : found.getFirst();
    Type type = meaning == null ? null : Lookup.typeOf(meaning);
    if (type != null && name.last().arguments() == null) {
      return new Term.Argument(new TemplateArg.OfType(type));
    }
    return switch (meaning) {
      case TemplateArg.Opaque(Term term) -> term;
      case TemplateArg argument -> new Term.Argument(argument);
      case Enumerator constant -> constant(constant.type, constant.value);
      case Variable it when it.storage == Variable.Storage.PARAMETER ->
          new Term.FunctionParameter(it.discriminator, it.type.qualifiers() & Qualifier.CV);
      case Variable it when qualifier == null || qualifier instanceof Namespace ->
          new Term.Argument(new TemplateArg.Address(ReferenceType.to(it.type, false), it));
      case Template it when !Lookup.isFunction(it) && it.parent instanceof Namespace home ->
          unresolved(home, name.last(), scope);
      case null, default -> unresolved(qualifier, name.last(), scope);
    };
  }

  private Term unresolved(@Nullable Meaning qualifier, Name.Part part, Scope scope) {
    if (!(part instanceof Name.Identifier)) return spelled(part.span(), scope);
    return new Term.Unresolved(qualifier, part.text(), arguments(part, scope));
  }

  @Nullable List<TemplateArg> arguments(Name.Part part, Scope scope) {
    List<TemplateArgument> written = part.arguments();
    return written == null
        ? null
        : sema.templateArguments.withoutParameters(sema.templateArguments.analyse(written, scope));
  }

  private List<Term> with(Term first, List<Expr> rest, Scope scope) {
    List<Term> terms = all(rest, scope);
    terms.addFirst(first);
    return terms;
  }

  private List<Term> all(List<? extends TemplateArgument> list, Scope scope) {
    List<Term> terms = new ArrayList<>();
    for (TemplateArgument syntax : list) {
      switch (syntax) {
        case Expr.PackExpansion it -> terms.addAll(expand(it.pattern(), scope, true));
        case TypeExpr.PackExpansion it -> terms.addAll(expand(it.pattern(), scope, true));
        default -> terms.add(of(syntax, scope));
      }
    }
    return terms;
  }

  private List<Term> expand(TemplateArgument pattern, Scope scope, boolean keepsEllipsis) {
    return Packs.expand(
        scope,
        pattern.span(),
        element -> {
          Term term = of(pattern, element);
          return keepsEllipsis && Packs.staysExpansion(element) ? closed("sp", "...", term) : term;
        });
  }

  private Term construction(Expr.Construct syntax, Scope scope) {
    Term type = type(syntax.type(), scope);
    if (syntax.initializer() instanceof Initializer.Braced(_, Expr.InitList list)) {
      return open("tl", "cast", with(type, list.elements(), scope));
    }
    List<Term> arguments = all(((Initializer.Direct) syntax.initializer()).arguments(), scope);
    return closed(
        "cv",
        "cast",
        type,
        arguments.size() == 1 ? arguments.getFirst() : open("_", "", arguments));
  }

  private Term query(Expr.TypeQuery syntax, Scope scope) {
    Term operand = of(syntax.operand(), scope);
    boolean isType = operand instanceof Term.Argument(TemplateArg.OfType _);
    return switch (syntax.query()) {
      case SIZEOF -> closed(isType ? "st" : "sz", "sizeof", operand);
      case ALIGNOF -> closed(isType ? "at" : "az", "alignof", operand);
      case NOEXCEPT -> closed("nx", "noexcept", operand);
      case TYPEID -> closed(isType ? "ti" : "te", "typeid", operand);
    };
  }

  private Term packSize(Expr.SizeofPack syntax, Scope scope) {
    Expr pack = new Expr.Id(syntax.pack().span(), syntax.pack());
    List<Term> elements = expand(pack, scope, true);
    return elements.size() == 1
            && elements.getFirst() instanceof Term.Operation(String code, _, var operands, _)
            && code.equals("sp")
        ? closed("sZ", "sizeof...", operands.getFirst())
        : open("sP", "sizeof...", elements);
  }

  /** Either side may be the one with the packs, so each is expanded. */
  private Term fold(Expr.Fold syntax, Scope scope) {
    String symbol = syntax.operator().symbol();
    List<Term> operands = new ArrayList<>();
    Expr left = syntax.left();
    Expr right = syntax.right();
    boolean foldsRight = left != null && sema.reader().mentionsPack(left, scope);
    String form = left == null ? "fl" : right == null ? "fr" : foldsRight ? "fR" : "fL";
    if (left != null) operands.addAll(expand(left, scope, false));
    if (right != null) operands.addAll(expand(right, scope, false));
    return new Term.Operation(form + code(symbol, false), "... " + symbol, operands, false);
  }
}
