package gpucc.boundary.rewrite;

import gpucc.boundary.plan.Member;
import gpucc.boundary.plan.Plan;
import gpucc.boundary.plan.Range;
import gpucc.boundary.plan.Side;
import gpucc.boundary.plan.Tokens;
import gpucc.frontend.ast.Decl;
import gpucc.frontend.diagnostics.Diagnostics;
import gpucc.frontend.lex.Dialect;
import gpucc.frontend.lex.TokenKind;
import gpucc.frontend.parse.Parser;
import java.util.Set;

/**
 * Turns the host preprocessor's output for a CUDA or HIP file into plain C++ with the same line
 * numbers. It reads the text after macro expansion, tolerantly and without types, and leaves what
 * it cannot read as it is.
 */
public final class HostRewriter {
  static final String DEVICE_ONLY_BODY = "{ ::__gpucc_device_only(__func__); }";

  /**
   * What the text is for.
   *
   * @param relocatable whether other files may refer to this one's device functions
   * @param forGxx whether the host compiler is g++, which refuses some of what nvcc and clang take
   */
  public record Settings(Dialect dialect, boolean relocatable, boolean forGxx) {}

  private final Settings settings;
  private final HostSource source;
  private final Plan plan;
  private final Closures closures;
  private boolean asksOffsets = true;

  public HostRewriter(HostText preprocessed, Settings settings, Diagnostics diagnostics) {
    this.settings = settings;
    source = new HostSource(preprocessed, settings.dialect());
    plan = new Plan(Parser.parseTolerantly(source.tokenList(), settings.dialect(), diagnostics));
    closures = new Closures(plan, source);
  }

  /**
   * The classes that stand for unmarked lambdas on a guess. One that no kernel's symbol names was
   * guessed wrongly, and must be withdrawn.
   */
  public Set<String> guesses() {
    return closures.guesses();
  }

  /**
   * Whether the host compiler's messages show that it refused a layout probe, as it does for a
   * member whose type is a function's. Later texts then ask only for sizes and alignments.
   */
  public boolean learnsFrom(String messages) {
    boolean refused = asksOffsets && messages.contains(LayoutProbes.FUNCTION);
    asksOffsets &= !refused;
    return refused;
  }

  /** Those of the guesses that are worth trying only if a kernel receives a plain lambda. */
  public Set<String> remoteGuesses() {
    return closures.remoteGuesses();
  }

  public int tokenCount() {
    return plan.tokens.size();
  }

  public byte[] rewrite(Set<String> withdrawn) {
    SourceEdits edits = new SourceEdits(source);
    closures.rewrite(withdrawn, edits);
    new DeviceFunctions(plan, edits, settings.relocatable()).rewrite();
    for (Member member : plan.members) {
      switch (member.declaration()) {
        case Decl.Function it when Side.of(it.specifiers()) == Side.KERNEL ->
            Kernels.rewrite(plan, member, it, edits);
        case Decl.Variable it -> DeviceVariables.rewrite(plan, member, it, edits);
        case Decl.Class it when !source.isBundled(member.whole().start()) -> {
          LayoutProbes.add(plan, member, it, asksOffsets, edits);
          if (settings.forGxx()) new GxxClasses(plan, member, it, edits).rewrite();
        }
        default -> {}
      }
    }
    new Launches(plan, edits).rewrite();
    if (!settings.forGxx() || !new GxxVectors(plan, edits).rewrite()) {
      source.drop("/gpucc/host_vectors.h", edits);
    }
    if (plan.closures.isEmpty()) source.drop("/gpucc/closures.h", edits);
    if (!bindsTextures()) source.drop("/gpucc/texture_references.h", edits);
    if (hasOwnWarpSize()) source.drop("/gpucc/warp_size.h", edits);
    source.removeDeviceWords(edits);
    removeAttributes(edits);
    return edits.apply();
  }

  /** nvcc lets a program define a {@code warpSize} of its own, which hides the built-in one. */
  private boolean hasOwnWarpSize() {
    for (Member member : plan.members) {
      if (member.declaration() instanceof Decl.Variable it
          && it.name().text().equals("warpSize")
          && member.owner() == null
          && member.namespaces().isEmpty()) {
        return true;
      }
    }
    return false;
  }

  /** The same test as that by which the device side reads texture_references.h. */
  private boolean bindsTextures() {
    for (int i = 0; i < plan.tokens.size(); i++) {
      String word = plan.tokens.text(i);
      boolean binds =
          word.startsWith("cudaBindTexture")
              || word.startsWith("hipBindTexture")
              || word.equals("cudaBindSurfaceToArray");
      if (binds && !source.isBundled(i)) return true;
    }
    return false;
  }

  private void removeAttributes(SourceEdits edits) {
    Tokens tokens = plan.tokens;
    for (int i = 0; i < tokens.size(); i++) {
      if (!tokens.is(i, TokenKind.ATTRIBUTE)) continue;
      int end = tokens.afterAttributes(i);
      // A function that only device code calls would look unused.
      String unused = startsDeclaration(i, end) ? "__attribute__((unused))" : "";
      for (; i < end; i = tokens.afterAttribute(i)) {
        if (!tokens.isCudaAttribute(i)) continue;
        edits.replace(new Range(i, tokens.afterAttribute(i)), unused);
        unused = "";
      }
    }
  }

  private boolean startsDeclaration(int attributes, int end) {
    if (plan.tokens.is(end, TokenKind.FRIEND)) return false;
    return switch (plan.tokens.kind(attributes - 1)) {
      case SEMICOLON, R_BRACE, L_BRACE, STATIC, INLINE, END_OF_FILE -> true;
      default -> false;
    };
  }
}
