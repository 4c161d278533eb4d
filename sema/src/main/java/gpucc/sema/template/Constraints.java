package gpucc.sema.template;

import gpucc.frontend.ast.BinaryOperator;
import gpucc.frontend.ast.Decl;
import gpucc.frontend.ast.Expr;
import gpucc.frontend.ast.Name;
import gpucc.frontend.ast.TemplateArgument;
import gpucc.frontend.ast.TemplateParameter;
import gpucc.frontend.ast.TypeExpr;
import gpucc.frontend.ast.TypeSyntax;
import gpucc.frontend.source.Span;
import gpucc.sema.lookup.Lookup;
import gpucc.sema.model.ClassType;
import gpucc.sema.model.Entity;
import gpucc.sema.model.Primitive;
import gpucc.sema.model.Qualifier;
import gpucc.sema.model.ReferenceType;
import gpucc.sema.model.Template;
import gpucc.sema.model.TemplateArg;
import gpucc.sema.model.Term;
import gpucc.sema.model.Type;
import gpucc.sema.model.TypePrinter;
import gpucc.sema.scope.Dependent;
import gpucc.sema.scope.Header;
import gpucc.sema.scope.Problem;
import gpucc.sema.scope.Scope;
import gpucc.sema.scope.SemanticError;
import gpucc.sema.scope.SourceFunction;
import gpucc.sema.scope.SourceTemplate;
import gpucc.sema.tree.Typed;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Whether arguments satisfy constraints, and which of two declarations is more constrained. */
public final class Constraints {
  /** A constraint with its concepts written out. */
  private sealed interface Normal {}

  /** Two are the same only if they come from one expression, with the same arguments. */
  private record Atom(int position, Term term) implements Normal {}

  private record Junction(boolean isAnd, Normal left, Normal right) implements Normal {}

  /** A constraint as written, and the scope that gives its names. */
  private record Clause(Expr syntax, Scope scope) {}

  private final TemplateContext sema;

  Constraints(TemplateContext sema) {
    this.sema = sema;
  }

  /** Fails as a substitution does, unless the arguments satisfy a template's constraints. */
  void require(Header header, List<TemplateArg> arguments, @Nullable Entity parent) {
    if (!isConstrained(header)) return;
    for (Clause clause : clausesOf(header, header.bind(arguments), parent)) require(clause);
  }

  /** The same for a function that is no template, but a member of a class that is one. */
  public void require(SourceFunction function) {
    if (function.template != null) return;
    for (Clause clause : clausesOf(function)) require(clause);
  }

  private void require(Clause clause) {
    Expr failed = unsatisfied(clause.syntax(), clause.scope());
    if (failed != null) throw Problem.UNSATISFIED.at(failed.span());
  }

  public boolean holds(Decl.Function member, Scope scope) {
    Clause clause = trailing(member, scope, scope.owner);
    return clause == null || unsatisfied(clause.syntax(), clause.scope()) == null;
  }

  /** Checks the {@code C} of {@code C auto}, given what the whole declared type has become. */
  public void requireOfAuto(TypeExpr declared, Type deduced, Scope scope) {
    if (!(TypeSyntax.leafOf(declared) instanceof TypeExpr.Auto(Span span, _, Name concept))
        || concept == null) {
      return;
    }
    Type leaf = deduced;
    for (TypeExpr at = declared; !(at instanceof TypeExpr.Auto); ) {
      switch (at) {
        case TypeExpr.Qualified it -> {
          leaf =
              leaf.withoutQualifiers()
                  .qualified(leaf.qualifiers() & ~TypeResolver.bits(it.qualifiers()));
          at = it.type();
        }
        case TypeExpr.Pointer it -> {
          leaf = leaf.pointee();
          at = it.pointee();
        }
        case TypeExpr.Reference it -> {
          boolean forwards = it.isRvalue() && leaf instanceof ReferenceType own && !own.isRvalue();
          leaf = forwards ? leaf : leaf.nonReference();
          at = it.referent();
        }
        default -> {
          return;
        }
      }
    }
    Scope bound = scope.child(Scope.Kind.PARAMETERS);
    bound.add("auto:", new TemplateArg.OfType(leaf));
    TypeExpr type = new TypeExpr.Named(span, Name.of(span, "auto:"));
    require(new Clause(TypeSyntax.constraint(concept, type, false), bound));
  }

  private static boolean isConstrained(Header header) {
    for (TemplateParameter parameter : header.parameters()) {
      if (parameter.constraint() != null) return true;
    }
    return header.declaration() instanceof Decl.Function it && it.specifiers().constraint() != null;
  }

