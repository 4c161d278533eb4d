package gpucc.boundary.plan;

import gpucc.frontend.ast.Decl;
import gpucc.frontend.ast.Declared;
import gpucc.frontend.ast.Expr;
import gpucc.frontend.ast.Initializer;
import gpucc.frontend.ast.Name;
import gpucc.frontend.ast.Parameter;
import gpucc.frontend.ast.SyntaxWalker;
import gpucc.frontend.ast.TypeExpr;
import gpucc.frontend.lex.Token;
import gpucc.frontend.lex.TokenKind;
import gpucc.frontend.source.Location;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds the lambdas that may reach a kernel without being marked {@code __device__}, as HIP allows.
 * One does so as an argument of a launch, or of a function template that passes it on to one;
 * itself, through its variable, or captured by another such lambda. Overloads are not resolved, so
 * this is a guess, which the host compiler's kernels then confirm or withdraw.
 */
final class UnmarkedLambdas extends SyntaxWalker {
  private final Plan plan;

  /** Whether an object is taken to hold the lambdas that it was made from. */
  private final boolean followsWrappers;

  /** By a function's name, the places of the parameters that it passes to a kernel. */
  private final Map<String, BitSet> forwarders = new HashMap<>();

  /** The first token of each lambda that is passed on. */
  private final BitSet found = new BitSet();

  /** These two hold variables by the position of their declarations. */
  private final Map<Integer, Initializer> held = new HashMap<>();

  private final BitSet passed = new BitSet();

  private UnmarkedLambdas(Plan plan, boolean followsWrappers) {
    super(plan.tree.map());
    this.followsWrappers = followsWrappers;
    this.plan = plan;
  }

  /** The first tokens of those lambdas, among those of the marked ones that are passed on too. */
  static BitSet of(Plan plan, boolean followsWrappers) {
    UnmarkedLambdas search = new UnmarkedLambdas(plan, followsWrappers);
    List<Member> functions = new ArrayList<>();
    boolean hasKernelTemplates = false;
    boolean hasLambdas = false;
    for (Member member : plan.members) {
      if (!(member.declaration() instanceof Decl.Function function)) continue;
      Side side = Side.of(function.specifiers());
      hasKernelTemplates |= side == Side.KERNEL && member.isTemplated();
      if (side != Side.HOST || function.span().isBundled()) continue;
      functions.add(member);
      hasLambdas = hasLambdas || search.mayHaveLambda(Range.of(function.body()));
    }
    for (boolean changed = hasKernelTemplates && hasLambdas; changed; ) {
      changed = false;
      for (Member function : functions) changed |= search.read(function);
    }
    return search.found;
  }

  private boolean mayHaveLambda(Range body) {
    for (int i = body.start(); i < body.end(); i++) {
      if (!plan.tokens.is(i, TokenKind.L_BRACKET)) continue;
      TokenKind before = plan.tokens.kind(i - 1);
      if (before == TokenKind.L_PAREN
          || before == TokenKind.COMMA
          || before == TokenKind.EQUAL
          || before == TokenKind.L_BRACE) {
        return true;
      }
    }
    return false;
  }

  /** Whether the function proves to pass on more parameters than was known. */
  private boolean read(Member member) {
    Decl.Function function = (Decl.Function) member.declaration();
    Range body = Range.of(function.body());
    if (!plan.tokens.mayLaunch(body) && !plan.tokens.mentions(body, forwarders.keySet())) {
      return false;
    }
    declaration(function);
    boolean changed = false;
    List<Parameter> parameters = function.type().parameters();
    for (int i = 0; i < parameters.size(); i++) {
      Parameter parameter = parameters.get(i);
      Range range = Range.of(parameter.span());
      if (!range.contains(passed.nextSetBit(range.start())) || !isDeduced(parameter.type())) {
        continue;
      }
      BitSet places = forwarders.computeIfAbsent(function.name().text(), _ -> new BitSet());
      changed |= !places.get(i);
      places.set(i, parameter.isPack() ? i + Long.SIZE : i + 1);
    }
    return changed;
  }

