package gpucc.boundary.plan;

import gpucc.frontend.ast.Decl;
import gpucc.frontend.lex.Token;
import gpucc.frontend.source.Span;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Gives each kernel's definition a number that both sides work out alike: a hash of its head. The
 * launch stub carries it, which tells overloads apart whatever their signatures mangle to.
 */
public final class KernelIds {
  private static final long MULTIPLIER = 1_000_003;

  /** By the index of the name's token. */
  private final Map<Integer, Long> ids = new HashMap<>();

  KernelIds(Tokens tokens, List<Member> members) {
    for (Member member : members) {
      if (member.declaration() instanceof Decl.Function kernel
          && kernel.body() != null
          && Side.of(kernel.specifiers()) == Side.KERNEL) {
        Range head = new Range(member.whole().start(), Range.of(kernel.body()).start());
        ids.put(Range.indexOf(kernel.span().point()), hash(tokens, head));
      }
    }
  }

  /** Attributes are left out, since some expand to nothing on the host. */
  private static long hash(Tokens tokens, Range head) {
    long hash = 0;
    for (int i = tokens.afterAttributes(head.start());
        i < head.end();
        i = tokens.afterAttributes(i + 1)) {
      hash = hash * MULTIPLIER + tokens.text(i).hashCode();
    }
    return hash >>> 1;
  }

  /** The id of the definition whose name is at {@code name}, or -1. */
  public long of(Span name) {
    return name.point() instanceof Token token ? ids.getOrDefault(token.index(), -1L) : -1;
  }

  /** Whether some definition has this id. If none has, the sides spell that head differently. */
  public boolean contains(long id) {
    return ids.containsValue(id);
  }
}