  /** The trailing clause is made only when it is reached, since that declares the parameters. */
  private Iterable<Clause> clausesOf(Header header, Scope bound, @Nullable Entity parent) {
    List<Supplier<@Nullable Clause>> clauses = new ArrayList<>();
    for (TemplateParameter parameter : header.parameters()) {
      Expr constraint = parameter.constraint();
      if (constraint != null) clauses.add(() -> new Clause(constraint, bound));
    }
    if (header.declaration() instanceof Decl.Function it && it.specifiers().constraint() != null) {
      clauses.add(() -> trailing(it, bound, parent));
    }
    return () -> clauses.stream().map(it -> Objects.requireNonNull(it.get())).iterator();
  }

  private List<Clause> clausesOf(SourceFunction function) {
    if (function.declarations.isEmpty()) return List.of();
    SourceFunction.Declaration first = function.declarations.getFirst();
    Clause clause = trailing(first.syntax(), first.scope(), function.parent);
    return clause == null ? List.of() : List.of(clause);
  }

  private @Nullable Clause trailing(Decl.Function syntax, Scope outer, @Nullable Entity parent) {
    Expr constraint = syntax.specifiers().constraint();
    if (constraint == null) return null;
    Scope scope = outer.child(Scope.Kind.PARAMETERS);
    if (parent instanceof ClassType owner && !owner.isClosure) {
      scope.thisType =
          owner.qualified(TypeResolver.bits(syntax.type().qualifiers()) & Qualifier.CV);
    }
    sema.types.declareParameters(syntax.type().parameters(), scope);
    return new Clause(constraint, scope);
  }

  /** The part of a constraint that does not hold, or null. */
  private @Nullable Expr unsatisfied(Expr syntax, Scope scope) {
    if (syntax instanceof Expr.Paren paren) return unsatisfied(paren.inner(), scope);
    if (syntax instanceof Expr.Binary(_, BinaryOperator operator, Expr left, Expr right)
        && isJunction(operator)) {
      Expr failed = unsatisfied(left, scope);
      boolean isSettled = (failed == null) == (operator == BinaryOperator.LOGICAL_OR);
      return isSettled ? failed : unsatisfied(right, scope);
    }
    Scope trial = scope.trial().unevaluated();
    Typed value;
    try {
      value = sema.reader().analyse(syntax, trial);
    } catch (SemanticError invalid) {
      invalid.rethrowIfHard();
      return syntax;
    }
    try {
      if (!value.type().is(Primitive.BOOL)) {
        throw Problem.NO_CONVERSION.at(syntax.span(), value.type(), Primitive.BOOL);
      }
      return sema.constants.integer(value, "a constraint") != 0 ? null : syntax;
    } catch (SemanticError error) {
      throw error.hardened();
    }
  }

  private static boolean isJunction(BinaryOperator operator) {
    return operator == BinaryOperator.LOGICAL_AND || operator == BinaryOperator.LOGICAL_OR;
  }

  public boolean satisfies(SourceTemplate concept, List<TemplateArg> arguments, Span use) {
    Boolean known = concept.satisfactions.get(arguments);
    if (known != null) return known;
    Header header = concept.header();
    sema.unit.enter(use);
    try {
      known = unsatisfied(definitionOf(concept), header.bind(arguments)) == null;
    } catch (SemanticError error) {
      throw error.withNote(
          use, Problem.NOTE_INSTANTIATION, concept + TypePrinter.arguments(arguments));
    } finally {
      sema.unit.leave();
    }
    concept.satisfactions.put(arguments, known);
    return known;
  }

  private static Expr definitionOf(SourceTemplate concept) {
    return ((Decl.Concept) concept.header().declaration()).constraint();
  }

  /** The value of a requires-expression. */
  public boolean holds(Expr.Requires syntax, Scope outer) {
    if (outer.isPattern) throw new Dependent();
    Scope scope = outer.trial().unevaluated().child(Scope.Kind.PARAMETERS);
    try {
      sema.types.declareParameters(syntax.parameters(), scope);
      for (Expr.Requirement requirement : syntax.requirements()) {
        switch (requirement.operand()) {
          case TypeExpr type -> sema.types.resolve(type, scope);
          case Expr value when requirement.mustHold() -> {
            if (unsatisfied(value, scope) != null) return false;
          }
          case Expr value -> sema.converter().resolve(sema.reader().operand(value, scope));
        }
      }
      return true;
    } catch (SemanticError invalid) {
      invalid.rethrowIfHard();
      return false;
    }
  }

  /** Whether two declarations have the same constraints, as those of one template must. */
  public boolean areSame(Header one, Header other, @Nullable Entity parent) {
    if (!isConstrained(one) || !isConstrained(other)) {
      return isConstrained(one) == isConstrained(other);
    }
    return terms(clausesOf(one, one.pattern(), parent))
        .equals(terms(clausesOf(other, other.pattern(), parent)));
  }

