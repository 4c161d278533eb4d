package gpucc.boundary.plan;

import gpucc.frontend.ast.Decl;
import gpucc.frontend.ast.Declared;
import gpucc.frontend.ast.Expr;
import gpucc.frontend.ast.Initializer;
import gpucc.frontend.ast.Name;
import gpucc.frontend.ast.SyntaxWalker;
import gpucc.frontend.ast.TypeExpr;
import gpucc.frontend.lex.TokenKind;
import gpucc.frontend.source.Location;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/**
 * What one lambda takes from the function around it, by the meanings that the parser's scopes give
 * its names. It knows no types: what depends on one is left to the host compiler.
 */
public final class Captures extends SyntaxWalker {
  /** The member that holds, or refers to, the enclosing object. */
  static final String SELF = "__gpucc_self";

  /** What a name is that becomes a template parameter of the lambda's class. */
  enum Given {
    TYPE,
    TYPES,
    CONSTANT,
    CONSTANTS,
    /** An enumerator whose type no symbol can name, and which is therefore promoted. */
    PROMOTED
  }

  /** How a capture is stored. */
  enum Mode {
    /** An initialiser's value, which decays. */
    VALUE,
    /** A variable's value, which may be an array. */
    COPY,
    REFERENCE
  }

  /**
   * A member of the closure, and the host expression that initialises it.
   *
   * @param mayBeConstant whether constant expressions can use it if the host compiler says so
   */
  record Capture(
      String name, Mode mode, String initializer, boolean mayBeConstant, boolean isPack) {}

  final Map<String, Given> given = new LinkedHashMap<>();
  final Map<String, Capture> stored = new LinkedHashMap<>();

  /** By token, the text that takes its place, and the keyword that goes before it. */
  final Map<Integer, String> replacements = new HashMap<>();

  final Map<Integer, String> keywords = new HashMap<>();

  /** The names of functions, and those that nothing in sight declares. */
  final Set<String> outerNames = new HashSet<>();

  /** The first token that names something no closure can hold, or -1. */
  int unsupported = -1;

  private final Tokens tokens;
  private final Expr.Lambda lambda;
  private final Range range;
  private final boolean hasThis;
  private int classDepth;

  /** Where the names of types start. An arrow before one leads a result, and no member. */
  private final BitSet typeNames = new BitSet();

  Captures(Plan plan, Expr.Lambda lambda, boolean hasThis) {
    super(plan.tree.map());
    this.tokens = plan.tokens;
    this.lambda = lambda;
    this.range = Range.of(lambda.span());
    this.hasThis = hasThis;
    for (Expr.Capture capture : lambda.captures()) listed(capture);
    insideLambda(lambda);
  }

  public Set<String> outerNames() {
    return outerNames;
  }

  private void listed(Expr.Capture capture) {
    String name = capture.name();
    Initializer initializer = capture.initializer();
    if (name.equals("this")) {
      store(SELF, capture.byReference() ? Mode.REFERENCE : Mode.VALUE, "*this");
    } else if (initializer != null) {
      Range written = Range.of(initializer.span());
      Range value =
          initializer instanceof Initializer.Copy
              ? new Range(written.start() + 1, written.end())
              : written.inside();
      Mode mode = capture.byReference() ? Mode.REFERENCE : Mode.VALUE;
      stored.put(name, new Capture(name, mode, tokens.text(value), false, capture.isPack()));
    } else {
      Declared meaning = map.meaningOf(capture.span().point());
      Mode mode = capture.byReference() ? Mode.REFERENCE : Mode.COPY;
      boolean isConst = meaning != null && meaning.isConst();
      stored.put(name, new Capture(name, mode, name, isConst, capture.isPack()));
    }
  }

  private void store(String name, Mode mode, String initializer) {
    stored.putIfAbsent(name, new Capture(name, mode, initializer, false, false));
  }

  @Override
  public void declaration(Decl declaration) {
    int nesting = declaration instanceof Decl.Class ? 1 : 0;
    classDepth += nesting;
    super.declaration(declaration);
    classDepth -= nesting;
  }

  @Override
  public void expression(Expr expression) {
    if (expression instanceof Expr.This && hasThis && classDepth == 0) {
      store(SELF, Mode.REFERENCE, "*this");
      replacements.put(Range.indexOf(expression.span().first()), "(&" + SELF + ")");
    } else if (expression instanceof Expr.Member member) {
      markTemplate(member.member().last());
    }
    super.expression(expression);
  }

  /** In the class, what the function knew depends on template parameters, and needs keywords. */
  private void markTemplate(Name.Part part) {
    int index = Range.indexOf(part.span().first());
    if (part.arguments() != null && !tokens.is(index - 1, TokenKind.TEMPLATE)) {
      keywords.put(index, "template");
    }
  }

