package gpucc.frontend.diagnostics;

import gpucc.frontend.source.Location;
import gpucc.frontend.source.Position;
import gpucc.frontend.source.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Collects what a compilation has to say, from any thread. A repeated message is kept once. */
public final class Diagnostics {
  /** After this many errors the compilation stops. */
  public static final int ERROR_LIMIT = 20;

  private final Warnings warnings;
  private final List<Diagnostic> reported = new ArrayList<>();
  private final Set<String> seen = new HashSet<>();
  private int errorCount;
  private Supplier<List<String>> vocabulary = List::of;

  public Diagnostics() {
    this(Warnings.SHOW);
  }

  public Diagnostics(Warnings warnings) {
    this.warnings = warnings;
  }

  public void report(Span span, Message message, Object... arguments) {
    report(Diagnostic.of(span, message, arguments));
  }

  /** Reports at a plain position, or at none. */
  public void reportAt(@Nullable Position position, Message message, Object... arguments) {
    report(Diagnostic.at(position, message, arguments));
  }

  /** Records a diagnostic, and throws {@link FatalError} if it is fatal or one error too many. */
  public synchronized void report(Diagnostic diagnostic) {
    if (diagnostic.severity() == Severity.FATAL) throw fatal(diagnostic);
    if (diagnostic.severity() == Severity.WARNING && warnings != Warnings.SHOW) {
      if (warnings == Warnings.AS_ERRORS) report(diagnostic.withSeverity(Severity.ERROR));
      return;
    }
    if (!seen.add(diagnostic.toString())) return;
    if (diagnostic.severity().isError()) {
      if (errorCount >= ERROR_LIMIT) {
        throw fatal(Diagnostic.at(null, FrontendMessage.TOO_MANY_ERRORS));
      }
      errorCount++;
    }
    reported.add(diagnostic);
  }

  /** Records a diagnostic as fatal, and returns the exception for the caller to throw. */
  public synchronized FatalError fatal(Diagnostic diagnostic) {
    Diagnostic fatal = diagnostic.withSeverity(Severity.FATAL);
    if (seen.add(fatal.toString())) {
      reported.add(fatal);
      errorCount++;
    }
    return new FatalError(fatal);
  }

  /** Takes back all but the first {@code count} of what was reported. */
  public synchronized void keepFirst(int count) {
    while (reported.size() > count) {
      Diagnostic dropped = reported.removeLast();
      seen.remove(dropped.toString());
      if (dropped.severity().isError()) errorCount--;
    }
  }

  public synchronized boolean hasErrors() {
    return errorCount > 0;
  }

  public synchronized int errorCount() {
    return errorCount;
  }

  /** Everything reported so far, in order. */
  public synchronized List<Diagnostic> all() {
    return List.copyOf(reported);
  }

  /** Everything reported so far, as clang would print it. */
  public String render(boolean colour) {
    TextRenderer renderer = new TextRenderer(colour);
    for (Diagnostic diagnostic : inSourceOrder()) renderer.add(diagnostic);
    return renderer.text();
  }

  /** Everything reported so far, as a SARIF log. */
  public String renderSarif() {
    return SarifRenderer.render(inSourceOrder());
  }

  /** Declarations are analysed on demand, so their errors are found in no useful order. */
  private List<Diagnostic> inSourceOrder() {
    List<Diagnostic> sorted = new ArrayList<>(all());
    if (sorted.size() > 1) {
      sorted.sort((one, other) -> Arrays.compare(offsets(one), offsets(other)));
    }
    return sorted;
  }

  private static int[] offsets(Diagnostic diagnostic) {
    if (!(diagnostic.place() instanceof Diagnostic.Place.InSource(Span span))
        || diagnostic.severity() == Severity.FATAL) {
      return new int[] {Integer.MAX_VALUE};
    }
    return span.point().trail().stream().mapToInt(Location::offset).toArray();
  }

  /** Sets the words, such as macro names, that a misspelt name may have been meant to be. */
  public void setVocabulary(Supplier<List<String>> words) {
    vocabulary = words;
  }

  public List<String> vocabulary() {
    return vocabulary.get();
  }

  /** What becomes of warnings: the default, {@code -w} and {@code -Werror}. */
  public enum Warnings {
    SHOW,
    IGNORE,
    AS_ERRORS
  }
}
