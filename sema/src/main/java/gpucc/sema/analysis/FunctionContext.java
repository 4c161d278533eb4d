package gpucc.sema.analysis;

import gpucc.frontend.source.Span;
import gpucc.sema.model.Primitive;
import gpucc.sema.model.Type;
import gpucc.sema.model.Variable;
import gpucc.sema.tree.Label;
import gpucc.sema.tree.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The state of the analysis of one function body. */
final class FunctionContext {
  /** The labels of a switch, collected while its body is analysed. */
  static final class Switch {
    final Primitive type;
    final int liveCount;
    final List<Statement.Case> cases = new ArrayList<>();
    final Set<Long> values = new HashSet<>();
    @Nullable Label defaultLabel;

    Switch(Primitive type, int liveCount) {
      this.type = type;
      this.liveCount = liveCount;
    }
  }

  /** A goto or a label, with the initialised variables that are in scope there. */
  record Place(Span span, String label, List<Variable> live) {}

  /** A return statement, as its place in a block, and the local that it names if it does. */
  record Exit(List<Statement> block, int index, @Nullable Variable local) {}

  final SourceFunction function;
  final @Nullable Closure closure;

  /** The result type as declared, which may hold {@code auto}. */
  final Type declaredResult;

  final List<SemanticError> errors = new ArrayList<>(0);
  final Map<String, Label> labels = new HashMap<>();
  final Map<String, Place> labelPlaces = new HashMap<>();
  final List<Place> gotos = new ArrayList<>(0);

  /** The variables in scope that no jump may bypass, outermost first. */
  final List<Variable> live = new ArrayList<>();

  final List<Exit> exits = new ArrayList<>(1);
  @Nullable Switch currentSwitch;

  /** Where {@code continue} goes, if not to the step of the innermost loop. */
  @Nullable Label continueAt;

  int loopDepth;
  int breakableDepth;

  FunctionContext(SourceFunction function) {
    this.function = function;
    this.closure = function.parent instanceof SourceClass owner ? owner.closure : null;
    this.declaredResult = function.type.result();
  }
}
