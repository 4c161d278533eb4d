package gpucc.boundary.plan;

import gpucc.boundary.plan.Closure.Capture;
import gpucc.boundary.plan.Closure.Mode;
import gpucc.frontend.lex.TokenKind;
import gpucc.frontend.outline.LambdaSyntax;
import gpucc.frontend.outline.Local;
import gpucc.frontend.outline.LocalScopes;
import gpucc.frontend.outline.Range;
import gpucc.frontend.outline.Tokens;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Gathers what one extended lambda takes from its function, as its body is walked. */
final class Captures {
  private final Tokens tokens;
  private final LambdaSyntax lambda;
  private final String className;
  private final Set<String> types = new LinkedHashSet<>();
  private final Set<String> constants = new LinkedHashSet<>();
  private final Map<String, Capture> captures = new LinkedHashMap<>();
  private final SortedMap<Integer, String> substitutions = new TreeMap<>();
  private final Set<String> listed = new HashSet<>();
  private final Set<String> unnamed = new HashSet<>();
  private final SortedMap<Integer, String> declaredTypes = new TreeMap<>();
  private boolean byReference;

  private int unsupported = -1;

  Captures(Tokens tokens, LambdaSyntax lambda, LocalScopes scopes, String className) {
    this.tokens = tokens;
    this.lambda = lambda;
    this.className = className;
    for (Range capture : tokens.split(lambda.captures(), TokenKind.COMMA)) {
      readExplicit(capture, scopes);
    }
  }

  private void readExplicit(Range capture, LocalScopes scopes) {
    boolean isReference = tokens.is(capture.start(), TokenKind.AMP);
    int name = capture.start() + (isReference ? 1 : 0);
    if (name == capture.end() || tokens.is(name, TokenKind.EQUAL)) {
      byReference = isReference;
    } else if (tokens.is(capture.end() - 1, TokenKind.THIS) && capture.end() <= name + 2) {
      capture(Closure.SELF, tokens.is(name, TokenKind.STAR) ? Mode.VALUE : Mode.REFERENCE, "*this");
    } else if (tokens.is(name + 1, TokenKind.ELLIPSIS)) {
      unsupported = name;
    } else if (name + 1 < capture.end()) {
      Range value =
          tokens.is(name + 1, TokenKind.EQUAL)
              ? new Range(name + 2, capture.end())
              : tokens.group(name + 1).inside();
      capture(tokens.text(name), isReference ? Mode.REFERENCE : Mode.VALUE, tokens.text(value));
    } else {
      captureVariable(tokens.text(name), scopes.find(tokens.text(name)), isReference);
    }
    listed.add(tokens.text(name));
  }

  private void captureVariable(String name, @Nullable Local local, boolean isReference) {

    if (local != null && local.isConstant()) {
      constants.add(name);
      if (local.kind() == Local.Kind.UNNAMED_ENUMERATOR) unnamed.add(name);
    } else {
      capture(name, isReference ? Mode.REFERENCE : Mode.COPY, name);
    }
  }

  private void capture(String name, Mode mode, String initializer) {
    captures.putIfAbsent(name, new Capture(name, mode, initializer));
  }

  /** Notes the name at {@code index}, which the function's scopes resolve to {@code local}. */
  void use(int index, @Nullable Local local) {
    if (tokens.is(index, TokenKind.THIS) && !className.isEmpty()) {
      capture(Closure.SELF, Mode.REFERENCE, "*this");
      substitutions.put(index, "(&" + Closure.SELF + ")");
    }
    if (local != null
        && isWholeDecltypeOperand(index)
        && local.declaredAt() < lambda.body().start()) {
      declaredTypes.put(index, local.name());
    }
    if (local == null
        || lambda.range().contains(local.declaredAt())
        || listed.contains(local.name())) {
      return;
    }
    String name = local.name();
    switch (local.kind()) {
      case TYPE -> types.add(name);
      case CONSTANT, UNNAMED_ENUMERATOR, VARIABLE -> captureVariable(name, local, byReference);
      case MEMBER -> {
        capture(Closure.SELF, Mode.REFERENCE, "*this");
        substitutions.put(index, Closure.SELF + "." + name);
      }
      case STATIC_MEMBER -> {
        types.add(className);
        substitutions.put(index, className + "::" + name);
      }
      case STATIC_VARIABLE, PACK -> unsupported = unsupported < 0 ? index : unsupported;
    }
  }

  private boolean isWholeDecltypeOperand(int index) {
    return lambda.body().contains(index)
        && tokens.is(index - 2, TokenKind.DECLTYPE)
        && tokens.is(index + 1, TokenKind.R_PAREN);
  }

  /** The first token that names something no closure can hold, or -1. */
  int unsupported() {
    return unsupported;
  }

  Closure toClosure(int outermostStart, List<String> namespaces, List<Range> usings) {
    for (Map.Entry<Integer, String> operand : declaredTypes.entrySet()) {
      if (captures.containsKey(operand.getValue())) {
        substitutions.put(operand.getKey(), "this->" + operand.getValue());
      }
    }
    return new Closure(
        "",
        lambda,
        outermostStart,
        namespaces,
        List.copyOf(types),
        List.copyOf(constants),
        unnamed,
        new ArrayList<>(captures.values()),
        List.copyOf(usings),
        substitutions);
  }
}
