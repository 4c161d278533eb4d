package gpucc.sema.overload;

import gpucc.frontend.source.Span;
import gpucc.sema.model.Entity;
import gpucc.sema.model.Type;
import gpucc.sema.model.TypePrinter;
import gpucc.sema.scope.Problem;
import gpucc.sema.scope.SemanticError;
import gpucc.sema.scope.SourceFunction;
import gpucc.sema.scope.Trees;
import gpucc.sema.tree.Operand;
import gpucc.sema.tree.Typed;
import java.util.ArrayList;
import java.util.List;

/** Why the candidates of one overload resolution were turned down, in case it fails. */
final class Rejections {
  private static final int MAX_NOTES = 4;
  private static final int MAX_KEPT = 64;

  private sealed interface Reason {}

  private record Failed(SemanticError error) implements Reason {}

  private record WrongCount(int given) implements Reason {}

  private record WrongArgument(int index, Operand from, Type to) implements Reason {}

  private record Rejection(Entity candidate, Reason reason) {
    /** The user's own candidates say the most, and those that nearly fit. */
    int remoteness() {
      return (candidate.span.isBundled() ? 2 : 0)
          + switch (reason) {
            case WrongCount _ -> 4;
            case WrongArgument(int index, Operand from, Type to) ->
                index > 0
                        || (from instanceof Typed value
                            && Conversions.isSimilar(
                                Trees.decayed(value.type()), to.nonReference()))
                    ? 0
                    : 1;
            case Failed _ -> 1;
          };
    }
  }

  private final List<Rejection> kept = new ArrayList<>(0);
  private int count;

  void forError(Entity candidate, SemanticError error) {
    add(candidate, new Failed(error));
  }

  void forCount(Entity candidate, int given) {
    add(candidate, new WrongCount(given));
  }

  void forArgument(Entity candidate, int index, Operand from, Type to) {
    add(candidate, new WrongArgument(index, from, to));
  }

  private void add(Entity candidate, Reason reason) {
    if (count++ < MAX_KEPT) kept.add(new Rejection(candidate, reason));
  }

  SemanticError explain(SemanticError error) {
    SemanticError noted = error;
    kept.sort((one, other) -> one.remoteness() - other.remoteness());
    for (Rejection rejection : kept.subList(0, Math.min(count, MAX_NOTES))) {
      Entity candidate = rejection.candidate();
      noted =
          switch (rejection.reason()) {
            case Failed(SemanticError cause) -> noted.because(cause);
            case WrongCount(int given) ->
                noted.withNote(
                    candidate.span,
                    Problem.NOTE_ARGUMENT_COUNT,
                    new Signature(candidate),
                    given + (given == 1 ? " argument" : " arguments"));
            case WrongArgument(int index, Operand from, Type to) ->
                noted.withNote(
                    candidate.span,
                    Problem.NOTE_ARGUMENT_MISMATCH,
                    from,
                    to,
                    index + 1,
                    new Signature(candidate));
          };
    }
    return withRest(noted, count);
  }

  /** Lists the functions among which a call is ambiguous. */
  static SemanticError withCandidates(SemanticError error, List<SourceFunction> functions) {
    SemanticError noted = error;
    for (SourceFunction function : functions.subList(0, Math.min(functions.size(), MAX_NOTES))) {
      noted = noted.withNote(function.span, Problem.NOTE_CANDIDATE, new Signature(function));
    }
    return withRest(noted, functions.size());
  }

  private static SemanticError withRest(SemanticError error, int count) {
    return count <= MAX_NOTES
        ? error
        : error.withNote(Span.NONE, Problem.NOTE_MORE_CANDIDATES, count - MAX_NOTES);
  }

  /** Spelled only if the note is shown. */
  private record Signature(Entity candidate) {
    @Override
    public String toString() {
      return candidate instanceof SourceFunction function
          ? TypePrinter.signature(function)
          : candidate.toString();
    }
  }
}
