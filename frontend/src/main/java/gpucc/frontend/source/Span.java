package gpucc.frontend.source;

/** The tokens from {@code first} to {@code last}, and the one that a caret should point at. */
public record Span(Location first, Location last, Location point) {
  /** For what has no source, such as a built-in declaration. */
  public static final Span NONE =
      of(new Location(SourceFile.bundled("<built-in>", ""), 0, 0, null));

  public static Span of(Location token) {
    return new Span(token, token, token);
  }

  public static Span of(Location first, Location last) {
    return new Span(first, last, first);
  }

  /** From the start of this span to the end of another. */
  public Span to(Span end) {
    return new Span(first, end.last, point);
  }

  public Position position() {
    return point.position();
  }

  /** Whether this lies in one of gpucc's own headers. */
  public boolean isInLibrary() {
    return point.isInLibrary();
  }

  public boolean isBundled() {
    return point.isBundled();
  }

  @Override
  public String toString() {
    return position().toString();
  }
}
