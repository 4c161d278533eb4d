package gpucc.boundary.plan;

import gpucc.frontend.ast.Body;
import gpucc.frontend.lex.Token;
import gpucc.frontend.source.Location;
import gpucc.frontend.source.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The tokens from {@code start} up to, but not including, {@code end}. */
public record Range(int start, int end) {
  public static final Range EMPTY = new Range(0, 0);

  public static Range of(@Nullable Span span) {
    return span == null ? EMPTY : new Range(indexOf(span.first()), indexOf(span.last()) + 1);
  }

  public static Range of(@Nullable Body body) {
    if (body == null) return EMPTY;
    List<Token> tokens = body.tokens();
    return new Range(tokens.getFirst().index(), tokens.getLast().index() + 1);
  }

  public static int indexOf(Location token) {
    return ((Token) token).index();
  }

  public boolean isEmpty() {
    return end <= start;
  }

  public boolean contains(int index) {
    return start <= index && index < end;
  }

  /** Without the first and last token: the inside of a bracketed group. */
  public Range inside() {
    return isEmpty() ? this : new Range(start + 1, end - 1);
  }
}
