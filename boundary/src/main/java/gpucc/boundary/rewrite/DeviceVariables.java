package gpucc.boundary.rewrite;

import gpucc.boundary.plan.HostTemplates;
import gpucc.boundary.plan.Member;
import gpucc.boundary.plan.Plan;
import gpucc.boundary.plan.Range;
import gpucc.frontend.ast.Decl;
import gpucc.frontend.ast.SourceMap.Part;
import gpucc.frontend.ast.Specifier;
import gpucc.frontend.ast.TypeExpr;
import gpucc.frontend.ast.TypeSyntax;
import gpucc.frontend.lex.TokenKind;

/** Keeps the host's shadows of device variables, and sends managed ones through their pointers. */
public final class DeviceVariables {
  private DeviceVariables() {}

  /**
   * The symbol through which host code reaches the pointer of a managed variable. Its initial value
   * is under the same symbol and {@code .managed}.
   *
   * @param path the names of the enclosing namespaces and the variable's, each after a dot
   */
  public static String managedSymbol(String path) {
    return "__gpucc_managed" + path;
  }

  static void rewrite(Plan plan, Member member, Decl.Variable variable, SourceEdits edits) {
    if (!HostTemplates.isOnDevice(variable)) return;
    int last = plan.rangeOf(variable, Part.DECLARATOR).end() - 1;
    if (variable.specifiers().hasAttribute("managed")) {
      if (!member.heads().isEmpty()) {
        redirectTemplate(plan, member, variable, edits);
        return;
      }
      redirect(member, variable, last, edits);
    }
    // Keeps the optimiser from removing the references that show a use by host code.
    if (member.owner() == null && !variable.specifiers().has(Specifier.EXTERN)) {
      edits.insertAfter(last, "__attribute__((used))");
    }
  }

  /** The name becomes a reference, which is the pointer that the runtime sets. */
  private static void redirect(Member member, Decl.Variable variable, int last, SourceEdits edits) {
    String name = variable.name().text();
    StringBuilder path = new StringBuilder();
    for (String namespace : member.namespaces()) path.append('.').append(namespace);
    String symbol = managedSymbol(path + "." + name);
    String initial = "__gpucc_initial_" + name;
    edits.replace(Range.of(variable.name().span()), initial);
    edits.insertAfter(last, "__asm__(\"" + symbol + ".managed\")");
    // Only C linkage lets a variable of an unnamed type be defined elsewhere.
    boolean isUnnamed =
        TypeSyntax.leafOf(variable.type()) instanceof TypeExpr.Elaborated type
            && type.name().text().startsWith(Decl.UNNAMED_PREFIX);
    edits.insertAfter(
        member.whole().end() - 1,
        (isUnnamed ? "extern \"C\"" : "extern")
            + (" decltype(" + initial + ") &" + name + " __asm__(\"" + symbol + "\");"));
  }

  /** An instance's own symbol is that of the pointer. The device side gives its initial value. */
  private static void redirectTemplate(
      Plan plan, Member member, Decl.Variable variable, SourceEdits edits) {
    int start = plan.rangeOf(variable, Part.WHOLE).start();
    Range declarator = plan.rangeOf(variable, Part.DECLARATOR);
    edits.insertAfter(start - 1, "extern");
    for (int i = start; i < declarator.start(); i++) {
      switch (plan.tokens.kind(i)) {
        case STATIC, INLINE, EXTERN -> edits.replace(new Range(i, i + 1), "");
        default -> {}
      }
    }
    Range name = Range.of(variable.name().span());
    String reference = "&" + variable.name().text();
    // g++ warns of parentheses that nothing needs.
    boolean isArray = plan.tokens.is(name.end(), TokenKind.L_BRACKET);
    edits.replace(name, isArray ? "(" + reference + ")" : reference);
    edits.replace(new Range(declarator.end(), member.whole().end() - 1), "");
  }
}
