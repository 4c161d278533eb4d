package gpucc.sema.scope;

import gpucc.frontend.diagnostics.Diagnostic;
import gpucc.frontend.source.Span;
import gpucc.sema.tree.Operand;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * An error in the program. It is thrown, and whoever catches it decides what it means: a failed
 * substitution, a poisoned host declaration, or a diagnostic. Its text is made only in the last
 * case.
 */
public final class SemanticError extends RuntimeException {
  private static final long serialVersionUID = 1;
  private static final int NOTES_AT_EACH_END = 6;

  private final transient Supplier<Diagnostic> message;
  private final transient @Nullable SemanticError earlier;
  private final boolean hard;

  private SemanticError(
      Supplier<Diagnostic> message, @Nullable SemanticError earlier, boolean hard) {
    super(null, null, false, false);
    this.message = message;
    this.earlier = earlier;
    this.hard = hard;
  }

  SemanticError(Span span, Problem problem, Object... arguments) {
    this(() -> Diagnostic.of(span, problem, described(arguments)), null, false);
  }

  /** An operand stands for its type. */
  private static Object[] described(Object[] arguments) {
    Object[] texts = arguments.clone();
    for (int i = 0; i < texts.length; i++) {
      if (texts[i] instanceof Operand operand) texts[i] = Trees.describe(operand);
    }
    return texts;
  }

  public static SemanticError of(Diagnostic diagnostic) {
    return new SemanticError(() -> diagnostic, null, true);
  }

  public SemanticError withNote(Span span, Problem note, Object... arguments) {
    return new SemanticError(() -> Diagnostic.of(span, note, described(arguments)), this, hard);
  }

  /** Appends another error, with its notes, as the reason for this one. */
  public SemanticError because(SemanticError reason) {
    return new SemanticError(reason::diagnostic, this, hard);
  }

  /** The same error, from outside the immediate context of a substitution. */
  public SemanticError hardened() {
    return hard ? this : new SemanticError(message, earlier, true);
  }

  public SemanticError softened() {
    return new SemanticError(message, earlier, false);
  }

  public boolean isHard() {
    return hard;
  }

  /** Lets this error count as a failed substitution or trial, unless it is a hard one. */
  public void rethrowIfHard() {
    if (hard) throw this;
  }

  public Diagnostic diagnostic() {
    List<SemanticError> chain = new ArrayList<>();
    for (SemanticError link = this; link != null; link = link.earlier) chain.add(link);
    Diagnostic result = chain.removeLast().message.get();
    int count = chain.size();
    for (int i = 0; i < count; i++) {
      if (i < NOTES_AT_EACH_END || i >= count - NOTES_AT_EACH_END) {
        result = result.withNote(chain.get(count - 1 - i).message.get());
      } else if (i == NOTES_AT_EACH_END) {
        result =
            result.withNote(
                Diagnostic.at(null, Problem.NOTE_SKIPPED, count - 2 * NOTES_AT_EACH_END));
      }
    }
    return result;
  }
}
