package gpucc.sema.scope;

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
public final class FunctionContext {
  /** The labels of a switch, collected while its body is analysed. */
  public static final class Switch {
    public final Primitive type;
    public final int liveCount;
    public final List<Statement.Case> cases = new ArrayList<>();
    public final Set<Long> values = new HashSet<>();
    public @Nullable Label defaultLabel;

    public Switch(Primitive type, int liveCount) {
      this.type = type;
      this.liveCount = liveCount;
    }
  }

  /** A goto or a label, with the initialised variables that are in scope there. */
  public record Place(Span span, String label, List<Variable> live) {}

  /** A return statement, as its place in a block, and the local that it names if it does. */
  public record Exit(List<Statement> block, int index, @Nullable Variable local) {}

  public final SourceFunction function;
  public final @Nullable Lambda closure;

  /** The result type as declared, which may hold {@code auto}. */
  public final Type declaredResult;

  public final List<SemanticError> errors = new ArrayList<>(0);
  public final Map<String, Label> labels = new HashMap<>();
  public final Map<String, Place> labelPlaces = new HashMap<>();
  public final List<Place> gotos = new ArrayList<>(0);

  /** The variables in scope that no jump may bypass, outermost first. */
  public final List<Variable> live = new ArrayList<>();

  public final List<Exit> exits = new ArrayList<>(1);
  public @Nullable Switch currentSwitch;

  /** Where {@code continue} goes, if not to the step of the innermost loop. */
  public @Nullable Label continueAt;

  public int loopDepth;
  public int breakableDepth;

  public FunctionContext(SourceFunction function) {
    this.function = function;
    this.closure = function.parent instanceof SourceClass owner ? owner.closure : null;
    this.declaredResult = function.type.result();
  }
}