  @Override
  public void type(TypeExpr type) {
    if (type instanceof TypeExpr.Named(_, Name name)) {
      typeNames.set(Range.indexOf(name.span().first()));
    }
    super.type(type);
    if (type instanceof TypeExpr.Named(_, Name name) && isQualifiedByGiven(name)) {
      int index = Range.indexOf(name.span().first());
      boolean isCalled = tokens.is(Range.of(name.span()).end(), TokenKind.L_PAREN);
      if (!tokens.is(index - 1, TokenKind.TYPENAME) && !isCalled) keywords.put(index, "typename");
    } else if (type instanceof TypeExpr.Decltype(_, Expr.Id operand, _)) {
      int index = Range.indexOf(operand.span().first());
      Declared meaning = map.meaningOf(operand.span().first());
      Capture capture = stored.get(tokens.text(index));
      Range body = Range.of(lambda.body().span());
      if (capture != null
          && !capture.isPack()
          && !capture.mayBeConstant()
          && meaning != null
          && meaning.position() < body.start()
          && body.contains(index)) {
        replacements.put(index, "this->" + capture.name());
      }
    }
  }

  private boolean isQualifiedByGiven(Name name) {
    return !name.qualifiers().isEmpty()
        && !name.global()
        && given.containsKey(name.qualifiers().getFirst().text());
  }

  @Override
  protected void capture(Expr.Capture inner) {
    if (inner.initializer() == null) use(inner.span().point());
    super.capture(inner);
  }

  @Override
  protected void name(Name name) {
    use(name.span().first());
    if (isQualifiedByGiven(name)) {
      for (Name.Part part : name.qualifiers().subList(1, name.qualifiers().size())) {
        markTemplate(part);
      }
      markTemplate(name.last());
    }
    super.name(name);
  }

  private void use(Location token) {
    int index = Range.indexOf(token);
    TokenKind before = tokens.kind(index - (tokens.is(index - 1, TokenKind.TEMPLATE) ? 2 : 1));
    if (!tokens.is(index, TokenKind.IDENTIFIER)
        || before == TokenKind.DOT
        || (before == TokenKind.ARROW && !typeNames.get(index))) {
      return;
    }
    String name = tokens.text(index);
    Declared meaning = map.meaningOf(token);
    if (meaning == null || meaning.home() == Declared.Home.NAMESPACE) {
      if (meaning == null || meaning.kind() == Declared.Kind.FUNCTION) outerNames.add(name);
      return;
    }
    if (!range.contains(meaning.position())) take(name, meaning, index);
    boolean isOwn = meaning.position() >= range.start() && !isInitialised(meaning);
    Capture capture = isOwn ? null : stored.get(name);
    if (capture == null) return;
    if (capture.isPack()) {
      boolean isCounted = tokens.is(index - 3, TokenKind.SIZEOF);
      replacements.put(index, isCounted ? ClosureText.typeOf(name) : ClosureText.element(name));
    } else if (capture.mayBeConstant() && !Range.of(lambda.body().span()).contains(index)) {
      replacements.put(index, ClosureText.view(name) + "::constant()");
    }
  }

  private boolean isInitialised(Declared meaning) {
    for (Expr.Capture capture : lambda.captures()) {
      if (Range.of(capture.span()).contains(meaning.position())) return true;
    }
    return false;
  }

  private void take(String name, Declared meaning, int index) {
    switch (meaning.kind()) {
      case NAMESPACE -> {}
      case TYPE -> given.put(name, meaning.isPack() ? Given.TYPES : Given.TYPE);
      case ENUMERATOR -> given.put(name, Given.CONSTANT);
      case UNNAMED_ENUMERATOR -> given.put(name, Given.PROMOTED);
      default -> {
        switch (meaning.home()) {
          case CLASS -> takeMember(name, meaning, index);
          case TEMPLATE -> takeParameter(name, meaning, index);
          default -> takeVariable(name, meaning, index);
        }
      }
    }
  }

  private void takeMember(String name, Declared meaning, int index) {
    boolean isTemplate =
        tokens.is(index + 1, TokenKind.LESS) && meaning.kind() != Declared.Kind.VARIABLE;
    String member = (isTemplate ? "template " : "") + name;
    if (meaning.kind() == Declared.Kind.TYPE_TEMPLATE && name.equals(meaning.owner())) {
      // Without arguments, the name of a class template means the class itself.
      if (isTemplate) unsupport(index);
      else given.put(name, Given.TYPE);
    } else if (hasThis && !meaning.isStatic() && !meaning.kind().isType()) {
      store(SELF, Mode.REFERENCE, "*this");
      replacements.put(index, SELF + "." + member);
    } else {
      given.put(meaning.owner(), Given.TYPE);
      String keyword = meaning.kind().isType() ? "typename " : "";
      replacements.put(index, keyword + meaning.owner() + "::" + member);
    }
  }

  private void takeParameter(String name, Declared meaning, int index) {
    if (meaning.kind() == Declared.Kind.TYPE_TEMPLATE) unsupport(index);
    else given.put(name, meaning.isPack() ? Given.CONSTANTS : Given.CONSTANT);
  }

  private void takeVariable(String name, Declared meaning, int index) {
    if (meaning.isStatic() && !meaning.isReadOnly()) unsupport(index);
    Mode mode =
        lambda.captureDefault() == Expr.CaptureDefault.REFERENCE ? Mode.REFERENCE : Mode.COPY;
    stored.putIfAbsent(name, new Capture(name, mode, name, meaning.isConst(), meaning.isPack()));
  }

  private void unsupport(int index) {
    if (unsupported < 0) unsupported = index;
  }
}