  /** Whether a parameter's type can be a closure's. */
  private boolean isDeduced(TypeExpr type) {
    return switch (type) {
      case TypeExpr.Reference it -> isDeduced(it.referent());
      case TypeExpr.Qualified it -> isDeduced(it.type());
      case TypeExpr.Named it when followsWrappers && it.name().last().arguments() != null -> true;
      case TypeExpr.Named it -> {
        Declared meaning = map.meaningOf(it.name().span().first());
        yield meaning == null
            ? it.name().text().startsWith("auto:")
            : meaning.home() == Declared.Home.TEMPLATE && !it.name().isQualified();
      }
      default -> type instanceof TypeExpr.Auto;
    };
  }

  @Override
  public void declaration(Decl declaration) {
    if (declaration instanceof Decl.Variable variable && variable.initializer() != null) {
      Initializer value = variable.initializer();
      boolean isLambda =
          value instanceof Initializer.Copy copy && copy.value() instanceof Expr.Lambda;
      if (isLambda || (followsWrappers && !(variable.type() instanceof TypeExpr.Builtin))) {
        held.put(Range.indexOf(variable.span().point()), value);
      }
    }
    super.declaration(declaration);
  }

  @Override
  public void expression(Expr expression) {
    if (expression instanceof Expr.Launch launch) {
      for (Expr argument : launch.arguments()) pass(argument);
    } else if (expression instanceof Expr.Call call) {
      BitSet places = forwarders.getOrDefault(ownName(call.callee()), new BitSet());
      for (int i = 0; i < call.arguments().size(); i++) {
        if (places.get(i)) pass(call.arguments().get(i));
      }
    }
    super.expression(expression);
  }

  /** The name of a callee, unless it is one from a library that the parser has not seen. */
  private String ownName(Expr callee) {
    if (callee instanceof Expr.Member member) return member.member().text();
    return callee instanceof Expr.Id id && !isStandard(id.name()) ? id.name().text() : "";
  }

  private static boolean isStandard(Name name) {
    return !name.qualifiers().isEmpty() && name.qualifiers().getFirst().text().equals("std");
  }

  private void pass(Expr argument) {
    switch (argument) {
      case Expr.Lambda lambda -> mark(lambda);
      case Expr.Id id -> passName(id.span().first());
      case Expr.Paren it -> pass(it.inner());
      case Expr.PackExpansion it -> pass(it.pattern());
      case Expr.Cast it -> pass(it.operand());
      case Expr.Call it
          when it.callee() instanceof Expr.Id id
              && it.arguments().size() == 1
              && List.of("forward", "move").contains(id.name().text()) ->
          pass(it.arguments().getFirst());
      case Expr.Call it when followsWrappers -> it.arguments().forEach(this::pass);
      case Expr.Binary it when followsWrappers ->
          List.of(it.left(), it.right()).forEach(this::pass);
      case Expr.InitList it when followsWrappers -> it.elements().forEach(this::pass);
      case Expr.Construct it when followsWrappers -> passValue(it.initializer());
      default -> {}
    }
  }

  private void passValue(Initializer initializer) {
    switch (initializer) {
      case Initializer.Copy it -> pass(it.value());
      case Initializer.Direct it -> it.arguments().forEach(this::pass);
      case Initializer.Braced it -> pass(it.list());
    }
  }

  private void passName(Location name) {
    Declared meaning = map.meaningOf(name);
    if (meaning == null || meaning.home() != Declared.Home.BLOCK) return;
    passed.set(meaning.position());
    Initializer value = held.remove(meaning.position());
    if (value != null) passValue(value);
  }

  private void mark(Expr.Lambda lambda) {
    Range range = Range.of(lambda.span());
    boolean isMarked = Side.of(lambda.specifiers()) != Side.HOST;
    if (found.get(range.start()) || (!isMarked && plan.tokens.mayLaunch(range))) return;
    found.set(range.start());
    for (Token token : plan.tokens.slice(range)) passName(token);
  }
}
