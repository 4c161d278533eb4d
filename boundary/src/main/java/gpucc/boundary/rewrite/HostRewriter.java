package gpucc.boundary.rewrite;

import gpucc.boundary.plan.Closure;
import gpucc.boundary.plan.ClosureFinder;
import gpucc.boundary.plan.ClosureText;
import gpucc.boundary.plan.Fragment;
import gpucc.frontend.lex.TokenKind;
import gpucc.frontend.outline.Declaration;
import gpucc.frontend.outline.Declaration.Declarator;
import gpucc.frontend.outline.LambdaSyntax;
import gpucc.frontend.outline.Outline;
import gpucc.frontend.outline.Outline.Member;
import gpucc.frontend.outline.Range;
import gpucc.frontend.outline.Tokens;
import gpucc.frontend.outline.Trait;
import java.util.List;

/**
 * Turns the host preprocessor's output for a CUDA or HIP file into plain C++ with the same line
 * numbers. It works on tokens after macro expansion and knows no types, so it accepts any C++.
 */
public final class HostRewriter {
  static final String DEVICE_ONLY_BODY = "{ ::__gpucc_device_only(__func__); }";

  private final HostSource source;
  private final Tokens tokens;
  private final Outline outline;
  private final SourceEdits edits;
  private final DeviceFunctions functions;

  private HostRewriter(byte[] preprocessed, boolean relocatable) {
    source = new HostSource(preprocessed);
    tokens = source.tokens();
    outline = new Outline(tokens);
    edits = new SourceEdits(source);
    functions = new DeviceFunctions(outline, edits, relocatable);
  }

  /** With {@code relocatable} device code, other files may refer to this one's device functions. */
  public static byte[] rewrite(byte[] preprocessed, boolean relocatable) {
    return new HostRewriter(preprocessed, relocatable).rewrite();
  }

  /**
   * The symbol through which host code reaches the pointer of a managed variable. Its initial value
   * is under the same symbol and {@code .managed}.
   *
   * @param path the names of the enclosing namespaces and the variable's, each after a dot
   */
  public static String managedSymbol(String path) {
    return "__gpucc_managed" + path;
  }

  private byte[] rewrite() {
    rewriteDeviceCodeInHostFunctions();
    functions.rewrite();
    for (Member member : outline.members()) {
      if (member.function() == null) rewriteVariables(member);
    }
    new Launches(source, edits).rewrite();
    for (HostSource.Bytes range : source.unwanted()) {
      edits.replaceBytes(range.start(), range.end(), "");
    }
    for (int i = 0; i < tokens.size(); i++) {
      if (Trait.isCudaAttribute(tokens, i)) {
        // A function that only device code calls would look unused.
        edits.replace(
            new Range(i, tokens.after(i + 1)),
            startsDeclaration(i) ? "__attribute__((unused))" : "");
      } else if (tokens.is(i, TokenKind.ATTRIBUTE)) {
        i = tokens.after(i + 1) - 1;
      } else if (tokens.text(i).equals("__noinline__")) {
        edits.replace(new Range(i, i + 1), "__attribute__((noinline))");
      }
    }
    return edits.apply();
  }

  private boolean startsDeclaration(int attribute) {
    int before = attribute - 1;
    while (tokens.is(before, TokenKind.R_PAREN)
        && tokens.is(tokens.partner(before) - 1, TokenKind.ATTRIBUTE)) {
      before = tokens.partner(before) - 2;
    }
    if (tokens.is(tokens.afterAttributes(attribute), TokenKind.FRIEND)) return false;
    return switch (tokens.kind(before)) {
      case SEMICOLON, R_BRACE, L_BRACE, STATIC, INLINE, END_OF_FILE -> true;
      default -> false;
    };
  }

  private void rewriteVariables(Member member) {
    Declaration declaration = member.declaration();
    boolean managed = declaration.has(Trait.MANAGED);
    if (!managed && !declaration.has(Trait.DEVICE) && !declaration.has(Trait.CONSTANT)) return;
    if (declaration.has(Trait.TYPEDEF) || tokens.is(member.start() + 1, TokenKind.TEMPLATE)) return;
    for (Declarator declarator : declaration.declarators()) {
      if (managed) redirectManaged(member, declarator);
      // Keeps the optimiser from removing the references that show a use by host code.
      boolean defines = member.owner().tag() == null && !declaration.has(Trait.EXTERN);
      if (defines && declarator.shape() != Declaration.Shape.FUNCTION) {
        edits.insertAfter(declarator.end() - 1, "__attribute__((used))");
      }
    }
  }

  /** The name becomes a reference, which is the pointer that the runtime sets. */
  private void redirectManaged(Member member, Declarator declarator) {
    String name = declarator.identifier(tokens);
    String symbol = managedSymbol(member.owner().path() + "." + name);
    String initial = "__gpucc_initial_" + name;
    edits.replace(declarator.name(), initial);
    edits.insertAfter(declarator.end() - 1, "__asm__(\"" + symbol + ".managed\")");
    // Only C linkage lets a variable of an unnamed type be defined elsewhere.
    Declaration.Tag tag = member.declaration().tag();
    String linkage = tag != null && tag.name().isEmpty() ? "extern \"C\"" : "extern";
    edits.insertAfter(
        member.declaration().range().end() - 1,
        linkage + " decltype(" + initial + ") &" + name + " __asm__(\"" + symbol + "\");");
  }

  private void rewriteDeviceCodeInHostFunctions() {
    ClosureFinder found = ClosureFinder.search(outline);
    for (Closure closure : found.closures()) {
      ClosureText text = new ClosureText(tokens, closure);
      edits.insertBefore(
          closure.outermostStart(), render(text.hostDefinition(DEVICE_ONLY_BODY), closure));
      edits.replace(closure.syntax().range(), text.construction());
    }
    for (LambdaSyntax lambda : found.unmovedDeviceLambdas()) {
      edits.replace(lambda.body(), DEVICE_ONLY_BODY);
    }
    for (Declaration method : found.localDeviceMethods()) {
      functions.removeBody(method, method.range());
    }
  }

  private String render(List<Fragment> fragments, Closure closure) {
    StringBuilder text =
        new StringBuilder(source.markerFor(closure.syntax().range().start(), false, true));
    int previous = closure.syntax().range().start();
    for (Fragment fragment : fragments) {
      switch (fragment) {
        case Fragment.Text(String generated) -> text.append(generated).append(' ');
        case Fragment.Source(Range range) -> {
          for (int i = range.start(); i < range.end(); i++) {
            if (Trait.isCudaAttribute(tokens, i)) {
              i = tokens.after(i + 1) - 1;
              continue;
            }
            if (!source.onOneLine(previous, i)) text.append(source.markerFor(i, false, true));
            text.append(tokens.text(i)).append(' ');
            previous = i;
          }
        }
      }
    }
    return text.toString();
  }
}
