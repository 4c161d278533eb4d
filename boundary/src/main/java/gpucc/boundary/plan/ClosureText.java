package gpucc.boundary.plan;

import gpucc.boundary.plan.Captures.Capture;
import gpucc.boundary.plan.Captures.Mode;
import gpucc.frontend.ast.Expr;
import gpucc.frontend.ast.Parameter;
import gpucc.frontend.ast.SourceMap.Part;
import gpucc.frontend.ast.Specifier;
import gpucc.frontend.ast.TypeExpr;
import gpucc.frontend.ast.TypeSyntax;
import gpucc.frontend.lex.TokenKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes a lambda as a class template. Each type, constant and capture that it takes from its
 * function is a template argument, so the host compiler works them out, and they reach the device
 * side in the mangled name of the kernel that receives the closure. The text builds on {@code
 * gpucc/closures.h}.
 */
public final class ClosureText {
  private final Plan plan;
  private final Closure closure;
  private final Expr.Lambda lambda;
  private final Captures captures;
  private final Map<Integer, String> replacements;

  /** The class's parameters, the patterns that find them, and what host code gives for those. */
  private final List<String> parameters = new ArrayList<>();

  private final List<String> patterns = new ArrayList<>();
  private final List<String> given = new ArrayList<>();
  private final List<Fragment> fragments = new ArrayList<>();

  public ClosureText(Plan plan, Closure closure) {
    this.plan = plan;
    this.closure = closure;
    this.lambda = closure.syntax();
    this.captures = closure.captures();
    this.replacements = new HashMap<>(captures.replacements);
    int kind = closure.side() != Side.DEVICE ? 1 : lambda.type().trailingResult() ? 3 : 2;
    add("class __gpucc_first", "__gpucc_first", "::__gpucc_lambda<" + kind + ">");
    for (Map.Entry<String, Captures.Given> entry : captures.given.entrySet()) {
      give(entry.getKey(), entry.getValue());
    }
    for (Capture capture : captures.stored.values()) {
      if (!capture.mayBeConstant()) continue;
      String bits = probe(capture) + "::bits(" + capture.name() + ")";
      String isKnown = "__builtin_constant_p(" + bits + ")";
      String known = "__gpucc_known_" + capture.name();
      add(
          "class " + known,
          known,
          "::__gpucc_known<" + isKnown + ", (" + isKnown + " ? " + bits + " : 0)>");
    }
    for (Capture capture : captures.stored.values()) {
      String type = typeOf(capture.name());
      parameters.add((capture.isPack() ? "class... " : "class ") + type);
      patterns.add(capture.isPack() ? "::__gpucc_pack<" + type + "...>" : type);
    }
  }

  private void give(String name, Captures.Given kind) {
    switch (kind) {
      case TYPE -> add("class " + name, name, name);
      case TYPES -> {
        String list = "::__gpucc_types<" + name + "...>";
        add("class... " + name, list, list);
      }
      case CONSTANTS -> {
        String list = "::__gpucc_values<" + name + "...>";
        add("auto... " + name, list, list);
      }
      case CONSTANT, PROMOTED -> {
        String type = typeOf(name);
        String value = kind == Captures.Given.PROMOTED ? "+" + name : name;
        add(
            "class " + type + ", " + type + " " + name,
            "::__gpucc_value<" + type + ", " + name + ">",
            "::__gpucc_value<typename ::__gpucc_unqualified<decltype("
                + value
                + ")>::type, "
                + value
                + ">");
      }
    }
  }

  private void add(String parameter, String pattern, String argument) {
    parameters.add(parameter);
    patterns.add(pattern);
    given.add(argument);
  }

  static String typeOf(String name) {
    return "__gpucc_type_" + name;
  }

  /** What a captured pack's name stands for in an expansion. */
  static String element(String name) {
    return "::__gpucc_get<" + typeOf(name) + ">(this->" + name + ")";
  }

  /** The class that gives a const variable as a constant, if it is one. */
  static String view(String name) {
    return "::__gpucc_view<" + typeOf(name) + ", __gpucc_known_" + name + ">";
  }

  private static String probe(Capture capture) {
    return "::__gpucc_probe<decltype(" + capture.name() + ")>";
  }

  /**
   * The host's way to hold a copy: an array cannot be initialised from another, but a class can.
   */
  private static String stored(Capture capture) {
    return "::__gpucc_stored<" + typeOf(capture.name()) + ">";
  }

  /** The class as the device side sees it. */
  public List<Fragment> deviceDefinition() {
    openClass(false);
    callOperator("__attribute__((device))");
    body(false);
    text("};");
    closeNamespaces();
    return fragments;
  }

  /** The class and the function that makes it; {@code body} takes the place of the lambda's. */
  public List<Fragment> hostDefinition(@Nullable String body) {
    openClass(true);
    callOperator("");
    if (body == null) body(true);
    else text(body);
    text("};");
    maker();
    closeNamespaces();
    return fragments;
  }

  private void maker() {
    StringBuilder types = new StringBuilder();
    StringBuilder arguments = new StringBuilder();
    StringBuilder received = new StringBuilder();
    List<String> members = new ArrayList<>();
    for (Capture capture : captures.stored.values()) {
      String name = capture.name();
      String type = typeOf(name);
      Mode mode = capture.isPack() ? Mode.VALUE : capture.mode();
      types.append(", class ").append(type);
      arguments.append(", ").append(type);
      received.append(", ");
      received.append(
          mode == Mode.VALUE
              ? type + " "
              : mode == Mode.COPY || capture.mayBeConstant()
                  ? "const " + type + " &"
                  : type + " &");
      received.append(name);
      members.add(
          switch (mode) {
            case VALUE -> "static_cast<" + type + " &&>(" + name + ")";
            case COPY -> stored(capture) + "::copy(" + name + ")";
            case REFERENCE -> name;
          });
    }
    text("template <class... __gpucc_given" + types + ">");
    text(closure.name() + "<__gpucc_given..." + arguments + ">");
    text(closure.name() + "_make(::__gpucc_types<__gpucc_given...>" + received + ")");
    text("{ return {" + String.join(", ", members) + "}; }");
  }

