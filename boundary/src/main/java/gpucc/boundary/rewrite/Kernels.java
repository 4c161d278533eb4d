package gpucc.boundary.rewrite;

import gpucc.boundary.plan.Member;
import gpucc.boundary.plan.Plan;
import gpucc.boundary.plan.Range;
import gpucc.boundary.plan.Tokens;
import gpucc.frontend.ast.Decl;
import gpucc.frontend.ast.Parameter;
import gpucc.frontend.ast.SourceMap.Part;
import gpucc.frontend.ast.TypeExpr;
import gpucc.frontend.lex.TokenKind;
import java.util.ArrayList;
import java.util.List;

/** Turns a kernel's body into a call that names its definition and launches it. */
final class Kernels {
  /**
   * The forwarder must stay one function under its own name, which holds the template arguments.
   * Optimising it would triple the host compiler's time for each kernel.
   */
  private static final String ATTRIBUTES =
      "__attribute__((used, noinline, noipa, optnone, optimize(0)))";

  private Kernels() {}

  static void rewrite(Plan plan, Member member, Decl.Function kernel, SourceEdits edits) {
    if (kernel.body() == null) return;
    StringBuilder references = new StringBuilder();
    StringBuilder addresses = new StringBuilder();
    List<String> numbers = new ArrayList<>(List.of(plan.kernelIds.of(kernel.span()) + "ul"));
    for (Parameter parameter : kernel.type().parameters()) {
      String name =
          parameter.name() == null ? "__gpucc_unnamed" + numbers.size() : parameter.name().text();
      if (parameter.name() == null) {
        edits.insertAfter(plan.rangeOf(parameter.span(), Part.BEFORE_NAME).start(), name);
      }
      if (parameter.type() instanceof TypeExpr.Reference && !parameter.isPack()) {
        String pointer = "__gpucc_reference" + numbers.size();
        references.append("void *" + pointer + " = " + addressOf(name) + "; ");
        name = pointer;
      }
      String expansion = parameter.isPack() ? "..." : "";
      addresses.append(addressOf(name) + expansion + ", ");
      numbers.add("sizeof(decltype(" + name + "))" + expansion);
    }
    edits.silenceWarnings(member.whole());
    Tokens tokens = plan.tokens;
    int specifiers = plan.rangeOf(kernel, Part.WHOLE).start();
    while (tokens.is(specifiers, TokenKind.L_BRACKET)) {
      specifiers = tokens.afterAttribute(specifiers);
    }
    edits.insertBefore(specifiers, ATTRIBUTES);
    String launch = "::__gpucc_launch<" + String.join(", ", numbers) + ">(__gpucc_arguments);";
    edits.replace(
        Range.of(kernel.body()),
        "{ " + references + "void *__gpucc_arguments[] = {" + addresses + "0}; " + launch + " }");
  }

  /** Under {@code -Wcast-qual}, g++ refuses a direct cast that drops {@code __restrict__}. */
  private static String addressOf(String name) {
    return "(void *)(unsigned long)__builtin_addressof(" + name + ")";
  }
}
