package gpucc.boundary.plan;

import gpucc.boundary.plan.Closure.Capture;
import gpucc.boundary.plan.Closure.Mode;
import gpucc.frontend.lex.TokenKind;
import gpucc.frontend.outline.LambdaSyntax;
import gpucc.frontend.outline.Range;
import gpucc.frontend.outline.Tokens;
import gpucc.frontend.outline.Trait;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Writes an extended lambda as a class template. Each type, constant and capture that it takes from
 * its function is a template parameter, so the host compiler deduces them, and they reach the
 * device side in the mangled name of the kernel that receives the closure.
 */
public final class ClosureText {

  private final Closure closure;
  private final LambdaSyntax lambda;
  private final SortedMap<Integer, String> substitutions;
  private final List<String> parameters = new ArrayList<>(List.of("class __gpucc_first"));
  private final List<String> arguments = new ArrayList<>(List.of("__gpucc_first"));
  private final List<String> generics = new ArrayList<>();
  private final List<Fragment> fragments = new ArrayList<>();

  public ClosureText(Tokens tokens, Closure closure) {

    this.closure = closure;
    this.lambda = closure.syntax();
    this.substitutions = new TreeMap<>(closure.substitutions());
    for (String type : closure.types()) addParameter("class", type);
    for (String constant : closure.constants()) {
      addParameter("class", typeOf(constant));
      addParameter(typeOf(constant), constant);
    }
    for (Capture capture : closure.captures()) addParameter("class", typeOf(capture.name()));
    for (Range parameter : tokens.split(lambda.parameters(), TokenKind.COMMA)) {
      int auto = tokens.find(parameter, TokenKind.AUTO, TokenKind.AUTO);
      if (auto == parameter.end()) continue;
      boolean isPack =
          tokens.find(parameter, TokenKind.ELLIPSIS, TokenKind.ELLIPSIS) < parameter.end();
      substitutions.put(auto, "__gpucc_auto" + generics.size());
      generics.add((isPack ? "class... " : "class ") + substitutions.get(auto));
    }
  }

  private static String typeOf(String name) {
    return "__gpucc_type_" + name;
  }

  /**
   * The host's way to hold a copy: an array cannot be initialised from another, but a class can.
   */
  private static String stored(String name) {
    return "::__gpucc_stored<" + typeOf(name) + ">";
  }

  private void addParameter(String kind, String name) {
    parameters.add(kind + " " + name);
    arguments.add(name);
  }

  /** The class as the device side sees it. */
  public List<Fragment> deviceDefinition() {
    openClass(false);
    text("__attribute__((device))");
    callOperator();
    body(false);
    text("}; } }" + "}".repeat(closure.namespaces().size()));
    return fragments;
  }

  /** The class and the function that makes it; a device-only lambda gets the given body. */
  public List<Fragment> hostDefinition(String deviceOnlyBody) {
    openClass(true);
    callOperator();
    if (Trait.isDeviceOnly(lambda.traits())) {
      text(deviceOnlyBody);
    } else {
      body(true);
    }
    List<String> received = new ArrayList<>();
    List<String> members = new ArrayList<>();
    for (Capture capture : closure.captures()) {
      String name = capture.name();
      String type = typeOf(name);
      received.add(
          switch (capture.mode()) {
            case VALUE -> type + " " + name;
            case COPY -> "const " + type + " &" + name;
            case REFERENCE -> type + " &" + name;
          });
      members.add(
          switch (capture.mode()) {
            case VALUE -> "static_cast<" + type + " &&>(" + name + ")";
            case COPY -> stored(name) + "::copy(" + name + ")";
            case REFERENCE -> name;
          });
    }
    text("}; " + templateHeader() + closure.name() + "<" + String.join(", ", arguments) + "> ");
    text(closure.name() + "_make(" + String.join(", ", received) + ")");
    text("{ return {" + String.join(", ", members) + "}; } } }");
    text("}".repeat(closure.namespaces().size()));
    return fragments;
  }

  /** The host expression that takes the lambda's place. */
  public String construction() {
    List<String> given = new ArrayList<>(List.of("void"));
    given.addAll(closure.types());
    for (String constant : closure.constants()) {
      String value = closure.unnamedEnumerators().contains(constant) ? "+" + constant : constant;
      given.add("typename ::__gpucc_unqualified<decltype(" + value + ")>::type");
      given.add(value);
    }
    List<String> values = new ArrayList<>();
    for (Capture capture : closure.captures()) values.add(capture.initializer());
    return closure.name()
        + "_make<"
        + String.join(", ", given)
        + ">("
        + String.join(", ", values)
        + ")";
  }

  private String templateHeader() {
    return "template <" + String.join(", ", parameters) + "> ";
  }

  private void openClass(boolean onHost) {
    for (String namespace : closure.namespaces()) text("namespace " + namespace + " {");
    text("extern \"C++\" { namespace { " + templateHeader() + "struct " + closure.name() + " {");
    for (Capture capture : closure.captures()) {
      String name = capture.name();
      String type =
          onHost && capture.mode() == Mode.COPY
              ? "typename " + stored(name) + "::type"
              : typeOf(name);
      text(type + (capture.mode() == Mode.REFERENCE ? " &" : " ") + name + ";");
    }
    if (!generics.isEmpty()) text("template <" + String.join(", ", generics) + ">");
  }

  private void callOperator() {
    text("auto operator()(");
    source(lambda.parameters());
    text(lambda.isMutable() ? ")" : ") const");
    if (!lambda.trailingReturn().isEmpty()) text("->");
    source(lambda.trailingReturn());
  }

  private void body(boolean onHost) {
    source(new Range(lambda.body().start(), lambda.body().start() + 1));
    for (Range using : closure.usings()) source(using);
    // An inner lambda must capture these as variables, and not through "this".
    for (Capture capture : closure.captures()) {
      String name = capture.name();
      if (name.equals(Closure.SELF)) continue;
      String opener = onHost && capture.mode() == Mode.COPY ? stored(name) + "::open" : "";
      text("auto &" + name + " __attribute__((unused)) = " + opener + "(this->" + name + ");");
    }
    text("{");
    source(new Range(lambda.body().start() + 1, lambda.body().end() - 1));
    text("}");
    source(new Range(lambda.body().end() - 1, lambda.body().end()));
  }

  private void text(String text) {
    fragments.add(new Fragment.Text(text));
  }

  private void source(Range range) {
    if (range.isEmpty()) return;
    int start = range.start();
    for (Map.Entry<Integer, String> substitution :
        substitutions.subMap(start, range.end()).entrySet()) {
      fragments.add(new Fragment.Source(new Range(start, substitution.getKey())));
      text(substitution.getValue());
      start = substitution.getKey() + 1;
    }
    fragments.add(new Fragment.Source(new Range(start, range.end())));
  }
}