  /** The host expression that takes the lambda's place. */
  public String construction() {
    List<String> values = new ArrayList<>();
    values.add("::__gpucc_types<" + String.join(", ", given) + ">()");
    for (Capture capture : captures.stored.values()) {
      String value = capture.initializer();
      if (capture.isPack()) {
        String function = capture.mode() == Mode.REFERENCE ? "refer" : "copy";
        value = "::__gpucc_" + function + "_pack((" + value + ")...)";
      } else if (capture.mayBeConstant()) {
        value = probe(capture) + "::pass(" + value + ")";
      }
      values.add(value);
    }
    return closure.name() + "_make(" + String.join(", ", values) + ")";
  }

  /** Declares the class in the namespace that is open. */
  public String declaration() {
    return "extern \"C++\" { namespace { template <class...> struct " + closure.name() + "; } }";
  }

  private List<String> namespacesToOpen() {
    List<String> all = closure.place().namespaces();
    return all.subList(Math.min(closure.place().open(), all.size()), all.size());
  }

  private void closeNamespaces() {
    text("} }" + "}".repeat(namespacesToOpen().size()));
  }

  private void openClass(boolean onHost) {
    for (String namespace : namespacesToOpen()) text("namespace " + namespace + " {");
    text(declaration() + " extern \"C++\" { namespace {");
    text("template <" + String.join(", ", parameters) + ">");
    text("struct " + closure.name() + "<" + String.join(", ", patterns) + "> {");
    for (Capture capture : captures.stored.values()) {
      text(memberType(capture, onHost) + " " + capture.name() + ";");
    }
  }

  private static String memberType(Capture capture, boolean onHost) {
    String type = typeOf(capture.name());
    if (capture.isPack()) return "::__gpucc_pack<" + type + "...>";
    if (capture.mode() != Mode.REFERENCE) {
      return onHost && capture.mode() == Mode.COPY
          ? "typename " + stored(capture) + "::type"
          : type;
    }
    return capture.mayBeConstant() ? "typename ::__gpucc_passed<" + type + ">::type" : type + " &";
  }

  /** Before C++20 only a lambda may have {@code auto} parameters, so each gets a name. */
  private void callOperator(String attributes) {
    List<String> generics = new ArrayList<>();
    for (Parameter parameter : lambda.type().parameters()) {
      if (TypeSyntax.leafOf(parameter.type()) instanceof TypeExpr.Auto auto
          && auto.constraint() == null) {
        String name = "__gpucc_auto" + generics.size();
        replacements.put(Range.indexOf(auto.span().last()), name);
        generics.add((parameter.isPack() ? "class... " : "class ") + name);
      }
    }
    Range written = plan.rangeOf(lambda, Part.TEMPLATE_PARAMETERS);
    if (!written.isEmpty() || !generics.isEmpty()) {
      text("template <");
      source(written.inside());
      // A closing ">>" is shared with the last default argument.
      if (plan.tokens.is(written.end() - 1, TokenKind.GREATER_GREATER)) text(">");
      if (!written.isEmpty()) generics.addFirst("");
      text(String.join(", ", generics) + ">");
    }
    source(plan.rangeOf(lambda, Part.TEMPLATE_CONSTRAINT));
    text(attributes + " auto operator()(");
    source(plan.rangeOf(lambda, Part.PARENTHESES).inside());
    text(lambda.specifiers().has(Specifier.MUTABLE) ? ")" : ") const");
    Expr noexcept = lambda.type().noexcept();
    if (noexcept instanceof Expr.BoolLiteral literal) {
      text("noexcept(" + literal.value() + ")");
    } else if (noexcept != null) {
      text("noexcept(");
      source(Range.of(noexcept.span()));
      text(")");
    }
    source(plan.rangeOf(lambda, Part.TRAILER));
  }

  private void body(boolean onHost) {
    Range body = Range.of(lambda.body().span());
    source(new Range(body.start(), body.start() + 1));
    for (Range using : closure.usings()) source(using);
    // An inner lambda must capture these as variables, and not through "this".
    for (Capture capture : captures.stored.values()) {
      String name = capture.name();
      if (name.equals(Captures.SELF) || capture.isPack()) continue;
      String opener = onHost && capture.mode() == Mode.COPY ? stored(capture) + "::open" : "";
      String value = opener + "(this->" + name + ")";
      String type = "auto &";
      if (capture.mayBeConstant()) {
        type = "typename " + view(name) + "::type ";
        value = "__gpucc_known_" + name + "::holds ? " + view(name) + "::constant() : " + value;
      }
      text(type + name + " __attribute__((unused)) = " + value + ";");
    }
    text("{");
    source(body.inside());
    text("}");
    source(new Range(body.end() - 1, body.end()));
  }

  private void text(String text) {
    fragments.add(new Fragment.Text(text));
  }

  private void source(Range range) {
    int start = range.start();
    for (int i = start; i < range.end(); i++) {
      String keyword = captures.keywords.get(i);
      String replacement = replacements.get(i);
      if (keyword == null && replacement == null) continue;
      fragments.add(new Fragment.Source(new Range(start, i)));
      if (keyword != null) text(keyword);
      if (replacement != null) text(replacement);
      start = replacement == null ? i : i + 1;
    }
    if (start < range.end()) fragments.add(new Fragment.Source(new Range(start, range.end())));
  }
}