  public boolean areSame(SourceFunction one, SourceFunction other) {
    return terms(clausesOf(one)).equals(terms(clausesOf(other)));
  }

  private List<Term> terms(Iterable<Clause> clauses) {
    List<Term> terms = new ArrayList<>();
    for (Clause clause : clauses) terms.add(sema.terms.of(clause.syntax(), clause.scope()));
    return terms;
  }

  boolean isMoreConstrained(Header one, Header other, @Nullable Entity parent) {
    return isConstrained(one)
        && isStronger(
            normal(clausesOf(one, one.pattern(), parent)),
            normal(clausesOf(other, other.pattern(), parent)));
  }

  /** It decides only between functions that have the same parameters. */
  public boolean isMoreConstrained(SourceFunction one, SourceFunction other) {
    if (one.template instanceof SourceTemplate mine
        && other.template instanceof SourceTemplate theirs) {
      return isConstrained(mine.header())
          && mine.pattern().parameters().equals(theirs.pattern().parameters())
          && isStronger(
              normal(clausesOf(mine.header(), mine.header().pattern(), mine.parent)),
              normal(clausesOf(theirs.header(), theirs.header().pattern(), theirs.parent)));
    }
    return one.template == null
        && other.template == null
        && one.type.parameters().equals(other.type.parameters())
        && isStronger(normal(clausesOf(one)), normal(clausesOf(other)));
  }

  private static boolean isStronger(List<Normal> one, List<Normal> other) {
    return !one.isEmpty() && subsumes(one, other) && !subsumes(other, one);
  }

  private List<Normal> normal(Iterable<Clause> clauses) {
    List<Normal> all = new ArrayList<>();
    for (Clause clause : clauses) all.add(normal(clause.syntax(), clause.scope()));
    return all;
  }

  private Normal normal(Expr syntax, Scope scope) {
    if (syntax instanceof Expr.Paren paren) return normal(paren.inner(), scope);
    if (syntax instanceof Expr.Binary(_, BinaryOperator operator, Expr left, Expr right)
        && isJunction(operator)) {
      return new Junction(
          operator == BinaryOperator.LOGICAL_AND, normal(left, scope), normal(right, scope));
    }
    Clause definition = syntax instanceof Expr.Id id ? asConcept(id.name(), scope) : null;
    return definition != null
        ? normal(definition.syntax(), definition.scope())
        : new Atom(Scope.position(syntax.span()), sema.terms.of(syntax, scope));
  }

  private @Nullable Clause asConcept(Name name, Scope scope) {
    List<TemplateArgument> written = name.last().arguments();
    try {
      if (written == null
          || !(sema.lookup.require(name, scope, Lookup.Want.ANY).getFirst()
              instanceof SourceTemplate concept)
          || concept.kind != Template.Kind.CONCEPT) {
        return null;
      }
      List<TemplateArg> arguments =
          sema.templateArguments.fit(
              concept, sema.templateArguments.analyse(written, scope), name.span());
      return arguments == null
          ? null
          : new Clause(definitionOf(concept), concept.header().bind(arguments));
    } catch (Dependent member) {
      return null;
    }
  }

  private static boolean subsumes(List<Normal> premises, List<Normal> goals) {
    for (Normal goal : goals) {
      if (!implies(premises, List.of(goal))) return false;
    }
    return true;
  }

  /**
   * Whether one of the goals holds whenever all the premises do, by the sequent calculus. The steps
   * that do not branch come first, so that a shared atom is found before the cases multiply.
   */
  private static boolean implies(List<Normal> givenPremises, List<Normal> givenGoals) {
    List<Normal> premises = flattened(givenPremises, true);
    List<Normal> goals = flattened(givenGoals, false);
    if (!Collections.disjoint(premises, goals)) return true;
    for (Normal goal : goals) {
      if (goal instanceof Junction both) {
        return implies(premises, replaced(goals, both, both.left()))
            && implies(premises, replaced(goals, both, both.right()));
      }
    }
    for (Normal premise : premises) {
      if (premise instanceof Junction either) {
        return implies(replaced(premises, either, either.left()), goals)
            && implies(replaced(premises, either, either.right()), goals);
      }
    }
    return false;
  }

  private static List<Normal> flattened(List<Normal> list, boolean isAnd) {
    List<Normal> flat = new ArrayList<>();
    for (Normal one : list) {
      if (one instanceof Junction it && it.isAnd() == isAnd) {
        flat.addAll(flattened(List.of(it.left(), it.right()), isAnd));
      } else if (!flat.contains(one)) {
        flat.add(one);
      }
    }
    return flat;
  }

  private static List<Normal> replaced(List<Normal> list, Normal old, Normal part) {
    List<Normal> result = new ArrayList<>(list);
    result.removeIf(old::equals);
    result.add(part);
    return result;
  }
}
