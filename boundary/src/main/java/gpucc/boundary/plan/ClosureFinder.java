package gpucc.boundary.plan;

import gpucc.frontend.ast.Decl;
import gpucc.frontend.ast.Expr;
import gpucc.frontend.ast.Specifier;
import gpucc.frontend.ast.Stmt;
import gpucc.frontend.ast.SyntaxWalker;
import gpucc.frontend.source.Span;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the device code inside host code: extended lambdas and local classes' methods. */
final class ClosureFinder extends SyntaxWalker {
  private final Plan plan;
  private final BitSet unmarked;
  private @Nullable BitSet passedDirectly;
  private final Map<String, List<Closure>> byFunctionName = new LinkedHashMap<>();
  private final List<Range> usings = new ArrayList<>();

  /** Null where a lambda stays as it is: outside functions, and in those that kernels may call. */
  private Closure.@Nullable Place place;

  private String functionName = "";
  private boolean hasThis;

  private ClosureFinder(Plan plan) {
    super(plan.tree.map());
    this.plan = plan;
    this.unmarked = UnmarkedLambdas.of(plan, true);
  }

  static List<Closure> search(Plan plan) {
    ClosureFinder finder = new ClosureFinder(plan);
    for (Member member : plan.members) {
      if (Plan.hasHostCode(member) && finder.mayHoldDeviceCode(member)) finder.walk(member);
    }
    return finder.named();
  }

  private boolean mayHoldDeviceCode(Member member) {
    Range code =
        switch (member.declaration()) {
          case Decl.Function it -> Range.of(it.body());
          case Decl.Variable it when it.initializer() != null -> Range.of(it.initializer().span());
          default -> Range.EMPTY;
        };
    return code.contains(unmarked.nextSetBit(code.start())) || plan.tokens.hasCudaAttribute(code);
  }

  private void walk(Member member) {
    place = null;
    if (member.declaration() instanceof Decl.Function function) {
      String className = map.classOf(function);
      functionName = function.name().text().replaceAll("[^\\w\\x80-\\xff]", "");
      hasThis =
          !className.isEmpty()
              && !function.specifiers().has(Specifier.FRIEND)
              && !map.isStatic(function);
      if (Side.of(function.specifiers()) == Side.HOST) {
        place =
            new Closure.Place(
                member.outermostStart(),
                map.namespacesOf(function),
                member.namespaces().size(),
                className);
      }
    }
    super.declaration(member.declaration());
  }

  /**
   * A name holds all that must agree between the two sides, so that a lambda which only one side
   * sees makes an error, and never a launch of its neighbour.
   */
  private List<Closure> named() {
    List<Closure> named = new ArrayList<>();
    for (Map.Entry<String, List<Closure>> function : byFunctionName.entrySet()) {
      List<Closure> closures = function.getValue();
      for (int i = 0; i < closures.size(); i++) {
        Captures captures = closures.get(i).captures();
        List<String> names = new ArrayList<>(captures.given.keySet());
        names.addAll(captures.stored.keySet());
        String position = function.getKey() + "_" + (i + 1) + "of" + closures.size();
        named.add(
            closures
                .get(i)
                .named("__gpucc_" + position + "_" + Integer.toHexString(names.hashCode())));
      }
    }
    return named;
  }

  @Override
  public void statement(Stmt statement) {
    int before = usings.size();
    super.statement(statement);
    if (statement instanceof Stmt.Compound) {
      usings.subList(before, usings.size()).clear();
    } else if (statement instanceof Stmt.Declaration(Span span, List<Decl> list)
        && !list.isEmpty()
        && (list.getFirst() instanceof Decl.Using
            || list.getFirst() instanceof Decl.UsingDirective
            || list.getFirst() instanceof Decl.NamespaceAlias)) {
      usings.add(Range.of(span));
    }
  }

  @Override
  public void declaration(Decl declaration) {
    if (!(declaration instanceof Decl.Function method)) {
      super.declaration(declaration);
    } else if (Side.of(method.specifiers()) == Side.DEVICE) {
      plan.localDeviceMethods.add(method);
    } else {
      Closure.Place outer = place;
      boolean outerHasThis = hasThis;
      if (Side.of(method.specifiers()) != Side.HOST) place = null;
      hasThis = !method.specifiers().has(Specifier.STATIC);
      super.declaration(method);
      place = outer;
      hasThis = outerHasThis;
    }
  }

  @Override
  public void expression(Expr expression) {
    if (!(expression instanceof Expr.Lambda lambda) || !takes(lambda)) super.expression(expression);
  }

  private boolean takes(Expr.Lambda lambda) {
    Side side = Side.of(lambda.specifiers());
    if (side == Side.HOST && !unmarked.get(Range.of(lambda.span()).start())) return false;
    if (place == null) {
      if (side == Side.DEVICE) plan.unmovedDeviceLambdas.add(lambda);
      return side != Side.HOST;
    }
    Captures captures = new Captures(plan, lambda, hasThis);
    if (captures.unsupported >= 0) {
      if (side == Side.HOST) return false;
      plan.uncapturable.add(captures.unsupported);
    }
    // Guesses are counted apart, since the sides see different headers and may guess differently.
    byFunctionName
        .computeIfAbsent(
            (side == Side.HOST ? "unmarked_" : "lambda_") + functionName, _ -> new ArrayList<>())
        .add(
            new Closure(
                "",
                lambda,
                place,
                captures,
                List.copyOf(usings),
                side == Side.HOST && isOnlyWrapped(lambda)));
    return true;
  }

  private boolean isOnlyWrapped(Expr.Lambda lambda) {
    if (passedDirectly == null) passedDirectly = UnmarkedLambdas.of(plan, false);
    return !passedDirectly.get(Range.of(lambda.span()).start());
  }
}
