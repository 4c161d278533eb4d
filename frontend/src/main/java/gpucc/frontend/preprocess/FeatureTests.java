package gpucc.frontend.preprocess;

import gpucc.frontend.lex.Token;
import java.util.List;
import java.util.function.Predicate;

/**
 * Answers {@code __has_builtin} and {@code __has_attribute} as the host compiler does, so that both
 * sides take one branch. The exception is a builtin that device code lacks, or that only it has.
 */
final class FeatureTests {
  private final HostQuestions host;
  private final Predicate<String> builtins;

  FeatureTests(HostQuestions host, Predicate<String> builtins) {
    this.host = host;
    this.builtins = builtins;
  }

  boolean hasBuiltin(Token test, List<Token> operand) {
    if (operand.size() != 1 || !builtins.test(operand.getFirst().text())) return false;
    String name = operand.getFirst().text();
    return name.startsWith("__builtin_amdgcn_") || ask(test, name, true);
  }

  int attributeVersion(Token test, List<Token> operand) {
    StringBuilder name = new StringBuilder();
    for (Token token : operand) name.append(token.text());
    if (!name.toString().matches("(\\w+::)?[A-Za-z_]\\w*")) return 0;
    int version = knownVersion(operand.getLast().text());
    return ask(test, name.toString(), version > 0) ? Math.max(1, version) : 0;
  }

  private boolean ask(Token test, String operand, boolean isLikely) {
    return test.isBundled() ? isLikely : host.holds(test.text() + "(" + operand + ")", isLikely);
  }

  private static int knownVersion(String name) {
    return switch (name.replace("__", "")) {
      case "noreturn" -> 200809;
      case "deprecated" -> 201309;
      case "fallthrough", "maybe_unused", "nodiscard" -> 201603;
      case "likely", "unlikely", "no_unique_address" -> 201803;
      case "aligned",
          "always_inline",
          "cold",
          "const",
          "format",
          "hot",
          "may_alias",
          "noinline",
          "nonnull",
          "packed",
          "pure",
          "unused",
          "used",
          "vector_size",
          "visibility",
          "warn_unused_result",
          "weak" ->
          1;
      default -> 0;
    };
  }
}
