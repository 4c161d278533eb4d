package gpucc.irgen.ptx;

import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Type;
import gpucc.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The names of one function, in the scopes that braces open. A label may follow its use, also from
 * an inner scope, so a jump is tied to its label only when a scope that has the label closes.
 */
final class PtxScopes {
  sealed interface Symbol {}

  record Register(Value slot, Type type, boolean isSigned) implements Symbol {}

  /** A register declared with {@code .v2} or {@code .v4}, by the names of its elements. */
  record Vector(List<String> elements) implements Symbol {}

  /** A variable in memory, whose pointer tells its state space. */
  record Variable(Value address) implements Symbol {}

  record BranchTargets(List<String> labels) implements Symbol {}

  private record Label(Block block) implements Symbol {}

  /** An empty block that will go on to a label, and the number of the text that asked for it. */
  record Jump(String label, Block from, int text) {}

  private record Scope(Map<String, Symbol> symbols, List<Jump> jumps) {}

  private final List<Scope> scopes = new ArrayList<>();

  PtxScopes() {
    open();
  }

  void open() {
    scopes.add(new Scope(new HashMap<>(), new ArrayList<>()));
  }

  void close() {
    if (scopes.size() == 1) return;
    List<Jump> outward = tie(scopes.removeLast());
    scopes.getLast().jumps().addAll(outward);
  }

  /** Ends the function, and gives the jumps whose labels it lacks. */
  List<Jump> finish() {
    while (scopes.size() > 1) close();
    List<Jump> lost = tie(scopes.getFirst());
    for (Jump jump : lost) Builder.atEnd(jump.from()).unreachable();
    return lost;
  }

  private static List<Jump> tie(Scope scope) {
    List<Jump> others = new ArrayList<>();
    for (Jump jump : scope.jumps()) {
      if (scope.symbols().get(jump.label()) instanceof Label(Block block)) {
        Builder.atEnd(jump.from()).branch(block);
      } else {
        others.add(jump);
      }
    }
    return others;
  }

  void add(Jump jump) {
    scopes.getLast().jumps().add(jump);
  }

  void addLabel(String name, Block block) {
    if (scopes.getLast().symbols().put(name, new Label(block)) instanceof Label) {
      throw new AssemblyException("label '" + name + "' is defined twice in inline assembly");
    }
  }

  void declare(String name, Symbol symbol) {
    scopes.getLast().symbols().put(name, symbol);
  }

  void declareForFunction(String name, Symbol symbol) {
    scopes.getFirst().symbols().put(name, symbol);
  }

  @Nullable Symbol find(String name) {
    for (Scope scope : scopes.reversed()) {
      Symbol symbol = scope.symbols().get(name);
      if (symbol != null) return symbol;
    }
    return null;
  }
}
